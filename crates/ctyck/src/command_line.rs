//! ctyck's own options, which clap reads once gcc's flags are sorted out from among them.

use std::cell::LazyCell;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::{CommandFactory, FromArgMatches, Parser, ValueEnum};
use ctyck_project::{Argument, Error, OwnOption, Shard, split_with_own_options};
use ctyck_unit::Emit;
use glob::Pattern;

use crate::failure::Failure;
use crate::wildcards;

const USAGE: &str = "ctyck [gcc's flags] FILE...       .c, .h, .i, or - for standard input
       ctyck [flags] -p DIR [FILE...]    with the flags of a compile database
       ctyck [flags] DIR                 its database, or else every .c file below it
       ctyck [flags]                     the project of the nearest ctyck.toml";

const EXAMPLES: &str = "Examples:
  ctyck -Wall -Iinclude -DNDEBUG src/main.c
  ctyck -p build --watch

Exit status: 0 no errors, 1 errors, 2 wrong usage or an unreadable input, 3 an internal error.";

/// A fast type checker for C that takes gcc's flags, and prints nothing if the code is right
#[derive(Default, Parser, Debug)]
#[command(name = "ctyck", version, override_usage = USAGE, after_help = EXAMPLES, args_override_self = true)]
pub struct OwnOptions {
    /// Take flags from compile_commands.json or compile_flags.txt
    #[arg(short = 'p', value_name = "DIR")]
    pub database: Option<PathBuf>,
    /// As -p, with the nearest database above each file
    #[arg(long)]
    pub find_database: bool,
    /// Take the settings from this file, and not from the nearest ctyck.toml
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Read no ctyck.toml
    #[arg(long, conflicts_with = "config")]
    pub no_config: bool,
    /// Check with the flags of this configuration of ctyck.toml
    #[arg(long, value_name = "NAME")]
    pub configuration: Option<String>,
    /// Check every configuration of ctyck.toml
    #[arg(long, conflicts_with_all = ["configuration", "watch", "lsp", "stats"])]
    pub all_configurations: bool,
    /// Also check the #if branches that the flags leave out
    #[arg(long, conflicts_with_all = ["all_configurations", "emit", "stats"])]
    pub all_branches: bool,
    /// Check the files named, and every unit that includes one of them
    #[arg(long, conflicts_with_all = ["watch", "lsp"])]
    pub affected: bool,
    /// Show only the warnings that this file does not record
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Record today's warnings in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["baseline", "watch", "lsp", "fix"])]
    pub write_baseline: Option<PathBuf>,
    /// Print counts by warning and by file, in place of the findings
    #[arg(long, conflicts_with_all = ["format", "lsp", "emit"])]
    pub summary: bool,
    /// Read a build's log from a file or standard input, and print a compile database
    #[arg(long, conflicts_with_all = ["watch", "lsp", "fix"])]
    pub log_to_database: bool,
    /// Number of threads [default: all cores]
    #[arg(short = 'j', value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Skip the files and folders that match
    #[arg(long, value_name = "GLOB", value_parser = path_pattern)]
    pub exclude: Vec<Pattern>,
    /// Check part I of N of the files
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Check as this compiler would, such as clang-19 or arm-none-eabi-gcc
    #[arg(long, value_name = "NAME")]
    compiler: Option<OsString>,
    /// Learn the target from the saved output of 'cc -dM -E'
    #[arg(long, value_name = "FILE")]
    target_macros: Option<PathBuf>,
    /// Define __CHECKER__, and check address spaces and bitwise types as sparse does
    #[arg(long)]
    sparse: bool,
    /// Typedefs that must not mix with other types
    #[arg(long, value_name = "NAMES")]
    distinct_types: Option<String>,
    /// Print a file's entry, compiler, target, dialect and search path
    #[arg(long, value_name = "FILE", conflicts_with_all = ["watch", "lsp", "fix"])]
    pub show_settings: Option<PathBuf>,
    /// Run matching compilers of the database for their targets and include paths
    #[arg(long, value_name = "GLOB", value_delimiter = ',')]
    pub query_driver: Vec<Pattern>,
    /// Share no header between files
    #[arg(long)]
    pub isolated: bool,
    /// File name to give standard input
    #[arg(long, value_name = "NAME")]
    pub stdin_filename: Option<PathBuf>,
    /// Format of the findings: text, json or sarif
    #[arg(long, hide_possible_values = true)]
    pub format: Option<Format>,
    /// Apply the fixes that are certain, or with =all the guesses too
    #[arg(
        long,
        value_name = "WHICH",
        num_args = 0..=1,
        require_equals = true,
        default_missing_value = "certain",
        hide_possible_values = true,
        conflicts_with_all = ["emit", "stats", "lsp"]
    )]
    pub fix: Option<Fix>,
    /// Check again on every change
    #[arg(long, conflicts_with_all = ["fix", "lsp"])]
    pub watch: bool,
    /// Run the language server on standard input and output
    #[arg(long)]
    pub lsp: bool,
    /// Print the set-up for vscode, github, vim, neovim, emacs or helix
    #[arg(long, value_name = "TOOL", hide_possible_values = true)]
    pub print_config: Option<Tool>,
    /// Print the man page, or completions for bash, zsh or fish
    #[arg(long, value_name = "WHAT", hide_possible_values = true)]
    pub generate: Option<Generated>,
    /// Some clients add this to a language server's command line.
    #[arg(long, hide = true, requires = "lsp")]
    stdio: bool,
    /// Explain a diagnostic, with an example
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub explain: Option<String>,
    /// Print types, layout, scopes, dag, tac or c
    #[arg(long, value_name = "WHAT", hide_possible_values = true, conflicts_with_all = ["watch", "lsp"])]
    emit: Option<EmitValue>,
    /// Expand the calls of inline functions
    #[arg(long)]
    pub inline: bool,
    /// Print counts of types, or with =sharing of replayed headers
    #[arg(
        long,
        value_name = "OF",
        num_args = 0..=1,
        require_equals = true,
        default_missing_value = "types",
        hide_possible_values = true,
        conflicts_with_all = ["watch", "lsp"]
    )]
    pub stats: Option<Stats>,
    /// Parser to use: native or lang-c
    #[arg(long, value_name = "NAME", hide_possible_values = true)]
    pub parser: Option<FrontEnd>,
}

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq, Debug)]
pub enum Format {
    Text,
    Json,
    Sarif,
}

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq, Debug)]
pub enum Fix {
    Certain,
    All,
}

#[derive(ValueEnum, Clone, Copy, Debug)]
pub enum Tool {
    Vscode,
    Github,
    Vim,
    Neovim,
    Emacs,
    Helix,
}

#[derive(ValueEnum, Clone, Copy, Debug)]
pub enum Generated {
    Man,
    Bash,
    Zsh,
    Fish,
}

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq, Debug)]
pub enum FrontEnd {
    Native,
    LangC,
}

#[derive(ValueEnum, Clone, Copy, Debug)]
enum EmitValue {
    Types,
    Layout,
    Scopes,
    Dag,
    Tac,
    C,
}

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq, Debug)]
pub enum Stats {
    Types,
    Sharing,
}

impl OwnOptions {
    pub fn counts_types(&self) -> bool {
        self.stats == Some(Stats::Types)
    }

    pub fn counts_sharing(&self) -> bool {
        self.stats == Some(Stats::Sharing)
    }

    pub fn emit(&self) -> Option<Emit> {
        self.emit.map(|value| match value {
            EmitValue::Types => Emit::Types,
            EmitValue::Layout => Emit::Layout,
            EmitValue::Scopes => Emit::Scopes,
            EmitValue::Dag => Emit::Dag,
            EmitValue::Tac => Emit::Tac,
            EmitValue::C => Emit::C,
        })
    }
}

/// Gives ctyck's own options, and the whole command line classified.
pub fn parse(words: Vec<OsString>) -> Result<(OwnOptions, Vec<Argument>), Failure> {
    // Building it takes as long as checking a few headers, and gcc's flags alone do not need it.
    let mut command = LazyCell::new(OwnOptions::command);
    let arguments = split_with_own_options(words, Path::new(""), &|word| own_option(&command, word))?;
    let arguments = wildcards::expand(arguments);
    let own_words = Vec::from_iter(arguments.iter().filter_map(|argument| match argument {
        Argument::Foreign(word) => Some(word.as_os_str()),
        _ => None,
    }));
    if own_words.is_empty() {
        return Ok((OwnOptions::default(), arguments));
    }
    let matches = command.try_get_matches_from_mut(["ctyck".as_ref()].into_iter().chain(own_words));
    let own = matches.and_then(|matches| OwnOptions::from_arg_matches(&matches)).map_err(Failure::Clap)?;
    Ok((own, arguments))
}

/// The process's own command line, with its response files as they are now.
pub fn reread_arguments() -> Result<Vec<Argument>, Error> {
    let command = LazyCell::new(OwnOptions::command);
    let words = std::env::args_os().skip(1).collect();
    split_with_own_options(words, Path::new(""), &|word| own_option(&command, word)).map(wildcards::expand)
}

fn path_pattern(glob: &str) -> Result<Pattern, glob::PatternError> {
    let glob = glob.replace(std::path::MAIN_SEPARATOR, "/");
    Pattern::new(glob.trim_start_matches("./").trim_end_matches('/'))
}

/// `-pg`, `-pie` and `-pipe` are gcc's.
fn own_option(command: &LazyCell<clap::Command, impl FnOnce() -> clap::Command>, word: &str) -> Option<OwnOption> {
    let takes_next_word = match word {
        // They are listed for the help, and read with the compiler's flags.
        "--compiler" | "--target-macros" | "--sparse" | "--distinct-types" => return None,
        "-p" | "-j" => true,
        "-h" | "-V" => false,
        _ if word.starts_with("-j") || word.starts_with("-p=") => false,
        _ => {
            let name = word.strip_prefix("--")?;
            let option = command.get_arguments().find(|option| option.get_long() == Some(name))?;
            option.get_action().takes_values() && !option.is_require_equals_set()
        }
    };
    Some(if takes_next_word { OwnOption::BeforeValue } else { OwnOption::Alone })
}
