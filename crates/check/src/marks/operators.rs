//! Marks on the operands of an operator, and those of its result.

use ctyck_diagnostics::catalog;
use ctyck_scope::{Brand, MarkDifference, Type};
use ctyck_source::Loc;
use ctyck_typed::{BinaryOp, Expr, ExprKind, UnaryOp};

use super::conversion::{is_generic_pointer, pointee_difference};
use super::{fits, is_bitwise, is_plain_null};
use crate::Check;

impl<'a> Check<'_, 'a> {
    /// `result` is what C makes of `left op right`.
    #[cold]
    pub(crate) fn marked_binary(
        &mut self,
        op: BinaryOp,
        [left, right]: [&'a Expr<'a>; 2],
        result: &'a Expr<'a>,
    ) -> &'a Expr<'a> {
        use BinaryOp::*;
        let loc = result.loc;
        let operator = op.spelling();
        if result.ty.holds_error() {
            return result;
        }
        if left.ty.is_pointer() && right.ty.is_pointer() {
            self.check_paired_pointers(operator, left, right, loc);
            return result;
        }
        let keeps_byte_order = match op {
            BitAnd | BitOr | BitXor => true,
            Equal | NotEqual => !is_widened_complement(left) || !is_widened_complement(right),
            _ => false,
        };
        let is_degraded =
            !keeps_byte_order && [left, right].iter().any(|operand| self.reports_degrading(operand, operator, loc));
        if left.ty.is_pointer() || right.ty.is_pointer() {
            return result;
        }
        let brand = match op {
            _ if is_degraded => Some(Brand::Mixed),
            ShiftLeft | ShiftRight => left.ty.brand(),
            _ => self.common_brand(operator, left, right, loc),
        };
        if op.is_comparison() { result } else { self.with_brand(result, brand) }
    }

    #[cold]
    pub(crate) fn marked_unary(&mut self, op: UnaryOp, operand: &Expr, result: &'a Expr<'a>) -> &'a Expr<'a> {
        match op {
            UnaryOp::Not => {
                if is_widened_complement(operand) {
                    self.reports_degrading(operand, "!", result.loc);
                }
                result
            }
            UnaryOp::Negate if self.reports_degrading(operand, "-", result.loc) => {
                self.with_brand(result, Some(Brand::Mixed))
            }
            UnaryOp::Plus | UnaryOp::Negate | UnaryOp::Complement => self.with_brand(result, operand.ty.brand()),
            UnaryOp::Real | UnaryOp::Imaginary => result,
        }
    }

    /// The arms are as they were written, and `result` is what C makes of them.
    #[cold]
    pub(crate) fn marked_conditional(
        &mut self,
        [then, otherwise]: [&'a Expr<'a>; 2],
        result: &'a Expr<'a>,
    ) -> &'a Expr<'a> {
        let Some(pointee) = result.ty.pointee() else {
            let brand = self.common_brand("?:", then, otherwise, result.loc);
            return self.with_brand(result, brand);
        };
        if then.ty.is_pointer() && otherwise.ty.is_pointer() {
            self.check_paired_pointers("?:", then, otherwise, result.loc);
        }
        let takes_otherwise = is_plain_null(then) || !then.ty.is_pointer() || self.is_shed_beside(then, otherwise);
        let model = if takes_otherwise { otherwise.ty } else { then.ty };
        let ty = match model.pointee() {
            _ if model.is_same_unqualified(result.ty) => model.unqualified(),
            Some(marked) => {
                let pointee = self.scopes.types.placed(pointee, marked.innermost_element().marks());
                self.scopes.types.pointer(pointee)
            }
            None => return result,
        };
        self.arena.alloc(Expr { ty, ..result.clone() })
    }

    #[cold]
    pub(crate) fn check_case_marks(&mut self, switched: &Expr, label: &Expr) {
        // Where the labels are plain numbers, the one mistake is in the value. Equal findings are shown once.
        let is_number = label.ty.brand().is_none() && !fits(label, switched.ty.brand());
        if !is_number || !self.reports_degrading(switched, "switch", switched.start()) {
            self.common_brand("case", switched, label, label.start());
        }
    }

    /// `operator` takes its operand for a number, which a restricted value is not.
    #[cold]
    pub(crate) fn reports_degrading(&mut self, operand: &Expr, operator: &str, loc: Loc) -> bool {
        let Some(Brand::Bitwise(name)) = operand.ty.brand() else { return false };
        let message = format_args!("restricted '{name}' degrades to an integer in '{operator}'");
        self.warn_of_marks(catalog::BITWISE, loc, message);
        true
    }

    /// The brand of what two operands make together. Reports them if they do not mix.
    fn common_brand(&mut self, operator: &str, left: &Expr, right: &Expr, loc: Loc) -> Option<Brand> {
        let a = left.ty.brand();
        let b = right.ty.brand();
        if a == Some(Brand::Mixed) || b == Some(Brand::Mixed) {
            Some(Brand::Mixed)
        } else if fits(right, a) {
            a
        } else if fits(left, b) {
            b
        } else if self.is_shed_beside(left, right) || self.is_shed_beside(right, left) {
            None
        } else {
            self.report_operands(MarkDifference::Brand(a, b), operator, left, right, loc);
            Some(Brand::Mixed)
        }
    }

    fn is_shed_beside(&self, operand: &Expr, other: &Expr) -> bool {
        self.may_shed(operand.ty.brand()) && other.ty.brand().is_none() && !fits(other, operand.ty.brand())
    }

    fn check_paired_pointers(&mut self, operator: &str, left: &Expr, right: &Expr, loc: Loc) {
        if is_plain_null(left) || is_plain_null(right) {
            return;
        }
        let is_generic = is_generic_pointer(left.ty, right.ty) || is_generic_pointer(right.ty, left.ty);
        if !is_generic && self.common_brand(operator, left, right, loc) == Some(Brand::Mixed) {
            return;
        }
        if let Some((a, b)) = left.ty.pointee().zip(right.ty.pointee())
            && let Some(difference) = pointee_difference(a, b)
        {
            self.report_operands(difference, operator, left, right, loc);
        }
    }

    fn report_operands(&mut self, difference: MarkDifference, operator: &str, left: &Expr, right: &Expr, loc: Loc) {
        if left.ty.holds_error() || right.ty.holds_error() {
            return;
        }
        let [a, b] = [left, right].map(|operand| operand.ty.unqualified().quoted());
        self.report_difference(difference, loc, format_args!("'{operator}' between {a} and {b}"), None);
    }

    /// C's conversions lose a brand, or keep that of either operand.
    fn with_brand(&mut self, result: &'a Expr<'a>, brand: Option<Brand>) -> &'a Expr<'a> {
        if result.ty.brand() == brand || result.ty.is_void() {
            return result;
        }
        let ty = self.rebranded(result.ty, brand);
        self.arena.alloc(Expr { ty, ..result.clone() })
    }

    /// It bears the name of the brand, so that a message calls `a | b` what it calls `a`.
    pub(super) fn rebranded(&mut self, ty: Type, brand: Option<Brand>) -> Type {
        let plain = ty.canonical();
        let Some(brand) = brand else { return plain };
        let branded = self.scopes.types.branded(plain, brand);
        brand.name().map_or(branded, |name| self.scopes.types.typedef(name, branded, false))
    }
}

/// The complement of a restricted value that is narrower than `int`. Its upper bits are set, and belong to no value of
/// the type.
fn is_widened_complement(value: &Expr) -> bool {
    let ExprKind::Unary(UnaryOp::Complement, operand) = value.kind else { return false };
    is_bitwise(value.ty.brand()) && operand.as_written().ty.size() < value.ty.size()
}
