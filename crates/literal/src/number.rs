//! Splits a preprocessing number into its radix, digits, exponent and suffix (C23 6.4.4.2, 6.4.4.3).

use ctyck_source::{Loc, Spelling};
use ctyck_target::{IntKind, Standard};

use crate::{Floating, Integer, IntegerType, Literals};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Number {
    Integer(Integer),
    Floating(Floating),
}

/// A number whose form is right, but for its suffix.
pub(crate) struct Parts<'s> {
    pub radix: u32,
    /// All that stands between the radix prefix and the suffix.
    pub digits: &'s [u8],
    pub suffix: &'s [u8],
    pub is_floating: bool,
}

impl Literals<'_> {
    /// The value of a `Number` token, or `None` after an error.
    #[inline]
    pub fn number(&self, spelling: Spelling, loc: Loc) -> Option<Number> {
        let text = spelling.as_bytes();
        match short_decimal(text) {
            Some(value) => {
                let ty = IntegerType::Standard(IntKind::Int);
                Some(Number::Integer(Integer { value: value.into(), large: None, ty, is_imaginary: false }))
            }
            None => self.general_number(text, loc),
        }
    }

    /// The value of a number in `#if`, and whether it is a `uintmax_t` and not an `intmax_t` (C17 6.10.1p4).
    pub fn condition_number(&self, spelling: Spelling, loc: Loc) -> Option<(u64, bool)> {
        let text = spelling.as_bytes();
        if let Some(value) = short_decimal(text) {
            return Some((value.into(), false));
        }
        let parts = self.split_number(text, loc)?;
        if parts.is_floating {
            return self.reject(loc, format_args!("floating constant in '#if', which takes only integers"));
        }
        self.condition_integer(&parts, loc)
    }

    #[inline(never)]
    fn general_number(&self, text: &[u8], loc: Loc) -> Option<Number> {
        let parts = self.split_number(text, loc)?;
        if parts.is_floating {
            self.floating(&parts, loc).map(Number::Floating)
        } else {
            self.integer(&parts, loc).map(Number::Integer)
        }
    }

    fn split_number<'s>(&self, text: &'s [u8], loc: Loc) -> Option<Parts<'s>> {
        let (radix, body) = match text {
            [b'0', b'x' | b'X', next, ..] if next.is_ascii_hexdigit() || *next == b'.' => (16, &text[2..]),
            [b'0', b'b' | b'B', b'0' | b'1', ..] => (2, &text[2..]),
            [b'0', b'o' | b'O', b'0'..=b'7', ..] => (8, &text[2..]),
            [b'0', b'x' | b'X' | b'b' | b'B' | b'o' | b'O', b'\'', ..] => {
                return self.reject(loc, format_args!("misplaced digit separator: it cannot follow the base prefix"));
            }
            [b'0', ..] => (8, text),
            _ => (10, text),
        };
        let has_prefix = body.len() < text.len();
        let is_digit = |byte: &u8| if radix == 16 { byte.is_ascii_hexdigit() } else { byte.is_ascii_digit() };

        let mut end = self.digit_sequence_end(body, 0, is_digit, loc)?;
        let has_point = body.get(end) == Some(&b'.');
        if has_point {
            end = self.digit_sequence_end(body, end + 1, is_digit, loc)?;
            if body.get(end) == Some(&b'.') {
                return self.reject(loc, format_args!("invalid number: it has a second decimal point"));
            }
            if end == 1 {
                return self
                    .reject(loc, format_args!("hexadecimal floating constant needs a digit before or after its '.'"));
            }
        }
        let exponent_letter = if radix == 16 { b'p' } else { b'e' };
        let has_exponent = body.get(end).is_some_and(|byte| byte.to_ascii_lowercase() == exponent_letter);
        if has_exponent {
            let has_sign = matches!(body.get(end + 1), Some(b'+' | b'-'));
            let start = if has_sign { end + 2 } else { end + 1 };
            end = self.digit_sequence_end(body, start, u8::is_ascii_digit, loc)?;
            if end == start {
                return self.reject(loc, format_args!("missing digits in the exponent of this floating constant"));
            }
        }

        let (digits, suffix) = body.split_at(end);
        if !has_point && !has_exponent {
            if radix == 2 {
                self.since(Standard::C23, loc, format_args!("ISO C has no binary constants before C23"));
            } else if radix == 8 && has_prefix {
                self.since(Standard::C2y, loc, format_args!("ISO C has no prefix '0o' before C2y"));
            }
            return Some(Parts { radix, digits, suffix, is_floating: false });
        }
        if radix == 16 && !has_exponent {
            return self.reject(loc, format_args!("missing exponent in a hexadecimal floating constant, such as 'p0'"));
        }
        if radix != 16 && has_prefix {
            return self.reject(loc, format_args!("a floating constant cannot have the prefix '0{}'", text[1] as char));
        }
        Some(Parts { radix: radix.max(10), digits, suffix, is_floating: true })
    }

    fn digit_sequence_end(&self, text: &[u8], start: usize, is_digit: impl Fn(&u8) -> bool, loc: Loc) -> Option<usize> {
        let mut end = start;
        loop {
            end += text[end..].iter().take_while(|byte| is_digit(byte)).count();
            if text.get(end) != Some(&b'\'') {
                return Some(end);
            }
            if end == start || !text.get(end + 1).is_some_and(&is_digit) {
                return self.reject(loc, format_args!("misplaced digit separator: it must be between two digits"));
            }
            end += 1;
        }
    }
}

/// Most numbers are a few decimal digits, which fit every target's `int`.
#[inline]
fn short_decimal(text: &[u8]) -> Option<u32> {
    if !matches!(text, [_] | [b'1'..=b'9', ..]) || text.len() > 4 {
        return None;
    }
    text.iter().try_fold(0, |value, byte| byte.is_ascii_digit().then(|| value * 10 + u32::from(byte - b'0')))
}

/// Takes the `i` or `j` of an imaginary constant off one end of a suffix.
pub(crate) fn strip_imaginary(suffix: &[u8]) -> (&[u8], bool) {
    match suffix {
        [b'i' | b'I' | b'j' | b'J', rest @ ..] | [rest @ .., b'i' | b'I' | b'j' | b'J'] => (rest, true),
        _ => (suffix, false),
    }
}
