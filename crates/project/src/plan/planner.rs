//! Turns each input of a request into jobs.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use ctyck_diagnostics::Severity;
use ctyck_host::paths;
use ctyck_preprocess::Files;
use ctyck_unit::Job;
use rustc_hash::FxHashSet;

use super::cache::InputCache;
use super::commands::Commands;
use super::extent::Extent;
use super::job_maker::JobMaker;
use super::walk::visible_entries;
use super::{Plan, Request, includer};
use crate::Error;
use crate::command_line::{Input, Language, Options, is_c_source};
use crate::database::{database_candidates, find_database};

pub(super) struct Planner<'r> {
    request: &'r Request,
    files: &'r Arc<Files>,
    pub maker: JobMaker<'r>,
    cache: &'r mut InputCache,
    /// For each input that leads to no file, the reason.
    pub empty_inputs: Vec<String>,
    pub extent: Extent,
    pub plan: Plan,
}

impl<'r> Planner<'r> {
    pub fn new(maker: JobMaker<'r>, cache: &'r mut InputCache) -> Planner<'r> {
        Planner {
            request: maker.request,
            files: maker.files,
            maker,
            cache,
            empty_inputs: Vec::new(),
            extent: Extent::default(),
            plan: Plan::default(),
        }
    }

    pub fn add_request(&mut self) -> Result<(), Error> {
        let request = self.request;
        let commands = match &request.database {
            Some(path) => Some(self.read_database(path)?),
            None => None,
        };
        let inputs = request.inputs();
        if !inputs.is_empty() {
            return self.add_inputs(&inputs, commands);
        }
        if let Some(commands) = &commands {
            return self.add_all(commands, None);
        }
        let here = paths::here();
        let Some(config) = self.maker.configs.of_folder(&here)? else {
            return Err(Error::Usage("no input files: name a file or a folder, or see --help".into()));
        };
        let folder = Path::new(".").join(paths::shown(&config.folder, &here));
        self.add_inputs(&[Input { path: &folder, language: None }], None)
    }

    /// The one that the input's `ctyck.toml` names, or else the nearest if that is asked for.
    fn database_of(&mut self, input: &Path) -> Result<Option<Rc<Commands>>, Error> {
        let config = if input.is_dir() {
            self.maker.configs.of_folder(&paths::canonical(input))?
        } else {
            self.maker.configs.of_file(input)?.map(|settings| settings.config)
        };
        match config.as_ref().and_then(|config| config.database.as_ref()) {
            Some(named) => {
                self.plan.sources.extend(database_candidates(&named.path).chain([named.path.clone()]));
                self.read_database(&named.path).map(Some).map_err(|error| named.locate(error))
            }
            None if self.request.finds_databases => self.nearest_database(input),
            None => Ok(None),
        }
    }

    fn read_database(&mut self, path: &Path) -> Result<Rc<Commands>, Error> {
        let commands = self.cache.database(path, self.request, self.files)?;
        if self.extent.databases.iter().any(|known| Rc::ptr_eq(known, &commands)) {
            return Ok(commands);
        }
        self.plan.databases.push(commands.path.clone());
        self.plan.sources.extend_from_slice(&commands.response_files);
        for finding in &commands.findings {
            let is_repeated_warning = finding.severity == Severity::Warning
                && self.plan.findings.iter().any(|earlier| earlier.message == finding.message);
            if !is_repeated_warning {
                self.plan.findings.push(finding.clone());
            }
        }
        self.extent.databases.push(commands.clone());
        Ok(commands)
    }

    fn nearest_database(&mut self, input: &Path) -> Result<Option<Rc<Commands>>, Error> {
        let input = paths::canonical(input);
        for folder in input.ancestors().filter(|folder| folder.is_dir()) {
            self.plan.sources.extend(database_candidates(folder));
            if let Some(database) = find_database(folder) {
                return self.read_database(&database).map(Some);
            }
        }
        Ok(None)
    }

    fn add_inputs(&mut self, inputs: &[Input], named_database: Option<Rc<Commands>>) -> Result<(), Error> {
        let mut not_c = None;
        let mut seen = FxHashSet::default();
        for input in inputs {
            let (path, text) = match &self.request.standard_input {
                Some((name, text)) if input.path == "-" => (name.as_path(), Some(text.as_slice())),
                _ => (input.path, None),
            };
            let language = input.language.unwrap_or_else(|| Language::of_path(path));
            if !seen.insert((input.path, language)) {
                continue;
            }
            let commands = match &named_database {
                None => self.database_of(path)?,
                named => named.clone(),
            };
            match language {
                _ if text.is_none() && path.is_dir() => self.add_folder(path, commands.as_deref())?,
                Language::Linked => not_c = not_c.or(Some(path)),
                Language::Other => {
                    not_c = Some(path);
                    self.extent.unchecked.push(path.to_owned());
                }
                language if text.is_none() && paths::is_own_stream(path) => {
                    let text = self.cache.stream(path)?;
                    self.add_file(path, language, None, Some(&text))?;
                }
                language => self.add_file(path, language, commands.as_deref(), text)?,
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
        let folder = below.map(paths::canonical);
        if commands.is_for_every_file
            && let [command] = &commands.all[..]
        {
            return self.add_files_below(folder.as_ref().unwrap_or(&command.entry.directory), Some(&command.options));
        }
        self.plan.whole_folders.push(folder.clone().unwrap_or_default());
        self.empty_inputs.extend(commands.left_out.iter().map(|left_out| left_out.reason.clone()));
        let count_before = self.plan.jobs.len();
        for command in &commands.all {
            let job = command.job(&mut self.maker)?;
            match &folder {
                Some(folder) if !paths::canonical(&job.path).starts_with(folder) => {
                    if includer::has_source_below(folder, &job, self.files) {
                        self.plan.jobs.push(Job { focus: Some(folder.clone()), ..job });
                    }
                }
                _ => self.plan.jobs.push(job),
            }
        }
        if self.plan.jobs.len() == count_before && commands.left_out.is_empty() {
            let place = below.map(|folder| format!(" below '{}'", folder.display())).unwrap_or_default();
            let database = commands.path.display();
            self.empty_inputs.push(format!("nothing to check: '{database}' has no entry for a C file{place}"));
        }
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path, commands: Option<&Commands>) -> Result<(), Error> {
        if let Some(commands) = commands {
            // The project's own folder stands for all its entries, wherever their files are.
            let canonical = paths::canonical(folder);
            let config = self.maker.configs.of_folder(&canonical)?;
            let is_project = self.request.database.is_none() && config.is_some_and(|config| config.folder == canonical);
            return self.add_all(commands, Some(folder).filter(|_| !is_project || commands.is_for_every_file));
        }
        match find_database(folder) {
            Some(database) => {
                let commands = self.read_database(&database)?;
                self.add_all(&commands, commands.is_for_every_file.then_some(folder))
            }
            None => self.add_files_below(folder, None),
        }
    }

    fn add_files_below(&mut self, folder: &Path, options: Option<&Options>) -> Result<(), Error> {
        self.plan.whole_folders.push(paths::canonical(folder));
        let count_before = self.plan.jobs.len();
        for entry in visible_entries(walkdir::WalkDir::new(folder).sort_by_file_name()) {
            let entry = entry.map_err(|error| Error::Open(error.path().unwrap_or(folder).to_owned(), error.into()))?;
            if entry.file_type().is_dir() || entry.depth() == 0 {
                self.plan.folders.push(entry.path().to_owned());
            }
            let path = entry.path().strip_prefix(".").unwrap_or(entry.path());
            if is_c_source(path) && path.is_file() {
                self.plan.jobs.push(self.maker.job(options, path.to_owned(), Language::C)?);
            } else if Language::of_path(path) == Language::Other {
                self.extent.unchecked.push(path.to_owned());
            }
        }
        if self.plan.jobs.len() == count_before {
            self.empty_inputs.push(format!("nothing to check: there is no .c file below '{}'", folder.display()));
        }
        Ok(())
    }

    fn add_file(
        &mut self,
        path: &Path,
        language: Language,
        commands: Option<&Commands>,
        text: Option<&[u8]>,
    ) -> Result<(), Error> {
        if let Some(reason) = commands.and_then(|commands| commands.reason_to_leave_out(path)) {
            self.empty_inputs.push(reason.to_owned());
            return Ok(());
        }
        let jobs = match commands.filter(|commands| !commands.all.is_empty()) {
            Some(commands) => {
                commands.jobs_for(path, language, &mut self.maker, &mut self.plan.searched_for_includers)?
            }
            None => vec![self.maker.job(None, path.to_owned(), language)?],
        };
        for mut job in jobs {
            match (text, &job.focus) {
                (Some(text), Some(header)) => self.files.set_overlay(header, Some(text.to_vec())),
                _ => job.text = text.map(|text| Files::decode(text.to_vec())),
            }
            self.plan.jobs.push(job);
        }
        Ok(())
    }
}
