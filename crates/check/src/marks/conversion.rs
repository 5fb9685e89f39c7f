//! Marks where a value is read, or is converted as if by assignment.

use ctyck_diagnostics::catalog;
use ctyck_scope::{Brand, MarkDifference, Type};
use ctyck_typed::{Expr, ExprFlags, ExprKind};

use super::{fits, is_plain_null};
use crate::expr::Conversion;
use crate::{Check, Purpose};

impl Check<'_, '_> {
    /// `operand` is about to be read or written.
    #[cold]
    pub(crate) fn check_access(&mut self, operand: &Expr) {
        let marks = operand.ty.marks();
        let is_reached = !self.mode.is_dead && !self.mode.is_unevaluated;
        if !marks.is_noderef || !is_reached || !operand.is(ExprFlags::LVALUE) || operand.ty.holds_error() {
            return;
        }
        let object = match operand.kind {
            ExprKind::Symbol(symbol) => format!("access to '{}'", symbol.name()),
            ExprKind::Member(_, member) if let Some(name) = member.get().name => format!("access to member '{name}'"),
            _ => "dereference".to_owned(),
        };
        let ty = operand.ty.quoted();
        self.warn_of_marks(catalog::NODEREF, operand.loc, format_args!("direct {object} of the 'noderef' type {ty}"));
    }

    #[cold]
    pub(crate) fn check_converted_marks(&mut self, value: &Expr, to: Type, purpose: Purpose) {
        if value.ty.holds_error() || to.holds_error() {
            return;
        }
        let function = match purpose {
            Purpose::Argument { .. } if to.marks().is_forced => return,
            Purpose::Argument { function, .. } => function,
            _ => None,
        };
        // No project can give its own types to the parameters of `__builtin_expect` and the like.
        let is_builtin = function.is_some_and(|function| function.loc().is_none());
        if is_builtin && matches!(value.ty.brand(), Some(Brand::Distinct(_))) {
            return;
        }
        let Some(difference) = self.converted_difference(value, to) else { return };
        let conversion = Conversion::of(value, to.unqualified(), purpose);
        let declared = function.map(|function| (function.name(), function.loc()));
        self.report_difference(difference, conversion.loc, format_args!("{conversion}"), declared);
    }

    fn converted_difference(&self, value: &Expr, to: Type) -> Option<MarkDifference> {
        let from = value.ty;
        let is_valid_c = from.is_arithmetic() && to.is_arithmetic()
            || from.is_pointer() && to.is_pointer()
            || from.is_same_unqualified(to);
        let is_truth_test = to.is_bool() && to.brand().is_none();
        if !is_valid_c || is_truth_test || is_plain_null(value) && to.is_pointer() {
            return None;
        }
        let is_shed = to.brand().is_none() && self.may_shed(from.brand());
        if !fits(value, to.brand()) && !is_shed && !is_generic_pointer(from, to) && !is_generic_pointer(to, from) {
            return Some(MarkDifference::Brand(from.brand(), to.brand()));
        }
        pointee_difference(from.pointee()?, to.pointee()?)
    }
}

/// Whether `ty` is a plain `void *`, which stands for any pointer but one that is itself made of `void *`.
pub(super) fn is_generic_pointer(ty: Type, other: Type) -> bool {
    let is_void_pointer = |ty: Type| ty.pointee().is_some_and(Type::is_void);
    is_void_pointer(ty) && ty.brand().is_none() && !is_void_pointer(other)
}

/// `void` stands for any type, but only within its own address space.
pub(super) fn pointee_difference(a: Type, b: Type) -> Option<MarkDifference> {
    let [first, second] = [a, b].map(|pointee| pointee.innermost_element().marks());
    if a.is_void() && b.is_void() {
        first.space_difference(second).or(first.brand_difference(second))
    } else {
        first.space_difference(second).or_else(|| a.mark_difference(b))
    }
}
