//! The value of each integer operand at the current point of one pass through the code.

use ctyck_ir::{BinaryOp, Code, Instruction, Op, Operand, UnaryOp, ValueKind};
use ctyck_scope::{SymbolFlags, Type};

use super::polynomial::{Polynomials, Sum, ValueKey};
use super::regions::Region;
use crate::outcomes::Outcomes;

/// Each label looks at every variable whose value is known, so only the latest are remembered.
const MAX_VARIABLES: usize = 64;

pub(super) struct Values<'v> {
    code: &'v Code,
    pub polynomials: Polynomials,
    /// Without it only constants are followed, which is all that arrays of constant length need.
    is_symbolic: bool,
    known: Vec<Option<Sum>>,
    /// Each write of a variable, or of a temporary that has several, with its position. Sorted.
    writes: Vec<(Operand, u32)>,
    is_written: Vec<bool>,
    /// Those operands, if their value is known, with the position from which it has been.
    variables: Vec<(Operand, u32)>,
    memory: u32,
    pub position: u32,
}

impl<'v> Values<'v> {
    pub fn new(code: &'v Code, body: &[Instruction], is_symbolic: bool) -> Values<'v> {
        let mut writes = Vec::new();
        let mut counts = vec![0u8; code.values.len()];
        for (at, instruction) in (0..).zip(body) {
            let mut write = |to: Operand| {
                counts[to.index()] = counts[to.index()].saturating_add(1);
                if !code[to].is_temporary() {
                    writes.push((to, at));
                }
            };
            if let Some(to) = instruction.op.result() {
                write(to);
            }
            if let Op::Asm(index) = instruction.op {
                for output in code.asms[index as usize].outputs.iter() {
                    write(output.value);
                }
            }
        }
        writes.sort_unstable();
        let is_written =
            counts.iter().zip(&code.values).map(|(&count, it)| count > 1 || count == 1 && !it.is_temporary());
        Values {
            code,
            polynomials: Polynomials::default(),
            is_symbolic,
            known: vec![None; code.values.len()],
            writes,
            is_written: is_written.collect(),
            variables: Vec::new(),
            memory: 0,
            position: 0,
        }
    }

    /// Whether a store or a call may change it.
    #[inline]
    fn is_in_memory(&self, operand: Operand) -> bool {
        let value = &self.code[operand];
        match value.kind {
            ValueKind::Automatic { symbol: Some(symbol), .. } => {
                symbol.is(SymbolFlags::ADDRESS_TAKEN) || self.code.routines.len() > 1 || value.ty.is_volatile()
            }
            _ => value.is_variable(),
        }
    }

    pub fn of(&mut self, operand: Operand) -> Sum {
        let value = &self.code[operand];
        match (self.known[operand.index()], value.kind) {
            (Some(known), _) => known,
            (_, ValueKind::Integer(constant)) => Sum::constant(constant),
            _ if value.ty.is_volatile() || !self.is_symbolic && self.is_in_memory(operand) => {
                self.polynomials.unknown()
            }
            (_, ValueKind::Linked(symbol)) => {
                self.polynomials.unknown_for(ValueKey::Global(symbol.name(), self.memory))
            }
            _ if self.is_in_memory(operand) => {
                self.polynomials.unknown_for(ValueKey::InMemory(operand.index(), self.memory))
            }
            _ => {
                let unknown = self.polynomials.unknown();
                self.set(operand, Some(unknown));
                unknown
            }
        }
    }

    #[inline]
    fn constant(&self, operand: Operand) -> Option<i64> {
        self.known[operand.index()].map_or_else(|| self.code[operand].integer(), Sum::as_constant)
    }

    /// `left - right`, if that is a constant.
    #[inline]
    pub fn difference(&mut self, left: Operand, right: Operand) -> Option<i64> {
        if self.is_symbolic {
            self.of(left).minus(self.of(right))
        } else {
            self.constant(left)?.checked_sub(self.constant(right)?)
        }
    }

    #[inline]
    fn set(&mut self, operand: Operand, value: Option<Sum>) {
        let old = std::mem::replace(&mut self.known[operand.index()], value);
        if !self.is_written[operand.index()] {
            return;
        }
        if old.is_some() {
            self.variables.retain(|&(other, _)| other != operand);
        }
        if value.is_some() {
            self.variables.push((operand, self.position));
        }
        if self.variables.len() > MAX_VARIABLES {
            let (oldest, _) = self.variables.remove(0);
            self.known[oldest.index()] = None;
        }
    }

    /// The positions within a region at which a variable is written.
    pub fn writes_in(&self, variable: Operand, region: Region) -> impl Iterator<Item = u32> {
        let first = self.writes.partition_point(|&write| write < (variable, region.start));
        self.writes[first..].iter().take_while(move |&&write| write <= (variable, region.end)).map(|&(_, at)| at)
    }

    /// Forgets what may be different on another way into a label.
    pub fn enter(&mut self, region: Region) {
        self.memory += 1;
        let mut variables = std::mem::take(&mut self.variables);
        variables.retain(|&(variable, since)| {
            let holds = since <= region.earliest_source && self.writes_in(variable, region).next().is_none();
            if !holds {
                self.known[variable.index()] = None;
            }
            holds
        });
        self.variables = variables;
    }

    #[inline]
    pub fn run(&mut self, op: Op) {
        if matches!(op, Op::Store { .. } | Op::Clear { .. } | Op::Move { .. } | Op::Call { .. } | Op::Asm(_)) {
            self.memory += 1;
        }
        if let Op::Asm(index) = op {
            for output in self.code.asms[index as usize].outputs.iter() {
                self.set(output.value, None);
            }
        }
        let Some(to) = op.result() else { return };
        if self.is_in_memory(to) {
            self.memory += 1;
        } else {
            let value = self.result(op, self.code[to].ty);
            self.set(to, value);
        }
    }

    #[inline]
    fn result(&mut self, op: Op, ty: Type) -> Option<Sum> {
        let mut has_constants_only = !matches!(op, Op::Load { .. } | Op::Call { .. });
        op.each_input(|input| has_constants_only = has_constants_only && self.constant(input).is_some());
        if !has_constants_only && !self.is_symbolic {
            return None;
        }
        let value = match op {
            Op::Unary { op: UnaryOp::Copy, from, .. } => return Some(self.of(from)),
            Op::Load { base, offset, access, .. } if access.is_ordinary() => {
                let base = self.of(base);
                let offset = offset.map_or(Sum::constant(0), |offset| self.of(offset));
                return Some(self.polynomials.unknown_for(ValueKey::Load(
                    base,
                    offset,
                    ty,
                    access.bit_field(),
                    self.memory,
                )));
            }
            Op::Unary { op: UnaryOp::Convert, from, .. } => {
                // No array is so long that `size_t` and `int` would disagree on its length.
                let keeps_bits = self.code[from].ty.integer()?.bits.min(32) <= ty.integer()?.bits;
                let value = self.of(from);
                if !keeps_bits && !has_constants_only {
                    return None;
                }
                value
            }
            Op::Unary { op: UnaryOp::Negate, from, .. } => {
                let value = self.of(from);
                self.polynomials.add(Sum::constant(0), -1, value)?
            }
            // A narrow type wraps too readily.
            Op::Binary { op, left, right, .. } if ty.size()? >= 4 || has_constants_only => {
                self.binary(op, left, right, ty)?
            }
            _ => return None,
        };
        let integer = ty.integer().filter(|integer| !integer.is_bool())?;
        match value.as_constant() {
            Some(constant) => Some(Sum::constant(integer.wrap(constant.into()).try_into().ok()?)),
            None => Some(value),
        }
    }

    fn binary(&mut self, op: BinaryOp, left: Operand, right: Operand, ty: Type) -> Option<Sum> {
        if !self.code[left].ty.is_integer() {
            return None;
        }
        let left = self.of(left);
        let right = self.of(right);
        match (op, left.as_constant(), right.as_constant()) {
            (BinaryOp::Add, ..) => self.polynomials.add(left, 1, right),
            (BinaryOp::Subtract, ..) => self.polynomials.add(left, -1, right),
            (BinaryOp::Multiply, ..) => self.polynomials.multiply(left, right),
            (BinaryOp::ShiftLeft, _, Some(count @ 0..63)) => self.polynomials.multiply(left, Sum::constant(1 << count)),
            (BinaryOp::Divide, Some(left), Some(right)) => left.checked_div(right).map(Sum::constant),
            _ if op.is_comparison() => left.minus(right).map(|difference| Sum::constant(holds(op, difference).into())),
            _ => Some(self.polynomials.unknown_for(ValueKey::Operation(op, left, right, ty))),
        }
    }
}

/// Of a comparison whose left operand exceeds the right one by `difference`.
pub(super) fn holds(op: BinaryOp, difference: i64) -> bool {
    Outcomes::of(op, true).allows(difference.cmp(&0))
}
