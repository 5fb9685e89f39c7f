//! The symbols of a document, and a search among those of the project.

use std::cmp::Reverse;
use std::ops::Range;

use ctyck_index::{Binding, Kind, Namespace};
use rustc_hash::FxHashSet;

use crate::document::Document;
use crate::index::{Hit, Span, View};
use crate::text::{Lexeme, code, directive_end, match_of, partners};

const MAX_FOUND: usize = 200;

pub struct OutlineItem {
    pub name: &'static str,
    pub kind: Kind,
    /// Holds `name_range`, and the ranges of the children.
    pub range: Range<usize>,
    pub name_range: Range<usize>,
    pub children: Vec<OutlineItem>,
}

pub struct FoundSymbol {
    pub name: &'static str,
    pub kind: Kind,
    pub span: Span,
}

/// What the document declares at file scope, with members and enumerators below their types.
pub fn outline(view: &View, document: &Document) -> Vec<OutlineItem> {
    let text = document.text.as_bytes();
    let lexemes = Vec::from_iter(code(text, 0));
    let extents = Extents { text, partners: partners(&lexemes), lexemes };
    let file = view.file_of(document);
    let mut items = Vec::new();
    for hit in view.chunks_in(document).flat_map(|(_, chunk)| Hit::all_in(chunk)).filter(is_listed) {
        let Some(span) = view.used(&hit).filter(|point| point.file == file).and_then(|point| view.word_span(point))
        else {
            continue;
        };
        let name_range = span.range;
        let whole = function_range(view, &hit).unwrap_or_else(|| extents.around(hit.symbol.kind, &name_range));
        let range = whole.start.min(name_range.start)..whole.end.max(name_range.end);
        let name = hit.symbol.name.as_str();
        items.push(OutlineItem { name, kind: hit.symbol.kind, range, name_range, children: Vec::new() });
    }
    items.sort_by_key(|item| (item.name_range.start, item.name));
    items.dedup_by_key(|item| (item.name_range.start, item.name));
    items.sort_by_key(|item| (item.range.start, Reverse(item.range.end)));
    nest(items)
}

fn is_listed(hit: &Hit) -> bool {
    let function = hit.chunk.function_around(hit.occurrence);
    let is_in_body = function.is_some_and(|function| function.name != hit.symbol.name);
    hit.declares() && !is_in_body && !hit.symbol.is_local()
}

/// Of a function's definition, if that lies in one file.
pub(crate) fn function_range(view: &View, hit: &Hit) -> Option<Range<usize>> {
    let function = hit.chunk.function_around(hit.occurrence)?;
    let start = view.point(hit.chunk, function.start)?;
    let end = view.point(hit.chunk, function.end)?;
    (start.file == end.file && start.file == view.used(hit)?.file).then_some(start.offset..end.offset + 1)
}

struct Extents<'t> {
    text: &'t [u8],
    lexemes: Vec<Lexeme<'t>>,
    partners: Vec<Option<usize>>,
}

impl Extents<'_> {
    fn around(&self, kind: Kind, name: &Range<usize>) -> Range<usize> {
        let index = self.lexemes.partition_point(|lexeme| lexeme.start < name.start);
        let whole = match kind.namespace() {
            Namespace::Macro => Some(name.start..directive_end(self.text, name.start)),
            Namespace::Tag => self.body_after(index),
            _ => self.untagged_body_before(index),
        };
        whole.unwrap_or(name.clone())
    }

    fn body_after(&self, tag: usize) -> Option<Range<usize>> {
        self.lexemes.get(tag + 1).filter(|next| next.is("{"))?;
        let close = self.partners[tag + 1]?;
        Some(self.lexemes[tag.checked_sub(1)?].start..self.lexemes[close].end())
    }

    /// As in `struct { … } name`.
    fn untagged_body_before(&self, name: usize) -> Option<Range<usize>> {
        let close = name.checked_sub(1).filter(|&close| self.lexemes[close].is("}"))?;
        let keyword = self.lexemes[self.partners[close]?.checked_sub(1)?];
        matches!(keyword.text, b"struct" | b"union" | b"enum").then_some(keyword.start..self.lexemes[close].end())
    }
}

/// Each item comes before those that it holds.
fn nest(items: Vec<OutlineItem>) -> Vec<OutlineItem> {
    let mut roots = Vec::new();
    let mut open = Vec::<OutlineItem>::new();
    let mut close = |open: &mut Vec<OutlineItem>, next: &Range<usize>| {
        while let Some(done) = open.pop_if(|last| last.range.end < next.end || last.range == *next) {
            open.last_mut().map_or(&mut roots, |parent| &mut parent.children).push(done);
        }
    };
    for item in items {
        close(&mut open, &item.range);
        open.push(item);
    }
    close(&mut open, &(usize::MAX..usize::MAX));
    roots
}

/// The definitions at file scope, outside system headers, whose names match. The best come first.
pub fn search_symbols(view: &View, query: &str) -> Vec<FoundSymbol> {
    let mut matches = Vec::new();
    for shared in view.snapshot.chunks() {
        for entry @ (symbol, _) in shared.chunk.symbols() {
            if matches!(symbol.binding, Binding::File | Binding::External)
                && let Some(quality) = match_of(query.as_bytes(), symbol.name.as_bytes())
            {
                let is_of_project = |hit: &Hit| hit.site().is_some_and(|site| !site.file.is_system);
                let definitions = Hit::of_entry(&shared.chunk, entry).filter(Hit::defines).filter(is_of_project);
                let name = symbol.name.as_bytes();
                matches.extend(definitions.map(|hit| ((quality, name.len(), name), hit)));
            }
        }
    }
    matches.sort_by_key(|&(rank, _)| rank);
    let mut seen = FxHashSet::default();
    let distinct = matches.iter().map(|(_, hit)| hit).filter(|hit| seen.insert((hit.symbol.name, view.used(hit))));
    let found = distinct.filter_map(|hit| {
        Some(FoundSymbol { name: hit.symbol.name.as_str(), kind: hit.symbol.kind, span: view.span_of(hit)? })
    });
    found.take(MAX_FOUND).collect()
}
