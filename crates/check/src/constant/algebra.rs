//! Operations whose value does not depend on their unknown operands, such as `n - n` or `byte < 256`.
//!
//! gcc folds these, so they may stand where a constant is required.

use ctyck_typed::{BinaryOp, Expr, ExprFlags, ExprKind, UnaryOp, ValueRange, is_same};

use crate::Check;

/// How many operators may lie between a sum and its unknown term.
const MAX_STEPS: u32 = 16;

/// An unknown value plus a constant, which for a pointer counts bytes.
#[derive(Clone, Copy)]
struct Sum<'a> {
    term: &'a Expr<'a>,
    offset: i128,
}

impl<'a> Sum<'a> {
    /// Unsigned arithmetic wraps, so it is not taken apart.
    fn of(mut term: &'a Expr<'a>) -> Sum<'a> {
        let mut offset: i128 = 0;
        for _ in 0..MAX_STEPS {
            let Some((inner, step)) = step_into(term) else { break };
            term = inner;
            offset = offset.wrapping_add(step);
        }
        Sum { term, offset }
    }
}

/// The operand of a value or of an lvalue's address, and the constant that is added to it.
fn step_into<'a>(expr: &'a Expr<'a>) -> Option<(&'a Expr<'a>, i128)> {
    let scaled = |pointer: &Expr, count: &Expr| count.integer()?.checked_mul(pointer.ty.pointee()?.size()?.into());
    let is_signed = expr.ty.integer().is_some_and(|integer| integer.is_signed);
    match expr.kind {
        ExprKind::Convert(inner) if expr.ty.is_pointer() && inner.ty.is_pointer() => Some((inner, 0)),
        ExprKind::Binary(BinaryOp::Add, left, right) if is_signed => Some((left, right.integer()?)),
        ExprKind::Binary(BinaryOp::Subtract, left, right) if is_signed => Some((left, right.integer()?.checked_neg()?)),
        ExprKind::Binary(BinaryOp::PointerAdd, base, count) => Some((base, scaled(base, count)?)),
        ExprKind::Binary(BinaryOp::PointerSubtract, base, count) => Some((base, scaled(base, count)?.checked_neg()?)),
        ExprKind::AddressOf(mut lvalue) | ExprKind::Decay(mut lvalue) => {
            let mut offset = 0;
            while let ExprKind::Member(record, member) = lvalue.kind
                && !record.ty.has_variable_size()
            {
                offset += i128::from(member.get().offset);
                lvalue = record;
            }
            match lvalue.kind {
                ExprKind::Dereference(pointer) => Some((pointer, offset)),
                ExprKind::Index(base, index) => Some((base, offset.checked_add(scaled(base, index)?)?)),
                _ => None,
            }
        }
        _ => None,
    }
}

/// `left - right`, if the two have the same unknown term.
pub(super) fn difference<'a>(left: &'a Expr<'a>, right: &'a Expr<'a>) -> Option<i128> {
    if left.is(ExprFlags::SIDE_EFFECTS) || right.is(ExprFlags::SIDE_EFFECTS) {
        return None;
    }
    let left = Sum::of(left);
    let right = Sum::of(right);
    if is_same(left.term, right.term) { left.offset.checked_sub(right.offset) } else { None }
}

/// How many low bits are surely zero.
fn trailing_zeros(expr: &Expr) -> u32 {
    match expr.kind {
        ExprKind::Binary(BinaryOp::Multiply, left, right) => {
            right.integer().or(left.integer()).map_or(0, i128::trailing_zeros)
        }
        ExprKind::Binary(BinaryOp::ShiftLeft, _, count) => {
            count.integer().map_or(0, |count| count.clamp(0, 127) as u32)
        }
        _ => 0,
    }
}

fn is_complement(one: &Expr, other: &Expr) -> bool {
    matches!(one.kind, ExprKind::Unary(UnaryOp::Complement, inner) if is_same(inner, other))
}

/// The result of `value op constant`, if it is the same for each value.
fn compare_with_constant(op: BinaryOp, value: &Expr, constant: i128) -> Option<bool> {
    if let ExprKind::Binary(BinaryOp::BitOr, left, right) = value.kind
        && matches!(op, BinaryOp::Equal | BinaryOp::NotEqual)
        && right.integer().or(left.integer()).is_some_and(|bits| bits & !constant != 0)
    {
        return Some(op == BinaryOp::NotEqual);
    }
    // Ranges do not tell the values of 128 bits apart.
    if value.ty.integer()?.bits >= 128 {
        return None;
    }
    ValueRange::of(value)?.decides(op, constant)
}

fn compare<'a>(op: BinaryOp, left: &'a Expr<'a>, right: &'a Expr<'a>) -> Option<bool> {
    match (left.integer(), right.integer()) {
        (_, Some(constant)) => compare_with_constant(op, left, constant),
        (Some(constant), _) => compare_with_constant(op.mirrored(), right, constant),
        _ => {
            let difference = difference(left, right)?;
            ValueRange { min: difference, max: difference }.decides(op, 0)
        }
    }
}

impl<'a> Check<'_, 'a> {
    /// The operands have no side effects, and are not both constants.
    pub(crate) fn independent_value(&self, op: BinaryOp, left: &'a Expr<'a>, right: &'a Expr<'a>) -> Option<i128> {
        use BinaryOp::*;
        let all_ones = left.ty.integer()?.wrap(-1);
        let has = |value| left.integer() == Some(value) || right.integer() == Some(value);
        let are_complements = || is_complement(left, right) || is_complement(right, left);
        let masks_only_zeros = || right.integer().is_some_and(|mask| mask.unbounded_shr(trailing_zeros(left)) == 0);
        match op {
            _ if op.is_comparison() => compare(op, left, right).map(i128::from),
            Multiply | BitAnd if has(0) => Some(0),
            BitAnd if are_complements() || masks_only_zeros() => Some(0),
            BitOr if has(all_ones) || are_complements() => Some(all_ones),
            BitXor | Remainder if is_same(left, right) => Some(0),
            Divide if is_same(left, right) => Some(1),
            Remainder if right.integer() == Some(1) => Some(0),
            Divide | Remainder | ShiftLeft | ShiftRight if left.integer() == Some(0) => Some(0),
            // Looking for an address at each link of a chain would take quadratic time.
            Subtract if matches!(left.kind, ExprKind::Binary(..)) => difference(left, right),
            Subtract => self.distance(left, right),
            _ => None,
        }
    }
}
