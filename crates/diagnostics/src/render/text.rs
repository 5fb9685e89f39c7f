//! cc's form, which editors read.

use std::borrow::Cow;
use std::io::{self, Write};

use super::snippet::{self, BOLD, RESET, colour_of};
use crate::{ColumnUnit, Edit, Finding, Place, Severity};

#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    pub colour: bool,
    pub snippets: bool,
    pub options: bool,
    pub parseable_fix_its: bool,
    pub column_unit: ColumnUnit,
}

impl Default for TextStyle {
    fn default() -> TextStyle {
        let column_unit = ColumnUnit::Byte;
        TextStyle { colour: false, snippets: true, options: true, parseable_fix_its: false, column_unit }
    }
}

pub fn write_text(out: &mut dyn Write, findings: &[Finding], style: TextStyle) -> io::Result<()> {
    let mut last_includes: &[Place] = &[];
    for finding in findings {
        let same_line = |(a, b): (&Place, &Place)| a.line == b.line && a.path == b.path;
        let includes = &finding.included_from[..];
        if includes.len() != last_includes.len() || !includes.iter().zip(last_includes).all(same_line) {
            write_includes(out, includes)?;
        }
        last_includes = includes;

        let option = finding.option().filter(|_| style.options);
        let label = match finding.any_edits() {
            [edit] if edit.place.range().start == finding.place.range().start => &edit.replacement,
            _ => "",
        };
        write_line(out, &finding.place, Some(finding.severity), &finding.message, option.as_deref(), style)?;
        if style.snippets {
            snippet::write(out, &finding.place, Some(finding.severity), label, style.colour)?;
        }
        if style.parseable_fix_its {
            for edit in finding.any_edits() {
                write_parseable_fix_it(out, edit)?;
            }
        }
        for note in &finding.notes {
            write_line(out, &note.place, None, &note.message, None, style)?;
            let is_elsewhere = note.place.path != finding.place.path || note.place.range() != finding.place.range();
            if style.snippets && is_elsewhere {
                snippet::write(out, &note.place, None, "", style.colour)?;
            }
        }
    }
    Ok(())
}

fn write_parseable_fix_it(out: &mut dyn Write, edit: &Edit) -> io::Result<()> {
    let start = &edit.place;
    let end = start.end();
    let path = quoted(start.path.as_os_str().as_encoded_bytes());
    let text = quoted(edit.replacement.as_bytes());
    writeln!(out, "fix-it:{path}:{{{}:{}-{}:{}}}:{text}", start.line, start.column, end.line, end.column)
}

fn write_includes(out: &mut dyn Write, includes: &[Place]) -> io::Result<()> {
    for (index, place) in includes.iter().enumerate() {
        let lead = if index == 0 { "In file included from" } else { "from" };
        let end = if index + 1 == includes.len() { ':' } else { ',' };
        writeln!(out, "{lead:>21} {}:{}{end}", visible(&place.path.to_string_lossy()), place.line)?;
    }
    Ok(())
}

/// With no severity, it is a note.
fn write_line(
    out: &mut dyn Write,
    place: &Place,
    severity: Option<Severity>,
    message: &str,
    option: Option<&str>,
    style: TextStyle,
) -> io::Result<()> {
    let [bold, colour, reset] = if style.colour { [BOLD, colour_of(severity), RESET] } else { [""; 3] };
    let path = place.path.to_string_lossy();
    let column = place.column_in(style.column_unit);
    let kind = severity.map_or("note", Severity::as_str);
    write!(
        out,
        "{bold}{}:{}:{column}:{reset} {colour}{kind}:{reset} {}",
        visible(&path),
        place.line,
        visible(message)
    )?;
    match option {
        Some(option) => writeln!(out, " [{colour}{option}{reset}]"),
        None => writeln!(out),
    }
}

/// The text with each character that would steer a terminal, or reorder a line, spelled out.
pub fn visible(text: &str) -> Cow<'_, str> {
    let steers =
        |c: char| c.is_control() && c != '\t' || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return text.into();
    }
    text.chars().map(|c| if steers(c) { format!("<U+{:04X}>", u32::from(c)) } else { c.into() }).collect()
}

/// A string as gcc quotes it in a parseable fix-it.
fn quoted(bytes: &[u8]) -> String {
    let escaped = bytes.iter().map(|&byte| match byte {
        b'\\' | b'"' | b'\t' | b'\n' => byte.escape_ascii().to_string(),
        b' '..=b'~' => char::from(byte).into(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
