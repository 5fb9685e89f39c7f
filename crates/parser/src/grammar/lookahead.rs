//! Telling from the tokens ahead which construct starts, without reading it.

use ctyck_source::{Keyword, TokenKind};

use super::Grammar;
use super::clang::is_one_word_attribute;
use super::specifier::{Role, role};
use crate::names::Meaning;

impl Grammar<'_, '_> {
    /// What the token means, if it is an identifier and no keyword.
    #[inline]
    pub fn meaning_at(&mut self, index: usize) -> Option<Meaning> {
        let name = self.language.keywords.identifier(self.token_at(index))?;
        Some(self.names.meaning(name))
    }

    pub fn is_undeclared(&mut self, index: usize) -> bool {
        matches!(self.meaning_at(index), Some(Meaning::Undeclared | Meaning::UnknownType))
    }

    /// Whether a declaration specifier stands at `index`, where an expression could too.
    #[inline]
    pub fn starts_specifiers(&mut self, index: usize) -> bool {
        let token = self.token_at(index);
        if token.kind != TokenKind::Identifier {
            return false;
        }
        match self.language.keywords.of(token) {
            Some(keyword) => role(keyword).is_some(),
            None => match self.names.meaning(token.name()) {
                Meaning::Typedef => true,
                Meaning::Value => false,
                Meaning::Undeclared | Meaning::UnknownType => self.is_meant_as_type(index),
            },
        }
    }

    /// As [`Self::starts_specifiers`], within an expression, where `undeclared * x` is a product.
    #[inline]
    pub(super) fn starts_type_name(&mut self, index: usize) -> bool {
        self.starts_specifiers(index) && !self.starts_product_of_undeclared(index)
    }

    #[inline]
    fn starts_product_of_undeclared(&mut self, index: usize) -> bool {
        self.kind_at(index + 1) == TokenKind::Star
            && !matches!(self.kind_at(index + 2), TokenKind::RightParen | TokenKind::Star | TokenKind::Comma)
            && self.is_undeclared(index)
    }

    /// Whether the undeclared name at `index` can only be meant as a type. No valid program has such a name.
    #[inline(never)]
    pub(super) fn is_meant_as_type(&mut self, index: usize) -> bool {
        use TokenKind::*;
        match self.kind_at(index + 1) {
            Identifier => self.keyword_at(index + 1).is_none_or(|next| role(next) == Some(Role::Qualifier)),
            Star => true,
            LeftParen if matches!(self.tokens[index].name().as_str(), "typeof" | "typeof_unqual") => {
                let next = self.past_group(index + 1);
                self.kind_at(next) == Star || self.meaning_at(next).is_some_and(|it| it != Meaning::Typedef)
            }
            // `(name)operand`
            RightParen if index > 0 && self.tokens[index - 1].kind == LeftParen => {
                let follows_operator = index < 2 || !matches!(self.tokens[index - 2].kind, Identifier | RightParen);
                self.meaning_at(index) == Some(Meaning::UnknownType)
                    || follows_operator && matches!(self.kind_at(index + 2), Number | Character | String)
            }
            _ => false,
        }
    }

    /// Whether a declaration, and no statement, starts at `index` in a block.
    #[inline(always)]
    pub(super) fn starts_declaration(&mut self, index: usize) -> bool {
        let token = self.token_at(index);
        let is_statement = match (token.kind, self.language.keywords.of(token)) {
            (TokenKind::Identifier, None) => self.names.meaning(token.name()) == Meaning::Value,
            (_, Some(keyword)) => {
                matches!(keyword, Keyword::If | Keyword::Return | Keyword::For | Keyword::Case | Keyword::Break)
            }
            (kind, _) => kind != TokenKind::LeftBracket,
        };
        !is_statement && self.starts_declaration_after_prefixes(index)
    }

    fn starts_declaration_after_prefixes(&mut self, mut index: usize) -> bool {
        while self.keyword_at(index) == Some(Keyword::Extension) {
            index += 1;
        }
        let after_standard = self.past_standard_attributes(index);
        index = self.past_gnu_attributes(after_standard);
        if index > after_standard {
            return self.kind_at(index) != TokenKind::Semicolon && self.keyword_at(index) != Some(Keyword::Return);
        }
        self.keyword_at(index) == Some(Keyword::StaticAssert)
            || self.starts_specifiers(index) && !self.starts_label(index)
    }

    /// Whether the declarations from `index` on lead to a body, as those of `count` old-style parameters do.
    #[cold]
    pub(super) fn leads_to_body(&mut self, mut index: usize, count: usize) -> bool {
        use TokenKind::*;
        // A declaration too many is the checker's to report.
        for _ in 0..=count {
            while !matches!(self.kind_at(index), Semicolon | RightBrace | Eof) {
                if self.kind_at(index) == LeftBrace && self.tokens[index - 1].kind == RightParen {
                    return false;
                }
                index = if self.kind_at(index) == LeftBrace { self.past_braces(index) } else { index + 1 };
            }
            index += 1;
            if !self.starts_specifiers(index) {
                break;
            }
        }
        self.kind_at(index) == LeftBrace
    }

    /// The index after the `}` that closes the `{` at `index`, or of the end.
    pub fn past_braces(&mut self, mut index: usize) -> usize {
        let mut open = 0_usize;
        loop {
            match self.kind_at(index) {
                TokenKind::LeftBrace => open += 1,
                TokenKind::RightBrace if open == 1 => return index + 1,
                TokenKind::RightBrace => open -= 1,
                TokenKind::Eof => return index,
                _ => {}
            }
            index += 1;
        }
    }

    #[inline]
    pub(super) fn starts_label(&mut self, index: usize) -> bool {
        if self.kind_at(index) != TokenKind::Identifier {
            return false;
        }
        match self.keyword_at(index) {
            Some(keyword) => matches!(keyword, Keyword::Case | Keyword::Default),
            None => self.kind_at(index + 1) == TokenKind::Colon,
        }
    }

    /// Two `[` in a row start nothing else (C23 6.7.13.2).
    #[inline(always)]
    pub(super) fn starts_standard_attributes(&mut self, index: usize) -> bool {
        self.kind_at(index) == TokenKind::LeftBracket && self.kind_at(index + 1) == TokenKind::LeftBracket
    }

    #[inline(always)]
    pub(super) fn past_standard_attributes(&mut self, mut index: usize) -> usize {
        while self.starts_standard_attributes(index) {
            index = self.past_group(index);
        }
        index
    }

    #[inline(always)]
    pub(super) fn past_gnu_attributes(&mut self, mut index: usize) -> usize {
        while self.keyword_at(index) == Some(Keyword::Attribute) {
            index = match self.kind_at(index + 1) {
                _ if is_one_word_attribute(self.tokens[index]) => index + 1,
                TokenKind::LeftParen => self.past_group(index + 1),
                _ => break,
            };
        }
        index
    }

    /// The index after the bracket that closes the one at `index`, or of the `;` or the end that comes first.
    #[inline(never)]
    fn past_group(&mut self, mut index: usize) -> usize {
        use TokenKind::*;
        let mut open = 0_usize;
        let mut braces = 0_usize;
        loop {
            match self.kind_at(index) {
                LeftParen | LeftBracket => open += 1,
                RightParen | RightBracket if open == 1 => return index + 1,
                RightParen | RightBracket => open -= 1,
                LeftBrace => braces += 1,
                RightBrace if braces > 0 => braces -= 1,
                Semicolon if braces > 0 => {}
                Semicolon | RightBrace | Eof => return index,
                _ => {}
            }
            index += 1;
        }
    }
}
