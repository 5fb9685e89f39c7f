//! Undeclared names, and the implicit declaration of a function by a call (C89 3.3.2.2).

use ctyck_diagnostics::{Class, Severity, catalog, error, permerror};
use ctyck_parser::{spelling, standard_names};
use ctyck_scope::{Symbol, SymbolData, SymbolFlags, SymbolKind};
use ctyck_source::{Loc, Name};
use ctyck_target::builtins::Builtin;
use ctyck_typed::Expr;

use super::hint::Hint;
use crate::Check;

impl<'a> Check<'_, 'a> {
    /// Reports the name once, and continues with the name that it is surely a typo for.
    pub(super) fn undeclared_identifier(&mut self, name: Name, loc: Loc) -> &'a Expr<'a> {
        let meant = match self.undeclared.get(&name) {
            Some(&meant) => meant,
            None if self.diagnostics.lacks_header() => None,
            None => {
                let hint = self.hint(name, |symbol| symbol.kind() != SymbolKind::Typedef);
                let report = error!(self.diagnostics, UNDECLARED, loc, "'{name}' is undeclared{hint}");
                let meant = hint.apply(report, name, loc);
                self.undeclared.insert(name, meant);
                meant
            }
        };
        // Where a constant is required, a wrong guess would draw a second error.
        if self.mode.folds_addresses {
            return self.error_expr(loc);
        }
        match meant.and_then(|meant| self.scopes.find(meant)) {
            Some(found) => self.symbol_expr(found.item, loc),
            None => self.error_expr(loc),
        }
    }

    fn hint(&self, name: Name, fits: impl Fn(&Symbol) -> bool) -> Hint {
        let header = standard_names::header_of(name.as_str()).or_else(|| Builtin::find_in_any_dialect(name)?.header());
        if let Some(header) = header {
            return Hint::Header(header);
        }
        if let Some(keyword) = spelling::reserved_keyword(name) {
            return Hint::Keyword(keyword.name());
        }
        if !self.diagnostics.take_search() {
            return Hint::None;
        }
        let is_offered = |symbol: &Symbol| fits(symbol) && !symbol.is(SymbolFlags::IMPLICIT);
        let locals = self.scopes.local_symbols();
        let among_locals = Hint::nearest(name, locals.filter(is_offered).map(Symbol::name));
        if matches!(among_locals, Hint::Similar { is_likely: true, .. }) {
            return among_locals;
        }
        let all = self.scopes.local_symbols().chain(self.scopes.file_symbols());
        Hint::nearest(name, all.filter(is_offered).map(Symbol::name))
    }

    #[cold]
    pub(super) fn implicit_declaration(&mut self, name: Name, loc: Loc) -> &'a Expr<'a> {
        let rule = catalog::IMPLICIT_FUNCTION_DECLARATION;
        let severity = self.diagnostics.severity(Class::Permerror, rule, loc);
        let is_error = severity == Some(Severity::Error);
        let earlier = self.scopes.linked(name).filter(|symbol| symbol.kind() == SymbolKind::Function);
        // A missing declaration is one mistake, however many functions call it.
        if severity.is_some() && !earlier.is_some_and(|earlier| earlier.is(SymbolFlags::IMPLICIT)) {
            let is_callable = |symbol: &Symbol| {
                symbol.kind() != SymbolKind::Typedef && symbol.ty().pointee().unwrap_or(symbol.ty()).is_function()
            };
            let hint = self.hint(name, is_callable);
            let report = permerror!(
                self.diagnostics,
                IMPLICIT_FUNCTION_DECLARATION,
                loc,
                "implicit declaration of function '{name}'{hint}"
            );
            let meant = hint.apply(report, name, loc);
            if is_error && let Some(meant) = meant {
                self.undeclared.insert(name, Some(meant));
                self.has_errors = true;
                return self.unknown_identifier(name, loc);
            }
        }
        let known = earlier.map(Symbol::get).or_else(|| self.builtin_symbol(name));
        let known_type = known.and_then(|known| known.ty.function());
        let has_prototype = known_type.is_some_and(|function| function.has_prototype);
        let data = known.unwrap_or_else(|| self.unknown_function(name, loc));
        let mut data = SymbolData { loc, flags: data.flags | SymbolFlags::IMPLICIT, ..data };
        data.flags.set(SymbolFlags::INVALID, is_error && !has_prototype);
        if self.scopes.linked(name).is_none() {
            self.scopes.remember_linked(data);
        }
        let symbol = self.scopes.declare(data);
        self.symbol_expr(symbol, loc)
    }
}
