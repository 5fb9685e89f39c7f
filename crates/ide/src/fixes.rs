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
    let is_current = |finding: &Finding| {
        finding.place.file_text() == text && finding.any_edits().iter().all(|edit| edit.place.file_text() == text)
    };
    let fixable = results.fixable(&document.path);
    let offered = fixable.iter().filter(|finding| is_selected(&finding.place) && is_current(finding));
    let with_edits = offered.clone().filter(|finding| !finding.any_edits().is_empty());
    let fixes = with_edits.map(|finding| QuickFix { title: title(finding.any_edits()), finding: finding.clone() });
    fixes.chain(offered.filter_map(ignore_comment)).collect()
}

/// A comment on a line of its own, above the warning's.
fn ignore_comment(finding: &Finding) -> Option<QuickFix> {
    let place = &finding.place;
    let text = place.file_text();
    let line_start = place.range().start + 1 - place.column as usize;
    let continues_line = text[..line_start].trim_ascii_end().ends_with(b"\\");
    if !finding.can_be_silenced() || continues_line {
        return None;
    }
    let line = place.line_text();
    let indent = String::from_utf8_lossy(&line[..line.len() - line.trim_ascii_start().len()]);
    let line_end = if text.contains(&b'\r') { "\r\n" } else { "\n" };
    let words = format!("ctyck: ignore[{}]", finding.name());
    // C90 has no `//`, so a file that does without gets none.
    let has_line_comments = text.windows(3).any(|three| three == b"// ");
    let comment = if has_line_comments { format!("// {words}") } else { format!("/* {words} */") };
    let edit = Edit::insertion(&place.moved_to(line_start as u32), format!("{indent}{comment}{line_end}"));
    let mut finding = finding.clone();
    finding.edits.clear();
    finding.guessed_edits = vec![edit];
    Some(QuickFix { title: format!("Ignore this '{}' warning with a comment", finding.name()), finding })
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
