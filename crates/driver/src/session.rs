//! One thread's checks, with what the checks across files and an editor keep of each unit.

use std::io::{self, Write};
use std::sync::Arc;

use ctyck_check::Reference;
use ctyck_diagnostics::Diagnostics;
use ctyck_preprocess::{Files, Output};
use ctyck_scope::Scopes;
use ctyck_source::SourceMap;
use ctyck_unit::{Observer, Schedule};
pub use ctyck_unit::{STACK_SIZE, with_large_stack};

use crate::across::{ShapeCache, Summary};
use crate::job::{Job, Outcome, Status, Wanted};
use crate::references::Gatherer;

pub struct Session {
    units: ctyck_unit::Session,
    shapes: ShapeCache,
}

impl Session {
    pub fn new(files: Arc<Files>) -> Session {
        Session { units: ctyck_unit::Session::new(files), shapes: ShapeCache::default() }
    }

    pub fn check(&mut self, job: &Job, wanted: Wanted) -> Outcome {
        let schedule = match (wanted.isolation, wanted.second_thread) {
            (false, _) => Schedule::Shared,
            (true, false) => Schedule::Isolated,
            (true, true) => Schedule::TwoThreads,
        };
        let Wanted { dependencies, emit, expansion, stats, .. } = wanted;
        let of_unit = ctyck_unit::Wanted { dependencies, emit, expansion, stats };
        let mut keeper = Keeper { job, wanted, shapes: &mut self.shapes, gatherer: None, summary: None };
        let mut outcome = Outcome::from(self.units.check(job, of_unit, schedule, &mut keeper));
        if outcome.status == Status::Checked {
            outcome.summary = keeper.summary.map(Arc::new);
            outcome.references = keeper.gatherer.map(|gatherer| Arc::new(gatherer.finish(job)));
        }
        outcome
    }

    /// Runs the preprocessor alone.
    pub fn preprocess(&self, job: &Job, output: Output, to: &mut dyn Write) -> io::Result<Outcome> {
        self.units.preprocess(job, output, to).map(Outcome::from)
    }
}

struct Keeper<'a> {
    job: &'a Job,
    wanted: Wanted,
    shapes: &'a mut ShapeCache,
    gatherer: Option<Gatherer>,
    summary: Option<Summary>,
}

impl Observer for Keeper<'_> {
    fn wants_references(&self) -> bool {
        self.wanted.references
    }

    fn begin_unit(&mut self) {
        self.gatherer = self.wanted.references.then(|| Gatherer::new(self.job));
    }

    fn declaration(&mut self, references: Vec<Reference>, scopes: &Scopes, sources: &SourceMap) {
        if let Some(gatherer) = &mut self.gatherer {
            gatherer.add(references, scopes, sources);
        }
    }

    fn end_unit(&mut self, scopes: &Scopes, diagnostics: &Diagnostics) {
        if self.wanted.summary && self.job.focus.is_none() {
            self.summary = Some(Summary::new(scopes, diagnostics, self.job, self.shapes));
        }
    }
}
