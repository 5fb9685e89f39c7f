//! `__COUNTER__`, and how a header that uses it can still be shared.
//!
//! The counter's value at a header's start differs from unit to unit, and the Linux kernel's headers use it in most
//! inline functions. But they only paste it into reserved names, such as `__compiletime_assert_17`, of which nothing
//! matters but that each is unique. So in a shared header such a name gets a *stand-in* for the number, which depends
//! only on the place. That changes no result unless the true name is also spelled out somewhere, or a message shows
//! the stand-in; both are detected, and the unit is then checked again. Any other use gets the true number, and ties
//! the segment to it.

use std::borrow::Cow;
use std::io::Write;

use ctyck_source::{Loc, Name, Token, TokenFlags, TokenKind};
use rustc_hash::FxHashSet;

use crate::Preprocessor;
use crate::spelling::spelling;

/// A stand-in is this, the location at which its run starts, and its rank in that run.
pub const STAND_IN_MARK: &str = "90817263";
const LOCATION_DIGITS: usize = 10;

#[derive(Default)]
pub(crate) struct Counter {
    pub next: u32,
    /// Where the text since the last boundary starts, and the value of `next` there.
    run: (Loc, u32),
    /// The value itself has mattered in this run.
    pub is_exposed: bool,
    /// A value may still be among the tokens of an expansion.
    is_in_flight: bool,
    pub has_stand_ins: bool,
    /// The [`pattern`]s of the names that have had stand-ins, and of all other reserved names, in all units.
    replaced: FxHashSet<Vec<u8>>,
    spelled: FxHashSet<Vec<u8>>,
    is_ambiguous: bool,
}

impl Counter {
    pub fn begin_run(&mut self, start: Loc) {
        (self.run, self.is_exposed) = ((start, self.next), false);
    }

    /// Sees whether a batch of tokens for the parser holds a value.
    #[inline]
    pub fn watch(&mut self, tokens: &[Token], is_expansion_over: bool) {
        if self.is_in_flight {
            self.is_exposed |= tokens.iter().any(|&token| is_value(token));
            self.is_in_flight = !is_expansion_over;
        }
    }

    /// A token's spelling, with the true number for a stand-in.
    #[inline]
    pub fn true_spelling(&mut self, token: Token) -> Cow<'static, [u8]> {
        let text = spelling(token);
        if token.flags.contains(TokenFlags::FROM_COUNTER) { self.expose(token.kind, text) } else { text.into() }
    }

    #[cold]
    fn expose(&mut self, kind: TokenKind, text: &'static [u8]) -> Cow<'static, [u8]> {
        self.is_exposed = true;
        let Some((prefix, digits, suffix)) = split_at_digits(text).filter(|_| kind == TokenKind::Identifier) else {
            return text.into();
        };
        let value = self.run.1 + parse(&digits[STAND_IN_MARK.len() + LOCATION_DIGITS..]);
        [prefix, value.to_string().as_bytes(), suffix].concat().into()
    }
}

fn is_value(token: Token) -> bool {
    token.kind == TokenKind::Number && token.flags.contains(TokenFlags::FROM_COUNTER)
}

fn parse(digits: &[u8]) -> u32 {
    digits.iter().fold(0, |value, digit| value * 10 + u32::from(digit - b'0'))
}

/// What stands before, in and after the first run of digits.
fn split_at_digits(name: &[u8]) -> Option<(&[u8], &[u8], &[u8])> {
    let (prefix, rest) = name.split_at(name.iter().position(u8::is_ascii_digit)?);
    let (digits, suffix) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
    Some((prefix, digits, suffix))
}

/// A name without its first number.
fn pattern(name: &[u8]) -> Option<Vec<u8>> {
    split_at_digits(name).map(|(prefix, _, suffix)| [prefix, b"#", suffix].concat())
}

impl Preprocessor {
    pub(super) fn count(&mut self, name: Token) -> Token {
        let mut token = self.number(self.counter.next.into(), name);
        self.counter.next += 1;
        if self.counter.has_stand_ins && !self.lexer.in_directive {
            token.flags |= TokenFlags::FROM_COUNTER;
            self.counter.is_in_flight = true;
        } else {
            self.counter.is_exposed = true;
        }
        token
    }

    /// Pastes a value of the counter on to a reserved name that has no digits, if that is what the two are.
    #[inline]
    pub(super) fn paste_counter(&mut self, left: Token, right: Token) -> Option<Token> {
        let prefix = (is_value(right) && left.kind == TokenKind::Identifier).then(|| spelling(left))?;
        if !prefix.starts_with(b"__") || prefix.iter().any(u8::is_ascii_digit) {
            return None;
        }
        let (is_shared, Counter { run, replaced, spelled, is_ambiguous, .. }) =
            (self.keeps_definitions(), &mut self.counter);
        let text = &mut self.expander.text;
        text.clear();
        text.extend_from_slice(prefix);
        if is_shared {
            text.push(b'#');
            if !replaced.contains(text) {
                *is_ambiguous |= spelled.contains(text);
                replaced.insert(text.clone());
            }
            text.pop();
            _ = write!(
                text,
                "{STAND_IN_MARK}{:0LOCATION_DIGITS$}{}",
                run.0.raw(),
                parse(spelling(right)).checked_sub(run.1)?
            );
        } else {
            text.extend_from_slice(spelling(right));
        }
        // It bypasses the lexer's cache, whose names count as spelled out.
        let name = Name::new(str::from_utf8(text).ok()?);
        let flags = if is_shared { TokenFlags::FROM_COUNTER } else { TokenFlags::empty() };
        Some(Token { flags, ..Token::new(TokenKind::Identifier, right.loc).with_name(name) })
    }

    /// Whether a name that got a stand-in may also have been spelled out, in this unit or an earlier one.
    pub fn has_ambiguous_stand_ins(&mut self) -> bool {
        let Counter { replaced, spelled, is_ambiguous, .. } = &mut self.counter;
        for pattern in self.lexicon.names.drain_reserved().filter_map(|name| pattern(name.as_bytes())) {
            *is_ambiguous |= replaced.contains(&pattern);
            spelled.insert(pattern);
        }
        *is_ambiguous
    }
}
