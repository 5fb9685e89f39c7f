//! What the locations of a translation unit stand for.
//!
//! Each inclusion of a file takes a range of locations as long as the file. Each macro expansion takes a range as long
//! as the macro's definition, so it costs one record however many tokens it writes.
//!
//! One map can serve many units in turn. The main file and its expansions go when the next unit begins. A header keeps
//! its range, and its expansions theirs, so that reading it again gives the very same locations.

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use crate::expansions::Expansions;
use crate::{Expansion, Loc, Name, SourceFile};

/// Headers lie below.
const MAIN_BASE: Loc = Loc::from_raw(1 << 30);

#[derive(Default)]
pub struct SourceMap {
    inclusions: RefCell<Inclusions>,
    expansions: RefCell<Expansions>,
    /// Kept for a map on another thread.
    changes: RefCell<Option<Vec<MapChange>>>,
}

/// A call that changed a map, which makes the same change in a map with the same past.
pub struct MapChange(Change);

enum Change {
    Expand(Name, Loc, u32, Loc, Loc),
    BeginRun(bool),
    EnterHeader(HeaderRange, Loc),
    BeginUnit(Box<(Arc<SourceFile>, Arc<Path>)>),
    AddHeader(Box<(Arc<SourceFile>, Arc<Path>)>, bool),
    AddLineMarker(Box<LineMarker>),
}

#[derive(Default)]
struct Inclusions {
    main: Option<Inclusion>,
    /// In the order of their bases.
    headers: Vec<Inclusion>,
    bases: Vec<Loc>,
    entered: u32,
    /// The header of the last question, which is most often that of the next.
    recent: Cell<usize>,
}

struct Inclusion {
    base: Loc,
    /// Just past the location of the end of the file.
    end: u32,
    file: Arc<SourceFile>,
    path: Arc<Path>,
    included_at: Loc,
    /// When the unit entered it.
    order: u32,
    is_system: bool,
    markers: Vec<LineMarker>,
}

/// A range of locations that a header has taken.
#[derive(Clone, Copy, Debug)]
pub struct HeaderRange {
    pub base: Loc,
    index: u32,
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

/// A location worked out for a person.
#[derive(Clone)]
pub struct Position {
    /// The path and line to print, which follow `#line`.
    pub path: Arc<Path>,
    pub line: u32,
    /// In bytes, from 1.
    pub column: u32,
    pub file: Arc<SourceFile>,
    pub offset: u32,
}

impl SourceMap {
    /// Forgets the last main file, and gives the location of the first byte of this one, which is under 1 GiB.
    pub fn begin_unit(&self, file: Arc<SourceFile>, path: Arc<Path>) -> Loc {
        assert!(file.text().len() < MAIN_BASE.raw() as usize);
        self.note(|| Change::BeginUnit(Box::new((file.clone(), path.clone()))));
        let mut inclusions = self.inclusions.borrow_mut();
        inclusions.main = Some(Inclusion { order: u32::MAX, ..Inclusion::new(MAIN_BASE, file, path, false) });
        inclusions.entered = 0;
        self.expansions.borrow_mut().begin_unit();
        MAIN_BASE
    }

    /// `None` when the locations have run out.
    pub fn add_header(&self, file: Arc<SourceFile>, path: Arc<Path>, is_system: bool) -> Option<HeaderRange> {
        self.note(|| Change::AddHeader(Box::new((file.clone(), path.clone())), is_system));
        let Inclusions { headers, bases, .. } = &mut *self.inclusions.borrow_mut();
        let base = headers.last().map_or(1, |last| last.end as usize);
        if base + file.text().len() >= MAIN_BASE.raw() as usize {
            return None;
        }
        let range = HeaderRange { base: Loc::from_raw(base as u32), index: headers.len() as u32 };
        bases.push(range.base);
        headers.push(Inclusion::new(range.base, file, path, is_system));
        Some(range)
    }

    /// Says which `#include` of this unit the range stands for: [`Loc::NONE`] for what comes before the main file.
    pub fn enter_header(&self, range: HeaderRange, included_at: Loc) {
        self.note(|| Change::EnterHeader(range, included_at));
        let inclusions = &mut *self.inclusions.borrow_mut();
        inclusions.entered += 1;
        let header = &mut inclusions.headers[range.index as usize];
        (header.included_at, header.order) = (included_at, inclusions.entered);
        header.markers.clear();
    }

    /// Adds and enters a file: the main file if nothing includes it and it is no system header.
    pub fn include(&self, file: Arc<SourceFile>, path: Arc<Path>, included_at: Loc, is_system: bool) -> Option<Loc> {
        if included_at.is_none() && !is_system {
            return Some(self.begin_unit(file, path));
        }
        let range = self.add_header(file, path, is_system)?;
        self.enter_header(range, included_at);
        Some(range.base)
    }

    /// Gives the location that stands for `definition` in this expansion, or `None` when the locations have run out.
    #[inline]
    pub fn expand(&self, name: Name, definition: Loc, len: u32, used_at: Loc, use_end: Loc) -> Option<Loc> {
        self.note(|| Change::Expand(name, definition, len, used_at, use_end));
        self.expansions.borrow_mut().add(name, definition, len, used_at, use_end)
    }

    /// The preprocessor has passed an `#include` or the end of a file. With `lasting`, the expansions from here on
    /// outlive the unit, and equal ones get equal locations.
    pub fn begin_run(&self, lasting: bool) {
        self.note(|| Change::BeginRun(lasting));
        self.expansions.borrow_mut().begin_run(lasting);
    }

    /// About how much memory, and how many locations, outlive a unit.
    pub fn lasting_bytes(&self) -> usize {
        self.inclusions.borrow().headers.last().map_or(0, |last| last.end as usize)
            + self.expansions.borrow().lasting_bytes()
    }

    pub fn add_line_marker(&self, marker: LineMarker) {
        self.note(|| Change::AddLineMarker(Box::new(marker.clone())));
        let inclusions = &mut *self.inclusions.borrow_mut();
        let inclusion = match inclusions.header_index(marker.from) {
            Some(index) => Some(&mut inclusions.headers[index]),
            None => inclusions.main.as_mut(),
        };
        if let Some(inclusion) = inclusion {
            inclusion.markers.push(marker);
        }
    }

    pub fn keep_changes(&self) {
        self.changes.replace(Some(Vec::new()));
    }

    #[inline]
    fn note(&self, change: impl FnOnce() -> Change) {
        if let Some(changes) = &mut *self.changes.borrow_mut() {
            changes.push(MapChange(change()));
        }
    }

    /// Moves out the changes since the last call, and gives their number.
    pub fn take_changes(&self, to: &mut VecDeque<MapChange>) -> usize {
        let before = to.len();
        self.changes.borrow_mut().iter_mut().for_each(|changes| to.extend(changes.drain(..)));
        to.len() - before
    }

    pub fn apply(&self, changes: impl Iterator<Item = MapChange>) {
        for MapChange(change) in changes {
            match change {
                Change::Expand(name, definition, len, at, end) => _ = self.expand(name, definition, len, at, end),
                Change::BeginRun(lasting) => self.begin_run(lasting),
                Change::EnterHeader(range, included_at) => self.enter_header(range, included_at),
                Change::BeginUnit(main) => _ = self.begin_unit(main.0, main.1),
                Change::AddHeader(header, is_system) => _ = self.add_header(header.0, header.1, is_system),
                Change::AddLineMarker(marker) => self.add_line_marker(*marker),
            }
        }
    }

    /// The expansion whose body wrote the token at `loc`.
    #[inline]
    pub fn expansion(&self, loc: Loc) -> Option<Expansion> {
        if loc.is_in_macro_body() { self.expansions.borrow().find(loc) } else { None }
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
        self.with_inclusion(loc, |inclusion, _| inclusion.included_at).filter(|at| !at.is_none())
    }

    pub fn is_in_main_file(&self, loc: Loc) -> bool {
        self.used_at(loc).raw() >= MAIN_BASE.raw()
    }

    /// Whether the code at `loc` is in a system header. A system header's macro in a user's file is not.
    pub fn is_in_system_header(&self, loc: Loc) -> bool {
        let is_system = |inclusion: &Inclusion, loc| {
            inclusion.marker_at(loc).map_or(inclusion.is_system, |marker| marker.is_system)
        };
        self.with_inclusion(loc, is_system).unwrap_or(true)
    }

    /// The position of [`SourceMap::used_at`].
    pub fn position(&self, loc: Loc) -> Option<Position> {
        self.with_inclusion(loc, |inclusion, loc| {
            let (file, offset) = (&inclusion.file, loc.raw() - inclusion.base.raw());
            let line_start = memchr::memrchr2(b'\n', b'\r', &file.text()[..file.text().len().min(offset as usize)]);
            let column = offset - line_start.map_or(0, |end| end as u32 + 1) + 1;
            let (path, line) = inclusion.path_and_line(loc);
            Position { path: path.clone(), line, column, file: file.clone(), offset }
        })
    }

    /// The file and offset of [`SourceMap::used_at`], and whether that file has line markers.
    pub fn text_at(&self, loc: Loc) -> Option<(Arc<SourceFile>, u32, bool)> {
        self.with_inclusion(loc, |it, loc| (it.file.clone(), loc.raw() - it.base.raw(), !it.markers.is_empty()))
    }

    /// The line of [`SourceMap::position`], or 0.
    pub fn line(&self, loc: Loc) -> u32 {
        self.with_inclusion(loc, |inclusion, loc| inclusion.path_and_line(loc).1).unwrap_or(0)
    }

    /// The order in which the translation unit reads two locations.
    pub fn compare(&self, a: Loc, b: Loc) -> Ordering {
        let (a, b) = (self.used_at(a), self.used_at(b));
        let order = |loc| self.with_inclusion(loc, |inclusion, _| inclusion.order);
        if order(a) == order(b) {
            return a.raw().cmp(&b.raw());
        }
        let chain = |loc| {
            let includes = std::iter::successors(Some(loc), |&loc| self.included_at(loc));
            includes.map(|loc| (order(loc), loc.raw())).collect::<Vec<_>>()
        };
        chain(a).iter().rev().cmp(chain(b).iter().rev())
    }

    fn with_inclusion<T>(&self, loc: Loc, read: impl FnOnce(&Inclusion, Loc) -> T) -> Option<T> {
        let loc = self.used_at(loc);
        let inclusions = self.inclusions.borrow();
        let inclusion = match inclusions.header_index(loc) {
            Some(index) => &inclusions.headers[index],
            None => inclusions.main.as_ref().filter(|_| !loc.is_none())?,
        };
        Some(read(inclusion, loc))
    }
}

impl Inclusions {
    #[inline]
    fn header_index(&self, loc: Loc) -> Option<usize> {
        if loc.raw() >= MAIN_BASE.raw() {
            return None;
        }
        let holds_it = |header: &Inclusion| header.base.raw() <= loc.raw() && loc.raw() < header.end;
        if !self.headers.get(self.recent.get()).is_some_and(holds_it) {
            self.recent.set(self.bases.partition_point(|base| base.raw() <= loc.raw()).checked_sub(1)?);
        }
        Some(self.recent.get())
    }
}

impl Inclusion {
    fn new(base: Loc, file: Arc<SourceFile>, path: Arc<Path>, is_system: bool) -> Inclusion {
        let end = base.raw() + file.text().len() as u32 + 1;
        Inclusion { base, end, file, path, included_at: Loc::NONE, order: 0, is_system, markers: Vec::new() }
    }

    fn path_and_line(&self, loc: Loc) -> (&Arc<Path>, u32) {
        let line_of = |loc: Loc| self.file.line_of(loc.raw() - self.base.raw());
        match self.marker_at(loc) {
            Some(marker) => (&marker.path, marker.line.wrapping_add(line_of(loc) - line_of(marker.from))),
            None => (&self.path, line_of(loc)),
        }
    }

    fn marker_at(&self, loc: Loc) -> Option<&LineMarker> {
        self.markers[..self.markers.partition_point(|marker| marker.from.raw() <= loc.raw())].last()
    }
}
