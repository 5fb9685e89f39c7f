//! Placing a missing brace by the indentation.
//!
//! A brace's absence shows far from where it was left out, often at the end of the file. So when the braces of an
//! external declaration do not balance, each line whose indentation disagrees with them suggests an edit, and the edit
//! that leaves the fewest such lines wins. Indentation alone never makes an error.

mod excess;
mod missing;

use ctyck_source::{Keyword, TokenKind};

use super::layout::Line;
use crate::grammar::Grammar;

/// Only the last so many suggestions are compared, which keeps the cost linear.
const MAX_SUGGESTIONS: usize = 64;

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
}
