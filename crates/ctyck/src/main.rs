//! The `ctyck` command: its own options, its output, watch mode and `--fix`.
//!
//! A command line comes in. Findings go out on standard error, what was asked for on standard output, and the verdict as
//! the exit status. It holds no rule of C, and writes no file unless `--fix` or `-o` asks for it.
#![forbid(unsafe_code)]

mod batch;
mod command_line;
mod explain;
mod failure;
mod fix;
mod invocation;
mod report;
mod setup;
mod watch;

use std::io::Write;
use std::process::ExitCode;

use ctyck_lsp::Ending;
use ctyck_preprocess::Files;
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
    } else if let Some(generated) = own.generate {
        setup::generate(generated)?
    } else if invocation.has_switch("-dumpmachine") {
        format!("{}\n", request.options()?.target().triple)
    } else if invocation.has_switch("-dumpversion") {
        format!("{}\n", request.options()?.gcc_version(&Files::default()))
    } else {
        return Ok(None);
    };
    Ok(Some(answer))
}
