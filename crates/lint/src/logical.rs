//! `&&` and `||` whose operands make them pointless.

use ctyck_diagnostics::warning;
use ctyck_typed::{BinaryOp, Expr, ExprFlags, ExprKind, UnaryOp, ValueRange, is_same};

use crate::Lint;
use crate::form::is_truth_value;

/// A comparison of something with a constant.
struct Test<'e, 'a> {
    subject: &'e Expr<'a>,
    op: BinaryOp,
    constant: i128,
}

impl<'e, 'a> Test<'e, 'a> {
    fn of(condition: &'e Expr<'a>) -> Option<Self> {
        let test = match condition.kind {
            ExprKind::Binary(op, left, right) if op.is_comparison() => match (left.integer(), right.integer()) {
                (None, Some(constant)) => Test { subject: left, op, constant },
                (Some(constant), None) => Test { subject: right, op: op.mirrored(), constant },
                _ => return None,
            },
            ExprKind::Unary(UnaryOp::Not, subject) => Test { subject, op: BinaryOp::Equal, constant: 0 },
            _ => Test { subject: condition, op: BinaryOp::NotEqual, constant: 0 },
        };
        test.subject.ty.integer().is_some_and(|integer| integer.bits <= 64).then_some(test)
    }

    fn holds_for(&self, value: i128) -> bool {
        ValueRange { min: value, max: value }.decides(self.op, self.constant) == Some(true)
    }
}

/// Whether `||` of the two tests is always true, or `&&` always false, though neither test is by itself.
fn is_decided(left: &Expr, right: &Expr, is_or: bool) -> Option<bool> {
    let tests = [Test::of(left)?, Test::of(right)?];
    if !is_same(tests[0].subject, tests[1].subject) {
        return None;
    }
    let range = ValueRange::of_type(tests[0].subject.ty.integer()?);
    // A test changes its result only next to its constant.
    let samples = tests.iter().flat_map(|test| test.constant - 1..=test.constant + 1);
    let mut samples = samples.filter(|value| (range.min..=range.max).contains(value));
    let each_varies = tests.iter().all(|test| range.decides(test.op, test.constant).is_none());
    Some(each_varies && samples.all(|value| tests.iter().any(|test| test.holds_for(value) == is_or)))
}

impl Lint<'_> {
    pub(crate) fn check_logical_operands(&self, expr: &Expr, left: &Expr, right: &Expr, is_or: bool) {
        // A macro may have the same value as another only on this target, as `EAGAIN` and `EWOULDBLOCK` do.
        let is_from_macro = |operand: &Expr| match operand.kind {
            ExprKind::Binary(_, a, b) => [operand, a, b].iter().any(|part| part.loc.is_in_macro_body()),
            _ => operand.loc.is_in_macro_body(),
        };
        if self.is_from_macro(expr.loc) || left.constant.is_some() {
            return;
        }
        let op = if is_or { "||" } else { "&&" };
        if let Some(constant) = right.integer() {
            if !(0..=1).contains(&constant) && left.ty.is_integer() && !is_truth_value(left) {
                warning!(
                    self.diagnostics,
                    LOGICAL_OP,
                    expr.loc,
                    "'{op}' with the constant {constant}; did you mean '{}'?",
                    &op[1..]
                );
            }
            return;
        }
        if left.is(ExprFlags::SIDE_EFFECTS) || left.ty.is_volatile() {
            return;
        }
        if is_same(left, right) {
            if left.ty.is_integer() && !is_from_macro(left) && !is_from_macro(right) {
                warning!(self.diagnostics, LOGICAL_OP, expr.loc, "both operands of '{op}' are the same");
            }
        } else if is_decided(left, right, is_or) == Some(true) {
            warning!(self.diagnostics, LOGICAL_OP, expr.loc, "'{op}' of these two tests is always {is_or}");
        }
    }
}
