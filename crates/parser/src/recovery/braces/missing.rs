//! A `{` that is never closed.

use ctyck_diagnostics::Certainty;
use ctyck_source::{Keyword, Span, TokenKind};

use super::{Landmark, LandmarkKind, MAX_SUGGESTIONS, Survey, misindents, misindents_after};
use crate::grammar::{Expected, Grammar};
use crate::recovery::{Edit, synthetic};

impl Grammar<'_, '_> {
    /// Whether the braces that are open at the token `reached` stay open to the end of the unit.
    fn is_left_open(&mut self, reached: usize) -> bool {
        let mut index = self.repairs.start;
        let mut open = 0_usize;
        loop {
            match self.kind_at(index) {
                TokenKind::LeftBrace => open += 1,
                TokenKind::RightBrace => open = open.saturating_sub(1),
                TokenKind::Eof => return open > 0,
                _ => {}
            }
            if open == 0 && index >= reached {
                return false;
            }
            index += 1;
        }
    }

    /// Inserts a `}` if one is missing, and gives `true` then.
    pub(in crate::recovery) fn fix_missing_close(&mut self) -> bool {
        let reached = self.position.max(self.failure.at);
        if self.repairs.are_braces_closed || !self.has_effort_left() || !self.is_left_open(reached) {
            self.repairs.are_braces_closed = true;
            return false;
        }
        let (landmarks, end) = self.landmarks_before_next_function();
        self.spend((self.tokens.len() - self.repairs.start) / 8 + landmarks.len() * 4);
        let found = misindents(&landmarks);
        let by_indentation = found.iter().rev().filter(|misindent| misindent.leaves.is_some()).take(MAX_SUGGESTIONS);
        let stop = self.failure.at;
        let is_at_stop = (self.repairs.start..end).contains(&stop)
            && (self.keyword_at(stop) == Some(Keyword::Else)
                || self.failure.expected == Expected::CommaOr(TokenKind::RightBrace)
                    && matches!(self.kind_at(stop), TokenKind::Semicolon | TokenKind::RightParen));
        let places =
            is_at_stop.then_some(stop).into_iter().chain(by_indentation.map(|misindent| landmarks[misindent.at].index));
        let cost = |&index: &usize| {
            let close = Landmark { index, kind: LandmarkKind::Close, starts_line: false, indent: 0 };
            misindents_after(&landmarks, landmarks.partition_point(|landmark| landmark.index < index), 0, Some(close))
        };
        let index = places.chain([end]).min_by_key(cost).unwrap_or(end);
        let explains_layout = cost(&index) == 0 && self.has_plain_braces(&landmarks);
        self.insert_close(index, &landmarks, explains_layout);
        true
    }

    /// The landmarks up to the start of the next function's definition, or the end of the unit, and that token's index.
    fn landmarks_before_next_function(&mut self) -> (Vec<Landmark>, usize) {
        use TokenKind::*;
        let mut survey = Survey::default();
        let mut index = self.repairs.start;
        let mut statement = self.repairs.start;
        let margin = self.line_at(index).indent;
        loop {
            self.note_landmark(&mut survey, index);
            let kind = self.tokens[index].kind;
            if kind == Eof {
                return (survey.landmarks, index);
            }
            let is_function = kind == LeftBrace
                && survey.open.len() > 1
                && survey.indent <= margin
                && self.tokens[index - 1].kind == RightParen
                && self.starts_specifiers(statement);
            if is_function {
                survey.landmarks.truncate(survey.landmarks.partition_point(|landmark| landmark.index <= statement));
                return (survey.landmarks, statement);
            }
            index += 1;
            if matches!(kind, LeftBrace | RightBrace | Semicolon) {
                statement = index;
            }
        }
    }

    fn insert_close(&mut self, mut index: usize, landmarks: &[Landmark], explains_layout: bool) {
        let mut open = Vec::new();
        for landmark in landmarks.iter().take_while(|landmark| landmark.index < index) {
            match landmark.kind {
                LandmarkKind::Open => open.push(*landmark),
                LandmarkKind::Close => _ = open.pop(),
                _ => {}
            }
        }
        if let Some(extra) = open.last().and_then(|open| self.doubled_open(open.index)) {
            let token = self.tokens[extra];
            if let Some(report) =
                self.syntax_error(extra, token.loc, format_args!("unmatched '{{': it is never closed"))
            {
                report.fix_it(token.span(), "", Certainty::Guess);
            }
            return self.apply(Edit { range: extra..extra + 1, with: Vec::new() }, false);
        }
        let kind_before = |index: usize| self.tokens[index.max(1) - 1].kind;
        let ends_initializer = open.last().is_some_and(|open| kind_before(open.index) == TokenKind::Equal);
        if ends_initializer && kind_before(index) == TokenKind::Semicolon {
            index -= 1;
        }
        let is_outermost = open.len() == 1;
        let next = self.token_at(index);
        let gap = self.gap_before(index);
        let is_own_line = self.starts_line(index);
        let place = if is_own_line { "after this line".to_owned() } else { self.before(index) };
        if let Some(report) = self.syntax_error(index, gap.unwrap_or(next.loc), format_args!("expected '}}' {place}"))
            && let Some(open) = open.last()
        {
            report.note(self.tokens[open.index].loc, format_args!("to close this '{{'"));
            let is_indented =
                landmarks.iter().any(|landmark| landmark.index > open.index && landmark.indent > open.indent);
            // A struct or an initializer would need its `;` too.
            let head = open.index.max(1) - 1;
            let ends_block = matches!(self.tokens[head].kind, TokenKind::RightParen | TokenKind::Colon)
                || self.keyword_at(head) == Some(Keyword::Else);
            let is_enough = !is_own_line || is_indented && ends_block;
            if is_enough && let Some(gap) = gap {
                // People indent a label, and the braces of a `case`, as they please.
                let is_near_label =
                    self.tokens[head].kind == TokenKind::Colon || self.has_label_before(index, landmarks);
                let is_inside_block = self.line_at(index).indent > open.indent;
                let is_certain = explains_layout
                    && !(is_inside_block && is_outermost)
                    && is_own_line
                    && !is_near_label
                    && self.is_gap_blank(index);
                let text = self.closing_text(is_own_line, open.index, open.indent);
                report.fix_it(Span::empty(gap), &text, Certainty::certain_if(is_certain));
            }
        }
        self.apply(Edit { range: index..index, with: vec![synthetic(TokenKind::RightBrace, next)] }, false);
    }

    fn has_label_before(&self, index: usize, landmarks: &[Landmark]) -> bool {
        let last = landmarks.iter().rfind(|landmark| landmark.index < index);
        last.is_some_and(|landmark| landmark.kind == LandmarkKind::Label)
    }

    /// The second `{` of a block that starts with `{{` at the end of a line, if `open` is one of the two.
    fn doubled_open(&mut self, open: usize) -> Option<usize> {
        [open, open + 1].into_iter().find(|&second| second >= 2 && self.is_second_of_two_braces(second))
    }

    fn is_second_of_two_braces(&mut self, second: usize) -> bool {
        let mut is_written_brace =
            |index| self.kind_at(index) == TokenKind::LeftBrace && !self.tokens[index].loc.is_in_macro_body();
        is_written_brace(second - 1)
            && is_written_brace(second)
            && matches!(self.tokens[second - 2].kind, TokenKind::RightParen | TokenKind::Identifier)
            && !self.starts_line(second)
            && self.starts_line(second + 1)
    }

    /// A `}` on a line of its own takes the indentation and the line end of its `{`.
    fn closing_text(&mut self, is_own_line: bool, open: usize, indent: u32) -> String {
        let Some(position) = self.diagnostics.sources().position(self.tokens[open].loc).filter(|_| is_own_line) else {
            return "}".to_owned();
        };
        let text = position.file.text();
        let line = position.file.line_range(position.file.line_of(position.offset));
        let tabs = if text[line.start] == b'\t' { indent / 8 } else { 0 };
        let line_end = match text[line.end..] {
            [b'\r', b'\n', ..] => "\r\n",
            [b'\r', ..] => "\r",
            _ => "\n",
        };
        format!("{line_end}{}{}}}", "\t".repeat(tabs as usize), " ".repeat((indent - tabs * 8) as usize))
    }
}
