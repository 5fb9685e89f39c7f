//! Passes over text without making tokens of it: comments, the rest of a line, and the lines of a false group.

use ctyck_diagnostics::{Class, catalog};
use ctyck_source::{Token, TokenFlags, TokenKind};

use super::vector::{find_any, skip_spaces};
use super::{Lexer, Lexicon};

impl Lexer {
    /// Where the comment ends that the `/` at `start` opens, if it opens one.
    #[inline]
    pub(super) fn comment_end(&self, lexicon: &Lexicon, start: usize) -> Option<usize> {
        let second = self.past_splices(lexicon, start + 1);
        match self.file.padded_text()[second] {
            b'*' => Some(self.block_comment_end(lexicon, start, second + 1)),
            b'/' if lexicon.dialect.c99() || self.takes_c90_line_comment(lexicon, start) => {
                Some(self.line_comment_end(lexicon, start, second + 1))
            }
            _ => None,
        }
    }

    #[cold]
    fn takes_c90_line_comment(&self, lexicon: &Lexicon, start: usize) -> bool {
        let loc = self.loc_at(start);
        let text = self.file.text();
        let is_gnu = lexicon.dialect.gnu || lexicon.diagnostics.sources().is_in_system_header(loc);
        // In C90 `a //* c */ b` is a division, and a macro may hold two slashes.
        if !is_gnu && (self.in_directive || text.get(start + 2) == Some(&b'*')) {
            return false;
        }
        let (class, rule) =
            if is_gnu { (Class::Pedwarn, catalog::PEDANTIC) } else { (Class::Error, catalog::SOURCE_TEXT) };
        if lexicon.is_quiet || is_gnu && !lexicon.diagnostics.may_warn(rule) {
            return true;
        }
        // One message serves the whole file.
        let reported_in = std::mem::replace(lexicon.line_comment_reported_in.borrow_mut().get_mut(), self.base);
        if reported_in != self.base {
            lexicon.report(class, rule, loc, format_args!("'//' comments are not allowed in ISO C90"));
        }
        true
    }

    fn block_comment_end(&self, lexicon: &Lexicon, start: usize, body: usize) -> usize {
        let text = self.file.padded_text();
        let mut at = body;
        loop {
            at = find_any(text, at, [b'/']);
            if text[at] == b'/' {
                let closes = match text[at - 1] {
                    b'*' => at > body,
                    b'\n' | b'\r' => self.follows_spliced_star(lexicon, body, at),
                    _ => false,
                };
                if closes {
                    return at + 1;
                }
                if text[at + 1] == b'*' && text[at + 2] != b'/' {
                    let message = format_args!("'/*' within comment");
                    lexicon.report(Class::Warning, catalog::COMMENT, self.loc_at(at), message);
                }
            } else if at >= self.file.text().len() {
                let message = format_args!("unterminated comment");
                lexicon.report(Class::Error, catalog::SOURCE_TEXT, self.loc_at(start), message);
                return at;
            }
            at += 1;
        }
    }

    #[cold]
    fn follows_spliced_star(&self, lexicon: &Lexicon, body: usize, slash: usize) -> bool {
        let text = self.file.text();
        let mut end = slash;
        while let Some(splice) = self.splice_before(lexicon, end).filter(|&splice| splice > body) {
            end = splice;
        }
        text[end - 1] == b'*'
    }

    fn line_comment_end(&self, lexicon: &Lexicon, start: usize, mut at: usize) -> usize {
        let text = self.file.padded_text();
        let mut is_first_line = true;
        loop {
            at = find_any(text, at, [b'\n', b'\r']);
            if at >= self.file.text().len() {
                return at;
            }
            let next = at + 1 + usize::from(text[at..].starts_with(b"\r\n"));
            if text[at] != 0 {
                if self.splice_before(lexicon, next).is_none() {
                    return at;
                }
                if std::mem::take(&mut is_first_line) {
                    let message = format_args!("a backslash makes this '//' comment take the next line too");
                    lexicon.report(Class::Warning, catalog::COMMENT, self.loc_at(start), message);
                }
            }
            at = next;
        }
    }

    /// Moves to the next token, or to the end of the directive or file, and gives the byte there.
    #[inline]
    pub fn skip_blank(&mut self, lexicon: &Lexicon) -> u8 {
        loop {
            let text = self.file.padded_text();
            let at = self.at;
            let byte = text[at];
            (self.at, self.flags) = match byte {
                b' ' | b'\t' | 0x0b | 0x0c => (skip_spaces(text, at + 1), self.flags | TokenFlags::FOLLOWS_SPACE),
                b'\n' | b'\r' if !self.in_directive => (at + 1, TokenFlags::STARTS_LINE),
                b'/' => match self.comment_end(lexicon, at) {
                    Some(end) => (end, self.flags | TokenFlags::FOLLOWS_SPACE),
                    None => return byte,
                },
                b'\\' | b'?' => match self.checked_splice_end(lexicon, at) {
                    Some(end) => (end, self.flags),
                    None => return byte,
                },
                _ => return byte,
            };
        }
    }

    /// Moves to the end of the logical line.
    pub fn skip_line(&mut self, lexicon: &mut Lexicon) {
        loop {
            let text = self.file.padded_text();
            self.at = find_any(text, self.at, [b'\n', b'\r', b'/', b'\\', b'?', b'"', b'\'']);
            let at = self.at;
            self.at = match text[at] {
                b'\n' | b'\r' => return,
                0 if self.is_at_end() => return,
                b'/' => self.comment_end(lexicon, at).unwrap_or(at + 1),
                b'\\' | b'?' => self.checked_splice_end(lexicon, at).unwrap_or(at + 1),
                b'"' | b'\'' => self.skipped_quote_end(lexicon, at),
                _ => at + 1,
            };
        }
    }

    /// Moves to the end of a macro's body if it has nothing that could be at fault, so that it need not be lexed
    /// until it is used. `#` counts as such.
    pub fn skip_plain_body(&mut self, lexicon: &mut Lexicon) -> bool {
        let text = self.file.padded_text();
        let start = self.at;
        let mut at = start;
        let mut has_comment = false;
        loop {
            at = find_any(text, at, [b'\n', b'\r', b'/', b'\\', b'?', b'"', b'\'', b'#', b'%', b'$', b'V']);
            at = match text[at..at + 2] {
                [b'\n' | b'\r', _] => break,
                [b'\\', b'\n'] if text[at - 1] <= b' ' && text[at + 2] != 0 => at + 2,
                [b'/', b'*' | b'/'] => match lexicon.quietly(|lexicon| self.comment_end(lexicon, at)) {
                    Some(end) => {
                        has_comment = true;
                        end
                    }
                    None => return false,
                },
                [b'V', b'A'] if text[at - 1] == b'_' && text[at + 2] == b'_' => return false,
                [b'%', b':'] | [b'?', b'?'] => return false,
                [b'/' | b'?' | b'%' | b'V', _] => at + 1,
                _ => return false,
            };
        }
        if !text[start..at].is_ascii() {
            return false;
        }
        if has_comment {
            self.skip_line(lexicon);
        } else {
            self.at = at;
        }
        true
    }

    /// From the end of a line in a false group, moves past the `#` of the next directive and gives it.
    pub fn next_directive(&mut self, lexicon: &mut Lexicon) -> Option<Token> {
        loop {
            self.in_directive = false;
            let first = self.skip_blank(lexicon);
            self.in_directive = true;
            if matches!(first, b'#' | b'%' | b'?') {
                let token = lexicon.quietly(|lexicon| self.next(lexicon));
                if token.kind == TokenKind::Hash {
                    return Some(token);
                }
            } else if self.is_at_end() {
                self.in_directive = false;
                return None;
            }
            self.skip_line(lexicon);
        }
    }
}
