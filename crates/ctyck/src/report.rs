//! Prints findings in the form that the flags and the terminal call for.

use std::env;
use std::io::{self, BufWriter, IsTerminal, Write};

use clap::ValueEnum;
use ctyck_diagnostics::render::{self, TextStyle};
use ctyck_driver::arguments::Argument;
use ctyck_driver::{ColumnUnit, Finding, Severity, paths};
use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::{Failure, say};

#[derive(ValueEnum, Clone, Copy, PartialEq, Eq, Debug)]
pub enum Format {
    Text,
    Json,
    Sarif,
}

pub struct Reporter {
    format: Format,
    uses_stdout: bool,
    style: TextStyle,
    /// A person is watching.
    is_terminal: bool,
    /// The terminal obeys escape codes.
    takes_codes: bool,
}

impl Reporter {
    pub fn new(format: Option<Format>, arguments: &[Argument]) -> Result<Reporter, Failure> {
        let is_terminal = io::stderr().is_terminal();
        // Emacs gives a compilation a terminal, and reads what is written to it as plain text.
        let emacs = env::var("INSIDE_EMACS").ok();
        let is_compilation = emacs.as_ref().is_some_and(|modes| modes.contains("compile"));
        let takes_codes = is_terminal && !is_compilation && env::var_os("TERM").is_none_or(|name| name != "dumb");
        let shows_colour = takes_codes && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let column_unit = if emacs.is_some() { ColumnUnit::Display } else { ColumnUnit::Byte };
        let mut style = TextStyle { colour: shows_colour, column_unit, ..TextStyle::default() };
        let mut form = (Format::Text, false);
        for argument in arguments {
            let Argument::Switch(flag) = argument else { continue };
            let meaningless = |known| Failure::usage(format!("unknown value in '{flag}': use {known}"));
            match flag.split_once('=').unwrap_or((flag, "")) {
                ("-fdiagnostics-color" | "-fcolor-diagnostics", "" | "always") => style.colour = true,
                ("-fdiagnostics-color", "auto") => style.colour = shows_colour,
                ("-fdiagnostics-color", "never") | ("-fno-diagnostics-color" | "-fno-color-diagnostics", _) => {
                    style.colour = false;
                }
                ("-fdiagnostics-color", _) => return Err(meaningless("always, never or auto")),
                ("-fdiagnostics-show-caret", _) => style.snippets = true,
                ("-fno-diagnostics-show-caret" | "-fno-caret-diagnostics", _) => style.snippets = false,
                ("-fdiagnostics-plain-output", _) => (style.snippets, style.colour) = (false, false),
                ("-fdiagnostics-show-option", _) => style.options = true,
                ("-fno-diagnostics-show-option", _) => style.options = false,
                ("-fdiagnostics-parseable-fixits", _) => style.parseable_fix_its = true,
                ("-fdiagnostics-column-unit", "byte") => style.column_unit = ColumnUnit::Byte,
                ("-fdiagnostics-column-unit", "display") => style.column_unit = ColumnUnit::Display,
                ("-fdiagnostics-column-unit", _) => return Err(meaningless("byte or display")),
                ("-fdiagnostics-format", "text" | "clang") => form = (Format::Text, false),
                // A check writes no file, so what gcc would put in one goes to standard output.
                ("-fdiagnostics-format", "json" | "json-file") => form = (Format::Json, true),
                ("-fdiagnostics-format", "sarif" | "sarif-file") => form = (Format::Sarif, true),
                ("-fdiagnostics-format", "json-stderr") => form = (Format::Json, false),
                ("-fdiagnostics-format", "sarif-stderr") => form = (Format::Sarif, false),
                ("-fdiagnostics-format", _) => return Err(meaningless("text, json or sarif")),
                _ => {}
            }
        }
        let (format, uses_stdout) = format.map_or(form, |format| (format, format != Format::Text));
        Ok(Reporter { format, uses_stdout, style, is_terminal, takes_codes })
    }

    pub fn print(&self, findings: &[Finding]) -> io::Result<()> {
        let stream: Box<dyn Write> = if self.uses_stdout { Box::new(io::stdout()) } else { Box::new(io::stderr()) };
        let mut out = BufWriter::new(stream);
        match self.format {
            Format::Text => render::write_text(&mut out, findings, self.style),
            Format::Json => render::write_json(&mut out, findings, self.style.column_unit),
            Format::Sarif => render::write_sarif(&mut out, findings, &paths::here()),
        }?;
        out.flush()
    }

    pub fn progress_bar(&self, units: usize) -> Option<ProgressBar> {
        let style = || ProgressStyle::with_template("checking {wide_bar} {pos}/{len}").expect("the template is valid");
        (self.takes_codes && units > 1).then(|| ProgressBar::new(units as u64).with_style(style()))
    }

    /// One clean file gets none, as with a compiler.
    pub fn print_count(&self, findings: &[Finding], units: usize) {
        if !self.is_terminal || findings.is_empty() && units == 1 {
            return;
        }
        let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
        let (errors, warnings) = (counted(errors, "error"), counted(findings.len() - errors, "warning"));
        say(&format!("{errors} and {warnings} in {}", counted(units, "file")));
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
