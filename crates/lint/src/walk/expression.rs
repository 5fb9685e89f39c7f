//! The walk over expressions. It recurses on right operands and loops on left ones, whose chains have no limit.

use ctyck_diagnostics::catalog::{
    DUPLICATED_BRANCHES, LOGICAL_OP, MISSING_FORMAT_ATTRIBUTE, SEQUENCE_POINT, SWAPPED_ARGUMENTS,
};
use ctyck_scope::BitField;
use ctyck_typed::{BinaryOp, Call, Conditional, Expr, ExprFlags, ExprKind, UnaryOp, known_truth};

use super::Walk;
use crate::Reachability;
use crate::dead_pointers::{deallocator_of, local_target};
use crate::discard::DiscardSite;
use crate::form::is_modification;

impl Walk<'_> {
    #[inline]
    pub(super) fn full_expression(&mut self, expr: &Expr, visit: impl FnOnce(&mut Self)) {
        let before = self.writes;
        visit(self);
        // A change at the root comes after all else, so it conflicts only with another change.
        let harmless_writes = if is_modification(expr) { 1 } else { 0 };
        if self.writes - before > harmless_writes && self.lint.wants(SEQUENCE_POINT) {
            self.lint.check_sequencing(expr);
        }
        self.writes = before;
    }

    /// A value that is converted as by assignment.
    #[inline]
    pub(super) fn stored(&mut self, value: &Expr, bit_field: Option<BitField>) {
        if !matches!(value.kind, ExprKind::Literal) || bit_field.is_some() {
            self.lint.check_stored(value, bit_field);
            self.value(value);
        }
    }

    /// Notes, without visiting it, that an expression is used as a truth value.
    #[inline]
    pub(super) fn tested(&mut self, condition: &Expr) {
        self.lint.check_condition(condition);
        self.usage.note_null_test(condition, condition.loc);
    }

    /// Notes, without visiting it, that an expression's value is thrown away.
    pub(super) fn discarded(&mut self, expr: &Expr, site: DiscardSite) {
        self.lint.check_discarded(expr, site);
        if let ExprKind::Call(call) = expr.kind {
            self.lint.check_truncation(call);
        }
        self.usage.note_discarded(if let ExprKind::Comma(_, last) = expr.kind { last } else { expr });
    }

    #[inline]
    pub(super) fn value(&mut self, expr: &Expr) {
        if !matches!(expr.kind, ExprKind::Symbol(_) | ExprKind::Literal) {
            self.operation(expr);
        }
    }

    fn operation(&mut self, mut expr: &Expr) {
        loop {
            expr = match expr.kind {
                ExprKind::Error | ExprKind::Literal | ExprKind::String(_) | ExprKind::Symbol(_) => return,
                ExprKind::LabelAddress(_) | ExprKind::Address(..) => return,
                ExprKind::Member(inner, _) | ExprKind::Decay(inner) => inner,
                ExprKind::Dereference(pointer) => {
                    if let ExprKind::Convert(address) = pointer.kind {
                        self.lint.check_aliasing(pointer, address);
                    }
                    pointer
                }
                ExprKind::AddressOf(inner) | ExprKind::VaArg(inner) => inner,
                ExprKind::Reinterpret(inner) | ExprKind::ToUnion(inner, _) => inner,
                ExprKind::Convert(inner) => {
                    if !expr.is(ExprFlags::IMPLICIT) {
                        self.lint.check_cast(expr, inner);
                    }
                    inner
                }
                ExprKind::Unary(op, operand) => {
                    match op {
                        UnaryOp::Not => self.tested(operand),
                        UnaryOp::Complement => self.lint.check_complement(expr, operand),
                        _ => {}
                    }
                    operand
                }
                ExprKind::Index(base, index) => {
                    self.lint.check_index(index);
                    self.value(index);
                    base
                }
                ExprKind::Binary(op, left, right) => {
                    self.binary(expr, op, left, right);
                    self.value(right);
                    left
                }
                ExprKind::And(left, right) | ExprKind::Or(left, right) => {
                    let is_or = matches!(expr.kind, ExprKind::Or(..));
                    if is_or {
                        self.lint.check_or_operands(left, right);
                    }
                    if self.lint.wants(LOGICAL_OP) {
                        self.lint.check_logical_operands(expr, left, right, is_or);
                    }
                    self.tested(left);
                    self.tested(right);
                    let is_skipped = known_truth(left) == Some(is_or);
                    self.dead_if(is_skipped, |walk| walk.value(right));
                    left
                }
                ExprKind::Comma(left, right) => {
                    if !expr.is(ExprFlags::IMPLICIT) {
                        self.discarded(left, DiscardSite::BeforeComma);
                    }
                    self.value(right);
                    left
                }
                ExprKind::Assign(target, value) => {
                    self.changed(target);
                    self.may_have_dead_pointers |= value.ty.is_pointer() && local_target(value).is_some();
                    self.stored(value, target.bit_field());
                    target
                }
                ExprKind::CompoundAssign(assign) => {
                    self.changed(assign.target);
                    self.lint.check_compound_assignment(assign, expr.loc);
                    self.value(assign.value);
                    assign.target
                }
                ExprKind::Step(op, target) => {
                    self.changed(target);
                    self.lint.check_step(expr, op, target);
                    target
                }
                ExprKind::Conditional(choice) => {
                    self.conditional(expr, choice);
                    choice.condition
                }
                ExprKind::Call(call) => {
                    self.called(expr, call);
                    for argument in call.arguments {
                        self.stored(argument, None);
                    }
                    call.callee
                }
                ExprKind::Builtin(call) => {
                    for argument in call.arguments {
                        self.value(argument);
                    }
                    return;
                }
                ExprKind::Measure(measure) => {
                    if let Some(operand) = measure.operand {
                        self.lint.check_measured(expr, operand);
                        self.with_reachability(Reachability::Unevaluated, |walk| walk.value(operand));
                    }
                    return;
                }
                ExprKind::CompoundLiteral(literal) => return self.initializer(literal.initializer),
                ExprKind::Statements(block, value) => {
                    self.block(block);
                    if let Some(value) = value {
                        self.full_expression(value, |walk| walk.value(value));
                    }
                    return;
                }
                ExprKind::WithBounds(with) => {
                    self.bounds(with.bounds);
                    with.value
                }
            };
        }
    }

    #[inline]
    fn called(&mut self, expr: &Expr, call: &Call) {
        self.lint.check_call(expr, call);
        self.may_have_dead_pointers |= deallocator_of(call).is_some();
        if self.lint.wants(SWAPPED_ARGUMENTS) {
            self.lint.note_argument_order(call, self.function, &mut self.argument_orders);
        }
        if self.lint.wants(MISSING_FORMAT_ATTRIBUTE)
            && let Some(caller) = self.function
        {
            self.lint.suggest_format_attribute(call, caller);
        }
    }

    #[inline]
    fn changed(&mut self, target: &Expr) {
        self.writes += 1;
        self.usage.note_change(target);
    }

    fn binary(&mut self, expr: &Expr, op: BinaryOp, left: &Expr, right: &Expr) {
        self.lint.check_precedence(expr, op, left, right);
        if !op.is_comparison() {
            return self.lint.check_arithmetic(expr, op, left, right);
        }
        self.lint.check_comparison(expr, op, left, right);
        for (pointer, other) in [(left, right), (right, left)] {
            if other.constant.is_some_and(|value| value.is_zero()) {
                self.usage.note_null_test(pointer.as_written(), expr.loc);
            }
        }
    }

    fn conditional(&mut self, expr: &Expr, choice: &Conditional) {
        // In `a * b ?: 1`, the number is the result too.
        if choice.then.is_some() || choice.condition.ty.is_pointer() {
            self.tested(choice.condition);
        }
        self.lint.check_arms(expr, choice);
        if self.lint.wants(DUPLICATED_BRANCHES) {
            self.lint.check_duplicated_arms(expr, choice);
        }
        let truth = known_truth(choice.condition);
        match choice.then {
            Some(then) => self.dead_if(truth == Some(false), |walk| walk.value(then)),
            None => self.lint.check_omitted_arm(expr, choice.condition),
        }
        self.dead_if(truth == Some(true), |walk| walk.value(choice.otherwise));
    }
}
