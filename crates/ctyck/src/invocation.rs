//! What one command line asks for: what to check, and how to report it.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use ctyck_host::paths;
use ctyck_preprocess::Output;
use ctyck_project::{Argument, BaselineChoice, ConfigChoice, Error, Request, read_stream};

use crate::command_line::{self, FrontEnd, OwnOptions};
use crate::failure::Failure;
use crate::report::Reporter;

pub struct Invocation {
    pub own: OwnOptions,
    pub request: Request,
    pub reporter: Reporter,
}

impl Invocation {
    pub fn parse(words: impl Iterator<Item = OsString>) -> Result<Invocation, Failure> {
        let (own, arguments) = command_line::parse(words.collect())?;
        let reporter = Reporter::new(own.format, own.summary, &arguments)?;
        let is_verbose = arguments.contains(&Argument::Switch("-v".to_owned()));
        let request = Request {
            arguments,
            reread_arguments: Some(command_line::reread_arguments),
            document: own.show_settings.clone(),
            database: own.database.clone(),
            finds_databases: own.find_database,
            config: config_choice(&own),
            configuration: own.configuration.clone(),
            checks_all_branches: own.all_branches,
            baseline: baseline_choice(&own),
            standard_input: None,
            excluded: own.exclude.clone(),
            allowed_compilers: own.query_driver.clone(),
            shard: own.shard,
            uses_lang_c: own.parser == Some(FrontEnd::LangC),
            describes_settings: is_verbose || own.show_settings.is_some(),
        };
        Ok(Invocation { own, request, reporter })
    }

    pub fn has_switch(&self, name: &str) -> bool {
        self.request.arguments.iter().any(|argument| matches!(argument, Argument::Switch(flag) if flag == name))
    }

    pub fn reads_standard_input(&self) -> bool {
        self.request.arguments.contains(&Argument::Input("-".into()))
    }

    /// Such an input gives its text only once.
    pub fn reads_stream(&self) -> bool {
        let is_stream = |argument: &Argument| matches!(argument, Argument::Input(path) if paths::is_own_stream(path));
        self.reads_standard_input() || self.request.arguments.iter().any(is_stream)
    }

    pub fn read_standard_input(&mut self) -> Result<(), Error> {
        let name = self.own.stdin_filename.clone().unwrap_or_else(|| "<stdin>".into());
        let text = read_stream(io::stdin()).map_err(|error| Error::Open(name.clone(), error))?;
        self.request.standard_input = Some((name, text));
        Ok(())
    }

    /// What `-E` is to write, if it is given.
    pub fn preprocessor_output(&self) -> Option<Output> {
        if !self.has_switch("-E") {
            None
        } else if self.has_switch("-dM") {
            Some(Output::Macros)
        } else if self.has_switch("-P") {
            Some(Output::Text)
        } else {
            Some(Output::TextWithLineMarkers)
        }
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

fn config_choice(own: &OwnOptions) -> ConfigChoice {
    match &own.config {
        Some(path) => ConfigChoice::File(path.clone()),
        None if own.no_config => ConfigChoice::None,
        None => ConfigChoice::Nearest,
    }
}

fn baseline_choice(own: &OwnOptions) -> BaselineChoice {
    match &own.baseline {
        Some(path) => BaselineChoice::File(path.clone()),
        None if own.write_baseline.is_some() => BaselineChoice::BeingWritten,
        None => BaselineChoice::Configured,
    }
}
