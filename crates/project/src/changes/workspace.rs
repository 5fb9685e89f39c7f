//! A project that is kept checked: after a change, only the units that it reaches are checked again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use ctyck_diagnostics::Finding;
use ctyck_host::paths;
use ctyck_link::Summary;
use ctyck_preprocess::Files;
use ctyck_unit::{Job, Observer, Wanted};
use rustc_hash::{FxHashMap, FxHashSet};

use super::stamps::{PathId, Stamps};
use crate::Error;
use crate::command_line::inputs;
use crate::database::{self, default_database_folders};
use crate::plan::{Plan, Request};
use crate::run::{self, Checked, Outputs, Runner};

#[derive(Default)]
pub struct Workspace {
    request: Request,
    files: Arc<Files>,
    /// Its jobs have moved to `units`.
    plan: Plan,
    /// Why the last attempt to plan failed. The plan before it stays.
    pub failure: Option<Error>,
    /// The files that the plan came from, or would come from if they were there.
    plan_sources: Vec<PathId>,
    units: Vec<TrackedUnit>,
    stamps: Stamps,
    link_findings: Vec<Finding>,
    link_is_stale: bool,
}

/// A unit of a workspace, and its last check.
pub struct TrackedUnit {
    pub job: Job,
    /// The canonical path of the file that it is checked for.
    pub subject: PathBuf,
    checked: Checked,
    is_stale: bool,
    /// Sorted.
    dependencies: Vec<PathId>,
}

impl TrackedUnit {
    fn new(job: Job) -> TrackedUnit {
        let subject = job.focus.clone().unwrap_or_else(|| paths::canonical(&job.path));
        TrackedUnit { job, subject, checked: Checked::default(), is_stale: true, dependencies: Vec::new() }
    }

    pub fn last_check(&self) -> &Checked {
        &self.checked
    }
}

impl Workspace {
    pub fn new(request: Request, files: Arc<Files>) -> Workspace {
        let mut workspace = Workspace { request, files, ..Workspace::default() };
        workspace.plan_again();
        workspace
    }

    pub fn units(&self) -> &[TrackedUnit] {
        &self.units
    }

    /// Returns whether the units or the failure have changed.
    fn plan_again(&mut self) -> bool {
        let started = SystemTime::now();
        let plan = Plan::new(&self.request, &self.files);
        self.track_plan_sources(started);
        let mut plan = match plan {
            Ok(plan) => plan,
            Err(error) => {
                let is_new = self.failure.as_ref().is_none_or(|before| before.to_string() != error.to_string());
                self.failure = Some(error);
                return is_new;
            }
        };
        let had_failed = self.failure.take().is_some();
        let units_changed = self.replace_jobs(std::mem::take(&mut plan.jobs));
        let has_changed = had_failed || units_changed;
        self.plan = plan;
        self.link_is_stale |= has_changed;
        has_changed
    }

    fn track_plan_sources(&mut self, read_after: SystemTime) {
        let named = inputs(&self.request.arguments).into_iter().map(|input| input.path);
        let projects = named.filter(|path| path.is_dir()).chain(self.request.database.as_deref());
        let folders = projects.flat_map(default_database_folders);
        let databases = folders.flat_map(|folder| database::FILE_NAMES.map(|name| folder.join(name)));
        self.plan_sources.clear();
        for path in databases.chain(self.request.database.clone()) {
            self.plan_sources.push(self.stamps.track_read(&paths::here().join(path), read_after));
        }
    }

    /// A job that was there before keeps its last check. Returns whether any job is new or gone.
    fn replace_jobs(&mut self, jobs: Vec<Job>) -> bool {
        let mut has_changed = jobs.len() != self.units.len();
        // A unit that was alone has no summary.
        let lacks_summary = self.units.len() == 1 && jobs.len() > 1;
        let mut by_path = FxHashMap::<PathBuf, Vec<TrackedUnit>>::default();
        for unit in self.units.drain(..) {
            by_path.entry(unit.job.path.clone()).or_default().push(unit);
        }
        for job in jobs {
            if let Some(known) = by_path.get_mut(&job.path)
                && let Some(index) = known.iter().position(|unit| unit.job.is_same_as(&job))
            {
                let unit = known.remove(index);
                self.units.push(TrackedUnit { job, is_stale: unit.is_stale || lacks_summary, ..unit });
            } else {
                self.units.push(TrackedUnit::new(job));
                has_changed = true;
            }
        }
        has_changed
    }

    /// Looks at the disk. Returns whether the findings may have changed.
    pub fn refresh(&mut self) -> bool {
        let changed = self.stamps.take_changed();
        for &id in &changed {
            self.files.invalidate(self.stamps.path(id));
        }
        let reached_a_unit = self.mark_stale(&changed);
        let database_changed = changed.iter().any(|id| self.plan_sources.contains(id));
        let may_have_new_files = !self.plan.folders.is_empty();
        let mut plan_changed = false;
        if database_changed || may_have_new_files {
            plan_changed = self.plan_again();
        }
        reached_a_unit || database_changed || plan_changed
    }

    /// Notes that a file's overlay has changed.
    pub fn touch(&mut self, canonical: &Path) {
        self.mark_stale(&self.stamps.paths_to(canonical));
    }

    /// Returns whether any unit depends on these files.
    fn mark_stale(&mut self, changed: &[PathId]) -> bool {
        let mut reached_a_unit = false;
        for unit in &mut self.units {
            if changed.iter().any(|id| unit.dependencies.binary_search(id).is_ok()) {
                unit.is_stale = true;
                reached_a_unit = true;
            }
        }
        reached_a_unit
    }

    /// The indices of the units that need a check.
    pub fn stale_units(&self) -> impl Iterator<Item = usize> {
        (0..self.units.len()).filter(|&index| self.units[index].is_stale)
    }

    pub fn check_stale_units(&mut self, runner: &mut Runner) {
        let started = SystemTime::now();
        let stale = Vec::from_iter(self.stale_units());
        let jobs = Vec::from_iter(stale.iter().map(|&index| &self.units[index].job));
        let results = runner.check_all(&jobs, self.outputs(), &|| ());
        for (index, checked) in stale.into_iter().zip(results) {
            self.record(index, checked, started);
        }
    }

    pub fn check_unit(&mut self, index: usize, runner: &mut Runner, observer: &mut dyn Observer) {
        let started = SystemTime::now();
        let checked = runner.check_one(&self.units[index].job, self.outputs(), observer);
        self.record(index, checked, started);
    }

    fn outputs(&self) -> Outputs {
        Outputs { wanted: Wanted { dependencies: true, ..Wanted::default() }, summary: self.units.len() > 1 }
    }

    fn record(&mut self, index: usize, mut checked: Checked, started: SystemTime) {
        let unit = &mut self.units[index];
        let dependencies = std::mem::take(&mut checked.outcome.dependencies);
        let main_file = paths::here().join(&unit.job.path);
        let mut ids = Vec::with_capacity(dependencies.missing.len() + dependencies.read.len() + 1);
        for path in &dependencies.missing {
            ids.push(self.stamps.track_missing(path));
        }
        for path in dependencies.read.iter().chain([&main_file]) {
            ids.push(self.stamps.track_read(path, started));
        }
        ids.sort_unstable();
        unit.dependencies = ids;
        unit.checked = checked;
        unit.is_stale = false;
        self.link_is_stale = true;
    }

    pub fn check_across_files(&mut self) {
        if self.link_is_stale {
            self.link_findings = run::check_across_files(self.units.iter().map(TrackedUnit::last_check));
            self.link_is_stale = false;
        }
    }

    pub fn summaries(&self) -> impl Iterator<Item = Arc<Summary>> {
        self.units.iter().filter_map(|unit| unit.checked.summary.clone())
    }

    pub fn has_findings_across_files(&self) -> bool {
        !self.link_findings.is_empty()
    }

    /// Each finding, and whether its unit has changed since.
    pub fn findings(&self) -> impl Iterator<Item = (&Finding, bool)> {
        let of_plan = self.plan.findings.iter().map(|finding| (finding, false));
        let of_units = self
            .units
            .iter()
            .flat_map(|unit| unit.checked.outcome.findings.iter().map(|finding| (finding, unit.is_stale)));
        let across_files = self.link_findings.iter().map(|finding| (finding, self.link_is_stale));
        of_plan.chain(of_units).chain(across_files)
    }

    /// The folders in which a change may matter. One that does not exist is replaced by the nearest above it.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let searched = self.plan.folders.iter().map(PathBuf::as_path);
        let folders = FxHashSet::from_iter(self.stamps.folders().chain(searched));
        let nearest_existing = |folder: &Path| folder.ancestors().find_map(|above| above.canonicalize().ok());
        folders.into_iter().filter_map(nearest_existing).collect()
    }
}
