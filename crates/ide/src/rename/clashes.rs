//! Whether a new name would collide with another thing's, hide it, or be hidden by it.
//!
//! The index knows external declarations but not blocks, so a local counts as in sight in all of its function.

use ctyck_index::{Binding, Namespace};
use ctyck_source::Name;
use rustc_hash::FxHashSet;

use crate::index::{Entity, Hit, View};

/// An occurrence of the thing that has the new name already: a declaration, if one is among those that clash.
pub(super) fn find<'v>(view: &'v View, entity: &Entity, new_name: Name) -> Option<Hit<'v>> {
    let symbol = entity.hits.first()?.symbol;
    let namespace = symbol.kind.namespace();
    let declaration_of = |hit: &Hit| (std::ptr::from_ref(hit.chunk).addr(), hit.occurrence.declaration);
    let relevant = entity.hits.iter().filter(|hit| namespace != Namespace::Member || hit.declares());
    let declarations = FxHashSet::from_iter(relevant.map(declaration_of));

    let clashes = |other: &Hit, shares_unit: bool| {
        let other_namespace = other.symbol.kind.namespace();
        if namespace == Namespace::Macro || other_namespace == Namespace::Macro {
            shares_unit
        } else if other_namespace != namespace {
            false
        } else if symbol.is_known_by_place() || other.symbol.is_known_by_place() {
            (namespace != Namespace::Member || other.declares()) && declarations.contains(&declaration_of(other))
        } else {
            shares_unit || symbol.binding == Binding::External && other.symbol.binding == Binding::External
        }
    };
    let mut found = Vec::new();
    for shared in view.snapshot.chunks().iter().filter(|shared| shared.chunk.symbols_named(new_name).next().is_some()) {
        let shares_unit = shared.units.iter().any(|unit| entity.units.contains(unit));
        found.extend(Hit::named(&shared.chunk, new_name).filter(|other| clashes(other, shares_unit)));
    }
    found.into_iter().min_by_key(|other| !other.declares())
}
