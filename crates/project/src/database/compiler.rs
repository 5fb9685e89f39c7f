//! What the compiler of a database entry says about the target and the system's headers.
//!
//! A database can come with a stranger's repository, so the compiler is run only if `--query-driver` allows it.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use ctyck_host::paths;
use ctyck_target::Target;
use glob::{MatchOptions, Pattern};
use rustc_hash::FxHashMap;

use crate::command_line::{Argument, Options};

const LAUNCHERS: [&str; 7] = ["ccache", "sccache", "distcc", "icecc", "buildcache", "gomacc", "env"];

/// The compiler of a command and its arguments, without the launchers and `NAME=value` words in front.
pub(crate) fn split_command(words: &[OsString]) -> (&OsStr, &[OsString]) {
    let is_assignment = |word: &OsStr| {
        let is_variable = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        word.to_string_lossy().split_once('=').is_some_and(|(name, _)| is_variable(name))
    };
    let is_launcher = |word: &OsStr| {
        Path::new(word).file_stem().is_some_and(|name| LAUNCHERS.iter().any(|launcher| name == *launcher))
    };
    let start = words.iter().take_while(|word| is_assignment(word) || is_launcher(word)).count();
    match &words[start..] {
        [compiler, rest @ ..] if !compiler.as_encoded_bytes().starts_with(b"-") => (compiler, rest),
        // distcc needs no compiler to be named.
        rest => (OsStr::new("cc"), rest),
    }
}

#[derive(Clone, Default)]
pub(crate) struct Compiler {
    /// It reads even a `.c` file as C++.
    pub is_for_cpp: bool,
    /// Why the check may not match it.
    pub warning: Option<String>,
    target: Option<Target>,
    version: Option<u32>,
    prefix: Option<PathBuf>,
    /// Its search path, if it was queried.
    folders: Option<Vec<PathBuf>>,
}

impl Compiler {
    fn named(name: &str, path: Option<&Path>) -> Compiler {
        let name = name.trim_end_matches(".exe").trim_end_matches("-posix").trim_end_matches("-win32");
        let major = |version: &str| version.split('.').next()?.parse::<u32>().ok();
        let versioned = name.rsplit_once('-').and_then(|(name, version)| Some((name, Some(major(version)?))));
        let (name, version) = versioned.unwrap_or((name, None));
        let (triple, tool) = name.rsplit_once('-').unwrap_or(("", name));
        let folder = path.and_then(Path::parent).filter(|folder| folder.ends_with("bin"));
        let prefix = folder.and_then(Path::parent).filter(|prefix| prefix.join("lib/gcc").is_dir());
        let mut compiler = Compiler {
            is_for_cpp: tool.ends_with("++"),
            version: version.filter(|_| tool == "gcc"),
            prefix: prefix.filter(|&prefix| prefix != "/usr").map(Path::to_owned),
            ..Compiler::default()
        };
        compiler.set_target(triple);
        compiler
    }

    fn set_target(&mut self, triple: &str) {
        self.target = Target::from_triple(triple);
        // One word, as in `afl-gcc`, is more often a wrapper's name than a target's.
        let is_unknown_target = self.target.is_none() && triple.contains('-');
        let host = Target::host().triple;
        self.warning = is_unknown_target.then(|| format!("unknown target '{triple}': checking for {host} instead"));
    }

    fn query(&mut self, program: &Path, directory: &Path, flags: &[OsString]) {
        let mut command = Command::new(program);
        command.args(flags).args(["-E", "-v", "-x", "c", "-"]).env("LC_ALL", "C").stdin(Stdio::null());
        let stderr = match command.current_dir(directory).output() {
            Ok(output) if output.status.success() => String::from_utf8_lossy(&output.stderr).into_owned(),
            failure => {
                let reason = failure.map_or_else(|error| error.to_string(), |output| output.status.to_string());
                self.warning = Some(format!("cannot query '{}' for its include paths: {reason}", program.display()));
                return;
            }
        };
        if let Some(triple) = stderr.lines().find_map(|line| line.strip_prefix("Target: ")) {
            self.set_target(triple.trim());
        }
        let version = stderr.lines().find_map(|line| line.strip_prefix("gcc version "));
        self.version = version.and_then(|version| version.split(['.', '-', ' ']).next()?.parse().ok());
        let list = stderr.lines().skip_while(|line| !line.starts_with("#include <...>")).skip(1);
        let folders = list.map_while(|line| line.strip_prefix(' ')).map(|line| paths::canonical(&directory.join(line)));
        self.folders = Some(folders.collect());
    }

    /// Before the entry's flags, which may name another target.
    pub fn start_options(&self, directory: &Path) -> Options {
        let mut options = Options::default();
        let config = &mut options.config;
        config.target = self.target.unwrap_or(config.target);
        config.search.directory = directory.to_owned();
        config.search.compiler_prefix = self.prefix.clone();
        config.search.compiler_version = self.version;
        options
    }

    /// After the entry's flags, since the compiler's own folders follow `-isystem`.
    pub fn finish_options(&self, options: &mut Options) {
        let search = &mut options.config.search;
        if let Some(folders) = self.folders.as_ref().filter(|_| !search.no_standard_folders) {
            search.system.extend_from_slice(folders);
            search.no_standard_folders = true;
        }
    }
}

/// Looks at each compiler of a database once.
pub(crate) struct Compilers<'r> {
    allowed: &'r [Pattern],
    known: FxHashMap<(PathBuf, Vec<OsString>), Compiler>,
}

impl<'r> Compilers<'r> {
    pub fn new(allowed: &'r [Pattern]) -> Compilers<'r> {
        Compilers { allowed, known: FxHashMap::default() }
    }

    pub fn get(&mut self, word: &OsStr, directory: &Path, arguments: &[Argument]) -> &Compiler {
        let is_path = paths::has_separator(word);
        let program = if is_path { directory.join(word) } else { word.into() };
        let flags = if self.allowed.is_empty() { Vec::new() } else { arguments.iter().filter_map(passed_on).collect() };
        self.known.entry((program, flags)).or_insert_with_key(|(program, flags)| {
            let found = if is_path { Some(program.clone()) } else { paths::find_program(word) };
            // With `..` resolved, so that no path can lead out of an allowed folder.
            let found = found.and_then(|path| Some(paths::canonical(path.parent()?).join(path.file_name()?)));
            let name = program.file_name().unwrap_or_default().to_string_lossy();
            let mut compiler = Compiler::named(&name, found.as_deref());
            let matching = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
            let is_allowed = |path: &PathBuf| self.allowed.iter().any(|glob| glob.matches_path_with(path, matching));
            if let Some(path) = found.filter(is_allowed) {
                compiler.query(&path, directory, flags);
            }
            compiler
        })
    }
}

/// The flags that move a compiler's search path. None of them can make it load or run anything.
fn passed_on(argument: &Argument) -> Option<OsString> {
    let joined = |name: &str, value: &OsStr| [name.as_ref(), value].into_iter().collect();
    let chooses_library = |flag: &str| {
        matches!(flag, "-m32" | "-m64" | "-mthumb" | "-marm")
            || ["-march=", "-mcpu=", "-mabi=", "-mfpu=", "-mfloat-abi=", "-mmcu="]
                .iter()
                .any(|name| flag.starts_with(name))
    };
    match argument {
        Argument::Valued("--sysroot", value) => Some(joined("--sysroot=", value)),
        Argument::Valued("-target", value) => Some(joined("--target=", value)),
        Argument::Switch(flag) if chooses_library(flag) => Some(flag.into()),
        _ => None,
    }
}
