//! Operators that probably do not bind as their writer thought.

use ctyck_diagnostics::catalog::{LOGICAL_NOT_PARENTHESES, PARENTHESES};
use ctyck_diagnostics::{Class, warning};
use ctyck_typed::BinaryOp::{self, *};
use ctyck_typed::{Expr, ExprKind, UnaryOp};

use crate::Lint;
use crate::form::{bare, is_truth_value};

impl Lint<'_> {
    #[inline]
    pub(crate) fn check_precedence(&self, expr: &Expr, op: BinaryOp, left: &Expr, right: &Expr) {
        if !(op.is_comparison() || matches!(op, ShiftLeft | ShiftRight | BitAnd | BitXor | BitOr)) {
            return;
        }
        if let Some(&Expr { kind: ExprKind::Unary(UnaryOp::Not, negated), .. }) = bare(left) {
            self.check_negated_operand(expr, op, negated, right);
        }
        for operand in [left, right].into_iter().filter_map(bare) {
            if let ExprKind::Binary(inner, ..) = operand.kind
                && is_easily_misread(op, inner)
                && self.wants(PARENTHESES)
                && !operand.ty.is_vector()
            {
                let outer = op.spelling();
                let spelled = inner.spelling();
                if op.is_comparison() {
                    warning!(
                        self.diagnostics,
                        PARENTHESES,
                        operand.loc,
                        "chained comparison: '{outer}' compares the 0 or 1 that '{spelled}' gives; add parentheses or use '&&'"
                    );
                } else {
                    warning!(
                        self.diagnostics,
                        PARENTHESES,
                        operand.loc,
                        "operator precedence: '{spelled}' binds tighter than '{outer}'; add parentheses"
                    );
                }
            }
        }
    }

    fn check_negated_operand(&self, expr: &Expr, op: BinaryOp, negated: &Expr, right: &Expr) {
        if is_truth_value(right) {
            return;
        }
        let rule = if matches!(op, BitAnd | BitOr) {
            PARENTHESES
        } else if op.is_comparison() && self.wants(LOGICAL_NOT_PARENTHESES) {
            // As in gcc, `!a == 0` and `!flag == n` are taken to be meant.
            let is_zero_test = matches!(op, Equal | NotEqual) && right.integer() == Some(0);
            if is_zero_test || is_truth_value(negated) {
                return;
            }
            LOGICAL_NOT_PARENTHESES
        } else {
            return;
        };
        let spelled = op.spelling();
        let message =
            format_args!("operator precedence: '!' applies only to the left operand of '{spelled}'; add parentheses");
        self.diagnostics.report(Class::Warning, rule, expr.loc, message);
    }

    pub(crate) fn check_or_operands(&self, left: &Expr, right: &Expr) {
        for operand in [left, right].into_iter().filter_map(bare) {
            if matches!(operand.kind, ExprKind::And(..)) && self.wants(PARENTHESES) {
                warning!(
                    self.diagnostics,
                    PARENTHESES,
                    operand.loc,
                    "operator precedence: '&&' binds tighter than '||'; add parentheses"
                );
            }
        }
    }

    pub(crate) fn check_omitted_arm(&self, expr: &Expr, condition: &Expr) {
        if is_truth_value(condition) {
            warning!(
                self.diagnostics,
                PARENTHESES,
                expr.loc,
                "omitted middle operand of '?:' is always 1, since the condition is a boolean"
            );
        }
    }
}

fn is_easily_misread(outer: BinaryOp, inner: BinaryOp) -> bool {
    let is_sum = matches!(inner, Add | Subtract | PointerDifference);
    match outer {
        ShiftLeft | ShiftRight => is_sum,
        BitAnd => is_sum || inner.is_comparison(),
        BitXor => is_sum || inner.is_comparison() || inner == BitAnd,
        BitOr => is_sum || inner.is_comparison() || matches!(inner, BitAnd | BitXor),
        _ => inner.is_comparison(),
    }
}
