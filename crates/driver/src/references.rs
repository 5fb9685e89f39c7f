//! What each name in a file stands for, for an editor to show.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_check::{Checker, Reference};
use ctyck_diagnostics::Place;
use ctyck_scope::{Kind, Linkage, Scopes, SymbolKind, Type};
use ctyck_source::{Loc, Name, SourceMap};
use rustc_hash::FxHashMap;

use crate::job::Job;
use crate::paths;
use crate::session::name_paths;

/// How many of a type's typedefs are spelled out.
const MOST_TYPEDEFS: usize = 8;

#[derive(Default)]
pub struct References {
    /// A place in the file, which holds its text as it was checked.
    pub file: Option<Place>,
    /// The bytes of each name, and its index in `meanings`.
    names: Vec<(Range<u32>, u32)>,
    meanings: Vec<Meaning>,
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
    pub fn at(&self, offset: usize) -> Option<(Range<usize>, &Meaning)> {
        let ranges = self.names.iter().map(|(range, meaning)| (range.start as usize..range.end as usize, meaning));
        let (range, &meaning) = ranges.rev().find(|(range, _)| (range.start..=range.end).contains(&offset))?;
        Some((range, &self.meanings[meaning as usize]))
    }
}

/// Gathers the references in one file of a unit, an external declaration at a time.
pub(crate) struct Gatherer {
    /// The canonical path of the header to gather in, or none for the main file.
    focus: Option<PathBuf>,
    /// Whether each file met so far is that header.
    is_focus: FxHashMap<Arc<Path>, bool>,
    references: References,
    /// The meanings made so far. A temporary type's word may stand for another type in the next declaration.
    known: FxHashMap<(Loc, Name, Type, Option<u64>, bool), u32>,
}

impl Gatherer {
    pub fn new(job: &Job, checker: &mut Checker) -> Gatherer {
        checker.watch_references();
        let (is_focus, references, known) = Default::default();
        Gatherer { focus: job.focus.clone(), is_focus, references, known }
    }

    /// Must be called before the declaration's temporary types are released.
    pub fn add(&mut self, references: Vec<Reference>, scopes: &Scopes, sources: &SourceMap) {
        for reference in references.into_iter().filter(|reference| !reference.loc.is_in_macro_body()) {
            let Some(start) = self.offset_of(reference.loc, sources) else { continue };
            let meanings = &mut self.references.meanings;
            let key =
                (reference.declared_at, reference.name, reference.ty, reference.offset, reference.ty.is_complete());
            let index = self.known.get(&key).copied().unwrap_or_else(|| {
                meanings.push(Meaning::of(reference, scopes, sources));
                meanings.len() as u32 - 1
            });
            if !reference.ty.is_temporary() {
                self.known.insert(key, index);
            }
            self.references.names.push((start..start + reference.name.as_bytes().len() as u32, index));
        }
    }

    fn offset_of(&mut self, loc: Loc, sources: &SourceMap) -> Option<u32> {
        if self.focus.is_none() && !sources.is_in_main_file(loc) {
            return None;
        }
        let at = sources.position(loc)?;
        if let Some(focus) = &self.focus
            && !*self.is_focus.entry(at.path).or_insert_with_key(|path| paths::canonical(path) == *focus)
        {
            return None;
        }
        if self.references.file.is_none() {
            self.references.file = Place::of(sources, loc);
        }
        Some(at.offset)
    }

    pub fn finish(mut self, job: &Job) -> References {
        let places = self.references.meanings.iter_mut().filter_map(|meaning| meaning.declared_at.as_mut());
        name_paths(&job.config.search.directory, places);
        self.references
    }
}

impl Meaning {
    fn of(reference: Reference, scopes: &Scopes, sources: &SourceMap) -> Meaning {
        let Reference { name, ty, declared_at, offset, kind, value, .. } = reference;
        let mut typedefs = typedefs_in(ty);
        let declaration = match (kind, value) {
            (_, Some(value)) => format!("{} = {value}", ty.declaring(name.as_str())),
            (Some(SymbolKind::Typedef), _) if !typedefs.is_empty() => typedefs.remove(0),
            (None, _) if offset.is_none() => ty.to_string(),
            _ => ty.declaring(name.as_str()),
        };
        let linked = kind.and_then(|_| scopes.linked(name)).filter(|symbol| symbol.loc() == declared_at);
        Meaning {
            declaration,
            typedefs,
            size: ty.size().filter(|_| !ty.holds_error()).map(|size| (size, ty.align())),
            offset,
            declared_at: Place::of(sources, declared_at),
            external_name: linked.filter(|symbol| symbol.linkage() == Linkage::External).map(|_| name),
        }
    }
}

/// Outermost first.
fn typedefs_in(ty: Type) -> Vec<String> {
    let (mut found, mut pending) = (Vec::new(), vec![ty]);
    // Each step is counted, since a type's parts can be exponentially many.
    for _ in 0..MOST_TYPEDEFS * 8 {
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
    found.iter().take(MOST_TYPEDEFS).map(declared).collect()
}
