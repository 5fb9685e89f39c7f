//! Analyses a whole program, and on a later run only what a change can reach.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use ctyck_diagnostics::Finding;

use crate::engine::{self, Buffers, Outcome, Verdict};
use crate::program::{CallGraph, Dependency, FunctionId, Program, UnitCode, run_in_order};
use crate::report;

/// A thread is not worth starting for fewer functions.
const FUNCTIONS_PER_THREAD: usize = 64;

/// Remembers its last run.
#[derive(Default)]
pub struct Analyzer {
    units: Vec<Option<Arc<UnitCode>>>,
    /// By unit and function.
    analysed: Vec<Vec<Analysed>>,
    statistics: Statistics,
}

/// Of the last run.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Statistics {
    pub functions: usize,
    /// Those that were analysed, and not taken from the run before.
    pub analysed: usize,
    /// Those that were too large or too tangled to follow.
    pub skipped: usize,
}

struct Analysed {
    outcome: Arc<Outcome>,
    dependencies: Vec<Dependency>,
}

struct Done {
    outcome: Arc<Outcome>,
    is_reused: bool,
    /// Its callers may now come to another result.
    has_changed: bool,
}

impl Analyzer {
    /// The findings, in the order of the units. A unit that has not changed must be the same `Arc` at the same index.
    ///
    /// `None` if `is_cancelled` came to hold before the end. The analyzer then remembers the run before.
    pub fn analyze(
        &mut self,
        units: Vec<Option<Arc<UnitCode>>>,
        threads: NonZeroUsize,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Option<Vec<Finding>> {
        let program = Program::new(&units);
        let graph = CallGraph::new(&program);
        let results = Vec::from_iter(graph.functions.iter().map(|_| OnceLock::new()));
        let has_stopped = AtomicBool::new(false);
        let thread_count = threads.get().min(graph.functions.len() / FUNCTIONS_PER_THREAD);
        run_in_order(&program, &graph, thread_count, |buffers: &mut Buffers, number| {
            if has_stopped.load(Ordering::Relaxed) || is_cancelled() {
                return has_stopped.store(true, Ordering::Relaxed);
            }
            let task = Task {
                program: &program,
                id: graph.functions[number],
                dependencies: &graph.dependencies[number],
                results: &results,
            };
            results[number].get_or_init(|| self.finish(&task, &units, buffers));
        });
        let results = Option::<Vec<Done>>::from_iter(results.into_iter().map(OnceLock::into_inner))?;
        let outcomes = Vec::from_iter(results.iter().map(|done| &*done.outcome));
        let findings = report::findings(&program, &graph, &outcomes);
        self.statistics = Statistics {
            functions: results.len(),
            analysed: results.iter().filter(|done| !done.is_reused).count(),
            skipped: outcomes.iter().filter(|outcome| outcome.verdict != Verdict::Followed).count(),
        };
        self.analysed = units.iter().map(|_| Vec::new()).collect();
        for ((id, dependencies), done) in graph.functions.into_iter().zip(graph.dependencies).zip(results) {
            self.analysed[id.unit as usize].push(Analysed { outcome: done.outcome, dependencies });
        }
        self.units = units;
        Some(findings)
    }

    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    fn finish(&self, task: &Task, units: &[Option<Arc<UnitCode>>], buffers: &mut Buffers) -> Done {
        let is_same_unit = |id: FunctionId| match (self.units.get(id.unit as usize), &units[id.unit as usize]) {
            (Some(Some(old)), Some(new)) => Arc::ptr_eq(old, new),
            _ => false,
        };
        // The type of a function whose address is taken is read from its code.
        let is_unchanged = |dependency: &Dependency| {
            let has_same_summary =
                !dependency.is_earlier || task.done(dependency.function).is_some_and(|it| !it.has_changed);
            has_same_summary && (dependency.is_called || is_same_unit(dependency.function))
        };
        let old = self.analysed.get(task.id.unit as usize).and_then(|unit| unit.get(task.id.index as usize));
        if let Some(old) = old
            && is_same_unit(task.id)
            && old.dependencies == task.dependencies
            && task.dependencies.iter().all(is_unchanged)
        {
            return Done { outcome: old.outcome.clone(), is_reused: true, has_changed: false };
        }
        let callees = Vec::from_iter(task.dependencies.iter().map(|dependency| {
            let done = if dependency.is_earlier { task.done(dependency.function) } else { None };
            (dependency.function, done.and_then(|done| done.outcome.summary.as_ref()))
        }));
        let analyze = AssertUnwindSafe(|| engine::analyze(task.program, task.id, &callees, buffers));
        let outcome = catch_unwind(analyze).unwrap_or_else(|_| Outcome::without_summary(Verdict::Panicked));
        let has_changed = old.is_none_or(|old| old.outcome.summary != outcome.summary);
        Done { outcome: Arc::new(outcome), is_reused: false, has_changed }
    }
}

/// One function to analyse.
struct Task<'a> {
    program: &'a Program<'a>,
    id: FunctionId,
    dependencies: &'a [Dependency],
    results: &'a [OnceLock<Done>],
}

impl Task<'_> {
    fn done(&self, function: FunctionId) -> Option<&Done> {
        self.results[self.program.number(function)].get()
    }
}
