//! The C library of MinGW-w64, which each of its distributions keeps in another place.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use ctyck_host::installed::compiler_prefixes;
use ctyck_target::Target;

/// The folders of the installation at `prefix`, if it has the library. `triple` is as the compiler spells it.
pub(super) fn library_folders(prefix: &Path, triple: &str) -> Option<Vec<PathBuf>> {
    let general = prefix.join("include");
    let places =
        [prefix.join(triple).join("include"), prefix.join(triple).join("sys-root/mingw/include"), general.clone()];
    let library = places.into_iter().find(|folder| folder.join("_mingw.h").is_file())?;
    // Other libraries are installed there. On another system it would hold that system's own headers.
    let has_others = cfg!(windows) && library != general && general.is_dir();
    Some(if has_others { vec![general, library] } else { vec![library] })
}

/// Whether the preferred installation of this machine has no gcc, as LLVM-MinGW and MSYS2's CLANG64 do not.
pub(super) fn has_only_clang() -> bool {
    static HAS_ONLY_CLANG: LazyLock<bool> = LazyLock::new(|| {
        let preferred =
            compiler_prefixes().iter().find(|prefix| library_folders(prefix, Target::host().name).is_some());
        preferred.is_some_and(|prefix| !prefix.join("lib/gcc").is_dir())
    });
    cfg!(windows) && *HAS_ONLY_CLANG
}
