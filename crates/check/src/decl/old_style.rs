//! Definitions with an identifier list (C17 6.9.1p6), and how they meet prototypes (C17 6.7.6.3p15).

use ctyck_diagnostics::{Class, Report, catalog, error};
use ctyck_parser::ast;
use ctyck_scope::{FloatKind, FunctionType, Symbol, SymbolData, SymbolFlags, SymbolKind, Type};
use ctyck_source::{Loc, Name};
use ctyck_target::IntKind;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::DeclarationContext;
use crate::{Check, Referent, Role};

impl<'a> Check<'_, 'a> {
    /// Declares the parameters in the open scope, and returns them in the order of the list.
    pub(super) fn old_style_parameters(
        &mut self,
        names: &'a [ast::Identifier],
        declarations: &'a [ast::Declaration<'a>],
    ) -> &'a [Symbol] {
        let listed: FxHashSet<_> = names.iter().map(|identifier| identifier.name).collect();
        for declaration in declarations {
            self.old_style_declaration(declaration, &listed);
        }
        self.warn_of_hidden_tags();
        let arena = self.arena;
        let mut seen = FxHashSet::default();
        arena.alloc_slice_fill_iter(names.iter().map(|&ast::Identifier { name, loc }| {
            if !seen.insert(name) {
                error!(self.diagnostics, REDECLARATION, loc, "duplicate parameter '{name}' in the identifier list");
            }
            let symbol = match self.scopes.find_in_scope(name) {
                Some(symbol) if symbol.is(SymbolFlags::PARAMETER) => symbol,
                _ => self.declare_implicit_int_parameter(name, loc),
            };
            self.refer(loc, Referent::Symbol(symbol), Role::Declaration);
            symbol
        }))
    }

    /// One of the declarations between the identifier list and the body.
    fn old_style_declaration(&mut self, declaration: &'a ast::Declaration<'a>, listed: &FxHashSet<Name>) {
        self.has_errors |= declaration.is_recovered;
        let specified =
            self.specifiers(declaration.specifiers, DeclarationContext::Parameter, declaration.declarators.is_empty());
        if declaration.declarators.is_empty() {
            pedantic!(self, declaration.loc, "empty declaration: no parameter is declared here");
        }
        for ast::InitDeclarator { declarator, initializer } in declaration.declarators {
            let parameter = self.parameter(&specified, declarator, declaration.loc, &mut SmallVec::new());
            let Some(symbol) = parameter.symbol else { continue };
            let SymbolData { name, loc, ty, .. } = symbol.get();
            if !listed.contains(&name) {
                error!(
                    self.diagnostics,
                    INVALID_DECLARATION, loc, "no such parameter: '{name}' is not in the function's identifier list"
                );
            } else if initializer.is_some() {
                error!(self.diagnostics, INVALID_INITIALIZER, loc, "parameter '{name}' cannot have an initializer");
            } else if !ty.is_complete() {
                error!(
                    self.diagnostics,
                    INCOMPLETE_TYPE,
                    loc,
                    "parameter '{name}' has the incomplete type {}",
                    ty.quoted()
                );
                let error = self.error_type();
                symbol.update(|data| data.ty = error);
            }
        }
    }

    fn declare_implicit_int_parameter(&mut self, name: Name, loc: Loc) -> Symbol {
        let ty = if self.diagnostics.lacks_header() {
            self.error_type()
        } else {
            let message = format_args!("implicit 'int': the type of parameter '{name}' is missing");
            let report = self.diagnostics.report(Class::Permerror, catalog::IMPLICIT_INT, loc, message);
            if !report.is_shown() {
                self.diagnostics.report(Class::Warning, catalog::MISSING_PARAMETER_TYPE, loc, message);
            }
            self.scopes.types.int()
        };
        let flags = SymbolFlags::AUTOMATIC | SymbolFlags::PARAMETER;
        self.scopes.declare(SymbolData { flags, ..SymbolData::new(name, loc, SymbolKind::Object, ty) })
    }

    fn promoted_parameter(&self, ty: Type) -> Type {
        let types = &self.scopes.types;
        if !ty.is_changed_by_default_promotion() {
            return ty.without_qualifier_bits();
        }
        if ty.float().is_some() {
            return types.float(FloatKind::Double);
        }
        let fits_int = ty.size() < types.int().size() || ty.integer().is_some_and(|integer| integer.is_signed);
        if fits_int { types.int() } else { types.integer(IntKind::UnsignedInt) }
    }

    /// The prototype that says how the function is called.
    pub(super) fn implied_prototype(&mut self, result: Type, parameters: &[Symbol]) -> Type {
        let promote = |symbol: &Symbol| {
            let promoted = self.promoted_parameter(symbol.ty());
            ctyck_lower::demote(&mut self.scopes.types, promoted)
        };
        let promoted: SmallVec<[Type; 8]> = parameters.iter().map(promote).collect();
        self.scopes.types.function(result, &promoted, false, true)
    }

    /// Compares a definition's parameters with the prototype of an earlier declaration.
    pub(super) fn match_prototype(
        &mut self,
        defined: &SymbolData,
        parameters: &[Symbol],
        earlier: Symbol,
        prototype: FunctionType,
    ) {
        let note_prototype = |report: Report| {
            report.note(earlier.loc(), format_args!("the prototype is here"));
        };
        if parameters.len() != prototype.parameters.len() {
            let name = defined.name;
            let given = parameters.len();
            let expected = prototype.parameters.len();
            let report = error!(
                self.diagnostics,
                REDECLARATION,
                defined.loc,
                "wrong number of parameters: the definition of '{name}' has {given}, but its prototype has {expected}"
            );
            note_prototype(report);
            return;
        }
        for (parameter, expected) in parameters.iter().zip(prototype.parameters.iter()) {
            let SymbolData { name, loc, ty, .. } = parameter.get();
            if self.compatible(self.promoted_parameter(ty), expected) {
                continue;
            }
            if self.compatibility.holds_unqualified(ty, expected) {
                pedantic!(self, loc, "parameter '{name}' does not match the prototype after the default promotions");
            } else {
                let report = error!(
                    self.diagnostics,
                    REDECLARATION,
                    loc,
                    "conflicting types for parameter '{name}': {}, but the prototype has {}",
                    ty.quoted(),
                    expected.quoted()
                );
                note_prototype(report);
            }
        }
    }
}
