//! Reads a format string's directives, and tells a listener of their faults and of the arguments that they ask for.

use std::fmt::Arguments;
use std::ops::Range;

use ctyck_diagnostics::Rule;
use ctyck_diagnostics::catalog::{FORMAT, FORMAT_Y2K};
use ctyck_scope::FormatFamily::{self, Printf, Scanf, Strfmon, Strftime};
use ctyck_target::Standard;

use super::conversions::{self, ArgumentKind, Conversion, LENGTHS, LengthModifier, LengthSpelling, WINDOWS_LENGTHS};

/// An argument that a directive asks for.
#[derive(Clone, Debug)]
pub(super) struct Request {
    /// The directive's bytes.
    pub range: Range<usize>,
    /// The `n` of `%n$`.
    pub number: Option<usize>,
    pub argument: ArgumentKind,
    pub length: LengthModifier,
    /// `"width"` or `"precision"`, for a `*`.
    pub star: Option<&'static str>,
    /// `scanf` allocates the string, and so wants one more level of pointer.
    pub allocates: bool,
}

pub(super) trait Listener {
    fn fault(&mut self, rule: &'static Rule, offset: usize, message: Arguments);
    fn request(&mut self, request: Request);
    /// A directive could not be read, so which argument comes next is not known.
    fn lose_track(&mut self);
}

#[derive(Clone, Copy)]
pub(super) struct FormatSyntax {
    pub family: FormatFamily,
    pub standard: Standard,
    pub is_pedantic: bool,
    pub is_windows: bool,
}

/// A set of ASCII characters: flags, and the letters that [`Conversion::takes`] uses.
#[derive(Clone, Copy, Default)]
struct FlagSet(u128);

impl FlagSet {
    fn has(self, flag: u8) -> bool {
        self.0 >> flag & 1 != 0
    }

    fn add(&mut self, flag: u8) {
        self.0 |= 1 << flag;
    }
}

struct DirectiveReader<'r, L> {
    syntax: FormatSyntax,
    text: &'r [u8],
    /// Of the current directive's `%`.
    start: usize,
    at: usize,
    listener: &'r mut L,
}

pub(super) fn read(text: &[u8], syntax: FormatSyntax, listener: &mut impl Listener) {
    let mut reader = DirectiveReader { syntax, text, start: 0, at: 0, listener };
    while let Some(offset) = memchr::memchr(b'%', &text[reader.at..]) {
        reader.start = reader.at + offset;
        reader.at = reader.start + 1;
        if !reader.eat(b'%') && reader.directive().is_none() {
            reader.listener.lose_track();
        }
    }
}

impl<L: Listener> DirectiveReader<'_, L> {
    fn directive(&mut self) -> Option<()> {
        let family = self.syntax.family;
        let number = self.argument_number();
        let mut flags = self.flags();
        if self.amount("width") {
            flags.add(b'w');
        }
        match family {
            Printf => {}
            Scanf => {
                let is_old_allocation = self.syntax.standard < Standard::C99
                    && matches!(self.text[self.at..], [b'a', b's' | b'S' | b'[', ..]);
                if self.eat(b'm') || is_old_allocation && self.eat(b'a') {
                    self.extension(None, format_args!("allocation by 'scanf'"));
                    flags.add(b'm');
                }
            }
            Strftime => {
                if self.eat(b'E') || self.eat(b'O') {
                    flags.add(self.text[self.at - 1]);
                }
            }
            Strfmon => {
                if self.eat(b'#') && self.digits().is_none() {
                    self.fault(format_args!("missing number after '#' in the format string"));
                }
            }
        }
        if matches!(family, Printf | Strfmon) && self.eat(b'.') {
            self.amount("precision");
            flags.add(b'p');
        }
        let length = self.length();

        let Some(&letter) = self.text.get(self.at).filter(|&&letter| letter != b'%' || family == Strftime) else {
            self.eat(b'%');
            self.fault(format_args!(
                "incomplete format conversion '{}'; write '%%' for a percent sign",
                self.written()
            ));
            return None;
        };
        self.at += 1;
        let Some(conversion) = conversions::find(family, letter) else {
            self.fault(format_args!("unknown format conversion '{}'", self.written()));
            return None;
        };
        if letter == b'[' {
            self.scan_set();
        }
        self.extension(conversion.since, format_args!("'%{}'", char::from(letter)));
        self.check_flags(flags, conversion, letter);
        if !length.suits(conversion.argument) {
            self.fault(format_args!(
                "invalid length modifier for '%{}' in the format conversion '{}'",
                char::from(letter),
                self.written()
            ));
            return None;
        }
        if flags.has(b'*') && length != LengthModifier::None {
            self.fault(format_args!(
                "useless length modifier in the format conversion '{}', which stores nothing",
                self.written()
            ));
        }
        if conversion.argument != ArgumentKind::None && !flags.has(b'*') {
            let range = self.start..self.at;
            let argument = conversion.argument;
            let allocates = flags.has(b'm');
            self.listener.request(Request { range, number, argument, length, star: None, allocates });
        }
        Some(())
    }

    fn argument_number(&mut self) -> Option<usize> {
        let before = self.at;
        if matches!(self.syntax.family, Printf | Scanf)
            && let Some(number) = self.digits()
            && self.eat(b'$')
        {
            self.extension(None, format_args!("numbered arguments"));
            return Some(number);
        }
        self.at = before;
        None
    }

    fn flags(&mut self) -> FlagSet {
        let mut flags = FlagSet::default();
        let FormatSyntax { family, is_windows, .. } = self.syntax;
        let is_flag = |byte: &&u8| conversions::flags(family).contains(byte) && !(is_windows && **byte == b'I');
        while let Some(&flag) = self.text.get(self.at).filter(is_flag) {
            self.at += 1;
            if flags.has(flag) {
                self.fault(format_args!("repeated format flag '{}'", char::from(flag)));
            } else if matches!(flag, b'\'' | b'I') || self.syntax.family == Strftime {
                self.extension(None, format_args!("the '{}' flag", char::from(flag)));
            }
            flags.add(flag);
            if flag == b'=' {
                // Any character may be the fill.
                self.at = self.text.len().min(self.at + 1);
            }
        }
        flags
    }

    /// Reads a width or a precision, and returns whether there was one.
    fn amount(&mut self, what: &'static str) -> bool {
        if self.syntax.family == Printf && self.eat(b'*') {
            let number = self.argument_number();
            self.listener.request(Request {
                range: self.start..self.at,
                number,
                argument: ArgumentKind::Signed,
                length: LengthModifier::None,
                star: Some(what),
                allocates: false,
            });
            return true;
        }
        let amount = self.digits();
        if amount == Some(0) && self.syntax.family == Scanf {
            self.fault(format_args!("zero field width in a 'scanf' format string"));
        }
        amount.is_some()
    }

    fn length(&mut self) -> LengthModifier {
        let known = match self.syntax.family {
            Printf | Scanf => LENGTHS,
            Strfmon => return if self.eat(b'L') { LengthModifier::LongDouble } else { LengthModifier::None },
            Strftime => &[],
        };
        let windows = if self.syntax.is_windows && !known.is_empty() { WINDOWS_LENGTHS } else { &[] };
        let rest = &self.text[self.at..];
        let is_next = |text: &[u8]| rest.first() == text.first() && rest.starts_with(text);
        let found = known.iter().chain(windows).find(|row| is_next(row.text.as_bytes()));
        let Some(&LengthSpelling { text, length, since }) = found else {
            return LengthModifier::None;
        };
        self.at += text.len();
        self.extension(since, format_args!("the length modifier '{text}'"));
        length
    }

    /// A `]` that comes first is a member of the set (C17 7.21.6.2p12).
    fn scan_set(&mut self) {
        self.eat(b'^');
        self.eat(b']');
        match memchr::memchr(b']', &self.text[self.at..]) {
            Some(offset) => self.at += offset + 1,
            None => {
                self.at = self.text.len();
                self.fault(format_args!("missing ']' after '%[' in the format string"));
            }
        }
    }

    fn check_flags(&mut self, flags: FlagSet, conversion: &Conversion, letter: u8) {
        let letter = char::from(letter);
        if conversion.takes.contains('2') {
            let message = format_args!("two-digit year: '%{letter}' may leave out the century");
            self.listener.fault(FORMAT_Y2K, self.start, message);
        }
        if flags.0 == 0 {
            return;
        }
        let mut taken = FlagSet::default();
        for flag in conversion.takes.bytes() {
            taken.add(flag);
        }
        let stray = flags.0 & !taken.0;
        if stray != 0 {
            return match stray.trailing_zeros() as u8 {
                b'w' => self.fault(format_args!("format conversion '%{letter}' takes no width")),
                b'p' => self.fault(format_args!("format conversion '%{letter}' takes no precision")),
                flag => self
                    .fault(format_args!("format conversion '%{letter}' does not take the '{}' flag", char::from(flag))),
            };
        }
        let mut clashes = conversions::clashes(self.syntax.family).iter();
        if let Some(pair) = clashes.find(|pair| pair.iter().all(|&flag| flags.has(flag))) {
            let [first, second] = pair.map(char::from);
            self.fault(format_args!(
                "format flag '{first}' has no effect beside the flag '{second}' in '{}'",
                self.written()
            ));
        } else if flags.has(b'0')
            && flags.has(b'p')
            && matches!(conversion.argument, ArgumentKind::Signed | ArgumentKind::Unsigned)
        {
            self.fault(format_args!("format flag '0' has no effect beside a precision in '{}'", self.written()));
        }
    }

    fn extension(&mut self, since: Option<Standard>, what: Arguments) {
        if self.syntax.is_pedantic && since.is_none_or(|since| since > self.syntax.standard) {
            let standard = self.syntax.standard;
            self.fault(format_args!("ISO {standard:?} does not support {what} in a format string"));
        }
    }

    fn digits(&mut self) -> Option<usize> {
        let rest = &self.text[self.at..];
        let digits = &rest[..rest.iter().take_while(|byte| byte.is_ascii_digit()).count()];
        self.at += digits.len();
        let values = digits.iter().map(|digit| usize::from(digit - b'0'));
        values.reduce(|value, digit| value.saturating_mul(10).saturating_add(digit))
    }

    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.text.get(self.at) == Some(&byte);
        if is_next {
            self.at += 1;
        }
        is_next
    }

    fn written(&self) -> String {
        written(&self.text[self.start..self.at])
    }

    fn fault(&mut self, message: Arguments) {
        self.listener.fault(FORMAT, self.start, message);
    }
}

/// A directive as C would spell it.
pub(super) fn written(directive: &[u8]) -> String {
    directive.escape_ascii().to_string().replace("\\'", "'")
}
