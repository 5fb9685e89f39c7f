//! Branches that do the same. Code from a macro is taken to differ, since it may in another configuration.

use ctyck_diagnostics::warning;
use ctyck_typed::{Conditional, Expr, ExprKind, If, Stmt, StmtKind, is_same_operation};

use crate::Lint;
use crate::form::MAX_DEPTH;

/// What a branch holds, without its braces.
fn contents<'s, 'a>(branch: &'s Stmt<'a>) -> &'s [Stmt<'a>] {
    if let StmtKind::Block(block) = branch.kind { block.statements } else { std::slice::from_ref(branch) }
}

fn all_pairs<T>(a: &[T], b: &[T], same: impl Fn(&T, &T) -> bool) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
}

fn both<T>(a: Option<T>, b: Option<T>, same: impl Fn(T, T) -> bool) -> bool {
    match (a, b) {
        (Some(a), Some(b)) => same(a, b),
        (a, b) => a.is_none() && b.is_none(),
    }
}

impl Lint<'_> {
    pub(crate) fn check_duplicated_branches(&self, chain: &If) {
        let (Some(last), Some(otherwise)) = (chain.arms.last(), chain.otherwise) else { return };
        let does_something = contents(otherwise).iter().any(|statement| !matches!(statement.kind, StmtKind::Empty));
        if does_something && self.is_same_branch(&last.body, otherwise, MAX_DEPTH) {
            warning!(self.diagnostics, DUPLICATED_BRANCHES, last.loc, "both branches of this 'if' are the same");
        }
    }

    pub(crate) fn check_duplicated_arms(&self, expr: &Expr, choice: &Conditional) {
        if !self.is_from_macro(expr.loc)
            && choice.then.is_some_and(|then| self.does_same(then, choice.otherwise, MAX_DEPTH))
        {
            warning!(self.diagnostics, DUPLICATED_BRANCHES, expr.loc, "both arms of this '?:' are the same");
        }
    }

    fn is_same_branch(&self, a: &Stmt, b: &Stmt, depth: u32) -> bool {
        let same_value = |a: &Expr, b: &Expr| self.does_same(a, b, MAX_DEPTH);
        let same_branch = |a: &Stmt, b: &Stmt| self.is_same_branch(a, b, depth - 1);
        let same_statement = |a: &Stmt, b: &Stmt| match (a.kind, b.kind) {
            _ if self.is_from_macro(a.loc) || self.is_from_macro(b.loc) => false,
            (StmtKind::Expr(a), StmtKind::Expr(b)) => same_value(a, b),
            (StmtKind::Return(a), StmtKind::Return(b)) => both(a, b, same_value),
            (StmtKind::Goto(a), StmtKind::Goto(b)) => a == b,
            (StmtKind::Block(_), StmtKind::Block(_)) => same_branch(a, b),
            (StmtKind::If(a), StmtKind::If(b)) => {
                all_pairs(a.arms, b.arms, |a, b| same_value(a.condition, b.condition) && same_branch(&a.body, &b.body))
                    && both(a.otherwise, b.otherwise, same_branch)
            }
            (StmtKind::Break, StmtKind::Break) | (StmtKind::Continue, StmtKind::Continue) => true,
            (StmtKind::Empty, StmtKind::Empty) => true,
            _ => false,
        };
        depth > 0 && all_pairs(contents(a), contents(b), same_statement)
    }

    fn does_same(&self, a: &Expr, b: &Expr, depth: u32) -> bool {
        use ExprKind::*;
        if depth == 0 || self.is_from_macro(a.loc) || self.is_from_macro(b.loc) {
            return false;
        }
        let same = |a: &Expr, b: &Expr| self.does_same(a, b, depth - 1);
        match (a.kind, b.kind) {
            (Assign(a, c), Assign(b, d)) | (Comma(a, c), Comma(b, d)) => same(a, b) && same(c, d),
            (CompoundAssign(a), CompoundAssign(b)) => {
                a.op == b.op && same(a.target, b.target) && same(a.value, b.value)
            }
            (Step(one, a), Step(other, b)) => one == other && same(a, b),
            (Call(a), Call(b)) => same(a.callee, b.callee) && all_pairs(a.arguments, b.arguments, |a, b| same(a, b)),
            (Conditional(a), Conditional(b)) => {
                same(a.condition, b.condition) && both(a.then, b.then, same) && same(a.otherwise, b.otherwise)
            }
            (String(a), String(b)) => a.bytes == b.bytes,
            // Constants that are equal here, such as two sizes, may differ on another target.
            (Binary(one, a, c), Binary(other, b, d)) => one == other && same(a, b) && same(c, d),
            (Symbol(a), Symbol(b)) => a == b,
            (Measure(a), Measure(b)) => a.ty == b.ty,
            (Convert(one), Convert(other)) => a.ty.is_same_unqualified(b.ty) && same(one, other),
            _ => std::mem::discriminant(&a.kind) == std::mem::discriminant(&b.kind) && is_same_operation(a, b, same),
        }
    }
}
