//! `va_arg` and its `va_list` operand (C17 7.16.1.1).

use ctyck_diagnostics::warning;
use ctyck_parser::ast;
use ctyck_source::Loc;
use ctyck_typed::{Expr, ExprFlags, ExprKind};

use crate::Check;

impl<'a> Check<'_, 'a> {
    /// A `va_list` as an lvalue or, where that is an array, as the pointer that it decays to.
    pub(crate) fn va_list_operand(&mut self, list: &'a ast::Expr<'a>) -> &'a Expr<'a> {
        let operand = self.expr(list);
        let operand = self.decay(operand);
        let fits = match (self.va_list.element(), operand.ty.pointee()) {
            (Some(element), Some(pointee)) if element.is_same_unqualified(pointee) => return operand,
            // Where the two calling conventions meet, the other one's list is a `char *`.
            (Some(_), Some(pointee)) => pointee.is_character() && operand.ty.typedef().is_some(),
            _ => operand.ty.is_same_unqualified(self.va_list),
        };
        if operand.ty.holds_error() || (fits && operand.is(ExprFlags::LVALUE)) {
            return operand;
        }
        fail!(self, INVALID_CALL, list.start(), "expected a 'va_list', not {}", operand.ty.quoted())
    }

    pub(super) fn va_arg(
        &mut self,
        list: &'a ast::Expr<'a>,
        type_name: &'a ast::TypeName<'a>,
        loc: Loc,
    ) -> &'a Expr<'a> {
        let list = self.va_list_operand(list);
        let start = self.bounds.len();
        let ty = self.type_name(type_name).unqualified();
        let bounds = self.take_bounds(start);
        if ty.holds_error() || list.ty.holds_error() {
            return self.error_expr(loc);
        }
        if !ty.is_complete() {
            return fail!(
                self,
                INCOMPLETE_TYPE,
                type_name.loc,
                "'va_arg' needs a complete object type, not {}",
                ty.quoted()
            );
        }
        if ty.is_changed_by_default_promotion() && !self.mode.is_dead {
            warning!(
                self.diagnostics,
                VARARGS,
                type_name.loc,
                "'va_arg' cannot read {}: that type is promoted when it is passed through '...'",
                ty.quoted()
            );
        }
        self.with_bounds(bounds, self.node(ExprKind::VaArg(list), ty, loc, ExprFlags::SIDE_EFFECTS))
    }
}
