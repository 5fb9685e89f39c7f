//! The `ctyck` command: its own options, its output, watch mode and `--fix`.
//!
//! A command line comes in. Findings go out on standard error, what was asked for on standard output, and the verdict as
//! the exit status. It holds no rule of C, and writes no file unless `--fix`, `--write-baseline` or `-o` asks for it.
#![forbid(unsafe_code)]

mod baselines;
mod batch;
mod build_log;
mod command_line;
mod digest;
mod explain;
mod failure;
mod fix;
mod invocation;
mod report;
mod setup;
mod watch;
mod wildcards;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use ctyck_lsp::Ending;
use ctyck_preprocess::Files;
use ctyck_project::{Error, Plan, Request};
use failure::{Exit, Failure};
use invocation::Invocation;

fn main() -> ExitCode {
    failure::shorten_panic_messages();
    let exit = std::panic::catch_unwind(|| run().unwrap_or_else(Failure::report));
    ExitCode::from(exit.unwrap_or(Exit::InternalError) as u8)
}

fn run() -> Result<Exit, Failure> {
    let invocation = Invocation::parse(std::env::args_os().skip(1))?;
    if let Some(answer) = answer(&invocation)? {
        std::io::stdout().write_all(answer.as_bytes())?;
        return Ok(Exit::Clean);
    }
    if invocation.own.lsp {
        match ctyck_lsp::serve(invocation.request)? {
            Ending::AfterShutdown => Ok(Exit::Clean),
            Ending::WithoutShutdown => Ok(Exit::Errors),
        }
    } else if invocation.own.watch {
        watch::run(&invocation)
    } else {
        batch::run(invocation)
    }
}

/// The text that a question about ctyck itself asks for.
fn answer(invocation: &Invocation) -> Result<Option<String>, Failure> {
    let Invocation { own, request, .. } = invocation;
    let answer = if let Some(name) = &own.explain {
        explain::rule(name)?
    } else if let Some(tool) = own.print_config {
        setup::config(tool).to_owned()
    } else if own.log_to_database {
        build_log::database(request)?
    } else if let Some(generated) = own.generate {
        setup::generate(generated)?
    } else if invocation.has_switch("-dumpmachine") {
        format!("{}\n", request.options()?.target().name)
    } else if invocation.has_switch("-dumpversion") {
        let options = request.options()?;
        let [major, minor, patch] = options.compiler_version(&Files::default());
        if options.target().is_clang() { format!("{major}.{minor}.{patch}\n") } else { format!("{major}\n") }
    } else if let Some(path) = &own.show_settings {
        settings(path, request)?
    } else {
        return Ok(None);
    };
    Ok(Some(answer))
}

fn settings(path: &Path, request: &Request) -> Result<String, Failure> {
    path.metadata().map_err(|error| Error::Open(path.to_owned(), error))?;
    let plan = Plan::new(request, &Arc::default())?;
    if let Some(reason) = plan.lack_of_files {
        return Err(Failure::usage(reason));
    }
    let units = plan.jobs.into_iter().filter_map(|job| job.settings);
    let problems = plan.findings.iter().map(|finding| format!("{finding}\n"));
    let notices = plan.notices.iter().map(|notice| format!("note: {notice}\n"));
    Ok(units.chain(problems).chain(notices).collect())
}
