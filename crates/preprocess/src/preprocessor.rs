//! The preprocessor's state, and the loop that takes tokens from a file.

use std::fmt::Arguments;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use ctyck_diagnostics::{Class, Diagnostics, PragmaAction, catalog};
use ctyck_source::{Loc, NameCache, SourceFile, SourceMap, Token, TokenFlags, TokenKind, TokenSource};
use ctyck_target::{Dialect, Target};

use crate::conditional::Conditional;
use crate::headers::Headers;
use crate::include::{Boundary, Frame, Prelude};
use crate::lexer::{Lexer, Lexicon, first_binary_byte};
use crate::macros::{Counter, Expander, Macros};
use crate::pragma::Pragmas;
use crate::predefined::Predefined;
use crate::segment::Recorder;
use crate::{Config, Dependencies, Files};

/// Few enough tokens to stay in the first-level cache until the parser takes them.
const BATCH: usize = 512;

pub struct Preprocessor {
    pub(crate) diagnostics: Rc<Diagnostics>,
    pub(crate) sources: Rc<SourceMap>,
    pub(crate) lexicon: Lexicon,
    pub(crate) macros: Macros,
    pub(crate) expander: Expander,
    pub(crate) counter: Counter,
    pub(crate) headers: Headers,
    pub(crate) recorder: Recorder,
    predefined: Predefined,

    /// Of the file being read.
    pub(crate) lexer: Lexer,
    pub(crate) frame: Frame,
    /// The files that wait for it, the main file first.
    pub(crate) includers: Vec<(Lexer, Frame)>,
    pub(crate) conditionals: Vec<Conditional>,
    /// What the preprocessor has stopped at.
    pub(crate) boundary: Option<Boundary>,
    /// Made by [`Preprocessor::advance`] and not yet handed over.
    held: Vec<Token>,
    /// Spare room for a directive's tokens.
    pub(crate) line: Vec<Token>,
    pub(crate) pragmas: Rc<Pragmas>,
    first_pragmas: Rc<Pragmas>,
    /// The diagnostic pragmas that have yet to go into a [`Journal`](crate::Journal).
    pub(crate) unsent_pragmas: Option<Vec<(Loc, PragmaAction)>>,
    pub(crate) unit: Unit,
}

/// What belongs to one translation unit as a whole.
pub(crate) struct Unit {
    pub target: Target,
    pub path: PathBuf,
    /// The path as the compiler would spell it.
    pub spelled: Arc<Path>,
    /// What is still to be read before the main file, last first.
    pub prelude: Vec<Prelude>,
    pub is_preprocessed: bool,
    pub has_openmp: bool,
    /// Pragmas become tokens, for `-E`.
    pub keeps_pragmas: bool,
    pub files_entered: u32,
    pub bytes_entered: usize,
    pub unclosed_calls: u32,
    /// An error has ended it.
    pub is_stopped: bool,
}

impl Unit {
    fn new(config: &Config, path: &Path) -> Unit {
        Unit {
            target: config.target,
            path: path.to_owned(),
            spelled: path
                .strip_prefix(&config.search.directory)
                .ok()
                .filter(|_| !config.search.directory.as_os_str().is_empty())
                .unwrap_or(path)
                .into(),
            prelude: Vec::new(),
            is_preprocessed: config.is_preprocessed,
            has_openmp: config.macro_flags.iter().any(|flag| flag.starts_with("-fopenmp") || flag == "-fopenacc"),
            keeps_pragmas: false,
            files_entered: 0,
            bytes_entered: 0,
            unclosed_calls: 0,
            is_stopped: false,
        }
    }
}

impl Preprocessor {
    pub fn new(files: Arc<Files>, diagnostics: Rc<Diagnostics>) -> Preprocessor {
        let mut headers = Headers::new(files);
        let (names, dialect) = (NameCache::default(), Dialect::default());
        Preprocessor {
            sources: diagnostics.sources().clone(),
            lexicon: Lexicon {
                names,
                dialect,
                diagnostics: diagnostics.clone(),
                is_quiet: false,
                line_comment_reported_in: Default::default(),
            },
            diagnostics,
            macros: Macros::default(),
            expander: Expander::default(),
            counter: Counter::default(),
            recorder: Recorder::default(),
            predefined: Predefined::default(),
            lexer: Lexer::new(Arc::new(SourceFile::new(Vec::new())), Loc::NONE),
            frame: Frame::of_main_file(headers.folder_of("".as_ref())),
            headers,
            includers: Vec::new(),
            conditionals: Vec::new(),
            boundary: Some(Boundary::EndOfUnit),
            held: Vec::new(),
            line: Vec::new(),
            pragmas: Rc::default(),
            first_pragmas: Rc::default(),
            unsent_pragmas: None,
            unit: Unit::new(&Config::default(), "".as_ref()),
        }
    }

    /// Starts a unit, and forgets the last one. `path` is printed as it is, and opens from ctyck's own working
    /// directory. All units of one preprocessor have the same dialect and target.
    pub fn start(&mut self, config: &Config, path: &Path, file: Arc<SourceFile>) {
        self.abandon_segment();
        self.drop_expansions();
        self.includers.clear();
        self.conditionals.clear();
        self.held.clear();
        self.counter.next = 0;
        let pragmas = Pragmas::at_start(&config.macro_flags);
        // Sharing one value lets a segment compare it by its address.
        if *self.first_pragmas != pragmas {
            self.first_pragmas = Rc::new(pragmas);
        }
        self.pragmas = self.first_pragmas.clone();
        self.lexicon.dialect = config.dialect;
        self.lexicon.line_comment_reported_in.take();
        self.unit = Unit::new(config, path);
        self.macros.counts_uses = self.diagnostics.may_warn(catalog::UNUSED_MACROS);
        self.macros.begin_unit(!config.is_preprocessed);

        let toolchain = self.headers.files.toolchain(&config.target, &config.search);
        self.headers.begin_unit(&config.search, &config.target, &toolchain);
        self.frame = Frame::of_main_file(self.headers.folder_of(&self.unit.spelled));
        let is_too_large = file.text().len() > Files::MAX_BYTES;
        let file = if is_too_large { Arc::new(SourceFile::new(Vec::new())) } else { file };
        self.lexer = Lexer::new(file.clone(), self.sources.begin_unit(file, path.into()));
        self.boundary = Some(Boundary::StartOfUnit);
        if is_too_large {
            let most = Files::MAX_BYTES >> 20;
            self.exceed_limit(self.lexer.loc(), format_args!("the file is larger than the limit of {most} MiB"));
        } else if let Some(offset) = first_binary_byte(self.lexer.file.text()) {
            self.refuse_binary_file(offset);
        } else if !config.is_preprocessed {
            self.unit.prelude = self.predefined.prelude(config, toolchain.version, &mut self.headers);
        }
    }

    pub fn dependencies(&self) -> Dependencies {
        let mut dependencies = self.headers.dependencies();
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
            self.run_until(out, start + BATCH);
            if self.frame.discards_tokens {
                out.truncate(start);
            }
        }
        self.counter.watch(&out[start..], self.expander.is_idle());
    }

    fn run_until(&mut self, out: &mut Vec<Token>, limit: usize) {
        self.rescan(out, limit);
        while out.len() < limit {
            let mut token = self.lexer.next_inlined(&mut self.lexicon);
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
            match self.macros.called_by(token) {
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
        let (loc, message) =
            (self.lexer.base.offset(offset as u32), format_args!("this is a binary file, not C source"));
        self.diagnostics.report(Class::Error, catalog::UNREADABLE_INPUT, loc, message);
        self.stop();
    }

    /// Ends the unit: the expansions under way run dry, and then every file is at its end.
    pub(crate) fn stop(&mut self) {
        self.diagnostics.stop();
        self.unit.is_stopped = true;
        self.unit.prelude.clear();
        self.expander.run_dry();
        for lexer in self.includers.iter_mut().map(|(lexer, _)| lexer).chain([&mut self.lexer]) {
            lexer.at = lexer.file.text().len();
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
