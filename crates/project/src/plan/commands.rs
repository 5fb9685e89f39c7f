//! A database's entries for C, with their flags read.

use std::path::{Path, PathBuf};

use ctyck_diagnostics::catalog::DATABASE;
use ctyck_diagnostics::{Finding, Severity};
use ctyck_host::paths;
use ctyck_unit::Job;
use rustc_hash::FxHashSet;

use super::includer;
use super::job_maker::JobMaker;
use super::precompiled::PrecompiledHeaders;
use super::request::Request;
use crate::Error;
use crate::command_line::{Language, Options, inputs, is_c_source, refusal, response_files, split_arguments};
use crate::database::{Compilers, Contents, Database, Entry, split_command};

pub(super) struct Commands {
    /// Of the database.
    pub path: PathBuf,
    pub all: Vec<Command>,
    /// They come from `compile_flags.txt`.
    pub is_for_every_file: bool,
    /// The response files that the entries name, be they missing.
    pub response_files: Vec<PathBuf>,
    pub left_out: Vec<LeftOut>,
    /// The files of the entries that are not for C, or are left out.
    pub not_checked: Vec<PathBuf>,
    /// The files of the entries whose flags cannot be read.
    pub broken: Vec<PathBuf>,
    /// What is wrong with single entries. A warning is here for each entry that draws it.
    pub findings: Vec<Finding>,
}

/// A C file for a compiler that ctyck cannot imitate.
pub(super) struct LeftOut {
    file: PathBuf,
    pub reason: String,
}

pub(super) struct Command {
    pub entry: Entry,
    /// Of the entry alone.
    pub options: Options,
    language: Language,
}

impl Command {
    pub fn job(&self, maker: &mut JobMaker) -> Result<Job, Error> {
        let job = maker.job(Some(&self.options), self.entry.file.clone(), self.language)?;
        Ok(Job { entry: Some(self.entry.place.clone()), ..job })
    }
}

impl Commands {
    /// An entry that is broken does not keep the others from being read.
    pub fn read(database: Database, request: &Request) -> Result<Commands, Error> {
        let (entries, is_for_every_file) = match database.contents {
            Contents::Commands(entries) => (entries, false),
            Contents::Flags(entry) => (vec![entry], true),
        };
        let compilers = Compilers::new(&request.allowed_compilers);
        let mut reader = EntryReader {
            request,
            is_for_every_file,
            compilers,
            here: paths::here(),
            findings: Vec::new(),
            precompiled: PrecompiledHeaders::default(),
            response_files: Vec::new(),
            left_out: Vec::new(),
        };
        let mut all = Vec::with_capacity(entries.len());
        let mut not_checked = Vec::new();
        let mut broken = Vec::new();
        for entry in without_repeats(entries) {
            let place = entry.place.clone();
            let file = entry.file.clone();
            match reader.command(entry) {
                Ok(Some(command)) => all.push(command),
                Ok(None) if Language::of_path(&file) == Language::Header => {}
                Ok(None) => not_checked.push(file),
                Err(error) => {
                    broken.push(file);
                    if let Error::Open(path, _) = &error {
                        reader.response_files.push(path.clone());
                    }
                    let finding = Finding::new(DATABASE, Severity::Error, place, error.to_string());
                    if is_for_every_file {
                        return Err(Error::Database(Box::new(finding)));
                    }
                    reader.findings.push(finding);
                }
            }
        }
        for command in &mut all {
            reader.precompiled.resolve(&mut command.options);
        }
        let EntryReader { response_files, left_out, findings, .. } = reader;
        Ok(Commands {
            path: database.path,
            all,
            is_for_every_file,
            response_files,
            left_out,
            not_checked,
            broken,
            findings,
        })
    }

    /// Why the file is not checked, if each of its entries is left out.
    pub fn reason_to_leave_out(&self, path: &Path) -> Option<&str> {
        let is_it = |file: &Path| paths::have_same_name(file, path) && paths::canonical(file) == paths::canonical(path);
        let left_out = self.left_out.iter().find(|left_out| is_it(&left_out.file))?;
        self.all.iter().all(|command| !is_it(&command.entry.file)).then_some(&left_out.reason)
    }

    /// A file's own entries, or else a unit that includes it, or else the file with its nearest neighbour's flags.
    ///
    /// `searched` gets the files that were read in a search for an includer that found none.
    pub fn jobs_for(
        &self,
        path: &Path,
        language: Language,
        maker: &mut JobMaker,
        searched: &mut Vec<PathBuf>,
    ) -> Result<Vec<Job>, Error> {
        let file = if paths::is_pseudo(path) { path.to_owned() } else { paths::canonical(path) };
        let is_own = |command: &&Command| {
            let has_same_name = [path, &file].iter().any(|named| paths::have_same_name(&command.entry.file, named));
            has_same_name && paths::canonical(&command.entry.file) == file
        };
        let mut own = Vec::new();
        for command in self.all.iter().filter(is_own) {
            own.push(Job { entry: None, ..command.job(maker)? });
        }
        if !own.is_empty() {
            return Ok(own);
        }
        if !self.is_for_every_file && file.exists() {
            let jobs: Vec<Job> = self.all.iter().map(|command| command.job(maker)).collect::<Result<_, _>>()?;
            match includer::find(&file, &jobs, maker.files) {
                Ok(job) => return Ok(vec![Job { focus: Some(file), ..job.clone() }]),
                Err(read) => searched.extend(read),
            }
        }
        let nearest = self.all.iter().rev().max_by_key(|command| paths::shared_depth(&command.entry.file, &file));
        nearest.map(|command| maker.job(Some(&command.options), file, language)).into_iter().collect()
    }
}

fn is_source_in_any_language(path: &Path) -> bool {
    is_c_source(path) || Language::of_path(path) == Language::Other
}

fn without_repeats(entries: Vec<Entry>) -> impl Iterator<Item = Entry> {
    let mut seen = FxHashSet::default();
    let is_first = Vec::from_iter(
        entries.iter().map(|entry| seen.insert((entry.file.as_os_str(), entry.directory.as_os_str(), &entry.words))),
    );
    entries.into_iter().zip(is_first).filter_map(|(entry, is_first)| is_first.then_some(entry))
}

struct EntryReader<'a> {
    request: &'a Request,
    is_for_every_file: bool,
    compilers: Compilers<'a>,
    /// Where the paths of the request's own flags start.
    here: PathBuf,
    findings: Vec<Finding>,
    precompiled: PrecompiledHeaders,
    response_files: Vec<PathBuf>,
    left_out: Vec<LeftOut>,
}

impl EntryReader<'_> {
    /// `None` if the entry is not for C.
    fn command(&mut self, mut entry: Entry) -> Result<Option<Command>, Error> {
        let words = std::mem::take(&mut entry.words);
        let (program, words) = split_command(&words);
        let language_by_name = if self.is_for_every_file { Language::C } else { Language::of_path(&entry.file) };
        if let Some(reason) = refusal(program) {
            if language_by_name == Language::C {
                self.left_out.push(LeftOut { file: entry.file, reason: format!("{reason}: its entries are left out") });
            }
            return Ok(None);
        }
        let arguments = match split_arguments(words.to_vec(), &entry.directory) {
            Err(_) if language_by_name == Language::Other => return Ok(None),
            arguments => arguments?,
        };
        self.response_files.extend(response_files(&arguments).map(Path::to_owned));
        self.precompiled.add(&entry, &arguments);
        let compiler = self.compilers.get(program, &entry.directory, &arguments);

        let inputs = inputs(&arguments);
        let input = inputs.iter().find(|input| paths::have_same_name(input.path, &entry.file)).or(inputs.last());
        // Bazel's extractor lists each header with the command of a file that includes it.
        let is_listed_for_includer = language_by_name == Language::Header
            && input.is_some_and(|input| {
                !paths::have_same_name(input.path, &entry.file) && is_source_in_any_language(input.path)
            });
        if is_listed_for_includer {
            return Ok(None);
        }
        let language = match input.and_then(|input| input.language) {
            Some(language_by_flag) => language_by_flag,
            None if compiler.name.is_for_cpp => Language::Other,
            None => language_by_name,
        };
        if matches!(language, Language::Other | Language::Linked) {
            return Ok(None);
        }

        let mut options = self.request.start_options(Some(&entry.place));
        options.config.search.directory = entry.directory.clone();
        compiler.apply(&mut options, &arguments)?;
        if !self.is_for_every_file {
            options.warnings.promote_as_compiler();
        }
        let of_compiler = compiler.warning.clone();
        if let Some(warning) = of_compiler.or(self.warning_of_target(&options)?) {
            self.findings.push(Finding::new(DATABASE, Severity::Warning, entry.place.clone(), warning));
        }
        Ok(Some(Command { entry, options, language }))
    }

    fn warning_of_target(&self, of_entry: &Options) -> Result<Option<String>, Error> {
        if of_entry.platform.unknown_target().is_none() {
            return Ok(None);
        }
        // The command line may name another.
        let mut options = of_entry.clone();
        self.request.apply_to(&mut options, &self.here)?;
        Ok(options.platform.unknown_target().map(|name| {
            let remedy = "--query-driver or --target-macros would learn it";
            format!("unknown target '{name}': checking for {} instead; {remedy}", options.target().name)
        }))
    }
}
