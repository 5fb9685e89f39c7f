//! What decides a condition.

use ctyck_target::builtins::SpecialBuiltin;

use crate::{BinaryOp, Expr, ExprKind, UnaryOp, ValueRange};

/// What is left of a condition without the operators that only pass its truth on, and whether they negate it.
#[inline]
pub fn bare_condition<'a>(mut expr: &'a Expr<'a>) -> (&'a Expr<'a>, bool) {
    let mut is_negated = false;
    while expr.constant.is_none() {
        expr = match expr.kind {
            ExprKind::Unary(UnaryOp::Not, operand) => {
                is_negated = !is_negated;
                operand
            }
            ExprKind::Binary(op @ (BinaryOp::Equal | BinaryOp::NotEqual), left, right)
                if right.integer() == Some(0) && left.ty.is_scalar() =>
            {
                is_negated ^= op == BinaryOp::Equal;
                left
            }
            ExprKind::Convert(operand) if keeps_truth(operand, expr) => operand,
            ExprKind::Call(call)
                if call.as_builtin().is_some_and(|call| call.builtin == SpecialBuiltin::Expect)
                    && call.arguments[1..].iter().all(|rest| rest.constant.is_some()) =>
            {
                call.arguments[0]
            }
            _ => break,
        }
    }
    (expr, is_negated)
}

/// That of a constant, of a string literal as in `assert(!"reached")`, or of a test of a `const` object.
#[inline]
pub fn fixed_truth(expr: &Expr) -> Option<bool> {
    match expr.kind {
        _ if let Some(constant) = expr.constant => Some(!constant.is_zero()),
        ExprKind::Decay(Expr { kind: ExprKind::String(_), .. }) => Some(true),
        ExprKind::Binary(op, left, right) if op.is_comparison() => {
            let left = fixed_integer(left)?;
            ValueRange { min: left, max: left }.decides(op, fixed_integer(right)?)
        }
        _ => fixed_integer(expr).map(|value| value != 0),
    }
}

/// The value of an integer constant, or of a `const` object that has one.
#[inline]
fn fixed_integer(expr: &Expr) -> Option<i128> {
    let is_known = expr.constant.is_some() || expr.as_written().symbol()?.get().constant.is_some();
    if !is_known || expr.ty.integer()?.bits >= 128 {
        return None;
    }
    ValueRange::of(expr).filter(|range| range.min == range.max).map(|range| range.min)
}

#[inline]
fn keeps_truth(from: &Expr, to: &Expr) -> bool {
    match (from.ty.integer(), to.ty.integer()) {
        (Some(from), Some(to)) => to.bits >= from.bits || to.is_bool(),
        (None, Some(to)) => to.is_bool() && from.ty.is_scalar(),
        _ => from.ty.is_pointer() && to.ty.is_pointer(),
    }
}
