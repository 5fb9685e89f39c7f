//! Bodies without braces that guard something other than the source's layout suggests.

use ctyck_diagnostics::catalog::{DANGLING_ELSE, DUPLICATED_COND, MISLEADING_INDENTATION, MULTISTATEMENT_MACROS};
use ctyck_diagnostics::warning;
use ctyck_source::{Loc, Name};
use ctyck_typed::{ExprFlags, If, Stmt, StmtKind};
use memchr::{memchr2, memrchr2};

use crate::Lint;
use crate::shape::is_same;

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

impl Lint<'_> {
    pub(crate) fn check_if(&self, chain: &If) {
        let Some(last) = chain.arms.last() else { return };
        match chain.otherwise {
            Some(otherwise) => self.check_empty_body(otherwise, "else"),
            None => self.check_empty_body(&last.body, "if"),
        }
        let has_else = |statement: &Stmt| matches!(statement.kind, StmtKind::If(inner) if inner.otherwise.is_some() || inner.arms.len() > 1);
        // An `if` further in answers for its own body.
        let mut loops = trailing_guards(&last.body).take_while(|guard| matches!(guard.keyword, "for" | "while"));
        if chain.otherwise.is_none()
            && self.wants(DANGLING_ELSE)
            && (has_else(&last.body) || loops.any(|guard| has_else(guard.body)))
        {
            warning!(self.diagnostics, DANGLING_ELSE, last.loc, "the 'else' belongs to the inner 'if'; add braces");
        }
        if self.wants(DUPLICATED_COND) {
            self.check_duplicated_conditions(chain);
        }
    }

    fn check_duplicated_conditions(&self, chain: &If) {
        const LOOK_BACK: usize = 64;
        for (index, arm) in chain.arms.iter().enumerate().filter(|(_, arm)| arm.condition.constant.is_none()) {
            let earlier =
                chain.arms[..=index].iter().rev().take_while(|arm| !arm.condition.is(ExprFlags::SIDE_EFFECTS));
            if let Some(twin) = earlier.skip(1).take(LOOK_BACK).find(|other| is_same(other.condition, arm.condition)) {
                warning!(
                    self.diagnostics,
                    DUPLICATED_COND,
                    arm.condition.start(),
                    "this condition was tested before, so its branch never runs"
                )
                .note(twin.condition.start(), format_args!("it was tested here"));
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
                "the body of this '{keyword}' is empty; write '{{}}' if that is meant"
            );
        }
    }

    pub(crate) fn check_what_follows(&self, statement: &Stmt, next: &Stmt) {
        if matches!(next.kind, StmtKind::Empty)
            || !self.wants(MISLEADING_INDENTATION) && !self.wants(MULTISTATEMENT_MACROS)
        {
            return;
        }
        for guard in trailing_guards(statement).filter(|guard| !matches!(guard.body.kind, StmtKind::Block(_))) {
            let keyword = guard.keyword;
            if let Some(name) = self.macro_that_outruns(guard, next) {
                warning!(
                    self.diagnostics,
                    MULTISTATEMENT_MACROS,
                    guard.body.loc,
                    "the macro '{name}' has several statements, and the '{keyword}' guards only the first"
                );
                return;
            }
            if self.wants(MISLEADING_INDENTATION) && self.is_indented_as_guarded(guard, next.loc) == Some(true) {
                warning!(
                    self.diagnostics,
                    MISLEADING_INDENTATION,
                    guard.loc,
                    "this '{keyword}' does not guard all that is indented under it"
                )
                .note(next.loc, format_args!("this statement is not guarded"));
                return;
            }
        }
    }

    /// The macro that wrote both the body and the next statement, but not the guard.
    fn macro_that_outruns(&self, guard: Guard, next: &Stmt) -> Option<Name> {
        // A statement may start with one of the macro's arguments, but its operator is the macro's own.
        let written_at =
            |statement: &Stmt| if let StmtKind::Expr(expr) = statement.kind { expr.loc } else { statement.loc };
        let (body, next) = (written_at(guard.body), written_at(next));
        if !body.is_in_macro_body() || !next.is_in_macro_body() {
            return None;
        }
        let sources = self.diagnostics.sources();
        let uses = |loc| std::iter::successors(sources.expansion(loc), |inner| sources.expansion(inner.used_at));
        let shared = uses(body).find(|one| uses(next).any(|other| other.used_at == one.used_at))?;
        let is_argument = !guard.loc.is_in_macro_body() && self.is_from_macro(guard.loc);
        (!is_argument && uses(guard.loc).all(|other| other.used_at != shared.used_at)).then_some(shared.name)
    }

    fn is_indented_as_guarded(&self, guard: Guard, next: Loc) -> Option<bool> {
        let sources = self.diagnostics.sources();
        let [guard_loc, body_loc, next_loc] = [guard.loc, guard.body.loc, next].map(|loc| sources.used_at(loc).raw());
        // Generated code, with its line markers, is not laid out for a reader.
        let (file, guard_at, false) = sources.text_at(Loc::from_raw(guard_loc))? else { return None };
        let offset_of = |loc: u32| Some((guard_at + loc.checked_sub(guard_loc)?) as usize);
        let (text, guard_at) = (file.text(), guard_at as usize);
        let (body_at, next_at) = (offset_of(body_loc)?, offset_of(next_loc).filter(|&at| at < text.len())?);
        if guard_at == body_at || body_at >= next_at {
            return None;
        }
        let is_on_one_line = |from: usize, to: usize| memchr2(b'\n', b'\r', &text[from..to]).is_none();

        let guard_place = Place::of(text, guard_at)?;
        let is_misleading = if is_on_one_line(body_at, next_at) {
            !is_on_one_line(guard_at, body_at) || guard_place.starts_line()
        } else {
            let next_place = Place::of(text, next_at).filter(|place| place.starts_line())?;
            if next_place.column <= guard_place.indent {
                let is_stray_semicolon =
                    matches!(guard.body.kind, StmtKind::Empty) && is_on_one_line(guard_at, body_at);
                is_stray_semicolon && next_place.column == guard_place.indent && text[next_at] == b'{'
            } else if matches!(guard.body.kind, StmtKind::Empty) && is_on_one_line(guard_at, body_at) {
                true
            } else {
                let body_place = Place::of(text, body_at)?;
                next_place.column == body_place.column
                    && body_place.indent > guard_place.indent
                    && body_place.column != guard_place.column
                    && !has_unindented_line(&text[body_at..next_at], body_place.column)
            }
        };
        // The layout of a macro's arguments says nothing of where they end up.
        let is_argument = |loc: Loc| !loc.is_in_macro_body() && self.is_from_macro(loc);
        Some(is_misleading && !guard.loc.is_in_macro_body() && !is_argument(guard.loc) && !is_argument(next))
    }
}

/// Where a token stands on its line, in columns as an editor shows them.
#[derive(Clone, Copy)]
struct Place {
    column: usize,
    /// Of the first token on the line.
    indent: usize,
}

impl Place {
    /// `None` far into a line, which nobody has laid out.
    fn of(text: &[u8], at: usize) -> Option<Place> {
        const LONGEST_LINE: usize = 400;
        let before = &text[at.saturating_sub(LONGEST_LINE)..at];
        let start = memrchr2(b'\n', b'\r', before).map(|newline| newline + 1).or((at <= LONGEST_LINE).then_some(0))?;
        Some(Place { column: width(&before[start..]), indent: width(leading_blanks(&before[start..])) })
    }

    fn starts_line(self) -> bool {
        self.column == self.indent
    }
}

fn leading_blanks(line: &[u8]) -> &[u8] {
    &line[..line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()]
}

fn width(text: &[u8]) -> usize {
    text.iter().fold(0, |column, &byte| if byte == b'\t' { (column / 8 + 1) * 8 } else { column + 1 })
}

/// An `#if` or a label between two statements shows the reader that they are apart.
fn has_unindented_line(between: &[u8], column: usize) -> bool {
    let mut lines = between.split(|byte| matches!(byte, b'\n' | b'\r')).skip(1);
    lines.any(|line| leading_blanks(line).len() < line.len() && width(leading_blanks(line)) < column)
}
