//! From what the user names to the list of units.

mod commands;
mod exclusion;
mod includer;
mod request;
mod stream;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_diagnostics::Finding;
use ctyck_host::paths;
use ctyck_preprocess::Files;
use ctyck_unit::Job;

use self::commands::Commands;
pub use self::request::{Request, Shard};
pub use self::stream::read_stream;
use crate::Error;
use crate::command_line::{Input, Language, Options, inputs};
use crate::database::{Database, find_database};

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

impl Plan {
    pub fn new(request: &Request, files: &Arc<Files>) -> Result<Plan, Error> {
        let mut planner = Planner { request, files, options: request.options()?, plan: Plan::default() };
        let commands = match &request.database {
            Some(path) => Some(planner.read_database(path)?),
            None => None,
        };
        let inputs = inputs(&request.arguments);
        if !inputs.is_empty() {
            planner.add_inputs(&inputs, commands.as_ref())?;
        } else if let Some(commands) = &commands {
            planner.add_all(commands, None)?;
        } else {
            return Err(Error::Usage("no input files: name a file or a folder, or see --help".into()));
        }

        let mut plan = planner.plan;
        let anchor = plan.folders.first().or(plan.databases.first()).cloned().unwrap_or_else(paths::here);
        exclusion::exclude(&mut plan.jobs, &request.excluded, &anchor);
        if let Some(shard) = request.shard {
            plan.jobs = shard.select(plan.jobs);
        }
        Ok(plan)
    }
}

struct Planner<'r> {
    request: &'r Request,
    files: &'r Arc<Files>,
    /// For the files that no database covers.
    options: Options,
    plan: Plan,
}

impl Planner<'_> {
    fn read_database(&mut self, path: &Path) -> Result<Commands, Error> {
        let Database { path, contents } = Database::open(path, self.files)?;
        self.plan.databases.push(path);
        Commands::read(contents, self.request, &mut self.plan.findings)
    }

    fn add_inputs(&mut self, inputs: &[Input], commands: Option<&Commands>) -> Result<(), Error> {
        let mut not_c = None;
        for input in inputs {
            let (path, text) = match &self.request.standard_input {
                Some((name, text)) if input.path == "-" => (name.as_path(), Some(text.as_slice())),
                _ => (input.path, None),
            };
            match input.language.unwrap_or_else(|| Language::of_path(path)) {
                _ if text.is_none() && path.is_dir() => self.add_folder(path, commands)?,
                Language::Linked => {}
                Language::Other => not_c = Some(path),
                language if text.is_none() && paths::is_own_stream(path) => {
                    let text = File::open(path).and_then(read_stream).map_err(Error::opening(path))?;
                    self.add_file(path, language, None, Some(&text));
                }
                language => self.add_file(path, language, commands, text),
            }
        }
        if let Some(path) = not_c
            && self.plan.jobs.is_empty()
        {
            return Err(Error::Usage(format!("'{}' is not C: to check it as C, put '-x c' before it", path.display())));
        }
        Ok(())
    }

    fn add_all(&mut self, commands: &Commands, below: Option<&Path>) -> Result<(), Error> {
        let below = below.map(paths::canonical);
        if commands.is_for_every_file
            && let [command] = &commands.all[..]
        {
            return self.add_files_below(below.as_ref().unwrap_or(&command.entry.directory), &command.options);
        }
        for command in &commands.all {
            if below.as_ref().is_none_or(|folder| paths::canonical(&command.entry.file).starts_with(folder)) {
                self.plan.jobs.push(command.job(self.files));
            }
        }
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path, commands: Option<&Commands>) -> Result<(), Error> {
        if let Some(commands) = commands {
            return self.add_all(commands, Some(folder));
        }
        match find_database(folder) {
            Some(database) => {
                let commands = self.read_database(&database)?;
                self.add_all(&commands, commands.is_for_every_file.then_some(folder))
            }
            None => self.add_files_below(folder, &self.options.clone()),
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
        let jobs = match commands.filter(|commands| !commands.all.is_empty()) {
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
