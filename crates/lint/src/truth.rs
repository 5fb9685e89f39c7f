//! Numbers that are used as truth values, and truth values that are used as numbers.

use ctyck_diagnostics::catalog::{INT_IN_BOOL_CONTEXT, PARENTHESES};
use ctyck_diagnostics::warning;
use ctyck_typed::{BinaryOp, Expr, ExprFlags, ExprKind, StepOp, UnaryOp};

use crate::Lint;
use crate::shape::is_truth_value;

impl Lint<'_> {
    #[inline]
    pub(crate) fn check_condition(&self, condition: &Expr) {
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
                        "an assignment is used as a truth value; write '==', or add parentheses"
                    );
                }
            }
            _ => self.check_truth_conversion(condition),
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
            ExprKind::Binary(BinaryOp::Multiply, ..) => "'*' gives a truth value here; did you mean '&&'?",
            ExprKind::Binary(BinaryOp::ShiftLeft, ..)
                if value.ty.integer().is_some_and(|integer| integer.is_signed) =>
            {
                "'<<' gives a truth value here; did you mean '<'?"
            }
            ExprKind::Conditional(choice) if !value.loc.is_in_macro_body() => {
                let arms = [choice.then.and_then(Expr::integer), choice.otherwise.integer()];
                let is_always_true = arms.iter().all(|arm| arm.is_some_and(|value| value != 0));
                match (arms.into_iter().flatten().any(|value| !(0..=1).contains(&value)), is_always_true) {
                    (true, true) => "'?:' chooses between integer constants that are both true",
                    (true, false) => "'?:' chooses an integer constant, of which only the truth is used",
                    (false, _) => return,
                }
            }
            _ => return,
        };
        warning!(self.diagnostics, INT_IN_BOOL_CONTEXT, value.loc, "{message}");
    }

    pub(crate) fn check_complement(&self, expr: &Expr, operand: &Expr) {
        if is_truth_value(operand) {
            warning!(
                self.diagnostics,
                BOOL_OPERATION,
                expr.loc,
                "'~' on a truth value is never zero; did you mean '!'?"
            );
        }
    }

    #[inline]
    pub(crate) fn check_step(&self, expr: &Expr, op: StepOp, target: &Expr) {
        if target.ty.is_bool() {
            let noun =
                if matches!(op, StepOp::PreIncrement | StepOp::PostIncrement) { "increment" } else { "decrement" };
            warning!(self.diagnostics, BOOL_OPERATION, expr.loc, "{noun} of a 'bool'");
        }
    }
}
