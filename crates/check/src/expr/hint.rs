//! What a message can add about an unknown name: its header, or the name that it is probably a typo for.

use std::fmt;

use ctyck_diagnostics::{Certainty, Report};
use ctyck_parser::spelling;
use ctyck_source::{Loc, Name, Span};

/// A shorter name is one typo away from too many others.
const MIN_FIXABLE_LENGTH: usize = 4;

pub(crate) enum Hint {
    None,
    Header(&'static str),
    /// The name is a keyword in other dialects, and this one has it under another spelling.
    Keyword(Name),
    Similar {
        name: &'static str,
        /// No other name is likely, so the hint comes with a fix-it.
        is_likely: bool,
    },
}

impl Hint {
    pub(crate) fn nearest(written: Name, candidates: impl Iterator<Item = Name>) -> Hint {
        let written = written.as_str();
        let mut similar = Vec::new();
        for candidate in candidates.map(Name::as_str) {
            if let Some(typos) = spelling::distance(written, candidate) {
                similar.push((candidate, typos));
            }
        }
        let Some(best) = spelling::closest(written, similar.iter().map(|(name, _)| *name)) else { return Hint::None };
        let is_one_typo = similar.iter().any(|&(name, typos)| name == best && typos <= 1);
        let has_competitor = similar.iter().any(|&(name, typos)| name != best && typos <= 1);
        // Where several names are one typo away, the one that is written out in full still stands out.
        let stands_out = !has_competitor || written.starts_with(best);
        let is_likely = is_one_typo && stands_out && written.len() >= MIN_FIXABLE_LENGTH;
        Hint::Similar { name: best, is_likely }
    }

    /// Adds the fix-it to the report, if there is one, and returns the name to continue with.
    pub(crate) fn apply(&self, report: Report, written: Name, loc: Loc) -> Option<Name> {
        let Hint::Similar { name, is_likely: true } = self else { return None };
        report.fix_it(Span { start: loc, len: written.as_bytes().len() as u32 }, name, Certainty::Guess);
        Some(Name::new(name))
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Hint::None => Ok(()),
            Hint::Header(header) => write!(f, "; it is declared in <{header}>"),
            Hint::Keyword(name) => write!(f, "; in this dialect the keyword is '{name}'"),
            Hint::Similar { name, .. } => write!(f, "; did you mean '{name}'?"),
        }
    }
}
