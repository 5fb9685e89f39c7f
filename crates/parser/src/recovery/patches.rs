//! The edits that give up on a part of an item, and so save the rest of it.

use ctyck_source::Keyword;
use ctyck_source::TokenKind::{self, *};

use super::candidates::{Repair, RepairKind, closer_of, is_closer};
use super::{Edit, Start, synthetic, synthetic_keyword};
use crate::grammar::Grammar;

impl Grammar<'_, '_> {
    /// Smallest first: an element of a list, all in a bracket, the rest.
    pub(super) fn large_repairs(&mut self, start: Start) -> Vec<Repair> {
        const MAX_LEVELS: usize = 4;
        let at = self.failure.at;
        let skipped = synthetic_keyword(Keyword::Skipped, synthetic(Identifier, self.tokens[at]));
        let mut edits = Vec::new();
        let mut inner = at;
        for open in self.open_brackets(start, at).into_iter().take(MAX_LEVELS) {
            let element_end = self.end_of_level(inner, true);
            let end = self.end_of_level(inner, false);
            edits.push(Edit { range: self.after_last(open + 1, inner, &[Comma])..element_end, with: vec![skipped] });
            edits.push(Edit { range: open + 1..end, with: vec![skipped] });
            if let Some(closer) = closer_of(self.tokens[open].kind).filter(|&closer| closer != RightBrace) {
                edits.push(Edit { range: open + 1..end, with: vec![skipped, synthetic(closer, self.tokens[end])] });
                let past_semicolons = self.nearby_closer(open).unwrap_or(end);
                let clauses = [Semicolon; 2].map(|kind| synthetic(kind, skipped));
                edits.push(Edit { range: open + 1..past_semicolons, with: [&[skipped], &clauses[..]].concat() });
                edits.push(Edit { range: open + 1..past_semicolons, with: vec![skipped] });
            }
            inner = open;
        }
        let mut semicolon = self.end_of_level(inner, false);
        while matches!(self.tokens[semicolon].kind, RightParen | RightBracket) {
            semicolon = self.end_of_level(semicolon + 1, false);
        }
        for end in [self.end_of_level(inner, true), semicolon] {
            edits.push(Edit { range: self.after_last(start.position, inner, &[Equal])..end, with: vec![skipped] });
            edits.push(Edit { range: at..end, with: Vec::new() });
            edits.push(Edit { range: at..end, with: vec![skipped] });
        }
        edits.retain(|edit| edit.range.start > start.position && edit.range.start <= at && edit.range.end >= at);
        edits.retain(|edit| !edit.range.is_empty() || !edit.with.is_empty());
        edits.into_iter().map(|edit| Repair { edit, kind: RepairKind::Patch }).collect()
    }

    /// The index after the last of `kinds` between `first` and `end` that is in no bracket of its own, or `first`.
    pub(super) fn after_last(&self, first: usize, end: usize, kinds: &[TokenKind]) -> usize {
        let mut closed = 0_usize;
        for index in (first..end).rev() {
            match self.tokens[index].kind {
                kind if is_closer(kind) => closed += 1,
                kind if closer_of(kind).is_some() => closed = closed.saturating_sub(1),
                kind if closed == 0 && kinds.contains(&kind) => return index + 1,
                _ => {}
            }
        }
        first
    }

    /// The index of the first closer, `;` or perhaps `,` from `index` on that is in no bracket opened since.
    fn end_of_level(&mut self, mut index: usize, stops_at_comma: bool) -> usize {
        let first = index;
        let mut open = Vec::new();
        loop {
            match self.kind_at(index) {
                Eof => break,
                Semicolon if !open.contains(&LeftBrace) => break,
                Comma if stops_at_comma && open.is_empty() => break,
                // A block is never given up on: its own items recover.
                LeftBrace if open.is_empty() && index > 0 && self.tokens[index - 1].kind == RightParen => break,
                RightBrace => match open.iter().rposition(|&kind| kind == LeftBrace) {
                    Some(brace) => open.truncate(brace),
                    None => break,
                },
                RightParen | RightBracket if open.is_empty() => break,
                RightParen | RightBracket => _ = open.pop_if(|kind| *kind != LeftBrace),
                kind @ (LeftParen | LeftBracket | LeftBrace) if open.len() < 64 => open.push(kind),
                LeftParen | LeftBracket | LeftBrace => break,
                _ => {}
            }
            index += 1;
        }
        self.spend(index - first);
        index
    }

    /// The `)` that closes the `(` at `open`, if it is near and no brace comes before it.
    pub(super) fn nearby_closer(&mut self, open: usize) -> Option<usize> {
        let mut depth = 0_usize;
        for index in open..open + 200 {
            match self.kind_at(index) {
                LeftParen => depth += 1,
                RightParen if depth <= 1 => return Some(index),
                RightParen => depth -= 1,
                LeftBrace | RightBrace | Eof => break,
                _ => {}
            }
        }
        None
    }
}
