//! C's operators on symbolic values. Signed arithmetic and pointer arithmetic are taken not to overflow.

use ctyck_ir::BinaryOp;

use super::{Comparison, Definition, Domain, Flags, Range, Scalar, ScalarKind, State, Symbol, Value};

/// A deeper expression is replaced by an unknown value, which bounds every walk over definitions.
pub(super) const MAX_DEPTH: u8 = 7;
/// A counter that grows by no more than this is taken not to wrap, unless it must.
const MAX_COUNTER_STEP: i64 = 1 << 12;
/// A longer shift moves bits about, and may lose some.
const MAX_SCALING_SHIFT: i64 = 12;

impl Domain {
    #[inline]
    pub fn range(&self, state: &State, value: Value) -> Range {
        if value.symbol == Symbol::NONE {
            return Range::only(value.offset);
        }
        self.range_of_symbol(state, value.symbol).shifted(value.offset)
    }

    fn range_of_symbol(&self, state: &State, symbol: Symbol) -> Range {
        let entry = &self.symbols[symbol];
        let by_definition = match entry.definition {
            Definition::Element { base: Symbol::NONE, index, scale } => {
                self.range_of_symbol(state, index).scaled(scale)
            }
            Definition::Element { base, .. } | Definition::Inside { base, may_be_null: false, .. }
                if !self.range_of_symbol(state, base).contains(0) =>
            {
                Range::NONZERO
            }
            Definition::Converted { from, ty } => match self.range(state, from) {
                range if range.fits(entry.range) => range,
                range => range.constant().map_or(entry.range, |known| Range::only(ty.wrap(known))),
            },
            _ => entry.range,
        };
        let Some(fact) = state.fact(symbol) else { return by_definition };
        let range = by_definition.intersection(fact.range).unwrap_or(fact.range);
        if fact.flags.contains(Flags::DEREFERENCED) {
            range.intersection(Range::NONZERO).unwrap_or(range)
        } else {
            range
        }
    }

    #[inline]
    pub fn constant(&self, state: &State, value: Value) -> Option<i64> {
        self.range(state, value).constant()
    }

    /// The value as `index * scale + offset`.
    #[inline]
    pub fn linear(&self, value: Value) -> (Symbol, i64) {
        match self.symbols[value.symbol].definition {
            Definition::Element { base: Symbol::NONE, index, scale } => (index, scale),
            _ => (value.symbol, 1),
        }
    }

    /// An expression's symbol, or an unknown one if it is too deep.
    pub(super) fn derived(&mut self, state: &mut State, definition: Definition, ty: Scalar) -> Value {
        if definition.operands().iter().all(|&operand| self.symbols[operand].depth < MAX_DEPTH) {
            return self.symbols.value(definition);
        }
        let unknown = self.unknown(ty);
        for operand in definition.carried() {
            self.disown(state, Value::of(operand));
            self.symbols.add_alias(unknown.symbol, operand);
        }
        unknown
    }

    pub fn convert(&mut self, state: &mut State, value: Value, from: Scalar, to: Scalar) -> Value {
        if from.is_opaque() || to.is_opaque() {
            return if from == to { value } else { self.unknown(to) };
        }
        if to.kind == ScalarKind::Bool && from.kind != ScalarKind::Bool {
            return self.truth(state, Comparison::new(BinaryOp::NotEqual, value, Value::ZERO, from));
        }
        self.wrapped(state, value, to)
    }

    /// The value, brought into the range of a type.
    #[inline]
    pub fn wrapped(&mut self, state: &mut State, value: Value, ty: Scalar) -> Value {
        if ty.size >= 8 || ty.is_pointer() || ty.is_opaque() {
            return value;
        }
        let range = self.range(state, value);
        if range.fits(ty.range()) {
            return value;
        }
        match range.constant() {
            Some(known) => Value::constant(ty.wrap(known)),
            None => self.derived(state, Definition::Converted { from: value, ty }, ty),
        }
    }

    /// The operands have the result's type, but for the count of a shift and the bytes that are added to a pointer.
    pub fn binary(&mut self, state: &mut State, op: BinaryOp, left: Value, right: Value, ty: Scalar) -> Value {
        use BinaryOp::*;
        if ty.is_opaque() {
            return self.unknown(ty);
        }
        match op {
            PointerAdd => return self.advance(state, left, right),
            PointerSubtract => {
                let back = self.scale(state, right, -1);
                return self.advance(state, left, back);
            }
            Subtract | PointerDifference if left.symbol == right.symbol => {
                return Value::constant(ty.wrap(left.offset.wrapping_sub(right.offset)));
            }
            PointerDifference => return self.unknown(ty),
            _ => {}
        }
        match (op, self.constant(state, left), self.constant(state, right)) {
            (_, Some(left), Some(right)) => match fold(op, left, right, ty) {
                Some(result) => Value::constant(ty.wrap(result)),
                None => self.unknown(ty),
            },
            (Add | Multiply | BitAnd | BitOr | BitXor, Some(known), None) => {
                self.with_constant(state, op, right, known, ty)
            }
            (_, None, Some(known)) => self.with_constant(state, op, left, known, ty),
            _ => self.derived(state, Definition::Binary { op, left, right, ty }, ty),
        }
    }

    fn with_constant(&mut self, state: &mut State, op: BinaryOp, left: Value, right: i64, ty: Scalar) -> Value {
        use BinaryOp::*;
        let exact = match (op, right) {
            (Multiply | BitAnd, 0) => return Value::ZERO,
            (Multiply | Divide, 1) | (ShiftLeft | ShiftRight | BitOr | BitXor, 0) => return left,
            (Add, _) => left.plus(right),
            (Subtract, _) => left.plus(right.wrapping_neg()),
            (Multiply, _) => self.scale(state, left, right),
            // This is what `lower` makes of a product with a power of two.
            (ShiftLeft, 1..=MAX_SCALING_SHIFT) => self.scale(state, left, 1 << right),
            _ => return self.derived(state, Definition::Binary { op, left, right: Value::constant(right), ty }, ty),
        };
        if ty.kind == ScalarKind::Signed && ty.size >= 4 {
            return exact;
        }
        let is_count = op == Add && ty.size >= 4 && (0..=MAX_COUNTER_STEP).contains(&right);
        if is_count && self.range(state, exact).low <= ty.range().high { exact } else { self.wrapped(state, exact, ty) }
    }

    pub fn scale(&mut self, state: &mut State, value: Value, by: i64) -> Value {
        if let Some(known) = self.constant(state, value) {
            return Value::constant(known.wrapping_mul(by));
        }
        let (index, scale) = self.linear(value);
        let product = match scale.wrapping_mul(by) {
            0 => Value::ZERO,
            1 => Value::of(index),
            scale => self.derived(state, Definition::Element { base: Symbol::NONE, index, scale }, Scalar::WIDE),
        };
        product.plus(value.offset.wrapping_mul(by))
    }

    /// A pointer plus bytes.
    #[inline]
    pub fn advance(&mut self, state: &mut State, pointer: Value, bytes: Value) -> Value {
        if let Some(known) = self.constant(state, bytes) {
            return pointer.plus(known);
        }
        if pointer.symbol == Symbol::NONE {
            return bytes.plus(pointer.offset);
        }
        let (index, scale) = self.linear(bytes);
        if self.symbols[pointer.symbol].depth.max(self.symbols[index].depth) >= MAX_DEPTH {
            return self.somewhere_in(pointer, false);
        }
        let element = self.symbols.value(Definition::Element { base: pointer.symbol, index, scale });
        element.plus(pointer.offset).plus(bytes.offset)
    }
}

/// `None` if the result is undefined.
fn fold(op: BinaryOp, left: i64, right: i64, ty: Scalar) -> Option<i64> {
    use BinaryOp::*;
    let count = u32::try_from(right).ok().filter(|&count| count < u32::from(ty.size) * 8);
    Some(match op {
        Add => left.wrapping_add(right),
        Subtract => left.wrapping_sub(right),
        Multiply => left.wrapping_mul(right),
        Divide if ty.is_wide_unsigned() => (left as u64).checked_div(right as u64)? as i64,
        Remainder if ty.is_wide_unsigned() => (left as u64).checked_rem(right as u64)? as i64,
        ShiftRight if ty.is_wide_unsigned() => (left as u64 >> count?) as i64,
        Divide => left.checked_div(right)?,
        Remainder => left.checked_rem(right)?,
        ShiftRight => left >> count?,
        ShiftLeft => left << count?,
        BitAnd => left & right,
        BitOr => left | right,
        BitXor => left ^ right,
        _ => return None,
    })
}
