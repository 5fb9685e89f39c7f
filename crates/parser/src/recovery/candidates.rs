//! The edits that might repair an item, likeliest first.

use std::ops::Range;

use ctyck_source::TokenKind::{self, *};
use ctyck_source::{Keyword, Name, Token};

use super::{Edit, Item, Start, synthetic, synthetic_keyword};
use crate::grammar::{Expected, Grammar, is_qualifier, is_type_keyword};
use crate::names::Meaning;
use crate::{spelling, standard_names};

/// How many tokens before the stop the error is looked for.
const REACH: usize = 24;

const MAX_RESPELLINGS: usize = 3;

#[derive(Clone)]
pub(super) struct Repair {
    pub edit: Edit,
    pub kind: RepairKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RepairKind {
    /// A `;`, or a label's `:`, at the end of a line.
    EndLine,
    Insert,
    Replace,
    Delete,
    /// An undeclared name becomes the keyword or typedef name that it is close to.
    Respell,
    /// A keyword of another dialect takes the spelling that every dialect has.
    ForeignKeyword,
    /// The undeclared names that decorate a declaration are dropped.
    UndefinedMacros,
    /// A tag gets its `struct`, `union` or `enum`.
    AddTagKeyword,
    UnknownType,
    /// An undeclared name before a block, with or without arguments, becomes the head of a loop.
    UnknownMacro,
    /// Tokens give way to an error node, or the like: all that can be said is what the grammar expected.
    Patch,
}

impl RepairKind {
    pub fn is_guess(self) -> bool {
        use RepairKind::*;
        !matches!(self, EndLine | Respell | ForeignKeyword | AddTagKeyword | UnknownType)
    }

    pub fn explains_unknown_name(self) -> bool {
        matches!(self, RepairKind::UndefinedMacros | RepairKind::UnknownMacro | RepairKind::UnknownType)
    }

    pub fn is_doubtful(self) -> bool {
        matches!(self, RepairKind::Delete | RepairKind::Patch)
    }
}

pub(super) fn closer_of(kind: TokenKind) -> Option<TokenKind> {
    match kind {
        LeftParen => Some(RightParen),
        LeftBracket => Some(RightBracket),
        LeftBrace => Some(RightBrace),
        _ => None,
    }
}

pub(super) fn is_closer(kind: TokenKind) -> bool {
    matches!(kind, RightParen | RightBracket | RightBrace)
}

impl Grammar<'_, '_> {
    fn insertion(&self, index: usize, kinds: &[TokenKind], kind: RepairKind) -> Repair {
        let with = kinds.iter().map(|&kind| synthetic(kind, self.tokens[index])).collect();
        Repair { edit: Edit { range: index..index, with }, kind }
    }

    fn replacement(&self, index: usize, with: &[Token], kind: RepairKind) -> Repair {
        Repair { edit: Edit { range: index..index + 1, with: with.to_vec() }, kind }
    }

    /// The indices of the brackets of the item that are open at `index`, innermost first.
    pub(super) fn open_brackets(&self, start: Start, index: usize) -> Vec<usize> {
        let mut open = Vec::new();
        for at in start.position..index {
            match self.tokens[at].kind {
                kind if closer_of(kind).is_some() => open.push(at),
                kind if is_closer(kind) => _ = open.pop(),
                _ => {}
            }
        }
        open.reverse();
        open
    }

    /// The edits of a token or two. Among those that do equally well, the first is chosen.
    pub(super) fn small_repairs(&mut self, start: Start) -> Vec<Repair> {
        let at = self.failure.at;
        self.token_at(at + 1);
        let mut undeclared: Vec<usize> = self.near(start, 2).chain([start.position]).collect();
        undeclared.retain(|&index| self.is_undeclared(index));

        let mut repairs = self.foreign_keywords(start);
        repairs.extend(undeclared.iter().flat_map(|&index| self.respellings(index)));
        repairs.extend(self.unknown_macro(start));
        repairs.extend(self.undefined_macros(start));
        repairs.extend(self.line_endings(start));
        repairs.extend(undeclared.iter().filter_map(|&index| self.unknown_type(index)));
        repairs.extend(self.wrong_key());
        repairs.extend(self.expected_tokens(start));
        repairs.extend(self.missing_operand(start));
        repairs.extend(self.doubled_paren(start));
        for (kind, reach) in [(Comma, 3), (RightParen, REACH), (RightBracket, REACH)] {
            repairs.extend(self.near(start, reach).map(|index| self.insertion(index, &[kind], RepairKind::Insert)));
        }
        repairs.extend(self.deletions_or_semicolon(start, &undeclared));
        repairs.extend([Colon, Equal].map(|kind| self.insertion(at, &[kind], RepairKind::Insert)));
        repairs.extend(self.near(start, 3).map(|index| self.insertion(index, &[LeftParen], RepairKind::Insert)));
        repairs.extend(self.closing_repairs(start));
        repairs.extend(self.parenthesized_condition());
        repairs
    }

    /// The index of the stop and of the few tokens before it, but not of the item's first.
    fn near(&self, start: Start, reach: usize) -> impl Iterator<Item = usize> + use<> {
        (self.failure.at.saturating_sub(reach).max(start.position + 1)..=self.failure.at).rev()
    }

    fn unknown_macro(&mut self, start: Start) -> Option<Repair> {
        let range = start.position..self.failure.at;
        let name = self.tokens[start.position];
        let precedes_block = start.item == Item::Block && self.kind_at(range.end) == LeftBrace;
        if !precedes_block || !self.is_unknown_macro(range.clone()) {
            return None;
        }
        let head = synthetic_keyword(Keyword::While, name);
        let condition = synthetic_keyword(Keyword::Skipped, name);
        let with = vec![head, synthetic(LeftParen, name), condition, synthetic(RightParen, name)];
        Some(Repair { edit: Edit { range, with }, kind: RepairKind::UnknownMacro })
    }

    fn line_endings(&mut self, start: Start) -> Vec<Repair> {
        let first = start.position;
        let at = self.failure.at;
        let mut endings = Vec::new();
        if start.item == Item::Block && at <= first + 1 && self.is_undeclared(first) && self.starts_line(first + 1) {
            // A name on a line of its own that stands out to the left is a label.
            let is_label = self.line_at(first).indent < self.line_at(first + 1).indent;
            if is_label {
                endings.push(self.insertion(first + 1, &[Colon], RepairKind::EndLine));
            }
            if self.kind_at(first + 1) != Star {
                endings.push(self.insertion(first + 1, &[Semicolon], RepairKind::EndLine));
            }
        }
        for index in self.near(start, REACH) {
            if self.starts_line(index) {
                endings.push(self.insertion(index, &[Semicolon], RepairKind::EndLine));
            }
        }
        endings
    }

    fn unknown_type(&mut self, index: usize) -> Option<Repair> {
        let with = [synthetic_keyword(Keyword::UnknownType, self.tokens[index])];
        let may_be_type = self.keyword_at(index + 1).is_none_or(is_qualifier);
        may_be_type.then(|| self.replacement(index, &with, RepairKind::UnknownType))
    }

    /// A typo: the key beside the right one, or the same key without shift.
    fn wrong_key(&mut self) -> Option<Repair> {
        let at = self.failure.at;
        let expected = self.failure.expected;
        let kind = match self.kind_at(at) {
            Colon | Comma => Semicolon,
            Semicolon if expected == Expected::Token(Colon) => Colon,
            Semicolon if !self.starts_line(at + 1) => Comma,
            RightParen if expected == Expected::Token(RightBracket) => RightBracket,
            RightBracket => RightParen,
            EqualEqual => Equal,
            _ => return None,
        };
        Some(self.replacement(at, &[Token { kind, ..self.tokens[at] }], RepairKind::Replace))
    }

    /// What the grammar asked for, and what else may follow an element of a list.
    fn expected_tokens(&mut self, start: Start) -> Vec<Repair> {
        let at = self.failure.at;
        let expected = self.failure.expected;
        let may_be_initializer = !self.is_undeclared(at) && self.kind_at(at) != Star;
        let kinds: &[TokenKind] = match expected {
            Expected::CommaOr(Semicolon) if may_be_initializer => &[Equal, Comma],
            Expected::CommaOr(Semicolon | RightBrace) => &[Comma],
            Expected::CommaOr(kind) => &[kind, Comma],
            Expected::Token(kind) if !matches!(kind, Semicolon | LeftBrace | RightBrace) => &[kind],
            _ => &[],
        };
        let mut repairs: Vec<Repair> =
            kinds.iter().map(|&kind| self.insertion(at, &[kind], RepairKind::Insert)).collect();
        if at > start.position && self.starts_line(at) && self.tokens[at - 1].kind == Comma {
            let with = [Token { kind: Semicolon, ..self.tokens[at - 1] }];
            repairs.push(self.replacement(at - 1, &with, RepairKind::Replace));
        }
        repairs
    }

    /// An error node where an operand is missing, or where a type stands for one.
    fn missing_operand(&mut self, start: Start) -> Option<Repair> {
        let at = self.failure.at;
        let token = self.tokens[self.failure.at];
        let range = match self.meaning_at(at) {
            _ if self.failure.expected != Expected::Expression => return None,
            Some(Meaning::Typedef) => at..at + 1,
            // A doubled token is better dropped.
            _ if token.kind == Identifier || at == start.position || self.tokens[at - 1].kind == token.kind => {
                return None;
            }
            _ => at..at,
        };
        let with = vec![synthetic_keyword(Keyword::Skipped, synthetic(Identifier, token))];
        Some(Repair { edit: Edit { range, with }, kind: RepairKind::Patch })
    }

    fn doubled_paren(&self, start: Start) -> Option<Repair> {
        let is_doubled =
            |&at: &usize| at > start.position && self.tokens[at - 1..=at].iter().all(|it| it.kind == LeftParen);
        let open_brackets = self.open_brackets(start, self.failure.at);
        let open = open_brackets.into_iter().chain(self.near(start, 2)).find(is_doubled)?;
        Some(self.replacement(open, &[], RepairKind::Delete))
    }

    /// Both repair much the same code, so their order decides.
    fn deletions_or_semicolon(&mut self, start: Start, undeclared: &[usize]) -> Vec<Repair> {
        let at = self.failure.at;
        let kind = self.tokens[self.failure.at].kind;
        // What is left of `int *;` after any deletion is a declaration that nobody meant.
        let lacks_name = kind == Semicolon && self.failure.expected == Expected::Phrase("a name");
        if lacks_name && self.tokens[at - 1].kind != Comma {
            return Vec::new();
        }
        let mut dropped: Vec<usize> = (start.position.max(at.saturating_sub(2))..=at).rev().collect();
        dropped.retain(|&index| match self.tokens[index].kind {
            RightBrace => index == at && start.item == Item::External,
            kind => !matches!(kind, Eof | LeftBrace),
        });
        // In `EXPORT int f();`, the unknown name is what is out of place.
        let follows_unknown = at > start.position && undeclared.contains(&(at - 1));
        let ends_statement = (kind == RightBrace || self.keyword_at(at).is_some()) && !follows_unknown
            || self.failure.expected == Expected::Token(Semicolon);
        let dropped = if ends_statement { [&dropped, undeclared] } else { [undeclared, &dropped] }.concat();
        let mut repairs: Vec<Repair> =
            dropped.into_iter().map(|at| self.replacement(at, &[], RepairKind::Delete)).collect();
        if at > start.position {
            let rank = if ends_statement { 0 } else { repairs.len() };
            repairs.insert(rank, self.insertion(at, &[Semicolon], RepairKind::Insert));
        }
        repairs
    }

    /// Whether the tokens are an undeclared name, with or without arguments.
    fn is_unknown_macro(&mut self, tokens: Range<usize>) -> bool {
        if !self.is_undeclared(tokens.start) {
            return false;
        }
        let open = tokens.start + 1;
        open == tokens.end || self.kind_at(open) == LeftParen && self.nearby_closer(open) == Some(tokens.end - 1)
    }

    /// All open parentheses closed at once, with or without a `;` after them.
    fn closing_repairs(&self, start: Start) -> Vec<Repair> {
        let open = self.open_brackets(start, self.failure.at).into_iter();
        let closers = open.filter_map(|at| closer_of(self.tokens[at].kind)).take_while(|&kind| kind != RightBrace);
        let closers: Vec<TokenKind> = closers.collect();
        let variants = [closers.clone(), [&closers[..], &[Semicolon]].concat()].into_iter();

        variants
            .filter(|kinds| kinds.len() > 1)
            .map(|kinds| self.insertion(self.failure.at, &kinds, RepairKind::Insert))
            .collect()
    }

    /// For `if x > 0 {`
    fn parenthesized_condition(&mut self) -> Option<Repair> {
        let at = self.failure.at;
        if self.failure.expected != Expected::Token(LeftParen) {
            return None;
        }
        let ends = |it: &mut Self, index| it.starts_line(index) || matches!(it.kind_at(index), LeftBrace | RightBrace);
        let end = (at..at + 4 * REACH).find(|&index| ends(self, index))?;
        let open = synthetic(LeftParen, self.tokens[at]);
        let close = synthetic(RightParen, self.tokens[end]);
        let with = [&[open], &self.tokens[at..end], &[close]].concat();
        Some(Repair { edit: Edit { range: at..end, with }, kind: RepairKind::Patch })
    }

    fn respellings(&mut self, index: usize) -> Vec<Repair> {
        // In `int cnt i;`, the name is the one being declared.
        let before = self.language.keywords.of(self.tokens[index.max(1) - 1]).filter(|_| index > self.repairs.start);
        let is_modifier = matches!(before, Some(Keyword::Signed | Keyword::Unsigned | Keyword::Short | Keyword::Long));
        if before.is_some_and(is_type_keyword) && !is_modifier {
            return Vec::new();
        }
        let token = self.tokens[index];
        let written = token.name().as_str();
        if let Some(keyword) = self.names.tag(token.name()) {
            let with = [synthetic_keyword(keyword, token), token];
            return vec![self.replacement(index, &with, RepairKind::AddTagKeyword)];
        }
        // `uint16_t` is no typo for `uint32_t`.
        if standard_names::header_of(written).is_some() || self.diagnostics.lacks_header() {
            return Vec::new();
        }
        // The code is checked as if the correction were made, so it has to be a near one.
        let allowed = if written.len() >= 12 { 2 } else { 1 };
        let digits = |text: &'static str| text.bytes().filter(u8::is_ascii_digit);
        let known: Vec<&str> =
            self.language.keywords.spellings().chain(self.names.typedefs()).map(Name::as_str).collect();
        self.spend(known.len());
        let is_near = |known: &&'static str| {
            spelling::distance(written, known).is_some_and(|typos| typos <= allowed)
                && digits(written).eq(digits(known))
        };
        let mut near: Vec<&str> = known.into_iter().filter(is_near).collect();
        let mut repairs = Vec::new();
        while repairs.len() < MAX_RESPELLINGS
            && let Some(best) = spelling::closest(written, near.iter().copied())
        {
            near.retain(|&known| known != best);
            repairs.push(self.replacement(index, &[token.with_name(Name::new(best))], RepairKind::Respell));
        }
        repairs
    }
}
