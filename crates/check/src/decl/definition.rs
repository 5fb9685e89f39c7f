//! Function definitions (C17 6.9.1).

use ctyck_diagnostics::{catalog, error, warning};
use ctyck_parser::ast;
use ctyck_scope::{AttributeFlags, SymbolFlags};
use ctyck_typed::Function;
use smallvec::SmallVec;

use super::Place;
use super::declaration::name_of;
use super::declarator::Definition;
use super::specifiers::TypeSource;
use crate::Check;
use crate::checker::Mode;

impl<'a> Check<'_, 'a> {
    /// `None` if the declarator declares no function.
    pub(crate) fn function_definition(&mut self, syntax: &'a ast::FunctionDefinition<'a>) -> Option<&'a Function<'a>> {
        self.is_faulty |= syntax.is_recovered;
        let is_deprecated = self.is_marked_deprecated(syntax.specifiers, &[]);
        let mode =
            Mode { is_extension: self.mode.is_extension || syntax.is_extension, is_deprecated, ..Mode::default() };
        self.in_mode(mode, |check| check.define_function(syntax))
    }

    fn define_function(&mut self, syntax: &'a ast::FunctionDefinition<'a>) -> Option<&'a Function<'a>> {
        let declarator = &syntax.declarator;
        let (name, loc) = (name_of(declarator), declarator.loc);
        if self.scopes.depth() > 0 {
            pedantic!(self, loc, "ISO C forbids nested functions");
        }
        let first_bound = self.bounds.len();
        let specified = self.specifiers(syntax.specifiers, Place::Ordinary, false);
        if matches!(specified.source, TypeSource::Auto | TypeSource::AutoType) {
            error!(self.diagnostics, INVALID_DECLARATION, loc, "the result type of '{name}' cannot be inferred");
        }
        self.complain_of_implicit_int(&specified, Some(name), loc);
        let mut definition = Definition { syntax, parameters: None };
        let mut shape = self.declarator(&specified, declarator, Place::Ordinary, Some(&mut definition));
        self.bounds.truncate(first_bound);
        let list = definition.parameters?;

        let function = shape.ty.function();
        let mut result = function.map_or(self.scopes.types.error, |function| function.result);
        if let Some(function) = function.filter(|_| !result.is_void() && !result.is_complete()) {
            error!(
                self.diagnostics,
                INCOMPLETE_TYPE,
                loc,
                "'{name}' is defined to return the incomplete type {}",
                result.quoted()
            );
            result = self.error_type();
            let parameters: SmallVec<[_; 8]> = function.parameters.iter().collect();
            shape.ty = self.scopes.types.function(result, &parameters, function.is_variadic, function.has_prototype);
        }
        if list.is_old_style {
            let had_prototype =
                || self.scopes.linked(name).and_then(|it| it.ty().function()).is_some_and(|it| it.has_prototype);
            if self.diagnostics.may_warn(catalog::STRICT_PROTOTYPES) && !had_prototype() {
                warning!(self.diagnostics, STRICT_PROTOTYPES, loc, "the definition of '{name}' is not a prototype");
            }
            match self.dialect.c23() {
                true => warning!(
                    self.diagnostics,
                    DEPRECATED_NON_PROTOTYPE,
                    loc,
                    "'{name}' has an old-style definition, which C23 has removed"
                ),
                false => warning!(self.diagnostics, OLD_STYLE_DEFINITION, loc, "'{name}' has an old-style definition"),
            };
        }
        let symbol = self.declare_function(&specified, declarator, shape, Some(&list));
        // An attribute may have changed the result.
        let result = symbol.ty().function().map_or(result, |function| function.result);
        self.note_symbol(symbol, loc);
        self.mode.is_deprecated |= symbol.has(AttributeFlags::DEPRECATED);
        if self.diagnostics.may_warn(catalog::SHADOW) {
            list.symbols
                .iter()
                .filter(|it| !it.is(SymbolFlags::UNNAMED))
                .for_each(|parameter| self.warn_if_shadowing(&parameter.get()));
        }

        self.scopes.resume(list.scope);
        let body = self.function_body(syntax, symbol, list.symbols, result);
        self.scopes.close();
        let has_implicit_int = specified.source == TypeSource::ImplicitInt;
        Some(self.arena.alloc(Function {
            loc,
            symbol,
            parameters: list.symbols,
            bounds: list.bounds,
            body,
            has_implicit_int,
        }))
    }
}
