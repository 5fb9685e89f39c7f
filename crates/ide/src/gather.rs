//! Gathers the references in one file of a unit, an external declaration at a time.
//!
//! They are gathered after every keystroke and seldom asked for, so the work for each name is two look-ups.

use std::ops::Range;
use std::path::PathBuf;

use ctyck_check::Reference;
use ctyck_diagnostics::{Place, name_paths};
use ctyck_host::paths;
use ctyck_scope::{Kind, Linkage, Scopes, SymbolKind, Type, Wide};
use ctyck_source::{Loc, Name, SourceMap};
use ctyck_unit::{Job, Observer};
use rustc_hash::FxHashMap;

use crate::references::{Declared, Extent, NAME_PLACEHOLDER, Occurrence, References, Role, TypeDescription};

/// How many of a type's typedefs are spelled out.
const MAX_TYPEDEFS: usize = 8;
/// How many parts of a type are searched for them. There can be exponentially many.
const MAX_PARTS_SEARCHED: usize = 64;

#[derive(Default)]
pub(crate) struct Gatherer {
    /// The canonical path of the header to gather in, or none for the main file.
    focus: Option<PathBuf>,
    /// The locations of that file, once it has been met.
    inside: Range<u32>,
    /// Those of the last file that was another one.
    outside: Range<u32>,
    references: References,
    /// With whether each was complete. A temporary type's word may stand for another type in the next declaration.
    types: FxHashMap<(Type, bool), u32>,
    places: FxHashMap<Loc, u32>,
}

impl Observer for Gatherer {
    fn wants_references(&self) -> bool {
        true
    }

    fn begin_unit(&mut self) {
        *self = Gatherer::new(self.focus.take());
    }

    fn declaration(&mut self, references: Vec<Reference>, scopes: &Scopes, sources: &SourceMap) {
        for reference in references {
            let Some(start) = self.offset_of(reference.loc, sources) else { continue };
            let role = role_of(&reference, scopes);
            let ty = self.type_index(reference.ty);
            let declared = self.declared(reference.declared_at, sources);
            let name = reference.name.resolved();
            self.references.occurrences.push(Occurrence { start, name, ty, declared, role });
        }
    }
}

impl Gatherer {
    pub fn new(focus: Option<PathBuf>) -> Gatherer {
        Gatherer { focus, ..Gatherer::default() }
    }

    fn offset_of(&mut self, loc: Loc, sources: &SourceMap) -> Option<u32> {
        if self.inside.is_empty() && !loc.is_in_macro_body() && !self.outside.contains(&loc.raw()) {
            let place = Place::of(sources, loc)?;
            let start = loc.raw() - place.range().start as u32;
            let locations = start..start + place.file_text().len() as u32;
            let is_wanted = match &self.focus {
                Some(header) => paths::canonical(place.physical_path()) == *header,
                None => sources.is_in_main_file(loc),
            };
            if is_wanted {
                self.inside = locations;
                self.references.file = Some(place);
            } else {
                self.outside = locations;
            }
        }
        self.inside.contains(&loc.raw()).then(|| loc.raw() - self.inside.start)
    }

    fn type_index(&mut self, ty: Type) -> u32 {
        let mut describe = || {
            let size = ty.size().filter(|_| !ty.holds_error());
            self.references.types.push(TypeDescription {
                declaration: ty.declaring(NAME_PLACEHOLDER),
                typedefs: typedefs_in(ty),
                extent: size.map(|size| Extent { size, alignment: ty.align() }),
            });
            self.references.types.len() as u32 - 1
        };
        if ty.is_temporary() { describe() } else { *self.types.entry((ty, ty.is_complete())).or_insert_with(describe) }
    }

    fn declared(&mut self, loc: Loc, sources: &SourceMap) -> Declared {
        if self.inside.contains(&loc.raw()) {
            return Declared::Here(loc.raw() - self.inside.start);
        }
        Declared::Elsewhere(*self.places.entry(sources.used_at(loc)).or_insert_with(|| {
            self.references.places.push(Place::of(sources, loc));
            self.references.places.len() as u32 - 1
        }))
    }

    pub fn finish(mut self, job: &Job) -> References {
        // The paths from the unit's own directory are absolute already, but for those of `#line`.
        let relative = self.references.places.iter_mut().flatten().filter(|place| place.path.is_relative());
        name_paths(&job.config.search.directory, relative);
        self.references
    }
}

fn role_of(reference: &Reference, scopes: &Scopes) -> Role {
    if let Some(value) = reference.value {
        return Role::Enumerator(Wide::new(value));
    }
    if let Some(offset) = reference.offset {
        return Role::Member { offset };
    }
    match reference.kind {
        None => Role::Tag,
        Some(SymbolKind::Typedef) => Role::Typedef,
        Some(_) => {
            let linked = scopes.linked(reference.name).filter(|symbol| symbol.loc() == reference.declared_at);
            Role::Symbol { is_external: linked.is_some_and(|symbol| symbol.linkage() == Linkage::External) }
        }
    }
}

/// Outermost first.
fn typedefs_in(ty: Type) -> Vec<String> {
    let mut found = Vec::new();
    let mut pending = vec![ty];
    for _ in 0..MAX_PARTS_SEARCHED {
        let Some(ty) = pending.pop() else { break };
        match (ty.typedef(), ty.kind()) {
            (Some((name, aliased)), _) if found.iter().all(|&(known, _)| known != name) => {
                found.push((name, aliased));
                pending.push(aliased);
            }
            (None, Kind::Pointer(part) | Kind::Array(part, _)) => pending.push(part),
            (None, Kind::Function(function)) => {
                pending.extend(function.parameters.iter().rev().chain([function.result]))
            }
            _ => {}
        }
    }
    let declared = |&(name, aliased): &(Name, Type)| format!("typedef {};", aliased.declaring(name.as_str()));
    found.iter().take(MAX_TYPEDEFS).map(declared).collect()
}
