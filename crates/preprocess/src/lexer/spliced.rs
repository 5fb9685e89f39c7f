//! Trigraphs and line splices: translation phases 1 and 2 (C17 5.1.1.2).

use ctyck_diagnostics::{Class, catalog};
use ctyck_source::{Token, TokenFlags, TokenKind};

use super::{Lexer, Lexicon};

/// C17 5.2.1.1
fn trigraph(text: &[u8]) -> Option<u8> {
    let [b'?', b'?', third, ..] = text else { return None };
    Some(match third {
        b'=' => b'#',
        b'(' => b'[',
        b'/' => b'\\',
        b')' => b']',
        b'\'' => b'^',
        b'<' => b'{',
        b'!' => b'|',
        b'>' => b'}',
        b'-' => b'~',
        _ => return None,
    })
}

fn is_horizontal_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0b | 0x0c)
}

impl Lexer {
    /// Whether a splice, or a trigraph that counts, starts at `at`.
    #[inline(always)]
    pub(super) fn is_unclean_at(&self, lexicon: &Lexicon, at: usize) -> bool {
        matches!(self.file.padded_text()[at], b'\\' | b'?')
            && (self.splice_end(lexicon, at).is_some() || self.trigraph_at(lexicon, at).is_some())
    }

    fn trigraph_at(&self, lexicon: &Lexicon, at: usize) -> Option<u8> {
        trigraph(&self.file.padded_text()[at..]).filter(|_| lexicon.dialect.trigraphs && !self.is_clean)
    }

    /// Like gcc, this lets white space stand between the backslash and the end of the line.
    fn splice_end(&self, lexicon: &Lexicon, at: usize) -> Option<usize> {
        let text = self.file.padded_text();
        let mut end = match text[at] {
            b'\\' if !self.is_clean => at + 1,
            b'?' if self.trigraph_at(lexicon, at) == Some(b'\\') => at + 3,
            _ => return None,
        };
        while is_horizontal_space(text[end]) {
            end += 1;
        }
        match text[end..end + 2] {
            [b'\r', b'\n'] => Some(end + 2),
            [b'\n' | b'\r', _] => Some(end + 1),
            _ => None,
        }
    }

    /// The end of the splice at `at`, which the lexer is about to pass for good.
    pub(super) fn checked_splice_end(&self, lexicon: &Lexicon, at: usize) -> Option<usize> {
        let end = self.splice_end(lexicon, at)?;
        let text = self.file.text();
        if text[at..end].iter().copied().any(is_horizontal_space) {
            let message = format_args!("backslash and newline separated by space");
            lexicon.report(Class::Warning, catalog::BACKSLASH_NEWLINE_ESCAPE, self.loc_at(at), message);
        }
        if end == text.len() {
            let message = format_args!("backslash-newline at end of file");
            lexicon.report(Class::Pedwarn, catalog::BACKSLASH_NEWLINE_ESCAPE, self.loc_at(at), message);
        }
        Some(end)
    }

    #[inline]
    pub(super) fn past_splices(&self, lexicon: &Lexicon, mut at: usize) -> usize {
        while matches!(self.file.padded_text()[at], b'\\' | b'?')
            && let Some(end) = self.splice_end(lexicon, at)
        {
            at = end;
        }
        at
    }

    /// Whether `(` comes next, with no white space before it.
    pub fn touches_left_paren(&self, lexicon: &Lexicon) -> bool {
        self.file.padded_text()[self.past_splices(lexicon, self.at)] == b'('
    }

    /// The start of the splice that ends at `end`.
    pub(super) fn splice_before(&self, lexicon: &Lexicon, end: usize) -> Option<usize> {
        let text = &self.file.text()[..end];
        let line = [&b"\r\n"[..], b"\n", b"\r"].iter().find_map(|newline| text.strip_suffix(*newline))?;
        let last = line.iter().rposition(|&byte| !is_horizontal_space(byte))?;
        let start = if line[last] == b'/' { last.checked_sub(2)? } else { last };
        (self.splice_end(lexicon, start) == Some(end)).then_some(start)
    }

    /// Reports the trigraph at `at`, if there is one.
    #[cold]
    pub(super) fn warn_of_trigraph(&self, lexicon: &Lexicon, at: usize) {
        let text = &self.file.padded_text()[at..];
        let Some(meaning) = trigraph(text).filter(|_| !self.is_clean) else { return };
        let third = char::from(text[2]);
        let meaning = char::from(meaning);
        let loc = self.loc_at(at);
        if !lexicon.dialect.trigraphs {
            let message = format_args!("trigraph '??{third}' ignored: '-trigraphs' would make it '{meaning}'");
            lexicon.report(Class::Warning, catalog::TRIGRAPHS, loc, message);
        } else if lexicon.diagnostics.may_warn(catalog::COMMENT) {
            // Whoever asks for trigraphs hears of them only under -Wall, which is what turns on -Wcomment.
            let message = format_args!("trigraph '??{third}' converted to '{meaning}'");
            lexicon.report(Class::Warning, catalog::TRIGRAPHS, loc, message);
        }
    }

    #[cold]
    pub(super) fn question_marks(&mut self, lexicon: &mut Lexicon, start: usize, flags: TokenFlags) -> Option<Token> {
        if let Some(end) = self.checked_splice_end(lexicon, start) {
            self.at = end;
            return None;
        }
        if self.trigraph_at(lexicon, start).is_some() {
            return Some(self.spliced(lexicon, start, flags));
        }
        self.warn_of_trigraph(lexicon, start);
        Some(self.token(TokenKind::Question, start, start + 1, flags))
    }

    /// Up to `limit` bytes of the logical line from `at`, and where each ends in the file.
    pub(super) fn clean_copy(&self, lexicon: &Lexicon, mut at: usize, limit: usize) -> (Vec<u8>, Vec<usize>) {
        let mut clean = Vec::new();
        let mut ends = Vec::new();
        while clean.len() < limit {
            at = self.past_splices(lexicon, at);
            let (byte, len) = match (self.trigraph_at(lexicon, at), self.file.text().get(at)) {
                (Some(meaning), _) => (meaning, 3),
                (None, None | Some(b'\n' | b'\r')) => break,
                (None, Some(&byte)) => (byte, 1),
            };
            at += len;
            clean.push(byte);
            ends.push(at);
        }
        (clean, ends)
    }

    /// Lexes the token at `start` from a clean copy, which grows until it is sure to hold the token.
    #[cold]
    pub(super) fn spliced(&mut self, lexicon: &mut Lexicon, start: usize, flags: TokenFlags) -> Token {
        const MAX_LOOKAHEAD: usize = 12;
        let mut limit = 48;
        loop {
            let (clean, ends) = self.clean_copy(lexicon, start, limit);
            let mut copy = Lexer::of_clean_text(clean, self.loc_at(start));
            let token = lexicon.quietly(|lexicon| copy.next(lexicon));
            if copy.at + MAX_LOOKAHEAD < limit {
                // Only now is the whole token known, and with it the faults that are its own.
                copy.at = 0;
                copy.next(lexicon);
                let end = ends[copy.at - 1];
                for at in start..end {
                    self.warn_of_trigraph(lexicon, at);
                    self.checked_splice_end(lexicon, at);
                }
                return Token { payload: token.payload, ..self.token(token.kind, start, end, flags | token.flags) };
            }
            limit *= 4;
        }
    }

    /// The rest of a directive as it is written.
    pub fn rest_of_line(&mut self, lexicon: &mut Lexicon) -> Vec<u8> {
        lexicon.quietly(|lexicon| crate::spelling::join(&Vec::from_iter(self.tokens(lexicon))))
    }
}
