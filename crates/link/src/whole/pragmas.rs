//! `#pragma weak` and `#pragma GCC visibility`.
//!
//! No stage keeps them, so they are read from a file's text, and only when a finding is about to be made there.

use ctyck_diagnostics::Place;
use ctyck_source::Name;
use ctyck_source::plain_text::{Piece, pieces};
use rustc_hash::FxHashMap;

use super::Mentions;

/// By the address of a file's text, which the units keep alive.
#[derive(Default)]
pub(super) struct Pragmas(FxHashMap<*const u8, OfFile>);

#[derive(Default)]
struct OfFile {
    /// With the targets of the aliases among them.
    weak: Mentions,
    /// Each offset from which the visibility changes, with whether a pragma then makes it the default one.
    visibility: Vec<(usize, bool)>,
}

impl Pragmas {
    /// Whether the file of the place says so.
    pub fn is_weak(&mut self, name: Name, place: &Place) -> bool {
        self.of_file(place).weak.has(name)
    }

    pub fn exports(&mut self, place: &Place) -> bool {
        let changes = &self.of_file(place).visibility;
        let before = changes.partition_point(|&(offset, _)| offset < place.range().start);
        changes[..before].last().is_some_and(|&(_, is_default)| is_default)
    }

    fn of_file(&mut self, place: &Place) -> &OfFile {
        self.0.entry(place.file_text().as_ptr()).or_insert_with(|| read(place.file_text()))
    }
}

fn read(text: &[u8]) -> OfFile {
    let mut file = OfFile::default();
    let mut stack = Vec::new();
    let mut line_end = 0;
    for start in memchr::memmem::find_iter(text, b"pragma") {
        if start < line_end {
            continue;
        }
        let rest = &text[start..];
        line_end = start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        let line = pieces(&text[start..line_end]).filter(|(piece, _)| *piece == Piece::Word);
        match Vec::from_iter(line.map(|(_, range)| &rest[range]))[1..] {
            [b"weak", ref names @ ..] => {
                for name in names {
                    file.weak.add(name);
                }
            }
            [b"GCC", b"visibility", ref action @ ..] => {
                match action {
                    [b"push", kind] => stack.push(matches!(*kind, b"default" | b"protected")),
                    _ => _ = stack.pop(),
                }
                file.visibility.push((start, stack.last() == Some(&true)));
            }
            _ => {}
        }
    }
    file
}
