//! The source line under a finding, drawn by codespan-reporting.

use std::io::{self, Write};

use codespan_reporting::diagnostic::{self, LabelStyle};
use codespan_reporting::term::{Config, Renderer, WriteStyle};

use super::visible;
use crate::{Place, Severity};

pub(super) const BOLD: &str = "\x1b[1m";
pub(super) const RESET: &str = "\x1b[0m";
const GUTTER: &str = "\x1b[34m";

/// How many bytes of a long line are shown on each side of the place.
const CONTEXT: usize = 160;

pub(super) fn colour_of(severity: Option<Severity>) -> &'static str {
    match severity {
        Some(Severity::Error) => "\x1b[1;31m",
        Some(Severity::Warning) => "\x1b[1;35m",
        None => "\x1b[1;36m",
    }
}

pub(super) fn write(
    out: &mut dyn Write,
    place: &Place,
    severity: Option<Severity>,
    label: &str,
    colour: bool,
) -> io::Result<()> {
    let line = place.line_text();
    if line.is_empty() {
        return Ok(());
    }
    let start = (place.column as usize - 1).min(line.len());
    let end = (start + place.range().len()).min(line.len());
    let from = start.saturating_sub(CONTEXT);
    let to = (end + CONTEXT).min(line.len());
    let shown = |bytes| visible(&String::from_utf8_lossy(bytes)).into_owned();
    let ellipsis = |is_cut| if is_cut { "…" } else { "" };
    let before = ellipsis(from > 0).to_owned() + &shown(&line[from..start]);
    let marked = shown(&line[start..end]);
    let text = [&before, &marked, &shown(&line[end..to]), ellipsis(to < line.len())].concat();

    let label = visible(label.trim());
    let labels = [(LabelStyle::Primary, before.len()..before.len() + marked.len(), &*label)];
    // Always indented, so that no problem matcher takes the line for a finding.
    let gutter_width = (place.line.max(1).ilog10() as usize + 2).max(5);
    let mut painter = Painter { out, marks: colour.then(|| colour_of(severity)) };
    Renderer::new(&mut painter, &Config::default())
        .render_snippet_source(gutter_width, place.line as usize, &text, diagnostic::Severity::Note, &labels, 0, &[])
        .map_err(|error| match error {
            codespan_reporting::files::Error::Io(error) => error,
            other => io::Error::other(other),
        })
}

struct Painter<'w> {
    out: &'w mut dyn Write,
    /// The colour of the marked text, or none for no colour at all.
    marks: Option<&'static str>,
}

impl Painter<'_> {
    fn paint(&mut self, code: &str) -> io::Result<()> {
        if self.marks.is_some() {
            self.out.write_all(code.as_bytes())?;
        }
        Ok(())
    }
}

impl Write for Painter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl WriteStyle for Painter<'_> {
    fn set_header(&mut self, _: diagnostic::Severity) -> io::Result<()> {
        self.paint(BOLD)
    }

    fn set_header_message(&mut self) -> io::Result<()> {
        self.paint(BOLD)
    }

    fn set_line_number(&mut self) -> io::Result<()> {
        self.paint(GUTTER)
    }

    fn set_note_bullet(&mut self) -> io::Result<()> {
        self.paint(GUTTER)
    }

    fn set_source_border(&mut self) -> io::Result<()> {
        self.paint(GUTTER)
    }

    fn set_label(&mut self, _: diagnostic::Severity, _: LabelStyle) -> io::Result<()> {
        self.paint(self.marks.unwrap_or_default())
    }

    fn reset(&mut self) -> io::Result<()> {
        self.paint(RESET)
    }
}
