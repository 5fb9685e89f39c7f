//! What each name in a file stands for, for an editor to show.
//!
//! They are gathered after every keystroke and seldom asked for, so the work for each name is two look-ups.

use std::ops::Range;
use std::path::PathBuf;

use ctyck_check::Reference;
use ctyck_diagnostics::{Place, name_paths};
use ctyck_scope::{Kind, Linkage, Scopes, SymbolKind, Type, Wide};
use ctyck_source::{Loc, Name, SourceMap};
use rustc_hash::FxHashMap;

use crate::job::Job;
use crate::paths;

/// How many of a type's typedefs are spelled out.
const MAX_TYPEDEFS: usize = 8;

/// Holds the place of the name in a type's declaration. No type's spelling has it.
const HOLE: &str = "\0";

#[derive(Default)]
pub struct References {
    /// A place in the file, which holds its text as it was checked.
    pub file: Option<Place>,
    names: Vec<Named>,
    types: Vec<Spelled>,
    /// The declarations in other files.
    places: Vec<Option<Place>>,
}

struct Named {
    start: u32,
    name: Name,
    ty: u32,
    declared: Declared,
    role: Role,
}

#[derive(Clone, Copy)]
enum Declared {
    /// At this offset of the same file.
    Here(u32),
    Elsewhere(u32),
}

#[derive(Clone, Copy)]
enum Role {
    Symbol { is_external: bool },
    Typedef,
    Tag,
    Member { offset: u64 },
    Enumerator(Wide),
}

struct Spelled {
    declaration: String,
    typedefs: Vec<String>,
    size: Option<(u64, u32)>,
}

pub struct Meaning {
    /// As C would declare it.
    pub declaration: String,
    /// The declaration of each typedef in its type.
    pub typedefs: Vec<String>,
    /// In bytes, with the alignment.
    pub size: Option<(u64, u32)>,
    pub offset: Option<u64>,
    pub declared_at: Option<Place>,
    /// Its name, if another unit may define it.
    pub external_name: Option<Name>,
}

impl References {
    /// The name that holds a byte, or ends just before it.
    pub fn at(&self, offset: usize) -> Option<(Range<usize>, Meaning)> {
        let bytes = |named: &Named| named.start as usize..named.start as usize + named.name.as_bytes().len();
        let named = self.names.iter().rfind(|named| named.start as usize <= offset && offset <= bytes(named).end)?;
        let Spelled { declaration, typedefs, size } = &self.types[named.ty as usize];
        let (declaring, mut typedefs) = (declaration.replace(HOLE, named.name.as_str()), typedefs.clone());
        let declaration = match named.role {
            Role::Enumerator(value) => format!("{declaring} = {}", value.get()),
            Role::Typedef if !typedefs.is_empty() => typedefs.remove(0),
            Role::Tag => declaration.replace(HOLE, "").trim_end().to_owned(),
            _ => declaring,
        };
        let declared_at = match named.declared {
            Declared::Here(offset) => self.file.as_ref().map(|file| file.moved_to(offset)),
            Declared::Elsewhere(index) => self.places[index as usize].clone(),
        };
        let offset = if let Role::Member { offset } = named.role { Some(offset) } else { None };
        let external_name = matches!(named.role, Role::Symbol { is_external: true }).then_some(named.name);
        Some((bytes(named), Meaning { declaration, typedefs, size: *size, offset, declared_at, external_name }))
    }
}

/// Gathers the references in one file of a unit, an external declaration at a time.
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

impl Gatherer {
    pub fn new(job: &Job) -> Gatherer {
        let (references, types, places) = Default::default();
        Gatherer { focus: job.focus.clone(), inside: 0..0, outside: 0..0, references, types, places }
    }

    /// Must be called before the declaration's temporary types are released.
    pub fn add(&mut self, references: Vec<Reference>, scopes: &Scopes, sources: &SourceMap) {
        for Reference { loc, name, ty, declared_at, offset, kind, value, .. } in references {
            let Some(start) = self.offset_of(loc, sources) else { continue };
            let role = match (kind, offset, value) {
                (_, _, Some(value)) => Role::Enumerator(Wide::new(value)),
                (_, Some(offset), _) => Role::Member { offset },
                (None, ..) => Role::Tag,
                (Some(SymbolKind::Typedef), ..) => Role::Typedef,
                _ => {
                    let linked = scopes.linked(name).filter(|symbol| symbol.loc() == declared_at);
                    Role::Symbol { is_external: linked.is_some_and(|symbol| symbol.linkage() == Linkage::External) }
                }
            };
            let named =
                Named { start, name, ty: self.type_index(ty), declared: self.declared(declared_at, sources), role };
            self.references.names.push(named);
        }
    }

    fn offset_of(&mut self, loc: Loc, sources: &SourceMap) -> Option<u32> {
        if self.inside.is_empty() && !loc.is_in_macro_body() && !self.outside.contains(&loc.raw()) {
            let place = Place::of(sources, loc)?;
            let start = loc.raw() - place.range().start as u32;
            let locations = start..start + place.file_text().len() as u32;
            let is_focus = |focus: &PathBuf| paths::canonical(&place.path) == *focus;
            if self.focus.as_ref().map_or_else(|| sources.is_in_main_file(loc), is_focus) {
                (self.inside, self.references.file) = (locations, Some(place));
            } else {
                self.outside = locations;
            }
        }
        self.inside.contains(&loc.raw()).then(|| loc.raw() - self.inside.start)
    }

    fn type_index(&mut self, ty: Type) -> u32 {
        let mut spell = || {
            let size = ty.size().filter(|_| !ty.holds_error()).map(|size| (size, ty.align()));
            self.references.types.push(Spelled { declaration: ty.declaring(HOLE), typedefs: typedefs_in(ty), size });
            self.references.types.len() as u32 - 1
        };
        if ty.is_temporary() { spell() } else { *self.types.entry((ty, ty.is_complete())).or_insert_with(spell) }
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
        // Where `#line` has named another file, the editor still shows this one.
        if let Some(file) = &mut self.references.file {
            file.path = job.focus.as_ref().unwrap_or(&job.path).as_path().into();
        }
        // The paths from the unit's own directory are absolute already, but for those of `#line`.
        let relative = self.references.places.iter_mut().flatten().filter(|place| place.path.is_relative());
        name_paths(&job.config.search.directory, relative);
        self.references
    }
}

/// Outermost first.
fn typedefs_in(ty: Type) -> Vec<String> {
    let (mut found, mut pending) = (Vec::new(), vec![ty]);
    // Each step is counted, since a type's parts can be exponentially many.
    for _ in 0..MAX_TYPEDEFS * 8 {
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
