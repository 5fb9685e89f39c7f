//! Where this machine keeps its compilers and its C library. Only the names of files are read.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The folders above a `bin` in which compilers are looked for, the preferred one first.
pub fn compiler_prefixes() -> &'static [PathBuf] {
    static PREFIXES: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        if cfg!(windows) {
            prefixes_of_windows()
        } else if cfg!(target_os = "macos") {
            ["/usr", "/opt/homebrew", "/usr/local", "/opt/local"].map(PathBuf::from).into()
        } else {
            vec!["/usr".into()]
        }
    });
    &PREFIXES
}

/// Those on `PATH`, and then those that installers choose.
fn prefixes_of_windows() -> Vec<PathBuf> {
    const ON_SYSTEM_DRIVE: &[&str] = &[
        r"msys64\ucrt64",
        r"msys64\mingw64",
        r"msys64\clang64",
        r"msys64\clangarm64",
        "mingw64",
        "w64devkit",
        "llvm-mingw",
        "TDM-GCC-64",
    ];
    let path = env::var_os("PATH").unwrap_or_default();
    let on_path = env::split_paths(&path).filter_map(|folder| prefix_above(&folder).map(Path::to_owned));
    let drive = env::var("SystemDrive").unwrap_or_else(|_| "C:".to_owned());
    let usual = ON_SYSTEM_DRIVE.iter().map(|name| PathBuf::from(format!(r"{drive}\{name}")));
    let llvm = env::var_os("ProgramFiles").map(|programs| Path::new(&programs).join("LLVM"));
    on_path.chain(usual.chain(llvm).filter(|prefix| holds_compiler(prefix))).collect()
}

/// The folder above a `bin`, if gcc or clang is installed in it.
pub fn prefix_above(bin: &Path) -> Option<&Path> {
    let is_bin = bin.is_absolute() && crate::paths::have_same_name(bin, "bin".as_ref());
    bin.parent().filter(|prefix| is_bin && holds_compiler(prefix))
}

fn holds_compiler(prefix: &Path) -> bool {
    ["lib/gcc", "lib/clang", "lib64/clang"].iter().any(|folder| prefix.join(folder).is_dir())
}

/// The folder of Xcode or of Apple's command line tools that `xcrun` would use.
pub fn apple_developer_folder() -> Option<PathBuf> {
    const USUAL: [&str; 3] = [
        "/var/db/xcode_select_link",
        "/Applications/Xcode.app/Contents/Developer",
        "/Library/Developer/CommandLineTools",
    ];
    // The variable may name the application itself.
    let named = folder_named_by("DEVELOPER_DIR").map(|folder| [folder.join("Contents/Developer"), folder]);
    let found = named.into_iter().flatten().chain(USUAL.map(PathBuf::from)).find(|folder| folder.is_dir())?;
    Some(crate::paths::canonical(&found))
}

/// The value of a variable of the environment, if that is the absolute path of a folder.
pub fn folder_named_by(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).map(PathBuf::from).filter(|folder| folder.is_absolute() && folder.is_dir())
}

/// Whether the system's C library is musl. A static ctyck runs on either kind of Linux, so its own does not tell.
pub fn is_musl_system() -> bool {
    static IS_MUSL: LazyLock<bool> = LazyLock::new(|| {
        let loader = format!("/lib/ld-musl-{}.so.1", env::consts::ARCH);
        cfg!(target_os = "linux") && !Path::new("/usr/include/gnu-versions.h").exists() && Path::new(&loader).exists()
    });
    *IS_MUSL
}
