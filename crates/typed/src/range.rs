//! Bounds on the value of an integer expression, from its types, constants and operators alone.

use std::cell::Cell;

use crate::{BinaryOp, Expr, ExprKind, UnaryOp, is_same, known_truth};
use ctyck_scope::{Integer, StoredValue, SymbolFlags};
use ctyck_target::builtins::Builtin;

/// How many nodes one question may look at.
const MAX_NODES: u32 = 200;

/// Both ends are included. The upper half of `unsigned __int128` is folded into `i128::MAX`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct ValueRange {
    pub min: i128,
    pub max: i128,
}

impl ValueRange {
    pub const TRUTH: ValueRange = ValueRange { min: 0, max: 1 };
    pub const NONNEGATIVE: ValueRange = ValueRange { min: 0, max: i128::MAX };
    const ANY: ValueRange = ValueRange { min: i128::MIN, max: i128::MAX };

    pub fn of_type(integer: Integer) -> ValueRange {
        ValueRange { min: integer.min(), max: integer.max().try_into().unwrap_or(i128::MAX) }
    }

    /// `None` if the expression is too large to tell.
    pub fn of(expr: &Expr) -> Option<ValueRange> {
        let nodes_left = Cell::new(MAX_NODES);
        let range = bounds(expr, &nodes_left);
        (nodes_left.get() > 0).then_some(range)
    }

    /// Whether the expression has a value outside this range, as far as can be told.
    pub fn is_exceeded_by(self, expr: &Expr) -> bool {
        ValueRange::of(expr).is_some_and(|range| !range.is_within(self))
    }

    pub fn is_within(self, other: ValueRange) -> bool {
        other.min <= self.min && self.max <= other.max
    }

    /// The result of comparing any value in the range with `constant`, if it is always the same.
    pub fn decides(self, op: BinaryOp, constant: i128) -> Option<bool> {
        let holds = |value: i128| match op {
            BinaryOp::Less => value < constant,
            BinaryOp::LessEqual => value <= constant,
            BinaryOp::Greater => value > constant,
            BinaryOp::GreaterEqual => value >= constant,
            BinaryOp::Equal => value == constant,
            _ => value != constant,
        };
        let nearest = constant.clamp(self.min, self.max);
        let result = holds(nearest);
        (holds(self.min) == result && holds(self.max) == result).then_some(result)
    }

    fn exactly(value: i128) -> ValueRange {
        ValueRange { min: value, max: value }
    }

    fn union(self, other: ValueRange) -> ValueRange {
        ValueRange { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

/// The integer type of an expression, as narrow as its bit-field.
#[inline]
pub fn integer_of(expr: &Expr) -> Option<Integer> {
    let integer = expr.ty.integer()?;
    Some(expr.bit_field().map_or(integer, |field| Integer { bits: field.width.max(1), ..integer }))
}

fn bounds(expr: &Expr, nodes_left: &Cell<u32>) -> ValueRange {
    let Some(integer) = integer_of(expr) else { return ValueRange::ANY };
    let whole = ValueRange::of_type(integer);
    let computed = match expr.integer() {
        Some(value) => Some(ValueRange::exactly(value)),
        None => from_operands(expr, nodes_left),
    };
    match computed {
        Some(range) if range.is_within(whole) => range,
        // Signed arithmetic does not wrap, so what is not negative stays so.
        Some(range) if integer.is_signed && range.min >= 0 && matches!(expr.kind, ExprKind::Binary(..)) => {
            ValueRange { min: 0, ..whole }
        }
        _ => whole,
    }
}

fn from_operands(expr: &Expr, nodes_left: &Cell<u32>) -> Option<ValueRange> {
    nodes_left.set(nodes_left.get().checked_sub(1)?);
    let of = |operand| bounds(operand, nodes_left);
    Some(match expr.kind {
        ExprKind::Convert(inner) | ExprKind::Unary(UnaryOp::Plus, inner) => of(inner),
        ExprKind::Comma(_, value) | ExprKind::Assign(_, value) | ExprKind::Statements(_, Some(value)) => of(value),
        ExprKind::And(..) | ExprKind::Or(..) | ExprKind::Unary(UnaryOp::Not, _) => ValueRange::TRUTH,
        ExprKind::Binary(op, ..) if op.is_comparison() => ValueRange::TRUTH,
        ExprKind::Binary(op, left, right) => combined(op, of(left), of(right))?,
        ExprKind::Conditional(choice) => {
            let then = choice.then.unwrap_or(choice.condition);
            match known_truth(choice.condition) {
                Some(truth) => of(if truth { then } else { choice.otherwise }),
                None => {
                    let range_of_arm = |arm, truth| {
                        let range = of(arm);
                        let min = lower_bound_given(arm, choice.condition, truth).unwrap_or(range.min);
                        ValueRange { min: min.clamp(range.min, range.max), ..range }
                    };
                    range_of_arm(then, true).union(range_of_arm(choice.otherwise, false))
                }
            }
        }
        ExprKind::Symbol(symbol) => match symbol.get().constant?.get(0)?.value {
            StoredValue::Integer(value) => ValueRange::exactly(value.get()),
            _ => return None,
        },
        ExprKind::Call(call) => {
            let function = call.function().filter(|function| function.is(SymbolFlags::BUILTIN))?;
            match Builtin::find_in_any_dialect(function.name())?.stem() {
                "abs" | "labs" | "llabs" | "imaxabs" => {
                    ValueRange { min: 0, ..ValueRange::of_type(expr.ty.integer()?) }
                }
                "clrsb" | "clz" | "ctz" | "ffs" | "parity" | "popcount" => ValueRange { min: 0, max: 64 },
                "expect" => of(call.arguments.first()?),
                _ => return None,
            }
        }
        _ => return None,
    })
}

/// What a condition says of an arm of `n > 0 ? n : 0` or of `n < 0 ? -n : n`.
fn lower_bound_given(arm: &Expr, condition: &Expr, truth: bool) -> Option<i128> {
    let ExprKind::Binary(op, left, right) = condition.kind else { return None };
    let is_left_larger = match op {
        BinaryOp::Greater | BinaryOp::GreaterEqual => truth,
        BinaryOp::Less | BinaryOp::LessEqual => !truth,
        _ => return None,
    };
    let (larger, smaller) = if is_left_larger { (left, right) } else { (right, left) };
    if !left.ty.integer()?.is_signed {
        return None;
    }
    match arm.kind {
        ExprKind::Unary(UnaryOp::Negate, negated) if is_same(negated, smaller) => larger.integer()?.checked_neg(),
        _ if is_same(arm, larger) => smaller.integer(),
        _ => None,
    }
}

fn combined(op: BinaryOp, left: ValueRange, right: ValueRange) -> Option<ValueRange> {
    let up_to = |max: i128| ValueRange { min: 0, max };
    let shift = |count: i128| u32::try_from(count).ok().filter(|&count| count < 127);
    let is_left_nonnegative = left.min >= 0;
    let is_right_nonnegative = right.min >= 0;
    Some(match (op, is_left_nonnegative, is_right_nonnegative) {
        (BinaryOp::Add, ..) => {
            ValueRange { min: left.min.checked_add(right.min)?, max: left.max.checked_add(right.max)? }
        }
        (BinaryOp::Subtract, ..) => {
            ValueRange { min: left.min.checked_sub(right.max)?, max: left.max.checked_sub(right.min)? }
        }
        (BinaryOp::Multiply, true, true) => up_to(left.max.saturating_mul(right.max)),
        (BinaryOp::Divide, true, true) => up_to(left.max / right.min.max(1)),
        (BinaryOp::Remainder, true, true) => up_to(left.max.min((right.max - 1).max(0))),
        (BinaryOp::Remainder, true, false) => up_to(left.max),
        (BinaryOp::BitAnd, true, true) => up_to(left.max.min(right.max)),
        (BinaryOp::BitAnd, true, false) => up_to(left.max),
        (BinaryOp::BitAnd, false, true) => up_to(right.max),
        (BinaryOp::BitOr | BinaryOp::BitXor, true, true) => {
            up_to(u128::MAX.unbounded_shr(left.max.max(right.max).leading_zeros()) as i128)
        }
        (BinaryOp::ShiftRight, ..) => {
            let count = shift(right.min).unwrap_or(0);
            ValueRange { min: (left.min >> count).min(0), max: (left.max >> count).max(0) }
        }
        (BinaryOp::ShiftLeft, true, _) => up_to(left.max.checked_mul(1 << shift(right.max)?)?),
        _ => return None,
    })
}
