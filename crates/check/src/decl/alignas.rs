//! `_Alignas` (C17 6.7.5).

use ctyck_diagnostics::error;
use ctyck_parser::ast::TypeOrExpr;
use ctyck_scope::{Attributes, Body, Slot, Tag, Type};
use ctyck_source::Loc;

use super::specifiers::Specified;
use super::stored_types::stored_types;
use crate::Check;
use crate::constant::as_u64;

pub(crate) const MAX_ALIGNMENT: u32 = 1 << 28;

impl<'a> Check<'_, 'a> {
    /// `None` for zero, which asks for nothing (C17 6.7.5).
    pub(super) fn alignas(&mut self, operand: TypeOrExpr<'a>, loc: Loc) -> Option<u32> {
        since!(self, C11, loc, "ISO C before C11 does not have '_Alignas'");
        let expr = match operand {
            TypeOrExpr::Expr(expr) => expr,
            TypeOrExpr::Type(type_name) => {
                let ty = self.unevaluated_type_name(type_name);
                if !ty.is_complete() && !ty.is_void() && !ty.is_function() {
                    error!(
                        self.diagnostics,
                        INCOMPLETE_TYPE,
                        loc,
                        "'_Alignas' cannot be applied to the incomplete type {}",
                        ty.quoted()
                    );
                }
                let has_alignment = ty.is_complete() && !ty.holds_error();
                return if has_alignment { Some(self.minimum_alignment(ty)) } else { None };
            }
        };
        match as_u64(self.integer_constant(expr, "the alignment")?) {
            Some(0) => None,
            Some(align) if align.is_power_of_two() && align <= MAX_ALIGNMENT.into() => Some(align as u32),
            _ => {
                error!(
                    self.diagnostics,
                    INVALID_ALIGNMENT,
                    expr.start(),
                    "invalid alignment: it must be a power of 2, at most {MAX_ALIGNMENT}"
                );
                None
            }
        }
    }

    /// What `_Alignof` gives. A vector that no register holds is placed at its full alignment, but does not need it.
    pub(crate) fn minimum_alignment(&self, ty: Type) -> u32 {
        let align = ty.align();
        if align <= self.target.max_alignof || has_requested_alignment(ty) { align } else { self.target.max_alignof }
    }

    /// What `_Alignas` asks for an object or a member of type `ty`.
    #[inline]
    pub(super) fn specified_alignment(&self, specified: &Specified, ty: Type, loc: Loc) -> Option<u32> {
        let align = specified.alignas?;
        let minimum = self.minimum_alignment(ty);
        if align < minimum && !ty.holds_error() {
            error!(
                self.diagnostics,
                INVALID_ALIGNMENT,
                loc,
                "'_Alignas({align})' cannot lower the alignment of {}, which is {minimum}",
                ty.quoted()
            );
            return None;
        }
        Some(align.max(ty.align()))
    }

    // C17 6.7.5p2
    #[inline]
    pub(super) fn forbid_alignas(&self, specified: &Specified, what: &str, loc: Loc) {
        if specified.alignas_loc.is_some() {
            error!(self.diagnostics, INVALID_ALIGNMENT, loc, "'_Alignas' cannot be applied to {what}");
        }
    }
}

/// Whether an attribute or `_Alignas` has a part in the type's alignment.
fn has_requested_alignment(ty: Type) -> bool {
    let requests = |attributes: Option<Slot<Attributes>>| attributes.is_some_and(|it| it.get().align.is_some());
    let has_request = |body: Body| requests(body.attributes) || body.members.iter().any(|it| requests(it.attributes));
    stored_types(ty).any(|part| part.has_explicit_align() || part.record().and_then(Tag::body).is_some_and(has_request))
}
