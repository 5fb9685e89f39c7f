//! Many findings in few lines: `--summary`, and the groups that a terminal gets.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use ctyck_diagnostics::catalog::{IMPLICIT_FUNCTION_DECLARATION, INCOMPLETE_TYPE, UNDECLARED, UNKNOWN_TYPE};
use ctyck_diagnostics::render::visible;
use ctyck_diagnostics::{Finding, Rule};

/// Fewer findings with one cause are each shown.
const MIN_GROUP: usize = 5;
const PLACES_SHOWN: usize = 3;

/// Their messages name the cause, though they may have no note that points to it.
const NAME_THEIR_CAUSE: [&Rule; 4] = [UNDECLARED, UNKNOWN_TYPE, IMPLICIT_FUNCTION_DECLARATION, INCOMPLETE_TYPE];

/// A finding, and what is to be said of the others that have its cause.
pub struct Group<'f> {
    pub first: &'f Finding,
    pub others: Option<String>,
}

/// Two findings have one cause if they say the same, and point to the same declaration or macro.
pub fn grouped_by_cause(findings: &[Finding]) -> Vec<Group<'_>> {
    let cause = |finding: &Finding| {
        let note = finding.notes.last().map(|note| note.place.to_string());
        let has_cause = note.is_some() || NAME_THEIR_CAUSE.iter().any(|rule| rule.name == finding.name());
        has_cause.then(|| (finding.message.clone(), note))
    };
    let mut by_cause = HashMap::<_, Vec<&Finding>>::new();
    for finding in findings {
        if let Some(cause) = cause(finding) {
            by_cause.entry(cause).or_default().push(finding);
        }
    }
    let mut groups = Vec::new();
    for finding in findings {
        match cause(finding).map(|cause| &by_cause[&cause][..]) {
            Some(all @ [first, others @ ..]) if all.len() >= MIN_GROUP => {
                if std::ptr::eq(*first, finding) {
                    groups.push(Group { first, others: Some(describe_others(others)) });
                }
            }
            _ => groups.push(Group { first: finding, others: None }),
        }
    }
    groups
}

fn describe_others(others: &[&Finding]) -> String {
    let places = Vec::from_iter(others.iter().take(PLACES_SHOWN).map(|finding| finding.place.to_string()));
    let rest = others.len() - places.len();
    format!("the same at {} and {rest} more: {} in all", places.join(", "), others.len() + 1)
}

pub fn summary(findings: &[Finding]) -> String {
    let by_rule = table("by warning or error", findings.iter().map(|finding| finding.name().to_owned()));
    let by_file = table("by file", findings.iter().map(|finding| finding.place.path.display().to_string()));
    by_rule + &by_file
}

/// The most frequent first.
fn table(title: &str, keys: impl Iterator<Item = String>) -> String {
    let mut counts = BTreeMap::<String, usize>::new();
    for key in keys {
        *counts.entry(key).or_default() += 1;
    }
    let mut rows = Vec::from_iter(counts);
    rows.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut text = if rows.is_empty() { String::new() } else { format!("{title}:\n") };
    for (key, count) in rows {
        _ = writeln!(text, "{count:7}  {}", visible(&key));
    }
    text
}
