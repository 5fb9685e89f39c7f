//! When temporary types are released, and when they must be kept.

use ctyck_source::Spelling;

use crate::arena::ArenaMark;
use crate::{Body, Bound, Slot, Type, Types};

/// Counts for `--stats`.
#[derive(Clone, Copy, Default, Debug, PartialEq, Eq)]
pub struct Stats {
    pub permanent_types: usize,
    /// All that were ever made.
    pub temporary_types: usize,
    pub released_types: usize,
    pub kept_types: usize,
    pub demoted_types: usize,
    pub permanent_bytes: usize,
    /// The most that one external declaration needed.
    pub temporary_peak_bytes: usize,
    pub kept_bytes: usize,
}

/// What is known of the temporary types. It is made anew for each unit.
#[derive(Default)]
pub(crate) struct Temporaries {
    must_keep: bool,
    bound_count: u32,
    pub(crate) demoted: Vec<Type>,
    stats: Stats,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TypesMark {
    permanent: ArenaMark,
    kept: ArenaMark,
}

impl Types {
    /// A bound that differs from every other one of this external declaration.
    pub fn new_bound(&mut self, text: Spelling) -> Bound {
        let index = self.unit.bound_count;
        self.unit.bound_count += 1;
        Bound { index, text }
    }

    pub fn bound_count(&self) -> u32 {
        self.unit.bound_count
    }

    /// Notes that a parameter list is done with `ty`, for the statistics and the trace.
    pub fn note_demoted(&mut self, ty: Type) {
        self.unit.stats.demoted_types += 1;
        self.unit.demoted.push(ty);
    }

    /// Keeps this external declaration's temporary types, tags and symbols, as an inline function needs.
    pub fn keep_temporaries(&mut self) {
        self.unit.must_keep = true;
    }

    pub(crate) fn will_keep(&self) -> bool {
        self.unit.must_keep
    }

    /// Makes `ty` safe for a permanent object to hold, by dropping its local typedefs or by keeping its arena.
    #[inline]
    pub fn escape(&mut self, ty: Type) -> Type {
        if !ty.is_temporary() {
            return ty;
        }
        if ty.canonical().is_temporary() || ty.has_explicit_align() || ty.holds_mark() {
            self.unit.must_keep = true;
            return ty;
        }
        ty.canonical()
    }

    /// Clears the temporary table, and its arena too unless that must be kept.
    pub(crate) fn release(&mut self) {
        self.unit.bound_count = 0;
        self.unit.demoted.clear();
        let must_keep = std::mem::take(&mut self.unit.must_keep);
        let bytes = self.tables.temporary.arena.bytes_since(&self.tables.kept);
        if bytes == 0 {
            return;
        }
        let count = self.tables.temporary.arena.nodes.len_since(self.tables.kept.nodes);
        self.unit.stats.temporary_types += count;
        self.unit.stats.temporary_peak_bytes = self.unit.stats.temporary_peak_bytes.max(bytes);
        if must_keep {
            self.unit.stats.kept_types += count;
            self.unit.stats.kept_bytes += bytes;
            self.tables.temporary.forget_since(&self.tables.kept);
            self.tables.kept = self.tables.temporary.arena.mark();
        } else {
            self.unit.stats.released_types += count;
            self.tables.temporary.cut_back(&self.tables.kept);
        }
    }

    pub fn stats(&self) -> Stats {
        let permanent_bytes = self.tables.permanent.arena.bytes_since(&ArenaMark::default());
        Stats { permanent_types: self.tables.permanent.interned.len(), permanent_bytes, ..self.unit.stats }
    }

    pub(crate) fn mark(&self) -> TypesMark {
        TypesMark { permanent: self.tables.permanent.arena.mark(), kept: self.tables.kept }
    }

    pub(crate) fn is_before(&self, ty: Type, mark: &TypesMark) -> bool {
        !ty.is_temporary() && !self.tables.permanent.arena.nodes.is_since(mark.permanent.nodes, ty.slot())
    }

    /// `body` is a permanent tag's.
    pub(crate) fn is_body_before(&self, body: Slot<Body>, mark: &TypesMark) -> bool {
        !self.tables.permanent.arena.bodies.is_since(mark.permanent.bodies, body)
    }

    /// Starts another unit, and releases all that was made after the mark.
    pub(crate) fn roll_back(&mut self, mark: &TypesMark) {
        let Types { error: _, void: _, nullptr: _, fixed: _, tables, unit } = self;
        tables.permanent.cut_back(&mark.permanent);
        tables.temporary.cut_back(&mark.kept);
        tables.kept = mark.kept;
        *unit = Temporaries::default();
    }
}
