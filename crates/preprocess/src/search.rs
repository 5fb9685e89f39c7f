//! The list of folders in which headers are looked for.

use std::path::{Component, Path, PathBuf};

use ctyck_target::{Arch, Target};

use crate::toolchain::Toolchain;
use crate::{Files, SearchConfig};

/// The folder in the paths of the embedded headers.
pub(crate) const EMBEDDED_FOLDER: &str = "<ctyck>";

macro_rules! embedded {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../include/", $name))),)*] };
}

const EMBEDDED: &[(&str, &str)] = embedded! {
    "float.h" "iso646.h" "limits.h" "stdalign.h" "stdarg.h" "stdatomic.h" "stdbool.h" "stdckdint.h" "stdcountof.h"
    "stddef.h" "stdint.h" "stdnoreturn.h"
};

/// It declares what gcc has built in, and goes on to gcc's own header of that name.
const NEON_WRAPPER: (&str, &str) = ("arm_neon.h", include_str!("../include/arm_neon.h"));

/// Whether an embedded header takes the place of gcc's own.
pub(crate) fn is_replaced(name: &Path) -> bool {
    EMBEDDED.iter().any(|(known, _)| name.as_os_str() == *known)
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum FolderKind {
    User,
    System,
    Embedded,
    /// An installed gcc's own folder, less the headers that are embedded.
    Compiler,
}

pub(crate) struct Folder {
    /// As the compiler would spell it, from its own working directory.
    pub path: PathBuf,
    pub kind: FolderKind,
}

pub(crate) struct SearchPath {
    pub directory: PathBuf,
    pub folders: Vec<Folder>,
    /// The folders before this one serve only `#include "…"`.
    pub first_angled: usize,
    has_neon: bool,
}

impl SearchPath {
    pub fn new(config: &SearchConfig, target: &Target, toolchain: &Toolchain, files: &Files) -> SearchPath {
        let sysroot = config.sysroot.as_ref().map(|root| config.directory.join(root));
        let named = |paths: &[PathBuf], kind| {
            let in_sysroot = |path: &Path| {
                let rest = ["=", "$SYSROOT"].iter().find_map(|sign| path.to_str()?.strip_prefix(sign))?;
                Some(sysroot.as_deref().unwrap_or("/".as_ref()).join(rest.trim_start_matches('/')))
            };
            paths.iter().map(|path| Folder { path: in_sysroot(path).unwrap_or_else(|| path.clone()), kind }).collect()
        };
        let mut system: Vec<Folder> = named(&config.system, FolderKind::System);
        if !config.no_standard_folders {
            system.push(Folder { path: EMBEDDED_FOLDER.into(), kind: FolderKind::Embedded });
            system.extend(toolchain.own_headers.clone().map(|path| Folder { path, kind: FolderKind::Compiler }));
            let standard = toolchain.system_folders(target, sysroot.as_deref());
            system.extend(
                standard
                    .iter()
                    .map(|path| Folder { path: without_dots(files.absolute(path)), kind: FolderKind::System }),
            );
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
        let mut user = named(&config.user, FolderKind::User);
        drop_repeats(&mut folders, system_paths.clone());
        drop_repeats(&mut user, system_paths);
        let first_angled = folders.len();
        folders.extend(user.into_iter().chain(system));
        let has_neon = target.arch == Arch::Aarch64 && toolchain.own_headers.is_some();
        SearchPath { directory: config.directory.clone(), folders, first_angled, has_neon }
    }

    pub fn embedded_header(&self, name: &Path) -> Option<&'static str> {
        let mut headers = EMBEDDED.iter().chain(self.has_neon.then_some(&NEON_WRAPPER));
        headers.find(|(known, _)| name.as_os_str() == *known).map(|(_, text)| *text)
    }
}

/// Only the file system can tell where a `..` leads.
fn without_dots(absolute: PathBuf) -> PathBuf {
    let goes_up = absolute.components().any(|component| component == Component::ParentDir);
    if goes_up { ctyck_host::paths::canonical(&absolute) } else { absolute }
}
