//! The syntax that only clang has: block literals, `__declspec`, and the keywords that are attributes.

use ctyck_source::{Keyword, Name, Token, TokenKind, names};
use ctyck_target::builtins::{AttributeKind, SparseAttribute};

use super::attribute::AttributeList;
use super::declarator::Naming;
use super::specifier::SpecifierContext;
use super::{Grammar, Parsed};
use crate::ast::{
    Attribute, AttributeSyntax, BasicType, Call, Declarator, Derivation, Expr, ExprKind, FunctionDefinition,
    FunctionDerivation, Identifier, Parameter, Parameters, Specifier, SpecifierKind,
};

/// Of a token that means [`Keyword::Attribute`]: whether no parentheses follow it.
pub(super) fn is_one_word_attribute(token: Token) -> bool {
    !matches!(token.name().keyword(), Some(Keyword::Attribute | Keyword::AttributeShort | Keyword::Declspec))
}

fn attribute<'a>(name: &str, word: Identifier, arguments: Option<&'a [Expr<'a>]>) -> Attribute<'a> {
    let name = Identifier { name: Name::new(name), ..word };
    Attribute { syntax: AttributeSyntax::Gnu, namespace: None, name, arguments }
}

impl<'a> Grammar<'_, 'a> {
    /// At a token that means [`Keyword::Attribute`]. Returns whether it was one of clang's, and has been read.
    pub(super) fn clang_keyword_attribute(&mut self, list: &mut AttributeList<'a>) -> Parsed<bool> {
        use Keyword::*;
        let name = self.peek().name();
        let text = match name.keyword() {
            Some(Attribute | AttributeShort) => return Ok(false),
            Some(Declspec) => return self.declspec(list).map(|()| true),
            Some(Nonnull | Nullable | NullableResult | NullUnspecified) => Some(name.as_str()),
            Some(Cdecl | Stdcall | Fastcall | Thiscall) => name.as_str().strip_prefix("__"),
            _ => None,
        };
        let word = Identifier { name, loc: self.advance() };
        list.extend(text.map(|text| attribute(text, word, None)));
        Ok(true)
    }

    /// `__declspec ( (word (( arguments ))?)… )`. Only the words that change a check are kept.
    fn declspec(&mut self, list: &mut AttributeList<'a>) -> Parsed<()> {
        self.position += 1;
        self.expect(TokenKind::LeftParen)?;
        while !self.eat(TokenKind::RightParen) {
            let word = self.attribute_word()?;
            match word.name.as_str() {
                "align" => list.push(attribute("aligned", word, self.attribute_arguments()?)),
                name @ ("deprecated" | "naked" | "noinline" | "noreturn") => {
                    list.push(attribute(name, word, self.attribute_arguments()?));
                }
                _ if self.at(TokenKind::LeftParen) => self.balanced_tokens()?,
                _ => {}
            }
            self.eat(TokenKind::Comma);
        }
        Ok(())
    }

    /// Whether arguments follow that need not be expressions, since nothing reads them.
    pub(super) fn has_unchecked_arguments(&mut self, name: Name) -> bool {
        self.language.target.is_clang()
            && self.at(TokenKind::LeftParen)
            && !(self.language.dialect.sparse && SparseAttribute::find(name) == Some(SparseAttribute::AddressSpace))
            && AttributeKind::find(name, &self.language.target).is_none_or(|kind| kind == AttributeKind::Unchecked)
    }

    /// `__builtin_available ( platform version, …, * )`, as a call without arguments.
    pub(super) fn availability_test(&mut self) -> Parsed<ExprKind<'a>> {
        let name = self.peek().name();
        let loc = self.advance();
        if !self.at(TokenKind::LeftParen) {
            self.expect(TokenKind::LeftParen)?;
        }
        self.balanced_tokens()?;
        let callee = self.expr(loc, ExprKind::Identifier(name));
        Ok(ExprKind::Call(self.node(Call { callee, arguments: &[], close: self.tokens[self.position - 1].loc })))
    }

    /// `^ specifiers? abstract-declarator? attributes { … }`
    pub(super) fn block_literal(&mut self) -> Parsed<&'a Expr<'a>> {
        let start = self.position;
        let loc = self.advance();
        let leading = self.gnu_attributes()?;
        let specifiers = self.specifiers(SpecifierContext::TypeName)?;
        let mut declarator = Declarator { name: Some(names::BLOCK), loc, ..self.declarator(Naming::Abstract)? };
        self.finish_declarator(&mut declarator, leading)?;

        // A missing or empty list is `(void)`.
        let written = declarator.function().map(|function| function.parameters);
        let parameters = match written {
            Some(parameters @ Parameters::Prototype { .. }) => parameters,
            _ => {
                let specifiers = self.slice(&[Specifier { loc, kind: SpecifierKind::Basic(BasicType::Void) }]);
                let list = self.slice(&[Parameter { loc, specifiers, declarator: Declarator::empty(loc) }]);
                let parameters = Parameters::Prototype { forward: &[], list, ellipsis: None };
                let function = self.node(FunctionDerivation { loc, parameters, close: loc, is_recovered: false });
                let is_written_list = |derivation: &Derivation| matches!(derivation, Derivation::Function(_));
                let replaced = declarator.derivations.iter().position(is_written_list).filter(|_| written.is_some());
                let result = &declarator.derivations[replaced.map_or(0, |index| index + 1)..];
                declarator.derivations = self.slice(&[&[Derivation::Function(function)], result].concat());
                parameters
            }
        };

        let scope = self.names.open_scope();
        self.names.redeclare_parameters(parameters);
        let body = self.block()?;
        self.names.close_scope(scope);
        let definition = FunctionDefinition {
            loc,
            is_extension: false,
            is_recovered: self.is_repaired_since(start),
            specifiers,
            declarator,
            parameter_declarations: &[],
            body,
        };
        Ok(self.expr(loc, ExprKind::Block(self.node(definition))))
    }
}
