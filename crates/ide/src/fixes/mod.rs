//! Quick fixes: the fix-its of a document's findings, and those that take the index or a probe to work out.

mod ignore_comment;
mod missing_cases;
mod missing_include;

use std::ops::Range;

use ctyck_diagnostics::{Edit, Finding, Place};

use crate::document::Document;
use crate::index::View;
use crate::probe::Prober;
use crate::results::Results;

pub struct QuickFix {
    pub title: String,
    pub finding: Finding,
    /// Bytes of the document, and what takes their place.
    pub edits: Vec<(Range<usize>, String)>,
    pub is_certain: bool,
}

/// The fixes for the findings at the places selected. There are none while the last check is of an older text.
pub fn quick_fixes(
    view: &View,
    prober: &mut Prober,
    results: &Results,
    document: &Document,
    is_selected: impl Fn(&Place) -> bool,
) -> Vec<QuickFix> {
    let text = document.checked_text();
    let mut fixes = Vec::new();
    let mut comments = Vec::new();
    for finding in results.findings(&document.path).iter().filter(|finding| is_selected(&finding.place)) {
        let edits = finding.any_edits();
        if !edits.is_empty() && edits.iter().all(|edit| edit.place.file_text() == text) {
            fixes.push(QuickFix {
                title: title(edits),
                finding: finding.clone(),
                edits: edits.iter().map(|edit| (range_in(document, &edit.place), edit.replacement.clone())).collect(),
                is_certain: !finding.edits.is_empty(),
            });
        }
        if finding.place.file_text() == text {
            fixes.extend(missing_include::fixes(view, prober, document, finding));
            fixes.extend(missing_cases::fix(view, prober, document, finding));
            comments.extend(ignore_comment::fix(document, finding));
        }
    }
    fixes.append(&mut comments);
    fixes
}

fn range_in(document: &Document, place: &Place) -> Range<usize> {
    let range = place.range();
    range.start + document.mark_len()..range.end + document.mark_len()
}

/// The one that the document uses.
fn line_end(document: &Document) -> &'static str {
    if document.text.contains("\r\n") { "\r\n" } else { "\n" }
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
