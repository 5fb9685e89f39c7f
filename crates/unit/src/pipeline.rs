//! The stages of one translation unit, joined.

use std::rc::Rc;
use std::sync::Arc;

use bumpalo::Bump;
use ctyck_check::Checker;
use ctyck_diagnostics::Diagnostics;
use ctyck_lint::Linter;
use ctyck_parser::Parser;
use ctyck_parser::lang_c::LangC;
use ctyck_parser::lang_c::upstream::driver::Parse;
use ctyck_preprocess::{Files, Preprocessor};
use ctyck_scope::Scopes;
use ctyck_source::{SourceFile, SourceMap};

use crate::Observer;
use crate::back_end::BackEnd;
use crate::job::{Job, Outcome, Schedule, Wanted};
use crate::relay::Relay;
use crate::sharing::{Sharing, Stages};

pub struct Pipeline {
    diagnostics: Rc<Diagnostics>,
    preprocessor: Preprocessor,
    /// Takes the place of the preprocessor, and perhaps of the parser, if it is set.
    relay: Option<Relay>,
    parser: Parser,
    /// Takes the place of the parser, if it is set.
    lang_c: Option<LangC>,
    checker: Checker,
    linter: Linter,
    back_end: BackEnd,
    /// Holds one external declaration's trees.
    arena: Bump,
    /// Set if the pipeline serves one unit after another.
    sharing: Option<Sharing>,
}

/// A preprocessor at the start of the unit, and the sink that it reports to.
pub(crate) fn preprocessor(files: &Arc<Files>, job: &Job, file: Arc<SourceFile>) -> (Preprocessor, Rc<Diagnostics>) {
    let diagnostics = Rc::new(Diagnostics::new(Rc::default(), job.control.clone()));
    let mut preprocessor = Preprocessor::new(files.clone(), diagnostics.clone());
    preprocessor.start(&job.config, &job.path, file);
    (preprocessor, diagnostics)
}

/// As [`preprocessor`], but with a core to spare the preprocessor stays idle, and a relay does its work.
fn front(
    files: &Arc<Files>,
    job: &Job,
    file: Arc<SourceFile>,
    wanted: Wanted,
    schedule: Schedule,
) -> (Preprocessor, Option<Relay>, Rc<Diagnostics>) {
    if schedule == Schedule::TwoThreads && !wanted.dependencies && !job.config.for_lang_c {
        let diagnostics = Rc::new(Diagnostics::new(Rc::default(), job.control.clone()));
        if let relay @ Some(_) = Relay::start(files, job, &file, &diagnostics) {
            return (Preprocessor::new(files.clone(), diagnostics.clone()), relay, diagnostics);
        }
    }
    let (preprocessor, diagnostics) = preprocessor(files, job, file);
    (preprocessor, None, diagnostics)
}

impl Pipeline {
    pub fn new(files: &Arc<Files>, job: &Job, file: Arc<SourceFile>, wanted: Wanted, schedule: Schedule) -> Pipeline {
        let (mut preprocessor, relay, diagnostics) = front(files, job, file, wanted, schedule);
        let (dialect, target) = (&job.config.dialect, &job.config.target);
        let parser = Parser::new(dialect, target, diagnostics.clone());
        let lang_c =
            job.config.for_lang_c.then(|| LangC::from_tokens(&mut preprocessor, dialect, target, diagnostics.clone()));
        let mut checker = Checker::new(*dialect, *target, diagnostics.clone());
        let back_end = BackEnd::new(*dialect, wanted, diagnostics.clone(), checker.scopes_mut());
        let linter = Linter::new(*dialect, *target, diagnostics.clone());
        let (arena, sharing) = (Bump::new(), None);
        Pipeline { diagnostics, preprocessor, relay, parser, lang_c, checker, linter, back_end, arena, sharing }
    }

    /// Before the first step: takes the declarations from a tree of the unit's text.
    pub fn use_tree(&mut self, parse: Arc<Parse>, job: &Job) {
        let (dialect, target) = (&job.config.dialect, &job.config.target);
        self.lang_c = Some(LangC::from_parse(parse, &mut self.preprocessor, dialect, target, self.diagnostics.clone()));
    }

    /// Before the first step: keeps what headers declare for the units after this one.
    pub fn share_headers(&mut self, with_stand_ins: bool) {
        self.preprocessor.share_headers(with_stand_ins);
        self.sharing = Some(Sharing::new(&mut self.parser, self.checker.scopes_mut()));
    }

    /// Starts another unit, with the same dialect, target and warnings. Any state of a stage that is not in its
    /// recorded tables must be reset here, and must not depend on what headers declare.
    pub fn restart(&mut self, job: &Job, file: Arc<SourceFile>) {
        self.with_sharing(Sharing::end_unit);
        self.diagnostics.reset();
        self.back_end.reset();
        self.preprocessor.start(&job.config, &job.path, file);
    }

    #[inline]
    fn with_sharing(&mut self, work: impl FnOnce(&mut Sharing, &mut Stages)) {
        let Pipeline { diagnostics, preprocessor, parser, checker, sharing: Some(sharing), .. } = self else { return };
        work(sharing, &mut Stages { diagnostics, preprocessor, parser, scopes: checker.scopes_mut() });
    }

    /// About how much memory it holds for later units.
    pub fn kept_bytes(&self) -> usize {
        self.sharing.as_ref().map_or(0, Sharing::kept_bytes) + self.sources().lasting_bytes()
    }

    pub fn has_ambiguous_stand_ins(&mut self) -> bool {
        self.preprocessor.has_ambiguous_stand_ins()
    }

    /// Takes the unit through every stage.
    pub fn run(&mut self, wanted: Wanted, observer: &mut dyn Observer) -> Outcome {
        observer.begin_unit();
        let wants_references = observer.wants_references();
        if wants_references {
            self.checker.watch_references();
        }
        while self.step(wants_references.then_some(&mut *observer)) {}
        self.finish(wanted, observer)
    }

    /// Takes one external declaration through every stage. Returns `false` at the end of the unit.
    fn step(&mut self, observer: Option<&mut dyn Observer>) -> bool {
        self.arena.reset();
        self.with_sharing(Sharing::advance);
        let declaration = match (&mut self.lang_c, &mut self.relay) {
            (Some(lang_c), _) => lang_c.next(&self.arena),
            (None, Some(Relay::Tokens(tokens))) => self.parser.next(tokens, &self.arena),
            (None, Some(Relay::Trees(trees))) => trees.next(),
            (None, None) => self.parser.next(&mut self.preprocessor, &self.arena),
        };
        let Some(declaration) = declaration else { return false };
        let external = self.checker.external_declaration(declaration, &self.arena);
        self.linter.external(&external);
        self.back_end.declaration(&external, self.checker.scopes_mut());
        let references = self.checker.take_references();
        if let Some(observer) = observer {
            observer.declaration(references, self.checker.scopes(), self.diagnostics.sources());
        }
        self.checker.release();
        !self.diagnostics.has_enough_errors()
    }

    pub fn scopes(&self) -> &Scopes {
        self.checker.scopes()
    }

    pub fn sources(&self) -> &SourceMap {
        self.diagnostics.sources()
    }

    fn finish(&mut self, wanted: Wanted, observer: &mut dyn Observer) -> Outcome {
        self.checker.finish();
        let dependencies = if wanted.dependencies { self.preprocessor.dependencies() } else { Default::default() };
        observer.end_unit(self.checker.scopes(), &self.diagnostics);
        let emitted = self.back_end.finish(wanted, self.checker.scopes_mut());
        let code = self.back_end.take_code();
        let stats = wanted.stats.then(|| ctyck_emit::stats(self.scopes().types.stats()));
        Outcome { findings: self.diagnostics.findings(), dependencies, emitted, stats, code, ..Outcome::default() }
    }
}
