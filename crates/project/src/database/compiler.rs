//! What the compiler of a database entry says about the target and the system's headers.
//!
//! A database can come with a stranger's repository, so the compiler is run only if `--query-driver` allows it.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use ctyck_host::paths;
use ctyck_target::{Family, Target};
use glob::{MatchOptions, Pattern};
use rustc_hash::FxHashMap;

use crate::Error;
use crate::command_line::{Argument, CompilerName, Options, TargetChoice, learning_problem, locate};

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

pub(crate) struct Compiler {
    pub name: CompilerName,
    /// Why the check may not match it.
    pub warning: Option<String>,
    /// Its search path, if it was queried.
    folders: Option<Vec<PathBuf>>,
    /// What its macros say of a target that ctyck does not know.
    learnt: Option<Target>,
}

impl Compiler {
    fn query(&mut self, program: &Path, directory: &Path, flags: &[OsString]) {
        let mut command = Command::new(program);
        command.args(flags).args(["-E", "-v", "-dM", "-x", "c", "-"]).env("LC_ALL", "C").stdin(Stdio::null());
        let output = match command.current_dir(directory).output() {
            Ok(output) if output.status.success() => output,
            failure => {
                let reason = failure.map_or_else(|error| error.to_string(), |output| output.status.to_string());
                self.warning = Some(format!("cannot query '{}' for its include paths: {reason}", program.display()));
                return;
            }
        };
        let [macros, log] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
        let number = |name: &str| {
            macros.lines().find_map(|line| line.strip_prefix("#define ")?.strip_prefix(name)?.trim().parse().ok())
        };
        let clang_version = number("__clang_major__ ");
        self.name.family = Some(if clang_version.is_some() { Family::Clang } else { Family::Gcc });
        self.name.version = clang_version.or_else(|| number("__GNUC__ "));
        self.name.is_unknown = false;

        if let Some(triple) = log.lines().find_map(|line| line.strip_prefix("Target: ")) {
            self.name.target = Some(TargetChoice::named(triple.trim()));
        }
        if let Some(TargetChoice::Unknown(name)) = &self.name.target {
            match Target::learn(&macros, Some(name)) {
                Ok(learnt) => self.learnt = Some(learnt.target),
                Err(error) => {
                    let problem = learning_problem(error);
                    self.warning = Some(format!("cannot learn a target from '{}': {problem}", program.display()));
                }
            }
        }

        let list = log.lines().skip_while(|line| !line.starts_with("#include <...>")).skip(1);
        let folders = list.map_while(|line| line.strip_prefix(' ')).filter(|line| !line.ends_with("directory)"));
        self.folders = Some(folders.map(|line| paths::canonical(&directory.join(line))).collect());
    }

    /// What the compiler and the flags of an entry say.
    pub fn apply(&self, options: &mut Options, arguments: &[Argument]) -> Result<(), Error> {
        options.use_compiler(&self.name);
        options.config.search.queried = self.folders.clone();
        for argument in arguments {
            options.apply(argument, Path::new(""))?;
        }
        if let Some(target) = self.learnt {
            options.platform.choose_target(TargetChoice::Learnt(Box::new(target)));
        }
        Ok(())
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
        let program = if paths::has_separator(word) { directory.join(word) } else { word.into() };
        let flags = if self.allowed.is_empty() { Vec::new() } else { arguments.iter().filter_map(passed_on).collect() };
        self.known.entry((program, flags)).or_insert_with_key(|(_, flags)| {
            // It has no `..`, so that no path can lead out of an allowed folder.
            let found = locate(word, directory);
            let name = CompilerName::new(word, found.as_deref());
            let mut compiler = Compiler { name, warning: None, folders: None, learnt: None };
            let matching =
                MatchOptions { require_literal_separator: true, case_sensitive: !cfg!(windows), ..MatchOptions::new() };
            let is_allowed = |path: &PathBuf| self.allowed.iter().any(|glob| glob.matches_path_with(path, matching));
            if let Some(path) = found.filter(is_allowed) {
                compiler.query(&path, directory, flags);
            }
            compiler
        })
    }
}

/// The flags that choose a compiler's target or move its search path. None of them can make it load or run anything.
fn passed_on(argument: &Argument) -> Option<OsString> {
    const WHOLE: &[&str] =
        &["-m32", "-m64", "-mx32", "-mthumb", "-marm", "-mbig-endian", "-mlittle-endian", "-EB", "-EL"];
    const STARTS: &[&str] = &["-march=", "-mcpu=", "-mabi=", "-mfpu=", "-mfloat-abi=", "-mmcu="];
    let joined = |name: &str, value: &OsStr| Some([name.as_ref(), value].into_iter().collect());
    let chooses_library = |flag: &str| WHOLE.contains(&flag) || STARTS.iter().any(|start| flag.starts_with(start));
    match argument {
        Argument::Valued("--sysroot", value) => joined("--sysroot=", value),
        Argument::Valued("-isysroot", value) if !value.is_empty() => joined("-isysroot", value),
        Argument::Valued("-target", value) => joined("--target=", value),
        Argument::Switch(flag) if chooses_library(flag) => Some(flag.into()),
        _ => None,
    }
}
