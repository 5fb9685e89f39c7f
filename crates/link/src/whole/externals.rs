//! What one unit's object file would define and refer to.

use std::path::{Path, PathBuf};

use ctyck_diagnostics::{Diagnostics, Place, Severity, name_paths};
use ctyck_host::paths;
use ctyck_scope::{Scopes, SymbolKind};
use ctyck_source::{Name, names};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Mentions;
use super::reader::Reader;

/// What the compiler's flags tell the linker.
#[derive(Clone, Copy, Default)]
pub struct LinkFlags {
    /// `-fPIC`: the code may be for a shared library.
    pub is_position_independent: bool,
    /// `-fvisibility=hidden`
    pub hides_by_default: bool,
    /// `-fcommon`: tentative definitions in several files are one object.
    pub merges_tentative: bool,
    /// A hash of the `-D` and `-U` flags, which the files of one program tend to share.
    pub macros: u64,
}

/// Its names are the linker's, so an `asm` label stands for the name that it is given to.
pub struct Externals {
    pub(super) triple: &'static str,
    /// The canonical path of the main file.
    pub(super) file: PathBuf,
    pub(super) flags: LinkFlags,
    pub(super) has_main: bool,
    pub(super) definitions: Vec<Definition>,
    /// The external names that it uses anywhere, be that under `sizeof` or in a function that nothing calls.
    pub(super) used: FxHashSet<Name>,
    /// Those of them that a system header declares.
    pub(super) of_system: Vec<Name>,
    pub(super) needs: Vec<Need>,
    /// Of its functions, the static ones too.
    pub(super) ways_out: FxHashMap<Name, WayOut>,
    /// The words of its assembly, and of all its text if it has an error.
    pub(super) mentions: Mentions,
    /// Where relative paths start.
    directory: PathBuf,
}

pub(super) struct Definition {
    pub name: Name,
    pub kind: SymbolKind,
    pub place: Place,
    /// In a header of the project.
    pub declared_at: Option<Place>,
    /// The linker accepts another beside it.
    pub is_mergeable: bool,
    /// It is there for something outside the project's code.
    pub is_kept: bool,
    /// A shared library that holds the unit would export it.
    pub is_visible: bool,
    pub duplicate: Option<Severity>,
    pub unused: Option<Setting>,
    pub missing_static: Option<Setting>,
}

impl Definition {
    /// Its own, and that of its declaration in a header.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        [&self.place].into_iter().chain(&self.declared_at)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub severity: Severity,
    /// Level 2.
    pub judges_interface: bool,
}

/// A name that the object file would leave to the linker, and that no system header declares.
pub(super) struct Need {
    pub name: Name,
    /// Of its first reference.
    pub place: Place,
    pub declared_at: Place,
    pub is_declared_in_main_file: bool,
    /// It is weak, or meant to be defined elsewhere.
    pub may_stay_undefined: bool,
    pub undefined: Option<Severity>,
    /// Set only if it is declared `noreturn`.
    pub noreturn: Option<Severity>,
}

pub(super) struct WayOut {
    /// Of the return. `None` in a static function, of which no finding speaks.
    pub place: Option<Place>,
    /// It returns if these do. Each comes with whether it is static.
    pub callees: Vec<(Name, bool)>,
}

impl Externals {
    /// Lists a unit at its end. Its relative paths, other than `main_file`, start from `directory`.
    pub fn new(
        scopes: &Scopes,
        diagnostics: &Diagnostics,
        triple: &'static str,
        flags: LinkFlags,
        main_file: &Path,
        directory: &Path,
    ) -> Externals {
        let mut externals = Externals {
            triple,
            file: paths::canonical(main_file),
            flags,
            has_main: false,
            definitions: Vec::new(),
            used: FxHashSet::default(),
            of_system: Vec::new(),
            needs: Vec::new(),
            ways_out: FxHashMap::default(),
            mentions: Mentions::default(),
            directory: directory.to_owned(),
        };
        let mut reader = Reader::new(scopes, diagnostics);
        reader.read_events(&mut externals);
        externals.definitions = reader.definitions(flags);
        externals.has_main = externals.definitions.iter().any(|definition| definition.name == names::MAIN);
        externals.needs = reader.needs();
        let sources = diagnostics.sources();
        // An error may have hidden a use or a definition.
        if (diagnostics.error_count() > 0 || diagnostics.lacks_header())
            && let Some((file, ..)) = sources.text_at(sources.main_file_start())
        {
            externals.mentions.add_text(file.text());
        }
        externals
    }

    /// One of its places, with a path that opens from ctyck's own directory.
    pub(super) fn shown(&self, place: &Place) -> Place {
        let mut place = place.clone();
        name_paths(&self.directory, [&mut place]);
        place
    }

    pub(super) fn canonical_path_of(&self, place: &Place) -> PathBuf {
        paths::canonical(&self.directory.join(place.physical_path()))
    }
}
