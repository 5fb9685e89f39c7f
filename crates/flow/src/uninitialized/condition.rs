//! What is known along one path: which values are the same, and what the tests so far have said of them.

use std::cmp::Ordering;

use ctyck_ir::{BinaryOp, Code, Number, Op, Operand, UnaryOp, ValueKind};
use ctyck_scope::{BitField, SymbolFlags, Type};
use ctyck_source::Name;

use rustc_hash::FxHashMap;

use crate::outcomes::Outcomes;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Term {
    Constant(i128),
    /// What a parameter was given.
    Input(Operand),
    Numbered(u32),
}

/// What makes two unknown values the same. A `u32` is a state of memory.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum TermKey {
    Binary(BinaryOp, Term, Term),
    Load(Term, Option<Term>, Type, Option<BitField>, u32),
    Convert(Term, Type),
    Global(Name, u32),
    InMemory(Operand, u32),
}

/// Shared by all the paths of one search.
#[derive(Default)]
pub(super) struct Numbering {
    known: FxHashMap<TermKey, u32>,
    count: u32,
}

impl Numbering {
    fn fresh(&mut self) -> u32 {
        self.count += 1;
        self.count
    }

    fn of(&mut self, key: TermKey) -> Term {
        let fresh = self.fresh();
        Term::Numbered(*self.known.entry(key).or_insert(fresh))
    }
}

#[derive(Clone, Default)]
pub(super) struct PathCondition {
    values: FxHashMap<Operand, Term>,
    /// Each has its constant, if any, on the right.
    tests: Vec<(Term, Term, Outcomes)>,
    /// Values that stand for the truth of a comparison.
    truths: Vec<(Term, BinaryOp, Term, Term)>,
    memory: u32,
}

impl PathCondition {
    pub fn new(parameters: &[Operand]) -> PathCondition {
        PathCondition {
            values: parameters.iter().map(|&it| (it, Term::Input(it))).collect(),
            ..PathCondition::default()
        }
    }

    pub fn size(&self) -> usize {
        self.values.len() + self.tests.len()
    }

    pub fn term(&mut self, code: &Code, operand: Operand, numbering: &mut Numbering) -> Term {
        match code[operand].kind {
            ValueKind::Integer(value) => Term::Constant(value.into()),
            ValueKind::Number(index) if let Number::Integer(value) = code.numbers[index as usize] => {
                Term::Constant(value.get())
            }
            ValueKind::Linked(symbol) => numbering.of(TermKey::Global(symbol.name(), self.memory)),
            _ if is_in_memory(code, operand) => numbering.of(TermKey::InMemory(operand, self.memory)),
            _ => *self.values.entry(operand).or_insert_with(|| Term::Numbered(numbering.fresh())),
        }
    }

    /// As if the instruction had run any number of times, or none.
    pub fn forget(&mut self, code: &Code, op: Op, numbering: &mut Numbering) {
        self.memory = numbering.fresh();
        if let Some(to) = op.result() {
            self.values.remove(&to);
        }
        if let Op::Asm(_) = op {
            code.each_operand(op, |operand| _ = self.values.remove(&operand));
        }
    }

    pub fn run(&mut self, code: &Code, op: Op, numbering: &mut Numbering) {
        let mut term = |operand| self.term(code, operand, numbering);
        let (to, value) = match op {
            Op::Unary { op: UnaryOp::Copy, to, from } => (to, term(from)),
            Op::Unary { op: UnaryOp::Convert, to, from } => match (term(from), code[to].ty.integer()) {
                (Term::Constant(value), Some(integer)) if !integer.is_bool() => {
                    (to, Term::Constant(integer.wrap(value)))
                }
                (term, _) if keeps_value(code[from].ty, code[to].ty) => (to, term),
                (term, Some(integer)) if integer.is_bool() => {
                    (to, self.binary(BinaryOp::NotEqual, term, Term::Constant(0), numbering))
                }
                (term, _) => (to, numbering.of(TermKey::Convert(term, code[to].ty))),
            },
            Op::Binary { op, to, left, right } => {
                let left = term(left);
                let right = term(right);
                (to, self.binary(op, left, right, numbering))
            }
            Op::Load { to, base, offset, access } if access.is_ordinary() => {
                let base = term(base);
                let offset = offset.map(term);
                (to, numbering.of(TermKey::Load(base, offset, code[to].ty, access.bit_field(), self.memory)))
            }
            Op::Dealloca(_) => return,
            Op::Param(_) | Op::Annotation(_) | Op::Label(_) | Op::Goto(_) | Op::If { .. } | Op::Switch { .. } => return,
            _ => return self.forget(code, op, numbering),
        };
        if is_in_memory(code, to) {
            self.memory = numbering.fresh();
        }
        self.values.insert(to, value);
    }

    fn binary(&mut self, op: BinaryOp, left: Term, right: Term, numbering: &mut Numbering) -> Term {
        if let (Term::Constant(left), Term::Constant(right)) = (left, right)
            && op.is_comparison()
        {
            return Term::Constant(Outcomes::of(op, true).allows(left.cmp(&right)).into());
        }
        let result = numbering.of(TermKey::Binary(op, left, right));
        if op.is_comparison() {
            self.truths.push((result, op, left, right));
        } else if let (BinaryOp::BitAnd, Term::Constant(mask @ 0..)) = (op, right) {
            self.tests.push((result, Term::Constant(0), Outcomes::of(BinaryOp::GreaterEqual, true)));
            self.tests.push((result, Term::Constant(mask), Outcomes::of(BinaryOp::LessEqual, true)));
        } else if let (BinaryOp::Remainder, Term::Constant(divisor @ 1..)) = (op, right) {
            // A negative remainder is possible, and seldom meant.
            self.tests.push((result, Term::Constant(0), Outcomes::of(BinaryOp::GreaterEqual, true)));
            self.tests.push((result, Term::Constant(divisor), Outcomes::of(BinaryOp::Less, true)));
        }
        result
    }

    /// Adds the outcome of a comparison of two values of type `ty`. Returns `false` if it cannot be.
    pub fn assume(&mut self, left: Term, right: Term, outcomes: Outcomes, ty: Type) -> bool {
        match (left, right) {
            (Term::Constant(left), Term::Constant(right)) => return outcomes.allows(left.cmp(&right)),
            (Term::Constant(_), _) => return self.assume(right, left, outcomes.mirrored(), ty),
            _ if left == right => return outcomes.allows(Ordering::Equal),
            _ => self.tests.push((left, right, outcomes)),
        }
        let Term::Constant(constant) = right else {
            let mut said = self.tests.iter().map(|&(a, b, it)| match (a, b) {
                pair if pair == (left, right) => it,
                pair if pair == (right, left) => it.mirrored(),
                _ => Outcomes::ANY,
            });
            return said.try_fold(Outcomes::ANY, Outcomes::and).is_some();
        };
        if let Some(&(_, op, a, b)) = self.truths.iter().rfind(|truth| truth.0 == left) {
            return match [0, 1].map(|truth: i128| outcomes.allows(truth.cmp(&constant))) {
                [can_fail, can_hold] if can_fail == can_hold => can_hold,
                [_, holds] => self.assume(a, b, Outcomes::of(op, holds), ty),
            };
        }
        self.has_possible_value(left, ty)
    }

    fn has_possible_value(&self, term: Term, ty: Type) -> bool {
        let is_unsigned = ty.integer().is_some_and(|integer| !integer.is_signed) || ty.is_pointer();
        let mut min = if is_unsigned { 0 } else { i128::MIN };
        let mut max = if ty.is_bool() { 1 } else { i128::MAX };
        let mut excluded = Vec::new();
        for &(_, right, outcomes) in self.tests.iter().filter(|test| test.0 == term) {
            let Term::Constant(constant) = right else { continue };
            if !outcomes.allows(Ordering::Less) {
                min = min.max(constant);
            }
            if !outcomes.allows(Ordering::Greater) {
                max = max.min(constant);
            }
            if !outcomes.allows(Ordering::Equal) {
                excluded.push(constant);
            }
        }
        excluded.sort_unstable();
        (min..=max).any(|value| excluded.binary_search(&value).is_err())
    }
}

/// Whether a store or a call may change it.
fn is_in_memory(code: &Code, operand: Operand) -> bool {
    match code[operand].kind {
        ValueKind::Automatic { symbol, .. } => {
            code.routines.len() > 1 || symbol.is_none_or(|symbol| symbol.is(SymbolFlags::ADDRESS_TAKEN))
        }
        ValueKind::Static { .. } | ValueKind::Linked(_) => true,
        _ => false,
    }
}

fn keeps_value(from: Type, to: Type) -> bool {
    match (from.integer(), to.integer()) {
        (Some(from), Some(to)) if from.is_signed == to.is_signed => to.bits >= from.bits,
        (Some(from), Some(to)) => to.is_signed && to.bits > from.bits,
        _ => from.is_pointer() && to.is_pointer(),
    }
}
