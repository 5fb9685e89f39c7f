//! Initializers and designators.

use ctyck_source::TokenKind;
use smallvec::SmallVec;

use super::{Grammar, Parsed};
use crate::ast::{Designator, Initializer, InitializerItem, InitializerList};

pub(crate) const OBSOLETE_MEMBER: &str = "obsolete designator 'member:'; write '.member ='";
pub(crate) const OBSOLETE_INDEX: &str = "obsolete designator without '='";

impl<'a> Grammar<'_, 'a> {
    #[inline]
    pub(super) fn initializer(&mut self) -> Parsed<Initializer<'a>> {
        if self.at(TokenKind::LeftBrace) {
            self.nested(Self::initializer_list).map(Initializer::List)
        } else {
            self.full(Self::assignment).map(Initializer::Expr)
        }
    }

    /// `{ designation? initializer, … ,? }`
    pub(super) fn initializer_list(&mut self) -> Parsed<&'a InitializerList<'a>> {
        let start = self.position;
        let open = self.advance();
        let mut items = SmallVec::<[InitializerItem; 16]>::new();
        while !self.at(TokenKind::RightBrace) {
            items.push(InitializerItem { designators: self.designation()?, value: self.initializer()? });
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        let is_recovered = self.is_guessed_since(start);
        let close = self.end_list(TokenKind::RightBrace)?;
        Ok(self.node(InitializerList { open, items: self.slice(&items), close, is_recovered }))
    }

    #[inline]
    fn designation(&mut self) -> Parsed<&'a [Designator<'a>]> {
        match self.peek().kind {
            TokenKind::Dot | TokenKind::LeftBracket => self.designators(),
            TokenKind::Identifier if self.kind_at(self.position + 1) == TokenKind::Colon => {
                let member = self.identifier("a member's name")?;
                self.position += 1;
                self.warn_pedantically(member.loc, OBSOLETE_MEMBER);
                Ok(self.slice(&[Designator::Member(member)]))
            }
            _ => Ok(&[]),
        }
    }

    /// `(. member | [ index ] | [ first ... last ])… =`
    fn designators(&mut self) -> Parsed<&'a [Designator<'a>]> {
        let mut designators = SmallVec::<[Designator; 2]>::new();
        loop {
            if self.eat(TokenKind::Dot) {
                designators.push(Designator::Member(self.identifier("a member's name")?));
            } else if self.eat(TokenKind::LeftBracket) {
                let first = self.full(Self::assignment)?;
                designators.push(if self.at(TokenKind::Ellipsis) {
                    Designator::Range { first, ellipsis: self.advance(), last: self.full(Self::assignment)? }
                } else {
                    Designator::Index(first)
                });
                self.expect(TokenKind::RightBracket)?;
            } else {
                break;
            }
            self.reach(self.depth + designators.len() as u32)?;
        }
        if !self.at(TokenKind::Equal) && matches!(designators[..], [Designator::Index(_) | Designator::Range { .. }]) {
            let loc = self.peek().loc;
            self.warn_pedantically(loc, OBSOLETE_INDEX);
        } else {
            self.expect(TokenKind::Equal)?;
        }
        Ok(self.slice(&designators))
    }
}
