//! Numbers that are used as truth values, and truth values that are used as numbers.

use ctyck_diagnostics::catalog::{FLOAT_EQUAL, INT_IN_BOOL_CONTEXT, PARENTHESES};
use ctyck_diagnostics::warning;
use ctyck_typed::{BinaryOp, Expr, ExprFlags, ExprKind, StepOp, UnaryOp};

use crate::Lint;
use crate::form::is_truth_value;

impl Lint<'_> {
    #[inline]
    pub(crate) fn check_condition(&self, condition: &Expr) {
        if self.wants(FLOAT_EQUAL) {
            self.check_floating_truth(condition);
        }
        match condition.kind {
            ExprKind::Symbol(_) | ExprKind::Member(..) | ExprKind::Call(_) | ExprKind::Literal => {}
            ExprKind::And(..) | ExprKind::Or(..) => {}
            ExprKind::Binary(op, ..) if op.is_comparison() || op == BinaryOp::BitAnd => {}
            ExprKind::Assign(..) => {
                if !condition.is(ExprFlags::PARENTHESIZED) && self.wants(PARENTHESES) {
                    warning!(
                        self.diagnostics,
                        PARENTHESES,
                        condition.loc,
                        "assignment used as a condition; write '==' to compare, or add parentheses to assign"
                    );
                }
            }
            _ => self.check_truth_conversion(condition),
        }
    }

    pub(crate) fn check_floating_truth(&self, value: &Expr) {
        if value.ty.real_part().is_real_floating() && value.constant.is_none() {
            warning!(
                self.diagnostics,
                FLOAT_EQUAL,
                value.start(),
                "floating-point value used as a boolean is sensitive to rounding errors"
            );
        }
    }

    /// For conditions, and for values that are converted to `bool`.
    pub(crate) fn check_truth_conversion(&self, value: &Expr) {
        if value.ty.is_pointer() {
            return self.check_null_test(value, value.loc);
        }
        if value.constant.is_some() || !self.wants(INT_IN_BOOL_CONTEXT) {
            return;
        }
        let value = if let ExprKind::Unary(UnaryOp::Negate, inner) = value.kind { inner } else { value };
        let message = match value.kind {
            ExprKind::Binary(BinaryOp::Multiply, ..) => "multiplication used as a boolean; did you mean '&&'?",
            ExprKind::Binary(BinaryOp::ShiftLeft, ..)
                if value.ty.integer().is_some_and(|integer| integer.is_signed) =>
            {
                "left shift used as a boolean; did you mean '<'?"
            }
            ExprKind::Conditional(choice) if !value.loc.is_in_macro_body() => {
                let arms = [choice.then.and_then(Expr::integer), choice.otherwise.integer()];
                let has_other_constant = arms.into_iter().flatten().any(|value| !(0..=1).contains(&value));
                if !has_other_constant {
                    return;
                }
                let is_always_true = arms.iter().all(|arm| arm.is_some_and(|value| value != 0));
                if is_always_true {
                    "'?:' used as a boolean is always true, since both of its constants are nonzero"
                } else {
                    "'?:' used as a boolean has an integer constant other than 0 or 1"
                }
            }
            _ => return,
        };
        warning!(self.diagnostics, INT_IN_BOOL_CONTEXT, value.loc, "{message}");
    }

    pub(crate) fn check_complement(&self, expr: &Expr, operand: &Expr) {
        if is_truth_value(operand) {
            warning!(self.diagnostics, BOOL_OPERATION, expr.loc, "'~' on a boolean is never zero; did you mean '!'?");
        }
    }

    #[inline]
    pub(crate) fn check_step(&self, expr: &Expr, op: StepOp, target: &Expr) {
        if target.ty.is_bool() {
            let message = match op {
                StepOp::PreIncrement | StepOp::PostIncrement => "increment of a 'bool' always makes it true",
                StepOp::PreDecrement | StepOp::PostDecrement => "decrement of a 'bool' flips it",
            };
            warning!(self.diagnostics, BOOL_OPERATION, expr.loc, "{message}");
        }
    }
}
