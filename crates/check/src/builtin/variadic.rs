//! `va_start`, `va_end` and `va_copy` (C23 7.16.1).

use ctyck_diagnostics::{error, warning};
use ctyck_parser::ast;
use ctyck_scope::{Symbol, SymbolFlags};
use ctyck_target::builtins::SpecialBuiltin;
use ctyck_typed::Expr;

use super::{BuiltinSite, valid};
use crate::Check;

impl<'a> Check<'_, 'a> {
    pub(super) fn va_start(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        let is_c23_form = site.special == SpecialBuiltin::C23VaStart;
        self.check_count(site, if is_c23_form { 1..=usize::MAX } else { 2..=2 })?;
        let list = valid(self.va_list_operand(&site.call.arguments[0]))?;
        let is_variadic = |function: Symbol| function.ty().function().is_none_or(|ty| ty.is_variadic);
        if !self.current_function().is_some_and(is_variadic) {
            error!(self.diagnostics, BUILTIN_CALL, site.loc, "'va_start' is used in a function without '...'");
            return None;
        }
        if let Some(second) = site.call.arguments.get(1) {
            // C23's macro evaluates nothing but the list, and passes a zero to the older builtin.
            let may_be_anything = is_c23_form || self.dialect.c23();
            let is_name = matches!(second.without_parens().kind, ast::ExprKind::Identifier(_));
            if is_name || !may_be_anything {
                self.check_last_parameter(second)?;
            }
        }
        Some(self.effect(BuiltinSite { special: SpecialBuiltin::VaStart, ..site }, &[list], self.scopes.types.void))
    }

    // C17 7.16.1.4p4
    fn check_last_parameter(&mut self, argument: &'a ast::Expr<'a>) -> Option<()> {
        let last = self.function.as_ref()?.parameters.last().copied();
        let named = valid(self.unevaluated(|check| check.expr(argument)))?;
        let loc = argument.start();
        if last.is_none() || named.symbol() != last {
            warning!(self.diagnostics, VARARGS, loc, "the second argument of 'va_start' is not the last parameter");
        } else if last.is_some_and(|last| last.is(SymbolFlags::REGISTER)) {
            warning!(self.diagnostics, VARARGS, loc, "'va_start' is undefined for a 'register' parameter");
        }
        Some(())
    }

    pub(super) fn va_list_call(&mut self, site: BuiltinSite<'a>) -> Option<&'a Expr<'a>> {
        self.check_count(site, if site.special == SpecialBuiltin::VaCopy { 2..=2 } else { 1..=1 })?;
        let list = self.va_list_operand(&site.call.arguments[0]);
        let void = self.scopes.types.void;
        let Some(source) = site.call.arguments.get(1) else {
            return Some(self.effect(site, &[valid(list)?], void));
        };
        let source = self.value(source);
        let source_type = site.callee.ty().function()?.parameters.get(1)?;
        let source = self.pass_as(site, 1, source, source_type)?;
        Some(self.effect(site, &[valid(list)?, source], void))
    }
}
