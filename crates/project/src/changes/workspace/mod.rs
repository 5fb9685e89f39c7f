//! A project that is kept checked: after a change, only the units that it reaches are checked again.

mod branches;

use std::collections::{BTreeSet, VecDeque};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use ctyck_analysis::{Analyzer, Statistics};
use ctyck_diagnostics::Finding;
use ctyck_host::paths;
use ctyck_preprocess::{Dependencies, Files};
use ctyck_unit::{Job, UnitIndex, Unobserved, Wanted};
use rustc_hash::{FxHashMap, FxHashSet};

use super::stamps::{PathId, Stamps};
use crate::command_line::response_files;
use crate::database::database_candidates;
use crate::plan::{Plan, PlanCache, Request};
use crate::run::{self, Checked, Outputs, Runner, WholeVerdict};
use crate::{Baseline, Branches, Error};

/// A file's entries seldom change their order, and to miss one only costs a check.
const MAX_ENTRIES_COMPARED: usize = 32;

#[derive(Default)]
pub struct Workspace {
    request: Request,
    files: Arc<Files>,
    /// Its jobs have moved to `units`.
    plan: Plan,
    /// Why the last attempt to plan failed. The plan before it stays.
    pub failure: Option<Error>,
    /// The files that the plan came from, or would come from if they were there. Sorted, as is the next.
    plan_sources: Vec<PathId>,
    /// The files in which an includer was looked for in vain.
    searched_for_includers: Vec<PathId>,
    may_have_new_includer: bool,
    units: Vec<TrackedUnit>,
    stamps: Stamps,
    link_findings: Vec<Finding>,
    whole_verdict: WholeVerdict,
    link_is_stale: bool,
    analyzer: Analyzer,
    analysis_findings: Vec<Finding>,
    analysis_is_stale: bool,
    branches: Option<Branches>,
    /// The subjects of the units whose branches have been checked, unless one of those units has changed since.
    branches_checked: Option<Vec<PathBuf>>,
    /// Each check gives the unit's index too.
    pub wants_index: bool,
}

/// A unit of a workspace, and its last check.
pub struct TrackedUnit {
    pub job: Job,
    /// The canonical path of the file that it is checked for.
    pub subject: PathBuf,
    checked: Checked,
    trial_indexes: Vec<Arc<UnitIndex>>,
    is_stale: bool,
    /// Sorted.
    dependencies: Vec<PathId>,
}

pub struct ShownFinding<'w> {
    pub finding: &'w Finding,
    /// The [`TrackedUnit::subject`] of the unit that it comes from, if it comes from one.
    pub subject: Option<&'w Path>,
    /// The files have changed since it was found.
    pub is_stale: bool,
}

impl TrackedUnit {
    fn new(job: Job) -> TrackedUnit {
        let subject = job.focus.clone().unwrap_or_else(|| paths::canonical(&job.path));
        TrackedUnit {
            job,
            subject,
            checked: Checked::default(),
            trial_indexes: Vec::new(),
            is_stale: true,
            dependencies: Vec::new(),
        }
    }

    fn depends_on_any(&self, ids: &[PathId]) -> bool {
        ids.iter().any(|id| self.dependencies.binary_search(id).is_ok())
    }

    pub fn last_check(&self) -> &Checked {
        &self.checked
    }

    /// Its indexes under the flags that reach the branches which the build leaves out. They are from the last check of
    /// the branches, so their texts may be older than the unit's.
    pub fn trial_indexes(&self) -> &[Arc<UnitIndex>] {
        &self.trial_indexes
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

    pub fn notices(&self) -> impl Iterator<Item = &String> {
        self.plan.notices.iter().chain(&self.whole_verdict.notice)
    }

    pub fn baselines(&self) -> &[Arc<Baseline>] {
        &self.plan.baselines
    }

    pub fn lack_of_files(&self) -> Option<&str> {
        self.plan.lack_of_files.as_deref()
    }

    /// Returns whether the units or the failure have changed.
    pub fn plan_again(&mut self) -> bool {
        let started = SystemTime::now();
        let mut sources = Vec::new();
        let reread = self.reread_arguments();
        let plan =
            reread.and_then(|()| Plan::tracked(&self.request, &self.files, &mut PlanCache::default(), &mut sources));
        self.track_plan_sources(&plan, sources, started);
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
        self.link_is_stale |= has_changed || self.plan.whole_project.is_some();
        if has_changed {
            self.analysis_is_stale = true;
            self.branches_checked = None;
        }
        has_changed
    }

    fn reread_arguments(&mut self) -> Result<(), Error> {
        if let Some(reread) = self.request.reread_arguments
            && response_files(&self.request.arguments).next().is_some()
        {
            self.request.arguments = reread()?;
        }
        Ok(())
    }

    fn track_plan_sources(&mut self, plan: &Result<Plan, Error>, mut sources: Vec<PathBuf>, read_after: SystemTime) {
        let Workspace { request, stamps, .. } = self;
        let named = request.inputs().into_iter().map(|input| input.path);
        let projects = named.filter(|path| path.is_dir()).chain(request.database.as_deref());
        sources.extend(projects.flat_map(database_candidates));
        sources.extend(request.database.clone());
        sources.extend(response_files(&request.arguments).map(Path::to_owned));
        let here = paths::here();
        let mut track = |path: &PathBuf| stamps.track_read(&here.join(path), read_after);
        match plan {
            Ok(plan) => {
                sources.extend_from_slice(&plan.sources);
                self.plan_sources.clear();
                self.searched_for_includers = plan.searched_for_includers.iter().map(&mut track).collect();
                self.searched_for_includers.sort_unstable();
            }
            Err(Error::Open(path, _)) => sources.push(path.clone()),
            Err(Error::Database(finding)) => sources.push(finding.place.path.to_path_buf()),
            Err(_) => {}
        }
        self.plan_sources.extend(sources.iter().map(track));
        self.plan_sources.sort_unstable();
        self.plan_sources.dedup();
        self.may_have_new_includer = false;
    }

    /// Whether a file has changed on disk that might now include one that is checked alone.
    pub fn may_have_new_includer(&self) -> bool {
        self.may_have_new_includer
    }

    /// Whether a unit that is checked for the sake of a file that it includes has ceased to include it.
    pub fn has_lost_includer(&self) -> bool {
        let is_for_another_file = |unit: &&TrackedUnit| unit.job.focus.as_ref().is_some_and(|focus| !focus.is_dir());
        let mut units = self.units.iter().filter(is_for_another_file);
        units.any(|unit| !unit.is_stale && !unit.depends_on_any(&self.stamps.paths_to(&unit.subject)))
    }

    /// Whether any unit has read the file at its last check.
    pub fn reaches(&self, canonical: &Path) -> bool {
        let ids = self.stamps.paths_to(canonical);
        self.units.iter().any(|unit| unit.depends_on_any(&ids))
    }

    /// The indices of the units that have read the file at their last check.
    pub fn readers_of(&self, canonical: &Path) -> impl Iterator<Item = usize> {
        let ids = self.stamps.paths_to(canonical);
        (0..self.units.len()).filter(move |&index| self.units[index].depends_on_any(&ids))
    }

    /// A job that was there before keeps its last check. Returns whether any job is new or gone.
    fn replace_jobs(&mut self, jobs: Vec<Job>) -> bool {
        let mut has_changed = jobs.len() != self.units.len();
        // A unit that was alone has no summary.
        let lacks_summary = self.units.len() == 1 && jobs.len() > 1;
        let mut by_path = FxHashMap::<PathBuf, VecDeque<TrackedUnit>>::default();
        for unit in self.units.drain(..) {
            by_path.entry(unit.job.path.clone()).or_default().push_back(unit);
        }
        for job in jobs {
            if let Some(known) = by_path.get_mut(&job.path)
                && let Some(index) = known.iter().take(MAX_ENTRIES_COMPARED).position(|unit| unit.job.is_same_as(&job))
                && let Some(unit) = known.remove(index)
            {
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
        let plan_source_changed = changed.iter().any(|id| self.plan_sources.binary_search(id).is_ok());
        self.may_have_new_includer |= changed.iter().any(|id| self.searched_for_includers.binary_search(id).is_ok());
        let may_have_new_files = !self.plan.folders.is_empty();
        let mut plan_changed = false;
        if plan_source_changed || may_have_new_files {
            plan_changed = self.plan_again();
        }
        reached_a_unit || plan_source_changed || plan_changed
    }

    /// Notes that a file's overlay has changed.
    pub fn touch(&mut self, canonical: &Path) {
        self.mark_stale(&self.stamps.paths_to(canonical));
    }

    /// Returns whether any unit depends on these files.
    fn mark_stale(&mut self, changed: &[PathId]) -> bool {
        let mut reached_a_unit = false;
        for unit in &mut self.units {
            if unit.depends_on_any(changed) {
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
        let stale = Vec::from_iter(self.stale_units());
        self.check_units(&stale, runner, usize::MAX, &|| ControlFlow::Continue(()));
    }

    /// `after_each` may leave the rest of them stale.
    pub fn check_units(
        &mut self,
        indices: &[usize],
        runner: &mut Runner,
        max_threads: usize,
        after_each: &(dyn Fn() -> ControlFlow<()> + Sync),
    ) {
        let started = SystemTime::now();
        let outputs = self.outputs();
        let jobs = Vec::from_iter(indices.iter().map(|&index| &self.units[index].job));
        let stamps = Mutex::new(&mut self.stamps);
        // The paths of a whole project's dependencies take far more memory than their ids.
        let finish = |mut checked: Checked| {
            let dependencies = std::mem::take(&mut checked.outcome.dependencies);
            let ids = track(&mut stamps.lock().unwrap_or_else(PoisonError::into_inner), &dependencies, started);
            ((checked, ids), after_each())
        };
        let results = runner.check_some(&jobs, outputs, max_threads, &finish);
        for (&index, (checked, ids)) in indices.iter().zip(results) {
            self.record(index, checked, ids, started);
        }
    }

    fn outputs(&self) -> Outputs {
        Outputs {
            wanted: Wanted { dependencies: true, index: self.wants_index, may_defer_code: true, ..Wanted::default() },
            summary: self.units.len() > 1,
        }
    }

    fn record(&mut self, index: usize, checked: Checked, mut ids: Vec<PathId>, started: SystemTime) {
        let unit = &mut self.units[index];
        ids.push(self.stamps.track_read(&paths::here().join(&unit.job.path), started));
        ids.sort_unstable();
        ids.dedup();
        ids.shrink_to_fit();
        unit.dependencies = ids;
        unit.checked = checked;
        unit.is_stale = false;
        self.branches_checked.take_if(|subjects| subjects.contains(&unit.subject));
        self.link_is_stale = true;
        self.analysis_is_stale = true;
    }

    pub fn check_across_files(&mut self) {
        if self.link_is_stale {
            self.link_findings = run::check_across_files(self.units.iter().map(TrackedUnit::last_check));
            // A unit that is still to have its first check may use or define anything.
            let is_loaded = self.units.iter().all(|unit| !unit.is_stale || unit.checked.externals.is_some());
            let units = self.units.iter().map(TrackedUnit::last_check);
            self.whole_verdict =
                if is_loaded { run::check_whole_project(&self.plan, units) } else { WholeVerdict::default() };
            if let Some(branches) = self.branches.as_ref().filter(|_| self.request.checks_all_branches) {
                branches.drop_unused_that_they_name(&mut self.whole_verdict.findings);
            }
            self.link_is_stale = false;
        }
    }

    /// Runs `-fanalyzer` on what the changes since its last run can reach, unless it is cancelled first.
    pub fn analyze(&mut self, runner: &mut Runner, is_cancelled: &(dyn Fn() -> bool + Sync)) {
        let lacks_code = |unit: &&mut TrackedUnit| unit.checked.outcome.has_deferred_code && !unit.is_stale;
        for unit in self.units.iter_mut().filter(lacks_code) {
            if is_cancelled() {
                return;
            }
            // Without an index, it could not replay the headers that its last check has recorded.
            let wanted = Wanted { index: self.wants_index, ..Wanted::default() };
            let whole = runner.check_one(&unit.job, Outputs { wanted, summary: false }, &mut Unobserved);
            unit.checked.outcome.analyzed_code = whole.outcome.analyzed_code;
            unit.checked.outcome.has_deferred_code = false;
        }
        let units = Vec::from_iter(self.units.iter().map(TrackedUnit::last_check));
        if self.analysis_is_stale
            && let Some(findings) = run::analyze(&mut self.analyzer, &units, runner.threads(), is_cancelled)
        {
            self.analysis_findings = findings;
            self.analysis_is_stale = false;
        }
    }

    pub fn analysis_statistics(&self) -> Statistics {
        self.analyzer.statistics()
    }

    pub fn has_findings_across_files(&self) -> bool {
        !self.link_findings.is_empty() || !self.whole_verdict.findings.is_empty()
    }

    pub fn findings(&self) -> impl Iterator<Item = ShownFinding<'_>> {
        let outside_units = |is_stale| move |finding| ShownFinding { finding, subject: None, is_stale };
        let of_units = self.units.iter().flat_map(|unit| {
            let findings = unit.checked.outcome.findings.iter();
            findings.map(|finding| ShownFinding { finding, subject: Some(&unit.subject), is_stale: unit.is_stale })
        });
        let in_branches = self
            .branches
            .iter()
            .flat_map(|branches| &branches.findings)
            .map(outside_units(self.branches_checked.is_none()));
        let across_files =
            self.link_findings.iter().chain(&self.whole_verdict.findings).map(outside_units(self.link_is_stale));
        let along_paths = self.analysis_findings.iter().map(outside_units(self.analysis_is_stale));
        let of_plan = self.plan.findings.iter().map(outside_units(false));
        of_plan.chain(of_units).chain(in_branches).chain(across_files).chain(along_paths)
    }

    /// The folders in which a change may matter, by the paths that lead to them. They need not exist.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let here = paths::here();
        let searched = self.plan.folders.iter().map(|folder| here.join(folder));
        FxHashSet::from_iter(self.stamps.folders()).into_iter().map(Path::to_owned).chain(searched).collect()
    }
}

fn track(stamps: &mut Stamps, dependencies: &Dependencies, read_after: SystemTime) -> Vec<PathId> {
    let mut ids = Vec::from_iter(dependencies.missing.iter().map(|path| stamps.track_missing(path)));
    ids.extend(dependencies.read.iter().map(|path| stamps.track_read(path, read_after)));
    ids
}
