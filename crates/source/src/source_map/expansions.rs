//! The records of macro expansions, which give meaning to the locations in macro bodies.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{Loc, Name};

const LASTING: Range<u32> = Loc::MACRO_BIT..Loc::MACRO_BIT + (1 << 29);
const OF_UNIT: Range<u32> = LASTING.end..u32::MAX;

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

impl Expansion {
    pub(crate) fn spelled_at(&self, loc: Loc) -> Loc {
        self.definition.offset(loc.raw() - self.base.raw())
    }

    /// All but its own place.
    #[inline]
    fn key(&self) -> (Name, Loc, u32, Loc, Loc) {
        (self.name, self.definition, self.len, self.used_at, self.use_end)
    }

    #[inline]
    fn hash(&self) -> u64 {
        FxBuildHasher.hash_one(u64::from(self.used_at.raw()) << 32 | u64::from(self.definition.raw()))
    }
}

#[derive(Default)]
pub(crate) struct Expansions {
    of_unit: Records,
    lasting: Records,
    /// By the base of the header.
    of_headers: FxHashMap<Loc, HeaderExpansions>,
    /// The base of the header being read, if its expansions last.
    header: Option<Loc>,
    /// Counts the units.
    unit: u32,
    /// The outermost calls of function-like macros since the last `#include` or end of a file, in order.
    calls: Vec<Range<u32>>,
}

/// Which of the lasting expansions are used in one inclusion of a header, by their indices. Most headers are checked
/// once, so they are only indexed by key when a later unit expands a macro there.
#[derive(Default)]
struct HeaderExpansions {
    first_unit: u32,
    unindexed: Vec<Range<u32>>,
    by_key: HashTable<u32>,
}

impl Expansions {
    pub(crate) fn begin_unit(&mut self) {
        self.of_unit.all.clear();
        self.of_unit.pages.clear();
        self.unit = self.unit.wrapping_add(1);
        self.begin_segment(None);
    }

    pub(crate) fn begin_segment(&mut self, shared_header: Option<Loc>) {
        self.header = shared_header;
        self.calls.clear();
    }

    #[inline]
    pub(crate) fn add(&mut self, name: Name, definition: Loc, len: u32, used_at: Loc, use_end: Loc) -> Option<Loc> {
        if use_end != used_at && !use_end.is_in_macro_body() {
            self.add_call(used_at, use_end);
        }
        let expansion = Expansion { base: Loc::NONE, len, name, definition, used_at, use_end };
        match self.header {
            Some(header) => self.add_lasting(header, expansion),
            None => self.of_unit.append(OF_UNIT, expansion),
        }
    }

    fn add_call(&mut self, mut start: Loc, end: Loc) {
        if self.calls.last().is_none_or(|last| last.end < end.raw()) {
            while let Some(expansion) = self.find(start) {
                start = expansion.used_at;
            }
            self.calls.push(start.raw()..end.raw());
        }
    }

    #[inline(never)]
    fn add_lasting(&mut self, header: Loc, expansion: Expansion) -> Option<Loc> {
        let Expansions { lasting, of_headers, unit, .. } = self;
        let new = || HeaderExpansions { first_unit: *unit, ..HeaderExpansions::default() };
        let HeaderExpansions { first_unit, unindexed, by_key } = of_headers.entry(header).or_insert_with(new);
        if first_unit != unit {
            let hash = |&index: &u32| lasting.all[index as usize].hash();
            while let Some(indices) = unindexed.pop() {
                by_key.reserve(indices.len(), hash);
                for index in indices {
                    by_key.insert_unique(hash(&index), index, hash);
                }
            }
            let is_same = |&index: &u32| lasting.all[index as usize].key() == expansion.key();
            if let Some(&index) = by_key.find(expansion.hash(), is_same) {
                return Some(lasting.all[index as usize].base);
            }
        }
        let index = lasting.all.len() as u32;
        let base = lasting.append(LASTING, expansion)?;
        match unindexed.last_mut() {
            Some(last) if last.end == index => last.end += 1,
            _ => unindexed.push(index..index + 1),
        }
        Some(base)
    }

    /// Whether a location in a macro's body means the same in every unit.
    #[inline]
    pub(crate) fn is_lasting(loc: Loc) -> bool {
        LASTING.contains(&loc.raw())
    }

    pub(crate) fn find(&self, loc: Loc) -> Option<Expansion> {
        match loc.raw() {
            ..Loc::MACRO_BIT => None,
            _ if Expansions::is_lasting(loc) => self.lasting.find(LASTING, loc),
            _ => self.of_unit.find(OF_UNIT, loc),
        }
    }

    pub(crate) fn is_in_arguments(&self, loc: Loc) -> bool {
        let index = self.calls.partition_point(|call| call.end <= loc.raw());
        self.calls.get(index).is_some_and(|call| call.contains(&loc.raw()))
    }

    pub(crate) fn lasting_bytes(&self) -> usize {
        let locations = self.lasting.all.last().map_or(0, |last| last.base.raw() - LASTING.start) as usize;
        (self.lasting.all.len() * (size_of::<Expansion>() + size_of::<u32>())).max(locations / 2)
    }
}

/// Expansions in the order of their locations, which lie in one range.
#[derive(Default)]
struct Records {
    all: Vec<Expansion>,
    /// The expansion that holds the first location of each [`PAGE`].
    pages: Vec<u32>,
}

const PAGE: u32 = 256;

impl Records {
    #[inline]
    fn append(&mut self, room: Range<u32>, expansion: Expansion) -> Option<Loc> {
        let base = self.all.last().map_or(room.start, |last| last.base.raw() + last.len + 1);
        if expansion.len >= room.end - base {
            return None;
        }
        while self.pages.len() as u32 <= (base + expansion.len - room.start) / PAGE {
            self.pages.push(self.all.len() as u32);
        }
        let base = Loc::from_raw(base);
        self.all.push(Expansion { base, ..expansion });
        Some(base)
    }

    #[inline]
    fn find(&self, room: Range<u32>, loc: Loc) -> Option<Expansion> {
        let first = *self.pages.get(((loc.raw() - room.start) / PAGE) as usize).or(self.pages.last())?;
        self.all[first as usize..].iter().take_while(|expansion| expansion.base.raw() <= loc.raw()).last().copied()
    }
}
