//! One thread's checks, unit after unit.

use std::any::Any;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use ctyck_diagnostics::catalog::{INTERNAL_ERROR, UNREADABLE_INPUT};
use ctyck_diagnostics::{Finding, Place, Severity};
use ctyck_preprocess::{Dependencies, Files, Output};
use ctyck_source::SourceFile;

use crate::across::ShapeCache;
use crate::job::{Job, Outcome, Status, Wanted};
use crate::pipeline::{self, Pipeline};
use crate::{Error, paths};

/// The stages recurse as deep as their limits on nesting allow. Only the pages that they touch cost memory.
const STACK_SIZE: usize = 256 << 20;

/// Every use of a [`Session`] must run inside this.
pub fn with_large_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_SIZE / 2, STACK_SIZE, work)
}

pub struct Session {
    files: Arc<Files>,
    /// The last unit's stages. A process that is about to end need not take them down.
    pipeline: Option<Pipeline>,
    shapes: ShapeCache,
}

impl Session {
    pub fn new(files: Arc<Files>) -> Session {
        Session { files, pipeline: None, shapes: ShapeCache::default() }
    }

    /// A file that cannot be read, or a panic, becomes a finding of this unit alone.
    pub fn check(&mut self, job: &Job, wanted: Wanted) -> Outcome {
        let file = match self.read(job) {
            Ok(file) => file,
            Err(error) => return unreadable(job, error),
        };
        let mut outcome = catch_unwind(AssertUnwindSafe(|| self.run(job, file, wanted))).unwrap_or_else(|panic| {
            self.pipeline = None;
            panicked(job, &*panic)
        });
        name_paths(&job.config.search.directory, outcome.findings.iter_mut().flat_map(Finding::places_mut));
        if let Some(header) = job.focus.as_ref().filter(|_| outcome.status == Status::Checked) {
            outcome.summary = None;
            let is_header = |place: &Place| paths::canonical(&place.path) == *header;
            outcome.findings.retain(|found| is_header(&found.place) || found.included_from.iter().any(is_header));
        }
        outcome
    }

    fn run(&mut self, job: &Job, file: Arc<SourceFile>, wanted: Wanted) -> Outcome {
        self.pipeline = None;
        let pipeline = self.pipeline.insert(Pipeline::new(&self.files, job, file, wanted));
        while pipeline.step() {}
        pipeline.finish(job, wanted, &mut self.shapes)
    }

    /// Runs the preprocessor alone.
    pub fn preprocess(&self, job: &Job, output: Output, to: &mut dyn Write) -> io::Result<Outcome> {
        let file = match self.read(job) {
            Ok(file) => file,
            Err(error) => return Ok(unreadable(job, error)),
        };
        let (mut preprocessor, diagnostics) = pipeline::preprocessor(&self.files, job, file);
        preprocessor.write(output, to)?;
        let mut findings = diagnostics.findings();
        name_paths(&job.config.search.directory, findings.iter_mut().flat_map(Finding::places_mut));
        Ok(Outcome { findings, dependencies: preprocessor.dependencies(), ..Outcome::default() })
    }

    fn read(&self, job: &Job) -> io::Result<Arc<SourceFile>> {
        job.text.clone().map_or_else(|| self.files.read(&job.path), Ok)
    }
}

fn unreadable(job: &Job, error: io::Error) -> Outcome {
    let path = if job.entry.is_some() { paths::shown(&job.path, &paths::here()) } else { job.path.clone() };
    let place = job.entry.clone().unwrap_or_else(|| Place::start_of(path.as_path().into()));
    let finding = Finding::new(UNREADABLE_INPUT, Severity::Error, place, Error::Open(path, error).to_string());
    let dependencies = Dependencies { read: Vec::new(), missing: vec![paths::canonical(&job.path)] };
    Outcome { findings: vec![finding], dependencies, status: Status::Unreadable, ..Outcome::default() }
}

fn panicked(job: &Job, panic: &(dyn Any + Send)) -> Outcome {
    let reason = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
    let message = format!("internal error in ctyck, so this file is not checked: {}", reason.unwrap_or("a panic"));
    let finding = Finding::new(INTERNAL_ERROR, Severity::Error, Place::start_of(job.path.as_path().into()), message);
    let dependencies = Dependencies { read: vec![paths::canonical(&job.path)], missing: Vec::new() };
    Outcome { findings: vec![finding], dependencies, status: Status::Panicked, ..Outcome::default() }
}

/// Makes the paths of a unit that has a directory of its own open from ctyck's.
pub(crate) fn name_paths<'p>(directory: &Path, places: impl IntoIterator<Item = &'p mut Place>) {
    let mut places = places.into_iter().filter(|place| !paths::is_pseudo(&place.path)).peekable();
    if directory.as_os_str().is_empty() || places.peek().is_none() {
        return;
    }
    let (here, mut names) = (paths::here(), rustc_hash::FxHashMap::<Arc<Path>, Arc<Path>>::default());
    for place in places {
        let name = names.entry(place.path.clone());
        place.path = name.or_insert_with_key(|path| paths::shown(&directory.join(path), &here).into()).clone();
    }
}
