//! `if`, `else` and loops that guard something other than was meant.

use ctyck_diagnostics::catalog::{
    DANGLING_ELSE, DUPLICATED_BRANCHES, DUPLICATED_COND, MISLEADING_INDENTATION, MULTISTATEMENT_MACROS,
};
use ctyck_diagnostics::warning;
use ctyck_source::{Loc, Name};
use ctyck_typed::{ExprFlags, If, Stmt, StmtKind, is_same};

use crate::Lint;
use crate::indentation::GuardedText;

/// A keyword and the statement that it governs.
#[derive(Clone, Copy)]
struct Guard<'s, 'a> {
    keyword: &'static str,
    loc: Loc,
    body: &'s Stmt<'a>,
}

/// The guard whose body ends the statement.
fn last_guard<'s, 'a>(statement: &'s Stmt<'a>) -> Option<Guard<'s, 'a>> {
    let (keyword, loc, body) = match statement.kind {
        StmtKind::If(chain) => match (chain.arms.last()?, chain.otherwise) {
            (arm, Some(otherwise)) => ("else", arm.else_loc?, otherwise),
            (arm, None) => ("if", arm.loc, &arm.body),
        },
        StmtKind::While { body, .. } => ("while", statement.loc, body),
        StmtKind::For(parts) => ("for", statement.loc, &parts.body),
        StmtKind::Labeled(labeled) => return last_guard(labeled.statement?),
        _ => return None,
    };
    Some(Guard { keyword, loc, body })
}

fn trailing_guards<'s, 'a>(statement: &'s Stmt<'a>) -> impl Iterator<Item = Guard<'s, 'a>> {
    std::iter::successors(last_guard(statement), |guard| last_guard(guard.body))
}

fn ends_with_else(body: &Stmt) -> bool {
    let has_else = |statement: &Stmt| match statement.kind {
        StmtKind::If(inner) => inner.otherwise.is_some() || inner.arms.len() > 1,
        _ => false,
    };
    // An `if` further in answers for its own body.
    let mut loops = trailing_guards(body).take_while(|guard| matches!(guard.keyword, "for" | "while"));
    has_else(body) || loops.any(|guard| has_else(guard.body))
}

impl Lint<'_> {
    pub(crate) fn check_if(&self, chain: &If) {
        let Some(last) = chain.arms.last() else { return };
        match chain.otherwise {
            Some(otherwise) => self.check_empty_body(otherwise, "else"),
            None => self.check_empty_body(&last.body, "if"),
        }
        if chain.otherwise.is_none() && self.wants(DANGLING_ELSE) && ends_with_else(&last.body) {
            warning!(
                self.diagnostics,
                DANGLING_ELSE,
                last.loc,
                "dangling 'else': it belongs to the inner 'if'; add braces"
            );
        }
        if self.wants(DUPLICATED_BRANCHES) {
            self.check_duplicated_branches(chain);
        }
        if self.wants(DUPLICATED_COND) {
            self.check_duplicated_conditions(chain);
        }
    }

    fn check_duplicated_conditions(&self, chain: &If) {
        const MAX_EARLIER_ARMS: usize = 64;
        for (index, arm) in chain.arms.iter().enumerate().filter(|(_, arm)| arm.condition.constant.is_none()) {
            let earlier =
                chain.arms[..=index].iter().rev().take_while(|arm| !arm.condition.is(ExprFlags::SIDE_EFFECTS));
            let first = earlier.skip(1).take(MAX_EARLIER_ARMS).find(|other| is_same(other.condition, arm.condition));
            if let Some(first) = first {
                warning!(
                    self.diagnostics,
                    DUPLICATED_COND,
                    arm.condition.start(),
                    "duplicate condition: it was tested before, so this branch never runs"
                )
                .note(first.condition.start(), format_args!("it was tested here"));
            }
        }
    }

    #[inline]
    pub(crate) fn check_empty_body(&self, body: &Stmt, keyword: &str) {
        if matches!(body.kind, StmtKind::Empty) {
            warning!(
                self.diagnostics,
                EMPTY_BODY,
                body.loc,
                "empty body of '{keyword}'; write '{{}}' if that is intended"
            );
        }
    }

    pub(crate) fn check_what_follows(&self, statement: &Stmt, next: &Stmt) {
        let is_wanted = self.wants(MISLEADING_INDENTATION) || self.wants(MULTISTATEMENT_MACROS);
        if !is_wanted || matches!(next.kind, StmtKind::Empty) {
            return;
        }
        for guard in trailing_guards(statement).filter(|guard| !matches!(guard.body.kind, StmtKind::Block(_))) {
            let keyword = guard.keyword;
            if let Some(name) = self.partly_guarded_macro(guard, next) {
                warning!(
                    self.diagnostics,
                    MULTISTATEMENT_MACROS,
                    guard.body.loc,
                    "multi-statement macro '{name}' without braces: the '{keyword}' guards only its first statement"
                );
                return;
            }
            if self.wants(MISLEADING_INDENTATION) && self.is_indented_as_guarded(guard, next.loc) {
                warning!(
                    self.diagnostics,
                    MISLEADING_INDENTATION,
                    guard.loc,
                    "misleading indentation: this '{keyword}' does not guard all that is indented under it"
                )
                .note(next.loc, format_args!("this statement is not guarded"));
                return;
            }
        }
    }

    /// The macro that wrote both the body and the next statement, but not the guard.
    fn partly_guarded_macro(&self, guard: Guard, next: &Stmt) -> Option<Name> {
        // A statement may start with one of the macro's arguments, but its operator is the macro's own.
        let written_at =
            |statement: &Stmt| if let StmtKind::Expr(expr) = statement.kind { expr.loc } else { statement.loc };
        let body = written_at(guard.body);
        let next = written_at(next);
        if !body.is_in_macro_body() || !next.is_in_macro_body() {
            return None;
        }
        let sources = self.diagnostics.sources();
        let uses = |loc| std::iter::successors(sources.expansion(loc), |inner| sources.expansion(inner.used_at));
        let shared = uses(body).find(|one| uses(next).any(|other| other.used_at == one.used_at))?;
        let holds_guard =
            self.is_in_macro_argument(guard.loc) || uses(guard.loc).any(|other| other.used_at == shared.used_at);
        if holds_guard { None } else { Some(shared.name) }
    }

    fn is_indented_as_guarded(&self, guard: Guard, next: Loc) -> bool {
        let has_empty_body = matches!(guard.body.kind, StmtKind::Empty);
        let text = GuardedText::new(self.diagnostics.sources(), guard.loc, guard.body.loc, next);
        let is_misleading = text.and_then(|text| text.is_misleading(has_empty_body)).unwrap_or(false);
        // The layout of a macro's arguments says nothing of where they end up.
        is_misleading
            && !guard.loc.is_in_macro_body()
            && !self.is_in_macro_argument(guard.loc)
            && !self.is_in_macro_argument(next)
    }
}
