//! Splits any bytes into words, literals, comments and punctuation. It needs no dialect, and reports nothing.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum LexemeKind {
    Word,
    Number,
    /// A string or a character, or what is left of one at the end of its line.
    Quoted,
    Comment,
    Punctuator,
}

#[derive(Clone, Copy)]
pub(crate) struct Lexeme<'t> {
    pub kind: LexemeKind,
    pub start: usize,
    pub text: &'t [u8],
    /// The offset of the `#` of the directive that it is in.
    pub directive: Option<usize>,
}

impl Lexeme<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is(&self, text: &str) -> bool {
        self.text == text.as_bytes()
    }

    pub fn is_word(&self) -> bool {
        self.kind == LexemeKind::Word
    }

    pub fn selects_member(&self) -> bool {
        self.is(".") || self.is("->")
    }
}

pub(crate) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

/// The word that holds a byte, or ends just before it.
pub(crate) fn word_at(text: &[u8], offset: usize) -> Option<Range<usize>> {
    let (before, after) = text.split_at_checked(offset)?;
    let start = offset - before.iter().rev().take_while(|&&byte| is_word_byte(byte)).count();
    let end = offset + after.iter().take_while(|&&byte| is_word_byte(byte)).count();
    (start < end && !text[start].is_ascii_digit()).then_some(start..end)
}

/// The lexemes from an offset on, which must lie between two.
pub(crate) fn lexemes(text: &[u8], from: usize) -> impl Iterator<Item = Lexeme<'_>> {
    let mut at = from;
    let mut starts_line = true;
    let mut directive = None;
    std::iter::from_fn(move || {
        loop {
            match text.get(at..)? {
                [] => return None,
                [b'\\', b'\r', b'\n', ..] | [0xef, 0xbb, 0xbf, ..] => at += 3,
                [b'\\', b'\n' | b'\r', ..] => at += 2,
                [b'\n' | b'\r', ..] => {
                    starts_line = true;
                    directive = None;
                    at += 1;
                }
                [..=b' ', ..] => at += 1,
                _ => break,
            }
        }
        let (kind, len) = measure(&text[at..]);
        if starts_line && text[at] == b'#' {
            directive = Some(at);
        }
        starts_line &= kind == LexemeKind::Comment;
        let lexeme = Lexeme { kind, start: at, text: &text[at..at + len], directive };
        at += len;
        Some(lexeme)
    })
}

/// The lexemes but for the comments.
pub(crate) fn code(text: &[u8], from: usize) -> impl Iterator<Item = Lexeme<'_>> {
    lexemes(text, from).filter(|lexeme| lexeme.kind != LexemeKind::Comment)
}

/// The end of the last token of the directive that holds an offset.
pub(crate) fn directive_end(text: &[u8], from: usize) -> usize {
    let mut end = from;
    let mut last_token_end = from;
    for lexeme in lexemes(text, from) {
        if line_len(&text[end..lexeme.start]) < lexeme.start - end {
            break;
        }
        end = lexeme.end();
        if lexeme.kind != LexemeKind::Comment {
            last_token_end = end;
        }
    }
    last_token_end
}

fn measure(text: &[u8]) -> (LexemeKind, usize) {
    let punctuator = |len| (LexemeKind::Punctuator, len);
    match text {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (LexemeKind::Number, number_len(text)),
        [first, ..] if is_word_byte(*first) => {
            (LexemeKind::Word, text.iter().take_while(|&&byte| is_word_byte(byte)).count())
        }
        [b'/', b'/', ..] => (LexemeKind::Comment, line_len(text)),
        [b'/', b'*', rest @ ..] => {
            (LexemeKind::Comment, memchr::memmem::find(rest, b"*/").map_or(text.len(), |len| len + 4))
        }
        [b'"' | b'\'', ..] => (LexemeKind::Quoted, quoted_len(text)),
        [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] | [b'.', b'.', b'.', ..] => punctuator(3),
        [b'-', b'>', ..] => punctuator(2),
        [first, b'=', ..] if b"+-*/%&|^<>=!".contains(first) => punctuator(2),
        [first, second, ..] if first == second && b"+-&|<>#".contains(first) => punctuator(2),
        _ => punctuator(1),
    }
}

fn number_len(text: &[u8]) -> usize {
    let continues = |pair: &[u8]| match *pair {
        [before, b'+' | b'-'] => b"eEpP".contains(&before),
        [_, byte] => is_word_byte(byte) || byte == b'.' || byte == b'\'',
        _ => false,
    };
    1 + text.windows(2).take_while(|pair| continues(pair)).count()
}

/// Up to the first end of a line that no backslash continues.
fn line_len(text: &[u8]) -> usize {
    let is_continued = |at: usize| {
        let before = &text[..at];
        before.ends_with(b"\\") || text[at] == b'\n' && before.ends_with(b"\\\r")
    };
    memchr::memchr2_iter(b'\n', b'\r', text).find(|&at| !is_continued(at)).unwrap_or(text.len())
}

fn quoted_len(text: &[u8]) -> usize {
    let mut at = 1;
    loop {
        match &text[at..] {
            [] | [b'\n' | b'\r', ..] => return at,
            [b'\\', b'\r', b'\n', ..] => at += 3,
            [b'\\', _, ..] => at += 2,
            [byte, ..] if *byte == text[0] => return at + 1,
            _ => at += 1,
        }
    }
}
