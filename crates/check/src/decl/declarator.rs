//! From a declarator to its type (C17 6.7.6).

use ctyck_diagnostics::{error, warning};
use ctyck_parser::ast::{self, Derivation, SpecifierKind};
use ctyck_scope::{AttributeFlags, Attributes, Type};
use ctyck_source::Loc;
use ctyck_target::builtins::Subjects;

use super::Place;
use super::array::ArrayNote;
use super::parameter_bounds::ParameterNote;
use super::parameters::ParameterList;
use super::qualifiers::WrittenQualifiers;
use super::specifiers::{Deferred, Specified};
use crate::Check;

/// What a declarator says.
pub(super) struct Shape<'a> {
    pub(super) ty: Type,
    deferred: &'a [ast::Attribute<'a>],
    /// Of a parameter: its arrays, down to any function type.
    pub(super) arrays: Option<&'a ArrayNote<'a>>,
    /// Of a parameter: those in its outermost brackets.
    pub(super) bracket_qualifiers: WrittenQualifiers,
    /// Of the parameter list that is nearest to the name.
    pub(super) parameter_notes: &'a [ParameterNote<'a>],
    /// A bit for each of that list's `restrict` pointers to something writable.
    pub(super) restricted: u64,
}

/// The part of a function definition that its declarator fills in.
pub(super) struct Definition<'a> {
    pub(super) syntax: &'a ast::FunctionDefinition<'a>,
    pub(super) parameters: Option<ParameterList<'a>>,
}

impl<'a> Check<'_, 'a> {
    /// Leaves the type's bounds in `self.bounds`.
    pub(super) fn declarator(
        &mut self,
        specified: &Specified<'a>,
        declarator: &'a ast::Declarator<'a>,
        place: Place,
        mut definition: Option<&mut Definition<'a>>,
    ) -> Shape<'a> {
        let mut shape = Shape {
            ty: specified.ty,
            deferred: &[],
            arrays: None,
            bracket_qualifiers: WrittenQualifiers::default(),
            parameter_notes: &[],
            restricted: 0,
        };
        if declarator.derivations.is_empty() {
            return shape;
        }
        let mut deferred = Deferred::new();
        let first_bound = self.bounds.len();
        let mut depth =
            declarator.derivations.iter().filter(|it| !matches!(it, Derivation::Attributes(_))).count() as u32;
        for derivation in declarator.derivations.iter().rev() {
            depth -= u32::from(!matches!(derivation, Derivation::Attributes(_)));
            match *derivation {
                Derivation::Pointer { qualifiers, .. } => {
                    shape.ty = self.scopes.types.pointer(shape.ty);
                    if !qualifiers.is_empty() {
                        let written = self.qualifier_list(qualifiers, &mut shape.ty, &mut deferred);
                        shape.ty = self.qualify(shape.ty, written);
                    }
                }
                Derivation::Array(array) => self.array_derivation(array, declarator, place, depth, &mut shape),
                Derivation::Function(function) => {
                    let result = self.result_type(shape.ty, declarator);
                    shape.arrays = None;
                    match definition.as_deref_mut().filter(|_| depth == 0) {
                        Some(definition) => self.defined_parameters(function, result, definition, &mut shape),
                        None => self.prototype(function, result, &mut shape),
                    }
                }
                Derivation::Attributes(attributes) => {
                    shape.ty = self.type_attributes(attributes, shape.ty, &mut deferred)
                }
            }
        }
        // The type is built from the inside out, but its bounds are evaluated as they are written.
        self.bounds[first_bound..].reverse();
        if !deferred.is_empty() {
            shape.deferred = self.arena.alloc_slice_copy(&deferred);
        }
        self.is_faulty |= shape.ty.holds_error();
        shape
    }

    pub(super) fn qualifier_list(
        &mut self,
        list: ast::Specifiers<'a>,
        ty: &mut Type,
        deferred: &mut Deferred<'a>,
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
        if ty.is_function() || ty.is_array() {
            error!(
                self.diagnostics,
                INVALID_DECLARATOR,
                declarator.loc,
                "{} is declared as a function that returns {}, which is a function or an array",
                Subject(declarator),
                ty.quoted()
            );
            return self.error_type();
        }
        if ty.is_const() || ty.is_volatile() {
            warning!(
                self.diagnostics,
                IGNORED_QUALIFIERS,
                declarator.loc,
                "the qualifiers of the result type {} have no effect",
                ty.quoted()
            );
        }
        ty.without_qualifier_bits()
    }

    /// All the attributes of one declared thing. Some of them change its type.
    #[inline]
    pub(super) fn declaration_attributes(
        &mut self,
        specified: &Specified<'a>,
        declarator: &'a ast::Declarator<'a>,
        subject: Subjects,
        shape: &mut Shape<'a>,
    ) -> Option<Attributes> {
        let from_typedef = specified.typedef.and_then(|typedef| typedef.get().attributes);
        let lists = [specified.deferred, shape.deferred, declarator.attributes];
        if !specified.has_attributes && from_typedef.is_none() && lists.iter().all(|list| list.is_empty()) {
            return None;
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
        for list in attribute_lists(specified.list).chain(lists).filter(|list| !list.is_empty()) {
            self.apply_attributes(list, subject, declarator.name, &mut shape.ty, &mut attributes);
        }
        Some(attributes).filter(|attributes| *attributes != Attributes::default())
    }

    /// Whether an object of `bytes` is too large for a difference of pointers to span.
    pub(crate) fn is_too_large(&self, bytes: u64) -> bool {
        bytes > u64::MAX >> (65 - u32::from(self.target.pointer.size) * 8)
    }
}

pub(super) fn attribute_lists<'a>(list: ast::Specifiers<'a>) -> impl Iterator<Item = ast::Attributes<'a>> {
    list.iter()
        .filter_map(|specifier| if let SpecifierKind::Attributes(list) = specifier.kind { Some(list) } else { None })
}

/// What a declarator declares, for a message.
pub(super) struct Subject<'d, 'a>(pub(super) &'d ast::Declarator<'a>);

impl Subject<'_, '_> {
    pub(super) fn loc(&self, fallback: Loc) -> Loc {
        if self.0.name.is_some() { self.0.loc } else { fallback }
    }
}

impl std::fmt::Display for Subject<'_, '_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.0.name {
            Some(name) => write!(f, "'{name}'"),
            None => f.write_str("this type"),
        }
    }
}
