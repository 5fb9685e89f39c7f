//! Declarators and parameter lists.

use ctyck_source::{Keyword, TokenKind};
use smallvec::SmallVec;

use super::specifier::SpecifierContext;
use super::{Expected, Grammar, Parsed};
use crate::ast::{
    ArrayDerivation, ArraySize, Attribute, Attributes, Declarator, Derivation, FunctionDerivation, Parameter,
    Parameters, Specifier, SpecifierKind,
};
use crate::names::Meaning;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Naming {
    Named,
    Abstract,
    /// A parameter's.
    Either,
}

type Derivations<'a> = SmallVec<[Derivation<'a>; 4]>;

impl<'a> Grammar<'_, 'a> {
    #[inline]
    pub(super) fn declarator(&mut self, naming: Naming) -> Parsed<Declarator<'a>> {
        let mut declarator = Declarator::empty(self.peek().loc);
        // Most declarators are a name alone, or nothing.
        let name = self.language.keywords.identifier(self.peek()).filter(|_| naming != Naming::Abstract);
        let end = if name.is_some() { self.position + 1 } else { self.position };
        let may_end = name.is_some() || naming != Naming::Named;
        let goes_on = matches!(
            self.kind_at(end),
            TokenKind::LeftParen | TokenKind::LeftBracket | TokenKind::Star | TokenKind::Caret
        );
        if may_end && !goes_on {
            self.position = end;
            return Ok(Declarator { name, ..declarator });
        }
        let mut derivations = Derivations::new();
        self.derive(naming, &mut declarator, &mut derivations)?;
        // Each derivation makes the type one level deeper.
        self.reach(self.depth.saturating_add(derivations.len() as u32))?;
        declarator.derivations = self.slice(&derivations);
        Ok(declarator)
    }

    /// In `int a, __user *b`, sparse's attribute qualifies the `int`. Returns the other attributes.
    #[cold]
    fn move_to_base_type(&mut self, declarator: &mut Declarator<'a>, leading: Attributes<'a>) -> Attributes<'a> {
        let (moved, others): (Vec<Attribute>, Vec<Attribute>) = leading.iter().partition(|it| it.is_of_sparse());
        if !moved.is_empty() {
            let innermost = Derivation::Attributes(self.slice(&moved));
            declarator.derivations = self.slice(&[declarator.derivations, &[innermost]].concat());
        }
        self.slice(&others)
    }

    /// Reads the GNU attributes after a declarator, and adds those that stood before it.
    #[inline]
    pub(super) fn finish_declarator(
        &mut self,
        declarator: &mut Declarator<'a>,
        mut leading: Attributes<'a>,
    ) -> Parsed<()> {
        if !leading.is_empty() && self.language.dialect.sparse {
            leading = self.move_to_base_type(declarator, leading);
        }
        let trailing = self.gnu_attributes()?;
        declarator.attributes = self.joined(self.joined(leading, declarator.attributes), trailing);
        Ok(())
    }

    /// `* qualifiers declarator`, or `(name | ( declarator ))? suffix…`
    fn derive(&mut self, naming: Naming, declarator: &mut Declarator<'a>, out: &mut Derivations<'a>) -> Parsed<()> {
        let token = self.peek();
        declarator.loc = token.loc;
        let is_block = token.kind == TokenKind::Caret && self.language.dialect.blocks;
        if token.kind == TokenKind::Star || is_block {
            self.position += 1;
            let qualifiers = self.qualifiers()?;
            self.nested(|grammar| grammar.derive(naming, declarator, out))?;
            out.push(Derivation::Pointer { loc: token.loc, qualifiers, is_block });
            return Ok(());
        }
        if let Some(name) = self.language.keywords.identifier(token).filter(|_| naming != Naming::Abstract) {
            self.position += 1;
            declarator.name = Some(name);
            declarator.attributes = self.standard_attributes()?;
        } else if token.kind == TokenKind::LeftParen && (naming == Naming::Named || !self.opens_parameters(naming)) {
            self.position += 1;
            let attributes = self.gnu_attributes()?;
            self.nested(|grammar| grammar.derive(naming, declarator, out))?;
            self.expect(TokenKind::RightParen)?;
            if !attributes.is_empty() {
                out.push(Derivation::Attributes(attributes));
            }
        } else if naming == Naming::Named {
            return Err(self.fail(Expected::Phrase("a name")));
        }
        loop {
            let derivation = match self.peek().kind {
                TokenKind::LeftParen => Derivation::Function(self.nested(|it| it.function_suffix(declarator))?),
                TokenKind::LeftBracket => Derivation::Array(self.nested(Self::array_suffix)?),
                _ => return Ok(()),
            };
            // An identifier list is no part of C23, and takes none of its attributes.
            if let Derivation::Function(FunctionDerivation { parameters: Parameters::Identifiers([_, ..]), .. }) =
                derivation
                && self.starts_standard_attributes(self.position)
            {
                let loc = self.peek().loc;
                self.report_and_continue(loc, "'[[…]]' attributes cannot follow an old-style parameter list")?;
            }
            let attributes = self.standard_attributes()?;
            if !attributes.is_empty() {
                out.push(Derivation::Attributes(attributes));
            }
            out.push(derivation);
        }
    }

    /// Whether the current `(` opens a parameter list, in a declarator that may have no name (C17 6.7.6.3p11).
    fn opens_parameters(&mut self, naming: Naming) -> bool {
        let inside = self.past_gnu_attributes(self.position + 1);
        match self.kind_at(inside) {
            TokenKind::RightParen | TokenKind::Ellipsis => true,
            TokenKind::Identifier if naming == Naming::Abstract => true,
            _ => self.starts_specifiers(inside) || self.starts_standard_attributes(inside),
        }
    }

    /// `[ static? qualifiers static? (size | *)? ]`
    #[inline(never)]
    fn array_suffix(&mut self) -> Parsed<&'a ArrayDerivation<'a>> {
        let loc = self.advance();
        let starts_static = self.eat_keyword(Keyword::Static);
        let qualifiers = self.qualifiers()?;
        let is_static = starts_static || self.eat_keyword(Keyword::Static);
        let size = match self.peek().kind {
            TokenKind::RightBracket if !is_static => ArraySize::Unspecified,
            TokenKind::Star if !is_static && self.kind_at(self.position + 1) == TokenKind::RightBracket => {
                self.position += 1;
                ArraySize::Star
            }
            _ => ArraySize::Expr(self.full(Self::assignment)?),
        };
        self.expect(TokenKind::RightBracket)?;
        Ok(self.node(ArrayDerivation { loc, qualifiers, is_static, size }))
    }

    #[inline(never)]
    fn function_suffix(&mut self, declarator: &Declarator) -> Parsed<&'a FunctionDerivation<'a>> {
        let start = self.position;
        let loc = self.advance();
        let after_attributes = self.past_gnu_attributes(self.position);
        let parameters = if self.kind_at(after_attributes) == TokenKind::RightParen {
            self.gnu_attributes()?;
            Parameters::Identifiers(&[])
        } else if declarator.name.is_some() && self.at_identifier_list() {
            Parameters::Identifiers(self.identifiers("a name")?)
        } else {
            let scope = self.names.open_scope();
            let parameters = self.prototype()?;
            self.names.close_scope(scope);
            parameters
        };
        let is_recovered = self.is_guessed_since(start);
        let close = self.end_list(TokenKind::RightParen)?;
        Ok(self.node(FunctionDerivation { loc, parameters, close, is_recovered }))
    }

    /// Whether nothing but names that are no types stands in the parentheses.
    fn at_identifier_list(&mut self) -> bool {
        let mut index = self.position;
        while matches!(self.meaning_at(index), Some(Meaning::Undeclared | Meaning::Value)) {
            match self.kind_at(index + 1) {
                TokenKind::Comma => index += 2,
                kind => return kind == TokenKind::RightParen,
            }
        }
        false
    }

    fn prototype(&mut self) -> Parsed<Parameters<'a>> {
        let mut parameters = SmallVec::<[Parameter; 8]>::new();
        let mut forward_count = 0;
        let mut ellipsis = None;
        loop {
            self.pack_pragmas();
            if self.at(TokenKind::Ellipsis) {
                ellipsis = Some(self.advance());
                break;
            }
            parameters.push(self.parameter()?);
            if self.at(TokenKind::Semicolon) && self.is_forward_declaration() {
                self.position += 1;
                forward_count = parameters.len();
                if self.at(TokenKind::RightParen) {
                    break;
                }
            } else if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        let (forward, list) = self.slice(&parameters).split_at(forward_count);
        Ok(Parameters::Prototype { forward, list, ellipsis })
    }

    /// Whether the parameter list goes on after the current `;`. Far more often its `)` was left out.
    #[cold]
    fn is_forward_declaration(&mut self) -> bool {
        const MAX_LOOKAHEAD: usize = 512;
        if self.is_trying_token_here() {
            return false;
        }
        let mut open = 0_usize;
        for index in self.position..self.position + MAX_LOOKAHEAD {
            match self.kind_at(index) {
                TokenKind::LeftParen => open += 1,
                TokenKind::RightParen if open == 0 => return true,
                TokenKind::RightParen => open -= 1,
                TokenKind::Eof => break,
                _ => {}
            }
        }
        false
    }

    #[inline]
    fn parameter(&mut self) -> Parsed<Parameter<'a>> {
        let loc = self.peek().loc;
        if self.eat_keyword(Keyword::Skipped) {
            let specifiers = self.slice(&[Specifier { loc, kind: SpecifierKind::Error }]);
            return Ok(Parameter { loc, specifiers, declarator: Declarator::empty(loc) });
        }
        let specifiers = self.specifiers(SpecifierContext::Parameter)?;
        if specifiers.is_empty() {
            return Err(self.fail(Expected::Phrase("a parameter's type")));
        }
        let mut declarator = self.declarator(Naming::Either)?;
        self.finish_declarator(&mut declarator, &[])?;
        self.names.declare_declarator(&declarator, Meaning::Value);
        Ok(Parameter { loc, specifiers, declarator })
    }
}
