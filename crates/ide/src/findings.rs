//! How a finding is shown in an editor.

use ctyck_diagnostics::{Finding, Place};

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

/// Its notes and then its include stack, each place with its message.
pub fn related_places(finding: &Finding) -> impl Iterator<Item = (&Place, &str)> {
    let notes = finding.notes.iter().map(|note| (&note.place, note.message.as_str()));
    notes.chain(finding.included_from.iter().map(|place| (place, "included from here")))
}
