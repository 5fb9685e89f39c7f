//! Placing a missing brace by the indentation.
//!
//! A brace's absence shows far from where it was left out, often at the end of the file. So when the braces of an
//! external declaration do not balance, each line whose indentation disagrees with them suggests an edit, and the edit
//! that leaves the fewest such lines wins. Indentation alone never makes an error.

use ctyck_source::{Keyword, Span, TokenKind};

use super::layout::Line;
use super::{Edit, made_up};
use crate::grammar::{Expected, Grammar};

/// Only the last so many suggestions are compared, which keeps the cost linear.
const MOST_SUGGESTIONS: usize = 64;

/// A brace, or a token that starts a line outside parentheses.
#[derive(Clone, Copy)]
struct Spot {
    index: usize,
    kind: SpotKind,
    starts_line: bool,
    /// Of the line on which its statement starts.
    indent: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SpotKind {
    Open,
    Close,
    Case,
    /// A named label, whose indentation means nothing.
    Label,
    Other,
}

/// A line that disagrees with the braces.
#[derive(Clone, Copy)]
struct Oddity {
    /// Among the spots.
    at: usize,
    /// The token index of the innermost open brace, if the line seems to lie outside its block.
    leaves: Option<usize>,
}

fn oddities(spots: &[Spot]) -> Vec<Oddity> {
    struct Open {
        spot: Spot,
        is_on_case: bool,
        is_left: bool,
    }
    let (mut open, mut found, mut is_on_case) = (Vec::<Open>::new(), Vec::new(), false);
    for (at, &spot) in spots.iter().enumerate() {
        if spot.starts_line {
            is_on_case = spot.kind == SpotKind::Case;
        }
        if let Some(top) = open.last_mut().filter(|_| spot.starts_line) {
            let is_outside = match spot.kind {
                SpotKind::Label => false,
                SpotKind::Close => spot.indent < top.spot.indent,
                SpotKind::Case if !top.is_on_case => spot.indent < top.spot.indent,
                _ => spot.indent <= top.spot.indent,
            };
            let leaves = (is_outside && !top.is_left).then_some(top.spot.index);
            top.is_left |= is_outside;
            if leaves.is_some() || spot.kind == SpotKind::Close && spot.indent != top.spot.indent {
                found.push(Oddity { at, leaves });
            }
        }
        match spot.kind {
            SpotKind::Open => open.push(Open { spot, is_on_case, is_left: false }),
            SpotKind::Close if open.pop().is_none() => found.push(Oddity { at, leaves: None }),
            _ => {}
        }
    }
    found
}

/// How many oddities are left if `removed` spots at `at` give way to `added`.
fn oddities_after(spots: &[Spot], at: usize, removed: usize, added: Option<Spot>) -> usize {
    oddities(&[&spots[..at], added.as_slice(), &spots[at + removed..]].concat()).len()
}

/// Follows the tokens of an external declaration, and notes their spots.
#[derive(Default)]
struct Survey {
    spots: Vec<Spot>,
    line: Line,
    indent: u32,
    parens: usize,
    /// For each open brace, the parentheses that were open around it, and its indentation.
    open: Vec<(usize, u32)>,
}

impl Grammar<'_, '_> {
    fn note_spot(&mut self, survey: &mut Survey, index: usize) {
        use TokenKind::*;
        let token = self.token_at(index);
        let may_start_line = self.starts_line(index) || survey.spots.is_empty();
        let is_new_line = may_start_line && !survey.line.holds(self.diagnostics.sources(), token.loc);
        if is_new_line {
            survey.line = self.line_at(index);
        }
        let starts_line = is_new_line && survey.parens == 0 && token.kind != PragmaPack;
        if starts_line {
            survey.indent = if token.kind == Eof { 0 } else { survey.line.indent };
            // Taking the `}` out of `} else` leaves a space.
            if self.keyword_at(index) == Some(Keyword::Else)
                && survey.open.last().is_some_and(|&(_, it)| it + 1 == survey.indent)
            {
                survey.indent -= 1;
            }
        }
        let kind = match (token.kind, self.keyword_at(index)) {
            (LeftBrace, _) => SpotKind::Open,
            (RightBrace, _) => SpotKind::Close,
            (_, Some(Keyword::Case | Keyword::Default)) => SpotKind::Case,
            (Identifier, None) if starts_line && self.kind_at(index + 1) == Colon => SpotKind::Label,
            _ => SpotKind::Other,
        };
        if starts_line || matches!(kind, SpotKind::Open | SpotKind::Close) {
            survey.spots.push(Spot { index, kind, starts_line, indent: survey.indent });
        }
        match token.kind {
            LeftParen => survey.parens += 1,
            RightParen => survey.parens = survey.parens.saturating_sub(1),
            LeftBrace => survey.open.push((std::mem::take(&mut survey.parens), survey.indent)),
            RightBrace => survey.parens = survey.open.pop().map_or(0, |(parens, _)| parens),
            _ => {}
        }
    }

    /// Whether the braces that are open at `index` stay open to the end of the unit.
    fn is_left_open(&mut self, reached: usize) -> bool {
        let (mut index, mut open) = (self.repairs.start, 0_usize);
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
    pub(super) fn mend_missing_close(&mut self) -> bool {
        let reached = self.position.max(self.failure.at);
        if self.repairs.are_braces_closed || !self.has_effort_left() || !self.is_left_open(reached) {
            self.repairs.are_braces_closed = true;
            return false;
        }
        let (spots, end) = self.spots_before_next_function();
        self.spend((self.tokens.len() - self.repairs.start) / 8 + spots.len() * 4);
        let found = oddities(&spots);
        let by_indentation = found.iter().rev().filter(|oddity| oddity.leaves.is_some()).take(MOST_SUGGESTIONS);
        let stop = self.failure.at;
        let is_at_stop = (self.repairs.start..end).contains(&stop)
            && (self.keyword_at(stop) == Some(Keyword::Else)
                || self.failure.expected == Expected::CommaOr(TokenKind::RightBrace)
                    && matches!(self.kind_at(stop), TokenKind::Semicolon | TokenKind::RightParen));
        let places = is_at_stop.then_some(stop).into_iter().chain(by_indentation.map(|oddity| spots[oddity.at].index));
        let cost = |&index: &usize| {
            let close = Spot { index, kind: SpotKind::Close, starts_line: false, indent: 0 };
            oddities_after(&spots, spots.partition_point(|spot| spot.index < index), 0, Some(close))
        };
        let index = places.chain([end]).min_by_key(cost).unwrap_or(end);
        self.insert_close(index, &spots);
        true
    }

    /// The spots up to the start of the next function's definition, or the end of the unit, and that token's index.
    fn spots_before_next_function(&mut self) -> (Vec<Spot>, usize) {
        use TokenKind::*;
        let (mut survey, mut index, mut statement) = (Survey::default(), self.repairs.start, self.repairs.start);
        let margin = self.line_at(index).indent;
        loop {
            self.note_spot(&mut survey, index);
            let kind = self.tokens[index].kind;
            if kind == Eof {
                return (survey.spots, index);
            }
            let is_function = kind == LeftBrace
                && survey.open.len() > 1
                && survey.indent <= margin
                && self.tokens[index - 1].kind == RightParen
                && self.starts_specifiers(statement);
            if is_function {
                survey.spots.truncate(survey.spots.partition_point(|spot| spot.index <= statement));
                return (survey.spots, statement);
            }
            index += 1;
            if matches!(kind, LeftBrace | RightBrace | Semicolon) {
                statement = index;
            }
        }
    }

    fn insert_close(&mut self, mut index: usize, spots: &[Spot]) {
        let mut open = Vec::new();
        for spot in spots.iter().take_while(|spot| spot.index < index) {
            match spot.kind {
                SpotKind::Open => open.push(*spot),
                SpotKind::Close => drop(open.pop()),
                _ => {}
            }
        }
        if let Some(extra) = open.last().and_then(|open| self.doubled_open(open.index)) {
            let token = self.tokens[extra];
            self.syntax_error(extra, token.loc, format_args!("this '{{' is never closed"))
                .map(|report| report.fix_it(token.span(), ""));
            return self.apply(Edit { range: extra..extra + 1, with: Vec::new() }, false);
        }
        let kind_before = |index: usize| self.tokens[index.max(1) - 1].kind;
        let ends_initializer = open.last().is_some_and(|open| kind_before(open.index) == TokenKind::Equal);
        index -= usize::from(ends_initializer && kind_before(index) == TokenKind::Semicolon);
        let (next, gap) = (self.token_at(index), self.gap_before(index));
        let is_own_line = self.starts_line(index);
        let place = if is_own_line { "after this line".to_owned() } else { self.before(index) };
        if let Some(report) = self.syntax_error(index, gap.unwrap_or(next.loc), format_args!("expected '}}' {place}"))
            && let Some(open) = open.last()
        {
            report.note(self.tokens[open.index].loc, format_args!("to close this '{{'"));
            let is_indented = spots.iter().any(|spot| spot.index > open.index && spot.indent > open.indent);
            // A struct or an initializer would need its `;` too.
            let ends_block =
                matches!(self.tokens[open.index.max(1) - 1].kind, TokenKind::RightParen | TokenKind::Colon)
                    || matches!(self.keyword_at(open.index.max(1) - 1), Some(Keyword::Else));
            if let Some(gap) = gap.filter(|_| !is_own_line || is_indented && ends_block) {
                report.fix_it(Span::empty(gap), &self.closing_text(is_own_line, open.index, open.indent));
            }
        }
        self.apply(Edit { range: index..index, with: vec![made_up(TokenKind::RightBrace, next)] }, false);
    }

    /// The second `{` of a block that starts with `{{` at the end of a line, if `open` is one of the two.
    fn doubled_open(&mut self, open: usize) -> Option<usize> {
        [open, open + 1].into_iter().filter(|&second| second >= 2).find(|&second| {
            [second - 1, second]
                .iter()
                .all(|&at| self.kind_at(at) == TokenKind::LeftBrace && !self.tokens[at].loc.is_in_macro_body())
                && matches!(self.tokens[second - 2].kind, TokenKind::RightParen | TokenKind::Identifier)
                && !self.starts_line(second)
                && self.starts_line(second + 1)
        })
    }

    /// A `}` on a line of its own is indented with what the line of its `{` is.
    fn closing_text(&mut self, is_own_line: bool, open: usize, indent: u32) -> String {
        let Some(position) = self.diagnostics.sources().position(self.tokens[open].loc).filter(|_| is_own_line) else {
            return "}".to_owned();
        };
        let (text, line) = (position.file.text(), position.file.line_range(position.file.line_of(position.offset)));
        let tabs = if text[line.start] == b'\t' { indent / 8 } else { 0 };
        let line_end = if text[line.end..].starts_with(b"\r\n") { "\r\n" } else { "\n" };
        format!("{line_end}{}{}}}", "\t".repeat(tabs as usize), " ".repeat((indent - tabs * 8) as usize))
    }

    /// Whether the function just read is followed by the rest of its body, which is then mended.
    #[cold]
    pub(super) fn ends_too_soon(&mut self) -> bool {
        self.line_at(self.position - 1).indent > self.line_at(self.repairs.start).indent && self.mend_excess_close()
    }

    /// Inserts a `{` or removes a `}` if there is one `}` too many, and gives `true` then.
    pub(super) fn mend_excess_close(&mut self) -> bool {
        let Some(spots) = self.spots_to_excess_close().filter(|_| self.has_effort_left()) else { return false };
        self.spend(spots.len() * 4);
        let ends_lines =
            oddities(&spots).into_iter().map(|oddity| oddity.at).filter(|&at| spots[at].starts_line && at > 0);
        let ends_lines = ends_lines.filter(|&at| spots[at].kind == SpotKind::Close).take(MOST_SUGGESTIONS);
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
        let Some((close, body)) = ends_rows.take(MOST_SUGGESTIONS).chain(ends_lines).min_by_key(cost) else {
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
