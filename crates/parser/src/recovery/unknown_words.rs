//! Repairs for words that mean something in another build: keywords of other dialects, and macros that are not defined.

use std::ops::Range;

use ctyck_source::Keyword;
use ctyck_source::TokenKind::*;

use super::candidates::{Repair, RepairKind};
use super::{Edit, Start, synthetic_keyword};
use crate::grammar::{Grammar, is_type_keyword};
use crate::names::Meaning;
use crate::spelling;

/// In tokens, the longest head of a declaration that is looked at.
const REACH: usize = 96;

/// The specifiers and the name of a declaration, by what its words seem to be.
#[derive(Default)]
struct GuessedHead {
    /// The undeclared words that look like macros, each with its arguments.
    macros: Vec<Range<usize>>,
    /// The indices of the other names.
    names: Vec<usize>,
    has_type: bool,
    has_body: bool,
}

fn looks_like_macro(word: &str) -> bool {
    word.starts_with("__") || word.len() > 1 && !word.contains(char::is_lowercase)
}

impl Grammar<'_, '_> {
    /// For `typeof` under `-std=c11`, and the like.
    pub(super) fn foreign_keywords(&mut self, start: Start) -> Vec<Repair> {
        let near = start.position.max(self.failure.at.saturating_sub(REACH))..=self.failure.at;
        let repair = |index| {
            if !self.is_undeclared(index) {
                return None;
            }
            let token = self.tokens[index];
            let with = vec![token.with_name(spelling::reserved_keyword(token.name())?.name())];
            Some(Repair { edit: Edit { range: index..index + 1, with }, kind: RepairKind::ForeignKeyword })
        };
        near.filter_map(repair).collect()
    }

    /// For `API int CALL f(void) NONNULL(1);`, in the item or in the parameter where the grammar stopped.
    pub(super) fn undefined_macros(&mut self, start: Start) -> Vec<Repair> {
        let open = self.open_brackets(start, self.failure.at).first().copied();
        let parameter = open
            .filter(|&open| self.tokens[open].kind == LeftParen)
            .map(|open| self.after_last(open + 1, self.failure.at, &[Comma]));
        [start.position].into_iter().chain(parameter).filter_map(|first| self.without_macros(first)).collect()
    }

    fn without_macros(&mut self, first: usize) -> Option<Repair> {
        let GuessedHead { macros, names, has_type, has_body } = self.head_at(first)?;
        let name = match names[..] {
            [] if has_body => usize::MAX,
            [name] => name,
            [_, name] if !has_type => name,
            _ => return None,
        };
        let range = macros.first()?.start..macros.last()?.end;
        // `int a B;` more likely lacks a comma.
        if range.start > name && self.tokens[name + 1].kind != LeftParen {
            return None;
        }
        // With no type in sight, the last macro before the name stands for one.
        let lacks_type = !has_type && names.len() == 1;
        let as_type = macros.iter().rfind(|it| it.start < name).filter(|_| lacks_type);
        if lacks_type && as_type.is_none_or(|it| it.len() == 1 && macros.len() == 1) {
            return None;
        }
        let mut with = Vec::new();
        for index in range.clone() {
            if as_type.is_some_and(|word| word.start == index) {
                with.push(synthetic_keyword(Keyword::UnknownType, self.tokens[index]));
            } else if !macros.iter().any(|word| word.contains(&index)) {
                with.push(self.tokens[index]);
            }
        }
        Some(Repair { edit: Edit { range, with }, kind: RepairKind::UndefinedMacros })
    }

    fn head_at(&mut self, first: usize) -> Option<GuessedHead> {
        let mut head = GuessedHead::default();
        let mut index = first;
        let mut awaits_tag = false;
        while index < first + REACH {
            let token = self.token_at(index);
            let keyword = self.keyword_at(index);
            let is_type = keyword.is_some_and(is_type_keyword) || self.meaning_at(index) == Some(Meaning::Typedef);
            let end = match (token.kind, self.kind_at(index + 1)) {
                (Identifier, LeftParen) => self.nearby_closer(index + 1)? + 1,
                (Identifier | Star, _) => index + 1,
                (LeftBrace, _) if head.has_type && !head.has_body && head.names.is_empty() => self.past_braces(index),
                _ => break,
            };
            if token.kind == LeftBrace {
                head.has_body = true;
            } else if self.is_undeclared(index) && looks_like_macro(token.name().as_str()) {
                // In `struct NAME x`, the word is the tag.
                if !awaits_tag || self.kind_at(end + 1) == LeftBrace && self.kind_at(end) == Identifier {
                    head.macros.push(index..end);
                    index = end;
                    continue;
                }
            } else if is_type && head.has_type && self.starts_line(index) {
                break;
            } else if is_type {
                head.has_type = true;
            } else if token.kind == Identifier && keyword.is_none() && !awaits_tag {
                head.names.push(index);
            } else if keyword.is_some() && !self.starts_specifiers(index) && keyword != Some(Keyword::Asm) {
                return None;
            }
            awaits_tag = matches!(keyword, Some(Keyword::Struct | Keyword::Union | Keyword::Enum));
            index = end;
        }
        self.spend(index - first);
        Some(head)
    }
}
