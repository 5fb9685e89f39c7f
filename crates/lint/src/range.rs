//! Bounds on the value of an integer expression, from its types, constants and operators alone.

use ctyck_scope::{Integer, StoredValue, SymbolFlags};
use ctyck_target::builtins::Builtin;
use ctyck_typed::{BinaryOp, Expr, ExprKind, UnaryOp};

use crate::shape::{DEPTH, is_same, known_truth};

/// Both ends are included. The upper half of `unsigned __int128` is folded into `i128::MAX`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Range {
    pub least: i128,
    pub most: i128,
}

impl Range {
    pub const TRUTH: Range = Range { least: 0, most: 1 };
    const ANY: Range = Range { least: i128::MIN, most: i128::MAX };

    pub fn of_type(integer: Integer) -> Range {
        Range { least: integer.min(), most: integer.max().try_into().unwrap_or(i128::MAX) }
    }

    pub fn of(expr: &Expr) -> Range {
        bounds(expr, DEPTH)
    }

    pub fn is_within(self, other: Range) -> bool {
        other.least <= self.least && self.most <= other.most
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
        let nearest = constant.clamp(self.least, self.most);
        Some(holds(nearest)).filter(|&result| holds(self.least) == result && holds(self.most) == result)
    }

    fn exactly(value: i128) -> Range {
        Range { least: value, most: value }
    }

    fn union(self, other: Range) -> Range {
        Range { least: self.least.min(other.least), most: self.most.max(other.most) }
    }
}

/// The integer type of an expression, as narrow as its bit-field.
#[inline]
pub(crate) fn integer_of(expr: &Expr) -> Option<Integer> {
    let integer = expr.ty.integer()?;
    Some(expr.bit_field().map_or(integer, |field| Integer { bits: field.width.max(1), ..integer }))
}

fn bounds(expr: &Expr, depth: u32) -> Range {
    let Some(integer) = integer_of(expr) else { return Range::ANY };
    let whole = Range::of_type(integer);
    let computed = match expr.integer() {
        Some(value) => Some(Range::exactly(value)),
        None => depth.checked_sub(1).and_then(|depth| from_operands(expr, depth)),
    };
    match computed {
        Some(range) if range.is_within(whole) => range,
        // Signed arithmetic does not wrap, so what is not negative stays so.
        Some(range) if integer.is_signed && range.least >= 0 && matches!(expr.kind, ExprKind::Binary(..)) => {
            Range { least: 0, ..whole }
        }
        _ => whole,
    }
}

fn from_operands(expr: &Expr, depth: u32) -> Option<Range> {
    let of = |operand| bounds(operand, depth);
    Some(match expr.kind {
        ExprKind::Convert(inner) | ExprKind::Unary(UnaryOp::Plus, inner) => of(inner),
        ExprKind::Comma(_, value) | ExprKind::Assign(_, value) | ExprKind::Statements(_, Some(value)) => of(value),
        ExprKind::And(..) | ExprKind::Or(..) | ExprKind::Unary(UnaryOp::Not, _) => Range::TRUTH,
        ExprKind::Binary(op, ..) if op.is_comparison() => Range::TRUTH,
        ExprKind::Binary(op, left, right) => combined(op, of(left), of(right))?,
        ExprKind::Conditional(choice) => {
            let then = choice.then.unwrap_or(choice.condition);
            match known_truth(choice.condition) {
                Some(truth) => of(if truth { then } else { choice.otherwise }),
                None => {
                    let arm = |arm, truth| {
                        let range = of(arm);
                        let floor = floor_given(arm, choice.condition, truth).unwrap_or(range.least);
                        Range { least: floor.clamp(range.least, range.most), ..range }
                    };
                    arm(then, true).union(arm(choice.otherwise, false))
                }
            }
        }
        ExprKind::Symbol(symbol) => match symbol.get().constant?.get(0)?.value {
            StoredValue::Integer(value) => Range::exactly(value.get()),
            _ => return None,
        },
        ExprKind::Call(call) => {
            let function = call.function().filter(|function| function.is(SymbolFlags::BUILTIN))?;
            match Builtin::find_in_any_dialect(function.name())?.stem() {
                "abs" | "labs" | "llabs" | "imaxabs" => Range { least: 0, ..Range::of_type(expr.ty.integer()?) },
                "clrsb" | "clz" | "ctz" | "ffs" | "parity" | "popcount" => Range { least: 0, most: 64 },
                "expect" => of(call.arguments.first()?),
                _ => return None,
            }
        }
        _ => return None,
    })
}

/// What a condition says of an arm of `n > 0 ? n : 0` or of `n < 0 ? -n : n`.
fn floor_given(arm: &Expr, condition: &Expr, truth: bool) -> Option<i128> {
    let ExprKind::Binary(op, left, right) = condition.kind else { return None };
    let is_left_larger = match op {
        BinaryOp::Greater | BinaryOp::GreaterEqual => truth,
        BinaryOp::Less | BinaryOp::LessEqual => !truth,
        _ => return None,
    };
    let (larger, smaller) = if is_left_larger { (left, right) } else { (right, left) };
    match arm.kind {
        _ if !left.ty.integer()?.is_signed => None,
        ExprKind::Unary(UnaryOp::Negate, negated) if is_same(negated, smaller) => larger.integer()?.checked_neg(),
        _ => smaller.integer().filter(|_| is_same(arm, larger)),
    }
}

fn combined(op: BinaryOp, left: Range, right: Range) -> Option<Range> {
    let up_to = |most: i128| Range { least: 0, most };
    let shift = |count: i128| u32::try_from(count).ok().filter(|&count| count < 127);
    Some(match (op, left.least >= 0, right.least >= 0) {
        (BinaryOp::Add, ..) => {
            Range { least: left.least.checked_add(right.least)?, most: left.most.checked_add(right.most)? }
        }
        (BinaryOp::Subtract, ..) => {
            Range { least: left.least.checked_sub(right.most)?, most: left.most.checked_sub(right.least)? }
        }
        (BinaryOp::Multiply, true, true) => up_to(left.most.saturating_mul(right.most)),
        (BinaryOp::Divide, true, true) => up_to(left.most / right.least.max(1)),
        (BinaryOp::Remainder, true, true) => up_to(left.most.min((right.most - 1).max(0))),
        (BinaryOp::Remainder, true, false) => up_to(left.most),
        (BinaryOp::BitAnd, true, true) => up_to(left.most.min(right.most)),
        (BinaryOp::BitAnd, true, false) => up_to(left.most),
        (BinaryOp::BitAnd, false, true) => up_to(right.most),
        (BinaryOp::BitOr | BinaryOp::BitXor, true, true) => {
            up_to(u128::MAX.unbounded_shr(left.most.max(right.most).leading_zeros()) as i128)
        }
        (BinaryOp::ShiftRight, ..) => {
            let count = shift(right.least).unwrap_or(0);
            Range { least: (left.least >> count).min(0), most: (left.most >> count).max(0) }
        }
        (BinaryOp::ShiftLeft, true, _) => up_to(left.most.checked_mul(1 << shift(right.most)?)?),
        _ => return None,
    })
}
