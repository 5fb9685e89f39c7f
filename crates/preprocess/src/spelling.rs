//! Tokens back into text.

use std::fmt;

use ctyck_source::{Keyword, Token, TokenFlags, TokenKind};

pub(crate) const SPACING: TokenFlags = TokenFlags::STARTS_LINE.union(TokenFlags::FOLLOWS_SPACE);

pub(crate) fn spelling(token: Token) -> &'static [u8] {
    let punctuator = match token.kind {
        TokenKind::Identifier => return token.name().as_bytes(),
        TokenKind::Eof | TokenKind::PragmaPack => "",
        kind if !token.flags.contains(TokenFlags::DIGRAPH) => match kind.punctuator() {
            Some(text) => text,
            None => return token.spelling().as_bytes(),
        },
        TokenKind::LeftBracket => "<:",
        TokenKind::RightBracket => ":>",
        TokenKind::LeftBrace => "<%",
        TokenKind::RightBrace => "%>",
        TokenKind::Hash => "%:",
        _ => "%:%:",
    };
    punctuator.as_bytes()
}

/// Adds a token to a text, after one space if white space came before it.
pub(crate) fn append_spaced(text: &mut Vec<u8>, token: Token) {
    if token.flags.intersects(SPACING) && !text.is_empty() {
        text.push(b' ');
    }
    text.extend(spelling(token));
}

pub(crate) fn join(tokens: &[Token]) -> Vec<u8> {
    let mut text = Vec::new();
    for &token in tokens {
        append_spaced(&mut text, token);
    }
    text
}

/// A string literal that holds `text`.
pub(crate) fn quote(text: &[u8]) -> Vec<u8> {
    let mut literal = Vec::with_capacity(text.len() + 2);
    literal.push(b'"');
    append_escaped(&mut literal, text);
    literal.push(b'"');
    literal
}

pub(crate) fn append_escaped(literal: &mut Vec<u8>, text: &[u8]) {
    for &byte in text {
        match byte {
            b'"' | b'\\' => literal.extend([b'\\', byte]),
            b'\n' => literal.extend(b"\\n"),
            _ => literal.push(byte),
        }
    }
}

/// What a string literal holds, with `\"` and `\\` undone (C17 6.10.9p1).
pub(crate) fn unquote(literal: &[u8]) -> Vec<u8> {
    let start = memchr::memchr(b'"', literal).map_or(0, |open| open + 1);
    let mut bytes = literal[start..literal.len() - 1].iter().copied().peekable();
    let mut text = Vec::new();
    while let Some(byte) = bytes.next() {
        let escaped = bytes.next_if(|next| byte == b'\\' && matches!(next, b'"' | b'\\'));
        text.push(escaped.unwrap_or(byte));
    }
    text
}

/// A token in a message.
pub(crate) struct Shown(pub Token);

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0.kind {
            TokenKind::Eof => f.write_str("the end of the line"),
            _ if is_failed_call(&self.0) => f.write_str("a call of a macro that has an error"),
            _ => write!(f, "'{}'", String::from_utf8_lossy(spelling(self.0))),
        }
    }
}

/// The token stands for a call of a macro whose error has been reported.
pub(crate) fn is_failed_call(token: &Token) -> bool {
    token.kind == TokenKind::Identifier && token.name() == Keyword::Skipped.name()
}
