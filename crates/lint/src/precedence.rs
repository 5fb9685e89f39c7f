//! Operators that probably do not bind as their writer thought.

use ctyck_diagnostics::catalog::{LOGICAL_NOT_PARENTHESES, PARENTHESES};
use ctyck_diagnostics::warning;
use ctyck_typed::BinaryOp::{self, *};
use ctyck_typed::{Expr, ExprKind, UnaryOp};

use crate::Lint;
use crate::shape::{bare, is_truth_value};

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
                let (outer, spelled) = (op.spelling(), inner.spelling());
                if op.is_comparison() {
                    warning!(
                        self.diagnostics,
                        PARENTHESES,
                        operand.loc,
                        "the result of '{spelled}', which is 0 or 1, is compared by '{outer}'; add parentheses or use '&&'"
                    );
                } else {
                    warning!(
                        self.diagnostics,
                        PARENTHESES,
                        operand.loc,
                        "'{spelled}' binds tighter than '{outer}'; add parentheses"
                    );
                }
            }
        }
    }

    fn check_negated_operand(&self, expr: &Expr, op: BinaryOp, negated: &Expr, right: &Expr) {
        if is_truth_value(right) {
            return;
        }
        let spelled = op.spelling();
        if matches!(op, BitAnd | BitOr) {
            warning!(
                self.diagnostics,
                PARENTHESES,
                expr.loc,
                "'!' applies only to the left operand of '{spelled}'; add parentheses"
            );
        } else if op.is_comparison()
            && self.wants(LOGICAL_NOT_PARENTHESES)
            && !is_truth_value(negated)
            && !(matches!(op, Equal | NotEqual) && right.integer() == Some(0))
        {
            warning!(
                self.diagnostics,
                LOGICAL_NOT_PARENTHESES,
                expr.loc,
                "'!' applies only to the left operand of '{spelled}'; add parentheses"
            );
        }
    }

    pub(crate) fn check_or_operands(&self, left: &Expr, right: &Expr) {
        for operand in [left, right].into_iter().filter_map(bare) {
            if matches!(operand.kind, ExprKind::And(..)) && self.wants(PARENTHESES) {
                warning!(self.diagnostics, PARENTHESES, operand.loc, "'&&' binds tighter than '||'; add parentheses");
            }
        }
    }

    pub(crate) fn check_omitted_arm(&self, expr: &Expr, condition: &Expr) {
        if is_truth_value(condition) {
            warning!(self.diagnostics, PARENTHESES, expr.loc, "the omitted middle operand of '?:' is always 1");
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
