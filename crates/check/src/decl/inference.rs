//! Objects that take their type from their initializer: C23's `auto` (6.7.10) and GNU's `__auto_type`.

use ctyck_diagnostics::error;
use ctyck_parser::ast::{self, Derivation, StorageClass};
use ctyck_typed::{Declared, Expr, Initializer};

use super::DeclarationContext;
use super::declaration::name_of;
use super::object::duration_of;
use super::specifiers::{Specified, TypeSource};
use crate::Check;

impl<'a> Check<'_, 'a> {
    pub(super) fn inferred_object(
        &mut self,
        specified: &Specified<'a>,
        item: &'a ast::InitDeclarator<'a>,
        first_bound: usize,
    ) -> Declared<'a> {
        let declarator = &item.declarator;
        let loc = declarator.loc;
        let value = self.inference_initializer(specified, item);
        let mut derived = self.declarator(specified, declarator, DeclarationContext::Ordinary, None);
        let inferred = self.observed_type(value).unqualified();
        derived.ty = self.qualify(inferred, specified.qualifiers);
        let bounds = self.take_bounds(first_bound);
        let symbol = self.declare_object(specified, declarator, derived, true);
        let duration = duration_of(&symbol.get());
        let initializer = Initializer::Value(self.initial_value(value, symbol.ty(), duration));
        self.remember_value(symbol, initializer);
        self.finish_declarator(Declared { loc, symbol, bounds, initializer: Some(initializer) })
    }

    fn inference_initializer(&mut self, specified: &Specified<'a>, item: &'a ast::InitDeclarator<'a>) -> &'a Expr<'a> {
        let name = name_of(&item.declarator);
        let loc = item.declarator.loc;
        let storage = specified.storage;
        let keyword = if specified.source == TypeSource::Auto { "auto" } else { "__auto_type" };
        let is_plain =
            item.declarator.derivations.iter().all(|derivation| matches!(derivation, Derivation::Attributes(_)));
        if specified.ty.holds_error() {
            return self.error_expr(loc);
        }
        if !is_plain {
            return fail!(self, INVALID_DECLARATION, loc, "'{keyword}' needs a plain name, without '*', '[]' or '()'");
        }
        let syntax = match item.initializer {
            Some(ast::Initializer::Expr(syntax)) if !storage.is(StorageClass::Typedef) => syntax,
            _ => {
                return fail!(
                    self,
                    INVALID_DECLARATION,
                    loc,
                    "'{keyword}' needs a variable with an expression as its initializer"
                );
            }
        };
        let is_static = self.is_file_scope() || storage.is(StorageClass::Static) || storage.is_constexpr;
        // GNU's form brings the name into scope only after the initializer.
        let unusable = if specified.source == TypeSource::Auto { Some(name) } else { None };
        let outer = std::mem::replace(&mut self.being_inferred, unusable);
        let value = self.in_mode(self.mode.in_initializer(is_static), |check| check.value(syntax));
        self.being_inferred = outer;
        if value.bit_field().is_some() {
            error!(self.diagnostics, INVALID_DECLARATION, loc, "'{keyword}' cannot infer a type from a bit-field");
        }
        value
    }
}
