//! The ranges of locations that files take, and what the current unit has made of each.

use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;

use crate::{Loc, SourceFile};

/// Headers lie below.
pub(crate) const MAIN_BASE: Loc = Loc::from_raw(1 << 30);

/// A range of locations that a header has taken.
#[derive(Clone, Copy, Debug)]
pub struct HeaderRange {
    pub base: Loc,
    pub(crate) index: u32,
}

/// A `#line`, a line marker, or `#pragma GCC system_header`.
#[derive(Clone)]
pub struct LineMarker {
    /// The start of the first line that it governs.
    pub from: Loc,
    pub line: u32,
    pub path: Arc<Path>,
    pub is_system: bool,
}

impl PartialEq for LineMarker {
    fn eq(&self, other: &LineMarker) -> bool {
        // Paths that are equal may be spelled differently.
        (self.from, self.line, self.path.as_os_str(), self.is_system)
            == (other.from, other.line, other.path.as_os_str(), other.is_system)
    }
}

/// The text behind a range of locations, which is the same in every unit.
pub(crate) struct Text {
    pub base: Loc,
    /// Just past the location of the end of the file.
    pub end: u32,
    pub file: Arc<SourceFile>,
    pub is_system: bool,
}

/// What a unit has made of a [`Text`]. Each `#include` makes it anew.
pub(crate) struct FileState {
    pub path: Arc<Path>,
    pub included_at: Loc,
    /// When the unit entered it.
    pub order: u32,
    pub markers: Vec<LineMarker>,
}

pub(crate) struct Inclusion {
    pub text: Text,
    pub entry: FileState,
}

#[derive(Default)]
pub(crate) struct Inclusions {
    pub main: Option<Inclusion>,
    /// In the order of their bases.
    pub headers: Vec<Inclusion>,
    /// Those of `headers` again, dense for searching.
    bases: Vec<Loc>,
    pub entered: u32,
    /// The header of the last question, which is most often that of the next.
    recent: Cell<usize>,
}

impl Inclusions {
    /// `None` when the locations have run out.
    pub fn add_header(&mut self, file: Arc<SourceFile>, path: Arc<Path>, is_system: bool) -> Option<HeaderRange> {
        let base = self.headers.last().map_or(1, |last| last.text.end);
        if base as usize + file.text().len() >= MAIN_BASE.raw() as usize {
            return None;
        }
        let range = HeaderRange { base: Loc::from_raw(base), index: self.headers.len() as u32 };
        self.bases.push(range.base);
        let text = Text::new(range.base, file, is_system);
        self.headers.push(Inclusion { text, entry: FileState::new(path, Loc::NONE, 0) });
        Some(range)
    }

    #[inline]
    pub fn header_index(&self, loc: Loc) -> Option<usize> {
        if loc.raw() >= MAIN_BASE.raw() {
            return None;
        }
        let is_recent = self.headers.get(self.recent.get()).is_some_and(|header| header.text.holds(loc));
        if !is_recent {
            self.recent.set(self.bases.partition_point(|base| base.raw() <= loc.raw()).checked_sub(1)?);
        }
        Some(self.recent.get())
    }
}

impl Text {
    pub fn new(base: Loc, file: Arc<SourceFile>, is_system: bool) -> Text {
        Text { base, end: base.raw() + file.text().len() as u32 + 1, file, is_system }
    }

    #[inline]
    fn holds(&self, loc: Loc) -> bool {
        (self.base.raw()..self.end).contains(&loc.raw())
    }

    pub fn offset_of(&self, loc: Loc) -> u32 {
        loc.raw() - self.base.raw()
    }
}

impl FileState {
    pub fn new(path: Arc<Path>, included_at: Loc, order: u32) -> FileState {
        FileState { path, included_at, order, markers: Vec::new() }
    }

    #[inline]
    pub fn renew(&mut self, path: &Arc<Path>, included_at: Loc, order: u32) {
        // It is mostly the same path, and counting a reference is an atomic operation.
        if !Arc::ptr_eq(&self.path, path) {
            self.path = path.clone();
        }
        self.included_at = included_at;
        self.order = order;
        self.markers.clear();
    }

    #[inline]
    pub fn marker_at(&self, loc: Loc) -> Option<&LineMarker> {
        self.markers[..self.markers.partition_point(|marker| marker.from.raw() <= loc.raw())].last()
    }
}

impl Inclusion {
    pub fn path_at(&self, loc: Loc) -> &Arc<Path> {
        self.entry.marker_at(loc).map_or(&self.entry.path, |marker| &marker.path)
    }

    pub fn line_at(&self, loc: Loc) -> u32 {
        let physical_line = |loc| self.text.file.line_of(self.text.offset_of(loc));
        match self.entry.marker_at(loc) {
            Some(marker) => marker.line.wrapping_add(physical_line(loc) - physical_line(marker.from)),
            None => physical_line(loc),
        }
    }

    pub fn is_system_at(&self, loc: Loc) -> bool {
        self.entry.marker_at(loc).map_or(self.text.is_system, |marker| marker.is_system)
    }
}
