//! A project that is kept checked: after a change, only the units that it reaches are checked again.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use ctyck_diagnostics::Finding;
use ctyck_preprocess::Files;
use rustc_hash::FxHashMap;

use super::stamps::Stamps;
use super::{DATABASE_NAMES, Plan, Request, check_all};
use crate::job::{Job, Outcome, Wanted};
use crate::session::Session;
use crate::{Error, across, paths};

pub struct Workspace {
    request: Request,
    files: Arc<Files>,
    /// Its jobs have moved to `units`.
    plan: Plan,
    /// Why the last try to plan failed. The plan before it stays.
    pub failure: Option<Error>,
    /// The files that the plan came from, or would come from if they were there.
    plan_sources: Vec<usize>,
    units: Vec<Unit>,
    stamps: Stamps,
    across: Vec<Finding>,
    across_is_stale: bool,
}

pub struct Unit {
    pub job: Job,
    /// The canonical path of the file that it is checked for.
    pub subject: PathBuf,
    pub outcome: Outcome,
    pub is_stale: bool,
    /// Sorted ids of [`Stamps`].
    dependencies: Vec<usize>,
}

impl Workspace {
    pub fn new(request: Request, files: Arc<Files>) -> Workspace {
        let (plan, failure, plan_sources, units, stamps, across) = Default::default();
        let mut workspace =
            Workspace { request, files, plan, failure, plan_sources, units, stamps, across, across_is_stale: false };
        workspace.plan_again();
        workspace
    }

    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// Returns whether anything came of it.
    fn plan_again(&mut self) -> bool {
        let started = SystemTime::now();
        let plan = self.request.plan(&self.files);
        let named = crate::job::inputs(&self.request.arguments).into_iter().map(|(path, _)| path);
        let folders = named.filter(|path| path.is_dir()).chain(self.request.database.as_deref());
        let places = folders.flat_map(|folder| [folder.to_owned(), folder.join("build")]);
        let sources =
            places.flat_map(|place| DATABASE_NAMES.map(|name| place.join(name))).chain(self.request.database.clone());
        self.plan_sources = sources.map(|path| self.stamps.track(&paths::here().join(path), Some(started))).collect();

        let mut plan = match plan {
            Ok(plan) => plan,
            Err(error) => {
                let message = error.to_string();
                return self.failure.replace(error).is_none_or(|before| before.to_string() != message);
            }
        };
        let mut has_changed = self.failure.take().is_some() || plan.jobs.len() != self.units.len();
        let was_alone = self.units.len() == 1;
        let mut known = FxHashMap::<PathBuf, Vec<Unit>>::default();
        self.units.drain(..).for_each(|unit| known.entry(unit.job.path.clone()).or_default().push(unit));
        for job in plan.jobs.drain(..) {
            let same = known
                .get_mut(&job.path)
                .and_then(|units| units.extract_if(.., |unit| unit.job.is_same_as(&job)).next());
            has_changed |= same.is_none();
            self.units.push(match same {
                Some(unit) => Unit { job, ..unit },
                None => {
                    let subject = job.focus.clone().unwrap_or_else(|| paths::canonical(&job.path));
                    Unit { job, subject, outcome: Outcome::default(), is_stale: true, dependencies: Vec::new() }
                }
            });
        }
        // A unit that was alone has no summary.
        if was_alone && self.units.len() > 1 {
            self.units.iter_mut().for_each(|unit| unit.is_stale = true);
        }
        self.plan = plan;
        self.across_is_stale |= has_changed;
        has_changed
    }

    /// Looks at the disk. Returns whether the findings may have changed.
    pub fn refresh(&mut self) -> bool {
        let changed = self.stamps.take_changed();
        let database_changed = changed.iter().any(|(id, _)| self.plan_sources.contains(id));
        changed.iter().for_each(|(_, path)| self.files.invalidate(path));
        let reached = mark_stale(&mut self.units, &changed);
        let replanned = (database_changed || !self.plan.folders.is_empty()) && self.plan_again();
        reached || replanned || database_changed
    }

    /// Takes note that a file's overlay has changed.
    pub fn touch(&mut self, canonical: &Path) {
        mark_stale(&mut self.units, &self.stamps.paths_to(canonical));
    }

    /// Checks the units with these indices.
    pub fn check(&mut self, indices: &[usize], session: &mut Session, wanted: Wanted, threads: Option<NonZeroUsize>) {
        let started = SystemTime::now();
        let jobs = Vec::from_iter(indices.iter().map(|&index| &self.units[index].job));
        let wanted = Wanted { dependencies: true, summary: self.units.len() > 1, ..wanted };
        for (&index, mut outcome) in indices.iter().zip(check_all(session, &self.files, &jobs, wanted, threads, &|| ()))
        {
            let (unit, dependencies) = (&mut self.units[index], std::mem::take(&mut outcome.dependencies));
            let main_file = paths::here().join(&unit.job.path);
            let read = dependencies.read.iter().chain([&main_file]).map(|path| (path, Some(started)));
            let all = dependencies.missing.iter().map(|path| (path, None)).chain(read);
            unit.dependencies = all.map(|(path, read_after)| self.stamps.track(path, read_after)).collect();
            unit.dependencies.sort_unstable();
            (unit.outcome, unit.is_stale) = (outcome, false);
            self.across_is_stale = true;
        }
    }

    pub fn stale_units(&self) -> impl Iterator<Item = usize> {
        (0..self.units.len()).filter(|&index| self.units[index].is_stale)
    }

    /// Returns `false` if there was no need.
    pub fn check_across_files(&mut self) -> bool {
        let is_needed = std::mem::take(&mut self.across_is_stale);
        if is_needed {
            self.across = across::check(self.units.iter().map(|unit| &unit.outcome));
        }
        is_needed
    }

    pub fn summaries(&self) -> impl Iterator<Item = Arc<across::Summary>> {
        self.units.iter().filter_map(|unit| unit.outcome.summary.clone())
    }

    pub fn has_findings_across_files(&self) -> bool {
        !self.across.is_empty()
    }

    /// Each finding, and whether its unit has changed since.
    pub fn findings(&self) -> impl Iterator<Item = (&Finding, bool)> {
        let of_units =
            self.units.iter().flat_map(|unit| unit.outcome.findings.iter().map(|found| (found, unit.is_stale)));
        let across = self.across.iter().map(|found| (found, self.across_is_stale));
        self.plan.findings.iter().map(|found| (found, false)).chain(of_units).chain(across)
    }

    /// The folders in which a change may matter. One that is not there is stood for by the nearest above it.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let named =
            rustc_hash::FxHashSet::from_iter(self.stamps.folders().chain(self.plan.folders.iter().map(|path| &**path)));
        let existing =
            named.into_iter().filter_map(|folder| folder.ancestors().find_map(|above| above.canonicalize().ok()));
        existing.collect()
    }
}

/// Returns whether it reached any unit.
fn mark_stale(units: &mut [Unit], changed: &[(usize, &Path)]) -> bool {
    let reached =
        units.iter_mut().filter(|unit| changed.iter().any(|(id, _)| unit.dependencies.binary_search(id).is_ok()));
    reached.map(|unit| unit.is_stale = true).count() > 0
}
