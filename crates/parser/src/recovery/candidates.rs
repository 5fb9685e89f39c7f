//! The edits that might mend an item, likeliest first.

use std::ops::Range;

use ctyck_source::TokenKind::{self, *};
use ctyck_source::{Keyword, Name, Token};

use super::{Edit, Item, Start, made_up, made_up_keyword};
use crate::grammar::{Expected, Grammar};
use crate::names::Meaning;
use crate::{spelling, standard_names};

/// How many tokens before the stop a slip is looked for.
const REACH: usize = 24;

#[derive(Clone)]
pub(super) struct Repair {
    pub edit: Edit,
    pub kind: RepairKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RepairKind {
    /// A `;`, or a label's `:`, at the end of a line.
    EndLine,
    Insert {
        is_sure: bool,
    },
    Replace,
    Delete,
    /// An undeclared name becomes the keyword or typedef name that it is close to.
    Respell,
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
        !matches!(self, EndLine | Respell | AddTagKeyword | UnknownType)
    }

    pub fn is_doubtful(self) -> bool {
        matches!(self, RepairKind::Delete | RepairKind::Patch)
    }
}

fn closer_of(kind: TokenKind) -> Option<TokenKind> {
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
        let with = kinds.iter().map(|&kind| made_up(kind, self.tokens[index])).collect();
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
                kind if is_closer(kind) => drop(open.pop()),
                _ => {}
            }
        }
        open.reverse();
        open
    }

    /// The edits of a token or two.
    pub(super) fn small_repairs(&mut self, start: Start) -> Vec<Repair> {
        use RepairKind::*;
        let (at, expected) = (self.failure.at, self.failure.expected);
        let (token, next) = (self.token_at(at), self.kind_at(at + 1));
        let near = |reach: usize| (at.saturating_sub(reach).max(start.position + 1)..=at).rev();
        let mut line_ends: Vec<usize> = near(REACH).filter(|&index| self.starts_line(index)).collect();
        if expected == Expected::KnownType && start.item == Item::Block && next != Star && self.starts_line(at + 1) {
            line_ends.insert(0, at + 1);
        }
        let mut undeclared: Vec<usize> = near(2).chain([start.position]).collect();
        undeclared.retain(|&index| self.is_undeclared(index));

        let mut repairs: Vec<Repair> = undeclared.iter().flat_map(|&index| self.respellings(index)).collect();
        if start.item == Item::Block && token.kind == LeftBrace && self.is_unknown_macro(start.position..at) {
            let (name, made) = (self.tokens[start.position], |kind| made_up(kind, token));
            let with = vec![
                made_up_keyword(Keyword::While, name),
                made(LeftParen),
                made_up_keyword(Keyword::Skipped, name),
                made(RightParen),
            ];
            repairs.push(Repair { edit: Edit { range: start.position..at, with }, kind: UnknownMacro });
        }
        // A name on a line of its own that stands out to the left is a label.
        let is_alone = start.item == Item::Block
            && self.is_undeclared(start.position)
            && at <= start.position + 1
            && self.starts_line(start.position + 1);
        if is_alone && self.line_at(start.position).indent < self.line_at(start.position + 1).indent {
            repairs.push(self.insertion(start.position + 1, &[Colon], EndLine));
        }
        repairs.extend(line_ends.iter().map(|&index| self.insertion(index, &[Semicolon], EndLine)));
        let unknown_type = |&index: &usize| {
            self.replacement(index, &[made_up_keyword(Keyword::UnknownType, self.tokens[index])], UnknownType)
        };
        let is_before_type = |index: usize| {
            let next = self.language.keywords.of(self.tokens[index + 1]);
            next.is_some_and(|next| !crate::grammar::is_qualifier(next))
        };
        repairs.extend(undeclared.iter().filter(|&&index| !is_before_type(index)).map(unknown_type));

        // A slip of the finger: the key beside the right one, or the same key without shift.
        let mistaken_for: &[TokenKind] = match token.kind {
            Colon => &[Semicolon],
            Semicolon if expected == Expected::Token(Colon) => &[Colon],
            Semicolon if !self.starts_line(at + 1) => &[Comma],
            Comma => &[Semicolon],
            RightParen if expected == Expected::Token(RightBracket) => &[RightBracket],
            RightBracket => &[RightParen],
            EqualEqual => &[Equal],
            _ => &[],
        };
        repairs.extend(mistaken_for.iter().map(|&kind| self.replacement(at, &[Token { kind, ..token }], Replace)));
        let insert = Insert { is_sure: false };
        if let Expected::Token(kind) | Expected::CommaOr(kind) = expected
            && !matches!(kind, Semicolon | LeftBrace | RightBrace)
        {
            repairs.push(self.insertion(at, &[kind], insert));
        }
        if expected == Expected::CommaOr(Semicolon) && !self.is_undeclared(at) && token.kind != Star {
            repairs.push(self.insertion(at, &[Equal], insert));
        }
        if matches!(expected, Expected::CommaOr(_)) {
            repairs.push(self.insertion(at, &[Comma], insert));
        }
        if at > start.position && self.starts_line(at) && self.tokens[at - 1].kind == Comma {
            repairs.push(self.replacement(at - 1, &[Token { kind: Semicolon, ..self.tokens[at - 1] }], Replace));
        }
        let skipped = made_up_keyword(Keyword::Skipped, made_up(Identifier, token));
        let operand = Repair { edit: Edit { range: at..at, with: vec![skipped] }, kind: Patch };
        let lacks_operand = expected == Expected::Expression && at > start.position && token.kind != Identifier;
        let is_doubled = at > start.position && self.tokens[at - 1].kind == token.kind;
        if lacks_operand && !is_doubled {
            repairs.push(operand.clone());
        }
        if expected == Expected::Expression && self.meaning_at(at) == Some(Meaning::Typedef) {
            repairs.push(self.replacement(at, &[skipped], Patch));
        }
        let is_doubled_paren = |&open: &usize| {
            open > start.position && [open - 1, open].iter().all(|&at| self.tokens[at].kind == LeftParen)
        };
        let doubled_paren = self
            .open_brackets(start, at)
            .into_iter()
            .chain([at])
            .find(is_doubled_paren)
            .or_else(|| near(2).find(is_doubled_paren));
        repairs.extend(doubled_paren.map(|open| self.replacement(open, &[], Delete)));
        for (kind, reach) in [(Comma, 3), (RightParen, REACH), (RightBracket, REACH)] {
            repairs.extend(near(reach).map(|index| self.insertion(index, &[kind], insert)));
        }
        let may_delete = |index: &usize| !matches!(self.tokens[*index].kind, Eof | LeftBrace | RightBrace);
        let is_excess_close = token.kind == RightBrace && start.item == Item::External;
        let deletions = [at].into_iter().filter(|index| may_delete(index) || is_excess_close);
        let deletions = deletions.chain(undeclared.iter().copied());
        let deletions = deletions.chain((start.position.max(at.saturating_sub(2))..at).rev().filter(may_delete));
        let deletions: Vec<Repair> = deletions.map(|index| self.replacement(index, &[], Delete)).collect();
        let semicolon = (at > start.position).then(|| self.insertion(at, &[Semicolon], insert));
        let ends_statement = token.kind == RightBrace || self.language.keywords.of(token).is_some();
        // In `EXPORT int f();`, the unknown name is what is out of place.
        let follows_unknown = at > start.position && undeclared.contains(&(at - 1));
        if ends_statement && !follows_unknown || expected == Expected::Token(Semicolon) {
            repairs.extend(semicolon.into_iter().chain(deletions));
        } else {
            let (unknown, others) =
                deletions.into_iter().partition::<Vec<_>, _>(|it| undeclared.contains(&it.edit.range.start));
            repairs.extend(unknown.into_iter().chain(others).chain(semicolon));
        }
        repairs.extend([Colon, Equal].map(|kind| self.insertion(at, &[kind], insert)));
        repairs.extend(near(3).map(|index| self.insertion(index, &[LeftParen], insert)));
        repairs.extend(lacks_operand.then_some(operand));
        repairs.extend(self.closing_repairs(start));
        repairs.extend(self.parenthesized_condition());
        repairs
    }

    /// Whether the tokens are an undeclared name, with or without arguments.
    fn is_unknown_macro(&mut self, tokens: Range<usize>) -> bool {
        self.is_undeclared(tokens.start)
            && (tokens.len() == 1
                || self.kind_at(tokens.start + 1) == LeftParen
                    && self.closer_on_line(tokens.start + 1) == Some(tokens.end - 1))
    }

    /// All open parentheses closed at once, with or without a `;` after them.
    fn closing_repairs(&self, start: Start) -> Vec<Repair> {
        let open = self.open_brackets(start, self.failure.at).into_iter();
        let closers = open.filter_map(|at| closer_of(self.tokens[at].kind)).take_while(|&kind| kind != RightBrace);
        let closers: Vec<TokenKind> = closers.collect();
        let variants = [closers.clone(), [&closers[..], &[Semicolon]].concat()].into_iter();
        let insert = RepairKind::Insert { is_sure: false };
        variants.filter(|kinds| kinds.len() > 1).map(|kinds| self.insertion(self.failure.at, &kinds, insert)).collect()
    }

    /// For `if x > 0 {`
    fn parenthesized_condition(&mut self) -> Option<Repair> {
        let at = self.failure.at;
        if self.failure.expected != Expected::Token(LeftParen) {
            return None;
        }
        let ends = |it: &mut Self, index| it.starts_line(index) || matches!(it.kind_at(index), LeftBrace | RightBrace);
        let end = (at..at + 4 * REACH).find(|&index| ends(self, index))?;
        let (open, close) = (made_up(LeftParen, self.tokens[at]), made_up(RightParen, self.tokens[end]));
        let with = [&[open], &self.tokens[at..end], &[close]].concat();
        Some(Repair { edit: Edit { range: at..end, with }, kind: RepairKind::Patch })
    }

    fn respellings(&mut self, index: usize) -> Vec<Repair> {
        // In `int cnt i;`, the name is the one being declared.
        let before = self.language.keywords.of(self.tokens[index.max(1) - 1]).filter(|_| index > self.repairs.start);
        let is_modifier = matches!(before, Some(Keyword::Signed | Keyword::Unsigned | Keyword::Short | Keyword::Long));
        if before.is_some_and(crate::grammar::is_type_keyword) && !is_modifier {
            return Vec::new();
        }
        let token = self.tokens[index];
        let written = token.name().as_str();
        if let Some(keyword) = self.names.tag(token.name()) {
            let with = [made_up_keyword(keyword, token), token];
            return vec![self.replacement(index, &with, RepairKind::AddTagKeyword)];
        }
        // `uint16_t` is no slip for `uint32_t`.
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
            spelling::distance(written, known).is_some_and(|slips| slips <= allowed)
                && digits(written).eq(digits(known))
        };
        let mut near: Vec<&str> = known.into_iter().filter(is_near).collect();
        let mut repairs = Vec::new();
        while let Some(best) = spelling::closest(written, near.iter().copied()).filter(|_| repairs.len() < 3) {
            near.retain(|&known| known != best);
            repairs.push(self.replacement(index, &[token.with_name(Name::new(best))], RepairKind::Respell));
        }
        repairs
    }

    /// The edits that give up on a part of the item, smallest first: an element of a list, all in a bracket, the rest.
    pub(super) fn large_repairs(&mut self, start: Start) -> Vec<Repair> {
        const LEVELS: usize = 4;
        let at = self.failure.at;
        let skipped = made_up_keyword(Keyword::Skipped, made_up(Identifier, self.tokens[at]));
        let mut edits = Vec::new();
        let mut inner = at;
        for open in self.open_brackets(start, at).into_iter().take(LEVELS) {
            let (element_end, end) = (self.end_of_level(inner, true), self.end_of_level(inner, false));
            edits.push(Edit { range: self.after_last(open + 1, inner, &[Comma])..element_end, with: vec![skipped] });
            edits.push(Edit { range: open + 1..end, with: vec![skipped] });
            if let Some(closer) = closer_of(self.tokens[open].kind).filter(|&closer| closer != RightBrace) {
                edits.push(Edit { range: open + 1..end, with: vec![skipped, made_up(closer, self.tokens[end])] });
                let past_semicolons = self.closer_on_line(open).unwrap_or(end);
                let clauses = [Semicolon; 2].map(|kind| made_up(kind, skipped));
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
    fn after_last(&self, first: usize, end: usize, kinds: &[TokenKind]) -> usize {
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
        let (first, mut open) = (index, Vec::new());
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
                RightParen | RightBracket => drop(open.pop_if(|kind| *kind != LeftBrace)),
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
    fn closer_on_line(&mut self, open: usize) -> Option<usize> {
        let mut depth = 0_usize;
        for index in open..open + 8 * REACH {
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
