//! Whether a repair is the one possible reading of the code, so that `--fix` may apply it.
//!
//! A *rival* is another edit of one token that repairs the statement too, and gives other tokens. A repair with a rival
//! is a guess, unless the rival is code that nobody writes, or one that the checker can rule out.

use std::mem;
use std::ops::Range;

use ctyck_diagnostics::{Certainty, Statement};
use ctyck_source::Keyword;
use ctyck_source::TokenKind::{self, *};

use super::candidates::{closer_of, is_closer};
use super::trial::HORIZON;
use super::{Edit, Start, synthetic, synthetic_keyword};
use crate::grammar::Grammar;

/// In tokens read. Past it, the fixes of a unit are guesses.
const MAX_EFFORT: usize = 4_000_000;

/// In tokens, the longest statement that is searched for rivals.
const MAX_STATEMENT: usize = 160;

/// `+` stands for every binary operator, `.` for `->` too, and an identifier for every operand.
const INSERTED: [TokenKind; 12] =
    [Semicolon, Comma, RightParen, RightBracket, Plus, Equal, Colon, Dot, LeftParen, LeftBracket, Question, Identifier];

/// How much a rival counts against a repair.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Threat {
    None,
    /// It gives a call another number of arguments.
    IfOpenArity,
    Real,
}

impl Grammar<'_, '_> {
    pub(super) fn certainty(&mut self, repair: &Edit, start: Start) -> Certainty {
        let effort = mem::replace(&mut self.state.effort, self.state.effort_on_rivals);
        let certainty = self.judge(repair, start);
        self.state.effort_on_rivals = mem::replace(&mut self.state.effort, effort);
        certainty
    }

    fn judge(&mut self, repair: &Edit, start: Start) -> Certainty {
        let at = repair.range.start;
        let first = self.statement_start(start, at);
        let is_placed = !repair.range.is_empty() || self.is_gap_blank(at);
        let is_one_token = repair.with.len() <= 1;
        // `els` alone on a line may be a label or a misspelt `else`, and `fooint` may have had a `(` in it.
        let is_opening = repair.with.first().is_some_and(|token| matches!(token.kind, LeftParen | LeftBracket));
        let follows_unknown = at > first && (at == first + 1 || is_opening) && self.is_undeclared(at - 1);
        let is_affordable = self.state.effort < MAX_EFFORT && self.failure.at - first <= MAX_STATEMENT;
        if !is_placed || !is_one_token || follows_unknown || !is_affordable {
            return Certainty::Guess;
        }
        // `if (NEG(a + b) {` may be `if (NEG(a) + b) {`, and no rival can be tried inside a macro call.
        if repair.with.first().is_some_and(|token| token.kind == RightParen) && self.follows_macro_call(at) {
            return Certainty::Guess;
        }
        // A macro that lacks a brace makes the statements after it look wrong too.
        let earlier = self.repairs.start.min(first)..first;
        self.spend(earlier.len() / 8);
        if self.has_unbalanced_macro(earlier) || self.has_unbalanced_macro(first..at) {
            return Certainty::Guess;
        }

        // Another error may follow closely, so the grammar need not read far.
        let progress = self.progress(repair, start);
        let stop = repair.range.end.max(self.failure.at);
        let reads_up_to = |index: usize| progress == HORIZON || stop + progress >= index;
        let last = self.statement_end(stop);
        let statement = Statement { first: self.tokens[first].loc, last: self.token_at(last).loc, is_on_trial: true };
        if self.ends_statement_by_layout(repair, start) && reads_up_to(self.next_line(stop)) {
            let is_clear_cut = self.keyword_at(at).is_some() || matches!(self.kind_at(at), RightBrace | Eof);
            let statement = Statement { is_on_trial: false, ..statement };
            return if is_clear_cut { Certainty::Certain } else { Certainty::IfValid(statement) };
        }
        if !reads_up_to(last + 1) {
            return Certainty::Guess;
        }
        match self.worst_threat(repair, progress, first, start) {
            Threat::None => Certainty::IfValid(statement),
            Threat::IfOpenArity => Certainty::IfFixedArity(statement),
            Threat::Real => Certainty::Guess,
        }
    }

    /// Then the bracket that is missing may be missing from a macro's definition.
    pub(super) fn has_unbalanced_macro(&self, tokens: Range<usize>) -> bool {
        let of_macros = self.tokens[tokens].iter().filter(|token| token.loc.is_in_macro_body());
        let opening = of_macros.clone().filter(|token| closer_of(token.kind).is_some()).count();
        opening != of_macros.filter(|token| is_closer(token.kind)).count()
    }

    fn statement_start(&self, start: Start, at: usize) -> usize {
        // A `;` of a `for`, or the `}` of a compound literal, may stand inside a parenthesis that is still open.
        let open = self.open_brackets(start, at).into_iter().take_while(|&open| self.tokens[open].kind != LeftBrace);
        let at = open.last().unwrap_or(at);
        let ends_statement = |&index: &usize| matches!(self.tokens[index].kind, Semicolon | LeftBrace | RightBrace);
        (start.position..at).rfind(ends_statement).map_or(start.position, |end| end + 1)
    }

    fn statement_end(&mut self, at: usize) -> usize {
        let mut index = at;
        while index < at + MAX_STATEMENT && !matches!(self.kind_at(index), Semicolon | LeftBrace | RightBrace | Eof) {
            index += 1;
        }
        index
    }

    /// Whether the repair is a `;` at the end of a line, and the next line is not indented as a continuation would be.
    fn ends_statement_by_layout(&mut self, repair: &Edit, start: Start) -> bool {
        let at = repair.range.start;
        let is_semicolon = repair.range.is_empty() && repair.with[0].kind == Semicolon;
        if !is_semicolon || !self.starts_line(at) || self.is_in_parentheses(start, at) {
            return false;
        }
        let first_line = self.first_line_of_statement(start, at);
        self.kind_at(at) == Eof || self.line_at(at).indent <= self.line_at(first_line).indent
    }

    fn is_in_parentheses(&self, start: Start, at: usize) -> bool {
        self.open_brackets(start, at).first().is_some_and(|&open| self.tokens[open].kind != LeftBrace)
    }

    /// The body of an `if` or a loop, or what follows a label, counts as a statement if it has a line of its own.
    fn first_line_of_statement(&mut self, start: Start, at: usize) -> usize {
        let first = self.after_last(start.position, at, &[Semicolon]);
        let has_conditional = self.tokens[first..at].iter().any(|token| token.kind == Question);
        for index in (first + 1..at).rev().take(MAX_STATEMENT) {
            let follows_head = match self.tokens[index - 1].kind {
                RightParen => self.closes_condition(first, index - 1),
                Colon => !has_conditional,
                _ => matches!(self.keyword_at(index - 1), Some(Keyword::Else | Keyword::Do)),
            };
            if follows_head && self.starts_line(index) {
                return index;
            }
        }
        first
    }

    fn closes_condition(&mut self, first: usize, close: usize) -> bool {
        let Some(open) = self.enclosing_paren(first, close).filter(|&open| open > first) else { return false };
        matches!(self.keyword_at(open - 1), Some(Keyword::If | Keyword::While | Keyword::For))
    }

    /// The innermost bracket that is open at `index`, if it is a `(`.
    fn enclosing_paren(&self, first: usize, index: usize) -> Option<usize> {
        let mut closed = 0_usize;
        for at in (first..index).rev() {
            match self.tokens[at].kind {
                RightParen | RightBracket | RightBrace => closed += 1,
                LeftParen if closed == 0 => return Some(at),
                LeftBracket | LeftBrace if closed == 0 => return None,
                LeftParen | LeftBracket | LeftBrace => closed -= 1,
                _ => {}
            }
        }
        None
    }

    fn worst_threat(&mut self, repair: &Edit, progress: usize, first: usize, start: Start) -> Threat {
        let mut worst = Threat::None;
        for rival in self.edits_of_one_token(first) {
            if self.state.effort >= MAX_EFFORT {
                return Threat::Real;
            }
            let threat = self.threat_of(&rival, repair, first);
            if threat > worst && !self.has_same_result(&rival, repair) && self.progress(&rival, start) >= progress {
                worst = threat;
            }
            if worst == Threat::Real {
                break;
            }
        }
        worst
    }

    /// Those nearest to the stop come first.
    fn edits_of_one_token(&self, first: usize) -> Vec<Edit> {
        let mut edits = Vec::new();
        for index in (first..=self.failure.at).rev() {
            let token = self.tokens[index];
            for kind in INSERTED {
                let is_operand = kind == Identifier;
                let new = if is_operand { synthetic_keyword(Keyword::Skipped, token) } else { synthetic(kind, token) };
                edits.push(Edit { range: index..index, with: vec![new] });
            }
            // A stray word is no typo of one key, unless it is doubled.
            let before = self.tokens[index.max(1) - 1];
            let is_doubled =
                index > first && token.kind == Identifier && before.kind == Identifier && before.name() == token.name();
            if token.kind.punctuator().is_some() || is_doubled {
                edits.push(Edit { range: index..index + 1, with: Vec::new() });
            }
        }
        edits
    }

    /// As when a token is put in, or taken out, anywhere in a run of its like.
    fn has_same_result(&self, a: &Edit, b: &Edit) -> bool {
        let from = a.range.start.min(b.range.start);
        let to = a.range.end.max(b.range.end);
        let result = |edit: &Edit| {
            let tokens = [&self.tokens[from..edit.range.start], &edit.with, &self.tokens[edit.range.end..to]].concat();
            Vec::from_iter(tokens.iter().map(|token| token.kind))
        };
        result(a) == result(b)
    }

    fn threat_of(&mut self, rival: &Edit, repair: &Edit, first: usize) -> Threat {
        let inserted = |edit: &Edit| edit.with.first().filter(|_| edit.range.is_empty()).map(|token| token.kind);
        let at = repair.range.start;
        let rival_at = rival.range.start;
        let Some(call) = self.enclosing_paren(first, at).filter(|&open| self.opens_call(first, open)) else {
            return Threat::Real;
        };
        match (inserted(repair), inserted(rival)) {
            // `printf("%d" n)` lacks no operator.
            (Some(Comma), Some(Plus | Equal | Dot)) if rival_at == at && self.tokens[at - 1].kind == String => {
                Threat::None
            }
            (Some(Comma), Some(_)) if rival_at == at => Threat::IfOpenArity,
            // If the name can be called, it is no operand of `*` or `-`.
            (Some(RightParen), None) if rival_at == call => Threat::None,
            (Some(RightParen), Some(RightParen)) if self.enclosing_paren(first, rival_at) == Some(call) => {
                self.threat_of_earlier_close(first, call, rival_at, at)
            }
            _ => Threat::Real,
        }
    }

    fn opens_call(&mut self, first: usize, open: usize) -> bool {
        open > first && self.tokens[open - 1].kind == Identifier && self.keyword_at(open - 1).is_none()
    }

    /// The repair closes the call whose `(` is at `open` before the token `at`, and its rival before `close`.
    fn threat_of_earlier_close(&mut self, first: usize, open: usize, close: usize, at: usize) -> Threat {
        if close > at {
            return Threat::Real;
        }
        // `f(g)(x)`: if `g` can be called, `f(g(x))` is meant.
        if self.tokens[close].kind == LeftParen && self.opens_call(first, close) {
            return Threat::None;
        }
        let has_effect = self.tokens[close..at].iter().any(|token| is_assignment_or_call(token.kind));
        let is_whole_statement = open == first + 1 && self.kind_at(at) == Semicolon;
        let is_outermost = self.tokens[first..open].iter().all(|token| token.kind != LeftParen);
        let makes_comma_operator = self.tokens[close].kind == Comma && is_outermost && self.kind_at(at) == Semicolon;
        if !has_effect && (is_whole_statement || makes_comma_operator) {
            return Threat::None;
        }
        let is_own_comma =
            |index: usize| self.tokens[index].kind == Comma && self.enclosing_paren(first, index) == Some(open);
        let drops_argument = close == open + 1 || (close..at).any(is_own_comma);
        if drops_argument { Threat::IfOpenArity } else { Threat::Real }
    }
}

fn is_assignment_or_call(kind: TokenKind) -> bool {
    let is_comparison = matches!(kind, EqualEqual | BangEqual | LessEqual | GreaterEqual);
    let assigns = !is_comparison && kind.punctuator().is_some_and(|text| text.ends_with('='));
    assigns || matches!(kind, PlusPlus | MinusMinus | LeftParen)
}
