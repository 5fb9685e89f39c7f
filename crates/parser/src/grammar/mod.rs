//! Recursive descent over the tokens of one external declaration.
//!
//! A function either reads its construct or stops at the first token that does not fit, and records what would have.
//! The stop travels up to the nearest [`Grammar::item`], where recovery takes over.

mod asm;
mod attribute;
mod builtin;
mod clang;
mod declaration;
mod declarator;
mod expression;
mod initializer;
mod lookahead;
mod specifier;
mod statement;
mod tag;

use bumpalo::Bump;
use ctyck_diagnostics::Diagnostics;
use ctyck_source::{Keyword, Loc, Token, TokenKind, TokenSource};
use ctyck_target::{Dialect, Target};

pub(crate) use self::asm::ASM_QUALIFIERS;
pub(crate) use self::expression::starts_postfix;
pub(crate) use self::initializer::{OBSOLETE_INDEX, OBSOLETE_MEMBER};
pub(crate) use self::specifier::{is_qualifier, is_type_keyword};
use crate::ast::Identifier;
use crate::keywords::Keywords;
use crate::names::Names;
use crate::parser::ParserState;
use crate::recovery::Repairs;

/// How deep expressions, statements, declarators and initializers may lie within one another, all counted together.
pub const NESTING_LIMIT: u32 = 4096;

pub(crate) struct Language {
    pub dialect: Dialect,
    pub target: Target,
    pub keywords: Keywords,
}

/// The reason is in [`Grammar::failure`], so that a result is no larger than its value.
pub(crate) struct Stop;

pub(crate) type Parsed<T> = Result<T, Stop>;

#[derive(Clone, Copy)]
pub(crate) struct Failure {
    /// The index of the token that did not fit.
    pub at: usize,
    pub expected: Expected,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Expected {
    Token(TokenKind),
    /// A `,`, or this token, which ends the list.
    CommaOr(TokenKind),
    Expression,
    /// The token is an undeclared name that is meant as a type.
    KnownType,
    Phrase(&'static str),
    LessNesting,
    /// Recovery has edited earlier tokens, so the external declaration must be read again from its start.
    Restart,
}

pub(crate) struct Grammar<'p, 'a> {
    pub tokens: Vec<Token>,
    pub position: usize,
    pub state: ParserState,
    pub failure: Failure,
    pub depth: u32,
    /// The greatest depth within the operand being read, which a chain of postfix operators adds to.
    deepest: u32,
    /// Inside `__extension__`.
    pub is_extension: bool,
    /// A repair is being tried out: nothing is reported, and nothing is recovered from.
    pub is_trial: bool,
    pub language: &'p Language,
    pub diagnostics: &'p Diagnostics,
    pub names: &'p mut Names,
    pub repairs: &'p mut Repairs,
    source: &'p mut dyn TokenSource,
    arena: &'a Bump,
}

impl<'p, 'a> Grammar<'p, 'a> {
    #[inline]
    pub fn new(
        language: &'p Language,
        diagnostics: &'p Diagnostics,
        names: &'p mut Names,
        repairs: &'p mut Repairs,
        source: &'p mut dyn TokenSource,
        arena: &'a Bump,
    ) -> Self {
        Grammar {
            tokens: Vec::new(),
            position: 0,
            state: ParserState::default(),
            failure: Failure { at: 0, expected: Expected::Expression },
            depth: 0,
            deepest: 0,
            is_extension: false,
            is_trial: false,
            language,
            diagnostics,
            names,
            repairs,
            source,
            arena,
        }
    }

    #[inline(always)]
    pub fn token_at(&mut self, index: usize) -> Token {
        // Both arms give a reference, so that a caller loads only the fields that it reads.
        *if index < self.tokens.len() { &self.tokens[index] } else { self.fill_to(index) }
    }

    #[cold]
    #[inline(never)]
    fn fill_to(&mut self, index: usize) -> &Token {
        while self.tokens.len() <= index {
            self.source.fill(&mut self.tokens);
        }
        &self.tokens[index]
    }

    #[inline(always)]
    pub fn kind_at(&mut self, index: usize) -> TokenKind {
        self.token_at(index).kind
    }

    #[inline(always)]
    pub fn keyword_at(&mut self, index: usize) -> Option<Keyword> {
        self.language.keywords.of(self.token_at(index))
    }

    #[inline(always)]
    fn peek(&mut self) -> Token {
        self.token_at(self.position)
    }

    #[inline(always)]
    fn keyword(&mut self) -> Option<Keyword> {
        self.keyword_at(self.position)
    }

    #[inline(always)]
    pub fn at(&mut self, kind: TokenKind) -> bool {
        self.peek().kind == kind
    }

    /// Passes the current token, and gives its location.
    #[inline(always)]
    fn advance(&mut self) -> Loc {
        let loc = self.peek().loc;
        self.position += 1;
        loc
    }

    #[inline(always)]
    fn eat(&mut self, kind: TokenKind) -> bool {
        let is_there = self.at(kind);
        self.pass_if(is_there)
    }

    #[inline(always)]
    fn eat_keyword(&mut self, keyword: Keyword) -> bool {
        let is_there = self.keyword() == Some(keyword);
        self.pass_if(is_there)
    }

    #[inline(always)]
    fn pass_if(&mut self, is_there: bool) -> bool {
        // Not `+= usize::from(is_there)`, which rustc 1.95 drops where the caller branches on the flag.
        if is_there {
            self.position += 1;
        }
        is_there
    }

    #[inline(always)]
    fn expect(&mut self, kind: TokenKind) -> Parsed<Loc> {
        if self.at(kind) { Ok(self.advance()) } else { Err(self.fail(Expected::Token(kind))) }
    }

    /// Expects the token that ends a list, where a comma would have done too.
    #[inline(always)]
    fn end_list(&mut self, kind: TokenKind) -> Parsed<Loc> {
        if self.at(kind) { Ok(self.advance()) } else { Err(self.fail(Expected::CommaOr(kind))) }
    }

    #[inline]
    fn optional_identifier(&mut self) -> Option<Identifier> {
        let name = self.language.keywords.identifier(self.peek())?;
        Some(Identifier { name, loc: self.advance() })
    }

    #[inline]
    fn identifier(&mut self, what: &'static str) -> Parsed<Identifier> {
        self.optional_identifier().ok_or_else(|| self.fail(Expected::Phrase(what)))
    }

    /// `name, name…`
    fn identifiers(&mut self, what: &'static str) -> Parsed<&'a [Identifier]> {
        self.separated(|grammar| grammar.identifier(what))
    }

    /// `element, element…`
    #[inline]
    fn separated<T: Copy>(&mut self, mut element: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<&'a [T]> {
        let mut elements = smallvec::SmallVec::<[T; 6]>::new();
        loop {
            elements.push(element(self)?);
            if !self.eat(TokenKind::Comma) {
                return Ok(self.slice(&elements));
            }
        }
    }

    #[inline]
    fn parenthesized<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect(TokenKind::LeftParen)?;
        let inside = inside(self)?;
        self.expect(TokenKind::RightParen)?;
        Ok(inside)
    }

    #[cold]
    pub fn fail(&mut self, expected: Expected) -> Stop {
        self.failure = Failure { at: self.position, expected };
        Stop
    }

    /// Reads something one level deeper. After a stop, recovery resets the depth.
    #[inline(always)]
    fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        self.reach(self.depth)?;
        let inside = inside(self)?;
        self.depth -= 1;
        Ok(inside)
    }

    #[inline(always)]
    fn reach(&mut self, depth: u32) -> Parsed<()> {
        self.deepest = self.deepest.max(depth);
        if depth > NESTING_LIMIT { Err(self.fail(Expected::LessNesting)) } else { Ok(()) }
    }

    /// Passes any `__extension__`, and tells `inside` whether there was one.
    #[inline]
    fn extension<T>(&mut self, inside: impl FnOnce(&mut Self, bool) -> Parsed<T>) -> Parsed<T> {
        let outer = self.is_extension;
        let start = self.position;
        while self.eat_keyword(Keyword::Extension) {
            self.is_extension = true;
        }
        let inside = inside(self, self.position > start);
        self.is_extension = outer;
        inside
    }

    #[inline]
    fn pack_pragmas(&mut self) {
        while self.at(TokenKind::PragmaPack) {
            self.state.pack = self.peek().layout_pragmas();
            self.position += 1;
        }
    }

    #[inline(always)]
    fn node<T: Copy>(&self, node: T) -> &'a T {
        self.arena.alloc(node)
    }

    #[inline(always)]
    fn slice<T: Copy>(&self, nodes: &[T]) -> &'a [T] {
        match nodes {
            [] => &[],
            // Spares the commonest case a call to `memcpy`.
            [only] => std::slice::from_ref(self.node(*only)),
            _ => self.arena.alloc_slice_copy(nodes),
        }
    }

    #[inline(always)]
    fn joined<T: Copy>(&self, first: &'a [T], second: &'a [T]) -> &'a [T] {
        match (first, second) {
            ([], only) | (only, []) => only,
            _ => self.concatenated(first, second),
        }
    }

    #[cold]
    fn concatenated<T: Copy>(&self, first: &[T], second: &[T]) -> &'a [T] {
        self.slice(&[first, second].concat())
    }
}
