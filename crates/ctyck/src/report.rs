//! Prints findings in the form that the flags and the terminal call for.

use std::borrow::Cow;
use std::env;
use std::io::{self, BufWriter, IsTerminal, Write};

use ctyck_diagnostics::render::{self, RunStatus, TextStyle};
use ctyck_diagnostics::{ColumnUnit, Finding, Severity, make_paths_absolute};
use ctyck_host::{paths, terminal};
use ctyck_project::{Argument, Error};
use indicatif::{ProgressBar, ProgressStyle};

use crate::command_line::Format;
use crate::digest;
use crate::failure::{Failure, say};

#[derive(Clone, Copy)]
enum Stream {
    Stdout,
    Stderr,
}

pub struct Reporter {
    format: Format,
    stream: Stream,
    style: TextStyle,
    has_absolute_paths: bool,
    prints_summary: bool,
    /// A person is watching.
    is_terminal: bool,
    obeys_escape_codes: bool,
}

impl Reporter {
    /// `--format` wins over gcc's flags.
    pub fn new(format: Option<Format>, prints_summary: bool, arguments: &[Argument]) -> Result<Reporter, Failure> {
        let mut reporter = Reporter { prints_summary, ..Reporter::for_this_terminal() };
        let colour_by_default = reporter.style.colour;
        for argument in arguments {
            if let Argument::Switch(flag) = argument {
                reporter.apply(flag, colour_by_default)?;
            }
        }
        match format {
            Some(Format::Text) => reporter.write_as(Format::Text, Stream::Stderr),
            Some(format) => reporter.write_as(format, Stream::Stdout),
            None => {}
        }
        Ok(reporter)
    }

    fn for_this_terminal() -> Reporter {
        let is_terminal = io::stderr().is_terminal();
        // Emacs gives a compilation a terminal, and reads what is written to it as plain text.
        let emacs = env::var("INSIDE_EMACS").ok();
        let is_compilation = emacs.as_ref().is_some_and(|modes| modes.contains("compile"));
        let obeys_escape_codes = is_terminal
            && !is_compilation
            && env::var_os("TERM").is_none_or(|name| name != "dumb")
            && terminal::enable_escape_codes();
        let colour = obeys_escape_codes && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let column_unit = if emacs.is_some() { ColumnUnit::Display } else { ColumnUnit::Byte };
        let style = TextStyle { colour, column_unit, ..TextStyle::default() };
        Reporter {
            format: Format::Text,
            stream: Stream::Stderr,
            style,
            has_absolute_paths: false,
            prints_summary: false,
            is_terminal,
            obeys_escape_codes,
        }
    }

    fn apply(&mut self, flag: &str, colour_by_default: bool) -> Result<(), Failure> {
        let unknown_value = |known| Failure::usage(format!("unknown value in '{flag}': use {known}"));
        let style = &mut self.style;
        match flag.split_once('=').unwrap_or((flag, "")) {
            ("-fdiagnostics-color" | "-fcolor-diagnostics", "" | "always") => style.colour = true,
            ("-fdiagnostics-color", "auto") => style.colour = colour_by_default,
            ("-fdiagnostics-color", "never") => style.colour = false,
            ("-fdiagnostics-color", _) => return Err(unknown_value("always, never or auto")),
            ("-fno-diagnostics-color" | "-fno-color-diagnostics", _) => style.colour = false,
            ("-fdiagnostics-show-caret", _) => style.snippets = true,
            ("-fno-diagnostics-show-caret" | "-fno-caret-diagnostics", _) => style.snippets = false,
            ("-fdiagnostics-plain-output", _) => {
                style.snippets = false;
                style.colour = false;
            }
            ("-fdiagnostics-show-option", _) => style.options = true,
            ("-fno-diagnostics-show-option", _) => style.options = false,
            ("-fdiagnostics-parseable-fixits", _) => style.parseable_fix_its = true,
            ("-fdiagnostics-column-unit", "byte") => style.column_unit = ColumnUnit::Byte,
            ("-fdiagnostics-column-unit", "display") => style.column_unit = ColumnUnit::Display,
            ("-fdiagnostics-column-unit", "utf-16") => style.column_unit = ColumnUnit::Utf16,
            ("-fdiagnostics-column-unit", _) => return Err(unknown_value("byte, display or utf-16")),
            ("-fdiagnostics-absolute-paths", _) => self.has_absolute_paths = true,
            ("-fdiagnostics-format", "text" | "clang") => self.write_as(Format::Text, Stream::Stderr),
            // A check writes no file, so what gcc would put in one goes to standard output.
            ("-fdiagnostics-format", "json" | "json-file") => self.write_as(Format::Json, Stream::Stdout),
            ("-fdiagnostics-format", "sarif" | "sarif-file") => self.write_as(Format::Sarif, Stream::Stdout),
            ("-fdiagnostics-format", "json-stderr") => self.write_as(Format::Json, Stream::Stderr),
            ("-fdiagnostics-format", "sarif-stderr") => self.write_as(Format::Sarif, Stream::Stderr),
            ("-fdiagnostics-format", _) => return Err(unknown_value("text, json or sarif")),
            _ => {}
        }
        Ok(())
    }

    fn write_as(&mut self, format: Format, stream: Stream) {
        self.format = format;
        self.stream = stream;
    }

    /// Says what a run that ends before its verdict can, beside its message. Only SARIF has a place for that.
    pub fn print_failure(&self, error: &Error) {
        if self.format == Format::Sarif {
            _ = self.print(&[], RunStatus { failures: &[error.to_string()], notices: &[] });
        }
    }

    pub fn print(&self, findings: &[Finding], status: RunStatus) -> io::Result<()> {
        let mut findings = Cow::Borrowed(findings);
        if self.has_absolute_paths {
            make_paths_absolute(findings.to_mut().iter_mut().flat_map(Finding::places_mut));
        }
        if self.prints_summary {
            io::stdout().write_all(digest::summary(&findings).as_bytes())?;
        } else {
            self.print_findings(&findings, status)?;
        }
        // They come last, where a long list does not push them out of sight.
        self.print_notices(status.notices)
    }

    fn print_notices(&self, notices: &[String]) -> io::Result<()> {
        for notice in notices {
            let line = format!("ctyck: note: {notice}");
            match (self.format, self.stream) {
                // They must not break into JSON.
                (Format::Json | Format::Sarif, Stream::Stderr) => writeln!(io::stdout(), "{}", render::visible(&line))?,
                _ => say(&line),
            }
        }
        Ok(())
    }

    fn print_findings(&self, findings: &[Finding], status: RunStatus) -> io::Result<()> {
        let stream: Box<dyn Write> = match self.stream {
            Stream::Stdout => Box::new(io::stdout()),
            Stream::Stderr => Box::new(io::stderr()),
        };
        let mut out = BufWriter::new(stream);
        match self.format {
            Format::Text if self.is_for_person() => self.write_grouped(&mut out, findings),
            Format::Text => render::write_text(&mut out, findings, self.style),
            Format::Json => render::write_json(&mut out, findings, self.style.column_unit),
            Format::Sarif => render::write_sarif(&mut out, findings, status, &paths::here()),
        }?;
        out.flush()
    }

    /// An editor's task has a terminal too, but asks for no snippets, and its matcher needs every line.
    fn is_for_person(&self) -> bool {
        self.obeys_escape_codes && self.style.snippets && self.format == Format::Text
    }

    fn write_grouped(&self, out: &mut dyn Write, findings: &[Finding]) -> io::Result<()> {
        for run in digest::grouped_by_cause(findings).split_inclusive(|group| group.others.is_some()) {
            render::write_text(out, &Vec::from_iter(run.iter().map(|group| group.first.clone())), self.style)?;
            if let Some(others) = run.last().and_then(|group| group.others.as_ref()) {
                writeln!(out, "      = {}", render::visible(others))?;
            }
        }
        Ok(())
    }

    /// Before a round of watch mode.
    pub fn clear_screen(&self) {
        const CLEAR: &[u8] = b"\x1b[H\x1b[2J\x1b[3J";
        if self.is_for_person() {
            _ = io::stderr().write_all(CLEAR);
        }
    }

    pub fn progress_bar(&self, units: usize) -> Option<ProgressBar> {
        let style = || ProgressStyle::with_template("checking {wide_bar} {pos}/{len}").expect("the template is valid");
        (self.obeys_escape_codes && units > 1).then(|| ProgressBar::new(units as u64).with_style(style()))
    }

    pub fn print_count(&self, findings: &[Finding], units: usize) {
        if !self.is_terminal && !self.prints_summary {
            return;
        }
        let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
        let warnings = findings.len() - errors;
        let count =
            format!("{} and {} in {}", counted(errors, "error"), counted(warnings, "warning"), counted(units, "file"));
        if self.prints_summary {
            _ = writeln!(io::stdout(), "{count}");
        } else {
            say(&count);
        }
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
