//! Silences a warning with a comment on a line of its own, above the warning's.

use ctyck_diagnostics::Finding;

use super::{QuickFix, line_end};
use crate::document::Document;

pub(super) fn fix(document: &Document, finding: &Finding) -> Option<QuickFix> {
    let place = &finding.place;
    let text = place.file_text();
    let line_start = place.range().start + 1 - place.column as usize;
    let continues_line = text[..line_start].trim_ascii_end().ends_with(b"\\");
    if !finding.can_be_silenced() || continues_line {
        return None;
    }
    let line = place.line_text();
    let indent = String::from_utf8_lossy(&line[..line.len() - line.trim_ascii_start().len()]);
    let words = format!("ctyck: ignore[{}]", finding.name());
    // C90 has no `//`, so a file that does without gets none.
    let has_line_comments = text.windows(3).any(|three| three == b"// ");
    let comment = if has_line_comments { format!("// {words}") } else { format!("/* {words} */") };
    let at = line_start + document.mark_len();
    Some(QuickFix {
        title: format!("Ignore this '{}' warning with a comment", finding.name()),
        finding: finding.clone(),
        edits: vec![(at..at, format!("{indent}{comment}{}", line_end(document)))],
        is_certain: false,
    })
}
