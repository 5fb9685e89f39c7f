//! The conversions of each family of format strings, with the flags that each takes (C23 7.23.6, 7.29.3.5, POSIX).

use ctyck_scope::FormatFamily;
use ctyck_target::Standard::{self, C23, C89, C99};

/// What a conversion reads or writes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Operand {
    None,
    Signed,
    Unsigned,
    Floating,
    Character,
    WideCharacter,
    String,
    WideString,
    Pointer,
    /// `%n`, which writes even in `printf`.
    Count,
}

pub(super) struct Conversion {
    letters: &'static str,
    /// The flags that it takes, with `w` for a width, `p` for a precision, and `2` if it gives a year's last digits.
    pub takes: &'static str,
    pub operand: Operand,
    /// `None` for an extension.
    pub since: Option<Standard>,
}

const fn row(letters: &'static str, takes: &'static str, operand: Operand, since: Option<Standard>) -> Conversion {
    Conversion { letters, takes, operand, since }
}

const PRINTF: &[Conversion] = &[
    row("di", "-wp0 +'I", Operand::Signed, Some(C89)),
    row("s", "-wp", Operand::String, Some(C89)),
    row("u", "-wp0'I", Operand::Unsigned, Some(C89)),
    row("oxX", "-wp0#", Operand::Unsigned, Some(C89)),
    row("bB", "-wp0#", Operand::Unsigned, Some(C23)),
    row("fgG", "-wp0 +#'I", Operand::Floating, Some(C89)),
    row("eE", "-wp0 +#I", Operand::Floating, Some(C89)),
    row("F", "-wp0 +#'I", Operand::Floating, Some(C99)),
    row("aA", "-wp0 +#", Operand::Floating, Some(C99)),
    row("c", "-w", Operand::Character, Some(C89)),
    row("p", "-w", Operand::Pointer, Some(C89)),
    row("n", "", Operand::Count, Some(C89)),
    row("C", "-w", Operand::WideCharacter, None),
    row("S", "-wp", Operand::WideString, None),
    row("m", "-wp#", Operand::None, None),
];

const SCANF: &[Conversion] = &[
    row("di", "*w'I", Operand::Signed, Some(C89)),
    row("u", "*w'I", Operand::Unsigned, Some(C89)),
    row("oxX", "*w", Operand::Unsigned, Some(C89)),
    row("b", "*w", Operand::Unsigned, Some(C23)),
    row("efgEG", "*w'", Operand::Floating, Some(C89)),
    row("aAF", "*w'", Operand::Floating, Some(C99)),
    row("cs[", "*wm", Operand::String, Some(C89)),
    row("p", "*w", Operand::Pointer, Some(C89)),
    row("n", "", Operand::Count, Some(C89)),
    row("CS", "*wm", Operand::WideString, None),
];

const STRFTIME: &[Conversion] = &[
    row("AZa", "^#", Operand::None, Some(C89)),
    row("Bb", "O^#", Operand::None, Some(C89)),
    row("cx", "E2", Operand::None, Some(C89)),
    row("HIMSUWdmwj", "-_0Ow", Operand::None, Some(C89)),
    row("p", "#", Operand::None, Some(C89)),
    row("X", "E", Operand::None, Some(C89)),
    row("y", "EO-_0w2", Operand::None, Some(C89)),
    row("Y", "EO-_0w", Operand::None, Some(C89)),
    row("C", "EO-_0w", Operand::None, Some(C99)),
    row("D", "2", Operand::None, Some(C99)),
    row("eVuG", "-_0Ow", Operand::None, Some(C99)),
    row("FRTnrt", "", Operand::None, Some(C99)),
    row("g", "-_0Ow2", Operand::None, Some(C99)),
    row("h", "^#", Operand::None, Some(C99)),
    row("z", "O", Operand::None, Some(C99)),
    row("kls", "-_0Ow", Operand::None, None),
    row("P", "", Operand::None, None),
];

const STRFMON: &[Conversion] = &[row("in", "=^+(!-w#p", Operand::Floating, Some(C89))];

pub(super) fn find(family: FormatFamily, letter: u8) -> Option<&'static Conversion> {
    let table = match family {
        FormatFamily::Printf => PRINTF,
        FormatFamily::Scanf => SCANF,
        FormatFamily::Strftime => STRFTIME,
        FormatFamily::Strfmon => STRFMON,
    };
    table.iter().find(|conversion| conversion.letters.as_bytes().contains(&letter))
}

/// The flags that may follow the `%`.
pub(super) fn flags(family: FormatFamily) -> &'static [u8] {
    match family {
        FormatFamily::Printf => b" +#0-'I",
        FormatFamily::Scanf => b"*'I",
        FormatFamily::Strftime => b"_-0^#",
        FormatFamily::Strfmon => b"=^+(!-",
    }
}

/// Pairs of flags of which the second overrides or contradicts the first.
pub(super) fn clashes(family: FormatFamily) -> &'static [&'static [u8; 2]] {
    match family {
        FormatFamily::Printf => &[b" +", b"0-"],
        FormatFamily::Scanf => &[],
        FormatFamily::Strftime => &[b"_-", b"_0", b"-0", b"^#"],
        FormatFamily::Strfmon => &[b"+("],
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Length {
    None,
    Char,
    Short,
    Long,
    LongLong,
    LongDouble,
    Size,
    Ptrdiff,
    Intmax,
    Exact(u8),
    Fast(u8),
    Decimal32,
    Decimal64,
    Decimal128,
}

/// Where one modifier begins another, the longer comes first.
pub(super) const LENGTHS: &[(&str, Length, Option<Standard>)] = &[
    ("ll", Length::LongLong, Some(C99)),
    ("l", Length::Long, Some(C89)),
    ("z", Length::Size, Some(C99)),
    ("hh", Length::Char, Some(C99)),
    ("h", Length::Short, Some(C89)),
    ("L", Length::LongDouble, Some(C89)),
    ("t", Length::Ptrdiff, Some(C99)),
    ("j", Length::Intmax, Some(C99)),
    ("q", Length::LongLong, None),
    ("Z", Length::Size, None),
    ("H", Length::Decimal32, Some(C23)),
    ("DD", Length::Decimal128, Some(C23)),
    ("D", Length::Decimal64, Some(C23)),
    ("w8", Length::Exact(8), Some(C23)),
    ("w16", Length::Exact(16), Some(C23)),
    ("w32", Length::Exact(32), Some(C23)),
    ("w64", Length::Exact(64), Some(C23)),
    ("wf8", Length::Fast(8), Some(C23)),
    ("wf16", Length::Fast(16), Some(C23)),
    ("wf32", Length::Fast(32), Some(C23)),
    ("wf64", Length::Fast(64), Some(C23)),
];

/// Those that Microsoft's library adds.
pub(super) const WINDOWS_LENGTHS: &[(&str, Length, Option<Standard>)] =
    &[("I64", Length::LongLong, None), ("I32", Length::None, None), ("I", Length::Size, None)];

impl Length {
    pub fn suits(self, operand: Operand) -> bool {
        let is_decimal = matches!(self, Length::Decimal32 | Length::Decimal64 | Length::Decimal128);
        match operand {
            _ if self == Length::None => true,
            Operand::Signed | Operand::Unsigned => !is_decimal,
            Operand::Count => !is_decimal && self != Length::LongDouble,
            Operand::Floating => is_decimal || matches!(self, Length::Long | Length::LongDouble),
            Operand::Character | Operand::String => self == Length::Long,
            Operand::None | Operand::WideCharacter | Operand::WideString | Operand::Pointer => false,
        }
    }
}
