//! Arithmetic that is undefined for a constant operand, and operands that change on their way into arithmetic.

use ctyck_diagnostics::catalog::{CHAR_SUBSCRIPTS, SHIFT_OVERFLOW, SIGN_COMPARE};
use ctyck_diagnostics::warning;
use ctyck_scope::Type;
use ctyck_source::Loc;
use ctyck_target::IntKind;
use ctyck_typed::{BinaryOp, CompoundAssign, Conditional, Expr, ExprFlags, ExprKind};

use crate::Lint;
use crate::range::Range;
use crate::shape::known_truth;

impl Lint<'_> {
    #[inline]
    pub(crate) fn check_arithmetic(&self, expr: &Expr, op: BinaryOp, left: &Expr, right: &Expr) {
        match op {
            BinaryOp::PointerAdd | BinaryOp::PointerSubtract | BinaryOp::PointerDifference => return,
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => {
                return self.check_shift(op, left.ty, left.integer(), right, expr.loc);
            }
            BinaryOp::Divide => {
                self.check_size_division(expr, left, right);
                self.check_divisor(right, expr.loc);
            }
            BinaryOp::Remainder => self.check_divisor(right, expr.loc),
            BinaryOp::BitXor => self.check_xor_as_power(expr, left, right),
            _ => {}
        }
        self.check_operand_conversions(expr, [left, right]);
    }

    pub(crate) fn check_compound_assignment(&self, assign: &CompoundAssign, loc: Loc) {
        match assign.op {
            BinaryOp::PointerAdd | BinaryOp::PointerSubtract => return,
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => {
                return self.check_shift(assign.op, assign.computation, None, assign.value, loc);
            }
            BinaryOp::Divide | BinaryOp::Remainder => self.check_divisor(assign.value, loc),
            _ => {}
        }
        self.check_compound_conversion(assign, loc);
    }

    /// `1.0 / 0.0` is the usual way to write an infinity.
    fn check_divisor(&self, divisor: &Expr, loc: Loc) {
        if divisor.as_written().integer() == Some(0) && self.is_live() {
            warning!(self.diagnostics, DIV_BY_ZERO, loc, "division by zero");
        }
    }

    // C17 6.5.7p3-4
    fn check_shift(&self, op: BinaryOp, ty: Type, value: Option<i128>, count: &Expr, loc: Loc) {
        let Some(integer) = ty.element().unwrap_or(ty).integer().filter(|_| self.is_live()) else { return };
        let count = if count.ty.is_vector() { count.as_written() } else { count };
        let is_signed_count = count.ty.integer().is_some_and(|integer| integer.is_signed);
        let is_checked =
            op == BinaryOp::ShiftLeft && integer.is_signed && self.dialect.c99() && !self.dialect.wrapping_overflow;
        let value = value.filter(|_| is_checked);
        match (value, count.integer()) {
            (_, Some(..0)) if is_signed_count => {
                _ = warning!(self.diagnostics, SHIFT_COUNT_NEGATIVE, loc, "the shift count is negative")
            }
            (_, Some(count)) if count as u128 >= integer.bits.into() => {
                let (count, bits, ty) = (count as u128, integer.bits, ty.unqualified().quoted());
                warning!(
                    self.diagnostics,
                    SHIFT_COUNT_OVERFLOW,
                    loc,
                    "the shift count {count} is too large for the {bits} bits of {ty}"
                );
            }
            (Some(value), count) => {
                if value < 0 {
                    warning!(self.diagnostics, SHIFT_NEGATIVE_VALUE, loc, "left shift of a negative value");
                }
                let Some(count) = count.filter(|_| value != 0) else { return };
                let needed =
                    i128::from(129 - if value < 0 { value.leading_ones() } else { value.leading_zeros() }) + count;
                let may_fill_sign_bit = value > 0 && self.diagnostics.level(SHIFT_OVERFLOW) < 2;
                if needed > i128::from(integer.bits) + i128::from(may_fill_sign_bit) {
                    let (bits, ty) = (integer.bits, ty.unqualified().quoted());
                    warning!(
                        self.diagnostics,
                        SHIFT_OVERFLOW,
                        loc,
                        "'{value} << {count}' needs {needed} bits, and {ty} has {bits}"
                    );
                }
            }
            _ => {}
        }
    }

    fn check_xor_as_power(&self, expr: &Expr, left: &Expr, right: &Expr) {
        let (Some(base @ (2 | 10)), Some(exponent)) = (left.integer(), right.integer()) else { return };
        let is_decimal_literal = |operand: &Expr| {
            let is_literal = matches!(operand.as_written().kind, ExprKind::Literal) && !self.is_from_macro(operand.loc);
            let text = self.diagnostics.sources().text_at(operand.loc).filter(|_| is_literal);
            text.is_some_and(|(file, offset, _)| matches!(file.text().get(offset as usize), Some(b'1'..=b'9')))
        };
        if is_decimal_literal(left) && is_decimal_literal(right) && !self.is_from_macro(expr.loc) {
            let (result, meant) =
                (base ^ exponent, if base == 2 { format!("1 << {exponent}") } else { format!("1e{exponent}") });
            warning!(
                self.diagnostics,
                XOR_USED_AS_POW,
                expr.loc,
                "'{base} ^ {exponent}' is {result}; did you mean '{meant}'?"
            );
        }
    }

    #[inline]
    pub(crate) fn check_index(&self, index: &Expr) {
        if index.is(ExprFlags::IMPLICIT)
            && self.wants(CHAR_SUBSCRIPTS)
            && index.constant.is_none()
            && index.as_written().ty.int_kind() == Some(IntKind::Char)
        {
            warning!(
                self.diagnostics,
                CHAR_SUBSCRIPTS,
                index.start(),
                "the array index has type 'char', which may be negative"
            );
        }
    }

    pub(crate) fn check_arms(&self, expr: &Expr, choice: &Conditional) {
        let arms = [choice.then.unwrap_or(choice.condition), choice.otherwise];
        self.check_double_promotion(expr, arms);
        if expr.ty.integer().is_none_or(|result| result.is_signed)
            || !self.wants(SIGN_COMPARE)
            || !self.is_live()
            || known_truth(choice.condition).is_some()
        {
            return;
        }
        for arm in arms.map(Expr::as_written) {
            if arm.ty.integer().is_some_and(|integer| integer.is_signed) && Range::of(arm).least < 0 {
                let (from, to) = (arm.ty.unqualified().quoted(), expr.ty.quoted());
                warning!(
                    self.diagnostics,
                    SIGN_COMPARE,
                    arm.start(),
                    "an operand of '?:' changes signedness from {from} to {to}, the type of the other"
                );
            }
        }
    }
}
