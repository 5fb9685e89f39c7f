//! The stages of one translation unit, joined.

use std::rc::Rc;
use std::sync::Arc;

use bumpalo::Bump;
use ctyck_analysis::UnitCode;
use ctyck_check::Checker;
use ctyck_diagnostics::Diagnostics;
use ctyck_emit::Emitted;
use ctyck_index::Indexer;
use ctyck_lint::Linter;
use ctyck_parser::ast::ExternalDeclaration;
use ctyck_parser::lang_c::upstream::driver::Parse;
use ctyck_preprocess::{Files, Settings};
use ctyck_scope::{LayoutUses, Scopes};
use ctyck_source::{Loc, Name, SourceFile, SourceMap};
use ctyck_typed::{External, ExternalKind};

use crate::Observer;
use crate::back_end::BackEnd;
use crate::edits::LastChecks;
use crate::front_end::FrontEnd;
use crate::job::{Job, Outcome, Schedule, Wanted};
use crate::probe::{Probe, ProbedTokens, Sight};
use crate::relay::Relay;
use crate::sharing::Sharing;
use crate::stages::Stages;

pub struct Pipeline {
    diagnostics: Rc<Diagnostics>,
    front_end: FrontEnd,
    checker: Checker,
    linter: Linter,
    back_end: BackEnd,
    indexer: Option<Indexer>,
    /// Holds one external declaration's trees.
    arena: Bump,
    /// Set if the pipeline serves one unit after another.
    sharing: Option<Sharing>,
}

/// What is left of an external declaration once it is released.
#[derive(Clone, Copy)]
pub(crate) struct Declared {
    pub loc: Loc,
    pub definition: Option<DefinedBody>,
}

/// Of a function.
#[derive(Clone, Copy)]
pub(crate) struct DefinedBody {
    pub name: Name,
    /// The braces of its body.
    pub open: Loc,
    pub close: Loc,
}

impl Declared {
    #[inline]
    fn new(syntax: ExternalDeclaration, external: &External) -> Declared {
        let definition = match (syntax, external.kind) {
            (ExternalDeclaration::Function(syntax), ExternalKind::Function(function)) => {
                Some(DefinedBody { name: function.symbol.name(), open: syntax.body.open, close: syntax.body.close })
            }
            _ => None,
        };
        Declared { loc: external.loc, definition }
    }
}

impl Pipeline {
    pub fn new(files: &Arc<Files>, job: &Job, file: Arc<SourceFile>, wanted: Wanted, schedule: Schedule) -> Pipeline {
        let sink = job.sink();
        let can_relay = schedule == Schedule::TwoThreads
            && !wanted.dependencies
            && job.config.survey.is_none()
            && !job.config.for_lang_c;
        let relayed = if can_relay { Relay::start(files, job, &file, &sink).map(FrontEnd::Relayed) } else { None };
        let front_end = relayed.unwrap_or_else(|| FrontEnd::on_this_thread(files, job, file, &sink));
        Pipeline::with_front_end(front_end, job, wanted, sink)
    }

    /// Takes the declarations from a tree that lang-c has made of `file`.
    pub fn of_tree(
        parse: Arc<Parse>,
        files: &Arc<Files>,
        job: &Job,
        file: Arc<SourceFile>,
        wanted: Wanted,
    ) -> Pipeline {
        let sink = job.sink();
        let front_end = FrontEnd::of_tree(parse, job.preprocessor(files, file, &sink), job, &sink);
        Pipeline::with_front_end(front_end, job, wanted, sink)
    }

    fn with_front_end(mut front_end: FrontEnd, job: &Job, wanted: Wanted, diagnostics: Rc<Diagnostics>) -> Pipeline {
        let Settings { dialect, target, .. } = job.config.settings();
        let mut checker = Checker::new(dialect, target, diagnostics.clone());
        let back_end = BackEnd::new(dialect, wanted, diagnostics.clone(), checker.scopes_mut());
        let linter = Linter::new(dialect, target, diagnostics.clone());
        let mut indexer = None;
        if wanted.index
            && let Some(preprocessor) = front_end.preprocessor()
        {
            preprocessor.keep_events();
            checker.start_watching(None);
            indexer.insert(Indexer::new(diagnostics.sources().clone())).begin_unit(job.focus.clone());
        }
        Pipeline { diagnostics, front_end, checker, linter, back_end, indexer, arena: Bump::new(), sharing: None }
    }

    /// Before the first step: keeps what headers declare for the units after this one.
    pub(crate) fn share_headers(&mut self, with_placeholders: bool) {
        self.with_stages(|sharing, stages| {
            stages.preprocessor.share_headers(with_placeholders);
            *sharing = Some(Sharing::new(stages));
        });
    }

    /// Starts another unit, with the same settings and warnings.
    pub(crate) fn restart(&mut self, job: &Job, file: Arc<SourceFile>) {
        self.with_stages(|sharing, stages| {
            sharing.as_mut().expect("only a pipeline that shares headers has many units").end_unit(stages);
            stages.preprocessor.start(&job.config, &job.path, file);
        });
        if let Some(indexer) = &mut self.indexer {
            indexer.begin_unit(job.focus.clone());
        }
    }

    #[inline]
    fn with_stages<T>(&mut self, work: impl FnOnce(&mut Option<Sharing>, &mut Stages) -> T) -> T {
        let (sharing, mut stages) = self.sharing_and_stages();
        work(sharing, &mut stages)
    }

    pub(crate) fn stages(&mut self) -> Stages<'_> {
        self.sharing_and_stages().1
    }

    #[inline]
    fn sharing_and_stages(&mut self) -> (&mut Option<Sharing>, Stages<'_>) {
        let Pipeline { diagnostics, front_end, checker, linter: _, back_end, indexer, arena: _, sharing } = self;
        let FrontEnd::Native(preprocessor, parser) = front_end else {
            unreachable!("only the native front end shares headers")
        };
        let sources = diagnostics.sources();
        let scopes = checker.scopes_mut();
        (sharing, Stages { sources, diagnostics, preprocessor, parser, scopes, back_end, indexer: indexer.as_mut() })
    }

    pub(crate) fn layout_uses(&mut self) -> Option<&mut LayoutUses> {
        self.checker.layout_uses_mut()
    }

    /// About how much memory it holds for later units.
    pub(crate) fn kept_bytes(&self) -> usize {
        self.sharing.as_ref().map_or(0, Sharing::kept_bytes) + self.sources().lasting_bytes()
    }

    pub(crate) fn has_ambiguous_placeholders(&mut self) -> bool {
        self.with_stages(|_, stages| stages.preprocessor.has_ambiguous_placeholders())
    }

    /// Takes the unit through every stage.
    pub fn run(&mut self, wanted: Wanted, observer: &mut dyn Observer) -> Outcome {
        self.begin(wanted, observer);
        while self.step() {}
        self.finish(wanted, observer)
    }

    /// As [`Pipeline::run`], for a file that may have been [edited](crate::edits) since one of the last checks.
    pub(crate) fn run_again(
        &mut self,
        job: &Job,
        last_checks: &mut LastChecks,
        wanted: Wanted,
        observer: &mut dyn Observer,
    ) -> Outcome {
        let main_file = self.sources().included_file(self.sources().main_file_start());
        let needs_every_body = self.back_end.keeps_code() && !wanted.may_defer_code || self.diagnostics.limits_errors();
        let Some(main_file) = main_file.filter(|_| !needs_every_body && self.stages().preprocessor.read_in_steps())
        else {
            return self.run(wanted, observer);
        };
        self.begin(wanted, observer);
        let mut recheck = last_checks.begin(job, main_file.file, observer.wants_layout_uses());
        let is_reusable = recheck.run(self);
        let mut outcome = self.finish(wanted, observer);
        if recheck.has_skipped() {
            outcome.has_deferred_code = outcome.analyzed_code.take().is_some();
        }
        if is_reusable {
            last_checks.keep(recheck);
        }
        outcome
    }

    fn begin(&mut self, wanted: Wanted, observer: &mut dyn Observer) {
        self.back_end.stands_alone = wanted.stands_alone;
        observer.begin_unit();
        if observer.wants_layout_uses() {
            self.checker.watch_layout_uses();
        }
        if let Some(sharing) = self.sharing.as_mut().filter(|_| wanted.sharing_counts) {
            sharing.start_counting(self.diagnostics.sources());
        }
    }

    /// Takes the unit through the checker alone, until the probe has seen enough.
    pub(crate) fn probe(&mut self, probe: &mut dyn Probe) {
        self.checker.start_watching(probe.marker());
        loop {
            self.begin_declaration();
            let FrontEnd::Native(preprocessor, parser) = &mut self.front_end else { return };
            let sources = self.diagnostics.sources();
            let declaration = parser.next(&mut ProbedTokens { preprocessor, probe, sources }, &self.arena);
            let is_at_end = declaration.is_none();
            if let Some(declaration) = declaration {
                self.checker.external_declaration(declaration, &self.arena);
            }
            let watch = self.checker.watch().expect("the checker is watching");
            let is_done = probe.look(&Sight { watch, scopes: self.checker.scopes(), preprocessor, sources, is_at_end });
            self.checker.release();
            if is_done || is_at_end {
                return;
            }
        }
    }

    #[inline]
    pub(crate) fn begin_declaration(&mut self) {
        self.arena.reset();
        if self.sharing.is_some() {
            self.with_stages(|sharing, stages| {
                if let Some(sharing) = sharing {
                    sharing.advance(stages);
                }
            });
        }
    }

    /// Returns `false` at the end of the unit.
    fn step(&mut self) -> bool {
        self.begin_declaration();
        self.check_declaration().is_some() && !self.diagnostics.has_enough_errors()
    }

    /// Takes one external declaration through every stage. `None` at the end of the unit.
    pub(crate) fn check_declaration(&mut self) -> Option<Declared> {
        let declaration = self.front_end.next(&self.arena)?;
        let external = self.checker.external_declaration(declaration, &self.arena);
        self.linter.external(&external);
        self.back_end.declaration(&external, self.checker.scopes_mut());
        if let (Some(indexer), Some(watch)) = (&mut self.indexer, self.checker.watch()) {
            indexer.add_declaration(declaration, &external, &watch.references);
        }
        let declared = Declared::new(declaration, &external);
        self.checker.release();
        Some(declared)
    }

    /// Takes one external declaration no further than the checker.
    pub(crate) fn declare_only(&mut self) -> Option<Declared> {
        let declaration = self.front_end.next(&self.arena)?;
        let declared = Declared::new(declaration, &self.checker.external_declaration(declaration, &self.arena));
        self.checker.release();
        Some(declared)
    }

    pub fn scopes(&self) -> &Scopes {
        self.checker.scopes()
    }

    pub fn sources(&self) -> &SourceMap {
        self.diagnostics.sources()
    }

    fn finish(&mut self, wanted: Wanted, observer: &mut dyn Observer) -> Outcome {
        self.checker.finish();
        self.diagnostics.report_ignore_comments();
        let dependencies = if wanted.dependencies { self.front_end.dependencies() } else { None };
        let dependencies = dependencies.unwrap_or_default();
        if let Some(uses) = self.checker.take_layout_uses() {
            observer.layout_uses(uses);
        }
        observer.end_unit(self.checker.scopes(), &self.diagnostics);
        let (emitted, layouts) = match self.back_end.finish(wanted, self.checker.scopes_mut()) {
            Some(Emitted::Text(text)) => (Some(text), None),
            Some(Emitted::Layouts(layouts)) => (None, Some(layouts)),
            None => (None, None),
        };
        let mut code = self.back_end.take_code();
        let for_analysis = code.take_if(|_| !wanted.code);
        let analyzed_code = for_analysis.map(|kept| Arc::new(UnitCode::new(kept, &self.diagnostics)));
        let stats = wanted.stats.then(|| ctyck_emit::stats(self.scopes().types.stats()));
        let index = self.indexer.as_mut().zip(self.front_end.preprocessor()).map(|(indexer, preprocessor)| {
            indexer.add_events(preprocessor.drain_events());
            Arc::new(indexer.end_unit())
        });
        Outcome {
            findings: self.diagnostics.findings(),
            index,
            survey: self.front_end.take_survey(),
            dependencies,
            emitted,
            layouts,
            stats,
            sharing_counts: self.sharing.as_mut().and_then(Sharing::take_counts),
            code,
            analyzed_code,
            ..Outcome::default()
        }
    }
}
