//! Conditions as jumps, and the operators that short-circuit.

use ctyck_ir::{Label, Op, Operand, UnaryOp};
use ctyck_source::Loc;
use ctyck_typed::{BinaryOp, Conditional, Expr, ExprKind, bare_condition, fixed_truth};

use super::Builder;
use super::lvalue::{Addressing, Lvalue};
use crate::simplify::opposite;

impl<'a> Builder<'_, 'a> {
    /// Jumps to `target` if the condition's truth is `when`, and else goes on.
    pub(super) fn branch(&mut self, condition: &'a Expr<'a>, when: bool, target: Label) {
        let (expr, is_negated) = bare_condition(condition);
        let when = when != is_negated;
        let loc = expr.loc;
        if let Some(truth) = fixed_truth(expr) {
            if truth == when {
                self.emit(Op::Goto(target), loc);
            }
            return;
        }
        match expr.kind {
            ExprKind::And(..) | ExprKind::Or(..) => self.short_circuit(expr, when, target),
            ExprKind::Binary(op, left, right) if op.is_comparison() => {
                let left = self.scalar(left);
                let right = self.scalar(right);
                self.compare(op, (left, right), when, target, loc);
            }
            ExprKind::Comma(first, last) => {
                self.full_expression(first);
                self.branch(last, when, target);
            }
            ExprKind::Conditional(&Conditional { condition, then: Some(then), otherwise }) => {
                let other = self.code.new_label();
                let end = self.code.new_label();
                self.branch(condition, false, other);
                self.branch(then, when, target);
                self.emit(Op::Goto(end), loc);
                self.place_label(other);
                self.branch(otherwise, when, target);
                self.place_label(end);
            }
            _ => {
                let value = self.scalar(expr);
                self.test(value, when, target, loc);
            }
        }
    }

    #[inline]
    fn test(&mut self, left: Operand, when: bool, target: Label, loc: Loc) {
        // An assignment or a statement expression may give a constant.
        if let Some(known) = self.code[left].integer() {
            if (known != 0) == when {
                self.emit(Op::Goto(target), loc);
            }
            return;
        }
        let op = if when { BinaryOp::NotEqual } else { BinaryOp::Equal };
        let right = self.integer(self.ty(left), 0);
        self.emit(Op::If { op, left, right, target }, loc);
    }

    #[inline]
    fn compare(&mut self, op: BinaryOp, (left, right): (Operand, Operand), when: bool, target: Label, loc: Loc) {
        let test = if when { Some(op) } else { opposite(op, self.ty(left).is_real_floating()) };
        if let Some(op) = test {
            self.emit(Op::If { op, left, right, target }, loc);
            return;
        }
        let past = self.code.new_label();
        self.emit(Op::If { op, left, right, target: past }, loc);
        self.emit(Op::Goto(target), loc);
        self.place_label(past);
    }

    /// A run of `&&`, or of `||`.
    fn short_circuit(&mut self, expr: &'a Expr<'a>, when: bool, target: Label) {
        // An operand with this truth decides the whole.
        let decisive = matches!(expr.kind, ExprKind::Or(..));
        let start = self.operator_stack.len();
        let mut operand = expr;
        while let (ExprKind::And(left, right), false) | (ExprKind::Or(left, right), true) = (operand.kind, decisive) {
            self.operator_stack.push(right);
            operand = left;
        }
        let decided = if when == decisive { target } else { self.code.new_label() };
        while let Some(next) = self.pop_operator(start) {
            self.branch(operand, decisive, decided);
            operand = next;
        }
        self.branch(operand, when, target);
        if decided != target {
            self.place_label(decided);
        }
    }

    /// A condition as 0 or 1.
    pub(super) fn truth(&mut self, expr: &'a Expr<'a>) -> Operand {
        let to = self.temporary(expr.ty);
        let end = self.code.new_label();
        let zero = self.integer(expr.ty, 0);
        let one = self.integer(expr.ty, 1);
        self.emit(Op::Unary { op: UnaryOp::Copy, to, from: zero }, expr.loc);
        self.branch(expr, false, end);
        self.emit(Op::Unary { op: UnaryOp::Copy, to, from: one }, expr.loc);
        self.place_label(end);
        to
    }

    pub(super) fn conditional(&mut self, conditional: &'a Conditional<'a>, to: Option<Operand>, loc: Loc) {
        let other = self.code.new_label();
        let end = self.code.new_label();
        if let Some(then) = conditional.then {
            self.branch(conditional.condition, false, other);
            self.arm(then, to);
        } else {
            let value = self.value(conditional.condition);
            self.test(value, false, other, loc);
            if let Some(to) = to {
                let from = self.convert(value, self.ty(to), loc);
                self.emit(Op::Unary { op: UnaryOp::Copy, to, from }, loc);
            }
        }
        self.emit(Op::Goto(end), loc);
        self.place_label(other);
        self.arm(conditional.otherwise, to);
        self.place_label(end);
        self.annotate_arms(conditional, loc);
    }

    fn arm(&mut self, expr: &'a Expr<'a>, to: Option<Operand>) {
        let outer = self.open_scope();
        match to {
            Some(to) => {
                let from = self.value(expr);
                self.store_last_use(Lvalue::new(self.ty(to), to, Addressing::Whole), from, expr.loc);
            }
            None => self.discard(expr),
        }
        self.close_scope(outer, expr.loc);
    }
}
