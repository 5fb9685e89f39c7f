//! The markers that version control leaves around a merge conflict.

use ctyck_source::TokenKind;

use super::Edit;
use crate::grammar::Grammar;

/// In tokens.
const MAX_CONFLICT_LEN: usize = 100_000;

impl Grammar<'_, '_> {
    /// Whether a line starts at `index` with seven of a character, which reads as three tokens of `pair` and one more.
    fn is_marker(&mut self, index: usize, pair: TokenKind) -> bool {
        self.kind_at(index) == pair && self.starts_line(index) && (1..3).all(|next| self.kind_at(index + next) == pair)
    }

    /// If a conflict starts at `index`, reports it and gives the edit that keeps only its first side.
    pub(super) fn resolve_conflict(&mut self, index: usize) -> Option<Edit> {
        if !self.is_marker(index, TokenKind::ShiftLeft) {
            return None;
        }
        let loc = self.tokens[index].loc;
        self.syntax_error(index, loc, format_args!("a merge conflict starts here; only its first side is checked"));
        let first_side = self.next_line(index);
        let mut divider = None;
        let mut at = first_side;
        while at < index + MAX_CONFLICT_LEN && self.kind_at(at) != TokenKind::Eof {
            if self.is_marker(at, TokenKind::EqualEqual) || self.is_marker(at, TokenKind::PipePipe) {
                divider = divider.or(Some(at));
            } else if self.is_marker(at, TokenKind::ShiftRight) {
                let with = self.tokens[first_side..divider.unwrap_or(at)].to_vec();
                return Some(Edit { range: index..self.next_line(at), with });
            }
            at += 1;
        }
        self.spend(at - index);
        Some(Edit { range: index..first_side, with: Vec::new() })
    }
}
