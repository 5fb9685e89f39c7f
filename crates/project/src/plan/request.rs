//! What the user asks to have checked.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use ctyck_diagnostics::Place;
use ctyck_unit::Job;
use glob::Pattern;

use crate::Error;
use crate::command_line::{Argument, Input, Language, Options, Origin, inputs};
use crate::config::{ConfigCache, ConfigChoice, Configs};

type ReadArguments = fn() -> Result<Vec<Argument>, Error>;

#[derive(Clone, Default)]
pub struct Request {
    /// The flags and inputs of the command line.
    pub arguments: Vec<Argument>,
    /// Reads them anew, after a response file among them has changed.
    pub reread_arguments: Option<ReadArguments>,
    /// An input beside those of the command line.
    pub document: Option<PathBuf>,
    pub database: Option<PathBuf>,
    /// With no `database`, each input takes the nearest one above it.
    pub finds_databases: bool,
    pub config: ConfigChoice,
    /// One that a `ctyck.toml` names.
    pub configuration: Option<String>,
    pub checks_all_branches: bool,
    pub baseline: BaselineChoice,
    /// The name of the input `-`, and its text.
    pub standard_input: Option<(PathBuf, Vec<u8>)>,
    pub excluded: Vec<Pattern>,
    /// The compilers of the database that may be run.
    pub allowed_compilers: Vec<Pattern>,
    pub shard: Option<Shard>,
    pub uses_lang_c: bool,
    /// Each job is to have its [`Job::settings`].
    pub describes_settings: bool,
}

#[derive(Clone, Default)]
pub enum BaselineChoice {
    /// Those that the `ctyck.toml` files name.
    #[default]
    Configured,
    File(PathBuf),
    /// None, since all the warnings are to be recorded.
    BeingWritten,
}

impl Request {
    /// The database for the files of a folder, whose path is canonical, if the request or a `ctyck.toml` names one.
    pub fn named_database(&self, folder: &Path) -> Option<PathBuf> {
        if self.database.is_some() {
            return self.database.clone();
        }
        let config = Configs::new(&self.config, &mut ConfigCache::default()).of_folder(folder).ok()??;
        config.database.as_ref().map(|named| named.path.clone())
    }

    /// What the command line's own flags say.
    pub fn options(&self) -> Result<Options, Error> {
        let mut options = self.start_options(None);
        self.apply_to(&mut options, Path::new(""))?;
        options.with_known_target()
    }

    pub(super) fn start_options(&self, entry: Option<&Place>) -> Options {
        let mut options = Options::default();
        options.origin = self.describes_settings.then(|| Origin { entry: entry.cloned(), flags: Vec::new() });
        options
    }

    pub(crate) fn inputs(&self) -> Vec<Input<'_>> {
        let mut inputs = inputs(&self.arguments);
        inputs.extend(self.document.as_deref().map(|path| Input { path, language: self.forced_language() }));
        inputs
    }

    /// What a `-x` at the end of the arguments says.
    fn forced_language(&self) -> Option<Language> {
        let with_input = [&self.arguments[..], &[Argument::Input(PathBuf::new())]].concat();
        inputs(&with_input).last()?.language
    }

    pub(super) fn apply_to(&self, options: &mut Options, base: &Path) -> Result<(), Error> {
        if self.uses_lang_c {
            options.use_lang_c();
        }
        for argument in &self.arguments {
            options.apply(argument, base)?;
        }
        Ok(())
    }
}

/// One of several equal parts of a project.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Shard {
    /// From 1.
    number: usize,
    count: usize,
}

impl Shard {
    pub(super) fn select(self, mut jobs: Vec<Job>) -> Vec<Job> {
        // Machines of one matrix may each write the database in another order.
        jobs.sort_by(|a, b| a.path.cmp(&b.path));
        jobs.into_iter().skip(self.number - 1).step_by(self.count).collect()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        if let Some((number, count)) = text.split_once('/')
            && let Ok(number) = number.parse()
            && let Ok(count) = count.parse()
            && (1..=count).contains(&number)
        {
            return Ok(Shard { number, count });
        }
        Err("expected I/N with I from 1 to N, as in 2/4")
    }
}
