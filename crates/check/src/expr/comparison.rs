//! Comparing pointers (C17 6.5.8, 6.5.9).

use ctyck_diagnostics::{catalog, pedwarn, warning};
use ctyck_scope::Type;
use ctyck_source::Loc;
use ctyck_typed::{BinaryOp, Expr, ExprFlags, ExprKind};

use super::binary::truth_value;
use super::node::inherited;
use crate::Check;

impl<'a> Check<'_, 'a> {
    /// `None` if the operands cannot be compared at all.
    pub(super) fn pointer_comparison(
        &mut self,
        op: BinaryOp,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
        loc: Loc,
    ) -> Option<&'a Expr<'a>> {
        let is_equality = matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
        // The side whose type the comparison is made in.
        let left_decides = right.ty.is_integer() || (left.ty.is_pointer() && (!is_null(left) || right.ty.is_nullptr()));
        let (pointer, other) = if left_decides { (left, right) } else { (right, left) };
        match (pointer.ty.pointee(), other.ty.pointee()) {
            _ if is_equality && is_null(other) && (pointer.ty.is_pointer() || pointer.ty.is_nullptr()) => {
                self.warn_if_zero_is_null(other)
            }
            (Some(a), Some(b)) => {
                if !self.encloses_address_space(a.innermost_element(), b.innermost_element()) {
                    return Some(fail!(
                        self,
                        INVALID_OPERANDS,
                        loc,
                        "comparison of pointers to disjoint address spaces"
                    ));
                }
                self.check_compared_pointees(is_equality, (left.ty, right.ty), (a, b), loc);
            }
            (Some(_), None) if other.ty.is_integer() && is_null(other) => {
                let message = format_args!("ordered comparison of a pointer with the integer zero");
                if self.diagnostics.may_warn(catalog::PEDANTIC) {
                    self.pedantic(loc, message);
                } else {
                    warning!(self.diagnostics, ORDERED_COMPARE_WITH_ZERO, loc, "{message}");
                }
            }
            (Some(_), None) if other.ty.is_integer() => {
                pedwarn!(
                    self.diagnostics,
                    POINTER_INTEGER_COMPARE,
                    loc,
                    "comparison between a pointer and an integer: {} and {}",
                    left.ty.quoted(),
                    right.ty.quoted()
                );
            }
            _ => return None,
        }
        let ty = pointer.ty;
        let [left, right] = [left, right].map(|side| if side.ty.is_pointer() { side } else { self.convert(side, ty) });
        let int = self.scopes.types.int();
        let are_constants = left.constant.is_some() && right.constant.is_some();
        if are_constants || !self.mode.folds_addresses {
            return Some(self.operation(op, left, right, int, loc));
        }
        let constant = self.compare_addresses(op, left, right).map(truth_value);
        let flags = inherited(left) | inherited(right);
        Some(self.folded(ExprKind::Binary(op, left, right), int, loc, flags, constant))
    }

    /// The result of comparing two address constants, if it is known before linking.
    fn compare_addresses(&self, op: BinaryOp, left: &'a Expr<'a>, right: &'a Expr<'a>) -> Option<bool> {
        Some(match op {
            BinaryOp::Equal => self.known_equality(left, right)?,
            BinaryOp::NotEqual => !self.known_equality(left, right)?,
            BinaryOp::Less => self.distance(left, right)? < 0,
            BinaryOp::Greater => self.distance(left, right)? > 0,
            BinaryOp::LessEqual => self.distance(left, right)? <= 0,
            _ => self.distance(left, right)? >= 0,
        })
    }

    fn check_compared_pointees(&self, is_equality: bool, (left, right): (Type, Type), (a, b): (Type, Type), loc: Loc) {
        if self.compatible_pointees(a, b) {
            if !is_equality && a.is_function() {
                pedantic!(self, loc, "ISO C forbids ordered comparisons of function pointers");
            } else if !is_equality && !self.dialect.c11() && a.is_complete() != b.is_complete() {
                pedantic!(self, loc, "comparison of pointers to a complete and an incomplete type");
            }
        } else if is_equality && (a.is_void() || b.is_void()) {
            if a.is_function() || b.is_function() {
                pedantic!(self, loc, "ISO C forbids comparing 'void *' with a function pointer");
            }
        } else {
            pedwarn!(
                self.diagnostics,
                COMPARE_DISTINCT_POINTER_TYPES,
                loc,
                "comparison of the distinct pointer types {} and {} lacks a cast",
                left.quoted(),
                right.quoted()
            );
        }
    }
}

/// A null pointer constant, or any value of type `nullptr_t`.
pub(super) fn is_null(operand: &Expr) -> bool {
    operand.is(ExprFlags::NULL_POINTER_CONSTANT) || operand.ty.is_nullptr()
}
