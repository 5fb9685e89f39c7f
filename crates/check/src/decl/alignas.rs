//! `_Alignas` (C17 6.7.5).

use ctyck_diagnostics::error;
use ctyck_parser::ast::TypeOrExpr;
use ctyck_scope::Type;
use ctyck_source::Loc;

use super::specifiers::Specified;
use crate::Check;
use crate::constant::as_u64;

pub(crate) const MAX_ALIGNMENT: u32 = 1 << 28;

impl<'a> Check<'_, 'a> {
    /// `None` for zero, which asks for nothing (C17 6.7.5).
    pub(super) fn alignas(&mut self, operand: TypeOrExpr<'a>, loc: Loc) -> Option<u32> {
        if !self.dialect.c11() {
            pedantic!(self, loc, "ISO C before C11 does not have '_Alignas'");
        }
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
                return if has_alignment { Some(ty.align()) } else { None };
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

    /// What `_Alignas` asks for an object or a member of type `ty`.
    #[inline]
    pub(super) fn specified_alignment(&self, specified: &Specified, ty: Type, loc: Loc) -> Option<u32> {
        let align = specified.alignas?;
        if align < ty.align() {
            error!(
                self.diagnostics,
                INVALID_ALIGNMENT,
                loc,
                "'_Alignas({align})' cannot lower the alignment of {}, which is {}",
                ty.quoted(),
                ty.align()
            );
            return None;
        }
        Some(align)
    }

    // C17 6.7.5p2
    #[inline]
    pub(super) fn forbid_alignas(&self, specified: &Specified, what: &str, loc: Loc) {
        if specified.alignas_loc.is_some() {
            error!(self.diagnostics, INVALID_ALIGNMENT, loc, "'_Alignas' cannot be applied to {what}");
        }
    }
}
