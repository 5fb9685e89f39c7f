//! Which of the names that match is the likeliest.
//!
//! People use again what they have just used. So most of a score comes from how near and how often the document spells
//! the name, and the rest from its type and from where it is declared.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::expected::Fit;
use crate::text::{code, match_of};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Local,
    Document,
    Keyword,
    ProjectHeader,
    SystemHeader,
}

/// How the document spells the words that match what has been typed.
pub(super) struct Usage<'t>(FxHashMap<(&'t [u8], bool), WordUsage>);

struct WordUsage {
    count: u32,
    /// In bytes, from the cursor to the nearest.
    distance: usize,
}

impl<'t> Usage<'t> {
    pub fn new(text: &'t [u8], typed: &Range<usize>) -> Usage<'t> {
        let mut words = FxHashMap::<_, WordUsage>::default();
        let mut is_member = false;
        for lexeme in code(text, 0) {
            let is_other_word = lexeme.is_word() && lexeme.start != typed.start;
            if is_other_word && match_of(&text[typed.clone()], lexeme.text).is_some() {
                let usage =
                    words.entry((lexeme.text, is_member)).or_insert(WordUsage { count: 0, distance: usize::MAX });
                usage.count += 1;
                usage.distance = usage.distance.min(lexeme.start.abs_diff(typed.start));
            }
            is_member = lexeme.selects_member();
        }
        Usage(words)
    }

    /// The higher, the likelier.
    pub fn score(&self, name: &[u8], is_member: bool, origin: Origin, fit: Fit) -> f32 {
        let of_origin = match origin {
            Origin::Local => 4.0,
            Origin::Document | Origin::Keyword => 1.5,
            Origin::ProjectHeader => 1.0,
            Origin::SystemHeader => 0.0,
        };
        let of_fit = match fit {
            Fit::Exact => 3.0,
            Fit::Convertible => 1.0,
            Fit::Unknown => 0.0,
        };
        // From 7 for the same line to 1 at the far end of a large file.
        let of_usage = self.0.get(&(name, is_member)).map_or(0.0, |usage| {
            let nearness = 10.0 - 0.5 * (usage.distance.max(64) as f32).log2();
            nearness.max(1.0) + 0.5 * (usage.count as f32).ln()
        });
        let of_reserved = if name.starts_with(b"_") { -2.0 } else { 0.0 };
        of_origin + of_fit + of_usage + of_reserved
    }
}
