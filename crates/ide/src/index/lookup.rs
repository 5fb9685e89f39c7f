//! What the word at a place stands for.

use std::ops::Range;
use std::path::Path;

use ctyck_index::Namespace;
use ctyck_source::Name;

use super::view::{Hit, Point, View};
use crate::document::Document;
use crate::text::{Lexeme, code, word_at};

/// A name in a macro's body may stand for one thing in each expansion. So many of them are followed.
const MAX_MEANINGS: usize = 16;

/// An occurrence in one unit, which is all that it takes to know the thing named.
#[derive(Clone, Copy)]
pub(crate) struct Target<'v> {
    pub unit: usize,
    pub hit: Hit<'v>,
}

/// A name in a document.
pub(crate) struct Word<'v> {
    pub name: Name,
    pub range: Range<usize>,
    /// Never empty.
    pub targets: Vec<Target<'v>>,
    /// No check has read it, and its target is a namesake.
    pub is_guess: bool,
}

impl View {
    pub(crate) fn word(&self, document: &Document, offset: usize) -> Option<Word<'_>> {
        let range = word_at(document.text.as_bytes(), offset)?;
        let name = Name::new(document.text.get(range.clone())?);
        let point = Point { file: self.file_of(document), offset: range.start };
        let targets = self.targets_at(&document.path, name, range.start);
        if !targets.is_empty() {
            return Some(Word { name, range, targets, is_guess: false });
        }
        let mut before = None;
        for lexeme in code(document.text.as_bytes(), 0).take_while(|lexeme| lexeme.start <= range.start) {
            if lexeme.start == range.start {
                let target = self.guess(&self.namesakes(document, name), point, before)?;
                return Some(Word { name, range, targets: vec![target], is_guess: true });
            }
            before = Some(lexeme);
        }
        None
    }

    /// One for each thing that the name at an offset stands for, in the first unit that has read it.
    pub(crate) fn targets_at(&self, path: &Path, name: Name, offset: usize) -> Vec<Target<'_>> {
        let is_there = |target: &Target| {
            let is_in_file = target.hit.site().is_some_and(|site| site.file.path.as_os_str() == path.as_os_str());
            is_in_file && self.spelled(&target.hit).is_some_and(|point| point.offset == offset)
        };
        let own_units = self.snapshot.documents.get(path).into_iter().flat_map(|checked| &checked.units);
        let in_own_units = own_units.map(|&unit| Vec::from_iter(self.named_in(unit, name).filter(is_there)));
        let mut found = in_own_units.into_iter().find(|found| !found.is_empty()).unwrap_or_else(|| {
            let anywhere = self.snapshot.chunks().iter().flat_map(|shared| {
                Hit::named(&shared.chunk, name).map(|hit| Target { unit: shared.units[0] as usize, hit })
            });
            anywhere.filter(is_there).collect()
        });
        found.dedup_by_key(|target| (target.unit, target.hit.symbol));
        found.truncate(MAX_MEANINGS);
        found
    }

    pub(crate) fn named_in(&self, unit: usize, name: Name) -> impl Iterator<Item = Target<'_>> {
        let chunks = self.snapshot.units[unit].chunks.iter();
        chunks.flat_map(move |chunk| Hit::named(chunk, name)).map(move |hit| Target { unit, hit })
    }

    /// The occurrences of a name in the document's units.
    pub(crate) fn namesakes(&self, document: &Document, name: Name) -> Vec<Target<'_>> {
        let units = self.checked(document).into_iter().flat_map(|checked| &checked.units);
        units.flat_map(|&unit| self.named_in(unit, name)).collect()
    }

    /// For a name that no check has read: one in a branch that is left out, in an argument that its macro drops, or in
    /// code that does not parse. It takes the nearest namesake that could be in sight there.
    pub(crate) fn guess<'v>(&self, namesakes: &[Target<'v>], at: Point, before: Option<Lexeme>) -> Option<Target<'v>> {
        let namespace = match before.map(|before| before.text) {
            Some(b"." | b"->") => Some(Namespace::Member),
            Some(b"struct" | b"union" | b"enum") => Some(Namespace::Tag),
            Some(b"goto") => Some(Namespace::Label),
            _ => None,
        };
        let fits = |target: &&Target| match (target.hit.symbol.kind.namespace(), namespace) {
            (Namespace::Macro, _) | (Namespace::Ordinary, None) => true,
            (own, wanted) => Some(own) == wanted,
        };
        let rank = |target: &Target| {
            let hit = &target.hit;
            let is_local = hit.symbol.is_local();
            if is_local && !self.is_in_function_of(hit, at) {
                return None;
            }
            let here = self.spelled(hit).filter(|point| point.file == at.file);
            Some((!is_local, here.map_or(usize::MAX, |point| point.offset.abs_diff(at.offset))))
        };
        let ranked = namesakes.iter().filter(fits).filter_map(|target| Some((rank(target)?, *target)));
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, target)| target)
    }

    pub(crate) fn is_in_function_of(&self, hit: &Hit, at: Point) -> bool {
        hit.chunk.function_around(hit.occurrence).is_some_and(|function| {
            let ends = self.point(hit.chunk, function.start).zip(self.point(hit.chunk, function.end));
            ends.is_some_and(|(start, end)| start <= at && at <= end)
        })
    }
}
