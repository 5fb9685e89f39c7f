//! Subscripts (C17 6.5.2.1).

use ctyck_parser::ast;
use ctyck_source::Loc;
use ctyck_typed::{Expr, ExprFlags, ExprKind};

use super::node::{inherited, lvalue_of};
use crate::Check;

impl<'a> Check<'_, 'a> {
    #[inline(never)]
    pub(super) fn subscript(&mut self, base: &'a ast::Expr<'a>, index: &'a ast::Expr<'a>, loc: Loc) -> &'a Expr<'a> {
        let base = self.expr(base);
        let index = self.expr(index);
        // As in `1[array]`.
        let is_reversed = base.ty.is_integer() && !index.ty.is_vector();
        if is_reversed { self.element(index, base, loc) } else { self.element(base, index, loc) }
    }

    pub(super) fn element(&mut self, base: &'a Expr<'a>, index: &'a Expr<'a>, loc: Loc) -> &'a Expr<'a> {
        if base.ty.is_array() && base.is(ExprFlags::IN_REGISTER) {
            pedantic!(self, loc, "ISO C forbids subscripting an array declared 'register'");
            base.flags.update(|flags| flags - ExprFlags::IN_REGISTER);
        }
        let base = self.read(base);
        let index = self.read(index);
        if base.ty.holds_error() || index.ty.holds_error() {
            return self.error_expr(loc);
        }
        let Some(ty) = base.ty.pointee().or(base.ty.element()) else {
            return fail!(
                self,
                INVALID_OPERANDS,
                loc,
                "cannot subscript {}, which is not an array, a pointer or a vector",
                base.ty.quoted()
            );
        };
        if !index.ty.is_integer() {
            return fail!(self, INVALID_OPERANDS, loc, "array subscript must be an integer, not {}", index.ty.quoted());
        }
        if ty.is_function() {
            return fail!(self, INVALID_OPERANDS, loc, "cannot subscript a function pointer");
        }
        if !self.allows_pointer_arithmetic(base.ty, loc) {
            return self.error_expr(loc);
        }
        if ty.is_void() {
            self.warn_of_void_dereference(base.ty, loc);
        }
        if index.ty.holds_mark() {
            self.reports_degrading(index, "[]", loc);
        }
        let index = self.promote(index);
        let category =
            if base.ty.is_pointer() || base.is(ExprFlags::LVALUE) { lvalue_of(ty) } else { ExprFlags::empty() };
        let lvalue = self.node(ExprKind::Index(base, index), ty, loc, category | inherited(base) | inherited(index));
        if self.mode.folds_objects { self.with_stored_constant(lvalue, false) } else { lvalue }
    }
}
