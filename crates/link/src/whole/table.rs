//! The linker's table of symbols, for the units of one target.

use ctyck_source::Name;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Mentions;
use super::externals::{Definition, Externals};

/// A definition, and the index of its unit.
pub(super) type Definer<'u> = (usize, &'u Definition);

pub(super) struct Table<'u> {
    /// Those of all targets, since a unit is known by its index.
    all_units: &'u [&'u Externals],
    triple: &'static str,
    definers: FxHashMap<Name, Vec<Definer<'u>>>,
    of_system: FxHashSet<Name>,
    unchecked: &'u Mentions,
    mentioned_in_units: FxHashSet<&'u [u8]>,
}

impl<'u> Table<'u> {
    pub fn new(all_units: &'u [&'u Externals], triple: &'static str, unchecked: &'u Mentions) -> Table<'u> {
        let mut definers = FxHashMap::<_, Vec<_>>::default();
        let mut of_system = FxHashSet::default();
        let mut mentioned_in_units = FxHashSet::default();
        for (index, unit) in all_units.iter().enumerate().filter(|(_, unit)| unit.triple == triple) {
            for definition in &unit.definitions {
                definers.entry(definition.name).or_default().push((index, definition));
            }
            of_system.extend(&unit.of_system);
            mentioned_in_units.extend(unit.mentions.words());
        }
        Table { all_units, triple, definers, of_system, unchecked, mentioned_in_units }
    }

    pub fn units(&self) -> impl Iterator<Item = (usize, &'u Externals)> {
        self.all_units.iter().copied().enumerate().filter(|(_, unit)| unit.triple == self.triple)
    }

    pub fn unit(&self, index: usize) -> &'u Externals {
        self.all_units[index]
    }

    /// In the order of the units.
    pub fn definers(&self, name: Name) -> &[Definer<'u>] {
        self.definers.get(&name).map_or(&[], Vec::as_slice)
    }

    /// Whether any unit uses the name through a system header's declaration.
    pub fn is_known_to_system(&self, name: Name) -> bool {
        self.of_system.contains(&name)
    }

    /// Whether text that is not checked spells the name.
    pub fn is_mentioned(&self, name: Name) -> bool {
        self.unchecked.has(name) || self.mentioned_in_units.contains(name.as_bytes())
    }
}

/// The implementation keeps these names for its start-up code, its run-time libraries and its linker (C17 7.1.3).
pub(super) fn is_reserved(name: Name) -> bool {
    matches!(name.as_bytes(), [b'_', b'_' | b'A'..=b'Z', ..])
}
