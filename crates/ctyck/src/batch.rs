//! One run over the inputs, which ends in a verdict.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::mem::ManuallyDrop;
use std::sync::Arc;

use ctyck_driver::job::{Job, Outcome, Status, Wanted};
use ctyck_driver::session::{Session, with_large_stack};
use ctyck_driver::{Error, Finding, Severity, across, paths, project};
use ctyck_preprocess::{Files, Output};

use crate::command_line::Invocation;
use crate::failure::{Exit, Failure, say};
use crate::fix;

struct Verdict {
    findings: Vec<Finding>,
    units: usize,
    exit: Exit,
}

pub fn run(mut invocation: Invocation) -> Result<Exit, Failure> {
    if invocation.reads_standard_input() {
        if invocation.own.fix {
            return Err(Failure::usage("--fix needs files, and cannot mend standard input"));
        }
        invocation.read_standard_input()?;
    }
    let mut verdict = check(&invocation)?;
    if invocation.own.fix {
        let mut mends = fix::Mends::default();
        for _ in 0..fix::MAX_ROUNDS {
            if !mends.apply(&verdict.findings) {
                break;
            }
            verdict = check(&invocation)?;
        }
        mends.report();
    }
    match invocation.reporter.print(&verdict.findings) {
        // A reader that has seen enough, as `head` does, changes no verdict.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
        _ => invocation.reporter.print_count(&verdict.findings, verdict.units),
    }
    Ok(verdict.exit)
}

fn check(invocation: &Invocation) -> Result<Verdict, Failure> {
    let files = Arc::new(Files::default());
    let plan = invocation.request.plan(&files)?;
    let jobs = Vec::from_iter(&plan.jobs);
    // The process ends soon, and frees all this at once.
    let mut session = ManuallyDrop::new(Session::new(files.clone()));
    let outcomes = ManuallyDrop::new(if let Some(output) = invocation.preprocessor_output() {
        preprocess(&session, &jobs, output, &mut open_output(invocation, &jobs)?)?
    } else {
        let (emit, expansion, stats) = (invocation.own.emit(), invocation.own.inline, invocation.own.stats);
        // A shared header is not checked again, so it could not be printed, kept or counted.
        let isolation = invocation.own.isolated || emit.is_some() || expansion || stats;
        let wanted = Wanted { isolation, summary: jobs.len() > 1, emit, expansion, stats, ..Wanted::default() };
        let bar = invocation.reporter.progress_bar(jobs.len());
        let advance = || bar.iter().for_each(|bar| bar.inc(1));
        let outcomes = project::check_all(&mut session, &files, &jobs, wanted, invocation.own.threads, &advance);
        bar.inspect(|bar| bar.finish_and_clear());
        print_emitted(invocation, &jobs, &outcomes)?;
        outcomes
    });

    let (mut findings, mut exit) = (Vec::from_iter(&plan.findings), Exit::Clean);
    for (job, outcome) in jobs.iter().zip(outcomes.iter()) {
        if outcome.status == Status::Unreadable && job.entry.is_none() {
            outcome.findings.iter().for_each(|finding| say(&format!("ctyck: error: {}", finding.message)));
            exit = exit.max(Exit::Usage);
            continue;
        }
        if outcome.status == Status::Panicked {
            exit = Exit::InternalError;
        }
        findings.extend(&outcome.findings);
    }
    let across = across::check(outcomes.iter());
    let findings = project::merge(findings.into_iter().chain(&across));
    if findings.iter().any(|finding| finding.severity == Severity::Error) {
        exit = exit.max(Exit::Errors);
    }
    Ok(Verdict { findings, units: jobs.len(), exit })
}

fn preprocess(session: &Session, jobs: &[&Job], output: Output, to: &mut dyn Write) -> io::Result<Vec<Outcome>> {
    let outcomes = with_large_stack(|| jobs.iter().map(|job| session.preprocess(job, output, to)).collect());
    to.flush()?;
    outcomes
}

/// With nothing to print, the file of `-o` is left as it is.
fn print_emitted(invocation: &Invocation, jobs: &[&Job], outcomes: &[Outcome]) -> Result<(), Failure> {
    let mut texts = outcomes.iter().filter_map(|outcome| outcome.emitted.as_ref()).peekable();
    if texts.peek().is_some() {
        let mut output = open_output(invocation, jobs)?;
        texts.try_for_each(|text| output.write_all(text.as_bytes()))?;
        output.flush()?;
    }
    for stats in outcomes.iter().filter_map(|outcome| outcome.stats.as_ref()) {
        // What is emitted must stay fit for gcc or Graphviz.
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
