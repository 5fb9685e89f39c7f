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
struct Landmark {
    index: usize,
    kind: LandmarkKind,
    starts_line: bool,
    /// Of the line on which its statement starts.
    indent: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LandmarkKind {
    Open,
    Close,
    Case,
    /// A named label, whose indentation means nothing.
    Label,
    Other,
}

/// A line that disagrees with the braces.
#[derive(Clone, Copy)]
struct Misindent {
    /// Among the landmarks.
    at: usize,
    /// The token index of the innermost open brace, if the line seems to lie outside its block.
    leaves: Option<usize>,
}

fn misindents(landmarks: &[Landmark]) -> Vec<Misindent> {
    struct Open {
        landmark: Landmark,
        is_on_case: bool,
        is_left: bool,
    }
    let mut open = Vec::<Open>::new();
    let mut found = Vec::new();
    let mut is_on_case = false;
    for (at, &landmark) in landmarks.iter().enumerate() {
        if landmark.starts_line {
            is_on_case = landmark.kind == LandmarkKind::Case;
        }
        if landmark.starts_line
            && let Some(top) = open.last_mut()
        {
            let is_outside = match landmark.kind {
                LandmarkKind::Label => false,
                LandmarkKind::Close => landmark.indent < top.landmark.indent,
                LandmarkKind::Case if !top.is_on_case => landmark.indent < top.landmark.indent,
                _ => landmark.indent <= top.landmark.indent,
            };
            let leaves = (is_outside && !top.is_left).then_some(top.landmark.index);
            top.is_left |= is_outside;
            if leaves.is_some() || landmark.kind == LandmarkKind::Close && landmark.indent != top.landmark.indent {
                found.push(Misindent { at, leaves });
            }
        }
        match landmark.kind {
            LandmarkKind::Open => open.push(Open { landmark, is_on_case, is_left: false }),
            LandmarkKind::Close if open.pop().is_none() => found.push(Misindent { at, leaves: None }),
            _ => {}
        }
    }
    found
}

/// How many misindents are left if `removed` landmarks at `at` give way to `added`.
fn misindents_after(landmarks: &[Landmark], at: usize, removed: usize, added: Option<Landmark>) -> usize {
    misindents(&[&landmarks[..at], added.as_slice(), &landmarks[at + removed..]].concat()).len()
}

/// Follows the tokens of an external declaration, and notes their landmarks.
#[derive(Default)]
struct Survey {
    landmarks: Vec<Landmark>,
    line: Line,
    indent: u32,
    parens: usize,
    open: Vec<OpenBrace>,
}

struct OpenBrace {
    /// How many parentheses were open around it.
    outer_parens: usize,
    indent: u32,
}

impl Grammar<'_, '_> {
    /// Whether the indentation can be trusted to place a brace. It cannot where a line is `}   }`.
    fn has_plain_braces(&self, landmarks: &[Landmark]) -> bool {
        let are_stacked = |[first, second]: &[Landmark; 2]| {
            let is_written = !self.tokens[second.index].loc.is_in_macro_body();
            let both_close = first.kind == LandmarkKind::Close && second.kind == LandmarkKind::Close;
            both_close && is_written && first.starts_line && !second.starts_line
        };
        let end = landmarks.last().map_or(self.repairs.start, |last| last.index);
        !landmarks.array_windows().any(are_stacked) && !self.has_unbalanced_macro(self.repairs.start..end)
    }

    fn note_landmark(&mut self, survey: &mut Survey, index: usize) {
        use TokenKind::*;
        let token = self.token_at(index);
        let may_start_line = self.starts_line(index) || survey.landmarks.is_empty();
        let is_new_line = may_start_line && !survey.line.holds(self.diagnostics.sources(), token.loc);
        if is_new_line {
            survey.line = self.line_at(index);
        }
        let starts_line =
            is_new_line && survey.parens == 0 && !matches!(token.kind, PragmaPack | PragmaLoop | PragmaOpenMp);
        if starts_line {
            survey.indent = if token.kind == Eof { 0 } else { survey.line.indent };
            // Taking the `}` out of `} else` leaves a space.
            let is_off_by_one = survey.open.last().is_some_and(|brace| brace.indent + 1 == survey.indent);
            if is_off_by_one && self.keyword_at(index) == Some(Keyword::Else) {
                survey.indent -= 1;
            }
        }
        let kind = match (token.kind, self.keyword_at(index)) {
            (LeftBrace, _) => LandmarkKind::Open,
            (RightBrace, _) => LandmarkKind::Close,
            (_, Some(Keyword::Case | Keyword::Default)) => LandmarkKind::Case,
            (Identifier, None) if starts_line && self.kind_at(index + 1) == Colon => LandmarkKind::Label,
            _ => LandmarkKind::Other,
        };
        if starts_line || matches!(kind, LandmarkKind::Open | LandmarkKind::Close) {
            survey.landmarks.push(Landmark { index, kind, starts_line, indent: survey.indent });
        }
        match token.kind {
            LeftParen => survey.parens += 1,
            RightParen => survey.parens = survey.parens.saturating_sub(1),
            LeftBrace => {
                survey.open.push(OpenBrace { outer_parens: survey.parens, indent: survey.indent });
                survey.parens = 0;
            }
            RightBrace => survey.parens = survey.open.pop().map_or(0, |brace| brace.outer_parens),
            _ => {}
        }
    }
}
