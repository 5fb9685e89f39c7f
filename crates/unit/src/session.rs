//! One thread's checks, unit after unit.

use std::any::Any;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use ctyck_diagnostics::catalog::{INTERNAL_ERROR, MISSING_HEADER, UNREADABLE_INPUT};
use ctyck_diagnostics::{Control, Finding, Place, Severity, name_paths};
use ctyck_host::paths;
use ctyck_preprocess::{Dependencies, Files, Output, Settings};
use ctyck_source::{SourceFile, placeholder};

use crate::edits::LastChecks;
use crate::growth::Growth;
use crate::job::{Job, Outcome, Schedule, Status, Wanted};
use crate::pipeline::Pipeline;
use crate::{Observer, Probe};

/// How many sets of flags a thread keeps headers for.
const MAX_SHARED: usize = 12;

/// It must be used [with a large stack](crate::with_large_stack).
pub struct Session {
    files: Arc<Files>,
    /// The last unit's stages. A process that is about to end need not take them down.
    pipeline: Option<Pipeline>,
    /// The most recently used last.
    shared: Vec<SharedPipeline>,
    /// Off for good once a program has spelled out a name that a [`placeholder`] stands for.
    with_placeholders: bool,
}

/// All that the stages of a pipeline hold fixed. Units share headers only if it is equal.
#[derive(PartialEq)]
struct SharingKey {
    settings: Settings,
    control: Control,
    has_index: bool,
}

struct SharedPipeline {
    key: SharingKey,
    pipeline: Box<Pipeline>,
    growth: Growth,
    last_checks: LastChecks,
}

impl Session {
    pub fn new(files: Arc<Files>) -> Session {
        Session { files, pipeline: None, shared: Vec::new(), with_placeholders: true }
    }

    /// A file that cannot be read, or a panic, becomes a finding of this unit alone.
    pub fn check(&mut self, job: &Job, wanted: Wanted, schedule: Schedule, observer: &mut dyn Observer) -> Outcome {
        let file = match self.read(job) {
            Ok(file) => file,
            Err(error) => return unreadable(job, error),
        };
        let mut outcome = self.contain(job, |session| session.run(job, file, wanted, schedule, observer));
        name_paths(&job.config.search.directory, outcome.findings.iter_mut().flat_map(Finding::places_mut));
        outcome.analyzed_code.take_if(|_| job.focus.is_some());
        if let Some(code) = outcome.analyzed_code.as_mut().and_then(Arc::get_mut) {
            code.directory.clone_from(&job.config.search.directory);
        }
        if let Some(focus) = job.focus.as_ref().filter(|_| outcome.status == Status::Checked) {
            let is_wanted = |place: &Place| paths::canonical(place.physical_path()).starts_with(focus);
            // What a missing header keeps from being checked may lie in the focus.
            outcome.findings.retain(|found| {
                found.name() == MISSING_HEADER.name
                    || is_wanted(&found.place)
                    || found.included_from.iter().any(is_wanted)
            });
        }
        outcome
    }

    /// Runs the unit for a probe, which a file that cannot be read or a panic leaves with less to see. A session that
    /// probes must do nothing else, since its recordings leave out the stages after the checker.
    pub fn probe(&mut self, job: &Job, probe: &mut dyn Probe) {
        let Ok(file) = self.read(job) else { return };
        let wanted = Wanted::default();
        let mut run = |pipeline: &mut Pipeline| {
            pipeline.probe(probe);
            Outcome::default()
        };
        self.contain(job, |session| match job.focus {
            // A header that is replayed is not read, so the probe would not see it.
            Some(_) => run(&mut Pipeline::new(&session.files, job, file, wanted, Schedule::Isolated)),
            None => session.run_shared(job, file, wanted, |pipeline, _| run(pipeline)).unwrap_or_default(),
        });
    }

    fn contain(&mut self, job: &Job, work: impl FnOnce(&mut Session) -> Outcome) -> Outcome {
        catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|panic| {
            self.pipeline = None;
            panicked(job, &*panic)
        })
    }

    fn run(
        &mut self,
        job: &Job,
        file: Arc<SourceFile>,
        wanted: Wanted,
        schedule: Schedule,
        observer: &mut dyn Observer,
    ) -> Outcome {
        self.pipeline = None;
        let can_share = !wanted.needs_every_declaration() && !job.config.for_lang_c;
        let is_being_edited = job.focus.is_none() && self.files.has_overlay(&job.path);
        let run = |pipeline: &mut Pipeline, last_checks: &mut LastChecks| {
            if is_being_edited {
                pipeline.run_again(job, last_checks, wanted, observer)
            } else {
                pipeline.run(wanted, observer)
            }
        };
        if schedule == Schedule::Shared
            && can_share
            && let Some(outcome) = self.run_shared(job, file.clone(), wanted, run)
        {
            return outcome;
        }
        let pipeline = self.pipeline.insert(Pipeline::new(&self.files, job, file, wanted, schedule));
        pipeline.run(wanted, observer)
    }

    /// `None` if a placeholder may have changed the result.
    fn run_shared(
        &mut self,
        job: &Job,
        file: Arc<SourceFile>,
        wanted: Wanted,
        run: impl FnOnce(&mut Pipeline, &mut LastChecks) -> Outcome,
    ) -> Option<Outcome> {
        let key = SharingKey { settings: job.config.settings(), control: job.control.clone(), has_index: wanted.index };
        let revision = self.files.revision();
        self.shared.retain(|shared| !shared.growth.calls_for_restart());
        // It is out of the list while it runs, so that a panic drops it.
        let mut shared = match self.shared.iter().position(|shared| shared.key == key) {
            Some(index) => {
                let mut shared = self.shared.remove(index);
                shared.pipeline.restart(job, file);
                shared
            }
            None => {
                if self.shared.len() == MAX_SHARED {
                    self.shared.remove(0);
                }
                let mut pipeline = Box::new(Pipeline::new(&self.files, job, file, wanted, Schedule::Shared));
                pipeline.share_headers(self.with_placeholders);
                SharedPipeline { key, pipeline, growth: Growth::default(), last_checks: LastChecks::default() }
            }
        };
        let outcome = run(&mut shared.pipeline, &mut shared.last_checks);
        placeholder::end_unit();
        if shared.pipeline.has_ambiguous_placeholders() {
            self.with_placeholders = false;
            return None;
        }
        shared.growth.note(revision, shared.pipeline.kept_bytes());
        self.shared.push(shared);
        Some(outcome)
    }

    /// Runs the preprocessor alone.
    pub fn preprocess(&self, job: &Job, output: Output, to: &mut dyn Write) -> io::Result<Outcome> {
        let file = match self.read(job) {
            Ok(file) => file,
            Err(error) => return Ok(unreadable(job, error)),
        };
        let diagnostics = job.sink();
        let mut preprocessor = job.preprocessor(&self.files, file, &diagnostics);
        preprocessor.write(output, to)?;
        let mut findings = diagnostics.findings();
        name_paths(&job.config.search.directory, findings.iter_mut().flat_map(Finding::places_mut));
        Ok(Outcome { findings, dependencies: preprocessor.dependencies(), ..Outcome::default() })
    }

    /// How many bodies the last check has skipped.
    #[cfg(test)]
    pub(crate) fn skipped_bodies(&self) -> usize {
        self.shared.last().map_or(0, |shared| shared.last_checks.skipped())
    }

    fn read(&self, job: &Job) -> io::Result<Arc<SourceFile>> {
        job.text.clone().map_or_else(|| self.files.read(&job.path), Ok)
    }
}

fn unreadable(job: &Job, error: io::Error) -> Outcome {
    let path = if job.entry.is_some() { paths::shown(&job.path, &paths::here()) } else { job.path.clone() };
    let place = job.entry.clone().unwrap_or_else(|| Place::start_of(path.as_path().into()));
    let finding = Finding::new(UNREADABLE_INPUT, Severity::Error, place, paths::cannot_open(&path, &error));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Unobserved, with_large_stack};

    fn job_of(text: &str) -> Job {
        let job = Job::of_file("a.c".into(), Default::default(), Default::default());
        Job { text: Some(Files::decode(text.into())), ..job }
    }

    /// No output shows a segment that is not kept: a project only takes several times as long.
    #[test]
    fn the_last_segment_of_a_header_is_kept() {
        const PADDING: usize = 1 << 20;
        let files = Arc::<Files>::default();
        let header = format!("struct point {{ int x, y; }};\n{}int area(struct point);\n", " ".repeat(PADDING));
        files.set_overlay(&paths::here().join("kept.h"), Some(header.into()));
        let job = job_of("#include \"kept.h\"\n");
        let mut session = Session::new(files);
        let outcome = with_large_stack(|| session.check(&job, Wanted::default(), Schedule::Shared, &mut Unobserved));
        assert!(outcome.findings.is_empty());
        // The text counts once as a header, and once as a segment.
        assert!(session.shared[0].pipeline.kept_bytes() > 2 * PADDING);
    }

    #[test]
    fn a_unit_that_stands_alone_keeps_no_code_and_shares_its_headers_with_those_that_do() {
        let files = Arc::<Files>::default();
        files.set_overlay(&paths::here().join("one.h"), Some("static int one(void) { return 1; }\n".into()));
        let mut flags = ctyck_diagnostics::WarningFlags::default();
        flags.apply("-fanalyzer");
        let job = Job {
            control: flags.resolve(ctyck_target::Standard::C17),
            ..job_of("#include \"one.h\"\nint two(void) { return 2 * one(); }\n")
        };
        let mut session = Session::new(files);
        let mut check = |stands_alone| {
            let wanted = Wanted { stands_alone, ..Wanted::default() };
            with_large_stack(|| session.check(&job, wanted, Schedule::Shared, &mut Unobserved))
        };
        assert!(check(true).analyzed_code.is_none());
        assert!(check(false).analyzed_code.is_some());
        assert_eq!(session.shared.len(), 1);
    }

    #[test]
    fn a_panic_is_a_finding_of_its_file_and_the_session_goes_on() {
        let mut session = Session::new(Arc::default());
        let job = job_of("#warning checked");
        let outcome = session.contain(&job, |_| panic!("on purpose"));
        assert_eq!(outcome.status, Status::Panicked);
        let message = "a.c:1:1: error: internal error in ctyck, so this file is not checked: on purpose";
        assert_eq!(outcome.findings[0].to_string(), message);
        let wordless = session.contain(&job, |_| std::panic::panic_any(0));
        assert_eq!(wordless.findings[0].message, "internal error in ctyck, so this file is not checked: a panic");
        assert_eq!(
            with_large_stack(|| session.check(&job, Wanted::default(), Schedule::Shared, &mut Unobserved)).findings[0]
                .name(),
            "cpp"
        );
    }
}
