//! GNU's transparent unions, which accept an argument of any member's type.

use ctyck_diagnostics::catalog;
use ctyck_scope::{AttributeFlags, Member, Symbol, Type};
use ctyck_typed::{Expr, ExprFlags, ExprKind};

use super::Purpose;
use super::node::inherited;
use crate::Check;

impl<'a> Check<'_, 'a> {
    pub(super) fn transparent_argument(
        &mut self,
        value: &'a Expr<'a>,
        union: Type,
        purpose: Purpose,
    ) -> Option<&'a Expr<'a>> {
        let Purpose::Argument { function, .. } = purpose else { return None };
        let body = union.record()?.body()?;
        if !body.has(AttributeFlags::TRANSPARENT_UNION) {
            return None;
        }
        let accepts = |member: Member| match (member.ty.pointee(), value.ty.pointee()) {
            (Some(_), _) if value.is(ExprFlags::NULL_POINTER_CONSTANT) => true,
            (Some(to), Some(from)) => to.is_void() || from.is_void() || self.compatibility.holds_unqualified(to, from),
            _ => self.compatibility.holds_unqualified(member.ty, value.ty),
        };
        let keeps_qualifiers = |member: Member| match (member.ty.pointee(), value.ty.pointee()) {
            (Some(to), Some(from)) => to.qualifiers().contains(from.qualifiers()),
            _ => true,
        };
        let exact = body.members.iter().position(|member| accepts(member) && keeps_qualifiers(member));
        let index = exact.or_else(|| body.members.iter().position(accepts))?;
        let member = body.members.slot(index);
        let is_system_function = |function: Symbol| self.diagnostics.sources().is_in_system_header(function.loc());
        if self.diagnostics.may_warn(catalog::PEDANTIC) && !function.is_some_and(is_system_function) {
            pedantic!(self, value.start(), "ISO C does not have transparent unions");
        }
        let value = self.assign_convert(value, member.get().ty, purpose);
        Some(self.node(ExprKind::ToUnion(value, member), union, value.loc, inherited(value) | ExprFlags::IMPLICIT))
    }
}
