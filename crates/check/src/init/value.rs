//! One expression as the initializer of one object or subobject.

use ctyck_diagnostics::{pedwarn, warning};
use ctyck_literal::Encoding;
use ctyck_scope::{Length, Type};
use ctyck_typed::{Expr, ExprFlags, ExprKind};

use super::StorageDuration;
use crate::constant::{Folded, fold_conversion, is_negative};
use crate::{Check, Purpose};

/// The length of a string literal's array, with the terminating null.
pub(super) fn string_length(value: &Expr) -> Option<u64> {
    match value.kind {
        ExprKind::String(string) => Some(string.unit_count() as u64 + 1),
        _ => None,
    }
}

/// `__func__` is an array, but no literal.
fn is_string_literal(value: &Expr) -> bool {
    matches!(value.kind, ExprKind::String(_)) && !value.is(ExprFlags::IMPLICIT)
}

/// Whether a string literal is meant for this whole array, rather than for its first element.
pub(super) fn takes_string(ty: Type, value: &Expr) -> bool {
    is_string_literal(value) && ty.is_array() && ty.element().is_some_and(Type::is_integer)
}

impl<'a> Check<'_, 'a> {
    /// `value` has not decayed.
    #[inline]
    pub(crate) fn initial_value(&mut self, value: &'a Expr<'a>, ty: Type, duration: StorageDuration) -> &'a Expr<'a> {
        if ty.is_array() {
            return self.array_value(value, ty, duration);
        }
        let value = self.read(value);
        let converted = self.assign_convert(value, ty, Purpose::Initialization);
        match duration {
            StorageDuration::Automatic => converted,
            StorageDuration::Static => self.require_static(converted),
            StorageDuration::Constexpr => self.require_exact(value, converted),
        }
    }

    // C17 6.7.9p14, p15
    fn array_value(&mut self, value: &'a Expr<'a>, ty: Type, duration: StorageDuration) -> &'a Expr<'a> {
        let loc = value.start();
        let element = ty.element().unwrap_or(ty);
        let string = match value.kind {
            ExprKind::String(string) if is_string_literal(value) => string,
            _ if value.ty.holds_error() || ty.holds_error() => return self.error_expr(loc),
            ExprKind::CompoundLiteral(_)
                if duration == StorageDuration::Static && self.compatibility.holds_unqualified(ty, value.ty) =>
            {
                return self.require_static(value);
            }
            _ => {
                return fail!(
                    self,
                    INVALID_INITIALIZER,
                    loc,
                    "invalid array initializer: expected a list in braces or a string literal"
                );
            }
        };
        let fits = match string.encoding {
            Encoding::Plain | Encoding::Utf8 => element.is_character(),
            _ => value.ty.element().is_some_and(|unit| self.compatibility.holds_unqualified(unit, element)),
        };
        if !fits || element.is_atomic() {
            return fail!(
                self,
                INVALID_INITIALIZER,
                loc,
                "cannot initialize an array of {} with a string of type {}",
                element.quoted(),
                value.ty.quoted()
            );
        }
        if value.is(ExprFlags::PARENTHESIZED) {
            pedantic!(self, loc, "ISO C forbids initializing an array with a string in parentheses");
        }
        if let Some(Length::Fixed(length)) = ty.length()
            && string.unit_count() as u64 > length
        {
            pedwarn!(
                self.diagnostics,
                EXCESS_INITIALIZERS,
                loc,
                "initializer string is too long: it has {} characters, but the array holds only {length}",
                string.unit_count()
            );
        }
        value
    }

    /// Warns of an array that has room for its string but not for the terminating null.
    pub(crate) fn warn_if_unterminated(&self, value: &Expr, ty: Type) {
        let ExprKind::String(string) = value.kind else { return };
        let Some(Length::Fixed(length)) = ty.length() else { return };
        let count = string.unit_count();
        let fills_array = count > 0 && count as u64 == length;
        if fills_array && string.unit(count - 1) != Some(0) {
            warning!(
                self.diagnostics,
                UNTERMINATED_STRING_INITIALIZATION,
                value.loc,
                "unterminated string: the array of {length} has no room for the terminating null; mark it 'nonstring' if that is intended"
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
                "initializer is not a constant, as it must be for a global or static object"
            );
        };
        let is_compound_literal = matches!(value.kind, ExprKind::CompoundLiteral(_));
        // C99 made it undefined to shift into the sign bit.
        let is_undefined =
            value.is(ExprFlags::INTEGER_OPERANDS) && !value.is(ExprFlags::INTEGER_CONSTANT) && self.dialect.c99();
        if value.is(ExprFlags::FOLDED_AS_EXTENSION) || is_compound_literal || is_undefined {
            pedantic!(self, value.start(), "initializer is not a constant expression in ISO C");
        }
        self.require_no_overflow(value);
        if matches!(constant.kind, ExprKind::Address(..)) {
            self.written_addresses.push(value);
        }
        constant
    }

    // C23 6.7.2p6
    fn require_exact(&mut self, written: &'a Expr<'a>, converted: &'a Expr<'a>) -> &'a Expr<'a> {
        let loc = written.start();
        let ty = converted.ty;
        if !ty.is_scalar() {
            let stored = self.static_value(converted);
            return stored
                .unwrap_or_else(|| fail!(self, NOT_CONSTANT, loc, "'constexpr' initializer is not a constant"));
        }

        let (Some(&before), Some(&after)) = (written.constant, converted.constant) else {
            if ty.is_pointer() {
                return fail!(self, NOT_CONSTANT, loc, "'constexpr' initializer is not a null pointer");
            }
            return fail!(self, NOT_CONSTANT, loc, "'constexpr' initializer is not a constant expression");
        };
        if ty.is_pointer() && !after.is_zero() {
            return fail!(self, NOT_CONSTANT, loc, "a 'constexpr' pointer must be initialized to null");
        }
        if ty.is_integer() && !written.is(ExprFlags::INTEGER_CONSTANT | ExprFlags::INTEGER_OPERANDS) {
            return fail!(
                self,
                NOT_CONSTANT,
                loc,
                "a 'constexpr' integer must be initialized with an integer constant expression"
            );
        }
        let restored = fold_conversion(after, ty, written.ty, self.arena).map(Folded::value);
        let changes_sign = ty.is_integer() && is_negative(written) != is_negative(converted);
        let loses_imaginary_part = written.ty.is_complex() && !ty.is_complex();
        let is_exact = restored == Some(before) && !changes_sign && !loses_imaginary_part;
        if ty.is_arithmetic() && !is_exact {
            return fail!(
                self,
                INVALID_INITIALIZER,
                loc,
                "'constexpr' initializer cannot be represented exactly in {}",
                ty.quoted()
            );
        }
        self.require_no_overflow(converted);
        converted
    }
}
