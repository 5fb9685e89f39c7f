//! One run over the inputs, which ends in a verdict.

mod configurations;
mod output;
mod single;
mod verdict;

use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::sync::Arc;

use ctyck_diagnostics::Severity;
use ctyck_diagnostics::catalog::MISSING_HEADER;
use ctyck_diagnostics::render::RunStatus;
use ctyck_preprocess::Files;
use ctyck_project::{Outputs, Plan, PlanCache, Process, Request, RunOptions, Runner, group_missing_headers};
use ctyck_unit::Wanted;

pub use self::verdict::Verdict;
use crate::failure::{Exit, Failure, say};
use crate::invocation::Invocation;
use crate::{baselines, fix};

const MANY_ERRORS: usize = 10;
const NO_DATABASE: &str = "there is no compile database, so the files lack their build's flags; to make one, give cmake \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, or in a clean tree run 'make -nw | ctyck --log-to-database > compile_commands.json'";

pub fn run(mut invocation: Invocation) -> Result<Exit, Failure> {
    let verdict = final_verdict(&mut invocation).inspect_err(|failure| {
        if let Failure::Project(error) = failure {
            invocation.reporter.print_failure(error);
        }
    })?;
    for message in &verdict.unreadable {
        say(&format!("ctyck: error: {message}"));
    }
    let status = RunStatus { failures: &verdict.failures, notices: &verdict.notices };
    // A reader that has seen enough, as `head` does, changes no verdict.
    if let Err(error) = invocation.reporter.print(&verdict.findings, status)
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        return Err(error.into());
    }
    if invocation.own.summary {
        io::stdout().write_all(verdict.coverage.as_bytes())?;
    }
    // One clean file gets no count, as with a compiler.
    if verdict.units > 1 || !verdict.findings.is_empty() || invocation.own.summary {
        invocation.reporter.print_count(&verdict.findings, verdict.units);
    }
    Ok(verdict.exit)
}

fn final_verdict(invocation: &mut Invocation) -> Result<Verdict, Failure> {
    if invocation.own.fix.is_some() && invocation.reads_stream() {
        return Err(Failure::usage("--fix cannot change standard input or a pipe: name a file"));
    }
    if invocation.reads_standard_input() {
        invocation.read_standard_input()?;
    }
    match invocation.own.fix {
        Some(which) => fix::run(which, |files| check(invocation, files)),
        None => check(invocation, Files::default()),
    }
}

fn check(invocation: &Invocation, files: Files) -> Result<Verdict, Failure> {
    let files = Arc::new(files);
    let own = &invocation.own;
    // A shared header is not checked again, so it could not be printed, kept or counted.
    let is_isolated = own.isolated || own.emit().is_some() || own.inline || own.counts_types();
    let options = RunOptions { threads: own.threads, is_isolated, process: Process::ShortLived };
    // The process ends soon, and frees the runner and its results at once.
    let mut runner = ManuallyDrop::new(Runner::new(files.clone(), options));
    let (plan, mut verdict) = if own.all_configurations {
        configurations::check_each(invocation, &files, &mut runner)?
    } else {
        let mut cache = ManuallyDrop::new(PlanCache::default());
        let mut plan = plan_of(invocation, &invocation.request, &files, &mut cache, &mut runner)?;
        let verdict = single::check_plan(invocation, &mut plan, &mut runner)?;
        (plan, verdict)
    };
    verdict.findings = group_missing_headers(verdict.findings);
    verdict.findings = match &own.write_baseline {
        Some(path) if verdict.failures.is_empty() => baselines::record(verdict.findings, &plan, path)?,
        Some(_) => {
            verdict.notices.push("the baseline is not written, since some files could not be checked".to_owned());
            verdict.findings.into_iter().filter(|finding| !finding.can_be_silenced()).collect()
        }
        None => baselines::keep_new(verdict.findings, &plan, &mut verdict.notices),
    };
    let errors = verdict.findings.iter().filter(|finding| finding.severity == Severity::Error).count();
    if errors > 0 {
        verdict.exit = verdict.exit.max(Exit::Errors);
    }
    let lacks_header = verdict.findings.iter().any(|finding| finding.name() == MISSING_HEADER.name);
    let is_folder_without_database = plan.databases.is_empty() && !plan.folders.is_empty();
    if is_folder_without_database && (errors >= MANY_ERRORS || lacks_header) {
        verdict.notices.push(NO_DATABASE.to_owned());
    }
    Ok(verdict)
}

fn plan_of(
    invocation: &Invocation,
    request: &Request,
    files: &Arc<Files>,
    cache: &mut PlanCache,
    runner: &mut Runner,
) -> Result<Plan, Failure> {
    let plan = if invocation.own.affected {
        Plan::affected(request, files, cache, runner)?
    } else {
        Plan::with_cache(request, files, cache)?
    };
    match &plan.lack_of_files {
        Some(reason) => Err(Failure::usage(reason)),
        None => Ok(plan),
    }
}

fn outputs(invocation: &Invocation, units: usize) -> Outputs {
    let own = &invocation.own;
    let wanted = Wanted {
        emit: own.emit(),
        expansion: own.inline,
        stats: own.counts_types(),
        sharing_counts: own.counts_sharing(),
        ..Wanted::default()
    };
    Outputs { wanted, summary: units > 1 }
}
