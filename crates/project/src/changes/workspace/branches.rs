//! The `#if` groups that a workspace's build leaves out.

use std::ops::ControlFlow;
use std::path::Path;

use ctyck_unit::Job;

use super::{TrackedUnit, Workspace};
use crate::{BranchOptions, Outputs, Runner, check_branches};

impl Workspace {
    /// Checks the `#if` groups that the build leaves out: all if the request asks for that, and else those of the open
    /// files. If it is cancelled, the last results stay.
    pub fn check_branches(
        &mut self,
        runner: &mut Runner,
        is_open: &dyn Fn(&Path) -> bool,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) {
        if !self.has_due_branches(is_open) || is_cancelled() {
            return;
        }
        let wants_all = self.request.checks_all_branches;
        let positions = Vec::from_iter(self.units_with_wanted_branches(is_open));
        let jobs = Vec::from_iter(positions.iter().map(|&position| surveyed(&self.units[position].job)));
        let jobs = Vec::from_iter(&jobs);
        let until_cancelled =
            |checked| (checked, if is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) });
        // With the outputs of the trials, so that those replay its headers.
        let outputs = Outputs::of_trial(self.wants_index);
        let anew = if wants_all { Vec::new() } else { runner.check_some(&jobs, outputs, usize::MAX, &until_cancelled) };
        if is_cancelled() {
            return;
        }
        let results = if wants_all {
            Vec::from_iter(self.units.iter().map(TrackedUnit::last_check))
        } else {
            Vec::from_iter(&anew)
        };
        let is_wanted = |path: &Path| wants_all || is_open(path);
        let options = BranchOptions { is_wanted: &is_wanted, is_cancelled, wants_index: self.wants_index };
        let mut branches = check_branches(&jobs, &results, &options, runner);
        if is_cancelled() {
            return;
        }
        for unit in &mut self.units {
            unit.trial_indexes.clear();
        }
        for (job, index) in branches.indexes.drain(..) {
            self.units[positions[job]].trial_indexes.push(index);
        }
        self.branches = Some(branches);
        self.branches_checked = Some(positions.iter().map(|&position| self.units[position].subject.clone()).collect());
        self.link_is_stale |= wants_all && self.plan.whole_project.is_some();
    }

    /// Whether [`Workspace::check_branches`] has anything to do.
    pub fn has_due_branches(&self, is_open: &dyn Fn(&Path) -> bool) -> bool {
        let wanted = self.units_with_wanted_branches(is_open).map(|position| &self.units[position].subject);
        self.branches_checked.as_ref().is_none_or(|checked| !wanted.eq(checked))
    }

    fn units_with_wanted_branches(&self, is_open: &dyn Fn(&Path) -> bool) -> impl Iterator<Item = usize> {
        (0..self.units.len())
            .filter(move |&position| self.request.checks_all_branches || is_open(&self.units[position].subject))
    }
}

/// For a check that only tells which groups the build takes.
fn surveyed(job: &Job) -> Job {
    let mut job = job.clone();
    job.config.survey = Some(Vec::new());
    job
}
