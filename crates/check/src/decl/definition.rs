//! Function definitions (C17 6.9.1).

use ctyck_diagnostics::{catalog, error, warning};
use ctyck_parser::ast;
use ctyck_scope::{AttributeFlags, SymbolFlags, Type};
use ctyck_source::{Loc, Name, names};
use ctyck_typed::Function;
use smallvec::SmallVec;

use super::DeclarationContext;
use super::declaration::name_of;
use super::declarator::DefinedFunction;
use super::specifiers::TypeSource;
use crate::checker::Mode;
use crate::{Check, Referent, Role};

impl<'a> Check<'_, 'a> {
    /// `None` if the declarator declares no function.
    pub(crate) fn function_definition(&mut self, syntax: &'a ast::FunctionDefinition<'a>) -> Option<&'a Function<'a>> {
        self.has_errors |= syntax.is_recovered;
        let is_deprecated = self.is_marked_deprecated(syntax.specifiers, &[]);
        let mode =
            Mode { is_extension: self.mode.is_extension || syntax.is_extension, is_deprecated, ..Mode::default() };
        self.in_mode(mode, |check| check.define_function(syntax))
    }

    fn define_function(&mut self, syntax: &'a ast::FunctionDefinition<'a>) -> Option<&'a Function<'a>> {
        let declarator = &syntax.declarator;
        let name = name_of(declarator);
        let loc = declarator.loc;
        let is_nested = self.is_local_scope() && name != names::BLOCK;
        if is_nested && self.target.is_clang() {
            error!(
                self.diagnostics,
                INVALID_DECLARATION, loc, "nested function '{name}', which clang does not support"
            );
        } else if is_nested {
            pedantic!(self, loc, "ISO C forbids nested functions");
        }
        let first_bound = self.bounds.len();
        let mut specified = self.specifiers(syntax.specifiers, DeclarationContext::Ordinary, false);
        if specified.is_inferred() {
            error!(self.diagnostics, INVALID_DECLARATION, loc, "the return type of '{name}' cannot be inferred");
        }
        if name == names::BLOCK && syntax.specifiers.is_empty() {
            // Until a `return` says otherwise.
            specified.ty = self.scopes.types.void;
        } else {
            self.report_implicit_int(&specified, Some(name), loc);
        }
        let mut definition = DefinedFunction { syntax, parameters: None };
        let mut derived = self.declarator(&specified, declarator, DeclarationContext::Ordinary, Some(&mut definition));
        self.bounds.truncate(first_bound);
        let list = definition.parameters?;

        let result = self.defined_result_type(&mut derived.ty, name, loc);
        if list.is_old_style {
            self.warn_of_old_style_definition(name, loc);
        }

        if self.diagnostics.may_warn(catalog::AGGREGATE_RETURN) && result.is_record() {
            warning!(self.diagnostics, AGGREGATE_RETURN, loc, "'{name}' returns the aggregate {}", result.quoted());
        }
        let symbol = self.declare_function(&specified, declarator, derived, Some(&list));
        // An attribute may have changed the result.
        let result = symbol.ty().function().map_or(result, |function| function.result);
        self.refer(loc, Referent::Symbol(symbol), Role::Definition);
        self.mode.is_deprecated |= symbol.has(AttributeFlags::DEPRECATED);
        if self.warns_of_shadowing() {
            for parameter in list.symbols {
                if !parameter.is(SymbolFlags::UNNAMED) {
                    self.warn_if_shadowing(&parameter.get());
                }
            }
        }

        self.scopes.resume(list.scope);
        let body = self.function_body(syntax, symbol, list.symbols, result);
        self.scopes.close();
        let has_implicit_int = specified.source == TypeSource::ImplicitInt && name != names::BLOCK;
        Some(self.arena.alloc(Function {
            loc,
            symbol,
            parameters: list.symbols,
            bounds: list.bounds,
            body,
            has_implicit_int,
        }))
    }

    /// The result type of a definition. If it is incomplete, it becomes the error type, in `ty` too (C17 6.9.1p3).
    fn defined_result_type(&mut self, ty: &mut Type, name: Name, loc: Loc) -> Type {
        let Some(function) = ty.function() else { return self.scopes.types.error };
        if function.result.is_void() || function.result.is_complete() {
            return function.result;
        }
        error!(
            self.diagnostics,
            INCOMPLETE_TYPE,
            loc,
            "incomplete return type {} in the definition of '{name}'",
            function.result.quoted()
        );
        let result = self.error_type();
        let parameters: SmallVec<[_; 8]> = function.parameters.iter().collect();
        *ty = self.scopes.types.function_like(function, result, &parameters);
        result
    }

    fn warn_of_old_style_definition(&self, name: Name, loc: Loc) {
        if self.diagnostics.may_warn(catalog::STRICT_PROTOTYPES) {
            let earlier = self.scopes.linked(name).and_then(|earlier| earlier.ty().function());
            if !earlier.is_some_and(|function| function.has_prototype) {
                warning!(self.diagnostics, STRICT_PROTOTYPES, loc, "function '{name}' is defined without a prototype");
            }
        }
        if self.dialect.c23() {
            warning!(
                self.diagnostics,
                DEPRECATED_NON_PROTOTYPE,
                loc,
                "old-style (K&R) definition of '{name}', which C23 has removed"
            );
        } else {
            warning!(self.diagnostics, OLD_STYLE_DEFINITION, loc, "old-style (K&R) definition of '{name}'");
        }
    }
}
