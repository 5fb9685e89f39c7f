//! The list of folders in which headers are looked for.

use std::path::{Component, Path, PathBuf};

use ctyck_target::Target;

use crate::embedded::{EMBEDDED_FOLDER, EmbeddedHeaders, OwnHeaders};
use crate::toolchain::Toolchain;
use crate::{Files, SearchConfig};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum FolderKind {
    User,
    System,
    Embedded,
    /// An installed compiler's own folder, less the headers that are embedded.
    Compiler,
}

pub(crate) struct Folder {
    /// As the compiler would spell it, from its own working directory.
    pub path: PathBuf,
    pub kind: FolderKind,
    /// It holds Apple's frameworks, in which `<Name/file.h>` is `Name.framework/Headers/file.h`.
    pub holds_frameworks: bool,
}

impl Folder {
    fn new(path: PathBuf, kind: FolderKind) -> Folder {
        Folder { path, kind, holds_frameworks: false }
    }

    fn of_frameworks(path: PathBuf, kind: FolderKind) -> Folder {
        Folder { path, kind, holds_frameworks: true }
    }

    /// `None` unless it is on disk, and holds each header under its name.
    pub fn plain_path(&self) -> Option<&PathBuf> {
        (!self.holds_frameworks && self.kind != FolderKind::Embedded).then_some(&self.path)
    }

    /// Where the header of that name would be.
    pub fn join(&self, name: &Path) -> PathBuf {
        let mut parts = name.iter();
        match parts.next().filter(|_| self.holds_frameworks) {
            Some(framework) => self.path.join(framework).with_added_extension("framework").join("Headers").join(parts),
            None => self.path.join(name),
        }
    }
}

pub(crate) struct SearchPath {
    pub directory: PathBuf,
    pub folders: Vec<Folder>,
    /// The folders before this one serve only `#include "…"`.
    pub first_angled: usize,
    /// Where `#embed` looks last.
    pub resources: Vec<PathBuf>,
    pub embedded: EmbeddedHeaders,
    /// No flag has left out the C library's folders.
    pub wants_library: bool,
}

impl SearchPath {
    pub fn new(config: &SearchConfig, target: &Target, toolchain: &Toolchain, files: &Files) -> SearchPath {
        let sysroot = config.sysroot.as_ref().map(|root| config.directory.join(root)).or_else(|| toolchain.sdk.clone());
        let named = |paths: &[PathBuf], kind| {
            let in_sysroot = |path: &Path| {
                let rest = ["=", "$SYSROOT"].iter().find_map(|sign| path.to_str()?.strip_prefix(sign))?;
                Some(sysroot.as_deref().unwrap_or("/".as_ref()).join(rest.trim_start_matches('/')))
            };
            paths.iter().map(|path| Folder::new(in_sysroot(path).unwrap_or_else(|| path.clone()), kind)).collect()
        };
        let mut system: Vec<Folder> = named(&config.system, FolderKind::System);
        let frameworks = |are_system: bool, kind| {
            let paths = config.frameworks.iter().filter(move |(_, is_system)| *is_system == are_system);
            paths.map(move |(path, _)| Folder::of_frameworks(path.clone(), kind))
        };
        system.extend(frameworks(true, FolderKind::System));
        let embedded = EmbeddedHeaders::new(own_headers(config, target, toolchain), target);
        if !config.no_standard_folders {
            if !embedded.is_empty() && !config.no_compiler_folder {
                system.push(Folder::new(EMBEDDED_FOLDER.into(), FolderKind::Embedded));
            }
            system.extend(standard_folders(config, target, toolchain, sysroot.as_deref(), files));
        }
        system.extend(named(&config.after, FolderKind::System));

        // A folder counts once, and a system folder keeps its place even if `-I` names it too.
        let drop_repeats = |folders: &mut Vec<Folder>, mut seen: Vec<PathBuf>| {
            folders.retain(|folder| {
                let path = without_dots(files.absolute(&config.directory.join(&folder.path)));
                let is_new = !seen.contains(&path);
                seen.push(path);
                is_new
            });
            seen
        };
        let system_paths = drop_repeats(&mut system, Vec::new());
        let mut folders = named(&config.quote, FolderKind::User);
        let mut user: Vec<Folder> = named(&config.user, FolderKind::User);
        user.extend(frameworks(false, FolderKind::User));
        drop_repeats(&mut folders, system_paths.clone());
        drop_repeats(&mut user, system_paths);
        let first_angled = folders.len();
        folders.extend(user.into_iter().chain(system));
        let resources = config.resources.clone();
        let wants_library = !config.no_standard_folders && !config.no_library_folders;
        SearchPath { directory: config.directory.clone(), folders, first_angled, resources, embedded, wants_library }
    }
}

fn own_headers(config: &SearchConfig, target: &Target, toolchain: &Toolchain) -> OwnHeaders {
    match (&config.queried, &toolchain.own_headers) {
        (Some(_), _) if target.is_clang() => OwnHeaders::Clangs,
        (Some(_), _) => OwnHeaders::AllOfGccs,
        (None, Some(_)) if toolchain.own_headers_are_clangs => OwnHeaders::Clangs,
        (None, Some(_)) => OwnHeaders::MostOfGccs,
        (None, None) => OwnHeaders::None,
    }
}

/// The compiler's own folder, and then the C library's.
fn standard_folders(
    config: &SearchConfig,
    target: &Target,
    toolchain: &Toolchain,
    sysroot: Option<&Path>,
    files: &Files,
) -> Vec<Folder> {
    let system = |path: &PathBuf| Folder::new(without_dots(files.absolute(path)), FolderKind::System);
    let mut folders = Vec::new();
    if let Some(queried) = &config.queried {
        // The query leaves out `--specs`, which can make gcc run any program.
        let usual = toolchain.system_folders(target, sysroot, None);
        let chosen = toolchain.system_folders(target, sysroot, config.specs);
        folders.extend(chosen[..chosen.len() - usual.len()].iter().chain(queried).map(system));
    } else {
        let own = toolchain.own_headers.clone().filter(|_| !config.no_compiler_folder);
        folders.extend(own.map(|path| Folder::new(path, FolderKind::Compiler)));
        if !config.no_library_folders {
            folders.extend(toolchain.system_folders(target, sysroot, config.specs).iter().map(system));
        }
    }
    if target.os().is_apple() && !config.no_library_folders {
        let top = files.absolute(&sysroot.unwrap_or("/".as_ref()).join("System/Library/Frameworks"));
        // A framework includes those that are nested in it as if they stood beside it.
        let frameworks = std::fs::read_dir(&top).into_iter().flatten().flatten();
        let mut nested = Vec::from_iter(frameworks.map(|framework| framework.path().join("Frameworks")));
        nested.sort();
        let existing = [top].into_iter().chain(nested).filter(|folder| folder.is_dir());
        folders.extend(existing.map(|path| Folder::of_frameworks(path, FolderKind::System)));
    }
    folders
}

impl Files {
    /// The folders in which a unit's headers are looked for, in their order.
    pub fn search_path(&self, config: &SearchConfig, target: &Target) -> Vec<PathBuf> {
        let search = SearchPath::new(config, target, &self.toolchain(target, config), self);
        search.folders.into_iter().map(|folder| folder.path).collect()
    }
}

/// Only the file system can tell where a `..` leads.
fn without_dots(absolute: PathBuf) -> PathBuf {
    let goes_up = absolute.components().any(|component| component == Component::ParentDir);
    if goes_up { ctyck_host::paths::canonical(&absolute) } else { absolute }
}
