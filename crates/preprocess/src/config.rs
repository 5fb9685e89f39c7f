//! What a command line tells the preprocessor, as plain data.

use std::path::PathBuf;

use ctyck_target::{Dialect, Target};

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Config {
    pub dialect: Dialect,
    pub target: Target,
    /// `-D` and `-U`, in their order.
    pub macros: Vec<MacroOption>,
    /// `-imacros`
    pub macro_files: Vec<PathBuf>,
    /// `-include`
    pub forced_includes: Vec<PathBuf>,
    pub search: SearchConfig,
    /// The `-O…`, `-f…` and `-m…` flags and `-pthread`, in their order, of which some define macros.
    pub macro_flags: Vec<String>,
    /// Keeps the predefined macros and the embedded headers to what lang-c can parse.
    pub for_lang_c: bool,
    /// The input is the output of `-E`: only line markers and pragmas are obeyed, and nothing is predefined.
    pub is_preprocessed: bool,
    /// Asks for a [`Survey`](crate::Survey), which is to tell which of these macros are read.
    pub survey: Option<Vec<ctyck_source::Name>>,
}

/// The part of a [`Config`] that a preprocessor, and each later stage, keeps for all its units.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Settings {
    pub dialect: Dialect,
    pub target: Target,
    pub for_lang_c: bool,
    pub is_preprocessed: bool,
    pub is_surveyed: bool,
}

impl Config {
    pub fn settings(&self) -> Settings {
        // The rest reaches a header only through the recorded state, or through the search for it.
        let Config {
            dialect,
            target,
            for_lang_c,
            is_preprocessed,
            ref survey,
            macros: _,
            macro_files: _,
            forced_includes: _,
            search: _,
            macro_flags: _,
        } = *self;
        Settings { dialect, target, for_lang_c, is_preprocessed, is_surveyed: survey.is_some() }
    }
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum MacroOption {
    /// `NAME`, `NAME=body` or `NAME(parameters)=body`.
    Define(String),
    Undefine(String),
    /// `-A`: `PREDICATE=ANSWER`, or with a `-` before it to take that back.
    Assert(String),
}

/// Where headers are looked for.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
pub struct SearchConfig {
    /// The compiler's working directory, where the relative paths of the [`Config`] start. Empty for ctyck's own.
    pub directory: PathBuf,
    /// `-iquote`
    pub quote: Vec<PathBuf>,
    /// `-I`, then `CPATH`.
    pub user: Vec<PathBuf>,
    /// `-isystem`, then `C_INCLUDE_PATH`.
    pub system: Vec<PathBuf>,
    /// `-idirafter`
    pub after: Vec<PathBuf>,
    /// `-nostdinc`
    pub no_standard_folders: bool,
    /// `-nostdlibinc`
    pub no_library_folders: bool,
    /// `-nobuiltininc`
    pub no_compiler_folder: bool,
    /// `-F` and `-iframework`, each with whether it holds system headers.
    pub frameworks: Vec<(PathBuf, bool)>,
    /// `--embed-dir`
    pub resources: Vec<PathBuf>,
    /// The standard folders, as the compiler itself has listed them.
    pub queried: Option<Vec<PathBuf>>,
    pub specs: Option<Specs>,
    pub sysroot: Option<PathBuf>,
    /// Where the compiler is installed, as `/opt/arm` for `/opt/arm/bin/arm-none-eabi-gcc`. `/usr` if none is given.
    pub compiler_prefix: Option<PathBuf>,
    /// The version in the compiler's name, as 12 for `gcc-12`. Without one, the newest that is installed.
    pub compiler_version: Option<u32>,
}

/// The C libraries that gcc's `--specs` can choose.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Specs {
    Nano,
    Picolibc,
}

impl Default for Config {
    fn default() -> Config {
        Config {
            dialect: Dialect::default(),
            target: Target::host(),
            macros: Vec::new(),
            macro_files: Vec::new(),
            forced_includes: Vec::new(),
            search: SearchConfig::default(),
            macro_flags: Vec::new(),
            for_lang_c: false,
            is_preprocessed: false,
            survey: None,
        }
    }
}
