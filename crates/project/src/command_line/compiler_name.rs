//! What a compiler's name and place say about it. Nothing is run.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use ctyck_host::{installed, paths};
use ctyck_target::{Family, Library, Target, Triple};

use super::platform::TargetChoice;

/// They have flags and extensions of their own. IAR's are found by the start of their names.
const FOREIGN: &[&str] = &[
    "armcc", "c251", "c51", "cc65", "ccarm", "ccrh", "ccrl", "ccrx", "cl", "cl2000", "cl430", "cl65", "cl6x", "armcl",
    "clang-cl", "clpru", "icl", "icx-cl", "sdcc", "wcc", "wcc386", "wcl", "wcl386", "xc8", "xc8-cc",
];

/// Compilers that are clang under a name that does not end so.
const OF_CLANG: &[&str] = &["emcc", "icx", "zig"];

/// Whatever compiler the system has.
const GENERIC: &[&str] = &["cc", "c89", "c99", "c11", "c17"];

#[derive(Clone, Default, Debug)]
pub(crate) struct CompilerName {
    /// Without its folder.
    pub text: String,
    /// `None` for the one that is usual on the target.
    pub family: Option<Family>,
    pub version: Option<u32>,
    pub target: Option<TargetChoice>,
    /// Where it is installed, unless that is the system's place.
    pub prefix: Option<PathBuf>,
    /// It reads even a `.c` file as C++.
    pub is_for_cpp: bool,
    /// It says nothing of the compiler behind it, as `mpicc` does.
    pub is_unknown: bool,
}

fn bare_name(program: &OsStr) -> String {
    let text = program.to_string_lossy();
    let name = text.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
    name.trim_end_matches(".exe").trim_end_matches("-posix").trim_end_matches("-win32").to_owned()
}

/// Why a compiler's code cannot be checked, if it is known to be neither gcc nor clang.
pub(crate) fn refusal(program: &OsStr) -> Option<String> {
    let name = bare_name(program);
    let is_iar = name.strip_prefix("icc").is_some_and(|processor| !processor.is_empty());
    let is_foreign = is_iar || FOREIGN.contains(&&*name);
    let shown = || program.to_string_lossy().rsplit(['/', '\\']).next().map(str::to_owned).unwrap_or_default();
    is_foreign.then(|| format!("ctyck checks as gcc or clang, and cannot check as '{}'", shown()))
}

/// The program that a command's first word stands for, with the `..` of its folder resolved.
pub(crate) fn locate(word: &OsStr, directory: &Path) -> Option<PathBuf> {
    let path =
        if paths::has_separator(word) { paths::as_program(directory.join(word)) } else { paths::find_program(word)? };
    Some(paths::canonical(path.parent()?).join(path.file_name()?))
}

impl CompilerName {
    /// `location` is where the program is, if it is on this machine.
    pub fn new(program: &OsStr, location: Option<&Path>) -> CompilerName {
        let mut compiler = CompilerName::parse(&bare_name(program));
        let Some(location) = location else { return compiler };
        compiler.prefix = prefix_of(location);
        // `cc` and `gcc` are often links to a fuller name.
        let linked = CompilerName::parse(&bare_name(paths::canonical(location).as_os_str()));
        let may_be_linked = compiler.family.is_none() || compiler.family == linked.family;
        if compiler.version.is_none() && may_be_linked && !linked.is_unknown {
            compiler.family = linked.family;
            compiler.version = linked.version;
            compiler.is_unknown = false;
        }
        // LLVM-MinGW has a `gcc.exe` that starts clang.
        if cfg!(windows) && compiler.prefix.as_ref().is_some_and(|prefix| !prefix.join("lib/gcc").is_dir()) {
            compiler.family = Some(Family::Clang);
        }
        compiler
    }

    fn parse(text: &str) -> CompilerName {
        let major = |version: &str| version.split('.').next()?.parse::<u32>().ok();
        let versioned = text.rsplit_once('-').and_then(|(name, version)| Some((name, Some(major(version)?))));
        let (name, version) = versioned.unwrap_or((text, None));
        let (triple, tool) = name.rsplit_once('-').unwrap_or(("", name));
        let target = if tool == "emcc" { target_in("wasm32-unknown-emscripten") } else { target_in(triple) };
        let family = match tool {
            // Apple's `gcc` is clang.
            _ if name == "gcc" && version.is_none() && Target::host().os().is_apple() => None,
            "gcc" | "g++" => Some(Family::Gcc),
            _ if tool.trim_end_matches('+').ends_with("clang") || OF_CLANG.contains(&tool) => Some(Family::Clang),
            _ => None,
        };
        let is_known_tool = family.is_some() || tool == "gcc" || GENERIC.contains(&tool);
        CompilerName {
            text: text.to_owned(),
            family,
            version: version.filter(|_| family.is_some()),
            is_for_cpp: tool.ends_with("++"),
            is_unknown: !is_known_tool || target.is_none() && !triple.is_empty(),
            target,
            prefix: None,
        }
    }
}

/// Of what stands before the tool in a name.
fn target_in(text: &str) -> Option<TargetChoice> {
    match TargetChoice::named(text) {
        _ if text == "musl" => Some(TargetChoice::Known(Triple { library: Library::Musl, ..Target::host().triple })),
        // One word, as in `afl-gcc`, is more often a wrapper's name than a target's.
        TargetChoice::Unknown(_) if !text.contains('-') => None,
        target => Some(target),
    }
}

fn prefix_of(location: &Path) -> Option<PathBuf> {
    installed::prefix_above(location.parent()?).filter(|&prefix| prefix != "/usr").map(Path::to_owned)
}
