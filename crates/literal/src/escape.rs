//! Turns the text between quotes into code units (C23 6.4.3, 6.4.4.5).

use ctyck_diagnostics::{Class, catalog};
use ctyck_source::Loc;
use ctyck_target::Standard;

use crate::Literals;
use crate::encoding::{Quoted, Units};

/// The name in `N{NAME}` at the start of `text`, and the length of it all.
pub fn character_name(text: &[u8]) -> Option<(&str, usize)> {
    let inner = text.strip_prefix(b"N{")?;
    let len = inner.iter().position(|byte| !byte.is_ascii_alphanumeric() && !b" -_".contains(byte))?;
    let name = str::from_utf8(&inner[..len]).ok().filter(|_| len > 0 && inner[len] == b'}')?;
    Some((name, len + "N{}".len()))
}

/// Unlike Unicode's own matching, C's minds case and underscores.
pub fn character_called(name: &str) -> Option<char> {
    let is_loose = name.bytes().any(|byte| byte.is_ascii_lowercase() || byte == b'_');
    unicode_names2::character(name).filter(|_| !is_loose)
}

/// The digits of a numeric escape.
struct Digits {
    value: u32,
    overflows: bool,
    count: usize,
}

impl Digits {
    fn take(text: &mut &[u8], radix: u32, max_count: usize) -> Digits {
        let mut digits = Digits { value: 0, overflows: false, count: 0 };
        for digit in text.iter().take(max_count).map_while(|&byte| char::from(byte).to_digit(radix)) {
            let (shifted, overflows) = digits.value.overflowing_mul(radix);
            digits.value = shifted + digit;
            digits.overflows |= overflows;
            digits.count += 1;
        }
        *text = &text[digits.count..];
        digits
    }
}

impl Literals<'_> {
    /// A faulty escape is reported and stands for one unit, so that the literal keeps its length.
    pub(crate) fn decode(&self, quoted: &Quoted, loc: Loc, units: &mut Units<impl Extend<u8>>) {
        if units.size > 1 && str::from_utf8(quoted.body).is_err() {
            let message =
                format_args!("a wide literal must be valid UTF-8; save the file as UTF-8, or use '\\u' escapes");
            self.reject::<()>(loc, message);
        }
        let mut rest = quoted.body;
        while !quoted.is_raw
            && let Some(at) = memchr::memchr(b'\\', rest)
        {
            units.push_text(&rest[..at]);
            rest = &rest[at + 1..];
            if self.escape(&mut rest, loc, units).is_none() {
                units.push(b'?'.into());
            }
        }
        units.push_text(rest);
    }

    fn escape(&self, rest: &mut &[u8], loc: Loc, units: &mut Units<impl Extend<u8>>) -> Option<()> {
        let from_letter = *rest;
        let &letter = rest.split_off_first()?;
        let is_delimited = rest.first() == Some(&b'{');
        let unit = match letter {
            b'\\' | b'\'' | b'"' | b'?' => letter.into(),
            b'a' => 7,
            b'b' => 8,
            b't' => 9,
            b'n' => 10,
            b'v' => 11,
            b'f' => 12,
            b'r' => 13,
            b'0'..=b'7' => {
                *rest = from_letter;
                self.numeric_unit(Digits::take(rest, 8, 3), "octal", units.size, loc)?
            }
            b'o' if is_delimited => self.numeric_unit(self.delimited(rest, 8, loc)?, "octal", units.size, loc)?,
            b'x' if is_delimited => self.numeric_unit(self.delimited(rest, 16, loc)?, "hex", units.size, loc)?,
            b'x' => self.numeric_unit(Digits::take(rest, 16, usize::MAX), "hex", units.size, loc)?,
            b'u' | b'U' => {
                units.push_char(self.universal_character(letter, rest, loc)?);
                return Some(());
            }
            b'N' if is_delimited => {
                *rest = from_letter;
                units.push_char(self.named_character(rest, loc)?);
                return Some(());
            }
            b'e' | b'E' | b'(' | b'{' | b'[' | b'%' => {
                self.pedantic(loc, format_args!("the escape sequence '\\{}' is a GNU extension", char::from(letter)));
                if letter.is_ascii_alphabetic() { 27 } else { letter.into() }
            }
            _ => {
                *rest = from_letter;
                let shown = String::from_utf8_lossy(&rest[..rest.len().min(4)]).chars().next().unwrap_or('?');
                let message =
                    format_args!("unknown escape sequence '\\{}'; write '\\\\' for a backslash", shown.escape_debug());
                self.warn(Class::Pedwarn, catalog::UNKNOWN_ESCAPE_SEQUENCE, loc, message);
                return Some(());
            }
        };
        units.push(unit);
        Some(())
    }

    fn delimited(&self, rest: &mut &[u8], radix: u32, loc: Loc) -> Option<Digits> {
        *rest = &rest[1..];
        let digits = Digits::take(rest, radix, usize::MAX);
        if rest.split_off_first() != Some(&b'}') || digits.count == 0 {
            return self.reject(loc, format_args!("a delimited escape sequence needs digits and then a '}}'"));
        }
        self.since(Standard::C2y, loc, format_args!("ISO C has no delimited escape sequences before C2y"));
        Some(digits)
    }

    fn named_character(&self, rest: &mut &[u8], loc: Loc) -> Option<char> {
        let Some((name, len)) = character_name(rest) else {
            *rest = &rest[2..];
            return self.reject(loc, format_args!("a named character needs its name and then a '}}'"));
        };
        *rest = &rest[len..];
        self.since(Standard::C2y, loc, format_args!("ISO C has no named characters before C2y"));
        character_called(name).or_else(|| self.reject(loc, format_args!("Unicode has no character named '{name}'")))
    }

    fn numeric_unit(&self, digits: Digits, base: &str, unit_size: usize, loc: Loc) -> Option<u32> {
        if digits.count == 0 {
            return self.reject(loc, format_args!("missing hex digits after '\\x'"));
        }
        if digits.overflows || u64::from(digits.value) >> (unit_size * 8) != 0 {
            let message = format_args!("{base} escape sequence is out of range for {} bits", unit_size * 8);
            self.warn(Class::Pedwarn, catalog::CHARACTER_RANGE, loc, message);
        }
        Some(digits.value)
    }

    fn universal_character(&self, letter: u8, rest: &mut &[u8], loc: Loc) -> Option<char> {
        if !self.dialect.c99() {
            let message = format_args!("ISO C has no universal character names before C99");
            self.warn(Class::Warning, catalog::UNKNOWN_ESCAPE_SEQUENCE, loc, message);
        }
        let digits = if letter == b'u' && rest.first() == Some(&b'{') {
            self.delimited(rest, 16, loc)?
        } else {
            let wanted = if letter == b'u' { 4 } else { 8 };
            let digits = Digits::take(rest, 16, wanted);
            if digits.count < wanted {
                let letter = char::from(letter);
                let message = format_args!("incomplete universal character name: '\\{letter}' takes {wanted} digits");
                return self.reject(loc, message);
            }
            digits
        };
        let code = digits.value;
        let is_basic = code < 0xA0 && !b"$@`".contains(&(code as u8));
        if digits.overflows || code >= 1 << 31 || (0xD800..0xE000).contains(&code) {
            return self.reject(loc, format_args!("invalid universal character name: U+{code:04X} is no character"));
        }
        if is_basic {
            let message = format_args!("ISO C has no universal character name for U+{code:04X} before C23");
            self.since(Standard::C23, loc, message);
        }
        let character = char::from_u32(code);
        if character.is_none() {
            let message = format_args!("universal character name U+{code:X} is outside Unicode");
            self.warn(Class::Pedwarn, catalog::CHARACTER_RANGE, loc, message);
        }
        character
    }
}
