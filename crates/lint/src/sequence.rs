//! Objects that one expression changes twice, or changes and reads, with no order between the two (C17 6.5p2).

use std::ops::Range;

use ctyck_diagnostics::warning;
use ctyck_typed::{Expr, ExprFlags, ExprKind, is_same, known_truth};

use crate::Lint;
use crate::form::describe;

/// Pairs are compared one by one, so an expression with more nodes than this is skipped.
const MAX_NODES: u32 = 400;

#[derive(Clone, Copy)]
struct ObjectAccess<'e, 'a> {
    lvalue: &'e Expr<'a>,
    is_write: bool,
    /// A sequence point lies between this and the value of the operand that holds it.
    is_complete: bool,
}

struct Accesses<'e, 'a> {
    list: Vec<ObjectAccess<'e, 'a>>,
    nodes_left: u32,
}

/// Why the search ended early.
enum Stop<'e, 'a> {
    Conflict(&'e Expr<'a>),
    TooLarge,
}

type Search<'e, 'a, T = ()> = Result<T, Stop<'e, 'a>>;

impl Lint<'_> {
    pub(crate) fn check_sequencing(&self, expr: &Expr) {
        let mut accesses = Accesses { list: Vec::with_capacity(16), nodes_left: MAX_NODES };
        if let Err(Stop::Conflict(lvalue)) = accesses.evaluate(expr) {
            let object = describe(lvalue);
            warning!(
                self.diagnostics,
                SEQUENCE_POINT,
                lvalue.start(),
                "unsequenced modification: {object} is changed and used again with no sequence point between"
            );
        }
    }
}

impl<'e, 'a: 'e> Accesses<'e, 'a> {
    /// Appends the accesses that computing the value makes.
    fn evaluate(&mut self, expr: &'e Expr<'a>) -> Search<'e, 'a> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Stop::TooLarge)?;
        let start = self.list.len();
        match expr.kind {
            _ if expr.constant.is_some() => {}
            _ if expr.is(ExprFlags::LVALUE) => {
                self.designate(expr)?;
                self.list.push(ObjectAccess { lvalue: expr, is_write: false, is_complete: false });
            }
            ExprKind::AddressOf(lvalue) | ExprKind::Decay(lvalue) => self.designate(lvalue)?,
            ExprKind::Convert(inner) | ExprKind::Unary(_, inner) | ExprKind::Member(inner, _) => {
                self.evaluate(inner)?
            }
            ExprKind::Binary(_, left, right) => self.unordered([left, right])?,
            ExprKind::Call(call) => self.called(std::iter::once(call.callee).chain(call.arguments.iter().copied()))?,
            ExprKind::Builtin(call) => self.called(call.arguments.iter().copied())?,
            ExprKind::Comma(left, right) | ExprKind::And(left, right) | ExprKind::Or(left, right) => {
                self.evaluate(left)?;
                self.complete(start);
                let is_skipped = match expr.kind {
                    ExprKind::And(..) => known_truth(left) == Some(false),
                    ExprKind::Or(..) => known_truth(left) == Some(true),
                    _ => false,
                };
                if !is_skipped {
                    self.evaluate(right)?;
                }
            }
            ExprKind::Conditional(choice) => {
                self.evaluate(choice.condition)?;
                self.complete(start);
                for (arm, truth) in [(choice.then, true), (Some(choice.otherwise), false)] {
                    if let Some(arm) = arm
                        && known_truth(choice.condition) != Some(!truth)
                    {
                        self.evaluate(arm)?;
                    }
                }
            }
            ExprKind::Assign(target, value) => self.change(target, Some(value), false)?,
            ExprKind::CompoundAssign(assign) => self.change(assign.target, Some(assign.value), true)?,
            ExprKind::Step(_, target) => self.change(target, None, true)?,
            _ => {}
        }
        Ok(())
    }

    /// Appends the accesses that finding an lvalue's object makes.
    fn designate(&mut self, lvalue: &'e Expr<'a>) -> Search<'e, 'a> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Stop::TooLarge)?;
        match lvalue.kind {
            ExprKind::Member(base, _) | ExprKind::Unary(_, base) => self.designate(base),
            ExprKind::Dereference(pointer) => self.evaluate(pointer),
            ExprKind::Index(base, index) => self.unordered([base, index]),
            _ if lvalue.is(ExprFlags::LVALUE) => Ok(()),
            _ => self.evaluate(lvalue),
        }
    }

    fn unordered(&mut self, operands: impl IntoIterator<Item = &'e Expr<'a>>) -> Search<'e, 'a> {
        let start = self.list.len();
        for operand in operands {
            let middle = self.list.len();
            self.evaluate(operand)?;
            self.compare(start..middle)?;
        }
        Ok(())
    }

    fn called(&mut self, operands: impl IntoIterator<Item = &'e Expr<'a>>) -> Search<'e, 'a> {
        let start = self.list.len();
        self.unordered(operands)?;
        self.complete(start);
        Ok(())
    }

    fn change(&mut self, target: &'e Expr<'a>, value: Option<&'e Expr<'a>>, also_reads: bool) -> Search<'e, 'a> {
        let start = self.list.len();
        if also_reads {
            self.evaluate(target)?;
        } else {
            self.designate(target)?;
        }
        let middle = self.list.len();
        if let Some(value) = value {
            self.evaluate(value)?;
            self.compare(start..middle)?;
        }
        // The store follows the operands' values, but not their side effects.
        let is_pending_write =
            |access: &ObjectAccess| access.is_write && !access.is_complete && is_same(access.lvalue, target);
        if self.list[start..].iter().any(is_pending_write) {
            return Err(Stop::Conflict(target));
        }
        self.list.push(ObjectAccess { lvalue: target, is_write: true, is_complete: false });
        Ok(())
    }

    fn complete(&mut self, start: usize) {
        for access in &mut self.list[start..] {
            access.is_complete = true;
        }
    }

    /// Looks for a conflict between the accesses in `earlier` and those after it.
    fn compare(&self, earlier: Range<usize>) -> Search<'e, 'a> {
        for later in &self.list[earlier.end..] {
            let conflicts =
                |access: &&ObjectAccess| (access.is_write || later.is_write) && is_same(access.lvalue, later.lvalue);
            if let Some(access) = self.list[earlier.clone()].iter().find(conflicts) {
                return Err(Stop::Conflict(if later.is_write { later.lvalue } else { access.lvalue }));
            }
        }
        Ok(())
    }
}
