//! Gives a `switch` on an enum the cases that it lacks.

use ctyck_diagnostics::Finding;
use ctyck_diagnostics::catalog::{SWITCH, SWITCH_ENUM};
use rustc_hash::FxHashSet;

use super::{QuickFix, line_end, range_in};
use crate::completion::unhandled_enumerators;
use crate::document::Document;
use crate::index::View;
use crate::probe::{Before, Prober};
use crate::text::{Lexeme, code, partners};

pub(super) fn fix(view: &View, prober: &mut Prober, document: &Document, finding: &Finding) -> Option<QuickFix> {
    if finding.name() != SWITCH.name && finding.name() != SWITCH_ENUM.name {
        return None;
    }
    let text = document.text.as_bytes();
    let lexemes = Vec::from_iter(code(text, 0));
    let keyword = lexemes.partition_point(|lexeme| lexeme.start < range_in(document, &finding.place).start);
    lexemes.get(keyword).filter(|lexeme| lexeme.is("switch"))?;
    let open = keyword + lexemes[keyword..].iter().position(|lexeme| lexeme.is("{"))?;
    let close = partners(&lexemes)[open]?;

    let before = Before::new(&text[..lexemes[close].start], lexemes.iter().copied());
    let mut missing = prober.at_cursor(view, document, &before, 0, |at| unhandled_enumerators(at.cursor?))??;
    let mut values = FxHashSet::default();
    missing.retain(|enumerator| values.insert(enumerator.value));
    let title = match missing[..] {
        [] => return None,
        [only] => format!("Add 'case {}'", only.name),
        _ => format!("Add {} missing cases", missing.len()),
    };

    // They go first, where no earlier case can fall into them.
    let first_label = lexemes[open..close].iter().find(|lexeme| lexeme.is("case") || lexeme.is("default"));
    let anchor = first_label.unwrap_or(&lexemes[close]);
    let indent = indentation(text, anchor);
    let step = if indent.contains('\t') { "\t" } else { "    " };
    let newline = line_end(document);
    let mut added =
        String::from_iter(missing.iter().map(|enumerator| format!("case {}:{newline}{indent}", enumerator.name)));
    added += &format!("{step}break;{newline}{indent}");
    let edits = vec![(anchor.start..anchor.start, added)];
    Some(QuickFix { title, finding: finding.clone(), edits, is_certain: false })
}

/// Of the lexeme's line.
fn indentation(text: &[u8], lexeme: &Lexeme) -> String {
    let line_start = memchr::memrchr2(b'\n', b'\r', &text[..lexeme.start]).map_or(0, |end| end + 1);
    text[line_start..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).map(|&byte| char::from(byte)).collect()
}
