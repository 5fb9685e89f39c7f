//! What the locations of a translation unit stand for.
//!
//! Each inclusion of a file takes a range of locations as long as the file. Each macro expansion takes a range as long
//! as the macro's definition, so it costs one record however many tokens it writes.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::path::Path;
use std::sync::Arc;

use crate::{Loc, Name, SourceFile};

#[derive(Default)]
pub struct SourceMap {
    inclusions: RefCell<Vec<Inclusion>>,
    expansions: RefCell<Vec<Expansion>>,
}

struct Inclusion {
    base: Loc,
    file: Arc<SourceFile>,
    path: Arc<Path>,
    included_at: Loc,
    is_system: bool,
    markers: Vec<LineMarker>,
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

#[derive(Clone, Copy, Debug)]
pub struct Expansion {
    base: Loc,
    len: u32,
    pub name: Name,
    /// The text that `base` stands for, in the `#define`.
    pub definition: Loc,
    /// The macro's name where it is used.
    pub used_at: Loc,
    /// The parenthesis that closes its arguments, or `used_at` again.
    pub use_end: Loc,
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
    /// Gives the location of the file's first byte, or `None` when the locations have run out.
    pub fn include(&self, file: Arc<SourceFile>, path: Arc<Path>, included_at: Loc, is_system: bool) -> Option<Loc> {
        let mut inclusions = self.inclusions.borrow_mut();
        let base = inclusions.last().map_or(1, |last| last.base.raw() as usize + last.file.text().len() + 1);
        if base + file.text().len() >= Loc::MACRO_BIT as usize {
            return None;
        }
        let base = Loc::from_raw(base as u32);
        inclusions.push(Inclusion { base, file, path, included_at, is_system, markers: Vec::new() });
        Some(base)
    }

    /// Gives the location that stands for `definition` in this expansion, or `None` when the locations have run out.
    #[inline]
    pub fn expand(&self, name: Name, definition: Loc, len: u32, used_at: Loc, use_end: Loc) -> Option<Loc> {
        let mut expansions = self.expansions.borrow_mut();
        let base = expansions.last().map_or(Loc::MACRO_BIT, |last| last.base.raw() + last.len + 1);
        base.checked_add(len)?.checked_add(1)?;
        let base = Loc::from_raw(base);
        expansions.push(Expansion { base, len, name, definition, used_at, use_end });
        Some(base)
    }

    pub fn add_line_marker(&self, marker: LineMarker) {
        let mut inclusions = self.inclusions.borrow_mut();
        if let Some(index) = inclusion_index(&inclusions, marker.from) {
            inclusions[index].markers.push(marker);
        }
    }

    /// The expansion whose body wrote the token at `loc`.
    pub fn expansion(&self, loc: Loc) -> Option<Expansion> {
        if !loc.is_in_macro_body() {
            return None;
        }
        let expansions = self.expansions.borrow();
        let index = expansions.partition_point(|expansion| expansion.base.raw() <= loc.raw());
        Some(expansions[index.checked_sub(1)?])
    }

    /// Where the token's text stands: in a `#define`, if a macro's body wrote it.
    pub fn spelled_at(&self, loc: Loc) -> Loc {
        self.expansion(loc).map_or(loc, |expansion| expansion.definition.offset(loc.raw() - expansion.base.raw()))
    }

    /// Where a file uses the outermost macro that led to this token, or the token's own place.
    pub fn used_at(&self, mut loc: Loc) -> Loc {
        while let Some(expansion) = self.expansion(loc) {
            loc = expansion.used_at;
        }
        loc
    }

    /// Whether the token came out of a macro, be it from its body or from its arguments.
    pub fn is_from_macro(&self, loc: Loc) -> bool {
        // The expansions of the declaration being checked are the latest ones.
        const RECENT: usize = 4096;
        let encloses = |expansion: &Expansion| {
            !expansion.use_end.is_in_macro_body()
                && (self.used_at(expansion.used_at).raw()..expansion.use_end.raw()).contains(&loc.raw())
        };
        loc.is_in_macro_body() || self.expansions.borrow().iter().rev().take(RECENT).any(encloses)
    }

    /// The `#include` that brought in the file around `loc`.
    pub fn included_at(&self, loc: Loc) -> Option<Loc> {
        self.with_inclusion(loc, |inclusion, _| inclusion.included_at).filter(|at| !at.is_none())
    }

    pub fn is_in_main_file(&self, loc: Loc) -> bool {
        self.with_inclusion(loc, |inclusion, _| inclusion.included_at.is_none() && !inclusion.is_system) == Some(true)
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
            let physical_line = file.line_of(offset);
            let column = offset - file.line_range(physical_line).start as u32 + 1;
            let (path, line) = inclusion.marker_at(loc).map_or((&inclusion.path, physical_line), |marker| {
                let marker_line = file.line_of(marker.from.raw() - inclusion.base.raw());
                (&marker.path, marker.line.wrapping_add(physical_line - marker_line))
            });
            Position { path: path.clone(), line, column, file: file.clone(), offset }
        })
    }

    /// The order in which the translation unit reads two locations.
    pub fn compare(&self, a: Loc, b: Loc) -> Ordering {
        let chain = |loc| {
            let includes = std::iter::successors(Some(self.used_at(loc)), |&loc| self.included_at(loc));
            includes.map(Loc::raw).collect::<Vec<_>>()
        };
        chain(a).iter().rev().cmp(chain(b).iter().rev())
    }

    fn with_inclusion<T>(&self, loc: Loc, read: impl FnOnce(&Inclusion, Loc) -> T) -> Option<T> {
        let loc = self.used_at(loc);
        let inclusions = self.inclusions.borrow();
        inclusion_index(&inclusions, loc).map(|index| read(&inclusions[index], loc))
    }
}

fn inclusion_index(inclusions: &[Inclusion], loc: Loc) -> Option<usize> {
    inclusions.partition_point(|inclusion| inclusion.base.raw() <= loc.raw()).checked_sub(1)
}

impl Inclusion {
    fn marker_at(&self, loc: Loc) -> Option<&LineMarker> {
        self.markers[..self.markers.partition_point(|marker| marker.from.raw() <= loc.raw())].last()
    }
}
