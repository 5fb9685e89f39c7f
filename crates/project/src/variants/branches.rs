//! `--all-branches`: checks the `#if` groups of a project's own files that its build leaves out.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use ctyck_diagnostics::Finding;
use ctyck_diagnostics::catalog::{MISSING_STATIC, UNUSED_EXTERNAL};
use ctyck_preprocess::Output;
use ctyck_source::SourceFile;
use ctyck_source::plain_text::{Piece, pieces};
use ctyck_unit::{Job, Session, UnitIndex, with_large_stack};
use rustc_hash::FxHashMap;

use super::coverage::{Coverage, Reason};
use super::macros::{self, Definitions, Macros, Value};
use super::trials::{GroupId, Trials, UnitTask};
use super::wishes::Wish;
use crate::{Checked, Outputs, Runner};

pub struct BranchOptions<'a> {
    /// Only the files whose canonical paths are wanted have their groups tried.
    pub is_wanted: &'a dyn Fn(&Path) -> bool,
    /// It is asked before each trial. Once it says so, the result is incomplete.
    pub is_cancelled: &'a (dyn Fn() -> bool + Sync),
    pub wants_index: bool,
}

impl BranchOptions<'_> {
    pub const ALL: BranchOptions<'static> =
        BranchOptions { is_wanted: &|_| true, is_cancelled: &|| false, wants_index: false };
}

pub struct Branches {
    /// Each names the flags that it needs.
    pub findings: Vec<Finding>,
    pub coverage: Coverage,
    /// Of the trials that have reached a group, each with the position of its job.
    pub indexes: Vec<(usize, Arc<UnitIndex>)>,
    /// The text of the groups that the build leaves out, whether or not a trial has reached them.
    left_out: Vec<(Arc<SourceFile>, Range<usize>)>,
}

/// `results` are those of the jobs, with their surveys.
pub fn check_branches(jobs: &[&Job], results: &[&Checked], options: &BranchOptions, runner: &mut Runner) -> Branches {
    let mut coverage = Coverage::new(results.iter().map(|checked| checked.outcome.survey.as_ref()));
    let left_out = coverage.left_out();
    let tasks = tasks(jobs, results, options.is_wanted, &mut coverage, runner);
    let outputs = Outputs::of_trial(options.wants_index);
    let is_cancelled = options.is_cancelled;
    let outcomes =
        runner.run_tasks(&tasks, outputs, |task, check| Trials::new(task, &coverage, check, is_cancelled).run());
    let mut findings = Vec::new();
    let mut indexes = Vec::new();
    for (task, outcome) in tasks.iter().zip(outcomes) {
        findings.extend(outcome.findings);
        indexes.extend(outcome.indexes.into_iter().map(|index| (task.unit, index)));
        for ((file, group), reason) in outcome.failures {
            coverage.files[file].reasons.insert(group, reason);
        }
        for (file, group) in outcome.reached {
            coverage.files[file].is_taken[group] = true;
        }
    }
    Branches { findings, coverage, indexes, left_out }
}

impl Branches {
    /// Takes back what `-Wproject` says is not used, if a branch spells its name.
    pub fn drop_unused_that_they_name(&self, findings: &mut Vec<Finding>) {
        let is_in_doubt = |finding: &Finding| [UNUSED_EXTERNAL.name, MISSING_STATIC.name].contains(&finding.name());
        if !findings.iter().any(is_in_doubt) {
            return;
        }
        // For each word, one file that spells it, and whether others do.
        let mut spellers = FxHashMap::<&[u8], (&[u8], bool)>::default();
        for (file, range) in &self.left_out {
            let group = &file.text()[range.clone()];
            for (_, word) in pieces(group).filter(|(piece, _)| *piece == Piece::Word) {
                let (first, has_others) = spellers.entry(&group[word]).or_insert((file.text(), false));
                *has_others |= !std::ptr::eq(*first, file.text());
            }
        }
        findings.retain(|finding| {
            if !is_in_doubt(finding) {
                return true;
            }
            let text = finding.place.file_text();
            let Some(&(first, has_others)) = spellers.get(&text[finding.place.range()]) else { return true };
            finding.name() == MISSING_STATIC.name && !has_others && first == text
        });
    }
}

/// A group of a header is tried in the first unit that includes that header.
fn tasks<'a>(
    jobs: &[&'a Job],
    results: &[&'a Checked],
    is_wanted: &dyn Fn(&Path) -> bool,
    coverage: &mut Coverage,
    runner: &Runner,
) -> Vec<UnitTask<'a>> {
    let mut of_headers = Definitions::default();
    for file in coverage.files.iter().filter(|file| !file.is_main_file) {
        file.add_definitions(&mut of_headers);
    }
    let mut files_by_unit = BTreeMap::<usize, Vec<usize>>::new();
    for (index, file) in coverage.files.iter().enumerate() {
        if file.is_taken.contains(&false) && is_wanted(&file.path) {
            files_by_unit.entry(file.first_unit).or_default().push(index);
        }
    }
    let mut by_target = FxHashMap::default();
    let mut tasks = Vec::new();
    for (unit, files) in files_by_unit {
        let job = jobs[unit];
        let mut of_main_file = Definitions::default();
        let main_text = results[unit].outcome.survey.as_ref().map(|survey| &survey.files[0].1);
        if let Some(main_file) = main_text.and_then(|text| coverage.file_of_text(text)) {
            coverage.files[main_file].add_definitions(&mut of_main_file);
        }
        let of_system = by_target.entry(job.config.target.name).or_insert_with(|| system_macros(job, runner));
        let macros =
            Macros { of_flags: macros::of_flags(&job.config.macros), of_main_file, of_headers: &of_headers, of_system };
        let mut wishes = BTreeMap::<Wish, Vec<GroupId>>::new();
        for index in files {
            let file = &mut coverage.files[index];
            for group in (0..file.is_taken.len()).filter(|&group| !file.is_taken[group]) {
                match Wish::for_group(&file.tree, group, &file.is_taken, &macros) {
                    Ok(wish) => {
                        file.reasons.insert(group, Reason::NotReached);
                        wishes.entry(wish).or_default().push((index, group));
                    }
                    Err(reason) => _ = file.reasons.insert(group, reason),
                }
            }
        }
        wishes.retain(|_, groups| {
            groups.iter().any(|&(file, group)| coverage.files[file].tree.groups[group].has_content)
        });
        if !wishes.is_empty() {
            tasks.push(UnitTask {
                unit,
                job,
                in_build: &results[unit].outcome.findings,
                wishes: wishes.into_iter().collect(),
            });
        }
    }
    tasks
}

/// Those that the job has at its end, less those of its flags. The project's own are among them, but are known as such.
fn system_macros(job: &Job, runner: &Runner) -> FxHashMap<String, Value> {
    let mut text = Vec::new();
    let session = Session::new(runner.files().clone());
    _ = with_large_stack(|| session.preprocess(job, Output::Macros, &mut text));
    let of_flags = macros::of_flags(&job.config.macros);
    let text = String::from_utf8_lossy(&text);
    let definition = |line: &str| {
        let line = line.strip_prefix("#define ")?;
        let (name, body) = line.split_once([' ', '(']).unwrap_or((line, ""));
        (!of_flags.contains_key(name)).then(|| (name.to_owned(), macros::value_of(body)))
    };
    text.lines().filter_map(definition).collect()
}
