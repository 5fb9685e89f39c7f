//! What the locations of a translation unit stand for.
//!
//! Each inclusion of a file takes a range of locations as long as the file. Each macro expansion takes a range as long
//! as the macro's definition, so it costs one record however many tokens it writes.
//!
//! One map can serve many units in turn. The main file and its expansions go when the next unit begins. A header keeps
//! its range, and its expansions theirs, so that reading it again gives the very same locations.

mod changes;
mod expansions;
mod inclusions;
mod recording;

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::path::Path;
use std::sync::Arc;

use self::changes::Change;
pub use self::changes::MapChange;
pub use self::expansions::Expansion;
use self::expansions::Expansions;
use self::inclusions::{FileState, Inclusion, Inclusions, MAIN_BASE, Text};
pub use self::inclusions::{HeaderRange, LineMarker};
pub use self::recording::MapRecording;
use self::recording::NeededDetail;
use crate::{Loc, Name, SourceFile};

#[derive(Default)]
pub struct SourceMap {
    inclusions: RefCell<Inclusions>,
    expansions: RefCell<Expansions>,
    /// Kept for a map on another thread.
    changes: RefCell<Option<Vec<MapChange>>>,
    is_recording: Cell<bool>,
    /// `None` also once the recording under way has been invalidated.
    recording: RefCell<Option<MapRecording>>,
}

/// A location worked out for a person.
#[derive(Clone)]
pub struct Position {
    /// The path and line to print, which follow `#line`.
    pub path: Arc<Path>,
    pub line: u32,
    /// In bytes, from 1.
    pub column: u32,
    /// The path of `file`, whatever `#line` says.
    pub physical_path: Arc<Path>,
    pub file: Arc<SourceFile>,
    pub offset: u32,
}

/// A place in the text of an inclusion. Unlike a [`Position`], it takes no counting and holds no file.
#[derive(Clone, Copy)]
pub struct TextOffset {
    /// The location of the text's first byte.
    pub base: Loc,
    pub offset: u32,
    pub text_len: u32,
    pub has_line_markers: bool,
}

/// One inclusion of a file.
pub struct IncludedFile {
    /// The location of its first byte.
    pub base: Loc,
    pub path: Arc<Path>,
    pub file: Arc<SourceFile>,
    pub is_system: bool,
}

impl SourceMap {
    /// Forgets the last main file, and gives the location of the first byte of this one, which is under 1 GiB.
    pub fn begin_unit(&self, file: Arc<SourceFile>, path: Arc<Path>) -> Loc {
        assert!(file.text().len() < MAIN_BASE.raw() as usize);
        self.note(|| Change::BeginUnit(Box::new((file.clone(), path.clone()))));
        let mut inclusions = self.inclusions.borrow_mut();
        let text = Text::new(MAIN_BASE, file, false);
        inclusions.main = Some(Inclusion { text, entry: FileState::new(path, Loc::NONE, u32::MAX) });
        inclusions.entered = 0;
        self.expansions.borrow_mut().begin_unit();
        MAIN_BASE
    }

    /// `None` when the locations have run out.
    pub fn add_header(&self, file: Arc<SourceFile>, path: Arc<Path>, is_system: bool) -> Option<HeaderRange> {
        self.note(|| Change::AddHeader { header: Box::new((file.clone(), path.clone())), is_system });
        self.inclusions.borrow_mut().add_header(file, path, is_system)
    }

    /// Says which `#include` of this unit the range stands for, and by which path it came to the file. `included_at` is
    /// [`Loc::NONE`] for what comes before the main file.
    pub fn enter_header(&self, range: HeaderRange, path: &Arc<Path>, included_at: Loc) {
        self.note(|| Change::EnterHeader { range, path: Box::new(path.clone()), included_at });
        self.log_entered(range, path, included_at);
        let inclusions = &mut *self.inclusions.borrow_mut();
        inclusions.entered += 1;
        inclusions.headers[range.index as usize].entry.renew(path, included_at, inclusions.entered);
    }

    /// Adds and enters a file: the main file if nothing includes it and it is no system header.
    pub fn include(&self, file: Arc<SourceFile>, path: Arc<Path>, included_at: Loc, is_system: bool) -> Option<Loc> {
        if included_at.is_none() && !is_system {
            return Some(self.begin_unit(file, path));
        }
        let range = self.add_header(file, path.clone(), is_system)?;
        self.enter_header(range, &path, included_at);
        Some(range.base)
    }

    /// Gives the location that stands for `definition` in this expansion, or `None` when the locations have run out.
    #[inline]
    pub fn expand(&self, name: Name, definition: Loc, len: u32, used_at: Loc, use_end: Loc) -> Option<Loc> {
        self.note(|| Change::Expand { name, definition, len, used_at, use_end });
        self.expansions.borrow_mut().add(name, definition, len, used_at, use_end)
    }

    /// The preprocessor has passed an `#include` or the end of a file. With the base of a shared header, the expansions
    /// from here on outlive the unit, and a later unit gets the same locations for them.
    pub fn begin_segment(&self, shared_header: Option<Loc>) {
        self.note(|| Change::BeginSegment { shared_header });
        self.expansions.borrow_mut().begin_segment(shared_header);
    }

    /// About how much memory, and how many locations, outlive a unit.
    pub fn lasting_bytes(&self) -> usize {
        let of_headers = self.inclusions.borrow().headers.last().map_or(0, |last| last.text.end as usize);
        of_headers + self.expansions.borrow().lasting_bytes()
    }

    pub fn add_line_marker(&self, marker: LineMarker) {
        self.note(|| Change::AddLineMarker(Box::new(marker.clone())));
        let inclusions = &mut *self.inclusions.borrow_mut();
        let header = inclusions.header_index(marker.from);
        let inclusion = match header {
            Some(index) => Some(&mut inclusions.headers[index]),
            None => inclusions.main.as_mut(),
        };
        if let Some(Inclusion { entry, .. }) = inclusion {
            self.log_read(header, entry, NeededDetail::Markers);
            self.log_added(&marker);
            entry.markers.push(marker);
        }
    }

    /// The expansion whose body wrote the token at `loc`.
    #[inline]
    pub fn expansion(&self, loc: Loc) -> Option<Expansion> {
        if !loc.is_in_macro_body() {
            return None;
        }
        if self.is_recording.get() && !Expansions::is_lasting(loc) {
            self.invalidate_recording();
        }
        self.expansions.borrow().find(loc)
    }

    /// Where the token's text stands: in a `#define`, if a macro's body wrote it.
    pub fn spelled_at(&self, loc: Loc) -> Loc {
        self.expansion(loc).map_or(loc, |expansion| expansion.spelled_at(loc))
    }

    /// Where a file uses the outermost macro that led to this token, or the token's own place.
    pub fn used_at(&self, mut loc: Loc) -> Loc {
        while let Some(expansion) = self.expansion(loc) {
            loc = expansion.used_at;
        }
        loc
    }

    /// Whether the token came out of a macro, be it from its body or from its arguments. Arguments are known only
    /// since the last `#include` or end of a file, which covers the declaration being checked.
    pub fn is_from_macro(&self, loc: Loc) -> bool {
        loc.is_in_macro_body() || self.expansions.borrow().is_in_arguments(loc)
    }

    /// The `#include` that brought in the file around `loc`.
    pub fn included_at(&self, loc: Loc) -> Option<Loc> {
        let included_at = self.with_inclusion(loc, NeededDetail::Nesting, |inclusion, _| inclusion.entry.included_at);
        included_at.filter(|at| !at.is_none())
    }

    pub fn main_file_start(&self) -> Loc {
        MAIN_BASE
    }

    pub fn is_in_main_file(&self, loc: Loc) -> bool {
        self.used_at(loc).raw() >= MAIN_BASE.raw()
    }

    /// Whether the code at `loc` is in a system header. A system header's macro in a user's file is not.
    pub fn is_in_system_header(&self, loc: Loc) -> bool {
        self.with_inclusion(loc, NeededDetail::Markers, Inclusion::is_system_at).unwrap_or(true)
    }

    /// The position of [`SourceMap::used_at`].
    pub fn position(&self, loc: Loc) -> Option<Position> {
        self.with_inclusion(loc, NeededDetail::MarkersAndPath, |inclusion, loc| {
            let file = inclusion.text.file.clone();
            let offset = inclusion.text.offset_of(loc);
            let before = &file.text()[..file.text().len().min(offset as usize)];
            let line_start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end as u32 + 1);
            let path = inclusion.path_at(loc).clone();
            let physical_path = inclusion.entry.path.clone();
            Position {
                path,
                line: inclusion.line_at(loc),
                column: offset - line_start + 1,
                physical_path,
                file,
                offset,
            }
        })
    }

    /// The file and offset of [`SourceMap::used_at`], and whether that file has line markers.
    pub fn text_at(&self, loc: Loc) -> Option<(Arc<SourceFile>, u32, bool)> {
        self.with_inclusion(loc, NeededDetail::Markers, |Inclusion { text, entry }, loc| {
            (text.file.clone(), text.offset_of(loc), !entry.markers.is_empty())
        })
    }

    /// Of [`SourceMap::used_at`].
    pub fn text_offset(&self, loc: Loc) -> Option<TextOffset> {
        self.with_inclusion(loc, NeededDetail::Markers, |Inclusion { text, entry }, loc| TextOffset {
            base: text.base,
            offset: text.offset_of(loc),
            text_len: text.end - text.base.raw() - 1,
            has_line_markers: !entry.markers.is_empty(),
        })
    }

    /// The inclusion around [`SourceMap::used_at`], whatever `#line` says.
    pub fn included_file(&self, loc: Loc) -> Option<IncludedFile> {
        self.with_inclusion(loc, NeededDetail::MarkersAndPath, |Inclusion { text, entry }, _| IncludedFile {
            base: text.base,
            path: entry.path.clone(),
            file: text.file.clone(),
            is_system: text.is_system,
        })
    }

    /// The line of [`SourceMap::position`], or 0.
    pub fn line(&self, loc: Loc) -> u32 {
        self.with_inclusion(loc, NeededDetail::Markers, Inclusion::line_at).unwrap_or(0)
    }

    /// The order in which the translation unit reads two locations.
    pub fn compare(&self, a: Loc, b: Loc) -> Ordering {
        let [a, b] = [a, b].map(|loc| self.used_at(loc));
        let order = |loc| self.with_inclusion(loc, NeededDetail::Nesting, |inclusion, _| inclusion.entry.order);
        if order(a) == order(b) {
            return a.raw().cmp(&b.raw());
        }
        let chain = |loc| {
            let includes = std::iter::successors(Some(loc), |&loc| self.included_at(loc));
            includes.map(|loc| (order(loc), loc.raw())).collect::<Vec<_>>()
        };
        chain(a).iter().rev().cmp(chain(b).iter().rev())
    }

    /// The one way to read an inclusion, which logs the read.
    #[inline]
    fn with_inclusion<T>(&self, loc: Loc, access: NeededDetail, read: impl FnOnce(&Inclusion, Loc) -> T) -> Option<T> {
        let loc = self.used_at(loc);
        let inclusions = self.inclusions.borrow();
        let header = inclusions.header_index(loc);
        let inclusion = match header {
            Some(index) => &inclusions.headers[index],
            None => inclusions.main.as_ref().filter(|_| !loc.is_none())?,
        };
        self.log_read(header, &inclusion.entry, access);
        Some(read(inclusion, loc))
    }
}
