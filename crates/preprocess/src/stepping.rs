//! Reads text in steps, so that a caller can divide a header's segment, or pass over a function's body in the main file.
//!
//! A step ends after a `;` or a brace. So the parser holds no token past a declaration unless it has asked for one, and
//! the lexer stands just inside a body when the function's head is handed over.

use ctyck_source::{Loc, Token, TokenKind};

use crate::Preprocessor;
use crate::headers::HeaderId;

/// What the main file has done so far that can show in later text.
#[derive(Clone, Copy)]
pub struct Footprint {
    /// The same after a body as before it, unless the body has left something behind.
    pub state: LastingState,
    pub counter_values: u32,
    /// How often `__LINE__` has been expanded.
    pub line_uses: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub struct LastingState {
    effects: u32,
    /// The innermost that is open.
    conditional: Option<Loc>,
    line_comment_reported_in: Loc,
    is_stopped: bool,
}

/// Only written to, but for a [`Footprint`].
#[derive(Default)]
pub(crate) struct Tally {
    /// The directives other than conditionals, the `_Pragma`s, and the tests for a file.
    pub effects: u32,
    pub line_uses: u32,
}

/// What a look-up of a header has given. Two are equal only if they led to the same path and the same text.
#[derive(Clone, Copy, PartialEq)]
pub struct Inclusion(Option<HeaderId>);

impl Preprocessor {
    /// For the unit that has just been started, if it can be read in steps. Returns whether it can.
    pub fn read_in_steps(&mut self) -> bool {
        // Text that is passed over marks no macro as used, and tells a survey of no group.
        self.is_stepping = !self.recorded.macros.counts_uses() && self.surveyor.is_none();
        self.is_stepping
    }

    #[inline]
    pub(crate) fn reads_in_steps(&self) -> bool {
        match &self.segment {
            Some(segment) => segment.is_divisible,
            None => self.is_stepping && self.frame.mode.is_main_file,
        }
    }

    /// Whether all that the next token depends on is the place in the file.
    pub(crate) fn is_between_steps(&self) -> bool {
        self.boundary.is_none() && self.held.is_empty() && self.expander.is_clear() && self.lexer.flags.is_empty()
    }

    pub(crate) fn run_one_step(&mut self, out: &mut Vec<Token>, limit: usize) {
        use TokenKind::{LeftBrace, RightBrace, Semicolon};
        loop {
            self.run_until(out, out.len() + 1);
            let may_end = out.last().is_some_and(|last| matches!(last.kind, Semicolon | LeftBrace | RightBrace));
            if self.boundary.is_some() || out.len() >= limit || may_end && self.is_reading_file() {
                return;
            }
        }
    }

    /// After [`Preprocessor::advance`]: the offset of the `{` that ends the tokens, if the main file spells it.
    pub fn opening_brace(&self) -> Option<usize> {
        let last = self.held.last().filter(|last| last.kind == TokenKind::LeftBrace)?;
        self.lexer.offset_of(last.loc).filter(|&offset| self.stands_after(offset))
    }

    /// Whether the last token that it has read is the one byte at this offset of the main file.
    pub fn stands_after(&self, offset: usize) -> bool {
        self.frame.mode.is_main_file && self.expander.is_idle() && self.lexer.at == offset + 1
    }

    /// Goes on at a later offset of the main file. The text between takes so many values of `__COUNTER__`.
    pub fn pass_over(&mut self, end: usize, counter_values: u32) {
        self.lexer.at = end;
        self.recorded.counter.pass_over(counter_values);
    }

    pub fn footprint(&self) -> Footprint {
        let state = LastingState {
            effects: self.tally.effects,
            conditional: self.conditionals.last().map(|innermost| innermost.start),
            line_comment_reported_in: self.lexicon.line_comment_reported_in(),
            is_stopped: self.is_stopped,
        };
        Footprint { state, counter_values: self.recorded.counter.values_taken(), line_uses: self.tally.line_uses }
    }

    /// The unit's look-ups from the one at `first` on. `None` once it has embedded a resource, of which nothing is kept.
    pub fn inclusions(&self, first: usize) -> Option<impl Iterator<Item = Inclusion>> {
        let search = &self.unit.search;
        let has_resources = !search.resources.read.is_empty() || !search.resources.missing.is_empty();
        (!has_resources).then(|| self.headers.answers(search, first).map(Inclusion))
    }

    /// Equal look-ups may still differ in what `#pragma once` makes of them.
    pub fn files_entered(&self) -> u32 {
        self.unit.files_entered
    }
}
