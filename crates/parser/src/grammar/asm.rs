//! GNU's `asm`.

use ctyck_source::{Keyword, TokenKind};

use super::{Expected, Grammar, Parsed};
use crate::ast::{Asm, AsmOperand};

pub(crate) const ASM_QUALIFIERS: &str = "invalid 'asm' qualifier: use 'volatile', 'inline' or 'goto', each once";

impl<'a> Grammar<'_, 'a> {
    /// `asm qualifier… ( template : outputs : inputs : clobbers : labels ) ;`, with any of the last parts left out.
    pub(super) fn asm(&mut self) -> Parsed<&'a Asm<'a>> {
        let mut asm = Asm::empty(self.advance());
        self.asm_qualifiers(&mut asm)?;
        self.expect(TokenKind::LeftParen)?;
        asm.template = self.string_literal()?;
        let mut section = 0;
        let last = if asm.is_goto { 4 } else { 3 };
        loop {
            let colons = match self.peek().kind {
                TokenKind::Colon => 1,
                TokenKind::ColonColon => 2,
                _ => break,
            };
            if section + colons > last {
                break;
            }
            section += colons;
            self.position += 1;
            let is_empty = matches!(self.peek().kind, TokenKind::Colon | TokenKind::ColonColon | TokenKind::RightParen);
            match section {
                4 => asm.labels = self.identifiers("a label")?,
                _ if is_empty => {}
                1 => asm.outputs = self.separated(Self::asm_operand)?,
                2 => asm.inputs = self.separated(Self::asm_operand)?,
                _ => asm.clobbers = self.separated(Self::string_literal)?,
            }
        }
        if asm.is_goto && section < last {
            return Err(self.fail(Expected::Phrase("':' and the labels of 'asm goto'")));
        }
        asm.is_extended = section > 0;
        self.expect(TokenKind::RightParen)?;
        self.expect(TokenKind::Semicolon)?;
        Ok(self.node(asm))
    }

    pub(super) fn file_asm(&mut self) -> Parsed<&'a Asm<'a>> {
        let qualifier = self.token_at(self.position + 1).loc;
        let asm = self.asm()?;
        if asm.is_volatile || asm.is_inline || asm.is_goto {
            self.report_and_continue(qualifier, "an 'asm' outside a function takes no qualifier")?;
        }
        Ok(asm)
    }

    fn asm_qualifiers(&mut self, asm: &mut Asm) -> Parsed<()> {
        loop {
            let is_invalid = match self.keyword() {
                Some(Keyword::Volatile) => std::mem::replace(&mut asm.is_volatile, true),
                Some(Keyword::Inline) => std::mem::replace(&mut asm.is_inline, true),
                Some(Keyword::Goto) => std::mem::replace(&mut asm.is_goto, true),
                Some(Keyword::Const | Keyword::Restrict) => true,
                _ => return Ok(()),
            };
            let loc = self.advance();
            if is_invalid {
                self.report_and_continue(loc, ASM_QUALIFIERS)?;
            }
        }
    }

    /// `([ name ])? "constraint" ( value )`
    fn asm_operand(&mut self) -> Parsed<AsmOperand<'a>> {
        let mut name = None;
        if self.eat(TokenKind::LeftBracket) {
            name = Some(self.identifier("an operand's name")?);
            self.expect(TokenKind::RightBracket)?;
        }
        Ok(AsmOperand { name, constraint: self.string_literal()?, value: self.condition()? })
    }
}
