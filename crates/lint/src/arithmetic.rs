//! Arithmetic that is undefined for a constant operand, and operands that change on their way into arithmetic.

use ctyck_diagnostics::catalog::{CHAR_SUBSCRIPTS, SHIFT_OVERFLOW, SIGN_COMPARE};
use ctyck_diagnostics::warning;
use ctyck_scope::Type;
use ctyck_source::Loc;
use ctyck_target::IntKind;
use ctyck_typed::{BinaryOp, CompoundAssign, Conditional, Expr, ExprFlags, ExprKind, ValueRange, known_truth};

use crate::Lint;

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
                self.check_shift(assign.op, assign.computation, None, assign.value, loc);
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
        let Some(integer) = ty.element().unwrap_or(ty).integer() else { return };
        if !self.is_live() {
            return;
        }
        let count = if count.ty.is_vector() { count.as_written() } else { count };
        let is_signed_count = count.ty.integer().is_some_and(|integer| integer.is_signed);
        let may_overflow =
            op == BinaryOp::ShiftLeft && integer.is_signed && self.dialect.c99() && !self.dialect.wrapping_overflow;
        let bits = integer.bits;
        match (value, count.integer()) {
            (_, Some(..0)) if is_signed_count => {
                warning!(self.diagnostics, SHIFT_COUNT_NEGATIVE, loc, "negative shift count");
            }
            (_, Some(count)) if count as u128 >= bits.into() => {
                warning!(
                    self.diagnostics,
                    SHIFT_COUNT_OVERFLOW,
                    loc,
                    "shift count {} is too large for the {bits} bits of {}",
                    count as u128,
                    ty.unqualified().quoted()
                );
            }
            (Some(value), count) if may_overflow => {
                if value < 0 {
                    warning!(self.diagnostics, SHIFT_NEGATIVE_VALUE, loc, "left shift of a negative value");
                }
                if let Some(count) = count
                    && value != 0
                {
                    self.check_shift_overflow(value, count, ty, bits, loc);
                }
            }
            _ => {}
        }
    }

    fn check_shift_overflow(&self, value: i128, count: i128, ty: Type, bits: u16, loc: Loc) {
        let sign_bits = if value < 0 { value.leading_ones() } else { value.leading_zeros() };
        let needed = i128::from(i128::BITS - sign_bits + 1) + count;
        let may_fill_sign_bit = value > 0 && self.diagnostics.level(SHIFT_OVERFLOW) < 2;
        let allowed = i128::from(bits) + i128::from(may_fill_sign_bit);
        if needed > allowed {
            let ty = ty.unqualified().quoted();
            warning!(
                self.diagnostics,
                SHIFT_OVERFLOW,
                loc,
                "shift overflow: '{value} << {count}' needs {needed} bits, but {ty} has {bits}"
            );
        }
    }

    fn check_xor_as_power(&self, expr: &Expr, left: &Expr, right: &Expr) {
        let Some(base @ (2 | 10)) = left.integer() else { return };
        let Some(exponent) = right.integer() else { return };
        let is_decimal_literal = |operand: &Expr| {
            let is_literal = matches!(operand.as_written().kind, ExprKind::Literal) && !self.is_from_macro(operand.loc);
            let text = self.diagnostics.sources().text_at(operand.loc);
            is_literal
                && text.is_some_and(|(file, offset, _)| matches!(file.text().get(offset as usize), Some(b'1'..=b'9')))
        };
        if is_decimal_literal(left) && is_decimal_literal(right) && !self.is_from_macro(expr.loc) {
            let result = base ^ exponent;
            let meant = if base == 2 { format!("1 << {exponent}") } else { format!("1e{exponent}") };
            warning!(
                self.diagnostics,
                XOR_USED_AS_POW,
                expr.loc,
                "exclusive or used as a power: '{base} ^ {exponent}' is {result}; did you mean '{meant}'?"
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
                "array index has type 'char', which may be negative"
            );
        }
    }

    pub(crate) fn check_arms(&self, expr: &Expr, choice: &Conditional) {
        let arms = [choice.then.unwrap_or(choice.condition), choice.otherwise];
        if choice.then.is_some() && known_truth(choice.condition).is_none() {
            self.check_operand_conversions(expr, arms);
        } else {
            self.check_double_promotion(expr, arms);
        }
        let is_unsigned = expr.ty.integer().is_some_and(|result| !result.is_signed);
        if !is_unsigned || !self.wants(SIGN_COMPARE) || !self.is_live() || known_truth(choice.condition).is_some() {
            return;
        }
        for arm in arms.map(Expr::as_written) {
            let is_signed = arm.ty.integer().is_some_and(|integer| integer.is_signed);
            if is_signed && ValueRange::NONNEGATIVE.is_exceeded_by(arm) {
                let from = arm.ty.unqualified().quoted();
                let to = expr.ty.quoted();
                warning!(
                    self.diagnostics,
                    SIGN_COMPARE,
                    arm.start(),
                    "signed and unsigned operands of '?:': this {from} is converted to {to}"
                );
            }
        }
    }
}
