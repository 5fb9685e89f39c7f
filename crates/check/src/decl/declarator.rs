//! From a declarator to its type (C17 6.7.6).

use ctyck_diagnostics::{error, warning};
use ctyck_parser::ast::{self, Derivation, SpecifierKind};
use ctyck_scope::{AttributeFlags, Attributes, ParameterNames, Type};
use ctyck_source::Loc;
use ctyck_target::builtins::Subjects;

use super::DeclarationContext;
use super::array::ParameterArray;
use super::parameter_bounds::PendingBound;
use super::parameters::ParameterList;
use super::qualifiers::WrittenQualifiers;
use super::specifiers::{DeferredAttributes, Specified};
use crate::Check;

/// The type that a declarator derives from its specifiers, and the details that the type does not keep.
pub(super) struct DerivedType<'a> {
    pub(super) ty: Type,
    /// The attributes within the declarator that belong to the declaration.
    deferred: &'a [ast::Attribute<'a>],
    /// Of a parameter: its arrays, down to any function type.
    pub(super) arrays: Option<&'a ParameterArray<'a>>,
    /// Of a parameter: the qualifiers in its outermost brackets.
    pub(super) bracket_qualifiers: WrittenQualifiers,
    /// The array bounds in the parameter list that is nearest to the name.
    pub(super) parameter_bounds: &'a [PendingBound<'a>],
    /// A bit for each of that list's `restrict` pointers to something writable.
    pub(super) restricted: u64,
}

/// The part of a function definition that its declarator fills in.
pub(super) struct DefinedFunction<'a> {
    pub(super) syntax: &'a ast::FunctionDefinition<'a>,
    pub(super) parameters: Option<ParameterList<'a>>,
}

impl<'a> Check<'_, 'a> {
    /// Leaves the type's bounds in `self.bounds`.
    #[inline(always)]
    pub(super) fn declarator(
        &mut self,
        specified: &Specified<'a>,
        declarator: &'a ast::Declarator<'a>,
        context: DeclarationContext,
        definition: Option<&mut DefinedFunction<'a>>,
    ) -> DerivedType<'a> {
        let mut derived = DerivedType {
            ty: specified.ty,
            deferred: &[],
            arrays: None,
            bracket_qualifiers: WrittenQualifiers::default(),
            parameter_bounds: &[],
            restricted: 0,
        };
        if !declarator.derivations.is_empty() {
            self.derive(&mut derived, declarator, context, definition);
        }
        derived
    }

    #[inline(never)]
    fn derive(
        &mut self,
        derived: &mut DerivedType<'a>,
        declarator: &'a ast::Declarator<'a>,
        context: DeclarationContext,
        mut definition: Option<&mut DefinedFunction<'a>>,
    ) {
        let mut deferred = DeferredAttributes::new();
        let first_bound = self.bounds.len();
        let derives_type = |derivation: &&Derivation| !matches!(derivation, Derivation::Attributes(_));
        // The number of pointers, arrays and functions between the current one and the name.
        let mut depth = declarator.derivations.iter().filter(derives_type).count() as u32;
        for derivation in declarator.derivations.iter().rev() {
            if derives_type(&derivation) {
                depth -= 1;
            }
            match *derivation {
                Derivation::Pointer { qualifiers, is_block, loc } => {
                    derived.ty =
                        if is_block { self.block_type(derived.ty, loc) } else { self.scopes.types.pointer(derived.ty) };
                    if !qualifiers.is_empty() {
                        let written = self.qualifier_list(qualifiers, &mut derived.ty, &mut deferred);
                        derived.ty = self.qualify(derived.ty, written);
                    }
                }
                Derivation::Array(array) => self.array_derivation(array, declarator, context, depth, derived),
                Derivation::Function(function) => {
                    let result = self.result_type(derived.ty, declarator);
                    derived.arrays = None;
                    match definition.as_deref_mut() {
                        Some(definition) if depth == 0 => {
                            self.defined_parameters(function, result, definition, derived)
                        }
                        _ => self.prototype(function, result, derived),
                    }
                }
                Derivation::Attributes(attributes) => {
                    derived.ty = self.type_attributes(attributes, derived.ty, &mut deferred)
                }
            }
        }
        // The type is built from the inside out, but its bounds are evaluated as they are written.
        self.bounds[first_bound..].reverse();
        if !deferred.is_empty() {
            derived.deferred = self.arena.alloc_slice_copy(&deferred);
        }
        self.has_errors |= derived.ty.holds_error();
    }

    #[cold]
    fn block_type(&mut self, ty: Type, loc: Loc) -> Type {
        if ty.is_function() {
            return self.scopes.types.block(ty);
        }
        if !ty.holds_error() {
            error!(
                self.diagnostics,
                INVALID_DECLARATOR,
                loc,
                "block pointer to {}, which is not a function",
                ty.quoted()
            );
        }
        self.error_type()
    }

    pub(super) fn qualifier_list(
        &mut self,
        list: ast::Specifiers<'a>,
        ty: &mut Type,
        deferred: &mut DeferredAttributes<'a>,
    ) -> WrittenQualifiers {
        let mut written = WrittenQualifiers::default();
        for specifier in list {
            match specifier.kind {
                SpecifierKind::Qualifier(qualifier) => self.add_qualifier(&mut written, qualifier, specifier.loc),
                SpecifierKind::Attributes(attributes) | SpecifierKind::TypeAttributes(attributes) => {
                    *ty = self.type_attributes(attributes, *ty, deferred);
                }
                _ => {}
            }
        }
        written
    }

    // C17 6.7.6.3p1
    #[inline]
    fn result_type(&mut self, ty: Type, declarator: &ast::Declarator) -> Type {
        let is_returnable = !ty.is_function() && !ty.is_array();
        if ty.holds_error() {
            return if is_returnable { ty.without_qualifier_bits() } else { self.error_type() };
        }
        if !is_returnable {
            error!(
                self.diagnostics,
                INVALID_DECLARATOR,
                declarator.loc,
                "a function cannot return an array or a function: {} is declared to return {}",
                DeclaratorName(declarator),
                ty.quoted()
            );
            return self.error_type();
        }
        if ty.is_const() || ty.is_volatile() {
            warning!(
                self.diagnostics,
                IGNORED_QUALIFIERS,
                declarator.loc,
                "qualifiers on the return type {} have no effect",
                ty.quoted()
            );
        }
        ty.without_qualifier_bits()
    }

    /// All the attributes of one declared thing. Some of them change its type.
    #[inline(always)]
    pub(super) fn declaration_attributes(
        &mut self,
        specified: &Specified<'a>,
        declarator: &'a ast::Declarator<'a>,
        subject: Subjects,
        derived: &mut DerivedType<'a>,
    ) -> Option<Attributes> {
        let from_typedef = specified.typedef.is_some_and(|typedef| typedef.get().attributes.is_some());
        let has_lists =
            [specified.deferred, derived.deferred, declarator.attributes].iter().any(|list| !list.is_empty());
        let parameter_names = self.parameter_names(declarator);
        if specified.has_attributes || from_typedef || has_lists {
            self.written_attributes(specified, declarator, subject, derived, parameter_names)
        } else {
            parameter_names.map(|names| Attributes { parameter_names: Some(names), ..Attributes::default() })
        }
    }

    #[inline(never)]
    fn written_attributes(
        &mut self,
        specified: &Specified<'a>,
        declarator: &'a ast::Declarator<'a>,
        subject: Subjects,
        derived: &mut DerivedType<'a>,
        parameter_names: Option<ParameterNames>,
    ) -> Option<Attributes> {
        let from_typedef = specified.typedef.and_then(|typedef| typedef.get().attributes);
        let lists = [specified.deferred, derived.deferred, declarator.attributes];
        if self.dialect.sparse {
            derived.ty = self.placed_by_attributes(declarator.attributes, derived.ty);
        }
        let mut attributes = Attributes::default();
        if let Some(typedef) = from_typedef.map(|attributes| attributes.get()) {
            if declarator.function().is_none() {
                attributes = typedef.of_function_type();
            }
            if subject != Subjects::FUNCTION {
                attributes.flags |= typedef.flags & AttributeFlags::UNUSED;
            }
        }
        attributes.parameter_names = parameter_names.or(attributes.parameter_names);
        for list in attribute_lists(specified.list).chain(lists).filter(|list| !list.is_empty()) {
            self.apply_attributes(list, subject, declarator.name, &mut derived.ty, &mut attributes);
        }
        if attributes == Attributes::default() { None } else { Some(attributes) }
    }

    /// Whether an object of `bytes` is too large for a difference of pointers to span.
    pub(crate) fn is_too_large(&self, bytes: u64) -> bool {
        let pointer_bits = u32::from(self.target.pointer.size) * 8;
        let max_difference = u64::MAX >> (64 - pointer_bits + 1);
        bytes > max_difference
    }
}

pub(super) fn attribute_lists<'a>(list: ast::Specifiers<'a>) -> impl Iterator<Item = ast::Attributes<'a>> {
    list.iter().filter_map(|specifier| match specifier.kind {
        SpecifierKind::Attributes(list) => Some(list),
        _ => None,
    })
}

/// A declarator's name for a message, or a description if it has none.
pub(super) struct DeclaratorName<'d, 'a>(pub(super) &'d ast::Declarator<'a>);

impl DeclaratorName<'_, '_> {
    pub(super) fn loc(&self, fallback: Loc) -> Loc {
        if self.0.name.is_some() { self.0.loc } else { fallback }
    }
}

impl std::fmt::Display for DeclaratorName<'_, '_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.0.name {
            Some(name) => write!(f, "'{name}'"),
            None => f.write_str("this type"),
        }
    }
}
