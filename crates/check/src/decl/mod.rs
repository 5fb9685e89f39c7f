//! Declarations (C17 6.7) and function definitions (C17 6.9.1).

mod alignas;
mod array;
mod basic_type;
mod bit_field;
mod bound_text;
mod declaration;
mod declarator;
mod definition;
mod enumeration;
mod function;
mod habits;
mod inference;
mod linked;
mod member;
mod object;
mod old_style;
mod overloads;
mod padding;
mod parameter_bounds;
mod parameter_names;
mod parameters;
mod qualifiers;
mod record;
mod redeclaration;
mod shadow;
mod specifiers;
mod static_assert;
mod storage;
mod stored_types;
mod tag;

use ctyck_diagnostics::error;
use ctyck_parser::ast;
use ctyck_scope::Type;
use ctyck_target::builtins::Subjects;

use crate::Check;

pub(crate) use self::alignas::MAX_ALIGNMENT;
pub(crate) use self::storage::StorageClasses;
/// Where a declaration appears.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DeclarationContext {
    /// At file or block scope.
    Ordinary,
    Parameter,
    Member,
    TypeName,
}

impl<'a> Check<'_, 'a> {
    /// Leaves the type's bounds in `self.bounds`.
    pub(crate) fn type_name(&mut self, type_name: &'a ast::TypeName<'a>) -> Type {
        let specified = self.specifiers(type_name.specifiers, DeclarationContext::TypeName, false);
        if let Some(loc) = specified.alignas_loc {
            error!(self.diagnostics, INVALID_ALIGNMENT, loc, "'_Alignas' cannot be part of a type name");
        }
        self.declared_type(&specified, type_name)
    }

    /// The type name of a compound literal may say how to align it.
    pub(crate) fn compound_literal_type(&mut self, type_name: &'a ast::TypeName<'a>) -> Type {
        let specified = self.specifiers(type_name.specifiers, DeclarationContext::TypeName, false);
        let ty = self.declared_type(&specified, type_name);
        match self.specified_alignment(&specified, ty, type_name.loc) {
            Some(align) => self.scopes.types.aligned(ty, align),
            None => ty,
        }
    }

    fn declared_type(&mut self, specified: &specifiers::Specified<'a>, type_name: &'a ast::TypeName<'a>) -> Type {
        self.report_implicit_int(specified, None, type_name.loc);
        let mut derived = self.declarator(specified, &type_name.declarator, DeclarationContext::TypeName, None);
        self.declaration_attributes(specified, &type_name.declarator, Subjects::TYPEDEF, &mut derived);
        derived.ty
    }

    pub(crate) fn unevaluated_type_name(&mut self, type_name: &'a ast::TypeName<'a>) -> Type {
        let start = self.bounds.len();
        let ty = self.unevaluated(|check| check.type_name(type_name));
        self.bounds.truncate(start);
        ty
    }
}
