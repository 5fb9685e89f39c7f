//! Definitions with an identifier list (C17 6.9.1p6), and how they meet prototypes (C17 6.7.6.3p15).

use ctyck_diagnostics::{error, permerror, warning};
use ctyck_parser::ast;
use ctyck_scope::{FloatKind, FunctionType, Symbol, SymbolData, SymbolFlags, SymbolKind, Type};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Place;
use crate::Check;

impl<'a> Check<'_, 'a> {
    /// Declares the parameters in the open scope, and gives them in the order of the list.
    pub(super) fn old_style_parameters(
        &mut self,
        names: &'a [ast::Identifier],
        declarations: &'a [ast::Declaration<'a>],
    ) -> &'a [Symbol] {
        let listed: FxHashSet<_> = names.iter().map(|identifier| identifier.name).collect();
        for declaration in declarations {
            self.is_faulty |= declaration.is_recovered;
            let specified =
                self.specifiers(declaration.specifiers, Place::Parameter, declaration.declarators.is_empty());
            if declaration.declarators.is_empty() {
                pedantic!(self, declaration.loc, "this declaration declares no parameter");
            }
            for ast::InitDeclarator { declarator, initializer } in declaration.declarators {
                let Some(symbol) = self.parameter(&specified, declarator, declaration.loc, &mut SmallVec::new()).symbol
                else {
                    continue;
                };
                let SymbolData { name, loc, ty, .. } = symbol.get();
                if !listed.contains(&name) {
                    error!(
                        self.diagnostics,
                        INVALID_DECLARATION, loc, "'{name}' is declared as a parameter, but is not in the list"
                    );
                } else if initializer.is_some() {
                    error!(
                        self.diagnostics,
                        INVALID_INITIALIZER, loc, "the parameter '{name}' cannot have an initializer"
                    );
                } else if !ty.is_complete() {
                    error!(
                        self.diagnostics,
                        INCOMPLETE_TYPE,
                        loc,
                        "the parameter '{name}' has the incomplete type {}",
                        ty.quoted()
                    );
                    let error = self.error_type();
                    symbol.update(|data| data.ty = error);
                }
            }
        }
        self.warn_of_hidden_tags();
        let (arena, mut seen) = (self.arena, FxHashSet::default());
        arena.alloc_slice_fill_iter(names.iter().map(|&ast::Identifier { name, loc }| {
            if !seen.insert(name) {
                error!(self.diagnostics, REDECLARATION, loc, "there is more than one parameter named '{name}'");
            }
            self.scopes.find_in_scope(name).filter(|symbol| symbol.is(SymbolFlags::PARAMETER)).unwrap_or_else(|| {
                let ty = if self.diagnostics.lacks_header() { self.error_type() } else { self.scopes.types.int() };
                if !ty.holds_error()
                    && !permerror!(
                        self.diagnostics,
                        IMPLICIT_INT,
                        loc,
                        "the type of '{name}' is missing, and defaults to 'int'"
                    )
                    .is_shown()
                {
                    warning!(
                        self.diagnostics,
                        MISSING_PARAMETER_TYPE,
                        loc,
                        "the type of '{name}' is missing, and defaults to 'int'"
                    );
                }
                let flags = SymbolFlags::AUTOMATIC | SymbolFlags::PARAMETER;
                self.scopes.declare(SymbolData { flags, ..SymbolData::new(name, loc, SymbolKind::Object, ty) })
            })
        }))
    }

    fn promoted_parameter(&self, ty: Type) -> Type {
        match ty.float() {
            _ if !ty.is_changed_by_default_promotion() => ty.without_qualifier_bits(),
            Some(_) => self.scopes.types.float(FloatKind::Double),
            None if ty.size() < self.scopes.types.int().size() || ty.integer().is_some_and(|it| it.is_signed) => {
                self.scopes.types.int()
            }
            None => self.scopes.types.integer(ctyck_target::IntKind::UnsignedInt),
        }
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
        let note = |report: ctyck_diagnostics::Report| {
            report.note(earlier.loc(), format_args!("the prototype is here"));
        };
        if parameters.len() != prototype.parameters.len() {
            let (name, given, expected) = (defined.name, parameters.len(), prototype.parameters.len());
            return note(error!(
                self.diagnostics,
                REDECLARATION,
                defined.loc,
                "'{name}' is defined with {given} parameters, but its prototype has {expected}"
            ));
        }
        for (parameter, expected) in parameters.iter().zip(prototype.parameters.iter()) {
            let SymbolData { name, loc, ty, .. } = parameter.get();
            if self.compatible(self.promoted_parameter(ty), expected) {
                continue;
            }
            if self.compatibility.holds_unqualified(ty, expected) {
                pedantic!(self, loc, "the parameter '{name}' does not match the prototype once it is promoted");
            } else {
                note(error!(
                    self.diagnostics,
                    REDECLARATION,
                    loc,
                    "the parameter '{name}' has the type {}, but the prototype has {}",
                    ty.quoted(),
                    expected.quoted()
                ));
            }
        }
    }
}
