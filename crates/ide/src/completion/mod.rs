//! What may be typed at the cursor. The text decides whether that is a header, a directive or a name; a probe decides
//! which names are in sight.

mod candidates;
mod directives;
mod expected;
mod ranking;

use std::ops::Range;

use ctyck_index::Kind;

use self::candidates::Request;
use crate::document::Document;
use crate::index::View;
use crate::probe::{Before, Prober};
use crate::text::{Lexeme, LexemeKind, lexemes};

pub(crate) use self::candidates::unhandled_enumerators;

#[derive(Default)]
pub struct Completions {
    /// The best first.
    pub items: Vec<Completion>,
    /// What has been typed of the word, which an item replaces.
    pub typed: Range<usize>,
    /// Some were left out, which more letters may bring in.
    pub is_incomplete: bool,
    /// The `.` or `->` before the word, and the other operator, if the operand needs that.
    pub correction: Option<(Range<usize>, &'static str)>,
}

pub struct Completion {
    pub text: String,
    pub kind: CompletionKind,
    /// Its type, or a macro's parameters and body.
    pub detail: Option<String>,
    pub is_deprecated: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum CompletionKind {
    Name(Kind),
    Keyword,
    Header,
    Folder,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trigger {
    /// The user has asked, or has begun a word.
    Request,
    /// The editor asks by itself after punctuation such as `>`, which need not be the end of `->`.
    Punctuation,
}

impl Completion {
    fn plain(text: &str, kind: CompletionKind) -> Completion {
        Completion { text: text.to_owned(), kind, detail: None, is_deprecated: false }
    }
}

pub fn complete(view: &View, prober: &mut Prober, document: &Document, offset: usize, trigger: Trigger) -> Completions {
    try_complete(view, prober, document, offset, trigger).unwrap_or_default()
}

fn try_complete(
    view: &View,
    prober: &mut Prober,
    document: &Document,
    offset: usize,
    trigger: Trigger,
) -> Option<Completions> {
    let text = document.text.as_bytes();
    // A letter at the cursor shows what a word typed there would be a part of.
    let with_letter = [text.get(..offset)?, b"x"].concat();
    let mut so_far = Vec::from_iter(lexemes(&with_letter, 0));
    let word = so_far.pop()?;
    let typed = word.start..offset;
    let line = word.directive.map(|hash| &so_far[so_far.partition_point(|lexeme| lexeme.start < hash)..]);
    if let Some(line) = line
        && let Some(found) = directives::complete(view, prober, document, line, word, offset)
    {
        return Some(found);
    }
    let follows_selector = so_far.last().is_some_and(Lexeme::selects_member);
    if word.kind != LexemeKind::Word || trigger == Trigger::Punctuation && !follows_selector {
        return None;
    }
    // A directive is not checked, so its names are those in sight before it.
    let before = Before::new(&text[..word.directive.unwrap_or(word.start)], so_far.iter().copied());
    let only_macros = line.is_some_and(|line| !line.get(1).is_some_and(|directive| directive.is("define")));
    if line.is_some() && follows_selector {
        return None;
    }
    let request = Request::new(text, typed, &before, line.is_some(), only_macros);
    prober.at_cursor(view, document, &before, 0, |at| request.answer(at))
}
