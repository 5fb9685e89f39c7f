//! The preprocessor's state, and the loop that takes tokens from a file.

use std::fmt::Arguments;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use ctyck_diagnostics::{Class, Diagnostics, PragmaAction, catalog};
use ctyck_source::{Loc, PerUnit, SourceFile, SourceMap, Token, TokenFlags, TokenKind, TokenSource};

use crate::conditional::Conditional;
use crate::frame::{Boundary, Frame};
use crate::headers::Headers;
use crate::include_tree::OpenTree;
use crate::lexer::{Lexer, Lexicon, first_binary_byte};
use crate::macros::Expander;
use crate::predefined::Predefined;
use crate::recorded::RecordedState;
use crate::segment::SegmentStart;
use crate::stepping::Tally;
use crate::survey::{Survey, Surveyor};
use crate::unit_state::UnitState;
use crate::{Config, Dependencies, Event, Files, Settings};

/// Few enough tokens to stay in the first-level cache until the parser takes them.
const BATCH: usize = 512;

/// Its fields are sorted by what [replay](crate::Segment) does with them.
pub struct Preprocessor {
    // Fixed.
    pub(crate) settings: Settings,
    pub(crate) purpose: Purpose,
    pub(crate) diagnostics: Rc<Diagnostics>,
    pub(crate) sources: Rc<SourceMap>,

    // Caches, whose answers do not depend on what they hold.
    pub(crate) headers: Headers,
    pub(crate) predefined: Predefined,

    // Recorded.
    pub(crate) recorded: RecordedState,
    pub(crate) lexicon: Lexicon,

    // Made anew for each unit.
    pub(crate) unit: PerUnit<UnitState>,
    /// Only written to.
    pub(crate) surveyor: Option<Surveyor>,
    pub(crate) bytes_of_last_segment: usize,
    pub(crate) tally: Tally,
    /// The main file is read [in steps](crate::stepping).
    pub(crate) is_stepping: bool,

    // The place in the file being read, which a replay moves.
    pub(crate) lexer: Lexer,
    pub(crate) frame: Frame,
    pub(crate) conditionals: Vec<Conditional>,
    /// What the preprocessor has stopped at.
    pub(crate) boundary: Option<Boundary>,
    /// An error has ended the unit.
    pub(crate) is_stopped: bool,

    // Work in progress, of which there is none at a boundary.
    pub(crate) expander: Expander,
    /// Made by [`Preprocessor::advance`] and not yet handed over.
    pub(crate) held: Vec<Token>,
    /// Spare room for a directive's tokens.
    pub(crate) line: Vec<Token>,
    pub(crate) segment: Option<SegmentStart>,
    pub(crate) tree: Option<OpenTree>,
    /// The diagnostic pragmas that have yet to go into a [`Journal`](crate::Journal).
    pub(crate) unsent_pragmas: Vec<(Loc, PragmaAction)>,
    /// Kept for an index, which records them.
    pub(crate) events: Option<Vec<Event>>,
}

/// What the tokens are for. It is chosen before the first token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A parser on this thread, for one unit.
    OneUnit,
    /// A parser on this thread, for units that share their headers.
    SharedHeaders,
    /// A checker on another thread.
    Journal,
    /// `-E`, for which pragmas become tokens.
    Text,
}

impl Preprocessor {
    pub fn new(files: Arc<Files>, settings: Settings, diagnostics: Rc<Diagnostics>) -> Preprocessor {
        Preprocessor {
            settings,
            purpose: Purpose::OneUnit,
            sources: diagnostics.sources().clone(),
            lexicon: Lexicon::new(settings.dialect, diagnostics.clone()),
            diagnostics,
            headers: Headers::new(files, settings.dialect.input_charset),
            predefined: Predefined::default(),
            recorded: RecordedState::default(),
            unit: PerUnit::default(),
            surveyor: None,
            bytes_of_last_segment: 0,
            tally: Tally::default(),
            is_stepping: false,
            lexer: Lexer::new(Arc::new(SourceFile::new(Vec::new())), Loc::NONE),
            frame: Frame::of_main_file(),
            conditionals: Vec::new(),
            boundary: Some(Boundary::EndOfUnit),
            is_stopped: false,
            expander: Expander::default(),
            held: Vec::new(),
            line: Vec::new(),
            segment: None,
            tree: None,
            unsent_pragmas: Vec::new(),
            events: None,
        }
    }

    /// Starts a unit, and forgets the last one. `path` is printed as it is, and opens from ctyck's own working
    /// directory.
    pub fn start(&mut self, config: &Config, path: &Path, file: Arc<SourceFile>) {
        assert_eq!(config.settings(), self.settings, "all units of a preprocessor have the same settings");
        self.abandon_segment();
        self.drop_expansions();
        self.conditionals.clear();
        self.held.clear();
        self.is_stopped = false;
        self.is_stepping = false;
        self.frame = Frame::of_main_file();
        self.boundary = Some(Boundary::StartOfUnit);
        self.lexicon.begin_unit();
        self.recorded.begin_unit(config, self.diagnostics.may_warn(catalog::UNUSED_MACROS));

        let toolchain = self.headers.files.toolchain(&config.target, &config.search);
        *self.unit = UnitState::new(std::mem::take(&mut self.unit), config, path, &toolchain, &mut self.headers);
        let is_too_large = file.text().len() > Files::MAX_BYTES;
        let file = if is_too_large { Arc::new(SourceFile::new(Vec::new())) } else { self.headers.in_utf8(file) };
        self.surveyor = config.survey.clone().map(|watched| Surveyor {
            survey: Survey { files: vec![(path.into(), file.clone())], ..Survey::default() },
            watched,
        });
        self.forget_macros_read();
        self.lexer = Lexer::new(file.clone(), self.sources.begin_unit(file, path.into()));
        if is_too_large {
            let limit = Files::MAX_BYTES >> 20;
            self.exceed_limit(self.lexer.loc(), format_args!("the file is larger than the limit of {limit} MiB"));
        } else if let Some(offset) = first_binary_byte(self.lexer.file.text()) {
            self.refuse_binary_file(offset);
        } else if !config.is_preprocessed {
            self.unit.prelude = self.predefined.prelude(config, toolchain.version, &mut self.headers);
        }
    }

    pub fn dependencies(&self) -> Dependencies {
        let mut dependencies = self.headers.dependencies(&self.unit.search);
        dependencies.read.insert(0, self.headers.files.absolute(&self.unit.path));
        dependencies
    }

    /// Obeys directives until there are tokens to hand over, be it only `Eof`. Returns `false` if it comes to an
    /// `#include` or to the end of a header first: [`Preprocessor::cross`] goes on from there.
    pub fn advance(&mut self) -> bool {
        if self.held.is_empty() {
            let mut held = std::mem::take(&mut self.held);
            self.run(&mut held);
            self.held = held;
        }
        !self.held.is_empty() || matches!(self.boundary, Some(Boundary::EndOfUnit))
    }

    /// Appends a batch of tokens, or fewer if it comes to a boundary.
    pub(crate) fn run(&mut self, out: &mut Vec<Token>) {
        let start = out.len();
        while self.boundary.is_none() && out.len() == start {
            if self.reads_in_steps() {
                self.run_one_step(out, start + BATCH);
            } else {
                self.run_until(out, start + BATCH);
            }
            if self.frame.mode.discards_tokens {
                out.truncate(start);
            }
        }
        self.recorded.counter.watch(&out[start..], self.expander.is_idle());
    }

    pub(crate) fn run_until(&mut self, out: &mut Vec<Token>, limit: usize) {
        self.rescan(out, limit);
        while out.len() < limit {
            let is_macro = |name| self.recorded.macros.get(name).is_some();
            let token = if self.expander.is_clear() {
                self.lexer.append_plain(&mut self.lexicon, out, limit, is_macro)
            } else {
                Some(self.lexer.next(&mut self.lexicon))
            };
            let Some(mut token) = token else { return };
            match token.kind {
                TokenKind::Hash if token.flags.contains(TokenFlags::STARTS_LINE) => {
                    self.directive(token, out);
                    if self.boundary.is_some() {
                        return;
                    }
                    continue;
                }
                TokenKind::Eof => return self.reach_end_of_file(),
                _ => self.expander.carry_spacing_to(&mut token),
            }
            match self.recorded.macros.called_by(token) {
                None => out.push(token),
                Some(id) => self.expand_outermost(token, id, out, limit),
            }
        }
    }

    #[cold]
    pub(crate) fn exceed_limit(&mut self, loc: Loc, message: Arguments) {
        self.diagnostics.report(Class::Error, catalog::LIMIT, loc, message);
        self.stop();
    }

    #[cold]
    pub(crate) fn refuse_binary_file(&mut self, offset: usize) {
        self.lexicon.refuse_binary_file(self.lexer.base.offset(offset as u32));
        self.stop();
    }

    /// Ends the unit: the expansions under way have no more tokens, and every file is at its end.
    pub(crate) fn stop(&mut self) {
        self.diagnostics.stop();
        self.is_stopped = true;
        self.unit.prelude.clear();
        self.expander.exhaust();
        self.lexer.move_to_end();
        for includer in &mut self.unit.includers {
            includer.lexer.move_to_end();
        }
    }
}

impl TokenSource for Preprocessor {
    fn fill(&mut self, tokens: &mut Vec<Token>) {
        let start = tokens.len();
        tokens.append(&mut self.held);
        while tokens.len() == start {
            match self.boundary {
                None => self.run(tokens),
                Some(Boundary::EndOfUnit) => {
                    let flags = TokenFlags::STARTS_LINE;
                    tokens.push(Token { flags, ..Token::new(TokenKind::Eof, self.lexer.loc()) });
                }
                Some(_) => self.cross(),
            }
        }
    }
}
