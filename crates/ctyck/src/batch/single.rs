//! A run in one configuration, with the branches that it leaves out if those are asked for.

use std::io::Write;
use std::mem::ManuallyDrop;

use ctyck_project::{BranchOptions, Checked, Coverage, Plan, Runner, check_branches};
use ctyck_unit::Job;

use super::verdict::Verdict;
use super::{output, outputs};
use crate::failure::{Failure, say};
use crate::invocation::Invocation;

pub(super) fn check_plan(invocation: &Invocation, plan: &mut Plan, runner: &mut Runner) -> Result<Verdict, Failure> {
    let own = &invocation.own;
    for job in &mut plan.jobs {
        for line in job.settings.iter().flat_map(|settings| settings.lines()) {
            say(line);
        }
        if own.summary {
            job.config.survey.get_or_insert_default();
        }
    }
    let jobs = Vec::from_iter(&plan.jobs);
    let results = ManuallyDrop::new(match invocation.preprocessor_output() {
        Some(output) => {
            let mut to = output::open(invocation, &jobs)?;
            let results = runner.preprocess_all(&jobs, output, &mut to);
            to.flush()?;
            results?
        }
        None => check_with_progress(invocation, runner, &jobs),
    });
    let results = Vec::from_iter(&*results);
    output::print_emitted(invocation, &jobs, &results)?;
    if own.all_branches && invocation.preprocessor_output().is_none() {
        let branches = check_branches(&jobs, &results, &BranchOptions::ALL, runner);
        let mut verdict = Verdict::new(invocation, plan, &results, &branches.findings);
        branches.drop_unused_that_they_name(&mut verdict.findings);
        return Ok(Verdict { coverage: branches.coverage.report(), ..verdict });
    }
    let coverage = Coverage::new(results.iter().map(|checked| checked.outcome.survey.as_ref()));
    Ok(Verdict { coverage: coverage.report(), ..Verdict::new(invocation, plan, &results, &[]) })
}

fn check_with_progress(invocation: &Invocation, runner: &mut Runner, jobs: &[&Job]) -> Vec<Checked> {
    let outputs = outputs(invocation, jobs.len());
    let Some(bar) = invocation.reporter.progress_bar(jobs.len()) else {
        return runner.check_all(jobs, outputs, &|| ());
    };
    let results = runner.check_all(jobs, outputs, &|| bar.inc(1));
    bar.finish_and_clear();
    results
}
