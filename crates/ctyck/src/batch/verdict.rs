//! What a run has found: in each unit, across files and along paths.

use std::collections::HashSet;
use std::mem::ManuallyDrop;

use ctyck_diagnostics::{Finding, Severity};
use ctyck_project::{
    Analyzer, Checked, Plan, Statistics, analyze, check_across_files, check_whole_project, merge,
    notices_of_distinct_types,
};
use ctyck_unit::Status;

use crate::failure::{Exit, say};
use crate::invocation::Invocation;

#[derive(Default)]
pub struct Verdict {
    pub findings: Vec<Finding>,
    pub(super) notices: Vec<String>,
    /// Why some of the inputs were not checked.
    pub(super) failures: Vec<String>,
    /// Those of the failures that are no findings.
    pub(super) unreadable: Vec<String>,
    /// What `--summary` says of the lines that were not checked.
    pub(super) coverage: String,
    pub(super) units: usize,
    pub(super) exit: Exit,
}

impl Verdict {
    /// A named input that cannot be read is a usage error, and not a finding.
    pub(super) fn new(invocation: &Invocation, plan: &Plan, results: &[&Checked], in_branches: &[Finding]) -> Verdict {
        let mut findings = Vec::from_iter(&plan.findings);
        let is_error = |finding: &&Finding| finding.severity == Severity::Error;
        let mut failures = Vec::from_iter(plan.findings.iter().filter(is_error).map(Finding::to_string));
        let mut unreadable = Vec::new();
        let mut exit = Exit::Clean;
        for (job, Checked { outcome, .. }) in plan.jobs.iter().zip(results) {
            let messages = outcome.findings.iter().map(|finding| finding.message.clone());
            if outcome.status != Status::Checked {
                failures.extend(messages.clone());
            }
            if outcome.status == Status::Unreadable && job.entry.is_none() {
                unreadable.extend(messages);
                exit = exit.max(Exit::Usage);
                continue;
            }
            if outcome.status == Status::Panicked {
                exit = Exit::InternalError;
            }
            findings.extend(&outcome.findings);
        }
        let across_files = check_across_files(results.iter().copied());
        let along_paths = along_paths(invocation, results);
        let is_checked = invocation.preprocessor_output().is_none();
        let whole = if is_checked { check_whole_project(plan, results.iter().copied()) } else { Default::default() };
        let beyond_units = in_branches.iter().chain(&across_files).chain(&whole.findings).chain(&along_paths);
        let findings = merge(findings.into_iter().chain(beyond_units));
        let mut notices = Vec::from_iter(plan.notices.iter().cloned().chain(whole.notice));
        if !plan.whole_folders.is_empty() {
            notices.extend(notices_of_distinct_types(results));
        }
        Verdict { findings, notices, failures, unreadable, coverage: String::new(), units: plan.jobs.len(), exit }
    }

    /// Takes in another verdict on the same units, but for its findings, which it gives back.
    pub(super) fn absorb(&mut self, other: Verdict) -> Vec<Finding> {
        add_new(&mut self.notices, other.notices);
        add_new(&mut self.failures, other.failures);
        add_new(&mut self.unreadable, other.unreadable);
        self.exit = self.exit.max(other.exit);
        other.findings
    }
}

fn add_new(lines: &mut Vec<String>, more: Vec<String>) {
    let known = HashSet::<&String>::from_iter(&*lines);
    let new = Vec::from_iter(more.into_iter().filter(|line| !known.contains(line)));
    lines.extend(new);
}

fn along_paths(invocation: &Invocation, results: &[&Checked]) -> Vec<Finding> {
    let own = &invocation.own;
    let mut analyzer = ManuallyDrop::new(Analyzer::default());
    let findings = analyze(&mut analyzer, results, own.threads, &|| false).unwrap_or_default();
    let Statistics { functions, skipped, .. } = analyzer.statistics();
    if own.counts_types() && functions > 0 {
        say(&format!("analyzer: {functions} functions, {skipped} of them too large or tangled to follow"));
    }
    findings
}
