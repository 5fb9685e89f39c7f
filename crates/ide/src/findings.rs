//! How a finding is shown in an editor.

use ctyck_diagnostics::{Finding, Place};
use ctyck_host::paths;

/// What a finding says about the code under it, which an editor may fade or strike out.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Highlight {
    Unused,
    Deprecated,
}

pub fn highlight(finding: &Finding) -> Option<Highlight> {
    match finding.name() {
        "unused-variable" | "unused-function" | "unused-parameter" | "unused-label" => Some(Highlight::Unused),
        "deprecated-declarations" => Some(Highlight::Deprecated),
        _ => None,
    }
}

/// A finding in a built-in header is shown at the `#include` that led there.
pub fn shown_at(finding: &Finding) -> Option<&Place> {
    std::iter::once(&finding.place).chain(&finding.included_from).find(|place| !paths::is_pseudo(&place.path))
}

/// Its notes and then its include stack, each place with its message.
pub fn related_places(finding: &Finding) -> impl Iterator<Item = (&Place, &str)> {
    let notes = finding.notes.iter().map(|note| (&note.place, note.message.as_str()));
    notes.chain(finding.included_from.iter().map(|place| (place, "included from here")))
}
