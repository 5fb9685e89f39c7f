//! The value of a `return` statement (C17 6.8.6.4).

use ctyck_diagnostics::{Class, catalog, permerror, warning};
use ctyck_parser::ast;
use ctyck_scope::AttributeFlags;
use ctyck_source::Loc;
use ctyck_typed::{Expr, ExprFlags};

use super::FunctionContext;
use crate::{Check, Purpose};

impl<'a> Check<'_, 'a> {
    pub(super) fn returned_value(&mut self, value: Option<&'a ast::Expr<'a>>, loc: Loc) -> Option<&'a Expr<'a>> {
        let FunctionContext { symbol: function, result, infers_result, .. } = *self.function.as_ref()?;
        if infers_result {
            let value = value.map(|value| self.value_or_void(value));
            self.infer_result(value);
            return value;
        }
        let name = function.name();
        if function.has(AttributeFlags::NORETURN) {
            warning!(
                self.diagnostics,
                INVALID_NORETURN,
                loc,
                "'{name}' is declared 'noreturn', but has a 'return' statement"
            );
        }
        let Some(value) = value else {
            if !result.is_void() && !result.holds_error() {
                let message = format_args!("'return' has no value, but '{name}' returns {}", result.quoted());
                if self.dialect.c99() {
                    self.diagnostics.report(Class::Permerror, catalog::RETURN_MISMATCH, loc, message);
                } else {
                    self.diagnostics.report(Class::Warning, catalog::RETURN_TYPE, loc, message);
                }
            }
            return None;
        };
        if !result.is_void() {
            let value = if result.holds_error() { self.value_or_void(value) } else { self.value(value) };
            return Some(self.assign_convert(value, result, Purpose::Return));
        }
        let value = self.value_or_void(value);
        if value.ty.is_void() {
            pedantic!(self, loc, "ISO C forbids 'return' with an expression in '{name}', which returns 'void'");
        } else if !value.ty.holds_error() && !value.is(ExprFlags::UNTYPED) {
            permerror!(self.diagnostics, RETURN_MISMATCH, loc, "'return' has a value, but '{name}' returns 'void'");
        }
        Some(self.convert(value, result))
    }
}
