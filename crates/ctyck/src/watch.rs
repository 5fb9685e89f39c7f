//! `--watch`: a round of findings after each change.

use std::sync::{Arc, mpsc};
use std::thread::sleep;
use std::time::Duration;

use ctyck_diagnostics::render::RunStatus;
use ctyck_host::metadata::CLOCK_TICK;
use ctyck_preprocess::Files;
use ctyck_project::{Error, Process, RunOptions, Runner, Watcher, Workspace, group_missing_headers, merge};

use crate::failure::{Exit, Failure, say, say_error};
use crate::invocation::Invocation;

/// The background task in `setup/vscode.json` looks for these two lines.
const BEGIN: &str = "ctyck: check started";
const END: &str = "ctyck: check finished";

/// A save is often several steps, such as a write and a rename.
const SETTLE_TIME: Duration = Duration::from_millis(30);

pub fn run(invocation: &Invocation) -> Result<Exit, Failure> {
    if invocation.reads_standard_input() || invocation.preprocessor_output().is_some() {
        return Err(Failure::usage("--watch cannot be used with '-' or '-E'"));
    }
    let cannot_watch = |error| Failure::usage(format!("cannot watch for changes: {error}"));
    let (wake, woken) = mpsc::sync_channel(1);
    let mut watcher = Watcher::new(move || _ = wake.try_send(())).map_err(cannot_watch)?;
    // Otherwise a file that was saved just now would seem to have changed during the first round.
    sleep(CLOCK_TICK);
    let files = Arc::new(Files::default());
    let options = RunOptions {
        threads: invocation.own.threads,
        is_isolated: invocation.own.isolated,
        process: Process::LongLived,
    };
    let mut runner = Runner::new(files.clone(), options);
    let mut workspace = Workspace::new(invocation.request.clone(), files);
    if let Some(error) = workspace.failure.take() {
        return Err(error.into());
    }
    loop {
        round(invocation, &mut workspace, &mut runner)?;
        loop {
            watcher.follow(workspace.folders()).map_err(cannot_watch)?;
            let has_changed = workspace.refresh();
            let has_new_includer = workspace.may_have_new_includer() && workspace.plan_again();
            if has_changed || has_new_includer {
                break;
            }
            _ = woken.recv();
            sleep(SETTLE_TIME);
            _ = woken.try_recv();
        }
    }
}

fn round(invocation: &Invocation, workspace: &mut Workspace, runner: &mut Runner) -> Result<(), Failure> {
    invocation.reporter.clear_screen();
    say(BEGIN);
    workspace.check_stale_units(runner);
    if workspace.has_lost_includer() && workspace.plan_again() {
        workspace.check_stale_units(runner);
    }
    workspace.check_branches(runner, &|_| false, &|| false);
    workspace.check_across_files();
    workspace.analyze(runner, &|| false);
    let lack_of_files = workspace.lack_of_files().map(|reason| Error::Usage(reason.to_owned()));
    let failure = workspace.failure.as_ref().or(lack_of_files.as_ref());
    if let Some(error) = failure {
        say_error(error);
    }
    let failures = Vec::from_iter(failure.map(Error::to_string));
    let findings = group_missing_headers(merge(workspace.findings().map(|shown| shown.finding)));
    let findings = workspace.baselines().iter().fold(findings, |findings, baseline| baseline.compare(findings).new);
    let notices = Vec::from_iter(workspace.notices().cloned());
    invocation.reporter.print(&findings, RunStatus { failures: &failures, notices: &notices })?;
    invocation.reporter.print_count(&findings, workspace.units().len());
    say(END);
    Ok(())
}
