//! One message for each syntax error.
//!
//! When the grammar stops, recovery edits the tokens and has the grammar read them again, so the checker sees the
//! program that was meant. Three kinds of edit are tried in turn:
//!
//! 1. Once for each external declaration, unclosed quotes, stray characters and merge conflicts are repaired
//!    (`lexical`, `conflict`), and braces that do not balance are placed by the indentation (`braces`).
//! 2. Small edits near the stop are tried out (`candidates`, `unknown_words`, `trial`), and the one that lets the
//!    grammar read furthest is kept. This is the idea of Burke and Fisher's error repair.
//! 3. Failing that, a part of the statement, member or declaration is given up (`patches`), or all of it.
//!
//! The search has a budget for each unit. Past it only skipping is left, so the time stays linear.

mod braces;
mod candidates;
mod certainty;
mod conflict;
mod layout;
mod lexical;
mod patches;
mod report;
mod trial;
mod unknown_words;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use ctyck_diagnostics::{Understanding, error};
use ctyck_source::{Keyword, LayoutPragmas, Token, TokenFlags, TokenKind};

pub(crate) use self::report::describe;
use crate::grammar::{Expected, Grammar, NESTING_LIMIT, Parsed, Stop};
use crate::names::ScopeMark;

/// In tokens read or moved. One error takes a few hundred.
pub(crate) const MAX_EFFORT: usize = 8_000_000;

/// In tokens, how far a doubtful edit can hold back further errors.
const MAX_DOUBT: usize = 64;

/// What recovery starts afresh from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Item {
    External,
    Block,
    Member,
}

/// The grammar's state at the start of an item.
#[derive(Clone, Copy)]
struct Start {
    item: Item,
    position: usize,
    scope: ScopeMark,
    depth: u32,
    pack: LayoutPragmas,
    is_extension: bool,
}

/// What has been done to the current external declaration.
#[derive(Default)]
pub(crate) struct Repairs {
    /// The index of its first token.
    start: usize,
    /// The indices of the tokens at which edits were made, in order.
    edits: Vec<usize>,
    /// Those of the edits that may not be what was meant.
    guesses: Vec<usize>,
    /// Those of the guesses whose expression the checker must see, since it has the last word on their fixes.
    on_trial: Vec<usize>,
    /// The locations of what the grammar itself has reported, which reading again must not repeat.
    reported: BTreeSet<u32>,
    /// The unknown types and macros that have been reported in it.
    unknown_names: BTreeSet<usize>,
    /// The start and end of each line of the unit with a syntax error. A further one there is likely a cascade.
    error_lines: BTreeMap<u32, u32>,
    /// The index of the last edit that may well be wrong. Until the statement ends, further errors may be its doing.
    doubt: Option<usize>,
    is_surveyed: bool,
    are_braces_closed: bool,
    /// In a trial, the index of the token that is being tried.
    tried: Option<usize>,
}

impl Repairs {
    /// Whether an edit in an earlier declaration still holds back errors.
    pub fn has_doubt(&self) -> bool {
        self.doubt.is_some()
    }

    /// Whether the tokens from this index on are as they were written, and nothing holds back their errors.
    pub fn is_settled_from(&self, position: usize) -> bool {
        !self.has_doubt() && self.edits.last().is_none_or(|&last| last < position)
    }

    /// `read` holds the tokens up to the end of the external declaration.
    #[inline]
    pub fn end_declaration(&mut self, read: &[Token]) {
        self.doubt = self.doubt.filter(|_| self.is_in_doubt(read));
    }

    /// Whether no written `;` or brace stands between the last doubtful edit and the end of `read`.
    fn is_in_doubt(&self, read: &[Token]) -> bool {
        use TokenKind::*;
        let settles = |token: &Token| token.len > 0 && matches!(token.kind, Semicolon | LeftBrace | RightBrace);
        let Some(since) = self.doubt.and_then(|doubt| read.get(doubt..)) else { return false };
        since.len() < MAX_DOUBT && !since.iter().any(settles)
    }

    /// `start` is counted before the first `dropped` tokens leave the buffer.
    #[inline]
    pub fn begin_declaration(&mut self, start: usize, dropped: usize) {
        self.start = start - dropped;
        self.is_surveyed = false;
        self.are_braces_closed = false;
        self.doubt = self.doubt.map(|_| self.start);
        if !self.edits.is_empty() {
            // A repair can end a declaration before tokens that were already repaired as part of it.
            for indices in [&mut self.edits, &mut self.guesses, &mut self.on_trial] {
                indices.retain(|&index| index > start);
                for index in indices {
                    *index -= dropped;
                }
            }
        }
        if !self.reported.is_empty() || !self.unknown_names.is_empty() {
            self.reported.clear();
            self.unknown_names.clear();
        }
    }
}

/// Tokens to put in place of others.
#[derive(Clone)]
struct Edit {
    range: Range<usize>,
    with: Vec<Token>,
}

#[cold]
fn count_within(indices: &[usize], first: usize, last: usize) -> usize {
    indices.partition_point(|&index| index <= last) - indices.partition_point(|&index| index < first)
}

fn insert_sorted(indices: &mut Vec<usize>, at: usize) {
    indices.insert(indices.partition_point(|&index| index <= at), at);
}

/// A token that nobody wrote, in the place of `like`.
fn synthetic(kind: TokenKind, like: Token) -> Token {
    Token::new(kind, like.loc)
}

fn synthetic_keyword(keyword: Keyword, like: Token) -> Token {
    Token { kind: TokenKind::Identifier, ..like }.with_name(keyword.name())
}

impl Grammar<'_, '_> {
    /// Reads an item, repairing it as often as needed. Gives `None` if tokens were dropped and no item was read.
    #[inline(always)]
    pub fn item<T>(&mut self, item: Item, read: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        let Grammar { position, depth, is_extension, .. } = *self;
        let start =
            Start { item, position, scope: self.names.open_scope(), depth, pack: self.state.pack, is_extension };
        loop {
            match read(self) {
                Ok(read) => return Ok(Some(read)),
                Err(Stop) if self.recover(start)? => {}
                Err(Stop) => return Ok(None),
            }
        }
    }

    /// Gives `true` if the item is to be read again.
    #[cold]
    #[inline(never)]
    fn recover(&mut self, start: Start) -> Parsed<bool> {
        if self.is_trial {
            return Err(Stop);
        }
        self.names.close_scope(start.scope);
        let may_lack_macro = self.may_lack_macro(start);
        let is_outermost = start.item == Item::External;
        let needs_outermost = |expected| matches!(expected, Expected::LessNesting | Expected::Restart);
        if !needs_outermost(self.failure.expected) && !may_lack_macro && self.survey() {
            self.failure.expected = Expected::Restart;
        }
        let failure = self.failure;
        if needs_outermost(failure.expected) && !is_outermost {
            return Err(Stop);
        }
        self.position = start.position;
        self.depth = start.depth;
        self.is_extension = start.is_extension;
        self.state.pack = start.pack;
        if failure.expected == Expected::LessNesting {
            let loc = self.token_at(failure.at).loc;
            error!(self.diagnostics, LIMIT, loc, "the code is nested past the limit of {NESTING_LIMIT} levels");
            self.position = self.end_of_item(start);
            return Ok(false);
        }
        self.spend(failure.at.saturating_sub(start.position));
        if failure.expected != Expected::Restart {
            let repair = if self.has_effort_left() { self.best_repair(start) } else { None };
            if may_lack_macro && !repair.as_ref().is_some_and(|repair| repair.kind.explains_unknown_name()) {
                self.diagnostics.lose_understanding(Understanding::Misread);
            }
            let Some(repair) = repair else {
                self.skip(start);
                return Ok(false);
            };
            let certainty = self.report_repair(&repair, start);
            let at = repair.edit.range.start;
            self.apply(repair.edit, repair.kind.is_guess());
            if certainty.awaits_checker().is_some() && repair.kind.is_guess() {
                insert_sorted(&mut self.repairs.on_trial, at);
            }
            if repair.kind.is_doubtful() {
                self.repairs.doubt = Some(at);
            }
        }
        let is_gone = match self.kind_at(start.position) {
            TokenKind::Eof => true,
            TokenKind::RightBrace | TokenKind::PragmaPack => !is_outermost,
            _ => false,
        };
        Ok(!is_gone)
    }

    /// Looks over the whole external declaration, and gives `true` if it has edited it.
    fn survey(&mut self) -> bool {
        let was_surveyed = std::mem::replace(&mut self.repairs.is_surveyed, true);
        if was_surveyed || !self.has_effort_left() {
            return false;
        }
        let is_edited = self.fix_lexical_errors() || self.fix_missing_close() || self.fix_excess_close();
        self.repairs.is_surveyed = !is_edited;
        is_edited
    }

    /// Some faults that the grammar can read past are most often the sign of a missing brace.
    #[cold]
    pub fn check_braces(&mut self) -> Parsed<()> {
        if !self.is_trial && self.survey() { Err(self.fail(Expected::Restart)) } else { Ok(()) }
    }

    /// A function inside another is most often the sign of a missing `}`.
    #[cold]
    pub fn check_nested_function(&mut self) -> Parsed<()> {
        let is_known = self.is_trial || self.repairs.are_braces_closed;
        let is_edited = !is_known && (self.fix_lexical_errors() || self.fix_missing_close());
        if is_edited { Err(self.fail(Expected::Restart)) } else { Ok(()) }
    }

    /// A function that ends at an indented `}` may lack a `{`. This is the last chance to repair that.
    #[inline]
    pub fn check_function_end(&mut self) -> Parsed<()> {
        let is_indented =
            self.tokens[self.position - 1].flags.contains(TokenFlags::STARTS_LINE | TokenFlags::FOLLOWS_SPACE);
        if is_indented && !self.is_trial && self.ends_too_soon() { Err(self.fail(Expected::Restart)) } else { Ok(()) }
    }

    fn skip(&mut self, start: Start) {
        self.report_failure(start);
        let end = self.end_of_item(start);
        self.position = end;
        // An enclosing item may yet be read again, and must not stop here a second time.
        if start.item != Item::External && self.has_effort_left() && end > start.position {
            let with = vec![synthetic_keyword(Keyword::Skipped, self.tokens[start.position])];
            self.apply(Edit { range: start.position..end, with }, true);
            self.position = start.position + 1;
        } else {
            self.note_edit(start.position, true);
        }
    }

    /// The index after the `;` or the block that ends an item that could not be read.
    fn end_of_item(&mut self, start: Start) -> usize {
        use TokenKind::*;
        let mut braces = 0_usize;
        let mut parens = 0_usize;
        let mut index = start.position;
        loop {
            let kind = self.kind_at(index);
            match kind {
                Eof => return index,
                RightBrace if braces == 0 && start.item == Item::External => return index + 1,
                RightBrace if braces == 0 => return index,
                LeftBrace => braces += 1,
                RightBrace => braces -= 1,
                LeftParen if braces == 0 => parens += 1,
                RightParen if braces == 0 => parens = parens.saturating_sub(1),
                _ => {}
            }
            index += 1;
            if braces == 0 && index > self.failure.at && matches!(kind, Semicolon | RightBrace) {
                let next = self.token_at(index);
                let starts_line = next.flags.contains(TokenFlags::STARTS_LINE);
                let keyword = self.keyword_at(index);
                let is_unfinished = parens > 0 || kind == RightBrace && keyword.is_none();
                let goes_on = keyword == Some(Keyword::Else) || !starts_line && is_unfinished;
                if !goes_on {
                    return index;
                }
            }
        }
    }

    fn apply(&mut self, edit: Edit, is_guess: bool) {
        let Edit { range, with } = edit;
        self.spend((self.tokens.len() - range.end) / 32 + self.repairs.edits.len() / 8 + 1);
        let Repairs { edits, guesses, on_trial, doubt, .. } = &mut *self.repairs;
        for index in edits.iter_mut().chain(guesses).chain(on_trial).chain(doubt) {
            *index = if *index >= range.end { *index - range.len() + with.len() } else { range.start.min(*index) };
        }
        self.note_edit(range.start, is_guess);
        self.tokens.splice(range, with);
    }

    fn note_edit(&mut self, at: usize, is_guess: bool) {
        insert_sorted(&mut self.repairs.edits, at);
        if is_guess {
            insert_sorted(&mut self.repairs.guesses, at);
        }
    }

    fn spend(&mut self, effort: usize) {
        self.state.effort = self.state.effort.saturating_add(effort);
    }

    fn has_effort_left(&self) -> bool {
        self.state.effort < MAX_EFFORT
    }

    /// Whether an edit lies between `start` and the current token, both included.
    #[inline(always)]
    pub fn is_repaired_since(&self, start: usize) -> bool {
        !self.repairs.edits.is_empty() && count_within(&self.repairs.edits, start, self.position) > 0
    }

    #[inline(always)]
    pub fn is_guessed_since(&self, start: usize) -> bool {
        !self.repairs.guesses.is_empty() && count_within(&self.repairs.guesses, start, self.position) > 0
    }

    /// As `is_guessed_since`, without the guesses that the checker is to judge.
    #[inline(always)]
    pub fn is_hidden_since(&self, start: usize) -> bool {
        let count = |indices| count_within(indices, start, self.position);
        self.is_guessed_since(start) && count(&self.repairs.guesses) > count(&self.repairs.on_trial)
    }

    /// A comma operator fits between any two operands, and GNU's `;` between any two parameters. Neither is ever what
    /// was left out.
    #[inline(always)]
    pub fn is_trying_token_here(&self) -> bool {
        self.repairs.tried == Some(self.position)
    }
}
