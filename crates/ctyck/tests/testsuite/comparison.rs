//! Pairs what the binary reports with what the comments expect.

use std::ops::Range;
use std::path::Path;

use libtest_mimic::Failed;

use crate::expectation::{self, Expectation, Expected};
use crate::run::{Case, Finding, FixIt, Point};
use crate::source::{Line, LineName, Source};

pub fn check(case: &Case, testsuite: &Path) -> Result<(), Failed> {
    let findings = case.findings()?;
    let mut paths = case.files_read()?;
    paths.retain(|path| path.starts_with(testsuite));
    let sources = Vec::from_iter(paths.iter().map(|path| Source::read(path, case.folder())));
    let mut comparison = Comparison { folder: case.folder(), sources: &sources, unmet: Vec::new(), faults: Vec::new() };
    for source in &sources {
        comparison.unmet.extend(expectation::read(source)?);
    }

    for finding in findings {
        let line = comparison.meet_message(finding, &sources[0].lines[0].name);
        for note in &finding.notes {
            comparison.meet_message(note, &line);
        }
        for fix_it in &finding.fix_its {
            comparison.meet_fix_it(fix_it);
        }
    }
    let mut faults = comparison.faults;
    for Expectation { source, line, comment, .. } in comparison.unmet {
        faults.push(format!("{}:{}: missing: // {comment}", source.path.display(), line.physical_number));
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

struct Comparison<'s> {
    folder: &'s Path,
    sources: &'s [Source],
    unmet: Vec<Expectation<'s>>,
    faults: Vec<String>,
}

impl<'s> Comparison<'s> {
    /// Returns the line where the message is expected, which is `fallback` if it points outside the tests.
    fn meet_message(&mut self, finding: &Finding, fallback: &LineName) -> LineName {
        let caret = &finding.locations[0].caret;
        let own_line = self.name_of(caret);
        let is_inside = self.line_named(&own_line).is_some();
        let name = if is_inside { own_line } else { fallback.clone() };
        let text = match &finding.option {
            Some(option) => format!("{} [{option}]", finding.message),
            None => finding.message.clone(),
        };

        // Of several that fit, take the one that says most, and leave the vaguer ones for other messages.
        let precision = |expectation: &Expectation| {
            let Expected::Message { kind, column, words } = &expectation.expected else { return None };
            let is_at_caret = column.is_none_or(|column| column == caret.column);
            let fits = expectation.line.name == name && *kind == finding.kind && is_at_caret && text.contains(words);
            fits.then_some((column.is_some(), words.len()))
        };
        let fitting = self.unmet.iter().enumerate().filter_map(|(index, unmet)| Some((precision(unmet)?, index)));
        if let Some((_, index)) = fitting.max() {
            self.unmet.remove(index);
        } else {
            let (source, line) = self.line_named(&name).expect("the fallback is a line of a test");
            let position = if is_inside { describe_column(source, line, caret.column) } else { String::new() };
            self.add_unexpected(source, line, format!("{}{position}: {text}", finding.kind));
        }
        name
    }

    fn meet_fix_it(&mut self, fix_it: &FixIt) {
        let first = self.line_named(&self.name_of(&fix_it.start));
        let last = self.line_named(&self.name_of(&fix_it.next));
        let (Some((source, line)), Some((_, last_line))) = (first, last) else {
            self.faults.push(format!("a fix-it edits {}, which is no test", fix_it.start.file.display()));
            return;
        };
        let range = line.range.start + fix_it.start.column - 1..last_line.range.start + fix_it.next.column - 1;
        let edited = source.edited(range.clone(), &fix_it.string);
        let fits = |expectation: &Expectation| match &expectation.expected {
            Expected::FixIt { edited_file, is_certain } => *edited_file == edited && *is_certain == fix_it.certain,
            Expected::Message { .. } => false,
        };
        match self.unmet.iter().position(fits) {
            Some(index) => _ = self.unmet.remove(index),
            None => self.add_unexpected(source, line, describe_edit(source, line, range, fix_it)),
        }
    }

    fn add_unexpected(&mut self, source: &Source, line: &Line, comment: String) {
        self.faults.push(format!("{}:{}: unexpected: // {comment}", source.path.display(), line.physical_number));
    }

    fn name_of(&self, point: &Point) -> LineName {
        LineName::new(self.folder, &point.file, point.line)
    }

    fn line_named(&self, name: &LineName) -> Option<(&'s Source, &'s Line)> {
        self.sources.iter().find_map(|source| Some((source, source.lines.iter().find(|line| line.name == *name)?)))
    }
}

/// `` at `text` `` or `` after `text` ``, with as little text as tells the column.
fn describe_column(source: &Source, line: &Line, column: usize) -> String {
    let caret = (line.range.start + column - 1).min(line.range.end);
    if source.text.get(caret).is_some_and(|byte| !byte.is_ascii_whitespace()) {
        for end in (caret + 1..=line.range.end).filter(|&end| is_between_words(source, end)) {
            if let Some(quoted) = quotation(source, line, caret..end) {
                return format!(" at `{quoted}`");
            }
        }
    }
    let mut starts = (line.range.start..caret).rev().filter(|&start| is_between_words(source, start));
    let quoted = starts.find_map(|start| quotation(source, line, start..caret));
    quoted.map(|quoted| format!(" after `{quoted}`")).unwrap_or_default()
}

/// ``fix: `old` -> `new` ``, with as little text before the edit as tells its place.
fn describe_edit(source: &Source, line: &Line, range: Range<usize>, fix_it: &FixIt) -> String {
    let kind = if fix_it.certain { "fix" } else { "guess" };
    let replacement = &fix_it.string;
    let mut starts = (line.range.start..=range.start).rev().filter(|&start| is_between_words(source, start));
    let start = starts.find(|&start| quotation(source, line, start..range.end).is_some()).unwrap_or(line.range.start);
    let old = String::from_utf8_lossy(&source.text[start..range.end]);
    let kept = String::from_utf8_lossy(&source.text[start..range.start]);
    format!("{kind}: `{old}` -> `{kept}{replacement}`").replace('\n', "\\n")
}

/// The text of a range, if a comment that quotes it would mean that range.
fn quotation<'s>(source: &'s Source, line: &Line, range: Range<usize>) -> Option<&'s str> {
    let text = str::from_utf8(&source.text[range.clone()]).ok()?;
    let is_readable = !text.is_empty() && !text.starts_with(' ') && !text.ends_with(' ');
    (is_readable && source.find(line, text) == Some(range)).then_some(text)
}

fn is_between_words(source: &Source, offset: usize) -> bool {
    let is_word =
        |offset: usize| source.text.get(offset).is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    offset == 0 || !is_word(offset - 1) || !is_word(offset)
}
