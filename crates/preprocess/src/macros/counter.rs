//! `__COUNTER__`, and how a header that uses it can still be shared.
//!
//! The counter's value at a header's start differs from unit to unit, and the Linux kernel's headers use it in most
//! inline functions. But they only paste it into reserved names, such as `__compiletime_assert_17`, of which nothing
//! matters but that each is unique. So in a shared header such a name is a [`placeholder`], which is the same in every
//! unit. Any other use of a value ties the segment to that value.
//!
//! A placeholder and the name that it stands for are two ids. So if a program also spells out a name of that form, the
//! placeholders are *ambiguous*, and the unit must be checked again without them.

use ctyck_source::{Keyword, Loc, Name, Recorded, Token, TokenFlags, TokenKind, placeholder};
use ctyck_target::builtins::Builtin;
use rustc_hash::FxHashSet;

use crate::Preprocessor;
use crate::spelling::spelling;

#[derive(Default)]
pub(crate) struct Counter {
    next: u32,
    segment: SegmentUse,
    recording: Option<OpenRecording>,
    /// A value may still be among the tokens of an expansion.
    is_in_flight: bool,
    /// `None` unless placeholders are in use.
    prefixes: Option<Prefixes>,
}

/// What the text since the last boundary has done with the counter.
#[derive(Default)]
struct SegmentUse {
    start: Loc,
    first_value: u32,
    /// A value itself has mattered.
    is_read: bool,
    has_placeholders: bool,
}

/// The recording under way, and what the segments that were replayed within it have done with the counter.
struct OpenRecording {
    first_value: u32,
    is_read: bool,
    inner_placeholders: Vec<(Loc, u32)>,
}

/// What comes before the number at the end of reserved names, in all units so far.
#[derive(Default)]
struct Prefixes {
    of_placeholders: FxHashSet<&'static [u8]>,
    spelled_out: FxHashSet<&'static [u8]>,
    overlap: bool,
}

pub(crate) struct CounterRecording {
    /// Its value at the start, if that mattered.
    read: Option<u32>,
    values_taken: u32,
    has_placeholders: bool,
    /// Of an include tree: each segment with placeholders, and how many values the tree had taken at its start.
    inner_placeholders: Box<[(Loc, u32)]>,
}

impl Counter {
    pub fn use_placeholders(&mut self) {
        let mut prefixes = Prefixes::default();
        // A keyword such as `__int128` has a meaning though nobody has spelled it.
        for keyword in Keyword::ALL {
            prefixes.add_spelled_out(keyword.name());
        }
        self.prefixes = Some(prefixes);
    }

    pub fn begin_unit(&mut self) {
        self.next = 0;
        self.is_in_flight = false;
    }

    /// In this unit.
    pub fn values_taken(&self) -> u32 {
        self.next
    }

    pub fn pass_over(&mut self, values: u32) {
        self.next += values;
    }

    pub fn begin_segment(&mut self, start: Loc) {
        self.segment = SegmentUse { start, first_value: self.next, ..SegmentUse::default() };
    }

    /// Sees whether a batch of tokens for the parser holds a value.
    #[inline]
    pub fn watch(&mut self, tokens: &[Token], is_expansion_over: bool) {
        if self.is_in_flight {
            self.segment.is_read |= tokens.iter().any(|&token| is_value(token));
            self.is_in_flight = !is_expansion_over;
        }
    }

    /// The spelling of a token that is about to become part of another.
    #[inline]
    pub fn spelling(&mut self, token: Token) -> &'static [u8] {
        self.segment.is_read |= is_value(token);
        spelling(token)
    }

    fn number_placeholders(&mut self) {
        if !std::mem::replace(&mut self.segment.has_placeholders, true) {
            placeholder::number_segment(self.segment.start, self.segment.first_value);
        }
    }

    /// Whether any stage has asked for a placeholder's text since the last call.
    fn take_was_spelled(&self) -> bool {
        self.prefixes.is_some() && placeholder::take_was_spelled()
    }
}

impl Recorded for Counter {
    type Recording = CounterRecording;

    fn begin_recording(&mut self) {
        self.take_was_spelled();
        self.recording = Some(OpenRecording { first_value: self.next, is_read: false, inner_placeholders: Vec::new() });
    }

    fn end_recording(&mut self) -> Option<CounterRecording> {
        let OpenRecording { first_value, is_read, inner_placeholders } = self.recording.take()?;
        let recording = CounterRecording {
            read: (is_read || self.segment.is_read).then_some(first_value),
            values_taken: self.next - first_value,
            has_placeholders: self.segment.has_placeholders,
            inner_placeholders: inner_placeholders.into(),
        };
        (!self.take_was_spelled()).then_some(recording)
    }

    fn holds(&self, recording: &CounterRecording) -> bool {
        recording.read.is_none_or(|value| value == self.next)
    }

    fn replay(&mut self, recording: &CounterRecording) {
        let own_placeholders = recording.has_placeholders.then_some((self.segment.start, 0));
        for &(start, taken) in own_placeholders.iter().chain(&recording.inner_placeholders) {
            placeholder::number_segment(start, self.next + taken);
            if let Some(outer) = &mut self.recording {
                outer.inner_placeholders.push((start, self.next + taken - outer.first_value));
            }
        }
        if let Some(outer) = &mut self.recording {
            outer.is_read |= recording.read.is_some();
        }
        self.next += recording.values_taken;
    }
}

impl Prefixes {
    fn add_spelled_out(&mut self, name: Name) {
        let text = name.as_bytes();
        let Some(first_digit) = text.iter().position(u8::is_ascii_digit) else { return };
        let (prefix, number) = text.split_at(first_digit);
        if number.iter().all(u8::is_ascii_digit) {
            self.overlap |= self.of_placeholders.contains(prefix);
            self.spelled_out.insert(prefix);
        }
    }

    fn add_placeholder(&mut self, prefix: &'static [u8]) {
        if self.of_placeholders.insert(prefix) {
            self.overlap |= self.spelled_out.contains(prefix);
        }
    }
}

#[inline]
fn is_value(token: Token) -> bool {
    token.flags.contains(TokenFlags::FROM_COUNTER)
}

/// Only the lexer's reserved names are watched for [ambiguity](self), and builtins are known by their text.
fn may_start_placeholder(prefix: &[u8]) -> bool {
    prefix.starts_with(b"__") && !prefix.iter().any(u8::is_ascii_digit) && !Builtin::is_reserved_prefix(prefix)
}

impl Preprocessor {
    pub(super) fn count(&mut self, name: Token) -> Token {
        let mut token = self.number(self.recorded.counter.next.into(), name);
        let counter = &mut self.recorded.counter;
        counter.next += 1;
        if counter.prefixes.is_some() && !self.lexer.in_directive {
            token.flags |= TokenFlags::FROM_COUNTER;
            counter.is_in_flight = true;
        } else {
            counter.segment.is_read = true;
        }
        token
    }

    /// Pastes a value of the counter on to a reserved name that has no digits, if that is what the two are.
    #[inline]
    pub(super) fn paste_counter(&mut self, left: Token, right: Token) -> Option<Token> {
        if !is_value(right) || left.kind != TokenKind::Identifier {
            return None;
        }
        let prefix = spelling(left);
        if !may_start_placeholder(prefix) {
            return None;
        }
        let digits = str::from_utf8(spelling(right)).ok()?;
        // Neither kind of name goes through the lexer's cache, whose names count as spelled out.
        let name = if self.is_in_shared_header() {
            let counter = &mut self.recorded.counter;
            let rank = digits.parse::<u32>().ok()?.checked_sub(counter.segment.first_value)?;
            counter.prefixes.as_mut()?.add_placeholder(prefix);
            counter.number_placeholders();
            placeholder::new(prefix, counter.segment.start, rank)
        } else {
            Name::new(&[left.name().as_str(), digits].concat())
        };
        Some(Token::new(TokenKind::Identifier, right.loc).with_name(name))
    }

    /// Whether a name that has a placeholder may also have been spelled out, in this unit or an earlier one.
    pub fn has_ambiguous_placeholders(&mut self) -> bool {
        let Some(prefixes) = &mut self.recorded.counter.prefixes else { return false };
        for name in self.lexicon.names.drain_numbered() {
            prefixes.add_spelled_out(name);
        }
        prefixes.overlap
    }
}
