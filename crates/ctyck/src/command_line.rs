//! ctyck's own options, which clap reads once gcc's flags are sorted out from among them.

use std::cell::LazyCell;
use std::ffi::OsString;
use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::{CommandFactory, FromArgMatches, Parser, ValueEnum};
use ctyck_driver::arguments::{self, Argument};
use ctyck_driver::project::{Database, Request, Shard};
use ctyck_driver::{Error, job, paths};
use ctyck_preprocess::Output;
use glob::Pattern;

use crate::failure::Failure;
use crate::report::{Format, Reporter};
use crate::setup::{Generated, Tool};

const USAGE: &str = "ctyck [gcc's flags] FILE...       .c, .h, .i, or - for standard input
       ctyck [flags] -p DIR [FILE...]    with the flags of a compile database
       ctyck [flags] DIR                 its database, or else every .c file below it";

const EXAMPLES: &str = "Examples:
  ctyck -Wall -Iinclude -DNDEBUG src/main.c
  ctyck -p build --watch

Exit status: 0 no errors, 1 errors, 2 wrong usage or an unreadable input, 3 an internal error.";

/// A fast type checker for C that takes gcc's flags, and prints nothing if the code is right
#[derive(Default, Parser, Debug)]
#[command(name = "ctyck", version, override_usage = USAGE, after_help = EXAMPLES, args_override_self = true)]
pub struct Own {
    /// Take flags from compile_commands.json or compile_flags.txt
    #[arg(short = 'p', value_name = "DIR")]
    database: Option<PathBuf>,
    /// As -p, with the nearest database above the first file
    #[arg(long)]
    find_database: bool,
    /// Threads [default: all cores]
    #[arg(short = 'j', value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Leave out the files and folders that match
    #[arg(long, value_name = "GLOB", value_parser = path_pattern)]
    exclude: Vec<Pattern>,
    /// Check one part in N of the files
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Ask matching compilers of the database for their headers
    #[arg(long, value_name = "GLOB", value_delimiter = ',')]
    query_driver: Vec<Pattern>,
    /// Share no header between files
    #[arg(long)]
    pub isolated: bool,
    /// The path that the input - stands for
    #[arg(long, value_name = "NAME")]
    stdin_filename: Option<PathBuf>,
    /// text, json or sarif
    #[arg(long, hide_possible_values = true)]
    format: Option<Format>,
    /// Apply the mends that are sure
    #[arg(long, conflicts_with_all = ["emit", "stats", "lsp"])]
    pub fix: bool,
    /// Check again on every change
    #[arg(long, conflicts_with_all = ["fix", "lsp"])]
    pub watch: bool,
    /// Be a language server on standard input and output
    #[arg(long)]
    pub lsp: bool,
    /// Set-up for vscode, github, vim, neovim, emacs or helix
    #[arg(long, value_name = "TOOL", hide_possible_values = true)]
    pub print_config: Option<Tool>,
    /// The man page, or completions for bash, zsh or fish
    #[arg(long, value_name = "WHAT", hide_possible_values = true)]
    pub generate: Option<Generated>,
    /// Some clients add this to a language server's command line.
    #[arg(long, hide = true, requires = "lsp")]
    stdio: bool,
    /// Say what a diagnostic means, with an example
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub explain: Option<String>,
    /// Print types, scopes, dag, tac or c
    #[arg(long, value_name = "WHAT", hide_possible_values = true, conflicts_with_all = ["watch", "lsp"])]
    emit: Option<Printed>,
    /// Expand the calls of inline functions
    #[arg(long)]
    pub inline: bool,
    /// Print counts of types, and the arenas' peak bytes
    #[arg(long, conflicts_with_all = ["watch", "lsp"])]
    pub stats: bool,
    /// native or lang-c
    #[arg(long, value_name = "NAME", hide_possible_values = true)]
    parser: Option<FrontEnd>,
}

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq, Debug)]
enum FrontEnd {
    Native,
    LangC,
}

#[derive(ValueEnum, Clone, Copy, Debug)]
enum Printed {
    Types,
    Scopes,
    Dag,
    Tac,
    C,
}

impl Own {
    pub fn emit(&self) -> Option<job::Emit> {
        self.emit.map(|printed| match printed {
            Printed::Types => job::Emit::Types,
            Printed::Scopes => job::Emit::Scopes,
            Printed::Dag => job::Emit::Dag,
            Printed::Tac => job::Emit::Tac,
            Printed::C => job::Emit::C,
        })
    }
}

pub struct Invocation {
    pub own: Own,
    pub request: Request,
    pub reporter: Reporter,
}

impl Invocation {
    pub fn parse(words: impl Iterator<Item = OsString>) -> Result<Invocation, Failure> {
        // Building it takes as long as checking a few headers, and gcc's flags alone do not need it.
        let mut command = LazyCell::new(Own::command);
        let arguments = arguments::split(words, Path::new(""), |word| claim(&command, word))?;
        let own_words = arguments.iter().filter_map(|argument| match argument {
            Argument::Foreign(word) => Some(word.as_os_str()),
            _ => None,
        });
        let own = match own_words.clone().next() {
            None => Own::default(),
            Some(_) => {
                let matches = command.try_get_matches_from_mut(["ctyck".as_ref()].into_iter().chain(own_words));
                matches.and_then(|matches| Own::from_arg_matches(&matches)).map_err(Failure::Clap)?
            }
        };
        let reporter = Reporter::new(own.format, &arguments)?;
        let nearest = || {
            let inputs = job::inputs(&arguments);
            let file = own.stdin_filename.as_deref().or(inputs.first().map(|&(path, _)| path))?;
            paths::canonical(file).ancestors().find_map(Database::find_in)
        };
        let database = own.database.clone().or_else(|| own.find_database.then(nearest)?);
        let request = Request {
            arguments,
            database,
            standard_input: None,
            excluded: own.exclude.clone(),
            allowed_compilers: own.query_driver.clone(),
            shard: own.shard,
            uses_lang_c: own.parser == Some(FrontEnd::LangC),
        };
        Ok(Invocation { own, request, reporter })
    }

    pub fn has_switch(&self, name: &str) -> bool {
        self.request.arguments.iter().any(|argument| matches!(argument, Argument::Switch(flag) if flag == name))
    }

    pub fn reads_standard_input(&self) -> bool {
        self.request.arguments.contains(&Argument::Input("-".into()))
    }

    pub fn read_standard_input(&mut self) -> Result<(), Error> {
        let name = self.own.stdin_filename.clone().unwrap_or_else(|| "<stdin>".into());
        let text = job::read_stream(io::stdin()).map_err(|error| Error::Open(name.clone(), error))?;
        self.request.standard_input = Some((name, text));
        Ok(())
    }

    /// What `-E` is to write, if it is given.
    pub fn preprocessor_output(&self) -> Option<Output> {
        self.has_switch("-E").then(|| match (self.has_switch("-dM"), self.has_switch("-P")) {
            (true, _) => Output::Macros,
            (false, true) => Output::Text,
            (false, false) => Output::TextWithLineMarkers,
        })
    }

    /// The file that `-o` names.
    pub fn output_path(&self) -> Option<&Path> {
        let last = self.request.arguments.iter().rev().find_map(|argument| match argument {
            Argument::Valued("-o", path) => Some(Path::new(path)),
            _ => None,
        });
        last.filter(|&path| path != "-")
    }
}

fn path_pattern(glob: &str) -> Result<Pattern, glob::PatternError> {
    Pattern::new(glob.trim_start_matches("./").trim_end_matches('/'))
}

/// For one of ctyck's own options, whether its value is the next word. `-pg`, `-pie` and `-pipe` are gcc's.
fn claim(command: &LazyCell<clap::Command, impl FnOnce() -> clap::Command>, word: &str) -> Option<bool> {
    match word {
        "-p" | "-j" => Some(true),
        "-h" | "-V" => Some(false),
        _ if word.starts_with("-j") => Some(false),
        _ => {
            let name = word.strip_prefix("--")?;
            Some(command.get_arguments().find(|option| option.get_long() == Some(name))?.get_action().takes_values())
        }
    }
}
