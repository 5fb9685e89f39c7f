//! What an editor cannot tell from the text: the kind of each name, and which code the conditionals leave out.

use std::ops::Range;

use ctyck_index::Kind;

use crate::document::Document;
use crate::index::View;
use crate::text::directive_end;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Class {
    Name(Kind),
    Inactive,
}

/// In the order of the text. No range overlaps another, or holds the end of a line.
pub fn classify(view: &View, document: &Document) -> Vec<(Range<usize>, Class)> {
    let text = document.text.as_bytes();
    let own_unit = view.checked(document).and_then(|checked| checked.units.first().copied());
    let hits = view.hits_in(document);
    let file = view.file_of(document);

    let mut inactive = Vec::new();
    for (_, chunk) in view.chunks_in(document).filter(|&(unit, _)| Some(unit) == own_unit) {
        for &(start, end) in &chunk.skipped {
            if let Some(start) = view.point(chunk, start).filter(|start| start.file == file)
                && let Some(end) = view.point(chunk, end)
            {
                inactive.push(directive_end(text, start.offset).min(end.offset)..end.offset);
            }
        }
    }
    // A header may be read several times, and a group that one reading takes is not inactive. Its directives are read.
    let is_read = |range: &Range<usize>| {
        let first = hits.partition_point(|&(_, offset, _)| offset < range.start);
        let mut inside = hits[first..].iter().take_while(|&&(_, offset, _)| offset < range.end);
        inside.any(|&(unit, _, hit)| Some(unit) == own_unit && (hit.symbol.kind != Kind::Macro || hit.defines()))
    };
    inactive.retain(|range| !is_read(range));

    let lines = inactive.into_iter().flat_map(|range| lines_in(text, range)).map(|line| (line, Class::Inactive));
    let names = hits
        .iter()
        .map(|&(_, offset, hit)| (offset..offset + hit.symbol.name.as_bytes().len(), Class::Name(hit.symbol.kind)));
    let mut all = Vec::from_iter(lines.chain(names));
    all.sort_by_key(|(range, _)| range.start);
    all.dedup_by(|(range, _), (earlier, _)| range.start < earlier.end);
    all
}

/// Those that are not blank.
fn lines_in(text: &[u8], range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut start = range.start;
    text[range].split(|byte| matches!(byte, b'\n' | b'\r')).filter_map(move |line| {
        let whole = start..start + line.len();
        start = whole.end + 1;
        (!line.trim_ascii().is_empty()).then_some(whole)
    })
}
