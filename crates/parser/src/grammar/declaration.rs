//! Declarations and function definitions, at file scope and in blocks.

use ctyck_source::{Keyword, TokenKind};
use smallvec::SmallVec;

use super::declarator::Naming;
use super::specifier::SpecifierContext;
use super::{Expected, Grammar, Parsed};
use crate::ast::{
    Attribute, Attributes, Block, BlockItem, Declaration, Declarator, ExternalDeclaration, FunctionDefinition,
    InitDeclarator, Parameters, Pragma, Specifiers, StaticAssert,
};
use crate::names::Meaning;
use crate::recovery::Item;

enum Declared<'a> {
    Names(&'a Declaration<'a>),
    Function(&'a FunctionDefinition<'a>),
}

/// What stands before the first declarator.
#[derive(Clone, Copy)]
struct Head<'a> {
    start: usize,
    is_extension: bool,
    specifiers: Specifiers<'a>,
}

impl<'a> Grammar<'_, 'a> {
    pub fn external_declaration(&mut self) -> ExternalDeclaration<'a> {
        let loc = self.peek().loc;
        self.item(Item::External, Self::external).ok().flatten().unwrap_or(ExternalDeclaration::Error(loc))
    }

    pub fn external(&mut self) -> Parsed<ExternalDeclaration<'a>> {
        self.extension(|grammar, is_extension| {
            let token = grammar.peek();
            Ok(match (token.kind, grammar.keyword()) {
                (TokenKind::Semicolon, _) => ExternalDeclaration::Empty(grammar.advance()),
                (TokenKind::PragmaPack, _) => {
                    grammar.state.pack = token.layout_pragmas();
                    grammar.position += 1;
                    ExternalDeclaration::Pragma
                }
                (TokenKind::PragmaOpenMp, _) => {
                    let pragma = Pragma { loc: grammar.advance(), text: token.spelling(), statement: None };
                    ExternalDeclaration::OpenMp(grammar.node(pragma))
                }
                (_, Some(Keyword::StaticAssert)) => {
                    ExternalDeclaration::StaticAssert(grammar.static_assert(is_extension)?)
                }
                (_, Some(Keyword::Asm)) => ExternalDeclaration::Asm(grammar.file_asm()?),
                (_, Some(Keyword::Skipped)) => grammar.pass_skipped(ExternalDeclaration::Error(token.loc)),
                _ => match grammar.declaration_or_function(is_extension)? {
                    Declared::Names(declaration) => ExternalDeclaration::Declaration(declaration),
                    Declared::Function(function) => {
                        grammar.check_function_end()?;
                        ExternalDeclaration::Function(function)
                    }
                },
            })
        })
    }

    pub(super) fn block_declaration(&mut self) -> Parsed<BlockItem<'a>> {
        self.extension(|grammar, is_extension| {
            if grammar.keyword() == Some(Keyword::StaticAssert) {
                return grammar.static_assert(is_extension).map(BlockItem::StaticAssert);
            }
            Ok(match grammar.declaration_or_function(is_extension)? {
                Declared::Names(declaration) => BlockItem::Declaration(declaration),
                Declared::Function(function) => BlockItem::Function(function),
            })
        })
    }

    /// Passes what recovery or the preprocessor left in place of a whole item, with any `;` after it.
    pub(super) fn pass_skipped<T>(&mut self, item: T) -> T {
        self.position += 1;
        self.eat(TokenKind::Semicolon);
        item
    }

    fn declaration_or_function(&mut self, is_extension: bool) -> Parsed<Declared<'a>> {
        let head =
            Head { start: self.position, is_extension, specifiers: self.specifiers(SpecifierContext::Declaration)? };
        let may_be_implicit_int = matches!(self.peek().kind, TokenKind::Star | TokenKind::LeftParen)
            || self.language.keywords.identifier(self.peek()).is_some();
        if head.specifiers.is_empty() && !may_be_implicit_int {
            return Err(self.fail(Expected::Phrase("a declaration")));
        }
        if self.at(TokenKind::Semicolon) {
            return self.declarators(head, None).map(Declared::Names);
        }
        let mut declarator = self.declarator(Naming::Named)?;
        if let Some(function) = declarator.function() {
            let after_attributes = self.past_gnu_attributes(self.position);
            let name_count = if let Parameters::Identifiers(names) = function.parameters { names.len() } else { 0 };
            let is_old_style = name_count > 0;
            let has_body = self.kind_at(after_attributes) == TokenKind::LeftBrace;
            // With no specifier before it, `NAME(word)` may as well be a macro that is not defined.
            let declares_parameters = is_old_style
                && self.starts_specifiers(after_attributes)
                && (!head.specifiers.is_empty() || self.leads_to_body(after_attributes, name_count));
            if has_body || declares_parameters {
                if after_attributes > self.position && !is_old_style {
                    let loc = self.peek().loc;
                    self.finish_declarator(&mut declarator, &[])?;
                    let is_for_sparse =
                        self.language.dialect.sparse && declarator.attributes.iter().all(Attribute::is_of_sparse);
                    if !self.language.target.is_clang() && !is_for_sparse {
                        self.report_and_continue(
                            loc,
                            "attributes of a function definition must come before its declarator",
                        )?;
                    }
                }
                return self.function_definition(head, declarator, function.parameters).map(Declared::Function);
            }
        }
        self.declarators(head, Some(declarator)).map(Declared::Names)
    }

    /// A declaration where no function can be defined.
    pub(super) fn declaration(&mut self, is_extension: bool) -> Parsed<&'a Declaration<'a>> {
        let head =
            Head { start: self.position, is_extension, specifiers: self.specifiers(SpecifierContext::Declaration)? };
        let first = if self.at(TokenKind::Semicolon) { None } else { Some(self.declarator(Naming::Named)?) };
        self.declarators(head, first)
    }

    /// The rest of a declaration, after its first declarator.
    fn declarators(&mut self, head: Head<'a>, first: Option<Declarator<'a>>) -> Parsed<&'a Declaration<'a>> {
        let declaration = self.declarators_without_end(head, first)?;
        self.end_list(TokenKind::Semicolon)?;
        Ok(declaration)
    }

    /// The declaration in the parentheses of an `if` or a `switch`, without any `;`.
    pub(super) fn selection_declaration(&mut self) -> Parsed<&'a Declaration<'a>> {
        let head = Head {
            start: self.position,
            is_extension: false,
            specifiers: self.specifiers(SpecifierContext::Declaration)?,
        };
        let first = self.declarator(Naming::Named)?;
        self.declarators_without_end(head, Some(first))
    }

    #[inline]
    fn declarators_without_end(
        &mut self,
        head: Head<'a>,
        first: Option<Declarator<'a>>,
    ) -> Parsed<&'a Declaration<'a>> {
        let Head { start, is_extension, specifiers } = head;
        let meaning = Meaning::declared_by(specifiers);
        let mut declarators = SmallVec::<[InitDeclarator; 2]>::new();
        if let Some(first) = first {
            declarators.push(self.init_declarator(first, &[], meaning)?);
            while self.eat(TokenKind::Comma) {
                let leading = self.gnu_attributes()?;
                let declarator = self.declarator(Naming::Named)?;
                declarators.push(self.init_declarator(declarator, leading, meaning)?);
            }
        }
        let loc = self.tokens[start].loc;
        let is_recovered = self.is_repaired_since(start);
        let declarators = self.slice(&declarators);
        Ok(self.node(Declaration { loc, is_extension, is_recovered, specifiers, declarators }))
    }

    /// After a declarator: `asm-label? attributes (= initializer)?`
    #[inline]
    fn init_declarator(
        &mut self,
        mut declarator: Declarator<'a>,
        leading: Attributes<'a>,
        meaning: Meaning,
    ) -> Parsed<InitDeclarator<'a>> {
        if self.eat_keyword(Keyword::Asm) {
            declarator.asm_label = Some(self.parenthesized(Self::string_literal)?);
        }
        self.finish_declarator(&mut declarator, leading)?;
        // C17 6.2.1p7
        self.names.declare_declarator(&declarator, meaning);
        let initializer = if self.eat(TokenKind::Equal) { Some(self.initializer()?) } else { None };
        Ok(InitDeclarator { declarator, initializer })
    }

    fn function_definition(
        &mut self,
        head: Head<'a>,
        declarator: Declarator<'a>,
        parameters: Parameters<'a>,
    ) -> Parsed<&'a FunctionDefinition<'a>> {
        let Head { start, is_extension, specifiers } = head;
        if self.depth > 0 {
            self.check_nested_function()?;
        }
        self.names.declare_declarator(&declarator, Meaning::Value);
        let scope = self.names.open_scope();
        self.names.redeclare_parameters(parameters);
        let mut old_style = Vec::new();
        while self.starts_specifiers(self.position) {
            old_style.push(*self.declaration(false)?);
        }
        let body: &Block = self.nested(Self::block)?;
        self.names.close_scope(scope);
        let loc = self.tokens[start].loc;
        let is_recovered = self.is_repaired_since(start);
        let parameter_declarations = self.slice(&old_style);
        Ok(self.node(FunctionDefinition {
            loc,
            is_extension,
            is_recovered,
            specifiers,
            declarator,
            parameter_declarations,
            body,
        }))
    }

    /// `_Static_assert ( condition (, message)? ) ;`
    pub(super) fn static_assert(&mut self, is_extension: bool) -> Parsed<&'a StaticAssert<'a>> {
        let assertion = self.assertion(is_extension)?;
        self.expect(TokenKind::Semicolon)?;
        Ok(assertion)
    }

    /// A static assertion without its `;`.
    pub(super) fn assertion(&mut self, is_extension: bool) -> Parsed<&'a StaticAssert<'a>> {
        let loc = self.advance();
        self.expect(TokenKind::LeftParen)?;
        let condition = self.full(Self::assignment)?;
        let message = if self.eat(TokenKind::Comma) { Some(self.string_literal()?) } else { None };
        self.expect(TokenKind::RightParen)?;
        Ok(self.node(StaticAssert { loc, is_extension, condition, message }))
    }
}
