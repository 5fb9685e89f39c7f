//! Names in expressions, and what to make of one that is not declared.

use ctyck_diagnostics::{Class, Report, Severity, catalog, error, pedwarn, permerror};
use ctyck_literal::{Encoding, StringLiteral};
use ctyck_parser::{spelling, standard_names};
use ctyck_scope::{Linkage, Qualifiers, Symbol, SymbolData, SymbolFlags, SymbolKind};
use ctyck_source::{Loc, Name, Span, names};
use ctyck_target::builtins::{Builtin, is_target_builtin};
use ctyck_typed::{Expr, ExprFlags, ExprKind};

use super::node::lvalue_of;
use crate::Check;

/// Looking for a near name reads every name, so it stops after this many errors.
const MAX_SUGGESTIONS: u32 = 100;

/// A shorter name is one slip away from too many others.
const SHORTEST_SURE_NAME: usize = 4;

/// What a message can add about an unknown name.
pub(crate) enum Hint {
    None,
    Header(&'static str),
    /// The name is a keyword in other dialects, and this one has it under another spelling.
    Keyword(Name),
    /// A near name, and whether it is so near that it is surely meant.
    Near(&'static str, bool),
}

impl Hint {
    pub(crate) fn nearest(written: Name, candidates: impl Iterator<Item = Name>) -> Hint {
        let written = written.as_str();
        let near: Vec<_> =
            candidates.filter_map(|name| Some((name.as_str(), spelling::distance(written, name.as_str())?))).collect();
        let Some(best) = spelling::closest(written, near.iter().map(|(name, _)| *name)) else { return Hint::None };
        let is_one_slip = near.iter().any(|&(name, slips)| name == best && slips <= 1);
        // Where several names are one slip away, the one that is written out in full still stands out.
        let is_alone = written.starts_with(best) || near.iter().all(|&(name, slips)| name == best || slips > 1);
        Hint::Near(best, is_one_slip && is_alone && written.len() >= SHORTEST_SURE_NAME)
    }

    /// Adds the mend to the report, and gives the name to go on with.
    pub(crate) fn apply(&self, report: Report, written: Name, loc: Loc) -> Option<Name> {
        let Hint::Near(meant, true) = self else { return None };
        report.fix_it(Span { start: loc, len: written.as_bytes().len() as u32 }, meant);
        Some(Name::new(meant))
    }
}

impl std::fmt::Display for Hint {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Hint::None => Ok(()),
            Hint::Header(header) => write!(f, "; it is declared in <{header}>"),
            Hint::Keyword(name) => write!(f, "; in this dialect the keyword is '{name}'"),
            Hint::Near(name, _) => write!(f, "; did you mean '{name}'?"),
        }
    }
}

impl<'a> Check<'_, 'a> {
    #[inline]
    pub(super) fn identifier(&mut self, name: Name, loc: Loc) -> &'a Expr<'a> {
        match self.scopes.find(name) {
            Some(found) if self.being_inferred != Some(name) => self.symbol_expr(found.item, loc),
            _ => self.unknown_identifier(name, loc),
        }
    }

    #[inline]
    pub(crate) fn symbol_expr(&mut self, symbol: Symbol, loc: Loc) -> &'a Expr<'a> {
        self.use_symbol(symbol, loc);
        let (data, kind) = (symbol.get(), ExprKind::Symbol(symbol));
        if data.ty.holds_error() {
            return self.error_expr(loc);
        }
        match data.kind {
            SymbolKind::Object => {
                let register = if data.is(SymbolFlags::REGISTER) { ExprFlags::IN_REGISTER } else { ExprFlags::empty() };
                let object = self.node(kind, data.ty, loc, lvalue_of(data.ty) | register);
                let is_constexpr = data.is(SymbolFlags::CONSTEXPR);
                let is_folded = data.constant.is_some()
                    && (is_constexpr || self.mode.folds_objects || self.dialect.optimizing && self.function.is_some());
                if is_folded { self.with_stored_constant(object, is_constexpr) } else { object }
            }
            SymbolKind::Function => self.node(kind, data.ty, loc, ExprFlags::empty()),
            SymbolKind::Enumerator => self.integer_node(kind, symbol.enumerator_value().unwrap_or(0), data.ty, loc),
            SymbolKind::Typedef => {
                fail!(self, UNDECLARED, loc, "'{}' is a type, where an expression is expected", data.name)
            }
        }
    }

    fn unknown_identifier(&mut self, name: Name, loc: Loc) -> &'a Expr<'a> {
        if self.being_inferred == Some(name) {
            return fail!(
                self,
                UNDECLARED,
                loc,
                "'{name}' is used in its own initializer, before its type or value is known"
            );
        }
        if matches!(name, names::FUNC | names::FUNCTION | names::PRETTY_FUNCTION) {
            return self.function_name(name, loc);
        }
        if let Some(builtin) = self.predeclared_builtin(name) {
            let function = self.symbol_expr(builtin, loc);
            return if self.mode.is_unevaluated { function } else { self.with_address(function) };
        }
        let meant = match self.undeclared.get(&name) {
            Some(&meant) => meant,
            None if self.diagnostics.lacks_header() => None,
            None => {
                let hint = self.hint(name, |symbol| symbol.kind() != SymbolKind::Typedef);
                let meant =
                    hint.apply(error!(self.diagnostics, UNDECLARED, loc, "'{name}' is undeclared{hint}"), name, loc);
                self.undeclared.insert(name, meant);
                meant
            }
        };
        // Where a constant is wanted, a wrong guess would draw a second error.
        match meant.filter(|_| !self.mode.folds_addresses).and_then(|meant| self.scopes.find(meant)) {
            Some(found) => self.symbol_expr(found.item, loc),
            None => self.error_expr(loc),
        }
    }

    /// Of the builtins, only one that stands for a library function has an address.
    pub(super) fn with_address(&mut self, function: &'a Expr<'a>) -> &'a Expr<'a> {
        let builtin = function.symbol().filter(|symbol| self.scopes.builtin(symbol.name()) == Some(*symbol));
        match builtin.map(Symbol::name) {
            Some(name) if Builtin::find_in_any_dialect(name).and_then(Builtin::header).is_none() => {
                fail!(self, INVALID_OPERANDS, function.loc, "the builtin '{name}' must be called directly")
            }
            _ => function,
        }
    }

    pub(super) fn may_suggest(&self) -> bool {
        self.diagnostics.error_count() + (self.undeclared.len() as u32) < MAX_SUGGESTIONS
    }

    fn hint(&self, name: Name, fits: impl Fn(&Symbol) -> bool) -> Hint {
        let header = standard_names::header_of(name.as_str()).or_else(|| Builtin::find_in_any_dialect(name)?.header());
        if let Some(header) = header {
            return Hint::Header(header);
        }
        if let Some(keyword) = spelling::reserved_keyword(name) {
            return Hint::Keyword(keyword.name());
        }
        if !self.may_suggest() {
            return Hint::None;
        }
        let is_offered = |symbol: &Symbol| fits(symbol) && !symbol.is(SymbolFlags::IMPLICIT);
        match Hint::nearest(name, self.scopes.local_symbols().filter(is_offered).map(Symbol::name)) {
            sure @ Hint::Near(_, true) => sure,
            _ => Hint::nearest(
                name,
                self.scopes.local_symbols().chain(self.scopes.file_symbols()).filter(is_offered).map(Symbol::name),
            ),
        }
    }

    // C17 6.4.2.2
    fn function_name(&mut self, name: Name, loc: Loc) -> &'a Expr<'a> {
        if name != names::FUNC || !self.dialect.c99() {
            pedantic!(self, loc, "this edition of ISO C does not have the predefined identifier '{name}'");
        }
        let function = self.current_function();
        if function.is_none() && name != names::PRETTY_FUNCTION {
            pedwarn!(
                self.diagnostics,
                PREDEFINED_IDENTIFIER_OUTSIDE_FUNCTION,
                loc,
                "'{name}' is not defined outside a function"
            );
        }
        let outside: &[u8] = if name == names::PRETTY_FUNCTION { b"top level" } else { b"" };
        let bytes = function.map_or(outside, |function| function.name().as_bytes());
        self.qualified_string(StringLiteral { bytes, encoding: Encoding::Plain, unit_size: 1 }, Qualifiers::CONST, loc)
    }

    /// A builtin that needs no declaration. A library function does need one.
    pub(super) fn predeclared_builtin(&mut self, name: Name) -> Option<Symbol> {
        if !name.as_bytes().starts_with(b"__") {
            return None;
        }
        if let Some(known) = self.scopes.builtin(name) {
            return Some(known);
        }
        let data = if is_target_builtin(name, self.target.arch) {
            SymbolData { flags: SymbolFlags::BUILTIN | SymbolFlags::IMPLICIT, ..self.unknown_function(name, Loc::NONE) }
        } else if Builtin::find(name, self.dialect, self.target)?.is_library_name() {
            return None;
        } else {
            self.builtin_symbol(name)?
        };
        Some(self.scopes.add_builtin(data))
    }

    fn unknown_function(&mut self, name: Name, loc: Loc) -> SymbolData {
        let ty = self.scopes.types.function(self.scopes.types.int(), &[], false, false);
        SymbolData { linkage: Linkage::External, ..SymbolData::new(name, loc, SymbolKind::Function, ty) }
    }

    /// A name that is called. If it is not declared, the call declares it (C89 3.3.2.2).
    pub(super) fn callee_named(&mut self, name: Name, loc: Loc) -> &'a Expr<'a> {
        if let Some(symbol) = self.scopes.find(name).map(|found| found.item).or_else(|| self.predeclared_builtin(name))
        {
            return self.symbol_expr(symbol, loc);
        }
        if self.undeclared.contains_key(&name) || self.diagnostics.lacks_header() {
            return self.unknown_identifier(name, loc);
        }
        let rule = catalog::IMPLICIT_FUNCTION_DECLARATION;
        let severity = self.diagnostics.severity(Class::Permerror, rule, loc);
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
            if let Some(meant) = hint.apply(report, name, loc).filter(|_| severity == Some(Severity::Error)) {
                self.undeclared.insert(name, Some(meant));
                self.is_faulty = true;
                return self.unknown_identifier(name, loc);
            }
        }
        let known = earlier.map(Symbol::get).or_else(|| self.builtin_symbol(name));
        let is_guessed = known.is_none_or(|known| !known.ty.function().is_some_and(|function| function.has_prototype));
        let data = known.unwrap_or_else(|| self.unknown_function(name, loc));
        let mut data = SymbolData { loc, flags: data.flags | SymbolFlags::IMPLICIT, ..data };
        data.flags.set(SymbolFlags::INVALID, is_guessed && severity == Some(Severity::Error));
        if self.scopes.linked(name).is_none() {
            self.scopes.remember_linked(data);
        }
        let symbol = self.scopes.declare(data);
        self.symbol_expr(symbol, loc)
    }
}
