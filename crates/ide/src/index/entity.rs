//! Which occurrences of a name, in all units, are of one thing.
//!
//! A member or a local is known by the place of its declaration. A name at file scope is one thing in each unit, and
//! two units mean the same by it if they have read it at the same place: in a header that both include. An external name
//! or a tag is also one thing where it has at most one definition, whether or not a header joins its uses.
//!
//! A trial of a left-out branch means by a name what its unit does. So the declarations in the arms of one `#if` are one
//! thing, if some use stands for either.

use ctyck_host::paths;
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

/// Where a name is spelled, and where that was expanded.
type Origin = (Point, Point);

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
            let declarations = self.alternatives(target, declaration, is_akin);
            let is_of_one = |hit: &Hit| self.declaration_key(hit).is_some_and(|key| declarations.contains(&key));
            return self.collect(target, |hit, _| is_akin(hit) && is_of_one(hit));
        }
        if target.hit.symbol.is_known_by_place() {
            // Its declaration is built in, or has been edited away.
            let is_same = |hit: &Hit| std::ptr::eq(hit.symbol, target.hit.symbol);
            return self.collect(target, |hit, _| is_same(hit));
        }
        let is_candidate = |hit: &Hit| is_akin(hit) && !hit.symbol.is_known_by_place();
        let mut partition = self.partition(target, is_candidate);
        let root = partition.root(target.unit as u32);
        self.collect(target, |hit, unit| is_candidate(hit) && partition.root(unit) == root)
    }

    fn declaration_key(&self, hit: &Hit) -> Option<Origin> {
        let Binding::Declared { spelled, used } = hit.symbol.binding else { return None };
        self.point(hit.chunk, spelled).zip(self.point(hit.chunk, used))
    }

    /// The declaration of a member or a local, and those that stand in for it under other flags.
    fn alternatives(&self, target: Target, declaration: Origin, is_akin: impl Fn(&Hit) -> bool) -> FxHashSet<Origin> {
        let mut found = FxHashSet::from_iter([declaration]);
        if self.snapshot.trials.is_empty() {
            return found;
        }
        let mut in_build = FxHashSet::default();
        let mut meanings = FxHashMap::<Origin, Vec<Origin>>::default();
        for shared in self.snapshot.chunks() {
            for hit in Hit::named(&shared.chunk, target.hit.symbol.name).filter(&is_akin) {
                let Some((key, origin)) = self.declaration_key(&hit).zip(self.origin(&hit)) else { continue };
                meanings.entry(origin).or_default().push(key);
                if !self.snapshot.is_of_trial(shared) {
                    in_build.insert(key);
                }
            }
        }
        let mut pending =
            Vec::from_iter(meanings.into_values().filter(|keys| keys.iter().any(|key| !in_build.contains(key))));
        loop {
            let joined = Vec::from_iter(pending.extract_if(.., |keys| keys.iter().any(|key| found.contains(key))));
            if joined.is_empty() {
                return found;
            }
            found.extend(joined.into_iter().flatten());
        }
    }

    fn origin(&self, hit: &Hit) -> Option<Origin> {
        self.spelled(hit).zip(self.used(hit))
    }

    /// `belongs` is asked once for each symbol of each chunk, with one of the chunk's units.
    fn collect(&self, target: Target, mut belongs: impl FnMut(&Hit, u32) -> bool) -> Entity<'_> {
        let mut entity = Entity::default();
        for shared in self.snapshot.chunks() {
            for entry in shared.chunk.symbols_named(target.hit.symbol.name) {
                let mut hits = Hit::of_entry(&shared.chunk, entry).peekable();
                if hits.peek().is_some_and(|first| belongs(first, shared.units[0])) {
                    let is_of_trial = self.snapshot.is_of_trial(shared);
                    entity.hits.extend(hits.filter(|hit| !is_of_trial || !is_in_flag(hit)));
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
        for (&trial, &unit) in &self.snapshot.trials {
            partition.unite(trial, unit);
        }
        let mut first_readers = FxHashMap::default();
        let mut linkable = Vec::new();
        let mut defining = Vec::new();
        for shared in self.snapshot.chunks() {
            let unit = shared.units[0];
            let mut has_hits = false;
            for hit in Hit::named(&shared.chunk, target.hit.symbol.name).filter(&is_candidate) {
                has_hits = true;
                if let Some(place) = self.origin(&hit) {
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

/// A trial's flags are guesses, and no part of the project.
fn is_in_flag(hit: &Hit) -> bool {
    hit.site().is_some_and(|site| paths::is_pseudo(&site.file.path) && !site.file.is_system)
}
