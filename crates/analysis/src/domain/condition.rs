//! Deciding a comparison, and assuming one that cannot be decided.
//!
//! Each comparison is brought to the form "this value lies in this range". For two symbols the value is their
//! difference. Nothing follows from two such facts together.

use ctyck_ir::BinaryOp;

use super::{Definition, Domain, Flags, Range, Scalar, State, Symbol, Traits, Value};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Comparison {
    pub op: BinaryOp,
    pub left: Value,
    pub right: Value,
    pub ty: Scalar,
}

impl Comparison {
    #[inline]
    pub fn new(op: BinaryOp, left: Value, right: Value, ty: Scalar) -> Comparison {
        Comparison { op, left, right, ty }
    }

    #[inline]
    pub fn negated(self) -> Comparison {
        Comparison { op: self.op.negated(), ..self }
    }

    #[inline]
    pub fn swapped(self) -> Comparison {
        Comparison { op: self.op.mirrored(), left: self.right, right: self.left, ty: self.ty }
    }

    #[inline]
    fn is_equality(self) -> bool {
        matches!(self.op, BinaryOp::Equal | BinaryOp::NotEqual)
    }
}

/// The values that stand in this relation to a constant. `None` if there are none.
fn satisfying(op: BinaryOp, bound: i64, is_unsigned: bool) -> Option<Range> {
    use BinaryOp::*;
    match op {
        Equal => Some(Range::only(bound)),
        NotEqual => Range::outside(bound, bound),
        LessEqual if is_unsigned && bound == -1 => Some(Range::ALL),
        Greater if is_unsigned && bound == -1 => None,
        LessEqual if is_unsigned => satisfying(Less, bound.wrapping_add(1), true),
        Greater if is_unsigned => satisfying(GreaterEqual, bound.wrapping_add(1), true),
        Less if is_unsigned && bound < 0 => Range::outside(bound, -1),
        GreaterEqual if is_unsigned && bound < 0 => Some(Range::between(bound, -1)),
        Less if is_unsigned => Range::NATURAL.intersection(Range::between(i64::MIN, bound - 1)),
        GreaterEqual if is_unsigned => Range::outside(0, bound - 1),
        Less => Some(Range::between(i64::MIN, bound.checked_sub(1)?)),
        LessEqual => Some(Range::between(i64::MIN, bound)),
        Greater => Some(Range::between(bound.checked_add(1)?, i64::MAX)),
        _ => Some(Range::between(bound, i64::MAX)),
    }
}

enum Constraint {
    Decided(bool),
    Within(Value, Range),
}

impl Constraint {
    fn new(value: Value, range: Option<Range>) -> Constraint {
        range.map_or(Constraint::Decided(false), |range| Constraint::Within(value, range))
    }
}

impl Domain {
    fn constraint(&mut self, state: &State, comparison: Comparison) -> Constraint {
        let Comparison { op, left, right, ty } = comparison;
        let right_range = self.range(state, right);
        if let Some(bound) = right_range.constant() {
            let is_null_test = bound == 0 && ty.is_pointer() && comparison.is_equality();
            let tested = if is_null_test { self.null_with(left) } else { left };
            return Constraint::new(tested, satisfying(op, bound, ty.is_wide_unsigned()));
        }
        let left_range = self.range(state, left);
        if left_range.constant().is_some() {
            return self.constraint(state, comparison.swapped());
        }
        let shift = left.offset.wrapping_sub(right.offset);
        if left.symbol == right.symbol {
            // Such a test of unsigned integers looks for a wrap.
            let may_wrap = ty.is_wide_unsigned() && !ty.is_pointer() && !comparison.is_equality() && shift != 0;
            if !may_wrap {
                return Constraint::new(Value::constant(shift), satisfying(op, 0, false));
            }
        }
        if comparison.is_equality() {
            if left_range.intersection(right_range).is_none() || self.are_distinct(state, left, right) {
                return Constraint::Decided(op == BinaryOp::NotEqual);
            }
        } else if !ty.is_wide_unsigned() || left_range.low >= 0 && right_range.low >= 0 {
            let spread = Range::between(
                left_range.low.saturating_sub(right_range.high),
                left_range.high.saturating_sub(right_range.low),
            );
            let allows = |op| satisfying(op, 0, false).and_then(|range| range.intersection(spread)).is_some();
            if !allows(op) || !allows(op.negated()) {
                return Constraint::Decided(allows(op));
            }
        }
        if left.symbol > right.symbol {
            return self.constraint(state, comparison.swapped());
        }
        let difference = self.symbols.value(Definition::Difference(left.symbol, right.symbol));
        Constraint::new(difference.plus(shift), satisfying(op, 0, false))
    }

    /// A wrapper may return a pointer past its block's header, or null when it has no block.
    pub fn null_with(&self, pointer: Value) -> Value {
        let entry = &self.symbols[pointer.symbol];
        let has_own_null = entry.definition.is_search_result();
        let is_in_object = self.symbols.has(entry.root, Traits::OBJECT);
        if is_in_object && !has_own_null { Value::of(entry.root) } else { pointer }
    }

    /// A block that was released may come back at the same address.
    fn are_distinct(&self, state: &State, left: Value, right: Value) -> bool {
        let is_live_object = |value: Value| {
            let root = self.symbols.root(value.symbol);
            self.symbols.has(root, Traits::OBJECT) && !state.flags(root).contains(Flags::RELEASED)
        };
        let is_nonnull = |value: Value| !self.range(state, self.null_with(value)).contains(0);
        self.symbols.root(left.symbol) != self.symbols.root(right.symbol)
            && is_live_object(left)
            && is_live_object(right)
            && (is_nonnull(left) || is_nonnull(right))
    }

    pub fn may_hold(&mut self, state: &State, comparison: Comparison) -> bool {
        match self.constraint(state, comparison) {
            Constraint::Decided(holds) => holds,
            Constraint::Within(value, range) => self.may_lie_in(state, value, range),
        }
    }

    pub fn may_lie_in(&mut self, state: &State, value: Value, range: Range) -> bool {
        let Some(common) = self.range(state, value).intersection(range) else { return false };
        match self.implied_by(value, common) {
            Some(comparison) => self.may_hold(state, comparison),
            None => true,
        }
    }

    /// If the value is the truth of a comparison, what its lying in this range says.
    fn implied_by(&self, value: Value, range: Range) -> Option<Comparison> {
        let Definition::Truth(comparison) = self.symbols[value.symbol].definition else { return None };
        Some(if range.constant()? == value.offset { comparison.negated() } else { comparison })
    }

    /// Returns `false` if it cannot hold. The state is then of no more use.
    #[must_use]
    pub fn assume(&mut self, state: &mut State, comparison: Comparison) -> bool {
        match self.constraint(state, comparison) {
            Constraint::Decided(holds) => holds,
            Constraint::Within(value, range) => {
                let relates_symbols = matches!(self.symbols[value.symbol].definition, Definition::Difference(..));
                self.narrow(state, value, range) && (!relates_symbols || self.relate(state, comparison))
            }
        }
    }

    /// What a comparison of two symbols says of each of them.
    fn relate(&mut self, state: &mut State, comparison: Comparison) -> bool {
        let Comparison { op, left, right, ty } = comparison;
        let left_range = self.range(state, left);
        let right_range = self.range(state, right);
        match op {
            BinaryOp::NotEqual => true,
            BinaryOp::Equal => {
                self.unite(state, left, right);
                self.narrow(state, left, right_range) && self.narrow(state, right, left_range)
            }
            BinaryOp::Greater | BinaryOp::GreaterEqual => self.relate(state, comparison.swapped()),
            _ if ty.is_pointer() || left_range.low < 0 && ty.is_wide_unsigned() => true,
            _ => {
                let step = if op == BinaryOp::Less { 1 } else { 0 };
                let least = left_range.low.saturating_add(step);
                let above = satisfying(BinaryOp::GreaterEqual, least, ty.is_wide_unsigned());
                left_range.low < 0 || above.is_some_and(|above| self.narrow(state, right, above))
            }
        }
    }

    /// Two names for one thing: what happens under either one would not be seen under the other.
    fn unite(&mut self, state: &mut State, left: Value, right: Value) {
        for (value, other) in [(left, right), (right, left)] {
            self.disown(state, value);
            self.symbols.add_alias(other.symbol, value.symbol);
            if let Ok(index) = state.fact_index(self.symbols.root(value.symbol)) {
                state.facts[index].flags.remove(Flags::RELEASED);
            }
        }
    }

    /// Returns `false` if the value cannot lie in the range.
    #[must_use]
    pub fn narrow(&mut self, state: &mut State, value: Value, range: Range) -> bool {
        let known = self.range(state, value);
        let Some(common) = known.intersection(range) else { return false };
        if common == known || value.symbol == Symbol::UNINITIALIZED {
            return true;
        }
        if let Some(comparison) = self.implied_by(value, common) {
            return self.assume(state, comparison);
        }
        let common = common.shifted(value.offset.wrapping_neg());
        let fact = state.fact_mut(value.symbol);
        fact.range = common;
        fact.flags.remove(Flags::NULLABLE);
        match self.symbols[value.symbol].definition {
            Definition::Element { base: Symbol::NONE, index, .. } if !common.contains(0) => {
                self.narrow(state, Value::of(index), Range::NONZERO)
            }
            Definition::Converted { from, .. } if !common.contains(0) => self.narrow(state, from, Range::NONZERO),
            _ => true,
        }
    }

    /// A value whose range says how the two are ordered, as that of a [`Definition::Difference`] does.
    pub fn difference(&mut self, state: &mut State, left: Value, right: Value) -> Value {
        let shift = left.offset.wrapping_sub(right.offset);
        match (self.constant(state, left), self.constant(state, right)) {
            _ if left.symbol == right.symbol => Value::constant(shift),
            (Some(left @ 0..), Some(right @ 0..)) => Value::constant(left - right),
            (None, None) if left.symbol < right.symbol => {
                self.derived(state, Definition::Difference(left.symbol, right.symbol), Scalar::WIDE).plus(shift)
            }
            (None, Some(right @ 0..)) if self.range(state, left).low >= 0 => left.plus(-right),
            _ => self.unknown(Scalar::WIDE),
        }
    }

    /// The comparison as a value.
    pub fn truth(&mut self, state: &mut State, comparison: Comparison) -> Value {
        if comparison.ty.is_opaque() {
            return self.unknown(Scalar::BOOL);
        }
        if !self.may_hold(state, comparison) {
            return Value::ZERO;
        }
        if !self.may_hold(state, comparison.negated()) {
            return Value::constant(1);
        }
        self.derived(state, Definition::Truth(comparison), Scalar::BOOL)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use BinaryOp::*;

    #[test]
    fn the_range_of_a_comparison_holds_exactly_the_values_that_satisfy_it() {
        let samples = [i64::MIN, i64::MIN + 1, -2, -1, 0, 1, 2, i64::MAX - 1, i64::MAX];
        for op in [Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual] {
            for (value, bound) in samples.iter().flat_map(|&value| samples.map(|bound| (value, bound))) {
                for is_unsigned in [false, true] {
                    let order = if is_unsigned { (value as u64).cmp(&(bound as u64)) } else { value.cmp(&bound) };
                    let holds = match op {
                        Equal => order.is_eq(),
                        NotEqual => order.is_ne(),
                        Less => order.is_lt(),
                        LessEqual => order.is_le(),
                        Greater => order.is_gt(),
                        _ => order.is_ge(),
                    };
                    let said = satisfying(op, bound, is_unsigned).is_some_and(|range| range.contains(value));
                    assert_eq!(said, holds, "{value} {op:?} {bound}, unsigned: {is_unsigned}");
                }
            }
        }
    }
}
