//! From what the user names to the list of units.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use ctyck_diagnostics::{Finding, Severity};
use ctyck_preprocess::Files;
use glob::Pattern;

use super::compiler::{self, Compilers};
use super::database::{self, Contents, Database, Entry};
use super::{exclusion, includer};
use crate::arguments::{self, Argument};
use crate::job::{self, Job, Language};
use crate::{Error, Options, paths};

#[derive(Clone, Default)]
pub struct Request {
    /// The flags and inputs of the command line.
    pub arguments: Vec<Argument>,
    pub database: Option<PathBuf>,
    /// The name of the input `-`, and its text.
    pub standard_input: Option<(PathBuf, Vec<u8>)>,
    pub excluded: Vec<Pattern>,
    pub allowed_compilers: Vec<Pattern>,
    pub shard: Option<Shard>,
    pub uses_lang_c: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Shard {
    /// From 1.
    number: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let parse =
            |(number, count): (&str, &str)| Some(Shard { number: number.parse().ok()?, count: count.parse().ok()? });
        let shard = text.split_once('/').and_then(parse);
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.number))
            .ok_or("expected I/N with I from 1 to N, as in 2/4")
    }
}

#[derive(Default)]
pub struct Plan {
    pub jobs: Vec<Job>,
    /// What is wrong with single entries of a database.
    pub findings: Vec<Finding>,
    /// The databases that were read.
    pub databases: Vec<PathBuf>,
    /// The folders that were searched for C files.
    pub folders: Vec<PathBuf>,
}

/// A database's entries for C, with their flags read.
struct Commands {
    commands: Vec<Command>,
    is_for_every_file: bool,
}

struct Command {
    entry: Entry,
    options: Options,
    language: Language,
}

impl Command {
    fn job(&self, files: &Files) -> Job {
        Job { entry: Some(self.entry.place.clone()), ..self.options.job(self.entry.file.clone(), self.language, files) }
    }
}

impl Request {
    /// What the command line's own flags say.
    pub fn options(&self) -> Result<Options, Error> {
        let mut options = Options::default();
        self.apply_to(&mut options, Path::new(""))?;
        Ok(options)
    }

    fn apply_to(&self, options: &mut Options, base: &Path) -> Result<(), Error> {
        if self.uses_lang_c {
            options.use_lang_c();
        }
        self.arguments.iter().try_for_each(|argument| options.apply(argument, base))
    }

    pub fn plan(&self, files: &Arc<Files>) -> Result<Plan, Error> {
        let mut planner = Planner { request: self, files, options: self.options()?, plan: Plan::default() };
        let commands = self.database.as_ref().map(|path| planner.read_database(path)).transpose()?;
        let inputs = job::inputs(&self.arguments);
        match &commands {
            Some(commands) if inputs.is_empty() => planner.add_all(commands, None)?,
            None if inputs.is_empty() => {
                return Err(Error::Usage("no input: name a file or a folder, or see --help".into()));
            }
            _ => {}
        }
        let mut not_c = None;
        for &(path, language) in &inputs {
            let standard_input = self.standard_input.as_ref().filter(|_| path == "-");
            let path = standard_input.map_or(path, |(name, _)| name);
            match language.unwrap_or_else(|| Language::of_path(path)) {
                _ if standard_input.is_none() && path.is_dir() => planner.add_folder(path, commands.as_ref())?,
                Language::Linked => {}
                Language::Other => not_c = Some(path),
                // As in `-E -dM /dev/null`, or from the shell's `<(…)`. Any other pipe could wait for ever.
                language
                    if standard_input.is_none()
                        && (path == "/dev/null" || path == "/dev/stdin" || path.starts_with("/dev/fd")) =>
                {
                    let text = File::open(path).and_then(job::read_stream).map_err(Error::opening(path))?;
                    planner.add_file(path, language, None, Some(&text));
                }
                language => {
                    planner.add_file(path, language, commands.as_ref(), standard_input.map(|(_, text)| &**text))
                }
            }
        }
        let mut plan = planner.plan;
        if let Some(path) = not_c.filter(|_| plan.jobs.is_empty()) {
            return Err(Error::Usage(format!("'{}' is not C: to check it as C, put '-x c' before it", path.display())));
        }
        let anchor = plan.folders.first().or(plan.databases.first()).cloned().unwrap_or_else(paths::here);
        exclusion::exclude(&mut plan.jobs, &self.excluded, &anchor);
        if let Some(Shard { number, count }) = self.shard {
            // Machines of one matrix may each write the database in another order.
            plan.jobs.sort_by(|a, b| a.path.cmp(&b.path));
            plan.jobs = plan.jobs.into_iter().skip(number - 1).step_by(count).collect();
        }
        Ok(plan)
    }
}

struct Planner<'r> {
    request: &'r Request,
    files: &'r Arc<Files>,
    options: Options,
    plan: Plan,
}

impl Planner<'_> {
    fn read_database(&mut self, path: &Path) -> Result<Commands, Error> {
        let Database { path, contents } = Database::open(path, self.files)?;
        self.plan.databases.push(path);
        let (entries, is_for_every_file) = match contents {
            Contents::Commands(entries) => (entries, false),
            Contents::Flags(entry) => (vec![entry], true),
        };
        let (mut compilers, here) = (Compilers::new(&self.request.allowed_compilers), paths::here());
        let mut commands = Vec::with_capacity(entries.len());
        for entry in entries {
            let place = entry.place.clone();
            match self.command(entry, is_for_every_file, &mut compilers, &here) {
                Ok(command) => commands.extend(command),
                Err(error) => {
                    let fault = database::fault(place, error.to_string());
                    if is_for_every_file {
                        return Err(Error::Database(Box::new(fault)));
                    }
                    self.plan.findings.push(fault);
                }
            }
        }
        Ok(Commands { commands, is_for_every_file })
    }

    /// `None` if the entry is not for C.
    fn command(
        &mut self,
        mut entry: Entry,
        is_for_every_file: bool,
        compilers: &mut Compilers,
        here: &Path,
    ) -> Result<Option<Command>, Error> {
        let words = std::mem::take(&mut entry.words);
        let (program, words) = compiler::split_command(&words);
        let by_name = if is_for_every_file { Language::C } else { Language::of_path(&entry.file) };
        let arguments = match arguments::split(words.to_vec(), &entry.directory, arguments::nothing_claimed) {
            Err(_) if by_name == Language::Other => return Ok(None),
            arguments => arguments?,
        };
        let inputs = job::inputs(&arguments);
        let input = inputs.iter().find(|(path, _)| path.file_name() == entry.file.file_name()).or(inputs.last());
        let compiler = compilers.get(program, &entry.directory, &arguments);
        let by_flag = input.and_then(|&(_, language)| language);
        let language = by_flag.unwrap_or(if compiler.is_for_cpp { Language::Other } else { by_name });
        if matches!(language, Language::Other | Language::Linked) {
            return Ok(None);
        }
        let is_new = |doubt: &&String| self.plan.findings.iter().all(|finding| finding.message != **doubt);
        if let Some(doubt) = compiler.doubt.as_ref().filter(is_new) {
            let mut finding = database::fault(entry.place.clone(), doubt.clone());
            finding.severity = Severity::Warning;
            self.plan.findings.push(finding);
        }
        let mut options = compiler.start_options(&entry.directory);
        arguments.iter().try_for_each(|argument| options.apply(argument, Path::new("")))?;
        self.request.apply_to(&mut options, here)?;
        compiler.finish_options(&mut options);
        Ok(Some(Command { entry, options, language }))
    }

    fn add_all(&mut self, commands: &Commands, below: Option<&Path>) -> Result<(), Error> {
        if let ([command], true) = (&commands.commands[..], commands.is_for_every_file) {
            let folder = below.map_or_else(|| command.entry.directory.clone(), paths::canonical);
            return self.add_files_below(&folder, &command.options);
        }
        let below = below.map(paths::canonical);
        let is_below = |file| below.as_ref().is_none_or(|folder| paths::canonical(file).starts_with(folder));
        let chosen = commands.commands.iter().filter(|command| is_below(&command.entry.file));
        self.plan.jobs.extend(chosen.map(|command| command.job(self.files)));
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path, commands: Option<&Commands>) -> Result<(), Error> {
        match (commands, Database::find_in(folder)) {
            (Some(commands), _) => self.add_all(commands, Some(folder)),
            (None, Some(database)) => {
                let commands = self.read_database(&database)?;
                self.add_all(&commands, commands.is_for_every_file.then_some(folder))
            }
            (None, None) => self.add_files_below(folder, &self.options.clone()),
        }
    }

    fn add_files_below(&mut self, folder: &Path, options: &Options) -> Result<(), Error> {
        let is_hidden = |entry: &walkdir::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
        let walk = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry)) {
            let entry = entry.map_err(|error| Error::Open(error.path().unwrap_or(folder).to_owned(), error.into()))?;
            if entry.file_type().is_dir() || entry.depth() == 0 {
                self.plan.folders.push(entry.path().to_owned());
            }
            let path = entry.path().strip_prefix(".").unwrap_or(entry.path());
            if path.extension().is_some_and(|extension| extension == "c") && path.is_file() {
                self.plan.jobs.push(options.job(path.to_owned(), Language::C, self.files));
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path, language: Language, commands: Option<&Commands>, text: Option<&[u8]>) {
        let jobs = match commands.filter(|commands| !commands.commands.is_empty()) {
            Some(commands) => commands.jobs_for(path, language, self.files),
            None => vec![self.options.job(path.to_owned(), language, self.files)],
        };
        for mut job in jobs {
            match (text, &job.focus) {
                (Some(text), Some(header)) => self.files.set_overlay(header, Some(text.to_vec())),
                _ => job.text = text.map(|text| Files::decode(text.to_vec())),
            }
            self.plan.jobs.push(job);
        }
    }
}

impl Commands {
    /// A file's own entries, or else a unit that includes it, or else the file with its nearest neighbour's flags.
    fn jobs_for(&self, path: &Path, language: Language, files: &Arc<Files>) -> Vec<Job> {
        let file = if paths::is_pseudo(path) { path.to_owned() } else { paths::canonical(path) };
        let is_own = |command: &&Command| {
            let named = command.entry.file.file_name();
            (named == path.file_name() || named == file.file_name()) && paths::canonical(&command.entry.file) == file
        };
        let own = self.commands.iter().filter(is_own).map(|command| Job { entry: None, ..command.job(files) });
        let own = Vec::from_iter(own);
        if !own.is_empty() {
            return own;
        }
        if !self.is_for_every_file && path.extension().is_some_and(|extension| extension != "c") && file.exists() {
            let jobs = Vec::from_iter(self.commands.iter().map(|command| command.job(files)));
            if let Some(job) = includer::find(&file, &jobs, files) {
                return vec![Job { focus: Some(file), ..job.clone() }];
            }
        }
        let nearest = self.commands.iter().rev().max_by_key(|command| paths::shared_depth(&command.entry.file, &file));
        Vec::from_iter(nearest.map(|command| command.options.job(file.clone(), language, files)))
    }
}
