//! The findings of many units as one list.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ctyck_diagnostics::catalog::MISSING_HEADER;
use ctyck_diagnostics::{Finding, Place, without_ignored};
use ctyck_host::paths;
use rustc_hash::FxHashMap;

use super::worker::Checked;

/// The findings that no unit shows alone. Units without a summary take no part.
pub fn check_across_files<'c>(units: impl IntoIterator<Item = &'c Checked>) -> Vec<Finding> {
    let summaries = Vec::from_iter(units.into_iter().filter_map(|unit| unit.summary.as_deref()));
    ctyck_link::check(&summaries)
}

/// A notice for each name under `distinct-types` that had no effect on any of the units.
pub fn notices_of_distinct_types(units: &[&Checked]) -> Vec<String> {
    let summaries = Vec::from_iter(units.iter().filter_map(|unit| unit.summary.as_deref()));
    let notice = |name| format!("the distinct type '{name}' has no effect: no checked file has a typedef of that name");
    ctyck_link::absent_distinct_types(&summaries).into_iter().map(notice).collect()
}

/// Keeps the order, and the first of the findings that say the same at the same place, with their highest severity.
/// Drops those that a comment silences.
pub fn merge<'f>(findings: impl IntoIterator<Item = &'f Finding>) -> Vec<Finding> {
    let mut file_of_path = FxHashMap::<&Path, usize>::default();
    let mut files = FxHashMap::<PathBuf, usize>::default();
    let mut seen = FxHashMap::default();
    let mut merged = Vec::<Finding>::new();
    for finding in findings {
        let place = &finding.place;
        let file = *file_of_path.entry(&place.path).or_insert_with(|| {
            let count = files.len();
            *files.entry(paths::canonical(&place.path)).or_insert(count)
        });
        let index = *seen.entry((file, place.line, place.column, &finding.message)).or_insert(merged.len());
        match merged.get_mut(index) {
            Some(first) => first.severity = first.severity.max(finding.severity),
            None => merged.push(finding.clone()),
        }
    }
    without_ignored(merged)
}

/// Keeps the first error for each header that is missing, with a note that counts the others.
pub fn group_missing_headers(findings: Vec<Finding>) -> Vec<Finding> {
    let mut grouped = Vec::<Finding>::with_capacity(findings.len());
    let mut firsts = FxHashMap::default();
    let mut others = BTreeMap::<usize, Vec<Place>>::new();
    for finding in findings {
        if finding.name() == MISSING_HEADER.name {
            let first = *firsts.entry(finding.message.clone()).or_insert(grouped.len());
            if first < grouped.len() {
                others.entry(first).or_default().push(finding.place);
                continue;
            }
        }
        grouped.push(finding);
    }
    for (first, mut places) in others {
        let message = match places.len() {
            1 => "it is also included here".to_owned(),
            count => format!("it is also included here, one of {count} more places"),
        };
        grouped[first] = grouped[first].clone().with_note(places.swap_remove(0), message);
    }
    grouped
}
