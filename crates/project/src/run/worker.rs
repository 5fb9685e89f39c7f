//! One thread's checks, with the summary that the checks across files need of each unit.

use std::sync::Arc;

use ctyck_diagnostics::Diagnostics;
use ctyck_link::{Externals, Summary, TypeCache};
use ctyck_preprocess::Files;
use ctyck_scope::{LayoutUses, Scopes};
use ctyck_unit::{Job, Observer, Outcome, Schedule, Session, Status, Wanted};

use crate::command_line::link_flags;

/// What to keep of each unit, beside its findings.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outputs {
    pub wanted: Wanted,
    pub summary: bool,
}

impl Outputs {
    /// For a check under guessed flags, which has no part in the checks across files.
    pub(crate) fn of_trial(wants_index: bool) -> Outputs {
        Outputs { wanted: Wanted { index: wants_index, stands_alone: true, ..Wanted::default() }, summary: false }
    }
}

/// What is kept of a unit after its check.
#[derive(Default)]
pub struct Checked {
    pub outcome: Outcome,
    /// Set if [`Outputs::summary`] asks for it, and the unit was checked to its end and for its own sake.
    pub summary: Option<Arc<Summary>>,
    /// Likewise, if the job's control asks for them.
    pub externals: Option<Externals>,
}

pub(super) struct Worker {
    pub session: Session,
    types: TypeCache,
}

impl Worker {
    pub fn new(files: Arc<Files>) -> Worker {
        Worker { session: Session::new(files), types: TypeCache::default() }
    }

    pub fn check(&mut self, job: &Job, outputs: Outputs, schedule: Schedule, observer: &mut dyn Observer) -> Checked {
        let is_summarized = outputs.summary || job.control.lists_externals();
        if !is_summarized || outputs.wanted.stands_alone || job.focus.is_some() {
            let outcome = self.session.check(job, outputs.wanted, schedule, observer);
            return Checked { outcome, ..Checked::default() };
        }
        let mut summarizer = Summarizer {
            job,
            types: &mut self.types,
            layout_uses: LayoutUses::default(),
            wants_summary: outputs.summary,
            summary: None,
            externals: None,
            inner: observer,
        };
        let outcome = self.session.check(job, outputs.wanted, schedule, &mut summarizer);
        if outcome.status != Status::Checked {
            return Checked { outcome, ..Checked::default() };
        }
        Checked { outcome, summary: summarizer.summary.map(Arc::new), externals: summarizer.externals }
    }
}

/// Summarizes a unit at its end, and passes every call on to the caller's observer.
struct Summarizer<'a> {
    job: &'a Job,
    types: &'a mut TypeCache,
    layout_uses: LayoutUses,
    wants_summary: bool,
    summary: Option<Summary>,
    externals: Option<Externals>,
    inner: &'a mut dyn Observer,
}

impl Observer for Summarizer<'_> {
    fn wants_layout_uses(&self) -> bool {
        self.wants_summary
    }

    fn begin_unit(&mut self) {
        self.inner.begin_unit();
    }

    fn layout_uses(&mut self, uses: LayoutUses) {
        self.layout_uses = uses;
    }

    fn end_unit(&mut self, scopes: &Scopes, diagnostics: &Diagnostics) {
        let config = &self.job.config;
        let (triple, directory) = (config.target.name, &config.search.directory);
        if self.wants_summary {
            self.summary = Some(Summary::new(
                scopes,
                diagnostics,
                &self.layout_uses,
                (triple, config.dialect),
                directory,
                self.types,
            ));
        }
        if self.job.control.lists_externals() {
            let flags = link_flags(config);
            self.externals = Some(Externals::new(scopes, diagnostics, triple, flags, &self.job.path, directory));
        }
        self.inner.end_unit(scopes, diagnostics);
    }
}
