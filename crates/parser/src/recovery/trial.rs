//! Trying out repairs, and choosing among them.

use bumpalo::Bump;
use ctyck_source::{Loc, Token, TokenKind, TokenSource};

use super::candidates::Repair;
use super::{Edit, Item, Start};
use crate::grammar::{Grammar, Parsed};

/// A repair that lets the grammar read this many tokens past the stop is as good as any.
pub(super) const HORIZON: usize = 20;
/// These few are enough, or the rest of the statement, if nothing does better: another error may follow closely.
const ENOUGH: usize = 4;
/// For the grammar's lookahead at the horizon.
const SLACK: usize = 8;

struct NoMoreTokens;

impl TokenSource for NoMoreTokens {
    fn fill(&mut self, tokens: &mut Vec<Token>) {
        tokens.push(Token::new(TokenKind::Eof, Loc::NONE));
    }
}

impl Grammar<'_, '_> {
    pub(super) fn best_repair(&mut self, start: Start) -> Option<Repair> {
        let small = self.small_repairs(start);
        let best = self.furthest(&small, start);
        if let Some((repair, ENOUGH..)) = best {
            return Some(repair.clone());
        }
        let large = self.large_repairs(start);
        let first_large = large.iter().find(|repair| self.has_effort_left() && self.progress(&repair.edit, start) >= 2);
        match best {
            Some((repair, 1..)) if !repair.kind.is_guess() => Some(repair.clone()),
            Some((repair, 2..)) => first_large.or(Some(repair)).cloned(),
            _ => first_large.cloned(),
        }
    }

    /// The first of the repairs that get furthest, and how far that is.
    fn furthest<'r>(&mut self, repairs: &'r [Repair], start: Start) -> Option<(&'r Repair, usize)> {
        let mut best: Option<(&Repair, usize)> = None;
        for repair in repairs {
            if !self.has_effort_left() || best.is_some_and(|(_, progress)| progress == HORIZON) {
                break;
            }
            let progress = self.progress(&repair.edit, start);
            if best.is_none_or(|(_, furthest)| progress > furthest) {
                best = Some((repair, progress));
            }
        }
        best
    }

    /// How many tokens past the stop and the edit the grammar can read once the edit is made, up to the horizon.
    pub(super) fn progress(&mut self, edit: &Edit, start: Start) -> usize {
        let from = edit.range.end.max(self.failure.at);
        self.token_at(from + HORIZON + SLACK);
        let before = &self.tokens[start.position..edit.range.start];
        let tokens = [before, &edit.with, &self.tokens[edit.range.end..from + HORIZON + SLACK]].concat();
        let tried = before.len();
        let from = tokens.len() - HORIZON - SLACK;
        self.spend(tokens.len());

        let arena = Bump::new();
        let mut source = NoMoreTokens;
        self.repairs.tried = (!edit.with.is_empty()).then_some(tried);
        let mut trial = Grammar::new(self.language, self.diagnostics, self.names, self.repairs, &mut source, &arena);
        trial.tokens = tokens;
        trial.depth = start.depth;
        trial.is_trial = true;
        let reached = match trial.read_items(start.item, from + HORIZON) {
            Ok(()) => from + HORIZON,
            Err(_) => trial.failure.at,
        };
        let read = trial.tokens.get(from..reached).unwrap_or_default();
        let least = if read.iter().any(|token| token.kind == TokenKind::Semicolon) { ENOUGH } else { 0 };
        self.repairs.tried = None;
        self.names.close_scope(start.scope);
        // One token that is dropped or changed counts as read, to compare fairly with an insertion.
        let edits_stop = edit.range == (self.failure.at..self.failure.at + 1);
        let credited = if edits_stop { reached + 1 } else { reached };
        credited.saturating_sub(from).clamp(least, HORIZON)
    }

    /// Reads items up to the index `end`, or to the end of what holds them.
    fn read_items(&mut self, item: Item, end: usize) -> Parsed<()> {
        while self.position < end {
            match item {
                Item::External if self.at(TokenKind::Eof) => break,
                Item::External => _ = self.external()?,
                _ if self.at_end_of_braces()? => break,
                Item::Block => _ = self.block_item()?,
                Item::Member => _ = self.member()?,
            }
        }
        Ok(())
    }
}
