//! The conversions of each family of format strings, with the flags that each takes (C23 7.23.6, 7.29.3.5, POSIX).

use ctyck_scope::FormatFamily;
use ctyck_target::Standard::{self, C23, C89, C99};

/// What a conversion reads or writes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum ArgumentKind {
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
    pub argument: ArgumentKind,
    /// `None` for an extension.
    pub since: Option<Standard>,
}

const PRINTF: &[Conversion] = &[
    Conversion { letters: "di", takes: "-wp0 +'I", argument: ArgumentKind::Signed, since: Some(C89) },
    Conversion { letters: "s", takes: "-wp", argument: ArgumentKind::String, since: Some(C89) },
    Conversion { letters: "u", takes: "-wp0'I", argument: ArgumentKind::Unsigned, since: Some(C89) },
    Conversion { letters: "oxX", takes: "-wp0#", argument: ArgumentKind::Unsigned, since: Some(C89) },
    Conversion { letters: "bB", takes: "-wp0#", argument: ArgumentKind::Unsigned, since: Some(C23) },
    Conversion { letters: "fgG", takes: "-wp0 +#'I", argument: ArgumentKind::Floating, since: Some(C89) },
    Conversion { letters: "eE", takes: "-wp0 +#I", argument: ArgumentKind::Floating, since: Some(C89) },
    Conversion { letters: "F", takes: "-wp0 +#'I", argument: ArgumentKind::Floating, since: Some(C99) },
    Conversion { letters: "aA", takes: "-wp0 +#", argument: ArgumentKind::Floating, since: Some(C99) },
    Conversion { letters: "c", takes: "-w", argument: ArgumentKind::Character, since: Some(C89) },
    Conversion { letters: "p", takes: "-w", argument: ArgumentKind::Pointer, since: Some(C89) },
    Conversion { letters: "n", takes: "", argument: ArgumentKind::Count, since: Some(C89) },
    Conversion { letters: "C", takes: "-w", argument: ArgumentKind::WideCharacter, since: None },
    Conversion { letters: "S", takes: "-wp", argument: ArgumentKind::WideString, since: None },
    Conversion { letters: "m", takes: "-wp#", argument: ArgumentKind::None, since: None },
];

const SCANF: &[Conversion] = &[
    Conversion { letters: "di", takes: "*w'I", argument: ArgumentKind::Signed, since: Some(C89) },
    Conversion { letters: "u", takes: "*w'I", argument: ArgumentKind::Unsigned, since: Some(C89) },
    Conversion { letters: "oxX", takes: "*w", argument: ArgumentKind::Unsigned, since: Some(C89) },
    Conversion { letters: "b", takes: "*w", argument: ArgumentKind::Unsigned, since: Some(C23) },
    Conversion { letters: "efgEG", takes: "*w'", argument: ArgumentKind::Floating, since: Some(C89) },
    Conversion { letters: "aAF", takes: "*w'", argument: ArgumentKind::Floating, since: Some(C99) },
    Conversion { letters: "cs[", takes: "*wm", argument: ArgumentKind::String, since: Some(C89) },
    Conversion { letters: "p", takes: "*w", argument: ArgumentKind::Pointer, since: Some(C89) },
    Conversion { letters: "n", takes: "", argument: ArgumentKind::Count, since: Some(C89) },
    Conversion { letters: "CS", takes: "*wm", argument: ArgumentKind::WideString, since: None },
];

const STRFTIME: &[Conversion] = &[
    Conversion { letters: "AZa", takes: "^#", argument: ArgumentKind::None, since: Some(C89) },
    Conversion { letters: "Bb", takes: "O^#", argument: ArgumentKind::None, since: Some(C89) },
    Conversion { letters: "cx", takes: "E2", argument: ArgumentKind::None, since: Some(C89) },
    Conversion { letters: "HIMSUWdmwj", takes: "-_0Ow", argument: ArgumentKind::None, since: Some(C89) },
    Conversion { letters: "p", takes: "#", argument: ArgumentKind::None, since: Some(C89) },
    Conversion { letters: "X", takes: "E", argument: ArgumentKind::None, since: Some(C89) },
    Conversion { letters: "y", takes: "EO-_0w2", argument: ArgumentKind::None, since: Some(C89) },
    Conversion { letters: "Y", takes: "EO-_0w", argument: ArgumentKind::None, since: Some(C89) },
    Conversion { letters: "C", takes: "EO-_0w", argument: ArgumentKind::None, since: Some(C99) },
    Conversion { letters: "D", takes: "2", argument: ArgumentKind::None, since: Some(C99) },
    Conversion { letters: "eVuG", takes: "-_0Ow", argument: ArgumentKind::None, since: Some(C99) },
    Conversion { letters: "FRTnrt", takes: "", argument: ArgumentKind::None, since: Some(C99) },
    Conversion { letters: "g", takes: "-_0Ow2", argument: ArgumentKind::None, since: Some(C99) },
    Conversion { letters: "h", takes: "^#", argument: ArgumentKind::None, since: Some(C99) },
    Conversion { letters: "z", takes: "O", argument: ArgumentKind::None, since: Some(C99) },
    Conversion { letters: "kls", takes: "-_0Ow", argument: ArgumentKind::None, since: None },
    Conversion { letters: "P", takes: "", argument: ArgumentKind::None, since: None },
];

const STRFMON: &[Conversion] =
    &[Conversion { letters: "in", takes: "=^+(!-w#p", argument: ArgumentKind::Floating, since: Some(C89) }];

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
pub(super) enum LengthModifier {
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

pub(super) struct LengthSpelling {
    pub text: &'static str,
    pub length: LengthModifier,
    /// `None` for an extension.
    pub since: Option<Standard>,
}

/// Where one modifier begins another, the longer comes first.
pub(super) const LENGTHS: &[LengthSpelling] = &[
    LengthSpelling { text: "ll", length: LengthModifier::LongLong, since: Some(C99) },
    LengthSpelling { text: "l", length: LengthModifier::Long, since: Some(C89) },
    LengthSpelling { text: "z", length: LengthModifier::Size, since: Some(C99) },
    LengthSpelling { text: "hh", length: LengthModifier::Char, since: Some(C99) },
    LengthSpelling { text: "h", length: LengthModifier::Short, since: Some(C89) },
    LengthSpelling { text: "L", length: LengthModifier::LongDouble, since: Some(C89) },
    LengthSpelling { text: "t", length: LengthModifier::Ptrdiff, since: Some(C99) },
    LengthSpelling { text: "j", length: LengthModifier::Intmax, since: Some(C99) },
    LengthSpelling { text: "q", length: LengthModifier::LongLong, since: None },
    LengthSpelling { text: "Z", length: LengthModifier::Size, since: None },
    LengthSpelling { text: "H", length: LengthModifier::Decimal32, since: Some(C23) },
    LengthSpelling { text: "DD", length: LengthModifier::Decimal128, since: Some(C23) },
    LengthSpelling { text: "D", length: LengthModifier::Decimal64, since: Some(C23) },
    LengthSpelling { text: "w8", length: LengthModifier::Exact(8), since: Some(C23) },
    LengthSpelling { text: "w16", length: LengthModifier::Exact(16), since: Some(C23) },
    LengthSpelling { text: "w32", length: LengthModifier::Exact(32), since: Some(C23) },
    LengthSpelling { text: "w64", length: LengthModifier::Exact(64), since: Some(C23) },
    LengthSpelling { text: "wf8", length: LengthModifier::Fast(8), since: Some(C23) },
    LengthSpelling { text: "wf16", length: LengthModifier::Fast(16), since: Some(C23) },
    LengthSpelling { text: "wf32", length: LengthModifier::Fast(32), since: Some(C23) },
    LengthSpelling { text: "wf64", length: LengthModifier::Fast(64), since: Some(C23) },
];

/// Those that Microsoft's library adds.
pub(super) const WINDOWS_LENGTHS: &[LengthSpelling] = &[
    LengthSpelling { text: "I64", length: LengthModifier::LongLong, since: None },
    LengthSpelling { text: "I32", length: LengthModifier::None, since: None },
    LengthSpelling { text: "I", length: LengthModifier::Size, since: None },
];

impl LengthModifier {
    pub fn suits(self, argument: ArgumentKind) -> bool {
        let is_decimal =
            matches!(self, LengthModifier::Decimal32 | LengthModifier::Decimal64 | LengthModifier::Decimal128);
        match argument {
            _ if self == LengthModifier::None => true,
            ArgumentKind::Signed | ArgumentKind::Unsigned => !is_decimal,
            ArgumentKind::Count => !is_decimal && self != LengthModifier::LongDouble,
            ArgumentKind::Floating => is_decimal || matches!(self, LengthModifier::Long | LengthModifier::LongDouble),
            ArgumentKind::Character | ArgumentKind::String => self == LengthModifier::Long,
            ArgumentKind::None | ArgumentKind::WideCharacter | ArgumentKind::WideString | ArgumentKind::Pointer => {
                false
            }
        }
    }
}
