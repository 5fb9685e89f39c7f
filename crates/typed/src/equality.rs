//! Whether two expressions are the same, and whether a condition is decided.

use ctyck_scope::{Linkage, Symbol};

use crate::{Expr, ExprKind};

/// Deeper expressions are taken to differ.
const MAX_DEPTH: u32 = 12;

/// Whether the condition holds, if that is known.
#[inline]
pub fn known_truth(condition: &Expr) -> Option<bool> {
    if let Some(constant) = condition.constant {
        return Some(!constant.is_zero());
    }
    let decides = |operand: &Expr, truth: bool| operand.constant.is_some_and(|value| value.is_zero() != truth);
    match condition.kind {
        ExprKind::And(left, right) if decides(left, false) || decides(right, false) => Some(false),
        ExprKind::Or(left, right) if decides(left, true) || decides(right, true) => Some(true),
        _ => None,
    }
}

pub fn is_same_symbol(a: Symbol, b: Symbol) -> bool {
    a == b || a.name() == b.name() && a.linkage() != Linkage::None && a.linkage() == b.linkage()
}

/// Whether two expressions compute the same thing in the same way. One that changes something equals nothing.
#[inline]
pub fn is_same(a: &Expr, b: &Expr) -> bool {
    is_same_within(a, b, MAX_DEPTH)
}

fn is_same_within(a: &Expr, b: &Expr, depth: u32) -> bool {
    is_same_operation(a, b, |a, b| depth > 0 && is_same_within(a, b, depth - 1))
}

/// As [`is_same`], with `same` to compare the operands.
#[inline]
pub fn is_same_operation(a: &Expr, b: &Expr, same: impl Fn(&Expr, &Expr) -> bool) -> bool {
    use ExprKind::*;
    if a.constant.is_some() || b.constant.is_some() {
        return a.constant == b.constant;
    }
    match (a.kind, b.kind) {
        (Symbol(a), Symbol(b)) => is_same_symbol(a, b),
        (Member(a, one), Member(b, other)) => one == other && same(a, b),
        (AddressOf(a), AddressOf(b)) | (Dereference(a), Dereference(b)) | (Decay(a), Decay(b)) => same(a, b),
        (Convert(one), Convert(other)) => a.ty.is_same_unqualified(b.ty) && same(one, other),
        (Unary(one, a), Unary(other, b)) => one == other && same(a, b),
        (Binary(one, a, c), Binary(other, b, d)) => one == other && same(c, d) && same(a, b),
        (Index(a, c), Index(b, d)) | (And(a, c), And(b, d)) | (Or(a, c), Or(b, d)) => same(c, d) && same(a, b),
        _ => false,
    }
}
