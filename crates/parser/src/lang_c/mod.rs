//! The second front end: a tree from the lang-c crate becomes the parser's own.
//!
//! The structure comes from the tree. The tokens of its text give the locations, and what lang-c drops: parentheses,
//! `__extension__`, lone semicolons and pragmas. The default parser's grammar is never called.

mod declaration;
mod expression;
mod initializer;
mod misreading;
mod nesting;
mod specifier;
mod statement;
mod text;

use std::fmt::Arguments;
use std::rc::Rc;
use std::sync::Arc;

pub use ::lang_c as upstream;
use ::lang_c::ast as theirs;
use ::lang_c::driver::{Config, Parse, parse_preprocessed};
use ::lang_c::span::Node;
use bumpalo::Bump;
use ctyck_diagnostics::{Diagnostics, catalog, error};
use ctyck_source::{Keyword, Loc, Name, Token, TokenKind, TokenSource};
use ctyck_target::{Dialect, Target};

use self::text::Text;
use crate::ast::{ExternalDeclaration, Identifier};
use crate::cxx_keywords;
use crate::keywords::Keywords;
use crate::names::Names;
use crate::spelling;

const ADVICE: &str = "the default parser reads more of C than lang-c does";

/// Hands over a lang-c tree one external declaration at a time.
pub struct LangC {
    /// Let go after the last declaration, while the stack is still large enough to drop a deep tree.
    parse: Option<Arc<Parse>>,
    next: usize,
    /// The index of the first token that no declaration has accounted for.
    position: usize,
    text: Text,
    keywords: Keywords,
    names: Names,
    diagnostics: Rc<Diagnostics>,
    is_clang: bool,
}

impl LangC {
    fn new(text: Text, dialect: &Dialect, target: &Target, diagnostics: Rc<Diagnostics>) -> Self {
        let mut names = Names::default();
        names.predeclare(target);
        let keywords = Keywords::new(dialect, target);
        if diagnostics.may_warn(catalog::CXX_COMPAT) {
            cxx_keywords::check(&text.tokens, &keywords, &diagnostics);
        }
        LangC { parse: None, next: 0, position: 0, text, keywords, names, diagnostics, is_clang: target.is_clang() }
    }

    /// Has lang-c parse a whole unit's tokens. After a syntax error, which is reported, there is nothing to hand over.
    pub fn from_tokens(
        source: &mut dyn TokenSource,
        dialect: &Dialect,
        target: &Target,
        diagnostics: Rc<Diagnostics>,
    ) -> Self {
        let (text, written, prelude) = Text::write(source, target);
        let mut front_end = LangC::new(text, dialect, target, diagnostics);
        if !front_end.is_within(nesting::FOR_LANG_C) || front_end.has_foreign_keyword() {
            return front_end;
        }
        match parse_preprocessed(&Config::with_gcc(), written) {
            Ok(parse) => (front_end.parse, front_end.next) = (Some(Arc::new(parse)), prelude),
            Err(stop) => {
                let token = front_end.text.around(stop.offset);
                let what = crate::recovery::describe(token);
                error!(front_end.diagnostics, SYNTAX, token.loc, "lang-c cannot parse the code at {what}; {ADVICE}");
            }
        }
        front_end
    }

    /// Takes a tree that lang-c has made. `source` gives the tokens of the tree's text.
    pub fn from_parse(
        parse: Arc<Parse>,
        source: &mut dyn TokenSource,
        dialect: &Dialect,
        target: &Target,
        diagnostics: Rc<Diagnostics>,
    ) -> Self {
        let mut front_end = LangC::new(Text::read(source, diagnostics.sources()), dialect, target, diagnostics);
        if front_end.is_within(nesting::FOR_THE_CHECKER) {
            front_end.parse = Some(parse);
        }
        front_end
    }

    fn is_within(&self, limits: nesting::Limits) -> bool {
        let Some((loc, limit)) = nesting::first_excess(&self.text.tokens, &self.keywords, limits) else { return true };
        error!(self.diagnostics, LIMIT, loc, "the code is past lang-c's limit of {limit}; {ADVICE}");
        false
    }

    /// lang-c has the keywords of GNU C11, whatever the dialect.
    fn has_foreign_keyword(&self) -> bool {
        let is_foreign = |[word, next]: &&[Token; 2]| {
            self.keywords.identifier(*word).and_then(spelling::reserved_keyword).is_some()
                && matches!(next.kind, TokenKind::Identifier | TokenKind::LeftParen)
        };
        let Some([word, _]) = self.text.tokens.array_windows().find(is_foreign) else { return false };
        error!(self.diagnostics, SYNTAX, word.loc, "'{}' is a keyword to lang-c, but not in this dialect", word.name());
        true
    }

    /// Gives `None` at the end of the unit.
    pub fn next<'a>(&mut self, arena: &'a Bump) -> Option<ExternalDeclaration<'a>> {
        let token = self.text.token(self.position);
        if token.kind == TokenKind::Semicolon && self.position > 0 {
            self.position += 1;
            return Some(ExternalDeclaration::Empty(token.loc));
        }
        self.parse.take_if(|parse| self.next >= parse.unit.0.len());
        let declaration = &self.parse.as_ref()?.unit.0[self.next].node;
        self.next += 1;
        let LangC { text, keywords, names, diagnostics, is_clang, .. } = self;
        let mut adapter =
            Adapter { text, keywords, names, diagnostics, arena, is_extension: false, is_clang: *is_clang };
        let (adapted, end) = adapter.external_declaration(declaration);
        self.position = self.text.index(end);
        self.names.commit();
        Some(adapted)
    }
}

/// Adapts one external declaration.
struct Adapter<'p, 'a> {
    text: &'p Text,
    keywords: &'p Keywords,
    /// lang-c reads a typedef name as an expression wherever one would do, so the adapter has to know them too.
    names: &'p mut Names,
    diagnostics: &'p Diagnostics,
    arena: &'a Bump,
    is_extension: bool,
    is_clang: bool,
}

impl<'a> Adapter<'_, 'a> {
    fn node<T: Copy>(&self, node: T) -> &'a T {
        self.arena.alloc(node)
    }

    fn slice<T: Copy>(&self, nodes: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(nodes)
    }

    fn each<'t, From: 't, To: Copy>(
        &mut self,
        nodes: impl IntoIterator<Item = &'t From>,
        mut adapt: impl FnMut(&mut Self, &'t From) -> To,
    ) -> &'a [To] {
        let adapted: Vec<To> = nodes.into_iter().map(|node| adapt(self, node)).collect();
        self.slice(&adapted)
    }

    fn scoped<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.names.open_scope();
        let inside = inside(self);
        self.names.close_scope(scope);
        inside
    }

    fn keyword_at(&self, offset: usize) -> Option<Keyword> {
        self.keywords.of(self.text.from(offset))
    }

    /// Tells `inside` where the construct that starts at `offset` does so after any `__extension__`, and if it has one.
    fn extension<T>(&mut self, offset: usize, inside: impl FnOnce(&mut Self, Loc, bool) -> T) -> T {
        let outer = self.is_extension;
        let first = self.text.index(offset);
        let is_keyword = |index: &usize| self.keywords.of(self.text.token(*index)) == Some(Keyword::Extension);
        let count = (first..).take_while(is_keyword).count();
        self.is_extension |= count > 0;
        let inside = inside(self, self.text.token(first + count).loc, count > 0);
        self.is_extension = outer;
        inside
    }

    /// lang-c takes some keywords for names, and then misreads what they stand in.
    fn identifier(&mut self, identifier: &Node<theirs::Identifier>) -> Identifier {
        let name = Name::new(&identifier.node.name);
        let loc = self.text.start(identifier);
        if self.keywords.of_name(name).is_some() {
            self.misread(loc, format_args!("takes the keyword '{name}' for a name"));
        }
        Identifier { name, loc }
    }

    fn misread(&self, loc: Loc, what: Arguments) {
        error!(self.diagnostics, SYNTAX, loc, "lang-c {what}; {ADVICE}");
    }
}
