//! Warnings on the characters of a file, whatever tokens or comments they are in: white space and Unicode's controls.

use ctyck_diagnostics::{Diagnostics, catalog, warning};
use ctyck_source::Loc;

/// `start` is the location of the text's first byte.
pub(crate) fn check(text: &[u8], start: Loc, diagnostics: &Diagnostics) {
    // Each directional control starts with this byte, which most files do not have.
    let may_have_controls = diagnostics.may_warn(catalog::BIDI_CHARS) && memchr::memchr(0xe2, text).is_some();
    let checks_space =
        diagnostics.may_warn(catalog::TRAILING_WHITESPACE) || diagnostics.may_warn(catalog::LEADING_WHITESPACE);
    if !may_have_controls && !checks_space {
        return;
    }
    let mut offset = 0;
    for end in memchr::memchr2_iter(b'\n', b'\r', text).chain([text.len()]) {
        let line = &text[offset..end];
        let loc = start.offset(offset as u32);
        if checks_space {
            check_indentation(line, loc, diagnostics);
            check_line_end(line, loc, diagnostics);
        }
        if may_have_controls && !line.is_ascii() {
            check_directions(line, loc, diagnostics);
        }
        offset = end + 1;
    }
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0b | 0x0c)
}

fn check_indentation(line: &[u8], loc: Loc, diagnostics: &Diagnostics) {
    const TAB_WIDTH: usize = 8;
    let Some(width) = line.iter().position(|&byte| !is_space(byte)) else { return };
    let indentation = &line[..width];
    let tabs = indentation.iter().take_while(|&&byte| byte == b'\t').count();
    let only_spaces = |bytes: &[u8]| bytes.iter().all(|&byte| byte == b' ');
    let wanted = match diagnostics.level(catalog::LEADING_WHITESPACE) {
        1 if !only_spaces(indentation) => "spaces",
        2 if !only_spaces(&indentation[tabs..]) || width - tabs >= TAB_WIDTH => "tabs",
        3 if indentation.iter().any(|byte| matches!(byte, 0x0b | 0x0c)) => "spaces and tabs",
        _ => return,
    };
    warning!(diagnostics, LEADING_WHITESPACE, loc, "wrong indentation: it should be made of {wanted}");
}

fn check_line_end(line: &[u8], loc: Loc, diagnostics: &Diagnostics) {
    let counts_any = diagnostics.level(catalog::TRAILING_WHITESPACE) > 1;
    let is_counted = |byte: u8| if counts_any { is_space(byte) } else { matches!(byte, b' ' | b'\t') };
    let end = line.iter().rposition(|&byte| !is_counted(byte)).map_or(0, |last| last + 1);
    if end < line.len() {
        warning!(diagnostics, TRAILING_WHITESPACE, loc.offset(end as u32), "white space at the end of the line");
    }
}

/// Unicode's Standard Annex 9 has the rules for pairs.
fn check_directions(line: &[u8], loc: Loc, diagnostics: &Diagnostics) {
    const MAX_DEPTH: usize = 125;
    let is_isolate = |control: char| control >= '\u{2066}';
    let mut open = Vec::new();
    let mut first = None;
    for at in memchr::memchr_iter(0xe2, line) {
        let Some(control) = line.get(at..at + 3).and_then(|bytes| str::from_utf8(bytes).ok()?.chars().next()) else {
            continue;
        };
        match control {
            '\u{202a}' | '\u{202b}' | '\u{202d}' | '\u{202e}' | '\u{2066}'..='\u{2068}' => open.push((at, control)),
            '\u{202c}' => {
                open.pop_if(|&mut (_, opener)| !is_isolate(opener));
            }
            '\u{2069}' => {
                // It ends the embeddings within its isolate too.
                if let Some(isolate) = open.iter().rev().take(MAX_DEPTH).position(|&(_, opener)| is_isolate(opener)) {
                    open.truncate(open.len() - 1 - isolate);
                }
            }
            '\u{200e}' | '\u{200f}' => {}
            _ => continue,
        }
        first.get_or_insert((at, control));
    }
    let reports_any = diagnostics.level(catalog::BIDI_CHARS) > 1;
    let found = if reports_any { first } else { open.first().copied() };
    if let Some((at, control)) = found {
        let code = u32::from(control);
        warning!(
            diagnostics,
            BIDI_CHARS,
            loc.offset(at as u32),
            "the invisible character U+{code:04X} changes the direction of the text, so the code may not be what it seems"
        );
    }
}
