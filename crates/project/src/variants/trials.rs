//! *Trials*: checks of one unit under guessed flags.
//!
//! Wishes that fit one another share a trial. One that the trial shows a fault for is then tried alone, so that a finding
//! names just the flags that it needs, and none comes of a mixture that nobody builds.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use ctyck_diagnostics::catalog::{ERROR_DIRECTIVE, MISSING_HEADER};
use ctyck_diagnostics::{Finding, Place};
use ctyck_unit::{Job, Outcome, UnitIndex};
use rustc_hash::{FxHashMap, FxHashSet};

use super::coverage::{Coverage, Reason};
use super::evidence::{Evidence, spelled_places};
use super::wishes::Wish;
use crate::Checked;

/// For each unit, of trials with several wishes, and of those with one.
const MAX_SHARED_TRIALS: usize = 24;
const MAX_LONE_TRIALS: usize = 24;

/// The indices of a file in the [`Coverage`], and of a group in that file.
pub(super) type GroupId = (usize, usize);

pub(super) struct UnitTask<'a> {
    /// The position of its job.
    pub unit: usize,
    pub job: &'a Job,
    /// The findings with the build's own flags.
    pub in_build: &'a [Finding],
    /// Each with the groups that it is for.
    pub wishes: Vec<(Wish, Vec<GroupId>)>,
}

#[derive(Default)]
pub(super) struct UnitOutcome {
    pub findings: Vec<Finding>,
    pub reached: BTreeSet<GroupId>,
    pub failures: Vec<(GroupId, Reason)>,
    /// Of the trials that were the first to reach a group.
    pub indexes: Vec<Arc<UnitIndex>>,
}

pub(super) struct Trials<'a> {
    task: &'a UnitTask<'a>,
    coverage: &'a Coverage,
    check: &'a mut dyn FnMut(&Job) -> Checked,
    is_cancelled: &'a dyn Fn() -> bool,
    /// The index of the wish for each group.
    wish_of: FxHashMap<GroupId, usize>,
    in_build: FxHashSet<(u32, u32, &'a str)>,
    lone_trials: usize,
    outcome: UnitOutcome,
}

impl<'a> Trials<'a> {
    pub fn new(
        task: &'a UnitTask,
        coverage: &'a Coverage,
        check: &'a mut dyn FnMut(&Job) -> Checked,
        is_cancelled: &'a dyn Fn() -> bool,
    ) -> Trials<'a> {
        let wishes = task.wishes.iter().enumerate();
        let wish_of = wishes.flat_map(|(index, (_, groups))| groups.iter().map(move |&group| (group, index))).collect();
        let in_build = task.in_build.iter().map(key_of).collect();
        Trials {
            task,
            coverage,
            check,
            is_cancelled,
            wish_of,
            in_build,
            lone_trials: 0,
            outcome: UnitOutcome::default(),
        }
    }

    pub fn run(mut self) -> UnitOutcome {
        let mut pending = VecDeque::from(self.sets());
        for _ in 0..MAX_SHARED_TRIALS {
            let Some(set) = pending.pop_front().filter(|_| !(self.is_cancelled)()) else { break };
            // The first sets hold the most, so what is left of one goes before the next.
            for rest in self.try_set(set).into_iter().rev().filter(|set| !set.is_empty()) {
                pending.push_front(rest);
            }
        }
        for wish in pending.into_iter().flatten() {
            self.fail(wish, Reason::Limit);
        }
        self.outcome
    }

    /// As few sets of wishes as a first fit makes.
    fn sets(&mut self) -> Vec<Vec<usize>> {
        let mut sets = Vec::<(Wish, Vec<usize>)>::new();
        for (index, (wish, _)) in self.task.wishes.iter().enumerate() {
            if let Some((sum, members)) = sets.iter_mut().find(|(sum, _)| wish.fits(sum)) {
                sum.add(wish);
                members.push(index);
            } else if sets.len() < MAX_SHARED_TRIALS {
                sets.push((wish.clone(), vec![index]));
            } else {
                self.fail(index, Reason::Limit);
            }
        }
        sets.into_iter().map(|(_, members)| members).collect()
    }

    /// Gives the sets that are still to be tried.
    fn try_set(&mut self, mut set: Vec<usize>) -> Vec<Vec<usize>> {
        let outcome = self.trial(&set);
        if let [wish] = set[..] {
            self.accept(wish, &outcome);
            return Vec::new();
        }
        let is_blocking = |finding: &&Finding| [MISSING_HEADER.name, ERROR_DIRECTIVE.name].contains(&finding.name());
        let blocking = Vec::from_iter(outcome.findings.iter().filter(is_blocking));
        if blocking.is_empty() {
            self.accept_set(&set, &outcome);
            return Vec::new();
        }
        let mut culprits = BTreeMap::new();
        for finding in blocking {
            culprits.extend(self.wishes_behind(finding, &set).map(|wish| (wish, reason_of(finding))));
        }
        if culprits.is_empty() {
            let second_half = set.split_off(set.len() / 2);
            return vec![set, second_half];
        }
        set.retain(|wish| !culprits.contains_key(wish));
        for (wish, reason) in culprits {
            self.fail(wish, reason);
        }
        vec![set]
    }

    /// With only the findings that the build's own flags do not give.
    fn trial(&mut self, set: &[usize]) -> Outcome {
        let mut sum = Wish::default();
        for &wish in set {
            sum.add(&self.task.wishes[wish].0);
        }
        let mut job = self.task.job.clone();
        job.config.macros.extend(sum.options());
        job.control.lift_error_limit();
        let mut outcome = (self.check)(&job).outcome;
        outcome.findings.retain(|finding| !self.in_build.contains(&key_of(finding)));
        outcome
    }

    fn accept_set(&mut self, set: &[usize], outcome: &Outcome) {
        self.note_reached(outcome);
        let members = FxHashSet::from_iter(set.iter().copied());
        let mut by_wish = BTreeMap::<usize, Vec<&Finding>>::new();
        for finding in &outcome.findings {
            let mut wishes = self.groups_of(finding).filter_map(|group| self.wish_of.get(&group));
            if let Some(&wish) = wishes.find(|wish| members.contains(wish)) {
                by_wish.entry(wish).or_default().push(finding);
            }
        }
        for (wish, findings) in by_wish {
            if (self.is_cancelled)() || self.credible(wish, outcome, &findings).is_empty() {
                continue;
            }
            if self.lone_trials < MAX_LONE_TRIALS {
                self.lone_trials += 1;
                let alone = self.trial(&[wish]);
                self.accept(wish, &alone);
            } else {
                self.report(wish, outcome, &findings);
            }
        }
    }

    /// The trial had this wish alone.
    fn accept(&mut self, wish: usize, outcome: &Outcome) {
        let with_rule = |name| outcome.findings.iter().find(|finding| finding.name() == name);
        if with_rule(ERROR_DIRECTIVE.name).is_some() {
            return self.fail(wish, Reason::Error);
        }
        match with_rule(MISSING_HEADER.name) {
            Some(missing) => self.fail(wish, reason_of(missing)),
            None => self.note_reached(outcome),
        }
        self.report(wish, outcome, &Vec::from_iter(&outcome.findings));
    }

    fn report(&mut self, wish: usize, outcome: &Outcome, findings: &[&Finding]) {
        let flags = self.task.wishes[wish].0.flags();
        for finding in self.credible(wish, outcome, findings) {
            let mut finding = finding.clone();
            finding.message += &format!(" (with {flags})");
            // The branch may be for a machine on which it is right.
            finding.guessed_edits.append(&mut finding.edits);
            self.outcome.findings.push(finding);
        }
    }

    /// Those that stand in a group of the wish, or in a macro of one, and that no lack of this machine's explains.
    fn credible<'f>(&self, wish: usize, outcome: &Outcome, findings: &[&'f Finding]) -> Vec<&'f Finding> {
        let evidence = Evidence::new(findings, &self.task.wishes[wish].0, outcome.survey.as_ref(), self.coverage);
        let is_own = |finding: &Finding| {
            self.groups_of(finding).next().is_some_and(|group| self.wish_of.get(&group) == Some(&wish))
        };
        findings.iter().copied().filter(|finding| is_own(finding) && evidence.shows_fault(finding)).collect()
    }

    /// The groups that the build leaves out and that hold the finding, its macros or its `#include` lines, the innermost
    /// first.
    fn groups_of(&self, finding: &Finding) -> impl Iterator<Item = GroupId> {
        let places = spelled_places(finding).chain(&finding.included_from);
        places.flat_map(|place| self.groups_at(place)).filter(|&group| self.is_left_out(group))
    }

    fn is_left_out(&self, (file, group): GroupId) -> bool {
        !self.coverage.files[file].is_taken[group]
    }

    fn groups_at(&self, place: &Place) -> Vec<GroupId> {
        let Some(file) = self.coverage.file_at(place.physical_path()) else { return Vec::new() };
        let tree = &self.coverage.files[file].tree;
        let innermost = tree.innermost_at(place.range().start);
        innermost.into_iter().flat_map(|group| tree.enclosing(group)).map(|group| (file, group)).collect()
    }

    /// Those that change a macro which the innermost such condition around the finding tests.
    fn wishes_behind(&self, finding: &Finding, set: &[usize]) -> impl Iterator<Item = usize> {
        let changers = |(file, group): GroupId| {
            let tree = &self.coverage.files[file].tree;
            let mut names = Vec::new();
            for tested in [group].into_iter().chain(tree.earlier(group)) {
                tree.groups[tested].condition.visit_macros(&mut |name| names.push(name));
            }
            let changes_one =
                |&wish: &usize| names.iter().any(|&name| self.task.wishes[wish].0.changed.contains_key(name));
            Vec::from_iter(set.iter().copied().filter(changes_one))
        };
        self.groups_of(finding).map(changers).find(|wishes| !wishes.is_empty()).into_iter().flatten()
    }

    fn note_reached(&mut self, outcome: &Outcome) {
        let Some(survey) = &outcome.survey else { return };
        let reached_before = self.outcome.reached.len();
        let (main_path, main_text) = &survey.files[0];
        let main_file = self.coverage.file_at(main_path);
        for (text, offset) in &survey.taken_groups {
            let file = if Arc::ptr_eq(text, main_text) { main_file } else { self.coverage.file_of_text(text) };
            if let Some(file) = file
                && let Some(group) = self.coverage.files[file].tree.with_directive_at(*offset as usize)
                && self.is_left_out((file, group))
            {
                self.outcome.reached.insert((file, group));
            }
        }
        if self.outcome.reached.len() > reached_before {
            self.outcome.indexes.extend(outcome.index.clone());
        }
    }

    fn fail(&mut self, wish: usize, reason: Reason) {
        self.outcome.failures.extend(self.task.wishes[wish].1.iter().map(|&group| (group, reason.clone())));
    }
}

fn key_of(finding: &Finding) -> (u32, u32, &str) {
    (finding.place.line, finding.place.column, &finding.message)
}

fn reason_of(blocking: &Finding) -> Reason {
    if blocking.name() == ERROR_DIRECTIVE.name {
        return Reason::Error;
    }
    let line = String::from_utf8_lossy(&blocking.place.line_text()[blocking.place.column as usize - 1..]);
    Reason::MissingHeader(line.split_whitespace().next().unwrap_or_default().to_owned())
}
