//! Quick fixes: the fix-its of a document's findings.

use ctyck_diagnostics::{Edit, Finding, Place};

use crate::document::Document;
use crate::results::Results;

pub struct QuickFix {
    pub title: String,
    /// Its edits are the fix.
    pub finding: Finding,
}

/// The fixes for the findings at the places selected. There are none while the last check is of an older text.
pub fn quick_fixes(results: &Results, document: &Document, is_selected: impl Fn(&Place) -> bool) -> Vec<QuickFix> {
    let text = document.text.trim_start_matches('\u{feff}').as_bytes();
    let is_current = |finding: &Finding| finding.any_edits().iter().all(|edit| edit.place.file_text() == text);
    let fixable = results.fixable(&document.path);
    let offered = fixable.iter().filter(|finding| is_selected(&finding.place) && is_current(finding));
    offered.map(|finding| QuickFix { title: title(finding.any_edits()), finding: finding.clone() }).collect()
}

fn title(edits: &[Edit]) -> String {
    let title = Vec::from_iter(edits.iter().map(describe)).join(" and ");
    title[..1].to_uppercase() + &title[1..]
}

fn describe(edit: &Edit) -> String {
    let old = String::from_utf8_lossy(&edit.place.file_text()[edit.place.range()]);
    match (old.trim(), edit.replacement.trim()) {
        ("", new) => format!("insert '{new}'"),
        (old, "") => format!("remove '{old}'"),
        (old, new) => format!("change '{old}' to '{new}'"),
    }
}
