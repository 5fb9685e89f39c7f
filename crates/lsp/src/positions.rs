//! Between ctyck's places and the protocol's URIs and positions.

use std::path::{Path, PathBuf};

use ctyck_diagnostics::{ColumnUnit, Place};
use ctyck_host::{paths, uri};
use ctyck_source::SourceFile;
use gen_lsp_types::{Location, Position, Range, Uri};

#[derive(Clone)]
pub(crate) struct Translator {
    unit: ColumnUnit,
    roots: Vec<Root>,
}

/// A folder that the client has open.
#[derive(Clone)]
struct Root {
    canonical: PathBuf,
    /// The client's path to it, which may lead through a link.
    as_given: PathBuf,
}

impl Translator {
    pub fn new(unit: ColumnUnit, roots: Vec<PathBuf>) -> Translator {
        let roots = roots.into_iter().map(|as_given| Root { canonical: paths::canonical(&as_given), as_given });
        Translator { unit, roots: roots.collect() }
    }

    pub fn with_other_roots(&self, added: Vec<PathBuf>, removed: &[PathBuf]) -> Translator {
        let kept = self.roots.iter().map(|root| root.as_given.clone()).filter(|root| !removed.contains(root));
        Translator::new(self.unit, kept.chain(added).collect())
    }

    pub fn canonical_roots(&self) -> Vec<PathBuf> {
        self.roots.iter().map(|root| root.canonical.clone()).collect()
    }

    /// A file below a root is named by the client's path to that root.
    pub fn uri(&self, canonical: &Path) -> Uri {
        let through = |root: &Root| Some(root.as_given.join(canonical.strip_prefix(&root.canonical).ok()?));
        let as_given = self.roots.iter().find_map(through);
        uri::of_path(as_given.as_deref().unwrap_or(canonical)).into()
    }

    /// In the text itself, whatever `#line` says.
    pub fn range(&self, place: &Place) -> Range {
        let position = |at: &Place| Position { line: at.physical_line() - 1, character: at.column_in(self.unit) - 1 };
        Range { start: position(place), end: position(&place.end()) }
    }

    /// `None` for a place in no file, such as one in a built-in header.
    pub fn location(&self, place: &Place) -> Option<Location> {
        if paths::is_pseudo(place.physical_path()) {
            return None;
        }
        Some(Location { uri: self.uri(&paths::canonical(place.physical_path())), range: self.range(place) })
    }

    pub fn range_in(&self, file: &SourceFile, bytes: std::ops::Range<usize>) -> Range {
        Range { start: self.position(file, bytes.start), end: self.position(file, bytes.end) }
    }

    pub fn bytes_of(&self, text: &str, range: Range) -> std::ops::Range<usize> {
        let start = self.offset(text, range.start);
        start..self.offset(text, range.end).max(start)
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub fn offset(&self, text: &str, position: Position) -> usize {
        let line_start = line_starts(text).nth(position.line as usize).unwrap_or(text.len());
        let mut column = 0;
        for (at, c) in text[line_start..].char_indices() {
            column += self.width(c);
            if column > position.character || c == '\n' || c == '\r' {
                return line_start + at;
            }
        }
        text.len()
    }

    pub fn position(&self, file: &SourceFile, offset: usize) -> Position {
        self.positions_in(file)(offset)
    }

    /// For offsets in rising order it goes on from the last one, so that a long line is measured only once.
    pub fn positions_in<'a>(&'a self, file: &'a SourceFile) -> impl FnMut(usize) -> Position + 'a {
        let mut last_offset = 0;
        let mut last = Position::default();
        move |offset| {
            let offset = offset.min(file.text().len());
            let line = file.line_of(offset as u32) - 1;
            if line != last.line || offset < last_offset {
                last_offset = file.line_start(line + 1).min(offset);
                last = Position { line, character: 0 };
            }
            last.character += self.width_of(&file.text()[last_offset..offset]);
            last_offset = offset;
            last
        }
    }

    /// A byte that is not UTF-8 counts as one character.
    pub fn width_of(&self, text: &[u8]) -> u32 {
        if text.is_ascii() {
            return text.len() as u32;
        }
        let width = |chunk: std::str::Utf8Chunk| {
            chunk.valid().chars().map(|c| self.width(c)).sum::<u32>() + chunk.invalid().len() as u32
        };
        text.utf8_chunks().map(width).sum()
    }

    fn width(&self, c: char) -> u32 {
        match self.unit {
            ColumnUnit::Utf16 => c.len_utf16() as u32,
            ColumnUnit::Utf32 => 1,
            _ => c.len_utf8() as u32,
        }
    }
}

fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).filter(|&at| !text[at..].starts_with("\r\n"));
    std::iter::once(0).chain(ends.map(|at| at + 1))
}

#[test]
fn positions_in_a_row_are_those_of_each_alone() {
    let translator = Translator::new(ColumnUnit::Utf16, Vec::new());
    let file = SourceFile::new("a \u{1f600} b c\r\nd e".into());
    let positions = [0, 7, 9, 2, 14, 99].map(translator.positions_in(&file));
    assert_eq!(positions.map(|at| (at.line, at.character)), [(0, 0), (0, 5), (0, 7), (0, 2), (1, 2), (1, 3)]);
}
