//! From what the user names to the list of units.

mod affected;
mod cache;
mod commands;
mod exclusion;
mod extent;
mod includer;
mod job_maker;
mod planner;
mod precompiled;
mod request;
mod stream;
mod walk;

use std::path::PathBuf;
use std::sync::Arc;

use ctyck_diagnostics::Finding;
use ctyck_host::paths;
use ctyck_preprocess::Files;
use ctyck_unit::Job;
use rustc_hash::FxHashSet;

use self::cache::BaselineCache;
pub use self::cache::PlanCache;
use self::extent::Extent;
use self::job_maker::JobMaker;
use self::planner::Planner;
pub use self::request::{BaselineChoice, Request, Shard};
pub use self::stream::read_stream;
pub use self::walk::visible_entries;
use crate::command_line::{Argument, notice_of_own_flag};
use crate::config::Configs;
use crate::{Baseline, Error};

#[derive(Default)]
pub struct Plan {
    pub jobs: Vec<Job>,
    /// What is wrong with single entries of a database.
    pub findings: Vec<Finding>,
    /// What was asked for and will not be done, each said once. None of it changes the verdict.
    pub notices: Vec<String>,
    /// Why there is no job, unless the request itself has left them all out.
    pub lack_of_files: Option<String>,
    /// The databases that were read.
    pub databases: Vec<PathBuf>,
    /// The other files that the plan came from, or would come from if they were there.
    pub sources: Vec<PathBuf>,
    /// A change in one of these may give an includer to a file that has none.
    pub searched_for_includers: Vec<PathBuf>,
    /// The folders that were searched for C files.
    pub folders: Vec<PathBuf>,
    /// Every unit below these is checked. They are canonical, but for an empty path, which stands for all.
    pub whole_folders: Vec<PathBuf>,
    pub baselines: Vec<Arc<Baseline>>,
    /// The names that its `ctyck.toml` files have.
    pub configurations: Vec<String>,
    /// Set if `-Wproject` is to be judged.
    pub(crate) whole_project: Option<ctyck_link::Project>,
}

impl Plan {
    pub fn new(request: &Request, files: &Arc<Files>) -> Result<Plan, Error> {
        Plan::with_cache(request, files, &mut PlanCache::default())
    }

    /// For one of several plans.
    pub fn with_cache(request: &Request, files: &Arc<Files>, cache: &mut PlanCache) -> Result<Plan, Error> {
        Plan::tracked(request, files, cache, &mut Vec::new())
    }

    /// If it fails, `sources` gets the files that it had come to.
    pub(crate) fn tracked(
        request: &Request,
        files: &Arc<Files>,
        cache: &mut PlanCache,
        sources: &mut Vec<PathBuf>,
    ) -> Result<Plan, Error> {
        request.options()?;
        let mut planner = Planner::new(JobMaker::new(request, files, &mut cache.configs), &mut cache.inputs);
        let added = planner.add_request();
        let Planner { mut plan, maker, empty_inputs, mut extent, .. } = planner;
        let mut configs = maker.configs;
        let finished = added.and_then(|()| {
            let of_inputs = plan.narrow(request, &mut configs, empty_inputs, &mut extent)?;
            plan.read_baselines(request, &configs, &mut cache.baselines)?;
            plan.list_configurations(request, &configs)?;
            plan.notices = notices(request, &configs, &plan.jobs, of_inputs);
            plan.prepare_whole_project(request, extent, &mut configs, files)
        });
        plan.sources.append(&mut configs.sources);
        match finished {
            Ok(()) => Ok(plan),
            Err(error) => {
                *sources = plan.sources;
                Err(error)
            }
        }
    }

    /// Drops the jobs that are not wanted. Gives the notices of the inputs that lead to no job.
    fn narrow(
        &mut self,
        request: &Request,
        configs: &mut Configs,
        mut empty_inputs: Vec<String>,
        extent: &mut Extent,
    ) -> Result<Vec<String>, Error> {
        if self.jobs.is_empty() && self.findings.is_empty() {
            self.lack_of_files = empty_inputs.pop();
        }
        let found = self.jobs.len();
        let cause = self.select(request, configs, extent)?;
        if self.jobs.is_empty() && found > 0 {
            empty_inputs.push(format!("no file is checked: {cause} leaves none"));
        }
        Ok(empty_inputs)
    }

    /// Applies the exclusions and the shard. Gives the setting that had the last word.
    fn select(&mut self, request: &Request, configs: &mut Configs, extent: &mut Extent) -> Result<&'static str, Error> {
        for job in std::mem::take(&mut self.jobs) {
            let subject = job.focus.as_ref().filter(|focus| focus.is_file()).unwrap_or(&job.path);
            if configs.of_file(subject)?.is_some_and(|settings| settings.is_excluded()) {
                extent.unchecked.push(job.path);
            } else {
                self.jobs.push(job);
            }
        }
        if self.jobs.is_empty() {
            return Ok("the 'exclude' of ctyck.toml");
        }
        if request.shard.is_some() || !request.excluded.is_empty() {
            self.whole_folders.clear();
        }
        let anchor = self.folders.first().or(self.databases.first()).cloned().unwrap_or_else(paths::here);
        exclusion::exclude(&mut self.jobs, &request.excluded, &anchor);
        match request.shard {
            Some(shard) if !self.jobs.is_empty() => {
                self.jobs = shard.select(std::mem::take(&mut self.jobs));
                Ok("--shard")
            }
            _ => Ok("--exclude"),
        }
    }

    fn list_configurations(&mut self, request: &Request, configs: &Configs) -> Result<(), Error> {
        let mut seen = FxHashSet::default();
        let names = configs.all.iter().flat_map(|config| &config.configurations).map(|(name, _)| name);
        self.configurations = names.filter(|&name| seen.insert(name)).cloned().collect();
        match &request.configuration {
            Some(name) if !self.configurations.contains(name) && !self.jobs.is_empty() => {
                let known =
                    if self.configurations.is_empty() { "none".to_owned() } else { self.configurations.join(", ") };
                Err(Error::Usage(format!("no configuration is named '{name}': ctyck.toml has {known}")))
            }
            _ => Ok(()),
        }
    }

    fn read_baselines(&mut self, request: &Request, configs: &Configs, cache: &mut BaselineCache) -> Result<(), Error> {
        match &request.baseline {
            BaselineChoice::Configured => {
                for named in configs.all.iter().filter_map(|config| config.baseline.as_ref()) {
                    self.sources.push(named.path.clone());
                    self.baselines.push(cache.get(&named.path).map_err(|error| named.locate(error))?);
                }
            }
            BaselineChoice::File(path) => {
                self.sources.push(path.clone());
                self.baselines.push(cache.get(path)?);
            }
            BaselineChoice::BeingWritten => {}
        }
        // A recorded warning that `-Werror` has promoted must not end its unit early.
        if !self.baselines.is_empty() || matches!(request.baseline, BaselineChoice::BeingWritten) {
            for job in &mut self.jobs {
                job.control.lift_error_limit();
            }
        }
        Ok(())
    }
}

fn notices(request: &Request, configs: &Configs, jobs: &[Job], of_inputs: Vec<String>) -> Vec<String> {
    let mut all = Vec::new();
    for argument in &request.arguments {
        if let Argument::Switch(flag) = argument {
            all.extend(notice_of_own_flag(flag));
        }
    }
    all.extend(configs.all.iter().flat_map(|config| &config.notices).cloned());
    all.extend(of_inputs);
    let mut seen = FxHashSet::default();
    all.iter().chain(jobs.iter().flat_map(|job| &job.notices)).filter(|&notice| seen.insert(notice)).cloned().collect()
}
