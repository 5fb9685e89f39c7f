//! One expression as the initializer of one object or subobject.

use ctyck_diagnostics::{catalog, pedwarn, warning};
use ctyck_literal::Encoding;
use ctyck_scope::{Length, Type};
use ctyck_typed::{Expr, ExprFlags, ExprKind};

use super::Duration;
use crate::constant::fold_conversion;
use crate::{Check, Purpose};

/// Of the array that a string literal is, with its null.
pub(super) fn string_length(value: &Expr) -> Option<u64> {
    if let ExprKind::String(string) = value.kind { Some(string.unit_count() as u64 + 1) } else { None }
}

/// Whether a string literal is meant for this whole array, rather than for its first element.
pub(super) fn takes_string(ty: Type, value: &Expr) -> bool {
    matches!(value.kind, ExprKind::String(_)) && ty.is_array() && ty.element().is_some_and(Type::is_integer)
}

impl<'a> Check<'_, 'a> {
    /// `value` has not decayed.
    #[inline]
    pub(crate) fn initial_value(&mut self, value: &'a Expr<'a>, ty: Type, duration: Duration) -> &'a Expr<'a> {
        if ty.is_array() {
            return self.array_value(value, ty, duration);
        }
        let value = self.read(value);
        let converted = self.assign_convert(value, ty, Purpose::Initialization);
        match duration {
            Duration::Automatic => converted,
            Duration::Static => self.require_static(converted),
            Duration::Constexpr => self.require_exact(value, converted),
        }
    }

    // C17 6.7.9p14, p15
    fn array_value(&mut self, value: &'a Expr<'a>, ty: Type, duration: Duration) -> &'a Expr<'a> {
        let (loc, element) = (value.start(), ty.element().unwrap_or(ty));
        let string = match value.kind {
            ExprKind::String(string) => string,
            _ if value.ty.holds_error() || ty.holds_error() => return self.error_expr(loc),
            ExprKind::CompoundLiteral(_)
                if duration == Duration::Static && self.compatibility.holds_unqualified(ty, value.ty) =>
            {
                return self.require_static(value);
            }
            _ => {
                return fail!(
                    self,
                    INVALID_INITIALIZER,
                    loc,
                    "an array must be initialized by a list in braces or by a string literal"
                );
            }
        };
        let fits = match string.encoding {
            Encoding::Plain | Encoding::Utf8 => element.is_character(),
            _ => value.ty.element().is_some_and(|unit| self.compatibility.holds_unqualified(unit, element)),
        };
        if !fits {
            return fail!(
                self,
                INVALID_INITIALIZER,
                loc,
                "an array of {} cannot be initialized by a string of type {}",
                element.quoted(),
                value.ty.quoted()
            );
        }
        if value.is(ExprFlags::PARENTHESIZED) {
            pedantic!(self, loc, "ISO C forbids initializing an array by a string in parentheses");
        }
        if let Some(Length::Fixed(length)) =
            ty.length().filter(|it| matches!(it, Length::Fixed(length) if string.unit_count() as u64 > *length))
        {
            pedwarn!(
                self.diagnostics,
                EXCESS_INITIALIZERS,
                loc,
                "the string has {} characters, but the array holds only {length}",
                string.unit_count()
            );
        }
        value
    }

    /// An array that is one short of its string, unless it is marked as holding no string.
    pub(crate) fn warn_if_unterminated(&self, value: &Expr, ty: Type) {
        if let (Some(needed), Some(Length::Fixed(length))) = (string_length(value), ty.length())
            && needed == length + 1
            && self.diagnostics.may_warn(catalog::UNTERMINATED_STRING_INITIALIZATION)
            && matches!(value.kind, ExprKind::String(string) if length > 0 && string.unit(length as usize - 1) != Some(0))
        {
            warning!(
                self.diagnostics,
                UNTERMINATED_STRING_INITIALIZATION,
                value.loc,
                "the array of {length} has no room for the string's terminating null; mark it 'nonstring' if that is meant"
            );
        }
    }

    // C17 6.7.9p4
    fn require_static(&mut self, value: &'a Expr<'a>) -> &'a Expr<'a> {
        let Some(constant) = self.static_value(value) else {
            return fail!(
                self,
                NOT_CONSTANT,
                value.start(),
                "the initializer of an object with static storage is not a constant"
            );
        };
        if value.is(ExprFlags::FOLDED_AS_EXTENSION) || !value.ty.is_scalar() && !value.ty.holds_error() {
            pedantic!(self, value.start(), "the initializer is not a constant expression in ISO C");
        }
        self.require_no_overflow(value);
        if matches!(constant.kind, ExprKind::Address(..)) {
            self.written_addresses.push(value);
        }
        constant
    }

    // C23 6.7.2p6
    fn require_exact(&mut self, written: &'a Expr<'a>, converted: &'a Expr<'a>) -> &'a Expr<'a> {
        let (loc, ty) = (written.start(), converted.ty);
        if !ty.is_scalar() {
            let stored = self.static_value(converted);
            return stored.unwrap_or_else(|| {
                fail!(self, NOT_CONSTANT, loc, "the initializer of a 'constexpr' object is not a constant")
            });
        }
        let (Some(&before), Some(&after), false) =
            (written.constant, converted.constant, written.is(ExprFlags::FOLDED_AS_EXTENSION))
        else {
            let what = if ty.is_pointer() { "a null pointer" } else { "a constant expression" };
            return fail!(self, NOT_CONSTANT, loc, "the initializer of a 'constexpr' object is not {what}");
        };
        if ty.is_pointer() && !after.is_zero() {
            return fail!(self, NOT_CONSTANT, loc, "the initializer of a 'constexpr' pointer is not null");
        } else if ty.is_integer() && !written.is(ExprFlags::INTEGER_CONSTANT) {
            return fail!(
                self,
                NOT_CONSTANT,
                loc,
                "the initializer of a 'constexpr' integer is not an integer constant expression"
            );
        }
        let back = fold_conversion(after, ty, written.ty, self.arena).map(|folded| folded.value());
        let changes_sign =
            crate::constant::is_negative(written) != crate::constant::is_negative(converted) && ty.is_integer();
        if ty.is_arithmetic() && (back != Some(before) || changes_sign || written.ty.is_complex() && !ty.is_complex()) {
            return fail!(
                self,
                INVALID_INITIALIZER,
                loc,
                "the value of the 'constexpr' initializer cannot be represented exactly in {}",
                ty.quoted()
            );
        }
        self.require_no_overflow(converted);
        converted
    }
}
