//! The parser as the driver sees it: what lasts from one external declaration to the next.

use std::rc::Rc;

use bumpalo::Bump;
use ctyck_diagnostics::{Diagnostics, catalog};
use ctyck_source::{Difference, LayoutPragmas, Recorded, Recording, TableMark, Token, TokenKind, TokenSource};
use ctyck_target::{Dialect, Target};

use crate::ast::ExternalDeclaration;
use crate::cxx_keywords;
use crate::grammar::{Grammar, Language};
use crate::keywords::Keywords;
use crate::names::{FileName, Names};
use crate::recovery::{MAX_EFFORT, Repairs};

pub struct Parser {
    language: Language,
    diagnostics: Rc<Diagnostics>,
    names: Names,
    state: ParserState,
    /// Holds every token of the declaration being read, so that recovery can repair it and start again.
    tokens: Vec<Token>,
    position: usize,
    repairs: Repairs,
    /// The names as they are at the start of a unit, once they may have to return there.
    unit_start: Option<TableMark>,
    /// At the beginning of the recording under way.
    state_before: ParserState,
    /// The last declaration changed the table of names as it was read: it defined a tag, or had an unknown type.
    has_written_early: bool,
}

pub struct ParserRecording {
    pack_before: LayoutPragmas,
    pack_after: LayoutPragmas,
    names: Recording<FileName>,
}

/// All that one external declaration leaves to the next, apart from the names.
#[derive(Clone, Copy, Default)]
pub(crate) struct ParserState {
    pub pack: LayoutPragmas,
    /// The work spent on searching for repairs, which stays zero while the code is right.
    pub effort: usize,
    /// The work spent on looking for other readings of repaired code. It has its own budget.
    pub effort_on_rivals: usize,
}

impl Parser {
    pub fn new(dialect: &Dialect, target: &Target, diagnostics: Rc<Diagnostics>) -> Parser {
        let language = Language { dialect: *dialect, target: *target, keywords: Keywords::new(dialect, target) };
        let mut names = Names::default();
        names.predeclare(target);
        Parser {
            language,
            diagnostics,
            names,
            state: ParserState::default(),
            tokens: Vec::new(),
            position: 0,
            repairs: Repairs::default(),
            unit_start: None,
            state_before: ParserState::default(),
            has_written_early: false,
        }
    }

    /// Gives `None` at the end of the unit.
    ///
    /// No token past the declaration's last is asked for, unless the declaration has, or seems to have, an error in it.
    pub fn next<'a>(&mut self, source: &mut dyn TokenSource, arena: &'a Bump) -> Option<ExternalDeclaration<'a>> {
        let dropped = if self.position * 2 >= self.tokens.len() { self.position } else { 0 };
        self.repairs.begin_declaration(self.position, dropped);
        self.tokens.drain(..dropped);
        self.position -= dropped;
        let writes_before = self.names.file.write_count();
        let mut grammar =
            Grammar::new(&self.language, &self.diagnostics, &mut self.names, &mut self.repairs, source, arena);
        grammar.tokens = std::mem::take(&mut self.tokens);
        grammar.position = self.position;
        grammar.state = self.state;
        let declaration = if grammar.at(TokenKind::Eof) { None } else { Some(grammar.external_declaration()) };
        if self.diagnostics.may_warn(catalog::CXX_COMPAT) {
            let read = grammar.tokens.get(self.position..grammar.position).unwrap_or_default();
            cxx_keywords::check(read, &self.language.keywords, &self.diagnostics);
        }
        self.tokens = grammar.tokens;
        self.position = grammar.position;
        self.state = grammar.state;
        self.has_written_early = self.names.file.write_count() != writes_before;
        self.names.commit();
        self.repairs.end_declaration(&self.tokens[..self.position]);
        declaration
    }

    /// Whether every token that the source has given has been used.
    pub fn is_drained(&self) -> bool {
        self.position == self.tokens.len()
    }

    /// Whether no syntax error so far can bear on how the next declaration is read.
    pub fn is_settled(&self) -> bool {
        self.repairs.is_settled_from(self.position) && self.state.effort < MAX_EFFORT
    }

    /// Whether the last declaration left no more than the meanings of the names that it declared. It is only known
    /// after [`Parser::prepare_for_restart`].
    pub fn has_only_declared(&self) -> bool {
        !self.has_written_early
    }

    /// Why a recording does not hold.
    pub fn difference(&self, recording: &ParserRecording) -> Difference {
        self.names.file.first_difference(&recording.names).map_or(Difference::Other, Difference::Declaration)
    }

    /// Call it before the first declaration, if there is to be another unit.
    pub fn prepare_for_restart(&mut self) {
        self.unit_start = Some(self.names.file.mark());
    }

    /// Returns to the start of a translation unit.
    pub fn restart(&mut self) {
        self.names.file.roll_back(self.unit_start.expect("the parser was prepared for a restart"));
        self.state = ParserState::default();
        self.repairs = Repairs::default();
        self.tokens.clear();
        self.position = 0;
    }
}

impl Recorded for Parser {
    type Recording = ParserRecording;

    fn begin_recording(&mut self) {
        let Parser {
            // Fixed, or with a recording of its own.
            language: _,
            diagnostics: _,
            unit_start: _,
            // Drained between two segments.
            tokens: _,
            position: _,
            // Only text with a syntax error reads it.
            repairs: _,
            // Only written to.
            has_written_early: _,
            names,
            state,
            state_before,
        } = self;
        *state_before = *state;
        names.file.begin_recording();
    }

    /// `None` if recovery has had a hand in the text.
    fn end_recording(&mut self) -> Option<ParserRecording> {
        let names = self.names.file.end_recording();
        let ParserState { pack, effort, effort_on_rivals: _ } = self.state;
        let is_as_written = effort == self.state_before.effort && !self.repairs.has_doubt();
        is_as_written.then_some(ParserRecording { pack_before: self.state_before.pack, pack_after: pack, names })
    }

    fn holds(&self, recording: &ParserRecording) -> bool {
        recording.pack_before == self.state.pack && !self.repairs.has_doubt() && self.names.file.holds(&recording.names)
    }

    fn replay(&mut self, recording: &ParserRecording) {
        self.state.pack = recording.pack_after;
        self.names.file.replay(&recording.names);
    }
}
