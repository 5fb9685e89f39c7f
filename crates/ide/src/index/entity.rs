//! Which occurrences of a name, in all units, are of one thing.
//!
//! A member or a local is known by the place of its declaration. A name at file scope is one thing in each unit, and
//! two units mean the same by it if they have read it at the same place: in a header that both include. An external name
//! or a tag is also one thing where it has at most one definition, whether or not a header joins its uses.

use ctyck_index::{Binding, Namespace};
use rustc_hash::{FxHashMap, FxHashSet};

use super::lookup::Target;
use super::view::{Hit, Point, View};

#[derive(Default)]
pub(crate) struct Entity<'v> {
    pub hits: Vec<Hit<'v>>,
    /// The other occurrences of its name, of any kind.
    pub namesakes: Vec<Hit<'v>>,
    /// Those that have any of `hits`.
    pub units: FxHashSet<u32>,
}

/// Sets of units, as a forest.
struct Partition(Vec<u32>);

impl Partition {
    fn root(&mut self, mut unit: u32) -> u32 {
        while self.0[unit as usize] != unit {
            let grandparent = self.0[self.0[unit as usize] as usize];
            self.0[unit as usize] = grandparent;
            unit = grandparent;
        }
        unit
    }

    fn unite(&mut self, a: u32, b: u32) {
        let root = self.root(a);
        self.0[root as usize] = self.root(b);
    }
}

impl View {
    pub(crate) fn entity<'v>(&'v self, target: Target<'v>) -> Entity<'v> {
        let namespace = target.hit.symbol.kind.namespace();
        let is_akin = |hit: &Hit| hit.symbol.kind.namespace() == namespace;
        if let Some(declaration) = self.declaration_key(&target.hit) {
            return self.collect(target, |hit, _| is_akin(hit) && self.declaration_key(hit) == Some(declaration));
        }
        if is_declared(&target.hit) {
            // Its declaration is built in, or has been edited away.
            let is_same = |hit: &Hit| std::ptr::eq(hit.symbol, target.hit.symbol);
            return self.collect(target, |hit, _| is_same(hit));
        }
        let is_candidate = |hit: &Hit| is_akin(hit) && !is_declared(hit);
        let mut partition = self.partition(target, is_candidate);
        let root = partition.root(target.unit as u32);
        self.collect(target, |hit, unit| is_candidate(hit) && partition.root(unit) == root)
    }

    fn declaration_key(&self, hit: &Hit) -> Option<(Point, Point)> {
        let Binding::Declared { spelled, used } = hit.symbol.binding else { return None };
        self.point(hit.chunk, spelled).zip(self.point(hit.chunk, used))
    }

    /// `belongs` is asked once for each symbol of each chunk, with one of the chunk's units.
    fn collect(&self, target: Target, mut belongs: impl FnMut(&Hit, u32) -> bool) -> Entity<'_> {
        let mut entity = Entity::default();
        for shared in self.snapshot.chunks() {
            for entry in shared.chunk.symbols_named(target.hit.symbol.name) {
                let mut hits = Hit::of_entry(&shared.chunk, entry).peekable();
                if hits.peek().is_some_and(|first| belongs(first, shared.units[0])) {
                    entity.hits.extend(hits);
                    entity.units.extend(&shared.units);
                } else {
                    entity.namesakes.extend(hits);
                }
            }
        }
        entity
    }

    /// The units that mean one thing by a name at file scope.
    fn partition(&self, target: Target, is_candidate: impl Fn(&Hit) -> bool) -> Partition {
        let mut partition = Partition((0..self.snapshot.units.len() as u32).collect());
        let mut first_readers = FxHashMap::default();
        let mut linkable = Vec::new();
        let mut defining = Vec::new();
        for shared in self.snapshot.chunks() {
            let unit = shared.units[0];
            let mut has_hits = false;
            for hit in Hit::named(&shared.chunk, target.hit.symbol.name).filter(&is_candidate) {
                has_hits = true;
                if let Some(place) = self.spelled(&hit).zip(self.used(&hit)) {
                    partition.unite(unit, *first_readers.entry(place).or_insert(unit));
                }
                if hit.symbol.binding == Binding::External || hit.symbol.kind.namespace() == Namespace::Tag {
                    linkable.push(unit);
                    defining.extend(hit.defines().then_some(unit));
                }
            }
            if has_hits {
                for &other in &shared.units[1..] {
                    partition.unite(other, unit);
                }
            }
        }
        let definitions = FxHashSet::from_iter(defining.into_iter().map(|unit| partition.root(unit)));
        if definitions.len() <= 1 {
            for pair in linkable.windows(2) {
                partition.unite(pair[0], pair[1]);
            }
        }
        partition
    }
}

fn is_declared(hit: &Hit) -> bool {
    matches!(hit.symbol.binding, Binding::Declared { .. })
}
