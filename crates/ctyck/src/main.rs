//! The `ctyck` command: options, output, watch mode and the language server. It holds no rule of C.
#![forbid(unsafe_code)]

mod batch;
mod command_line;
mod explain;
mod failure;
mod fix;
mod lsp;
mod report;
mod setup;
mod watch;
mod watcher;

use std::io::Write;
use std::process::ExitCode;

use command_line::Invocation;
use ctyck_preprocess::Files;
use failure::{Exit, Failure};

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
        lsp::serve(invocation.request)
    } else if invocation.own.watch {
        watch::run(&invocation)
    } else {
        batch::run(invocation)
    }
}

/// The text that a question about ctyck itself asks for.
fn answer(invocation: &Invocation) -> Result<Option<String>, Failure> {
    let Invocation { own, request, .. } = invocation;
    Ok(Some(if let Some(name) = &own.explain {
        explain::rule(name)?
    } else if let Some(tool) = own.print_config {
        tool.config().to_owned()
    } else if let Some(generated) = own.generate {
        generated.text()?
    } else if invocation.has_switch("-dumpmachine") {
        format!("{}\n", request.options()?.target().triple)
    } else if invocation.has_switch("-dumpversion") {
        format!("{}\n", request.options()?.gcc_version(&Files::default()))
    } else {
        return Ok(None);
    }))
}
