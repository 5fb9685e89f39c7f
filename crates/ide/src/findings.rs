//! How a finding is shown in an editor.

use ctyck_diagnostics::catalog::{CONDITION, DIRECTIVE, MACRO_DEFINITION, MACRO_USE, SOURCE_TEXT, SYNTAX};
use ctyck_diagnostics::{Finding, Place, Severity};

/// What a finding says about the code under it, which an editor may fade or strike out.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Highlight {
    Unused,
    Deprecated,
}

pub fn highlight(finding: &Finding) -> Option<Highlight> {
    match finding.name() {
        "unused-variable" | "unused-function" | "unused-parameter" | "unused-label" | "unused-external" => {
            Some(Highlight::Unused)
        }
        "deprecated-declarations" => Some(Highlight::Deprecated),
        _ => None,
    }
}

/// Whether the text does not parse, as is usual while it is being typed.
pub(crate) fn is_syntax_error(finding: &Finding) -> bool {
    let rules = [SYNTAX, DIRECTIVE, CONDITION, MACRO_DEFINITION, MACRO_USE, SOURCE_TEXT];
    finding.severity == Severity::Error && rules.iter().any(|rule| rule.name == finding.name())
}

/// Its notes and then its include stack, each place with its message.
pub fn related_places(finding: &Finding) -> impl Iterator<Item = (&Place, &str)> {
    let notes = finding.notes.iter().map(|note| (&note.place, note.message.as_str()));
    notes.chain(finding.included_from.iter().map(|place| (place, "included from here")))
}
