//! `va_start`, `va_end` and `va_copy` (C23 7.16.1).

use ctyck_diagnostics::{error, warning};
use ctyck_parser::ast;
use ctyck_scope::SymbolFlags;
use ctyck_target::builtins::SpecialBuiltin;
use ctyck_typed::Expr;

use super::{Operands, Site};
use crate::Check;

impl<'a> Check<'_, 'a> {
    pub(super) fn va_start(&mut self, site: Site<'a>) -> Option<&'a Expr<'a>> {
        self.check_count(site, if site.special == SpecialBuiltin::VaStart { 2..=2 } else { 1..=usize::MAX })?;
        let list = Some(self.va_list_operand(&site.call.arguments[0])).filter(|list| !list.ty.holds_error())?;
        let function = self.function.as_ref().map(|function| (function.symbol, function.parameters.last().copied()));
        let is_variadic = |ty: ctyck_scope::Type| ty.function().is_none_or(|function| function.is_variadic);
        let Some((_, last)) = function.filter(|(symbol, _)| is_variadic(symbol.ty())) else {
            error!(self.diagnostics, BUILTIN_CALL, site.loc, "'va_start' is used in a function without '...'");
            return None;
        };

        // C23's macro evaluates nothing but the list, and passes a zero to the older builtin.
        let named = site.call.arguments.get(1).filter(|named| {
            let is_name = matches!(named.without_parens().kind, ast::ExprKind::Identifier(_));
            if site.special == SpecialBuiltin::C23VaStart { is_name } else { is_name || !self.dialect.c23() }
        });
        if let Some(named) = named {
            let (named, loc) = (self.unevaluated(|check| check.expr(named)), named.start());
            match named.symbol().filter(|&symbol| Some(symbol) == last) {
                _ if named.ty.holds_error() => return None,
                None => {
                    _ = warning!(
                        self.diagnostics,
                        VARARGS,
                        loc,
                        "the second argument of 'va_start' is not the last parameter"
                    )
                }
                Some(symbol) if symbol.is(SymbolFlags::REGISTER) => {
                    warning!(self.diagnostics, VARARGS, loc, "'va_start' is undefined for a 'register' parameter");
                }
                Some(_) => {}
            }
        }
        Some(self.effect(Site { special: SpecialBuiltin::VaStart, ..site }, &[list], self.scopes.types.void))
    }

    pub(super) fn va_list_call(&mut self, site: Site<'a>) -> Option<&'a Expr<'a>> {
        self.check_count(site, if site.special == SpecialBuiltin::VaCopy { 2..=2 } else { 1..=1 })?;
        let mut lists = Operands::new();
        lists.push(self.va_list_operand(&site.call.arguments[0]));
        if let Some(source) = site.call.arguments.get(1) {
            let source = self.value(source);
            let ty = site.callee.ty().function()?.parameters.get(1)?;
            lists.push(self.pass_as(site, 1, source, ty)?);
        }
        (!lists[0].ty.holds_error()).then(|| self.effect(site, &lists, self.scopes.types.void))
    }
}
