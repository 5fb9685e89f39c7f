//! Finds the messages that no test draws.
//!
//! Each string of prose in a crate that reports is a *template*: the format string of a message, or a phrase that goes
//! into one. A template is drawn if it accounts for a part of a message that a C test produced. Each part of a message
//! counts for one template, the longest, so that `expected {}` is not drawn by `expected {} before {}`.
//!
//! What one C file cannot draw, such as an I/O error, counts if a Rust test or a snapshot quotes it in full.
//! Text that looks like prose but is input, such as a pattern or C to be parsed, belongs in a byte string.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use libtest_mimic::Failed;

use crate::files_in;
use crate::run::Case;
use crate::rust_strings::{self, Role};

/// A shorter phrase could stand in a Rust test by chance, so there it counts only beside a longer one.
const MIN_QUOTED_WORDS: usize = 3;

/// The crates whose words no single C file can draw. Only a Rust test can, so it may draw the short ones too.
const CRATES_BEYOND_A_UNIT: [&str; 6] =
    ["crates/ctyck", "crates/ide", "crates/link", "crates/lsp", "crates/project", "crates/unit"];

struct Template {
    /// The fixed text between the `{}`s.
    pieces: Vec<String>,
    is_whole_message: bool,
    rule: Option<String>,
    is_short: bool,
    /// `path:line: text` for each place that has it.
    sites: Vec<String>,
    is_drawn: bool,
}

pub fn check(cases: &[Arc<Case>], workspace: &Path) -> Result<(), Failed> {
    let mut templates = templates(workspace);
    assert!(templates.iter().any(|template| template.is_whole_message), "no message was found in the source");

    let mut messages = BTreeSet::new();
    // A file that cannot be checked fails its own test.
    for finding in cases.iter().flat_map(|case| case.findings().unwrap_or_default()) {
        for finding in [finding].into_iter().chain(&finding.notes) {
            messages.insert((&finding.message, finding.rule.as_deref()));
        }
    }
    for (message, rule) in messages {
        mark_drawn(&mut templates, message, Evidence::Message { rule });
    }
    for quotation in quotations(workspace) {
        mark_drawn(&mut templates, &quotation, Evidence::Quotation);
        // A title has a capital that its template lacks.
        if quotation.starts_with(|first: char| first.is_ascii_uppercase()) {
            mark_drawn(&mut templates, &(quotation[..1].to_lowercase() + &quotation[1..]), Evidence::Quotation);
        }
    }

    let undrawn = templates.iter().filter(|template| !template.is_drawn);
    let mut sites = Vec::from_iter(undrawn.flat_map(|template| template.sites.clone()));
    sites.sort();
    if sites.is_empty() {
        Ok(())
    } else {
        Err(format!("no test draws these {}:\n{}", sites.len(), sites.join("\n")).into())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Evidence<'r> {
    /// Exactly what the binary said.
    Message { rule: Option<&'r str> },
    /// A line of a Rust test, which may have more around a message.
    Quotation,
}

fn mark_drawn(templates: &mut [Template], text: &str, evidence: Evidence) {
    let mut unclaimed = text.to_owned();
    let mut accepts_short = evidence != Evidence::Quotation;
    // The same words under several rules are several templates, and all of them see the same text.
    for alike in templates.chunk_by_mut(|first, second| first.pieces == second.pieces) {
        let mut claimed = Vec::new();
        for template in alike {
            let is_too_short = template.is_short && !template.is_whole_message && !accepts_short;
            if !is_too_short && let Some(ranges) = template.find_in(&unclaimed, evidence) {
                template.is_drawn = true;
                claimed = ranges;
            }
        }
        for range in claimed {
            accepts_short = true;
            // The space or comma between two `{}`s may have been found inside the phrase that fills one.
            if unclaimed[range.clone()].contains(char::is_alphabetic) {
                unclaimed.replace_range(range.clone(), &"\0".repeat(range.len()));
            }
        }
    }
}

impl Template {
    /// Where its pieces stand in the text, in order.
    fn find_in(&self, text: &str, evidence: Evidence) -> Option<Vec<Range<usize>>> {
        if let Evidence::Message { rule } = evidence
            && self.rule.is_some()
            && self.rule.as_deref() != rule
        {
            return None;
        }
        let is_anchored = self.is_whole_message && evidence != Evidence::Quotation;
        let mut ranges = Vec::new();
        let mut from = 0;
        for (index, piece) in self.pieces.iter().enumerate() {
            let is_first = index == 0;
            let is_last = index + 1 == self.pieces.len();
            if piece.is_empty() {
                continue;
            }
            let fits = |range: &Range<usize>| {
                let starts_well = if is_anchored { range.start == 0 } else { !splits_word(text, range.start) };
                let ends_well = if is_anchored { range.end == text.len() } else { !splits_word(text, range.end) };
                (starts_well || !is_first) && (ends_well || !is_last)
            };
            let occurrences = text[from..].match_indices(piece.as_str());
            let range = occurrences.map(|(at, _)| from + at..from + at + piece.len()).find(fits)?;
            from = range.end;
            ranges.push(range);
        }
        Some(ranges)
    }
}

fn splits_word(text: &str, at: usize) -> bool {
    text[..at].ends_with(char::is_alphanumeric) && text[at..].starts_with(char::is_alphanumeric)
}

/// In the order in which they may claim text: the longer first.
fn templates(workspace: &Path) -> Vec<Template> {
    let mut by_pieces = BTreeMap::new();
    for path in reporting_files(workspace) {
        let strings = rust_strings::read(&path);
        let is_beyond_a_unit = CRATES_BEYOND_A_UNIT.iter().any(|folder| path.starts_with(workspace.join(folder)));
        let has_messages = strings.iter().any(|string| string.role == Role::Message);
        for string in strings {
            let pieces = pieces_of(&string.text);
            let word_count = pieces.iter().flat_map(|piece| piece.split(' ')).filter(|word| is_word(word)).count();
            let is_wanted = match string.role {
                Role::Message => word_count > 0,
                // Elsewhere, a lone word is more likely a name.
                Role::Choice if has_messages => word_count > 0,
                Role::Choice | Role::Other => word_count > 0 && is_prose(&string.text),
                Role::Test | Role::Internal => false,
            };
            if !is_wanted {
                continue;
            }
            let new = Template {
                pieces: pieces.clone(),
                is_whole_message: true,
                rule: string.rule.clone(),
                is_short: word_count < MIN_QUOTED_WORDS && !is_beyond_a_unit,
                sites: Vec::new(),
                is_drawn: false,
            };
            let template = by_pieces.entry((pieces, string.rule)).or_insert(new);
            template.is_whole_message &= string.role == Role::Message;
            let path = path.strip_prefix(workspace).unwrap().display();
            template.sites.push(format!("{path}:{}: {}", string.line, string.text));
        }
    }
    let mut templates = Vec::from_iter(by_pieces.into_values());
    templates.sort_by_key(|template| Reverse(template.pieces.concat().len()));
    templates
}

/// The source of each crate that can make a finding, without its tests and the catalog's explanations.
fn reporting_files(workspace: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for manifest in files_in(workspace, "crates/*/Cargo.toml") {
        if std::fs::read_to_string(&manifest).unwrap().contains("ctyck-diagnostics") {
            files.extend(files_in(manifest.parent().unwrap(), "src/**/*.rs"));
        }
    }
    let catalog = workspace.join("crates/diagnostics/src/catalog");
    files.retain(|path| !path.starts_with(&catalog) && !path.ends_with("tests.rs"));
    files
}

/// The lines of the strings and snapshots of the Rust tests.
fn quotations(workspace: &Path) -> BTreeSet<String> {
    let mut texts = Vec::new();
    for path in files_in(workspace, "crates/*/**/*.rs") {
        let inside = path.strip_prefix(workspace).unwrap();
        let is_test_file = inside.iter().any(|part| part == "tests" || part == "tests.rs");
        let strings = rust_strings::read(&path).into_iter();
        texts.extend(strings.filter(|string| is_test_file || string.role == Role::Test).map(|string| string.text));
    }
    for path in files_in(workspace, "crates/*/**/*.snap") {
        texts.push(std::fs::read_to_string(path).unwrap());
    }
    texts.iter().flat_map(|text| text.lines()).filter(|line| line.contains(' ')).map(str::to_owned).collect()
}

/// Splits a format string at its `{…}`s.
fn pieces_of(format: &str) -> Vec<String> {
    let mut pieces = vec![String::new()];
    let mut rest = format;
    while let Some(character) = rest.chars().next() {
        let placeholder = rest.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let placeholder = placeholder.filter(|(inside, _)| !inside.contains([' ', '\'', '{']));
        if let Some((_, after)) = placeholder {
            pieces.push(String::new());
            rest = after;
        } else {
            pieces.last_mut().unwrap().push(character);
            let is_doubled_brace = rest.starts_with("{{") || rest.starts_with("}}");
            rest = &rest[if is_doubled_brace { 2 } else { character.len_utf8() }..];
        }
    }
    pieces
}

fn is_word(text: &str) -> bool {
    let letters = text.trim_matches([',', ':', ';', '?', '\'']);
    !letters.is_empty() && letters.chars().all(|character| character.is_ascii_lowercase())
}

/// Tells a phrase from a name, and from C that is to be read or printed.
fn is_prose(text: &str) -> bool {
    text.contains(' ') && !text.contains('\n') && !text.ends_with(';')
}
