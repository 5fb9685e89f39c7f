//! GNU's `__attribute__((…))` and C23's `[[…]]`.

use ctyck_source::{Keyword, Name, TokenKind};
use ctyck_target::builtins::SparseAttribute;
use smallvec::SmallVec;

use super::{Expected, Grammar, Parsed};
use crate::ast::{Attribute, AttributeSyntax, Attributes, Expr, ExprKind, Identifier};

pub(super) type AttributeList<'a> = SmallVec<[Attribute<'a>; 6]>;

impl Attribute<'_> {
    pub(super) fn is_of_sparse(&self) -> bool {
        SparseAttribute::find(self.name.name).is_some()
    }
}

impl<'a> Grammar<'_, 'a> {
    #[inline(always)]
    pub(super) fn gnu_attributes(&mut self) -> Parsed<Attributes<'a>> {
        if self.keyword() == Some(Keyword::Attribute) { self.nested(Self::read_gnu_attributes) } else { Ok(&[]) }
    }

    #[inline(always)]
    pub(super) fn standard_attributes(&mut self) -> Parsed<Attributes<'a>> {
        let is_there = self.starts_standard_attributes(self.position);
        if is_there { self.nested(Self::read_standard_attributes) } else { Ok(&[]) }
    }

    /// Standard attributes, then GNU ones.
    #[inline]
    pub(super) fn attributes(&mut self) -> Parsed<Attributes<'a>> {
        let standard = self.standard_attributes()?;
        let gnu = self.gnu_attributes()?;
        Ok(self.joined(standard, gnu))
    }

    fn read_gnu_attributes(&mut self) -> Parsed<Attributes<'a>> {
        let mut list = AttributeList::new();
        while self.keyword() == Some(Keyword::Attribute) {
            if self.clang_keyword_attribute(&mut list)? {
                continue;
            }
            self.position += 1;
            self.attribute_list(TokenKind::LeftParen, TokenKind::RightParen, Self::gnu_attribute, &mut list)?;
        }
        Ok(self.slice(&list))
    }

    fn read_standard_attributes(&mut self) -> Parsed<Attributes<'a>> {
        let mut list = AttributeList::new();
        while self.starts_standard_attributes(self.position) {
            let loc = self.peek().loc;
            self.warn_of_c23_feature(loc, "ISO C has no '[[…]]' attributes before C23");
            self.attribute_list(TokenKind::LeftBracket, TokenKind::RightBracket, Self::standard_attribute, &mut list)?;
        }
        Ok(self.slice(&list))
    }

    /// `open open attribute?, attribute?… close close`
    fn attribute_list(
        &mut self,
        open: TokenKind,
        close: TokenKind,
        attribute: fn(&mut Self) -> Parsed<Attribute<'a>>,
        list: &mut AttributeList<'a>,
    ) -> Parsed<()> {
        self.expect(open)?;
        self.expect(open)?;
        loop {
            if self.at(TokenKind::Identifier) {
                list.push(attribute(self)?);
            }
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        self.end_list(close)?;
        self.expect(close)?;
        Ok(())
    }

    pub(super) fn gnu_attribute(&mut self) -> Parsed<Attribute<'a>> {
        let name = self.attribute_word()?;
        let arguments = if self.has_unchecked_arguments(name.name) {
            self.balanced_tokens()?;
            Some(&[][..])
        } else {
            self.attribute_arguments()?
        };
        Ok(Attribute { syntax: AttributeSyntax::Gnu, namespace: None, name, arguments })
    }

    fn standard_attribute(&mut self) -> Parsed<Attribute<'a>> {
        let mut namespace = None;
        let mut name = self.attribute_word()?;
        // Before C23, ISO modes have no `::` token.
        let is_two_colons = self.at(TokenKind::Colon) && self.kind_at(self.position + 1) == TokenKind::Colon;
        if is_two_colons || self.at(TokenKind::ColonColon) {
            self.position += if is_two_colons { 2 } else { 1 };
            namespace = Some(name.name);
            name = self.attribute_word()?;
        }
        let arguments = if has_expression_arguments(namespace, name.name, self.language.target.is_clang())
            && !self.has_unchecked_arguments(name.name)
        {
            self.attribute_arguments()?
        } else if self.at(TokenKind::LeftParen) {
            self.balanced_tokens()?;
            Some(&[][..])
        } else {
            None
        };
        Ok(Attribute { syntax: AttributeSyntax::Standard, namespace, name, arguments })
    }

    /// An identifier or a keyword.
    pub(super) fn attribute_word(&mut self) -> Parsed<Identifier> {
        if !self.at(TokenKind::Identifier) {
            return Err(self.fail(Expected::Phrase("an attribute's name")));
        }
        Ok(Identifier { name: self.peek().name(), loc: self.advance() })
    }

    pub(super) fn attribute_arguments(&mut self) -> Parsed<Option<&'a [Expr<'a>]>> {
        if !self.eat(TokenKind::LeftParen) {
            return Ok(None);
        }
        let arguments = if self.at(TokenKind::RightParen) { &[] } else { self.separated(Self::attribute_argument)? };
        self.end_list(TokenKind::RightParen)?;
        Ok(Some(arguments))
    }

    fn attribute_argument(&mut self) -> Parsed<Expr<'a>> {
        if matches!(self.kind_at(self.position + 1), TokenKind::Comma | TokenKind::RightParen)
            && let Some(word) = self.optional_identifier()
        {
            return Ok(Expr { loc: word.loc, kind: ExprKind::Identifier(word.name) });
        }
        self.full(Self::assignment).copied()
    }

    /// A bracket, and all up to the one that closes it.
    pub(super) fn balanced_tokens(&mut self) -> Parsed<()> {
        use TokenKind::*;
        let mut closers = Vec::new();
        loop {
            match self.peek().kind {
                LeftParen => closers.push(RightParen),
                LeftBracket => closers.push(RightBracket),
                LeftBrace => closers.push(RightBrace),
                kind @ (RightParen | RightBracket | RightBrace | Eof | Stray | UnclosedQuote) => {
                    if let Some(closer) = closers.pop().filter(|&closer| closer != kind) {
                        return Err(self.fail(Expected::Token(closer)));
                    }
                }
                _ => {}
            }
            self.position += 1;
            if closers.is_empty() {
                return Ok(());
            }
        }
    }
}

fn has_expression_arguments(namespace: Option<Name>, name: Name, is_clang: bool) -> bool {
    let bare = |name: Name| name.as_str().trim_matches('_');
    match namespace {
        Some(namespace) => bare(namespace) == "gnu" || is_clang && bare(namespace).eq_ignore_ascii_case("clang"),
        None => matches!(bare(name), "deprecated" | "nodiscard"),
    }
}
