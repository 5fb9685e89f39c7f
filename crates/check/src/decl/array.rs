//! Array declarators (C17 6.7.6.2).

use ctyck_diagnostics::{catalog, error, pedwarn, warning};
use ctyck_parser::ast::{self, ArraySize};
use ctyck_scope::{Length, ScopeKind, Tag, Type};
use ctyck_source::{Loc, Spelling};

use ctyck_typed::{BoundValue, Expr, ExprFlags};

use super::DeclarationContext;
use super::bound_text::bound_text;
use super::declarator::{DeclaratorName, DerivedType};
use super::specifiers::DeferredAttributes;
use crate::Check;
use crate::checker::Mode;
use crate::constant::{as_u64, is_negative};

/// One array in the type of a parameter.
pub(super) struct ParameterArray<'a> {
    /// How many derivations lie between it and the name.
    pub(super) depth: u32,
    pub(super) syntax: &'a ast::ArrayDerivation<'a>,
    pub(super) size: Option<&'a Expr<'a>>,
    /// The next one away from the name.
    pub(super) inner: Option<&'a ParameterArray<'a>>,
}

impl<'a> Check<'_, 'a> {
    #[inline(never)]
    pub(super) fn array_derivation(
        &mut self,
        array: &'a ast::ArrayDerivation<'a>,
        declarator: &'a ast::Declarator<'a>,
        context: DeclarationContext,
        depth: u32,
        derived: &mut DerivedType<'a>,
    ) {
        let name = DeclaratorName(declarator);
        let element = derived.ty;
        let loc = name.loc(array.loc);
        if array.is_static || !array.qualifiers.is_empty() {
            let is_outermost_of_parameter = context == DeclarationContext::Parameter && depth == 0;
            if !is_outermost_of_parameter {
                error!(
                    self.diagnostics,
                    INVALID_DECLARATOR,
                    loc,
                    "'static' and qualifiers are allowed only in the outermost brackets of an array parameter"
                );
            } else {
                since!(
                    self,
                    C99,
                    array.loc,
                    "ISO C90 does not allow 'static' or qualifiers in the brackets of an array parameter"
                );
            }
            // Attributes in the brackets are checked, but change no type.
            let mut ignored = element;
            derived.bracket_qualifiers =
                self.qualifier_list(array.qualifiers, &mut ignored, &mut DeferredAttributes::new());
        }
        let (size, length) = match array.size {
            ArraySize::Expr(syntax) => {
                let size = self.array_size(syntax);
                (Some(size), self.length_from(size, syntax, &name, context, loc))
            }
            ArraySize::Star => (None, self.star_length(array.loc)),
            _ => (None, Some(Length::Incomplete)),
        };
        if context == DeclarationContext::Parameter {
            derived.arrays =
                Some(self.arena.alloc(ParameterArray { depth, syntax: array, size, inner: derived.arrays }));
        }
        derived.ty = match length {
            Some(length) if self.is_valid_element(element, &name, loc) => self.scopes.types.array(element, length),
            _ => self.error_type(),
        };
        if derived.ty.size().is_some_and(|size| self.is_too_large(size)) {
            self.report_large_array(&name, loc);
            derived.ty = self.error_type();
        }
    }

    fn array_size(&mut self, size: &'a ast::Expr<'a>) -> &'a Expr<'a> {
        let mode = Mode { folds_objects: self.target.is_clang(), folds_addresses: true, ..self.mode };
        self.in_mode(mode, |check| check.value(size))
    }

    fn star_length(&mut self, loc: Loc) -> Option<Length> {
        if self.mode.is_association {
            return Some(Length::Variable(self.scopes.types.new_bound(Spelling::new(b"*"))));
        }
        if self.scopes.kind() != ScopeKind::Parameters {
            error!(self.diagnostics, INVALID_DECLARATOR, loc, "'[*]' is allowed only in a function prototype");
            return None;
        }
        since!(self, C99, loc, "ISO C90 does not have '[*]'");
        self.star_bound = Some(loc);
        Some(Length::Variable(self.scopes.types.new_bound(Spelling::new(b"*"))))
    }

    fn length_from(
        &mut self,
        size: &'a Expr<'a>,
        syntax: &ast::Expr,
        name: &DeclaratorName,
        context: DeclarationContext,
        loc: Loc,
    ) -> Option<Length> {
        if size.ty.holds_error() {
            return None;
        }
        if !size.ty.is_integer() {
            error!(
                self.diagnostics,
                INVALID_DECLARATOR,
                loc,
                "array size is not an integer: the size of {name} has type {}",
                size.ty.quoted()
            );
            return None;
        }
        if is_negative(size) {
            error!(self.diagnostics, INVALID_DECLARATOR, loc, "negative array size in the declaration of {name}");
            return None;
        }
        // Where ISO C lets nothing vary, any value that can be folded will do.
        let is_file_scope_object = context == DeclarationContext::Ordinary && self.is_file_scope();
        let must_be_fixed = context == DeclarationContext::Member || is_file_scope_object;
        // clang also folds for a static or an initialized local. Taking it to do so for all rejects no valid code.
        let is_folded = (must_be_fixed || self.target.is_clang()) && size.constant.is_some();
        if size.is(ExprFlags::INTEGER_CONSTANT) || is_folded {
            return self.fixed_length(size, name, loc);
        }
        if self.rule_for_c99_feature(catalog::VLA).is_some_and(|(_, rule)| rule != catalog::VLA) {
            since!(self, C99, loc, "ISO C90 does not allow the variable length array in the declaration of {name}");
        } else if self.is_local_scope() || !must_be_fixed {
            warning!(self.diagnostics, VLA, loc, "variable length array in the declaration of {name}");
        }
        let bound = self.scopes.types.new_bound(bound_text(syntax));
        let value = self.promote(size);
        self.bounds.push(BoundValue { bound: Some(bound), value });
        Some(Length::Variable(bound))
    }

    fn fixed_length(&self, size: &Expr, name: &DeclaratorName, loc: Loc) -> Option<Length> {
        if !size.is(ExprFlags::INTEGER_CONSTANT) && self.is_file_scope() {
            pedwarn!(
                self.diagnostics,
                FOLDED_ARRAY_SIZE,
                loc,
                "variable length array at file scope: the size of {name} is not an integer constant expression"
            );
        }
        self.require_no_overflow(size);
        let Some(length) = as_u64(size).filter(|&length| !self.is_too_large(length)) else {
            self.report_large_array(name, loc);
            return None;
        };
        if length == 0 {
            pedantic!(self, loc, "ISO C does not allow the zero-length array in the declaration of {name}");
        }
        Some(Length::Fixed(length))
    }

    fn report_large_array(&self, name: &DeclaratorName, loc: Loc) {
        error!(self.diagnostics, INVALID_DECLARATOR, loc, "array size is too large in the declaration of {name}");
    }

    fn is_valid_element(&self, element: Type, name: &DeclaratorName, loc: Loc) -> bool {
        if element.is_function() {
            error!(
                self.diagnostics,
                INVALID_DECLARATOR,
                loc,
                "array of functions in the declaration of {name}; use an array of function pointers"
            );
            return false;
        }
        if !element.is_complete() {
            error!(
                self.diagnostics,
                INCOMPLETE_TYPE,
                loc,
                "array of the incomplete type {} in the declaration of {name}",
                element.quoted()
            );
            return false;
        }
        let is_misaligned = |size| size % u64::from(element.align()) != 0;
        if element.has_explicit_align() && !element.holds_error() && element.size().is_some_and(is_misaligned) {
            error!(
                self.diagnostics,
                INVALID_ALIGNMENT,
                loc,
                "misaligned array elements: the size of {} is not a multiple of its alignment",
                element.quoted()
            );
            return false;
        }
        if has_flexible_array(element) {
            pedantic!(self, loc, "ISO C forbids an array of {}, which has a flexible array member", element.quoted());
        }
        !element.holds_error()
    }
}

/// Whether `ty` is a struct with a flexible array member, or a union that contains one.
pub(crate) fn has_flexible_array(ty: Type) -> bool {
    ty.record().and_then(Tag::body).is_some_and(|body| body.has_flexible_array)
}
