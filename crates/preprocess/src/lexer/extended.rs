//! Characters outside the basic set: `$`, UTF-8 and universal character names in identifiers, and stray bytes.

use ctyck_diagnostics::{Class, catalog};
use ctyck_literal::{character_called, character_name};
use ctyck_source::{Token, TokenFlags, TokenKind};
use ctyck_target::Dialect;

use super::vector::skip_word;
use super::{Lexer, Lexicon, quoted};

/// Of a universal character name.
const MAX_DIGITS: usize = 8;

/// C17 D.1
fn is_allowed_in_identifier(code: u32) -> bool {
    matches!(code,
        0xa8 | 0xaa | 0xad | 0xaf | 0xb2..=0xb5 | 0xb7..=0xba | 0xbc..=0xbe | 0xc0..=0xd6 | 0xd8..=0xf6
        | 0xf8..=0x167f | 0x1681..=0x180d | 0x180f..=0x1fff | 0x200b..=0x200d | 0x202a..=0x202e | 0x203f..=0x2040
        | 0x2054 | 0x2060..=0x218f | 0x2460..=0x24ff | 0x2776..=0x2793 | 0x2c00..=0x2dff | 0x2e80..=0x2fff
        | 0x3004..=0x3007 | 0x3021..=0x302f | 0x3031..=0xd7ff | 0xf900..=0xfd3d | 0xfd40..=0xfdcf
        | 0xfdf0..=0xfe44 | 0xfe47..=0xfffd)
        || (0x10000..=0xefffd).contains(&code) && code & 0xffff <= 0xfffd
}

/// C17 D.2
fn is_combining(code: u32) -> bool {
    matches!(code, 0x300..=0x36f | 0x1dc0..=0x1dff | 0x20d0..=0x20ff | 0xfe20..=0xfe2f)
}

fn utf8_character(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

/// The code and length of a character beyond ASCII that an identifier takes in. That is any universal character
/// name, as an error there is clearer than one about a stray backslash.
#[cold]
pub(super) fn identifier_character(dialect: &Dialect, text: &[u8]) -> Option<(u32, usize)> {
    let (digits, marks) = match text {
        _ if !dialect.c99() => return None,
        [b'\\', b'N', ..] => {
            let (name, len) = character_name(&text[1..])?;
            return Some((character_called(name)?.into(), 1 + len));
        }
        [b'\\', b'u', b'{', rest @ ..] => {
            let count = rest.iter().take(MAX_DIGITS + 1).position(|&byte| byte == b'}').filter(|&count| count > 0)?;
            (&rest[..count], r"\u{}")
        }
        [b'\\', b'u', rest @ ..] => (rest.get(..4)?, r"\u"),
        [b'\\', b'U', rest @ ..] => (rest.get(..MAX_DIGITS)?, r"\U"),
        _ => {
            let character = utf8_character(text).filter(|&it| is_allowed_in_identifier(it.into()))?;
            return Some((character.into(), character.len_utf8()));
        }
    };
    let code = digits.iter().try_fold(0, |code, &digit| Some(code << 4 | char::from(digit).to_digit(16)?))?;
    Some((code, marks.len() + digits.len()))
}

/// Where the first byte that is not text stands, if the start of `text` has too many for it to be a text file.
pub(crate) fn first_binary_byte(text: &[u8]) -> Option<usize> {
    let sample = &text[..text.len().min(512)];
    let is_control = |byte: &u8| (*byte <= 8) | (0x0e..=0x19).contains(byte) | (0x1c..=0x1f).contains(byte);
    // Sums that fit a byte become vector instructions.
    let count_in = |piece: &[u8]| usize::from(piece.iter().map(|byte| u8::from(is_control(byte))).sum::<u8>());
    let count = sample.chunks(128).map(count_in).sum::<usize>();
    if count < 3 || count * 24 < sample.len() {
        return None;
    }
    let valid = sample.utf8_chunks().next()?.valid().as_bytes();
    Some(valid.iter().position(|byte| is_control(byte) || *byte == 0x7f).unwrap_or(valid.len()))
}

impl Lexer {
    /// A word that may be the prefix of a literal, or hold more than letters, digits and underscores.
    #[inline(never)]
    pub(super) fn unusual_word(&mut self, lexicon: &mut Lexicon, start: usize, flags: TokenFlags) -> Token {
        let text = self.file.padded_text();
        let mut end = skip_word(text, start);
        if quoted::is_prefix(&lexicon.dialect, &text[start..end], text[end]) {
            return self.quoted(lexicon, start, end, flags);
        }
        let mut extended = Vec::new();
        loop {
            let next =
                if text[end] == b'$' { Some((0x24, 1)) } else { identifier_character(&lexicon.dialect, &text[end..]) };
            let Some((code, len)) = next else { break };
            extended.push((end, code, len));
            end = skip_word(text, end + len);
        }
        // A splice may also stand within a universal character name.
        let in_name = if text[end] == b'\\' { skip_word(text, end + 1) } else { end };
        if self.is_unclean_at(lexicon, end) || self.is_unclean_at(lexicon, in_name) {
            return self.spliced(lexicon, start, flags);
        }
        let mut name = Vec::new();
        let mut copied = start;
        for (at, code, len) in extended {
            self.check_identifier_character(lexicon, at, code, at == start);
            name.extend(&text[copied..at]);
            name.extend(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER).encode_utf8(&mut [0; 4]).bytes());
            copied = at + len;
        }
        let name = if copied == start {
            lexicon.names.name(&text[start..], end - start)
        } else {
            name.extend(&text[copied..end]);
            lexicon.names.name(&name, name.len())
        };
        self.token(TokenKind::Identifier, start, end, flags).with_name(name)
    }

    fn check_identifier_character(&self, lexicon: &Lexicon, at: usize, code: u32, is_first: bool) {
        let loc = self.loc_at(at);
        let place = match code {
            0x24 => {
                return lexicon.report(Class::Pedwarn, catalog::PEDANTIC, loc, format_args!("'$' in an identifier"));
            }
            _ if !is_allowed_in_identifier(code) => "in",
            _ if is_first && is_combining(code) => "at the start of",
            _ => return,
        };
        let message = format_args!("the character U+{code:04X} is not valid {place} an identifier");
        lexicon.report(Class::Error, catalog::SOURCE_TEXT, loc, message);
    }

    /// `None` after something that is no token.
    #[cold]
    pub(super) fn unusual_start(&mut self, lexicon: &mut Lexicon, start: usize, flags: TokenFlags) -> Option<Token> {
        let rest = &self.file.text()[start..];
        let loc = self.loc_at(start);
        let Some(&first) = rest.first() else { return Some(self.token(TokenKind::Eof, start, start, flags)) };
        if let Some(end) = self.checked_splice_end(lexicon, start) {
            self.at = end;
            return None;
        }
        if first == b'$' || identifier_character(&lexicon.dialect, rest).is_some() {
            return Some(self.unusual_word(lexicon, start, flags));
        }
        if first == b'\\' && self.is_unclean_at(lexicon, skip_word(self.file.padded_text(), start + 1)) {
            return Some(self.spliced(lexicon, start, flags));
        }
        if first < b' ' && !lexicon.is_quiet && first_binary_byte(rest).is_some() {
            lexicon.refuse_binary_file(loc);
            self.move_to_end();
            return None;
        }
        if first == 0 {
            lexicon.report(Class::Warning, catalog::NULL_CHARACTER, loc, format_args!("null character ignored"));
            self.at = start + rest.iter().take_while(|&&byte| byte == 0).count();
            self.flags = TokenFlags::FOLLOWS_SPACE;
            return None;
        }
        let len = utf8_character(rest).map_or(1, char::len_utf8);
        Some(self.spelled(lexicon, TokenKind::Stray, start, start + len, flags))
    }
}
