//! The comments that say a fall-through is meant, at each level of `-Wimplicit-fallthrough`.

use ctyck_source::{Loc, SourceMap};

/// Whether such a comment stands between the label and the token before it.
pub(crate) fn marks_fallthrough(sources: &SourceMap, label: Loc, level: u8) -> bool {
    let stands_before = |loc| {
        sources.text_at(loc).is_some_and(|(file, offset, _)| {
            comments_before(&file.text()[..offset as usize]).any(|comment| is_marker(comment, level))
        })
    };
    // A label that a macro writes may have the comment in the macro, or before its use.
    stands_before(label) || label.is_in_macro_body() && stands_before(sources.spelled_at(label))
}

/// The bodies of the comments at the end of the text, last first. Lines of directives are passed over.
fn comments_before(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let find_last = |text: &[u8], mark: &[u8; 2]| text.windows(2).rposition(|pair| pair == mark);
    std::iter::from_fn(move || {
        loop {
            let trimmed = text.trim_ascii_end();
            let has_line_end = text[trimmed.len()..].iter().any(|byte| matches!(byte, b'\n' | b'\r'));
            text = trimmed;
            if let Some(rest) = text.strip_suffix(b"*/") {
                let start = find_last(rest, b"/*")?;
                text = &rest[..start];
                return Some(&rest[start + 2..]);
            }
            if !has_line_end {
                return None;
            }
            let line_start = text.iter().rposition(|byte| matches!(byte, b'\n' | b'\r')).map_or(0, |end| end + 1);
            let line = &text[line_start..];
            if let Some(start) = find_last(line, b"//") {
                text = &text[..line_start + start];
                return Some(&line[start + 2..]);
            } else if let Some(rest) = text.strip_suffix(b"\\") {
                text = rest;
            } else if line.trim_ascii_start().starts_with(b"#") {
                text = &text[..line_start];
            } else {
                return None;
            }
        }
    })
}

fn is_marker(comment: &[u8], level: u8) -> bool {
    if str::from_utf8(comment).is_err() {
        return level == 1;
    }
    let is_for_lint = matches!(comment, b"-fallthrough" | b"@fallthrough@") || is_padded(comment, b"lint -fallthrough");
    let start = after_run(comment, BLANKS);
    match level {
        ..=1 => true,
        2 => mentions_falling(&comment.to_ascii_lowercase()),
        3 => is_for_lint || is_usual_phrase(comment),
        4 => is_for_lint || is_padded(start, b"FALLTHRU") || is_padded(start, b"FALLTHROUGH"),
        _ => false,
    }
}

const BLANKS: &[u8] = b" \t";

/// Whether the text is these words, and then only blanks.
fn is_padded(text: &[u8], words: &[u8]) -> bool {
    text.strip_prefix(words).is_some_and(|rest| after_run(rest, BLANKS).is_empty())
}

fn after_run<'t>(text: &'t [u8], of: &[u8]) -> &'t [u8] {
    &text[text.iter().take_while(|byte| of.contains(byte)).count()..]
}

fn after_any<'t>(text: &'t [u8], prefixes: &[&[u8]]) -> Option<&'t [u8]> {
    prefixes.iter().find_map(|prefix| text.strip_prefix(*prefix))
}

fn mentions_falling(text: &[u8]) -> bool {
    (0..text.len()).filter_map(|at| text[at..].strip_prefix(b"fall")).any(|rest| {
        let rest = after_run(rest.strip_prefix(b"s").unwrap_or(rest), b" \t-");
        after_any(rest, &[b"through", b"thru"]).is_some()
    })
}

/// The words of the usual phrase, in one style of capitals.
struct PhraseStyle {
    openings: &'static [&'static [u8]],
    fall: &'static [u8],
    plural: &'static [u8],
    through: &'static [&'static [u8]],
}

const PHRASE_STYLES: [PhraseStyle; 3] = [
    PhraseStyle {
        openings: &[b"ELSE ", b"ELSE, ", b"INTENTIONAL ", b"INTENTIONALLY "],
        fall: b"FALL",
        plural: b"S ",
        through: &[b"THROUGH", b"THRU"],
    },
    PhraseStyle {
        openings: &[b"Else ", b"Else, ", b"Intentional ", b"Intentionally "],
        fall: b"Fall",
        plural: b"s ",
        through: &[b"Through", b"Thru", b"through", b"thru"],
    },
    PhraseStyle {
        openings: &[
            b"Else ",
            b"Else, ",
            b"else ",
            b"else, ",
            b"Intentional ",
            b"Intentionally ",
            b"intentional ",
            b"intentionally ",
        ],
        fall: b"fall",
        plural: b"s ",
        through: &[b"through", b"thru"],
    },
];

impl PhraseStyle {
    /// What follows the phrase, if the text starts with it.
    fn strip<'t>(&self, text: &'t [u8]) -> Option<&'t [u8]> {
        let text = after_any(text, self.openings).unwrap_or(text);
        let text = text.strip_prefix(self.fall)?;
        let text = after_any(text, &[self.plural, b" ", b"-"]).unwrap_or(text);
        after_any(text, self.through)
    }
}

/// As in `Else, falls through - see below.`
fn is_usual_phrase(comment: &[u8]) -> bool {
    const FILLER: &[u8] = b" \t.!";
    let text = after_run(comment, FILLER);
    PHRASE_STYLES.iter().filter_map(|style| style.strip(text)).any(|rest| match after_run(rest, FILLER) {
        [] => true,
        [b'-', remark @ ..] => !remark.contains(&b'\n') && !remark.contains(&b'\r'),
        _ => false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_takes_fewer_comments() {
        let highest_level = |comment: &str| (1..=5).rfind(|&level| is_marker(comment.as_bytes(), level));
        assert_eq!(highest_level(" no break "), Some(1));
        assert_eq!(highest_level(" we FALL  thru here "), Some(2));
        assert_eq!(highest_level(" FALL through "), Some(2));
        assert_eq!(highest_level(" Else, falls through - see below "), Some(3));
        assert_eq!(highest_level(" Fall-Thru! "), Some(3));
        assert_eq!(highest_level(" FALLTHROUGH "), Some(4));
        assert_eq!(highest_level("-fallthrough"), Some(4));
    }

    #[test]
    fn finds_the_comments_after_the_last_token() {
        let text = b"/* a */ f(); // b\r\n#endif\n  /* c *//* d */ ";
        assert_eq!(Vec::from_iter(comments_before(text)), [b" d ".as_slice(), b" c ", b" b"]);
    }
}
