//! A `}` that closes nothing.

use ctyck_diagnostics::Certainty;
use ctyck_source::{Span, TokenKind};

use super::{Landmark, LandmarkKind, MAX_SUGGESTIONS, Survey, misindents, misindents_after};
use crate::grammar::Grammar;
use crate::recovery::{Edit, synthetic};

/// A `}` that may be the odd one.
struct Suggestion {
    /// Among the landmarks.
    close: usize,
    /// The token before which its `{` is to be inserted. With none, the `}` is removed.
    body: Option<usize>,
}

impl Suggestion {
    /// How many misindents the edit leaves.
    fn cost(&self, landmarks: &[Landmark]) -> usize {
        let Some(body) = self.body else { return misindents_after(landmarks, self.close, 1, None) };
        let close = landmarks[self.close];
        let open = Landmark { kind: LandmarkKind::Open, starts_line: false, ..close };
        // The `{` of a row comes after the landmark that starts its line.
        let next = if close.starts_line { body } else { body + 1 };
        let at = landmarks.partition_point(|landmark| landmark.index < next);
        misindents_after(landmarks, at.min(self.close), 0, Some(open))
    }
}

impl Grammar<'_, '_> {
    /// Whether the function just read is followed by the rest of its body, which is then repaired.
    #[cold]
    pub(in crate::recovery) fn ends_too_soon(&mut self) -> bool {
        self.line_at(self.position - 1).indent > self.line_at(self.repairs.start).indent && self.fix_excess_close()
    }

    /// Inserts a `{` or removes a `}` if there is one `}` too many, and gives `true` then.
    pub(in crate::recovery) fn fix_excess_close(&mut self) -> bool {
        let Some(landmarks) = self.landmarks_to_excess_close().filter(|_| self.has_effort_left()) else { return false };
        self.spend(landmarks.len() * 4);
        let Some(suggestion) = self.suggestions(&landmarks).min_by_key(|it| it.cost(&landmarks)) else { return false };
        let explains_layout = suggestion.cost(&landmarks) == 0 && self.has_plain_braces(&landmarks);
        let Suggestion { close, body } = suggestion;
        let is_row = !landmarks[close].starts_line;
        let close = landmarks[close].index;
        let token = self.tokens[close];
        let edit = if let Some(index) = body {
            let next = self.tokens[index];
            let (gap, place) = if is_row {
                (None, self.before(index))
            } else {
                (self.gap_before(index), "at the end of this line".to_owned())
            };
            let message = format_args!("expected '{{' {place}");
            if let Some(report) = self.syntax_error(index, gap.unwrap_or(next.loc), message) {
                report.note(token.loc, format_args!("to match this '}}'"));
                if let Some(gap) = gap {
                    let follows_head = self.tokens[index - 1].kind != TokenKind::Colon;
                    let is_certain = explains_layout && follows_head && self.is_gap_blank(index);
                    report.fix_it(Span::empty(gap), " {", Certainty::certain_if(is_certain));
                }
            }
            Edit { range: index..index, with: vec![synthetic(TokenKind::LeftBrace, next)] }
        } else {
            self.syntax_error(close, token.loc, format_args!("unmatched '}}': no '{{' is open"));
            Edit { range: close..close + 1, with: Vec::new() }
        };
        self.apply(edit, false);
        true
    }

    /// Rows of initializers come before blocks, and so win a tie.
    fn suggestions(&self, landmarks: &[Landmark]) -> impl Iterator<Item = Suggestion> {
        let rows = (1..landmarks.len())
            .map(|close| Suggestion { close, body: self.unopened_row(landmarks, close) })
            .filter(|row| row.body.is_some());
        let ends_block = |&at: &usize| at > 0 && landmarks[at].starts_line && landmarks[at].kind == LandmarkKind::Close;
        let misindented_closes = misindents(landmarks).into_iter().map(|misindent| misindent.at).filter(ends_block);
        let blocks = misindented_closes.map(|close| Suggestion { close, body: self.unopened_body(landmarks, close) });
        rows.take(MAX_SUGGESTIONS).chain(blocks.take(MAX_SUGGESTIONS))
    }

    /// The landmarks up to a `}` that closes nothing, if one comes before the next external declaration.
    fn landmarks_to_excess_close(&mut self) -> Option<Vec<Landmark>> {
        let mut survey = Survey::default();
        let mut index = self.repairs.start;
        let margin = self.line_at(index).indent;
        let reached = self.position.max(self.failure.at);
        loop {
            let was_open = !survey.open.is_empty();
            self.note_landmark(&mut survey, index);
            let starts_next = survey.landmarks.last().is_some_and(|landmark| {
                landmark.index == index
                    && landmark.kind == LandmarkKind::Other
                    && landmark.indent <= margin
                    && index >= reached
            });
            let starts_next = starts_next && index > self.repairs.start;
            match self.tokens[index].kind {
                TokenKind::RightBrace if !was_open => {
                    self.token_at(index + 1);
                    return Some(survey.landmarks);
                }
                TokenKind::Eof => return None,
                // On one long line, nothing tells the declarations apart.
                TokenKind::Semicolon if !was_open && index >= reached && survey.indent <= margin => return None,
                _ if starts_next && !was_open => return None,
                _ => index += 1,
            }
        }
    }

    /// The first token of the lines that the `}` at the landmark `close` seems to end, if no `{` comes before them.
    fn unopened_body(&self, landmarks: &[Landmark], close: usize) -> Option<usize> {
        // A `case` in line with the `}` is more likely inside the block than at its head.
        [false, true].into_iter().find_map(|may_be_case| {
            let is_head = |landmark: &Landmark| {
                let is_in_line =
                    landmark.indent == landmarks[close].indent && (may_be_case || landmark.kind != LandmarkKind::Case);
                landmark.starts_line
                    && landmark.kind != LandmarkKind::Label
                    && (is_in_line || landmark.indent < landmarks[close].indent)
            };
            let head = landmarks[..close].iter().rposition(is_head)?;
            let body = landmarks[head + 1..=close].iter().find(|landmark| landmark.starts_line)?.index;
            let ends_head = self.tokens[body - 1].kind;
            (!matches!(ends_head, TokenKind::Semicolon | TokenKind::LeftBrace | TokenKind::RightBrace)).then_some(body)
        })
    }

    /// The first token of the initializer that the `}` at the landmark `close` ends, if that is the only brace of its
    /// line, as in `"name", 1 },`.
    fn unopened_row(&self, landmarks: &[Landmark], close: usize) -> Option<usize> {
        let line = landmarks[close - 1];
        let close = landmarks[close];
        if close.kind != LandmarkKind::Close || close.starts_line || line.kind != LandmarkKind::Other {
            return None;
        }
        match self.tokens.get(close.index + 1)?.kind {
            TokenKind::Comma => Some(line.index),
            TokenKind::Semicolon if self.tokens[line.index].kind == TokenKind::Identifier => {
                (line.index + 1..close.index).find(|&index| self.tokens[index - 1].kind == TokenKind::Equal)
            }
            _ => None,
        }
    }
}
