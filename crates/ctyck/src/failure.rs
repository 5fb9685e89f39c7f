//! How a run ends.

use std::io::{self, Write};

use ctyck_diagnostics::render::visible;
use ctyck_project::Error;

/// The exit status. Of several, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub enum Exit {
    #[default]
    Clean = 0,
    Errors = 1,
    Usage = 2,
    InternalError = 3,
}

/// What ends a run before its verdict.
pub enum Failure {
    Project(Error),
    /// Also `--help` and `--version`.
    Clap(clap::Error),
    Write(io::Error),
}

impl Failure {
    pub fn usage(message: impl Into<String>) -> Failure {
        Failure::Project(Error::Usage(message.into()))
    }

    pub fn report(self) -> Exit {
        match self {
            Failure::Clap(help) if !help.use_stderr() => {
                return match help.print() {
                    Ok(()) => Exit::Clean,
                    Err(error) => Failure::Write(error).report(),
                };
            }
            Failure::Write(error) if error.kind() == io::ErrorKind::BrokenPipe => return Exit::Clean,
            Failure::Write(error) => say(&format!("ctyck: error: cannot write the output: {error}")),
            Failure::Clap(error) => {
                for line in format!("ctyck: {error}").lines() {
                    say(line);
                }
            }
            Failure::Project(error) => say_error(&error),
        }
        Exit::Usage
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Project(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Write(error)
    }
}

pub fn say_error(error: &Error) {
    match error {
        Error::Database(_) => say(&error.to_string()),
        _ => say(&format!("ctyck: error: {error}")),
    }
}

/// One line on standard error. If that cannot be written, there is nowhere left to say so.
pub fn say(line: &str) {
    _ = io::stderr().write_all(format!("{}\n", visible(line)).as_bytes());
}

/// A panic is reported as a finding of its file, so one line is enough unless a backtrace is asked for.
pub fn shorten_panic_messages() {
    if std::env::var_os("RUST_BACKTRACE").is_none() {
        std::panic::set_hook(Box::new(|panic| {
            let place = panic.location().map(|at| format!("{} line {}", at.file(), at.line())).unwrap_or_default();
            say(&format!("ctyck: panicked in {place}: {}", panic.payload_as_str().unwrap_or_default()));
        }));
    }
}
