//! A database's entries for C, with their flags read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_diagnostics::catalog::DATABASE;
use ctyck_diagnostics::{Finding, Severity};
use ctyck_host::paths;
use ctyck_preprocess::Files;
use ctyck_unit::Job;

use super::includer;
use super::request::Request;
use crate::Error;
use crate::command_line::{Language, Options, inputs, split_arguments};
use crate::database::{Compilers, Contents, Entry, split_command};

pub(super) struct Commands {
    pub all: Vec<Command>,
    /// They come from `compile_flags.txt`.
    pub is_for_every_file: bool,
}

pub(super) struct Command {
    pub entry: Entry,
    pub options: Options,
    language: Language,
}

impl Command {
    pub fn job(&self, files: &Files) -> Job {
        let job = self.options.job(self.entry.file.clone(), self.language, files);
        Job { entry: Some(self.entry.place.clone()), ..job }
    }
}

impl Commands {
    /// What is wrong with a single entry goes to `findings`, and the other entries are still read.
    pub fn read(contents: Contents, request: &Request, findings: &mut Vec<Finding>) -> Result<Commands, Error> {
        let (entries, is_for_every_file) = match contents {
            Contents::Commands(entries) => (entries, false),
            Contents::Flags(entry) => (vec![entry], true),
        };
        let compilers = Compilers::new(&request.allowed_compilers);
        let mut reader = EntryReader { request, is_for_every_file, compilers, here: paths::here(), findings };
        let mut all = Vec::with_capacity(entries.len());
        for entry in entries {
            let place = entry.place.clone();
            match reader.command(entry) {
                Ok(command) => all.extend(command),
                Err(error) => {
                    let finding = Finding::new(DATABASE, Severity::Error, place, error.to_string());
                    if is_for_every_file {
                        return Err(Error::Database(Box::new(finding)));
                    }
                    reader.findings.push(finding);
                }
            }
        }
        Ok(Commands { all, is_for_every_file })
    }

    /// A file's own entries, or else a unit that includes it, or else the file with its nearest neighbour's flags.
    pub fn jobs_for(&self, path: &Path, language: Language, files: &Arc<Files>) -> Vec<Job> {
        let file = if paths::is_pseudo(path) { path.to_owned() } else { paths::canonical(path) };
        let is_own = |command: &&Command| {
            let name = command.entry.file.file_name();
            let has_same_name = name == path.file_name() || name == file.file_name();
            has_same_name && paths::canonical(&command.entry.file) == file
        };
        let own =
            Vec::from_iter(self.all.iter().filter(is_own).map(|command| Job { entry: None, ..command.job(files) }));
        if !own.is_empty() {
            return own;
        }
        let may_be_header = path.extension().is_some_and(|extension| extension != "c");
        if may_be_header && !self.is_for_every_file && file.exists() {
            let jobs = Vec::from_iter(self.all.iter().map(|command| command.job(files)));
            if let Some(job) = includer::find(&file, &jobs, files) {
                return vec![Job { focus: Some(file), ..job.clone() }];
            }
        }
        let nearest = self.all.iter().rev().max_by_key(|command| paths::shared_depth(&command.entry.file, &file));
        Vec::from_iter(nearest.map(|command| command.options.job(file, language, files)))
    }
}

struct EntryReader<'a> {
    request: &'a Request,
    is_for_every_file: bool,
    compilers: Compilers<'a>,
    /// Where the paths of the request's own flags start.
    here: PathBuf,
    findings: &'a mut Vec<Finding>,
}

impl EntryReader<'_> {
    /// `None` if the entry is not for C.
    fn command(&mut self, mut entry: Entry) -> Result<Option<Command>, Error> {
        let words = std::mem::take(&mut entry.words);
        let (program, words) = split_command(&words);
        let language_by_name = if self.is_for_every_file { Language::C } else { Language::of_path(&entry.file) };
        let arguments = match split_arguments(words.to_vec(), &entry.directory) {
            Err(_) if language_by_name == Language::Other => return Ok(None),
            arguments => arguments?,
        };
        let compiler = self.compilers.get(program, &entry.directory, &arguments);

        let inputs = inputs(&arguments);
        let input = inputs.iter().find(|input| input.path.file_name() == entry.file.file_name()).or(inputs.last());
        let language = match input.and_then(|input| input.language) {
            Some(language_by_flag) => language_by_flag,
            None if compiler.is_for_cpp => Language::Other,
            None => language_by_name,
        };
        if matches!(language, Language::Other | Language::Linked) {
            return Ok(None);
        }

        if let Some(warning) = &compiler.warning
            && self.findings.iter().all(|finding| finding.message != *warning)
        {
            self.findings.push(Finding::new(DATABASE, Severity::Warning, entry.place.clone(), warning.clone()));
        }
        let mut options = compiler.start_options(&entry.directory);
        for argument in &arguments {
            options.apply(argument, Path::new(""))?;
        }
        self.request.apply_to(&mut options, &self.here)?;
        compiler.finish_options(&mut options);
        Ok(Some(Command { entry, options, language }))
    }
}
