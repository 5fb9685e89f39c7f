//! A `}` that closes nothing.

use ctyck_source::{Span, TokenKind};

use super::{MAX_SUGGESTIONS, Spot, SpotKind, Survey, oddities, oddities_after};
use crate::grammar::Grammar;
use crate::recovery::{Edit, made_up};

impl Grammar<'_, '_> {
    /// Whether the function just read is followed by the rest of its body, which is then mended.
    #[cold]
    pub(in crate::recovery) fn ends_too_soon(&mut self) -> bool {
        self.line_at(self.position - 1).indent > self.line_at(self.repairs.start).indent && self.mend_excess_close()
    }

    /// Inserts a `{` or removes a `}` if there is one `}` too many, and gives `true` then.
    pub(in crate::recovery) fn mend_excess_close(&mut self) -> bool {
        let Some(spots) = self.spots_to_excess_close().filter(|_| self.has_effort_left()) else { return false };
        self.spend(spots.len() * 4);
        let ends_lines =
            oddities(&spots).into_iter().map(|oddity| oddity.at).filter(|&at| spots[at].starts_line && at > 0);
        let ends_lines = ends_lines.filter(|&at| spots[at].kind == SpotKind::Close).take(MAX_SUGGESTIONS);
        let ends_lines = ends_lines.map(|close| (close, self.unopened_body(&spots, close)));
        let ends_rows = (1..spots.len()).filter_map(|close| Some((close, Some(self.unopened_row(&spots, close)?))));
        let cost = |&(close, body): &(usize, Option<usize>)| match body {
            Some(index) => {
                let open = Spot { kind: SpotKind::Open, starts_line: false, ..spots[close] };
                let at = spots.partition_point(|spot| spot.index < index + usize::from(!spots[close].starts_line));
                oddities_after(&spots, at.min(close), 0, Some(open))
            }
            None => oddities_after(&spots, close, 1, None),
        };
        let Some((close, body)) = ends_rows.take(MAX_SUGGESTIONS).chain(ends_lines).min_by_key(cost) else {
            return false;
        };
        let (is_row, close) = (!spots[close].starts_line, spots[close].index);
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
                gap.map(|gap| report.fix_it(Span::empty(gap), " {"));
            }
            Edit { range: index..index, with: vec![made_up(TokenKind::LeftBrace, next)] }
        } else {
            self.syntax_error(close, token.loc, format_args!("this '}}' closes no '{{'"));
            Edit { range: close..close + 1, with: Vec::new() }
        };
        self.apply(edit, false);
        true
    }

    /// The spots up to a `}` that closes nothing, if one comes before the next external declaration.
    fn spots_to_excess_close(&mut self) -> Option<Vec<Spot>> {
        let (mut survey, mut index) = (Survey::default(), self.repairs.start);
        let (margin, reached) = (self.line_at(index).indent, self.position.max(self.failure.at));
        loop {
            let was_open = !survey.open.is_empty();
            self.note_spot(&mut survey, index);
            let starts_next = survey.spots.last().is_some_and(|spot| {
                spot.index == index && spot.kind == SpotKind::Other && spot.indent <= margin && index >= reached
            });
            let starts_next = starts_next && index > self.repairs.start;
            match self.tokens[index].kind {
                TokenKind::RightBrace if !was_open => {
                    self.token_at(index + 1);
                    return Some(survey.spots);
                }
                TokenKind::Eof => return None,
                // On one long line, nothing tells the declarations apart.
                TokenKind::Semicolon if !was_open && index >= reached && survey.indent <= margin => return None,
                _ if starts_next && !was_open => return None,
                _ => index += 1,
            }
        }
    }

    /// The index of the token that starts the lines which the `}` at the spot `close` seems to end, if no `{` stands
    /// before them.
    fn unopened_body(&self, spots: &[Spot], close: usize) -> Option<usize> {
        // A `case` in line with the `}` is more likely inside the block than at its head.
        [false, true].into_iter().find_map(|may_be_case| {
            let is_head = |spot: &Spot| {
                let is_in_line = spot.indent == spots[close].indent && (may_be_case || spot.kind != SpotKind::Case);
                spot.starts_line && spot.kind != SpotKind::Label && (is_in_line || spot.indent < spots[close].indent)
            };
            let head = spots[..close].iter().rposition(is_head)?;
            let body = spots[head + 1..=close].iter().find(|spot| spot.starts_line)?.index;
            let ends_head = self.tokens[body - 1].kind;
            (!matches!(ends_head, TokenKind::Semicolon | TokenKind::LeftBrace | TokenKind::RightBrace)).then_some(body)
        })
    }

    /// The index of the token that starts the initializer which the `}` at the spot `close` ends, if that is the only
    /// brace of its line, as in `"name", 1 },`.
    fn unopened_row(&self, spots: &[Spot], close: usize) -> Option<usize> {
        let (line, close) = (spots[close - 1], spots[close]);
        if close.kind != SpotKind::Close || close.starts_line || line.kind != SpotKind::Other {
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
