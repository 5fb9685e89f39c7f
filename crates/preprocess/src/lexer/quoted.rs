//! Character constants, string literals and header names (C17 6.4.4.4, 6.4.5, 6.4.7).

use ctyck_diagnostics::{Class, catalog};
use ctyck_source::{Spelling, Token, TokenFlags, TokenKind};
use ctyck_target::Dialect;

use super::vector::find_any;
use super::{Lexer, Lexicon};

/// Whether `word` makes one token with the quote after it.
pub(super) fn is_prefix(dialect: &Dialect, word: &[u8], quote: u8) -> bool {
    let is_gnu99 = dialect.gnu && dialect.c99();
    match (word, quote) {
        (b"L", b'"' | b'\'') => true,
        (b"u" | b"U", b'"' | b'\'') | (b"u8", b'"') => dialect.c11() || is_gnu99,
        (b"u8", b'\'') => dialect.c23(),
        (b"R" | b"LR" | b"uR" | b"UR" | b"u8R", b'"') => is_gnu99,
        _ => false,
    }
}

impl Lexer {
    /// The literal that starts at `start` and has its opening quote at `open`.
    pub(super) fn quoted(&mut self, lexicon: &mut Lexicon, start: usize, open: usize, flags: TokenFlags) -> Token {
        let text = self.file.padded_text();
        if text[start..open].ends_with(b"R") {
            return self.raw_string(lexicon, start, open, flags);
        }
        let quote = text[open];
        let len = self.file.text().len();
        let mut at = open + 1;
        let kind = loop {
            at = find_any(text, at, [quote, b'\\', b'\n', b'\r', b'?']);
            let is_escape = text[at] == b'\\';
            if self.is_unclean_at(lexicon, at) || is_escape && self.is_unclean_at(lexicon, at + 1) {
                return self.spliced(lexicon, start, flags);
            }
            match text[at] {
                b'\n' | b'\r' => break TokenKind::UnclosedQuote,
                0 if at >= len => break TokenKind::UnclosedQuote,
                b'\\' if at + 1 < len => at += 2,
                b'?' if text[at + 1] == b'?' => {
                    self.warn_of_trigraph(lexicon, at);
                    at += 1;
                }
                b'\\' | b'?' | 0 => at += 1,
                _ => {
                    at += 1;
                    break if quote == b'"' { TokenKind::String } else { TokenKind::Character };
                }
            }
        };
        self.spelled(lexicon, kind, start, at, flags)
    }

    /// `R"delimiter(…)delimiter"`, which GNU C takes from C++.
    #[cold]
    fn raw_string(&mut self, lexicon: &mut Lexicon, start: usize, open: usize, flags: TokenFlags) -> Token {
        const MAX_DELIMITER: usize = 16;
        let rest = &self.file.text()[open + 1..];
        let in_delimiter = |byte: &&u8| byte.is_ascii_graphic() && !b"()\\".contains(byte);
        let (delimiter, body) = rest.split_at(rest.iter().take(MAX_DELIMITER).take_while(in_delimiter).count());
        let closer = [b")", delimiter, b"\""].concat();
        let (end, fault) = match (body.first(), memchr::memmem::find(body, &closer)) {
            (Some(b'('), Some(len)) => {
                let end = open + 1 + delimiter.len() + len + closer.len();
                return self.spelled(lexicon, TokenKind::String, start, end, flags);
            }
            (Some(b'('), None) => (self.file.text().len(), "unterminated raw string"),
            _ => (
                memchr::memchr(b'"', rest).map_or(self.file.text().len(), |len| open + len + 2),
                "invalid raw string delimiter: it must be at most 16 plain characters before a '('",
            ),
        };
        lexicon.report(Class::Error, catalog::SOURCE_TEXT, self.loc_at(start), format_args!("{fault}"));
        self.token(TokenKind::String, start, end, flags).with_spelling(Spelling::new(b"\"\""))
    }

    /// The end of the token that holds the quote at `at`, in a line that is being skipped.
    pub(super) fn skipped_quote_end(&mut self, lexicon: &mut Lexicon, at: usize) -> usize {
        // The quote may be a digit separator or open a raw string: the word before it decides.
        let before = &self.file.text()[..at];
        self.at = at - before.iter().rev().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
        while self.at <= at {
            lexicon.quietly(|lexicon| self.next(lexicon));
        }
        self.at
    }

    /// A header name that stands next, with its quotes or angle brackets, as a string. It has no escapes or comments.
    pub fn header_name(&mut self, lexicon: &mut Lexicon) -> Option<Token> {
        let close = match self.skip_blank(lexicon) {
            b'<' => b'>',
            b'"' => b'"',
            _ => return None,
        };
        let text = self.file.padded_text();
        let start = self.at;
        let stop = find_any(text, start + 1, [close, b'\\', b'?', b'\n', b'\r']);
        let flags = std::mem::take(&mut self.flags);
        if text[stop] == close {
            return Some(self.spelled(lexicon, TokenKind::String, start, stop + 1, flags));
        }
        const MAX_PATH: usize = 4096;
        let (clean, ends) = self.clean_copy(lexicon, start, MAX_PATH);
        let last = 1 + memchr::memchr(close, &clean[1..])?;
        Some(self.token(TokenKind::String, start, ends[last], flags).with_spelling(Spelling::new(&clean[..=last])))
    }
}
