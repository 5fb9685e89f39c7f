//! Constant expressions (C17 6.6).
//!
//! Arithmetic is folded as each node is made, wherever gcc would fold it, and flags say whether the standard agrees.
//! Addresses are worked out only when a static initializer or a comparison asks.

mod address;
mod algebra;
mod arithmetic;
mod large;
mod object;
mod vector;

pub(crate) use arithmetic::{Folded, fold_binary, fold_conversion, fold_unary};
use ctyck_diagnostics::{error, warning};
use ctyck_parser::ast;
use ctyck_scope::{Type, Wide};
use ctyck_source::Loc;
use ctyck_typed::{Constant, Expr, ExprFlags};
pub(crate) use large::limit_of;

use crate::Check;
use crate::checker::Mode;

impl<'a> Check<'_, 'a> {
    /// An expression that must be an integer constant. `what` names it in a message.
    pub(crate) fn integer_constant(&mut self, expr: &'a ast::Expr<'a>, what: &str) -> Option<&'a Expr<'a>> {
        let mode = Mode { is_dead: false, folds_objects: self.target.is_clang(), folds_addresses: true, ..self.mode };
        let value = self.in_mode(mode, |check| check.value(expr));
        if value.ty.holds_error() {
            return None;
        }
        if !value.ty.is_integer() {
            error!(
                self.diagnostics,
                NOT_CONSTANT,
                expr.start(),
                "{what} must be an integer, not {}",
                value.ty.quoted()
            );
            return None;
        }
        if value.constant.is_none() {
            error!(self.diagnostics, NOT_CONSTANT, expr.start(), "{what} is not an integer constant");
            return None;
        }
        if !value.is(ExprFlags::INTEGER_CONSTANT) {
            pedantic!(self, expr.start(), "{what} is not an integer constant expression");
        }
        self.require_no_overflow(value);
        Some(value)
    }

    /// As [`Check::integer_constant`], where the value is kept in 128 bits.
    pub(crate) fn narrow_integer_constant(&mut self, expr: &'a ast::Expr<'a>, what: &str) -> Option<&'a Expr<'a>> {
        let value = self.integer_constant(expr, what)?;
        if value.integer().is_none() {
            error!(self.diagnostics, LIMIT, expr.start(), "{what} is past the limit of 128 bits");
            return None;
        }
        Some(value)
    }

    // C17 6.6p4
    pub(crate) fn require_no_overflow(&self, value: &Expr) {
        if value.is(ExprFlags::OVERFLOWED) {
            pedantic!(self, value.loc, "overflow in a constant expression");
        }
    }

    /// The value of an operation, after a warning if it overflowed. Updates `flags` if the value is not exact.
    #[inline]
    pub(crate) fn accept_fold(
        &self,
        folded: Option<Folded<'a>>,
        ty: Type,
        loc: Loc,
        flags: &mut ExprFlags,
    ) -> Option<Constant<'a>> {
        match folded? {
            Folded::Exact(value) => Some(value),
            Folded::Undefined(value) => {
                *flags -= ExprFlags::INTEGER_CONSTANT;
                Some(value)
            }
            Folded::Overflowed(value) => {
                let is_new = !flags.contains(ExprFlags::OVERFLOWED);
                if is_new
                    && !self.mode.is_dead
                    && let Constant::Integer(wrapped) = value
                {
                    warning!(
                        self.diagnostics,
                        OVERFLOW,
                        loc,
                        "integer overflow in an expression of type {} results in {}",
                        ty.quoted(),
                        wrapped.get()
                    );
                }
                *flags |= ExprFlags::OVERFLOWED;
                Some(value)
            }
        }
    }
}

/// The value of an integer constant, if it is not negative and fits.
pub(crate) fn as_u64(value: &Expr) -> Option<u64> {
    value.integer().and_then(|value| u64::try_from(value).ok())
}

pub(crate) fn is_negative(value: &Expr) -> bool {
    match value.constant {
        Some(Constant::Integer(number)) => {
            number.get() < 0 && value.ty.integer().is_some_and(|integer| integer.is_signed)
        }
        Some(Constant::Large(digits)) => digits.as_bytes().starts_with(b"-"),
        _ => false,
    }
}

/// `value` reduced to the range of `ty`. `None` if that is not an integer type.
pub(crate) fn wrapped_constant<'a>(ty: Type, value: i128) -> Option<Constant<'a>> {
    ty.integer().map(|integer| Constant::Integer(Wide::new(integer.wrap(value))))
}
