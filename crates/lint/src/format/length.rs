//! How much `sprintf` and `snprintf` write. As in gcc, an unknown number counts as its shortest, and a string in an array
//! as the longest that fits there.

use std::fmt::Arguments;

use ctyck_diagnostics::catalog::{FORMAT_OVERFLOW, FORMAT_TRUNCATION};
use ctyck_diagnostics::{Rule, warning};
use ctyck_scope::{FormatFamily, SymbolFlags};
use ctyck_source::Name;
use ctyck_typed::{Call, Expr, ExprKind};

use super::conversions::{ArgumentKind, LengthModifier};
use super::directive::{self, Listener, Request};
use crate::Lint;
use crate::buffers::whole_buffer;
use crate::form::{describe, named_buffer, uncast, until_null};
use crate::library::library_name;

/// Both counts include the terminating null character.
#[derive(Clone, Copy)]
struct OutputSize {
    least: u64,
    likely: u64,
}

impl OutputSize {
    /// The size, if it is more than `room`, after the words that say how sure it is.
    fn beyond(self, room: u64) -> Option<String> {
        let (bound, size) = if self.least > room { ("no fewer than", self.least) } else { ("as many as", self.likely) };
        (size > room).then(|| format!("{bound} {size}"))
    }
}

struct Counter<'c, 'a> {
    text: &'c [u8],
    arguments: &'c [&'c Expr<'a>],
    next: usize,
    /// How much of the text has been counted.
    counted: usize,
    /// `None` once something could not be counted.
    size: Option<OutputSize>,
}

/// The size of the character array that `pointer` is. The last member of a struct may be longer than it says.
fn array_size(pointer: &Expr) -> Option<u64> {
    let array = uncast(pointer);
    let ExprKind::Member(record, member) = array.kind else { return whole_buffer(pointer).map(|(_, size)| size) };
    let members = record.ty.record()?.body()?.members;
    let is_last = record.ty.is_union() || members.slot(members.len() - 1) == member;
    array.ty.size().filter(|&size| array.ty.is_array() && size > 1 && !is_last)
}

fn number_at(text: &[u8]) -> u64 {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit());
    digits.fold(0, |value: u64, digit| (value * 10 + u64::from(digit - b'0')).min(u32::MAX.into()))
}

impl Counter<'_, '_> {
    fn add(&mut self, least: u64, likely: u64) {
        self.size =
            self.size.map(|size| OutputSize { least: size.least + least, likely: size.likely.saturating_add(likely) });
    }

    fn count_text(&mut self, end: usize) {
        let text = &self.text[self.counted..end];
        // `%%` gives one character, and `%m` at least as many as it has.
        let length = (text.len() - memchr::memmem::find_iter(text, b"%%").count()) as u64;
        self.add(length, length);
    }

    /// The least and the likely length, before padding.
    fn length_of(request: &Request, letter: u8, precision: Option<u64>, argument: Option<&Expr>) -> (u64, u64) {
        let exactly = |length| (length, length);
        match (request.argument, argument.map(uncast)) {
            (ArgumentKind::String, Some(string)) if request.length == LengthModifier::None => {
                let (least, likely) = match string.kind {
                    ExprKind::String(literal) => exactly(until_null(literal.bytes).len() as u64),
                    _ if string.ty.is_array() && !string.ty.is_const() => {
                        (0, array_size(string).map_or(0, |size| size.saturating_sub(1)))
                    }
                    _ => exactly(0),
                };
                let max = precision.unwrap_or(u64::MAX);
                (least.min(max), likely.min(max))
            }
            (ArgumentKind::Signed | ArgumentKind::Unsigned, _) => {
                let is_whole = !matches!(request.length, LengthModifier::Char | LengthModifier::Short);
                let digits = match (argument.and_then(Expr::integer).filter(|_| is_whole), letter) {
                    (Some(value), b'd' | b'i' | b'u') => value.to_string().len() as u64,
                    (Some(value @ 0..), b'x' | b'X') => format!("{value:x}").len() as u64,
                    _ => 1,
                };
                exactly(if precision == Some(0) { 0 } else { digits.max(precision.unwrap_or(0)) })
            }
            (ArgumentKind::Character | ArgumentKind::Pointer | ArgumentKind::Floating, _) => exactly(1),
            _ => exactly(0),
        }
    }
}

impl Listener for Counter<'_, '_> {
    fn fault(&mut self, _: &'static Rule, _: usize, _: Arguments) {}

    fn request(&mut self, request: Request) {
        if request.star.is_some() || request.number.is_some() || self.size.is_none() {
            return self.lose_track();
        }
        self.count_text(request.range.start);
        self.counted = request.range.end;
        let directive = &self.text[request.range.start + 1..request.range.end];
        let flags = directive.iter().take_while(|byte| b"-+ #0'I".contains(byte)).count();
        let width = number_at(&directive[flags..]);
        let precision = memchr::memchr(b'.', directive).map(|dot| number_at(&directive[dot + 1..]));
        let argument = self.arguments.get(self.next).copied();
        self.next += 1;
        let (least, likely) = Self::length_of(&request, directive[directive.len() - 1], precision, argument);
        self.add(least.max(width), likely.max(width));
    }

    fn lose_track(&mut self) {
        self.size = None;
    }
}

impl Lint<'_> {
    pub(crate) fn check_printed_size(&self, call: &Call, name: Name) {
        if self.wants(FORMAT_OVERFLOW)
            && let Some(&target) = call.arguments.first()
            && let Some(room) = array_size(target)
            && let Some(written) = self.output_size(call).and_then(|size| size.beyond(room))
        {
            let buffer = describe(named_buffer(target));
            warning!(
                self.diagnostics,
                FORMAT_OVERFLOW,
                target.start(),
                "buffer overflow: '{name}' writes {written} bytes into {buffer}, which has {room}"
            );
        }
    }

    /// The result of `call` is thrown away.
    pub(crate) fn check_truncation(&self, call: &Call) {
        if self.wants(FORMAT_TRUNCATION)
            && let Some(callee) = call.function().filter(|callee| callee.is(SymbolFlags::BUILTIN))
            && let Some(&limit) = call.arguments.get(1)
            && let Some(room @ 1..) = limit.integer().and_then(|room| u64::try_from(room).ok())
            && matches!(library_name(callee), Some("snprintf" | "vsnprintf"))
            && let Some(written) = self.output_size(call).and_then(|size| size.beyond(room))
        {
            warning!(
                self.diagnostics,
                FORMAT_TRUNCATION,
                call.callee.start(),
                "truncated output: '{}' has {written} bytes to write, but room for {room}; check its result",
                callee.name()
            );
        }
    }

    fn output_size(&self, call: &Call) -> Option<OutputSize> {
        let format = call.attributes()?.get().format.filter(|_| self.is_live())?;
        let argument = call.arguments.get(usize::from(format.string).checked_sub(1)?)?;
        let ExprKind::String(string) = uncast(argument).kind else {
            return None;
        };
        let text = until_null(string.bytes);
        let arguments = usize::from(format.first_argument).checked_sub(1).and_then(|first| call.arguments.get(first..));
        let size = Some(OutputSize { least: 1, likely: 1 });
        let mut counter = Counter { text, arguments: arguments.unwrap_or_default(), next: 0, counted: 0, size };
        directive::read(text, self.format_syntax(FormatFamily::Printf), &mut counter);
        counter.count_text(text.len());
        counter.size
    }
}
