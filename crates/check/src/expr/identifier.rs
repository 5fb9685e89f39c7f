//! Names in expressions (C17 6.5.1), among them `__func__` and the builtins that need no declaration.

use ctyck_diagnostics::pedwarn;
use ctyck_literal::{Encoding, StringLiteral};
use ctyck_scope::{Linkage, Qualifiers, Symbol, SymbolData, SymbolFlags, SymbolKind};
use ctyck_source::{Loc, Name, names};
use ctyck_target::builtins::{Builtin, is_target_builtin};
use ctyck_typed::{Expr, ExprFlags, ExprKind};

use super::node::lvalue_of;
use crate::{Check, CursorPosition};

impl<'a> Check<'_, 'a> {
    #[inline(never)]
    pub(super) fn identifier(&mut self, name: Name, loc: Loc) -> &'a Expr<'a> {
        match self.scopes.find(name) {
            Some(found) if self.being_inferred != Some(name) => self.symbol_expr(found.item, loc),
            _ => self.unknown_identifier(name, loc),
        }
    }

    #[inline(always)]
    pub(crate) fn symbol_expr(&mut self, symbol: Symbol, loc: Loc) -> &'a Expr<'a> {
        self.use_symbol(symbol, loc);
        let data = symbol.get();
        let kind = ExprKind::Symbol(symbol);
        if data.ty.holds_error() {
            return self.error_expr(loc);
        }
        match data.kind {
            SymbolKind::Object => {
                let register = if data.is(SymbolFlags::REGISTER) { ExprFlags::IN_REGISTER } else { ExprFlags::empty() };
                let ty = if self.is_captured(symbol) { data.ty.qualified(Qualifiers::CONST) } else { data.ty };
                let object = self.node(kind, ty, loc, lvalue_of(data.ty) | register);
                let is_constexpr = data.is(SymbolFlags::CONSTEXPR);
                // With optimization, gcc reads the value of a `const` object anywhere in a function.
                let is_optimized = self.dialect.optimizing && self.function.is_some();
                let is_folded = data.constant.is_some() && (is_constexpr || self.mode.folds_objects || is_optimized);
                if is_folded { self.with_stored_constant(object, is_constexpr) } else { object }
            }
            SymbolKind::Function => self.node(kind, data.ty, loc, ExprFlags::empty()),
            SymbolKind::Enumerator => {
                if self.warns_of_cxx()
                    && let Some(tag) = data.related_type.and_then(|ty| ty.tag())
                {
                    self.check_visible_in_cxx(tag, format_args!("{}", data.name), loc);
                }
                self.integer_node(kind, symbol.enumerator_value().unwrap_or(0), data.ty, loc)
            }
            SymbolKind::Typedef => {
                fail!(self, UNDECLARED, loc, "expected an expression, but '{}' is a type", data.name)
            }
        }
    }

    #[cold]
    pub(super) fn unknown_identifier(&mut self, name: Name, loc: Loc) -> &'a Expr<'a> {
        if self.meets_cursor(name, CursorPosition::Expression) {
            return self.error_expr(loc);
        }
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
            return if self.mode.is_unevaluated { function } else { self.require_addressable(function) };
        }
        self.undeclared_identifier(name, loc)
    }

    /// Of the builtins, only one that corresponds to a library function has an address.
    pub(super) fn require_addressable(&mut self, function: &'a Expr<'a>) -> &'a Expr<'a> {
        let builtin = function.symbol().filter(|symbol| self.scopes.builtin(symbol.name()) == Some(*symbol));
        match builtin.map(Symbol::name) {
            Some(name) if Builtin::find_in_any_dialect(name).and_then(Builtin::header).is_none() => {
                fail!(self, INVALID_OPERANDS, function.loc, "builtin '{name}' has no address, and can only be called")
            }
            _ => function,
        }
    }

    // C17 6.4.2.2
    fn function_name(&mut self, name: Name, loc: Loc) -> &'a Expr<'a> {
        if name == names::FUNC {
            since!(self, C99, loc, "ISO C90 does not have '__func__'");
        } else {
            pedantic!(self, loc, "ISO C does not have the predefined identifier '{name}'");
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
        let array = self.qualified_string(
            StringLiteral { bytes, encoding: Encoding::Plain, unit_size: 1 },
            Qualifiers::CONST,
            loc,
        );
        array.flags.update(|flags| flags | ExprFlags::IMPLICIT);
        array
    }

    /// A builtin that needs no declaration. A library function does need one.
    pub(super) fn predeclared_builtin(&mut self, name: Name) -> Option<Symbol> {
        if !name.prefix().starts_with(b"__") {
            return None;
        }
        if let Some(known) = self.scopes.builtin(name) {
            return Some(known);
        }
        let data = match Builtin::find(name, self.dialect, self.target) {
            Some(builtin) if !builtin.is_library_name() => self.builtin_symbol(name)?,
            None if is_target_builtin(name, self.target.arch()) => SymbolData {
                flags: SymbolFlags::BUILTIN | SymbolFlags::IMPLICIT,
                ..self.unknown_function(name, Loc::NONE)
            },
            _ => return None,
        };
        Some(self.scopes.add_builtin(data))
    }

    /// `int name()`
    pub(super) fn unknown_function(&mut self, name: Name, loc: Loc) -> SymbolData {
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
        self.implicit_declaration(name, loc)
    }
}
