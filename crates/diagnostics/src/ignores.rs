//! Comments that silence warnings: `// ctyck: ignore[NAME, …] reason`.
//!
//! They are read from a finding's file, after the check. So they cost nothing in a file with no finding, and serve the
//! warnings across files too. Under `-Wunused-ignore` a unit reports every name in its comments, and those reports
//! are dropped here again if any unit's finding is silenced by that name.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use ctyck_source::plain_text::{Piece, pieces};
use ctyck_source::{Loc, SourceFile};

use crate::catalog::{self, UNUSED_IGNORE};
use crate::{Diagnostics, Enabled, Finding, Place, Rule, warning};

/// One name in a comment.
struct Ignore {
    name: Range<usize>,
    /// From 1.
    silenced_line: u32,
    is_in_conditional: bool,
}

/// Reads each file's comments once.
#[derive(Default)]
pub(crate) struct IgnoresByFile(
    /// By the address of a file, which the value keeps alive.
    HashMap<usize, (Arc<SourceFile>, Vec<Ignore>)>,
);

impl IgnoresByFile {
    /// The offsets of the names that silence the rule at a place.
    fn silencers(&mut self, place: &Place, rule: &Rule) -> Vec<usize> {
        let file = place.file();
        let (_, ignores) = self.0.entry(Arc::as_ptr(file).addr()).or_insert_with(|| (file.clone(), ignores_in(file)));
        let line = place.physical_line();
        let first = ignores.partition_point(|ignore| ignore.silenced_line < line);
        let on_line = ignores[first..].iter().take_while(|ignore| ignore.silenced_line == line);
        let of_rule = on_line.filter(|ignore| &file.text()[ignore.name.clone()] == rule.name.as_bytes());
        of_rule.map(|ignore| ignore.name.start).collect()
    }
}

/// In the order of their lines.
fn ignores_in(file: &SourceFile) -> Vec<Ignore> {
    let text = file.text();
    let mut ignores = Vec::new();
    if !file.has_mark() {
        return ignores;
    }
    // Those of comments that have had no code before them on their line.
    let mut waiting = Vec::new();
    let mut last_code = None;
    let mut depth = 0_usize;
    for (piece, range) in pieces(text) {
        let line = || file.line_of(range.start as u32);
        let at_line = |silenced_line| move |name| Ignore { name, silenced_line, is_in_conditional: depth > 0 };
        match piece {
            Piece::Comment if last_code.is_some() => ignores.extend(names_in(text, range.clone()).map(at_line(line()))),
            Piece::Comment => waiting.extend(names_in(text, range)),
            Piece::LineEnd => last_code = None,
            _ => {
                if !waiting.is_empty() {
                    ignores.extend(waiting.drain(..).map(at_line(line())));
                }
                match (last_code, &text[range]) {
                    (Some(Piece::Mark(b'#')), b"if" | b"ifdef" | b"ifndef") => depth += 1,
                    (Some(Piece::Mark(b'#')), b"endif") => depth = depth.saturating_sub(1),
                    _ => {}
                }
                last_code = Some(piece);
            }
        }
    }
    ignores.extend(waiting.into_iter().map(|name| Ignore { name, silenced_line: u32::MAX, is_in_conditional: false }));
    ignores
}

/// A name may be written as its option is, with `-W`.
fn names_in(text: &[u8], comment: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let comment = &text[comment];
    let list = memchr::memmem::find(comment, SourceFile::MARK)
        .and_then(|at| comment[at + SourceFile::MARK.len()..].trim_ascii_start().strip_prefix(b"ignore"))
        .and_then(|rest| rest.trim_ascii_start().strip_prefix(b"["))
        .and_then(|rest| Some(&rest[..memchr::memchr(b']', rest)?]));
    let names = list.unwrap_or_default().split(|&byte| byte == b',').map(<[u8]>::trim_ascii);
    names.filter(|name| !name.is_empty()).map(|name| {
        let name = name.strip_prefix(b"-W").unwrap_or(name);
        let start = name.as_ptr().addr() - text.as_ptr().addr();
        start..start + name.len()
    })
}

/// Without those that a comment silences.
pub fn without_ignored(findings: Vec<Finding>) -> Vec<Finding> {
    let mut ignores = IgnoresByFile::default();
    let mut used = HashSet::new();
    let mut kept = Vec::with_capacity(findings.len());
    for finding in findings {
        let place = &finding.place;
        // A main file is read anew for each of its entries, so a file is known by its name and length.
        let file = (ctyck_host::paths::name_key(place.physical_path()).into_owned(), place.file_text().len());
        let names = if finding.can_be_silenced() { ignores.silencers(place, finding.rule) } else { Vec::new() };
        if names.is_empty() {
            kept.push((file, finding));
        } else {
            used.extend(names.into_iter().map(|offset| (file.clone(), offset)));
        }
    }
    let is_refuted =
        |file, finding: &Finding| finding.rule == UNUSED_IGNORE && used.contains(&(file, finding.place.range().start));
    kept.into_iter().filter_map(|(file, finding)| (!is_refuted(file, &finding)).then_some(finding)).collect()
}

impl Diagnostics {
    pub(crate) fn is_ignored(&self, rule: &Rule, loc: Loc) -> bool {
        let Some(place) = Place::of(&self.sources, loc) else { return false };
        !self.ignores.borrow_mut().silencers(&place, rule).is_empty()
    }

    /// At the end of a unit, reports each name in the comments of its main file that it is able to judge.
    pub fn report_ignore_comments(&self) {
        // After an error, some warnings are not looked for.
        if !self.may_warn(UNUSED_IGNORE) || self.error_count() > 0 {
            return;
        }
        let start = self.sources.main_file_start();
        let Some((file, ..)) = self.sources.text_at(start) else { return };
        for ignore in ignores_in(&file).into_iter().filter(|ignore| !ignore.is_in_conditional) {
            let loc = start.offset(ignore.name.start as u32);
            let name = String::from_utf8_lossy(&file.text()[ignore.name]);
            match catalog::find(&name) {
                None => {
                    warning!(self, UNUSED_IGNORE, loc, "this comment silences nothing: no warning is named '{name}'");
                }
                Some(rule) if rule.enabled == Enabled::Always => {
                    warning!(self, UNUSED_IGNORE, loc, "this comment silences nothing: '{name}' is a breach of C");
                }
                Some(rule) if self.may_warn(rule) && !rule.depends_on_other_files() => {
                    warning!(self, UNUSED_IGNORE, loc, "this comment silences no '{name}' warning");
                }
                Some(_) => {}
            }
        }
    }
}
