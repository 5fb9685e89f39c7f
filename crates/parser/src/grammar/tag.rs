//! Struct, union and enum specifiers.

use ctyck_source::{Keyword, TokenKind};
use smallvec::SmallVec;

use super::declarator::Naming;
use super::specifier::SpecifierContext;
use super::{Expected, Grammar, Parsed};
use crate::ast::{
    Declarator, Enum, EnumBody, Enumerator, Identifier, Member, MemberDeclaration, MemberDeclarator, Record,
    RecordBody, RecordKind, TypeName,
};
use crate::names::Meaning;
use crate::recovery::Item;

impl<'a> Grammar<'_, 'a> {
    /// After the keyword: `attributes tag? { member… } attributes`, or `attributes tag`.
    pub(super) fn record(&mut self, kind: RecordKind) -> Parsed<&'a Record<'a>> {
        let start = self.position;
        let mut attributes = self.attributes()?;
        let tag = self.optional_identifier();
        let mut body = None;
        if self.at(TokenKind::LeftBrace) {
            self.define_tag(tag, if kind == RecordKind::Struct { Keyword::Struct } else { Keyword::Union });
            body = Some(self.nested(Self::record_body)?);
            let trailing = self.gnu_attributes()?;
            attributes = self.joined(attributes, trailing);
        } else {
            self.check_tag_use(tag, start)?;
        }
        Ok(self.node(Record { kind, attributes, tag, body }))
    }

    /// For a specifier with no body, whose keyword stands before `start`.
    fn check_tag_use(&mut self, tag: Option<Identifier>, start: usize) -> Parsed<()> {
        if tag.is_none() {
            return Err(self.fail(Expected::Phrase("a tag or '{'")));
        }
        // C23 6.7.3.4p5
        if self.starts_standard_attributes(start) && !self.at(TokenKind::Semicolon) {
            self.report_and_continue(
                self.tokens[start].loc,
                "'[[…]]' attributes are allowed only where the tag is declared or defined",
            )?;
        }
        Ok(())
    }

    fn define_tag(&mut self, tag: Option<Identifier>, keyword: Keyword) {
        if let Some(tag) = tag.filter(|_| self.depth == 0 && !self.is_trial) {
            self.names.define_tag(tag.name, keyword);
        }
    }

    fn record_body(&mut self) -> Parsed<RecordBody<'a>> {
        let start = self.position;
        let open = self.advance();
        let pack_at_open = self.state.pack;
        let mut members = SmallVec::<[Member; 16]>::new();
        while !self.at_end_of_braces()? {
            if let Some(Some(member)) = self.item(Item::Member, Self::member)? {
                members.push(member);
            }
        }
        let members = self.slice(&members);
        let is_recovered = self.is_guessed_since(start);
        let close = self.advance();
        let mut pack = self.state.pack;
        // clang packs by the value at the opening brace, and lets the pragma follow the closing one.
        if self.language.target.is_clang() {
            pack = pack_at_open;
            self.pack_pragmas();
        }
        Ok(RecordBody { open, members, close, pack, is_recovered })
    }

    /// Gives `None` for tokens that were skipped.
    pub fn member(&mut self) -> Parsed<Option<Member<'a>>> {
        self.extension(|grammar, is_extension| match grammar.keyword() {
            Some(Keyword::StaticAssert) => Ok(Some(Member::StaticAssert(grammar.static_assert(is_extension)?))),
            Some(Keyword::Skipped) => Ok(grammar.pass_skipped(None)),
            _ if !is_extension && grammar.at(TokenKind::Semicolon) => Ok(Some(Member::Empty(grammar.advance()))),
            _ => Ok(Some(Member::Declaration(grammar.member_declaration(is_extension)?))),
        })
    }

    fn member_declaration(&mut self, is_extension: bool) -> Parsed<MemberDeclaration<'a>> {
        let loc = self.peek().loc;
        let specifiers = self.specifiers(SpecifierContext::Member)?;
        if specifiers.is_empty() {
            return Err(self.fail(Expected::Phrase("a member's type")));
        }
        let is_anonymous = matches!(self.peek().kind, TokenKind::Semicolon | TokenKind::RightBrace);
        let declarators = if is_anonymous { &[] } else { self.separated(Self::member_declarator)? };
        if self.at(TokenKind::RightBrace) {
            self.warn_of_last_member();
        } else {
            self.end_list(TokenKind::Semicolon)?;
        }
        Ok(MemberDeclaration { loc, is_extension, specifiers, declarators })
    }

    /// `declarator`, or `declarator? : width`
    fn member_declarator(&mut self) -> Parsed<MemberDeclarator<'a>> {
        let leading = self.gnu_attributes()?;
        let is_unnamed = self.at(TokenKind::Colon);
        let mut declarator =
            if is_unnamed { Declarator::empty(self.peek().loc) } else { self.declarator(Naming::Named)? };
        let width = if self.eat(TokenKind::Colon) { Some(self.full(Self::assignment)?) } else { None };
        self.finish_declarator(&mut declarator, leading)?;
        Ok(MemberDeclarator { declarator, width })
    }

    /// After the keyword: `attributes tag? (: type)? { enumerator, … } attributes`, or the same with no braces.
    pub(super) fn enumeration(&mut self) -> Parsed<&'a Enum<'a>> {
        let start = self.position;
        let mut attributes = self.attributes()?;
        let tag = self.optional_identifier();
        let mut underlying = None;
        let mut body = None;
        // Otherwise the colon starts a bit-field's width, or ends the type of a generic association (C23 6.7.3.3p14).
        if self.at(TokenKind::Colon) && self.starts_type_name(self.position + 1) {
            self.position += 1;
            let loc = self.peek().loc;
            let specifiers = self.nested(|it| it.specifiers(SpecifierContext::TypeName))?;
            if specifiers.is_empty() {
                return Err(self.fail(Expected::Phrase("a type")));
            }
            underlying = Some(self.node(TypeName { loc, specifiers, declarator: Declarator::empty(loc) }));
        }
        if self.at(TokenKind::LeftBrace) {
            self.define_tag(tag, Keyword::Enum);
            body = Some(self.nested(Self::enum_body)?);
            let trailing = self.gnu_attributes()?;
            attributes = self.joined(attributes, trailing);
        } else {
            self.check_tag_use(tag, start)?;
        }
        Ok(self.node(Enum { attributes, tag, underlying, body }))
    }

    fn enum_body(&mut self) -> Parsed<EnumBody<'a>> {
        let open = self.advance();
        let mut enumerators = SmallVec::<[Enumerator; 16]>::new();
        let mut trailing_comma = None;
        if self.at(TokenKind::RightBrace) {
            let loc = self.peek().loc;
            self.report_and_continue(loc, "empty enum: it needs at least one enumerator")?;
        }
        while !self.at(TokenKind::RightBrace) {
            if !self.eat_keyword(Keyword::Skipped) {
                enumerators.push(self.enumerator()?);
            }
            trailing_comma = if self.at(TokenKind::Comma) { Some(self.advance()) } else { None };
            if trailing_comma.is_none() {
                break;
            }
        }
        let close = self.end_list(TokenKind::RightBrace)?;
        Ok(EnumBody { open, enumerators: self.slice(&enumerators), trailing_comma, close })
    }

    fn enumerator(&mut self) -> Parsed<Enumerator<'a>> {
        let name = self.identifier("an enumerator's name")?;
        let attributes = self.attributes()?;
        let value = if self.eat(TokenKind::Equal) { Some(self.full(Self::assignment)?) } else { None };
        // C17 6.2.1p7
        self.names.declare(name.name, Meaning::Value);
        Ok(Enumerator { name, attributes, value })
    }
}
