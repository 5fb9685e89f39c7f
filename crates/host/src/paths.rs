//! One file has many paths. These pick the one to compare by, and the one to show.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::io;
use std::path::{Component, Path, PathBuf};

/// Whether the usual file system takes two names that differ only in case for one.
pub const FOLDS_CASE: bool = cfg!(any(windows, target_os = "macos"));

/// The absolute path with no link in it, and in the case that it has on disk. `None` if the file is not there.
pub fn resolve(path: &Path) -> Option<PathBuf> {
    let resolved = path.canonicalize().ok()?;
    let plain = if cfg!(windows) { resolved.to_str().and_then(without_verbatim_prefix) } else { None };
    Some(plain.map_or(resolved, PathBuf::from))
}

/// Windows resolves `C:\a` to `\\?\C:\a`, which no compiler or editor would write.
fn without_verbatim_prefix(path: &str) -> Option<String> {
    let rest = path.strip_prefix(r"\\?\")?;
    match rest.strip_prefix(r"UNC\") {
        Some(on_server) => Some(format!(r"\\{on_server}")),
        None => (rest.get(1..2) == Some(":")).then(|| rest.to_owned()),
    }
}

/// As [`resolve`]. Of a file that is not there, as much is resolved as exists.
pub fn canonical(path: &Path) -> PathBuf {
    resolve(path).unwrap_or_else(|| {
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        match (absolute.parent(), absolute.components().next_back()) {
            (Some(parent), Some(Component::ParentDir)) => canonical(parent).parent().unwrap_or(parent).to_owned(),
            (Some(parent), Some(name)) => canonical(parent).join(name),
            _ => absolute,
        }
    })
}

/// The last name of a path, in a form that all its spellings share. It rules out most files without a look at the disk.
pub fn name_key(path: &Path) -> Cow<'_, OsStr> {
    let name = path.file_name().unwrap_or_default();
    if FOLDS_CASE { Cow::Owned(name.to_string_lossy().to_lowercase().into()) } else { Cow::Borrowed(name) }
}

pub fn have_same_name(a: &Path, b: &Path) -> bool {
    name_key(a) == name_key(b)
}

/// With `/` between its names on every system, as in a URI, an `#include` or a file that is shared.
pub fn with_slashes(path: &Path) -> Cow<'_, [u8]> {
    let bytes = path.as_os_str().as_encoded_bytes();
    if cfg!(windows) {
        bytes.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte }).collect()
    } else {
        bytes.into()
    }
}

/// A path that takes more links than this leads in a circle.
pub const MAX_LINKS: usize = 40;

/// Each name that the system looks up on its way along an absolute path, as a canonical folder joined to that name.
/// The way ends at the first name that is missing.
pub fn lookups(path: &Path) -> Vec<PathBuf> {
    let mut lookups = Vec::new();
    let mut folder = PathBuf::new();
    let mut rest = path.to_owned();
    let mut links = 0;
    loop {
        let mut components = rest.components();
        let Some(first) = components.next() else { return lookups };
        let mut next = components.as_path().to_owned();
        match first {
            Component::ParentDir => _ = folder.pop(),
            Component::Normal(name) => {
                let entry = folder.join(name);
                lookups.push(entry.clone());
                match entry.read_link() {
                    Ok(target) if links < MAX_LINKS => {
                        links += 1;
                        next = target.join(next);
                    }
                    Err(_) if entry.is_dir() => folder = entry,
                    _ => return lookups,
                }
            }
            Component::CurDir => {}
            root => folder.push(root),
        }
        rest = next;
    }
}

/// ctyck's own working directory, which is canonical.
pub fn here() -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    // Windows keeps it as it was typed.
    if cfg!(windows) { canonical(&here) } else { here }
}

/// The short way to name an absolute path from `here`: relative if it lies below, and with no `.` or `..`.
pub fn shown(path: &Path, here: &Path) -> PathBuf {
    let is_plain = path.starts_with(here) && !path.components().any(|part| part == Component::ParentDir);
    // The file's own name stays, even if it is a link.
    let whole = match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if !is_plain => canonical(folder).join(name),
        _ => path.components().collect(),
    };
    whole.strip_prefix(here).map_or_else(|_| whole.clone(), Path::to_owned)
}

/// Whether it is a name such as `<stdin>` or `<built-in>`, and no file's path.
pub fn is_pseudo(path: &Path) -> bool {
    path.as_os_str().as_encoded_bytes().starts_with(b"<")
}

/// Whether it names a stream that was opened for this process, as the shell's `<(…)` is, or the null device. Any other
/// pipe or device could block for ever.
pub fn is_own_stream(path: &Path) -> bool {
    if cfg!(windows) {
        return path.as_os_str().eq_ignore_ascii_case("nul");
    }
    path == "/dev/null" || path == "/dev/stdin" || path.starts_with("/dev/fd")
}

/// Whether the first word of a command is a path, and not a name to look up in `PATH`.
pub fn has_separator(program: &OsStr) -> bool {
    program.as_encoded_bytes().iter().any(|&byte| std::path::is_separator(byte.into()))
}

/// Looks a program up in the absolute folders of `PATH`.
pub fn find_program(name: &OsStr) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH")?;
    let mut candidates = std::env::split_paths(&folders).map(|folder| as_program(folder.join(name)));
    candidates.find(|path| path.is_absolute() && path.is_file())
}

/// With the `.exe` that a command of Windows may leave out.
pub fn as_program(path: PathBuf) -> PathBuf {
    let is_complete = !cfg!(windows) || path.is_file();
    if is_complete { path } else { path.with_added_extension(std::env::consts::EXE_EXTENSION) }
}

/// How many leading components two paths share.
pub fn shared_depth(a: &Path, b: &Path) -> usize {
    a.components().zip(b.components()).take_while(|(a, b)| a == b).count()
}

/// The message for a file that cannot be opened.
pub fn cannot_open(path: &Path, error: &io::Error) -> String {
    let reason = error.to_string();
    let reason = reason.split_once(" (os error").map_or(&*reason, |(words, _)| words);
    format!("cannot open '{}': {reason}", path.display())
}

#[test]
fn a_drive_or_a_server_loses_its_verbatim_prefix() {
    assert_eq!(without_verbatim_prefix(r"\\?\C:\a").unwrap(), r"C:\a");
    assert_eq!(without_verbatim_prefix(r"\\?\UNC\host\share\a").unwrap(), r"\\host\share\a");
    assert_eq!(without_verbatim_prefix(r"\\?\Volume{1}\a"), None);
}
