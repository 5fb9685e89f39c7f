//! The parser as the driver sees it: what lasts from one external declaration to the next.

use std::rc::Rc;

use bumpalo::Bump;
use ctyck_diagnostics::Diagnostics;
use ctyck_source::{NameTable, Token, TokenKind, TokenSource};
use ctyck_target::{Dialect, Target};

use crate::ast::ExternalDeclaration;
use crate::grammar::{Grammar, Language};
use crate::keywords::Keywords;
use crate::names::{FileName, Names};
use crate::recovery::Repairs;

pub struct Parser {
    language: Language,
    target: Target,
    diagnostics: Rc<Diagnostics>,
    names: Names,
    state: ParserState,
    /// Holds every token of the declaration being read, so that recovery can repair it and start again.
    tokens: Vec<Token>,
    position: usize,
    repairs: Repairs,
}

/// All that one external declaration leaves to the next, apart from the names.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct ParserState {
    pub(crate) pack: Option<u32>,
    /// The work spent on searching for repairs, which stays zero while the code is right.
    pub(crate) effort: usize,
}

impl Parser {
    pub fn new(dialect: &Dialect, target: &Target, diagnostics: Rc<Diagnostics>) -> Parser {
        let language = Language { dialect: *dialect, keywords: Keywords::new(dialect, target) };
        let mut parser = Parser {
            language,
            target: *target,
            diagnostics,
            names: Names::default(),
            state: ParserState::default(),
            tokens: Vec::new(),
            position: 0,
            repairs: Repairs::default(),
        };
        parser.reset();
        parser
    }

    /// Gives `None` at the end of the unit.
    ///
    /// No token past the declaration's last is asked for, unless the declaration has, or seems to have, an error in it.
    pub fn next<'a>(&mut self, source: &mut dyn TokenSource, arena: &'a Bump) -> Option<ExternalDeclaration<'a>> {
        let dropped = if self.position * 2 >= self.tokens.len() { self.position } else { 0 };
        self.repairs.begin_declaration(self.position, dropped);
        self.tokens.drain(..dropped);
        self.position -= dropped;
        let mut grammar =
            Grammar::new(&self.language, &self.diagnostics, &mut self.names, &mut self.repairs, source, arena);
        grammar.tokens = std::mem::take(&mut self.tokens);
        grammar.position = self.position;
        grammar.state = self.state;
        let declaration = if grammar.at(TokenKind::Eof) { None } else { Some(grammar.external_declaration()) };
        self.tokens = grammar.tokens;
        self.position = grammar.position;
        self.state = grammar.state;
        self.names.commit();
        self.repairs.end_declaration(&self.tokens[..self.position]);
        declaration
    }

    /// Whether every token that the source has given has been used.
    pub fn is_drained(&self) -> bool {
        self.position == self.tokens.len()
    }

    pub fn names_mut(&mut self) -> &mut NameTable<FileName> {
        &mut self.names.file
    }

    pub fn state(&self) -> ParserState {
        self.state
    }

    /// Also drops the tokens that are held.
    pub fn restore(&mut self, state: ParserState) {
        self.state = state;
        self.repairs = Repairs::default();
        self.tokens.clear();
        self.position = 0;
    }

    /// Returns to the start of a translation unit.
    pub fn reset(&mut self) {
        self.restore(ParserState::default());
        self.names = Names::default();
        self.names.predeclare(&self.target);
    }
}
