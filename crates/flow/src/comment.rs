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
    let Ok(comment) = str::from_utf8(comment) else { return level == 1 };
    let is_for_lint = matches!(comment, "-fallthrough" | "@fallthrough@")
        || comment.trim_end_matches([' ', '\t']) == "lint -fallthrough";
    match level {
        ..=1 => true,
        2 => mentions_falling(&comment.to_ascii_lowercase()),
        3 => is_for_lint || is_usual_phrase(comment),
        4 => is_for_lint || matches!(comment.trim_matches([' ', '\t']), "FALLTHRU" | "FALLTHROUGH"),
        _ => false,
    }
}

fn after_any<'t>(text: &'t str, prefixes: &[&str]) -> Option<&'t str> {
    prefixes.iter().find_map(|prefix| text.strip_prefix(prefix))
}

fn mentions_falling(text: &str) -> bool {
    text.match_indices("fall").any(|(at, word)| {
        let rest = &text[at + word.len()..];
        let rest = rest.strip_prefix('s').unwrap_or(rest).trim_start_matches([' ', '\t', '-']);
        after_any(rest, &["through", "thru"]).is_some()
    })
}

/// The words of the usual phrase, in one style of capitals.
struct PhraseStyle {
    openings: &'static [&'static str],
    fall: &'static str,
    plural: &'static str,
    through: &'static [&'static str],
}

const PHRASE_STYLES: [PhraseStyle; 3] = [
    PhraseStyle {
        openings: &["ELSE ", "ELSE, ", "INTENTIONAL ", "INTENTIONALLY "],
        fall: "FALL",
        plural: "S ",
        through: &["THROUGH", "THRU"],
    },
    PhraseStyle {
        openings: &["Else ", "Else, ", "Intentional ", "Intentionally "],
        fall: "Fall",
        plural: "s ",
        through: &["Through", "Thru", "through", "thru"],
    },
    PhraseStyle {
        openings: &[
            "Else ",
            "Else, ",
            "else ",
            "else, ",
            "Intentional ",
            "Intentionally ",
            "intentional ",
            "intentionally ",
        ],
        fall: "fall",
        plural: "s ",
        through: &["through", "thru"],
    },
];

impl PhraseStyle {
    /// What follows the phrase, if the text starts with it.
    fn strip<'t>(&self, text: &'t str) -> Option<&'t str> {
        let text = after_any(text, self.openings).unwrap_or(text);
        let text = text.strip_prefix(self.fall)?;
        let text = after_any(text, &[self.plural, " ", "-"]).unwrap_or(text);
        after_any(text, self.through)
    }
}

/// As in `Else, falls through - see below.`
fn is_usual_phrase(comment: &str) -> bool {
    const FILLER: [char; 4] = [' ', '\t', '.', '!'];
    let text = comment.trim_start_matches(FILLER);
    PHRASE_STYLES.iter().filter_map(|style| style.strip(text)).any(|rest| {
        let rest = rest.trim_start_matches(FILLER);
        rest.is_empty() || rest.starts_with('-') && !rest.contains(['\n', '\r'])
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
