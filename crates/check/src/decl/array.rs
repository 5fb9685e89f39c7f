//! Array declarators (C17 6.7.6.2).

use ctyck_diagnostics::{catalog, error, pedwarn, warning};
use ctyck_parser::ast::{self, ArraySize};
use ctyck_scope::{Length, ScopeKind, Tag, Type};
use ctyck_source::{Loc, Spelling};
use ctyck_typed::{BoundValue, Expr, ExprFlags};

use super::Place;
use super::bound_text::bound_text;
use super::declarator::{Shape, Subject};
use super::specifiers::Deferred;
use crate::Check;
use crate::checker::Mode;
use crate::constant::{as_u64, is_negative};

/// One array in the type of a parameter.
pub(super) struct ArrayNote<'a> {
    /// How many derivations lie between it and the name.
    pub(super) depth: u32,
    pub(super) syntax: &'a ast::ArrayDerivation<'a>,
    pub(super) size: Option<&'a Expr<'a>>,
    /// The next one away from the name.
    pub(super) inner: Option<&'a ArrayNote<'a>>,
}

impl<'a> Check<'_, 'a> {
    pub(super) fn array_derivation(
        &mut self,
        array: &'a ast::ArrayDerivation<'a>,
        declarator: &'a ast::Declarator<'a>,
        place: Place,
        depth: u32,
        shape: &mut Shape<'a>,
    ) {
        let (subject, element) = (Subject(declarator), shape.ty);
        let loc = subject.loc(array.loc);
        if array.is_static || !array.qualifiers.is_empty() {
            if place != Place::Parameter || depth > 0 {
                error!(
                    self.diagnostics,
                    INVALID_DECLARATOR,
                    loc,
                    "'static' and qualifiers may stand only in the outermost brackets of a parameter"
                );
            } else if !self.dialect.c99() {
                pedantic!(self, array.loc, "ISO C90 does not have 'static' or qualifiers in a parameter's brackets");
            }
            shape.bracket_qualifiers = self.qualifier_list(array.qualifiers, &mut { element }, &mut Deferred::new());
        }
        let size = if let ArraySize::Expr(size) = array.size { Some(self.array_size(size)) } else { None };
        let length = match (array.size, size) {
            (ArraySize::Expr(syntax), Some(size)) => self.length_from(size, syntax, &subject, place, loc),
            (ArraySize::Star, _) => self.star_length(array.loc),
            _ => Some(Length::Incomplete),
        };
        if place == Place::Parameter {
            shape.arrays = Some(self.arena.alloc(ArrayNote { depth, syntax: array, size, inner: shape.arrays }));
        }
        shape.ty = match length.filter(|_| self.is_valid_element(element, &subject, loc)) {
            Some(length) => self.scopes.types.array(element, length),
            None => self.error_type(),
        };
        if shape.ty.size().is_some_and(|size| self.is_too_large(size)) {
            error!(self.diagnostics, INVALID_DECLARATOR, loc, "the array {subject} is too large");
            shape.ty = self.error_type();
        }
    }

    fn array_size(&mut self, size: &'a ast::Expr<'a>) -> &'a Expr<'a> {
        self.in_mode(Mode { folds_objects: false, folds_addresses: true, ..self.mode }, |check| check.value(size))
    }

    fn star_length(&mut self, loc: Loc) -> Option<Length> {
        if self.scopes.kind() != ScopeKind::Parameters {
            error!(self.diagnostics, INVALID_DECLARATOR, loc, "'[*]' may stand only in a prototype");
            return None;
        }
        if !self.dialect.c99() {
            pedantic!(self, loc, "ISO C90 does not have '[*]'");
        }
        self.star_bound = Some(loc);
        Some(Length::Variable(self.scopes.types.new_bound(Spelling::new(b"*"))))
    }

    fn length_from(
        &mut self,
        size: &'a Expr<'a>,
        syntax: &ast::Expr,
        subject: &Subject,
        place: Place,
        loc: Loc,
    ) -> Option<Length> {
        if size.ty.holds_error() {
            return None;
        } else if !size.ty.is_integer() {
            error!(
                self.diagnostics,
                INVALID_DECLARATOR,
                loc,
                "the size of the array {subject} has the type {}, and must be an integer",
                size.ty.quoted()
            );
            return None;
        } else if is_negative(size) {
            error!(self.diagnostics, INVALID_DECLARATOR, loc, "the size of the array {subject} is negative");
            return None;
        }
        // Where ISO C lets nothing vary, any value that can be folded will do.
        let must_be_fixed = place == Place::Member || place == Place::Ordinary && self.scopes.depth() == 0;
        if size.is(ExprFlags::INTEGER_CONSTANT) || size.constant.is_some() && must_be_fixed {
            if !size.is(ExprFlags::INTEGER_CONSTANT) && self.scopes.depth() == 0 {
                pedwarn!(
                    self.diagnostics,
                    FOLDED_ARRAY_SIZE,
                    loc,
                    "the size of the array {subject} is not an integer constant expression, as it must be at file scope"
                );
            }
            self.require_no_overflow(size);
            let length = as_u64(size).filter(|&length| !self.is_too_large(length));
            match length {
                None => drop(error!(self.diagnostics, INVALID_DECLARATOR, loc, "the array {subject} is too large")),
                Some(0) => pedantic!(self, loc, "ISO C forbids the array {subject} to have size zero"),
                Some(_) => {}
            }
            return length.map(Length::Fixed);
        }
        if !self.dialect.c99() && self.diagnostics.may_warn(catalog::PEDANTIC) {
            pedantic!(self, loc, "ISO C90 forbids the variable length array {subject}");
        } else if self.scopes.depth() > 0 || !must_be_fixed {
            warning!(self.diagnostics, VLA, loc, "{subject} is a variable length array");
        }
        let bound = self.scopes.types.new_bound(bound_text(syntax));
        let value = self.promote(size);
        self.bounds.push(BoundValue { bound: Some(bound), value });
        Some(Length::Variable(bound))
    }

    fn is_valid_element(&self, element: Type, subject: &Subject, loc: Loc) -> bool {
        if element.is_function() {
            error!(self.diagnostics, INVALID_DECLARATOR, loc, "{subject} is declared as an array of functions");
        } else if !element.is_complete() {
            error!(
                self.diagnostics,
                INCOMPLETE_TYPE,
                loc,
                "{subject} is declared as an array of the incomplete type {}",
                element.quoted()
            );
        } else if element.has_explicit_align()
            && element.size().is_some_and(|size| size % u64::from(element.align()) != 0)
        {
            error!(
                self.diagnostics,
                INVALID_ALIGNMENT,
                loc,
                "the size of the element type {} is not a multiple of its alignment",
                element.quoted()
            );
        } else {
            if element.record().and_then(Tag::body).is_some_and(|body| body.has_flexible_array) {
                pedantic!(
                    self,
                    loc,
                    "ISO C forbids an array of {}, which has a flexible array member",
                    element.quoted()
                );
            }
            return !element.holds_error();
        }
        false
    }
}
