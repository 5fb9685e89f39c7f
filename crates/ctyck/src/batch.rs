//! One run over the inputs, which ends in a verdict.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::mem::ManuallyDrop;
use std::sync::Arc;

use ctyck_diagnostics::render::RunStatus;
use ctyck_diagnostics::{Finding, Severity};
use ctyck_host::paths;
use ctyck_preprocess::Files;
use ctyck_project::{
    Analyzer, Checked, Error, Outputs, Plan, Process, RunOptions, Runner, Statistics, analyze, check_across_files,
    group_missing_headers, merge,
};
use ctyck_unit::{Job, Status, Wanted};

use crate::failure::{Exit, Failure, say};
use crate::fix;
use crate::invocation::Invocation;

pub struct Verdict {
    pub findings: Vec<Finding>,
    notices: Vec<String>,
    /// Why some of the inputs were not checked.
    failures: Vec<String>,
    /// Those of the failures that are no findings.
    unreadable: Vec<String>,
    units: usize,
    exit: Exit,
}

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
    match invocation.reporter.print(&verdict.findings, status) {
        // A reader that has seen enough, as `head` does, changes no verdict.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
        _ => invocation.reporter.print_count(&verdict.findings, verdict.units),
    }
    Ok(verdict.exit)
}

fn final_verdict(invocation: &mut Invocation) -> Result<Verdict, Failure> {
    if invocation.reads_standard_input() {
        if invocation.own.fix.is_some() {
            return Err(Failure::usage("--fix cannot change standard input: name a file"));
        }
        invocation.read_standard_input()?;
    }
    match invocation.own.fix {
        Some(which) => fix::run(which, |files| check(invocation, files)),
        None => check(invocation, Files::default()),
    }
}

fn check(invocation: &Invocation, files: Files) -> Result<Verdict, Failure> {
    let files = Arc::new(files);
    let plan = Plan::new(&invocation.request, &files)?;
    if let Some(reason) = &plan.lack_of_files {
        return Err(Failure::usage(reason));
    }
    for settings in plan.jobs.iter().filter_map(|job| job.settings.as_ref()) {
        settings.lines().for_each(say);
    }
    let jobs = Vec::from_iter(&plan.jobs);
    let own = &invocation.own;
    // A shared header is not checked again, so it could not be printed, kept or counted.
    let is_isolated = own.isolated || own.emit().is_some() || own.inline || own.stats;
    let options = RunOptions { threads: own.threads, is_isolated, process: Process::ShortLived };
    // The process ends soon, and frees the runner and its results at once.
    let mut runner = ManuallyDrop::new(Runner::new(files, options));
    let results = ManuallyDrop::new(match invocation.preprocessor_output() {
        Some(output) => {
            let mut to = open_output(invocation, &jobs)?;
            let results = runner.preprocess_all(&jobs, output, &mut to);
            to.flush()?;
            results?
        }
        None => {
            let results = check_with_progress(invocation, &mut runner, &jobs);
            print_emitted(invocation, &jobs, &results)?;
            results
        }
    });
    let mut analyzer = ManuallyDrop::new(Analyzer::default());
    let along_paths = analyze(&mut analyzer, &Vec::from_iter(&*results), own.threads, &|| false).unwrap_or_default();
    if own.stats && analyzer.statistics().functions > 0 {
        let Statistics { functions, skipped, .. } = analyzer.statistics();
        say(&format!("analyzer: {functions} functions, {skipped} of them too large or tangled to follow"));
    }
    Ok(verdict(&plan, &results, &along_paths))
}

fn check_with_progress(invocation: &Invocation, runner: &mut Runner, jobs: &[&Job]) -> Vec<Checked> {
    let own = &invocation.own;
    let wanted = Wanted { emit: own.emit(), expansion: own.inline, stats: own.stats, ..Wanted::default() };
    let outputs = Outputs { wanted, summary: jobs.len() > 1 };
    let Some(bar) = invocation.reporter.progress_bar(jobs.len()) else {
        return runner.check_all(jobs, outputs, &|| ());
    };
    let results = runner.check_all(jobs, outputs, &|| bar.inc(1));
    bar.finish_and_clear();
    results
}

/// A named input that cannot be read is a usage error, and not a finding.
fn verdict(plan: &Plan, results: &[Checked], along_paths: &[Finding]) -> Verdict {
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
    let across_files = check_across_files(results);
    let findings = group_missing_headers(merge(findings.into_iter().chain(&across_files).chain(along_paths)));
    if findings.iter().any(|finding| finding.severity == Severity::Error) {
        exit = exit.max(Exit::Errors);
    }
    Verdict { findings, notices: plan.notices.clone(), failures, unreadable, units: plan.jobs.len(), exit }
}

/// With nothing to print, the file of `-o` is left as it is.
fn print_emitted(invocation: &Invocation, jobs: &[&Job], results: &[Checked]) -> Result<(), Failure> {
    let texts = Vec::from_iter(results.iter().filter_map(|checked| checked.outcome.emitted.as_ref()));
    if !texts.is_empty() {
        let mut output = open_output(invocation, jobs)?;
        for text in texts {
            output.write_all(text.as_bytes())?;
        }
        output.flush()?;
    }
    for stats in results.iter().filter_map(|checked| checked.outcome.stats.as_ref()) {
        // What is emitted must stay valid input for gcc or Graphviz.
        match invocation.own.emit() {
            Some(_) => say(stats.trim_end()),
            None => io::stdout().write_all(stats.as_bytes())?,
        }
    }
    Ok(())
}

/// Where `-E` and `--emit` write.
fn open_output(invocation: &Invocation, jobs: &[&Job]) -> Result<BufWriter<Box<dyn Write>>, Error> {
    let stream: Box<dyn Write> = match invocation.output_path() {
        None => Box::new(io::stdout()),
        Some(path) if jobs.iter().any(|job| paths::canonical(&job.path) == paths::canonical(path)) => {
            return Err(Error::Usage(format!("'{}' is both an input and the output", path.display())));
        }
        Some(path) => Box::new(File::create(path).map_err(|error| Error::Open(path.to_owned(), error))?),
    };
    Ok(BufWriter::with_capacity(1 << 16, stream))
}
