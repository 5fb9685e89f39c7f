//! Tells a file's code from its comments and literals, without preprocessing it.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Piece {
    /// An identifier or a number.
    Word,
    Literal,
    Comment,
    /// One byte of punctuation.
    Mark(u8),
    /// Unless a backslash comes before it.
    LineEnd,
}

/// The pieces of a text, each with its bytes. A literal that is not closed ends with its line.
pub fn pieces(text: &[u8]) -> impl Iterator<Item = (Piece, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let (piece, len) = first_piece(text.get(at..).filter(|rest| !rest.is_empty())?);
            at += len;
            if let Some(piece) = piece {
                return Some((piece, at - len..at));
            }
        }
    })
}

/// `None` for white space.
fn first_piece(text: &[u8]) -> (Option<Piece>, usize) {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..);
    let line_len = || memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
    match text {
        [b'\\', b'\r', b'\n', ..] => (None, 3),
        [b'\\', b'\n' | b'\r', ..] => (None, 2),
        [b'\r', b'\n', ..] => (Some(Piece::LineEnd), 2),
        [b'\n' | b'\r', ..] => (Some(Piece::LineEnd), 1),
        [b'/', b'/', ..] => (Some(Piece::Comment), line_len()),
        [b'/', b'*', rest @ ..] => {
            (Some(Piece::Comment), memchr::memmem::find(rest, b"*/").map_or(text.len(), |end| end + 4))
        }
        [b'"' | b'\'', ..] => (Some(Piece::Literal), literal_len(text)),
        [first, ..] if is_word(first) => (Some(Piece::Word), text.iter().take_while(|byte| is_word(byte)).count()),
        [first, ..] if !first.is_ascii_whitespace() => (Some(Piece::Mark(*first)), 1),
        _ => (None, 1),
    }
}

fn literal_len(text: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = text.get(at).filter(|byte| !matches!(byte, b'\n' | b'\r')) {
        at += if byte == b'\\' { 2 } else { 1 };
        if byte == text[0] {
            break;
        }
    }
    at.min(text.len())
}
