//! One run over the inputs, which ends in a verdict.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::mem::ManuallyDrop;
use std::sync::Arc;

use ctyck_diagnostics::catalog::MISSING_HEADER;
use ctyck_diagnostics::render::RunStatus;
use ctyck_diagnostics::{Finding, Severity};
use ctyck_host::paths;
use ctyck_preprocess::Files;
use ctyck_project::{
    Analyzer, Branches, Checked, CheckedConfiguration, Coverage, Error, Outputs, Plan, Process, Request, RunOptions,
    Runner, Statistics, analyze, check_across_files, check_branches, check_configurations, group_missing_headers,
    merge, merge_configurations, notices_of_distinct_types,
};
use ctyck_unit::{Job, Status, Wanted};

use crate::failure::{Exit, Failure, say};
use crate::invocation::Invocation;
use crate::{baselines, fix};

const MANY_ERRORS: usize = 10;
const NO_DATABASE: &str = "there is no compile database, so the files lack their build's flags; to make one, give cmake \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, or in a clean tree run 'make -nw | ctyck --log-to-database > compile_commands.json'";

#[derive(Default)]
pub struct Verdict {
    pub findings: Vec<Finding>,
    notices: Vec<String>,
    /// Why some of the inputs were not checked.
    failures: Vec<String>,
    /// Those of the failures that are no findings.
    unreadable: Vec<String>,
    /// What `--summary` says of the lines that were not checked.
    coverage: String,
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
    let own = &invocation.own;
    // A shared header is not checked again, so it could not be printed, kept or counted.
    let is_isolated = own.isolated || own.emit().is_some() || own.inline || own.stats;
    let options = RunOptions { threads: own.threads, is_isolated, process: Process::ShortLived };
    // The process ends soon, and frees the runner and its results at once.
    let mut runner = ManuallyDrop::new(Runner::new(files.clone(), options));
    let mut plan = plan_of(&invocation.request, own.affected, &files, &mut runner)?;
    let mut verdict = if own.all_configurations {
        check_each_configuration(invocation, &plan, &files, &mut runner)?
    } else {
        check_plan(invocation, &mut plan, &mut runner)?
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
    if plan.databases.is_empty() && !plan.folders.is_empty() && (errors >= MANY_ERRORS || lacks_header) {
        verdict.notices.push(NO_DATABASE.to_owned());
    }
    Ok(verdict)
}

fn plan_of(request: &Request, is_of_affected: bool, files: &Arc<Files>, runner: &mut Runner) -> Result<Plan, Failure> {
    let plan = if is_of_affected { Plan::affected(request, files, runner) } else { Plan::new(request, files) }?;
    match &plan.lack_of_files {
        Some(reason) => Err(Failure::usage(reason)),
        None => Ok(plan),
    }
}

fn check_plan(invocation: &Invocation, plan: &mut Plan, runner: &mut Runner) -> Result<Verdict, Failure> {
    let own = &invocation.own;
    for job in &mut plan.jobs {
        job.settings.iter().flat_map(|settings| settings.lines()).for_each(say);
        if own.summary {
            job.config.survey.get_or_insert_default();
        }
    }
    let jobs = Vec::from_iter(&plan.jobs);
    let results = ManuallyDrop::new(match invocation.preprocessor_output() {
        Some(output) => {
            let mut to = open_output(invocation, &jobs)?;
            let results = runner.preprocess_all(&jobs, output, &mut to);
            to.flush()?;
            results?
        }
        None => check_with_progress(invocation, runner, &jobs),
    });
    let results = Vec::from_iter(&*results);
    print_emitted(invocation, &jobs, &results)?;
    if own.all_branches && invocation.preprocessor_output().is_none() {
        let Branches { findings, coverage } = check_branches(&jobs, &results, &|_| true, runner);
        return Ok(Verdict { coverage: coverage.report(), ..verdict(invocation, plan, &results, &findings) });
    }
    let coverage = Coverage::new(results.iter().map(|checked| checked.outcome.survey.as_ref()));
    Ok(Verdict { coverage: coverage.report(), ..verdict(invocation, plan, &results, &[]) })
}

/// `plain` is the plan with no configuration.
fn check_each_configuration(
    invocation: &Invocation,
    plain: &Plan,
    files: &Arc<Files>,
    runner: &mut Runner,
) -> Result<Verdict, Failure> {
    if plain.configurations.is_empty() || invocation.preprocessor_output().is_some() {
        return Err(Failure::usage("--all-configurations needs a ctyck.toml with a [configuration.NAME], and no -E"));
    }
    let mut plans = Vec::new();
    for name in &plain.configurations {
        let request = Request { configuration: Some(name.clone()), ..invocation.request.clone() };
        plans.push(plan_of(&request, invocation.own.affected, files, runner)?);
    }
    let results = ManuallyDrop::new(check_configurations(&plans, outputs(invocation, plain.jobs.len()), runner));
    let mut all = Verdict { units: plain.jobs.len(), ..Verdict::default() };
    let mut by_configuration = Vec::new();
    for ((name, plan), results) in plain.configurations.iter().zip(&plans).zip(&*results) {
        let own = verdict(invocation, plan, &Vec::from_iter(results.iter().map(Arc::as_ref)), &[]);
        for (list, more) in
            [(&mut all.notices, own.notices), (&mut all.failures, own.failures), (&mut all.unreadable, own.unreadable)]
        {
            let new = Vec::from_iter(more.into_iter().filter(|line| !list.contains(line)));
            list.extend(new);
        }
        all.exit = all.exit.max(own.exit);
        by_configuration.push(CheckedConfiguration { name, findings: own.findings, results });
    }
    if invocation.own.summary {
        all.coverage = Coverage::new(results.iter().flatten().map(|checked| checked.outcome.survey.as_ref())).report();
    }
    all.findings = merge_configurations(&by_configuration);
    Ok(all)
}

fn outputs(invocation: &Invocation, units: usize) -> Outputs {
    let own = &invocation.own;
    let wanted = Wanted { emit: own.emit(), expansion: own.inline, stats: own.stats, ..Wanted::default() };
    Outputs { wanted, summary: units > 1 }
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

/// A named input that cannot be read is a usage error, and not a finding.
fn verdict(invocation: &Invocation, plan: &Plan, results: &[&Checked], in_branches: &[Finding]) -> Verdict {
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
    let findings = merge(findings.into_iter().chain(in_branches).chain(&across_files).chain(&along_paths));
    let mut notices = plan.notices.clone();
    if !plan.whole_folders.is_empty() {
        notices.extend(notices_of_distinct_types(results));
    }
    Verdict { findings, notices, failures, unreadable, coverage: String::new(), units: plan.jobs.len(), exit }
}

fn along_paths(invocation: &Invocation, results: &[&Checked]) -> Vec<Finding> {
    let own = &invocation.own;
    let mut analyzer = ManuallyDrop::new(Analyzer::default());
    let findings = analyze(&mut analyzer, results, own.threads, &|| false).unwrap_or_default();
    let Statistics { functions, skipped, .. } = analyzer.statistics();
    if own.stats && functions > 0 {
        say(&format!("analyzer: {functions} functions, {skipped} of them too large or tangled to follow"));
    }
    findings
}

/// With nothing to print, the file of `-o` is left as it is.
fn print_emitted(invocation: &Invocation, jobs: &[&Job], results: &[&Checked]) -> Result<(), Failure> {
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
