//! Puts a unit's flags in their order: its entry's, those of `ctyck.toml`, and then the command line's.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_host::paths;
use ctyck_preprocess::Files;
use ctyck_unit::Job;

use super::request::Request;
use crate::Error;
use crate::command_line::{Controls, Language, Options};
use crate::config::{ConfigCache, Configs};

pub(super) struct JobMaker<'r> {
    pub request: &'r Request,
    pub files: &'r Arc<Files>,
    pub configs: Configs<'r>,
    controls: Controls,
    here: PathBuf,
}

impl<'r> JobMaker<'r> {
    pub fn new(request: &'r Request, files: &'r Arc<Files>, cache: &'r mut ConfigCache) -> JobMaker<'r> {
        JobMaker {
            request,
            files,
            configs: Configs::new(&request.config, cache),
            controls: Controls::default(),
            here: paths::here(),
        }
    }

    /// `of_entry` is `None` for a file that no database covers.
    pub fn job(&mut self, of_entry: Option<&Options>, path: PathBuf, language: Language) -> Result<Job, Error> {
        let mut options = of_entry.cloned().unwrap_or_else(|| self.request.start_options(None));
        // Only an entry has a directory of its own, from which relative paths would start.
        let base = if of_entry.is_some() { self.here.as_path() } else { Path::new("") };
        if let Some(settings) = self.configs.of_file(&path)? {
            let folder = base.join(paths::shown(&settings.config.folder, &self.here));
            for flag in settings.flags(self.request.configuration.as_deref()) {
                options.apply(flag, &folder)?;
            }
        }
        self.request.apply_to(&mut options, base)?;
        if self.request.checks_all_branches {
            options.config.survey = Some(Vec::new());
        }
        Ok(options.job_among(path, language, self.files, &mut self.controls))
    }
}
