//! From a name to its declarations and uses, and from an `#include` to its file.

use std::ops::Range;
use std::path::PathBuf;

use ctyck_host::paths;
use ctyck_index::{Binding, Site};
use rustc_hash::FxHashSet;

use crate::document::Document;
use crate::index::{Hit, Point, Span, Target, View, Word};
use crate::text::{code, word_at};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Access {
    Declaration,
    Read,
    Write,
}

/// Where the name at a byte is defined, or else where it is declared. On an `#include`, the start of its file.
pub fn definitions(view: &View, document: &Document, offset: usize) -> Vec<Span> {
    if let Some((_, header)) = links(view, document).into_iter().find(|(name, _)| name.contains(&offset)) {
        return vec![Span { path: header.into(), text: ctyck_preprocess::Files::decode(Vec::new()), range: 0..0 }];
    }
    for_each_target(view, document, offset, |target| definitions_of(view, target))
}

pub(crate) fn definitions_of(view: &View, target: Target) -> Vec<Span> {
    if let Binding::Macro(definition) = target.hit.symbol.binding {
        return Vec::from_iter(view.point(target.hit.chunk, definition).and_then(|point| view.word_span(point)));
    }
    let hits = view.entity(target).hits;
    first_found(view, [&|hit: &Hit| hit.defines(), &|hit: &Hit| hit.declares()], &hits)
}

/// The declarations that are no definitions, if it has any.
pub fn declarations(view: &View, document: &Document, offset: usize) -> Vec<Span> {
    for_each_target(view, document, offset, |target| {
        let hits = view.entity(target).hits;
        first_found(view, [&|hit: &Hit| hit.declares() && !hit.defines(), &|hit: &Hit| hit.defines()], &hits)
    })
}

fn first_found(view: &View, choices: [&dyn Fn(&Hit) -> bool; 2], hits: &[Hit]) -> Vec<Span> {
    let spans_of = |is_wanted: &dyn Fn(&Hit) -> bool| {
        Vec::from_iter(hits.iter().filter(|hit| is_wanted(hit)).filter_map(|hit| view.span_of(hit)))
    };
    choices.into_iter().map(spans_of).find(|spans| !spans.is_empty()).unwrap_or_default()
}

/// The definition of the typedef or tag that the name's type is derived from.
pub fn type_definitions(view: &View, document: &Document, offset: usize) -> Vec<Span> {
    for_each_target(view, document, offset, |target| {
        let Some((namespace, name)) = target.hit.chunk.type_name(target.hit.symbol) else { return Vec::new() };
        let in_sight = view.named_in(target.unit, name).filter(|other| {
            let symbol = other.hit.symbol;
            symbol.kind.namespace() == namespace && (!symbol.is_known_by_place() || other.hit.is_beside(&target.hit))
        });
        let ty = in_sight.min_by_key(|other| !other.hit.is_beside(&target.hit));
        ty.map(|ty| definitions_of(view, ty)).unwrap_or_default()
    })
}

fn for_each_target(view: &View, document: &Document, offset: usize, find: impl Fn(Target) -> Vec<Span>) -> Vec<Span> {
    let targets = view.word(document, offset).map(|word| word.targets).unwrap_or_default();
    Span::sorted(targets.into_iter().flat_map(find))
}

/// Each use of the name at a byte, in the whole project.
pub fn references(view: &View, document: &Document, offset: usize, with_declarations: bool) -> Vec<Span> {
    let Some(word) = view.word(document, offset) else { return Vec::new() };
    let (hits, guessed) = occurrences(view, document, &word);
    let wanted = hits.iter().filter(|hit| with_declarations || !hit.declares());
    let guessed = guessed.into_iter().filter_map(|point| view.word_span(point));
    Span::sorted(wanted.filter_map(|hit| view.span_of(hit)).chain(guessed))
}

/// Those of the references that lie in the document.
pub fn highlights(view: &View, document: &Document, offset: usize) -> Vec<(Range<usize>, Access)> {
    let Some(word) = view.word(document, offset) else { return Vec::new() };
    let (hits, guessed) = occurrences(view, document, &word);
    let text = document.text.as_bytes();
    let file = view.file_of(document);
    let known = hits.iter().filter_map(|hit| Some((view.spelled(hit)?, hit.declares())));
    let mut found = Vec::new();
    for (point, declares) in known.chain(guessed.into_iter().map(|point| (point, false))) {
        if point.file == file
            && let Some(range) =
                word_at(text, point.offset).filter(|range| text[range.clone()] == *word.name.as_bytes())
        {
            let access = if declares { Access::Declaration } else { access_at(text, range.start) };
            found.push((range, access));
        }
    }
    found.sort_by_key(|(range, _)| range.start);
    found.dedup_by_key(|(range, _)| range.start);
    found
}

fn access_at(text: &[u8], name: usize) -> Access {
    let next = code(text, name).nth(1).map_or(&[][..], |lexeme| lexeme.text);
    let before = text[..name].trim_ascii_end();
    let is_whole_operand = !matches!(next, b"." | b"->" | b"[" | b"(");
    let is_assigned = next.ends_with(b"=") && !matches!(next, b"==" | b"!=" | b"<=" | b">=") && !before.ends_with(b"*");
    let is_stepped =
        matches!(next, b"++" | b"--") || is_whole_operand && (before.ends_with(b"++") || before.ends_with(b"--"));
    if is_assigned || is_stepped { Access::Write } else { Access::Read }
}

/// What the checks have read of the word's meanings, and the places in the document that none has read and that most
/// likely mean the same.
fn occurrences<'v>(view: &'v View, document: &Document, word: &Word<'v>) -> (Vec<Hit<'v>>, Vec<Point>) {
    let hits = Vec::from_iter(word.targets.iter().flat_map(|&target| view.entity(target).hits));
    let namesakes = view.namesakes(document, word.name);
    let file = view.file_of(document);
    let all_read = namesakes.iter().map(|target| &target.hit).chain(&hits).filter_map(|hit| view.spelled(hit));
    let read = FxHashSet::from_iter(all_read.filter(|point| point.file == file));

    let mut guessed = Vec::new();
    let mut before = None;
    for lexeme in code(document.text.as_bytes(), 0) {
        let point = Point { file, offset: lexeme.start };
        // In a macro's body it may as well be a parameter.
        let is_in_question = lexeme.directive.is_none() || lexeme.start == word.range.start;
        if lexeme.text == word.name.as_bytes()
            && is_in_question
            && !read.contains(&point)
            && let Some(guess) = view.guess(&namesakes, point, before)
            && hits.iter().any(|hit| std::ptr::eq(hit.symbol, guess.hit.symbol))
        {
            guessed.push(point);
        }
        before = Some(lexeme);
    }
    (hits, guessed)
}

/// The name in each `#include` that has led to a file, with that file's canonical path.
pub fn links(view: &View, document: &Document) -> Vec<(Range<usize>, PathBuf)> {
    let text = document.text.as_bytes();
    let units = view.checked(document).into_iter().flat_map(|checked| &checked.units);
    let mut found = Vec::new();
    for include in units.flat_map(|&unit| &view.snapshot.units[unit].includes) {
        if !paths::is_pseudo(&include.header)
            && let Some(point) = view.follow(Site { file: &include.file, offset: include.offset })
            && let Some(range) = header_name_at(text, point.offset)
        {
            found.push((range, include.header.clone()));
        }
    }
    found.sort_by_key(|(range, _)| range.start);
    found.dedup_by_key(|(range, _)| range.start);
    found.into_iter().map(|(range, header)| (range, paths::canonical(&header))).collect()
}

/// With its delimiters. `None` for a macro.
fn header_name_at(text: &[u8], start: usize) -> Option<Range<usize>> {
    let (b'"' | b'<', rest) = text.get(start..)?.split_first()? else { return None };
    Some(start..start + memchr::memchr3(b'"', b'>', b'\n', rest)? + 2)
}
