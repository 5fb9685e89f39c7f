//! `--watch`: a round of findings after each change.

use std::sync::{Arc, mpsc};
use std::thread::sleep;
use std::time::Duration;

use ctyck_driver::job::Wanted;
use ctyck_driver::project::{self, CLOCK_TICK, Workspace};
use ctyck_driver::session::Session;
use ctyck_preprocess::Files;

use crate::command_line::Invocation;
use crate::failure::{Exit, Failure, say, say_error};
use crate::watcher::Watcher;

/// The background task in `setup/vscode.json` looks for these two lines.
const BEGIN: &str = "ctyck: check started";
const END: &str = "ctyck: check finished";

/// A save is often several steps, such as a write and a rename.
const SETTLING: Duration = Duration::from_millis(30);

pub fn run(invocation: &Invocation) -> Result<Exit, Failure> {
    if invocation.reads_standard_input() || invocation.preprocessor_output().is_some() {
        return Err(Failure::usage("--watch checks files: it goes with neither '-' nor '-E'"));
    }
    let cannot_watch = |error| Failure::usage(format!("cannot watch for changes: {error}"));
    let (wake, woken) = mpsc::sync_channel(1);
    let mut watcher = Watcher::new(move || _ = wake.try_send(())).map_err(cannot_watch)?;
    // Else a file that was saved just now would seem to have changed during the first round.
    sleep(CLOCK_TICK);
    let files = Arc::new(Files::default());
    let mut session = Session::new(files.clone());
    let mut workspace = Workspace::new(invocation.request.clone(), files);
    if let Some(error) = workspace.failure.take() {
        return Err(error.into());
    }
    loop {
        round(invocation, &mut workspace, &mut session)?;
        loop {
            watcher.follow(workspace.folders()).map_err(cannot_watch)?;
            if workspace.refresh() {
                break;
            }
            _ = woken.recv();
            sleep(SETTLING);
            _ = woken.try_recv();
        }
    }
}

fn round(invocation: &Invocation, workspace: &mut Workspace, session: &mut Session) -> Result<(), Failure> {
    say(BEGIN);
    let stale = Vec::from_iter(workspace.stale_units());
    let wanted = Wanted { isolation: invocation.own.isolated, ..Wanted::default() };
    workspace.check(&stale, session, wanted, invocation.own.threads);
    workspace.check_across_files();
    workspace.failure.iter().for_each(say_error);
    let findings = project::merge(workspace.findings().map(|(finding, _)| finding));
    invocation.reporter.print(&findings)?;
    invocation.reporter.print_count(&findings, workspace.units().len());
    say(END);
    Ok(())
}
