//! Turns the faults of all functions into findings: those that the whole program bears out, and whose warnings are on.

mod messages;
mod naming;
mod notes;
mod repeats;

use ctyck_diagnostics::{Finding, Place, Rule, Severity, catalog, name_paths};
use ctyck_ir::kept::LocationId;
use ctyck_source::Name;
use rustc_hash::FxHashSet;

pub use self::repeats::remove_repeats;
use crate::domain::Family;
use crate::engine::{Condition, Outcome, Report, Verdict};
use crate::fault::FaultKind;
use crate::program::{CallGraph, FunctionId, Program, UnitCode};
use crate::summary::{InnerSite, Site};

pub(crate) fn rule_of(kind: FaultKind) -> &'static Rule {
    use FaultKind::*;
    use catalog::*;
    match kind {
        Null { is_argument: false, .. } => ANALYZER_NULL_DEREFERENCE,
        Null { is_argument: true, .. } => ANALYZER_NULL_ARGUMENT,
        PossibleNull { is_argument: false } => ANALYZER_POSSIBLE_NULL_DEREFERENCE,
        PossibleNull { is_argument: true } => ANALYZER_POSSIBLE_NULL_ARGUMENT,
        Nullable(_) | NullResult => ANALYZER_NULLABILITY,
        TestAfterUse => ANALYZER_DEREF_BEFORE_CHECK,
        UseAfterRelease(Family::Descriptor) => ANALYZER_FD_USE_AFTER_CLOSE,
        UseAfterRelease(_) => ANALYZER_USE_AFTER_FREE,
        DoubleRelease(Family::Descriptor) => ANALYZER_FD_DOUBLE_CLOSE,
        DoubleRelease(Family::Heap | Family::Stack) => ANALYZER_DOUBLE_FREE,
        DoubleRelease(_) => ANALYZER_DOUBLE_FCLOSE,
        ReleaseOfNonHeap(_) => ANALYZER_FREE_OF_NON_HEAP,
        WrongRelease { .. } => ANALYZER_MISMATCHING_DEALLOCATION,
        Leak(Family::Descriptor, _) => ANALYZER_FD_LEAK,
        Leak(Family::Heap | Family::Stack, _) => ANALYZER_MALLOC_LEAK,
        Leak(..) => ANALYZER_FILE_LEAK,
        ArgumentListLeak => ANALYZER_VA_LIST_LEAK,
        OutOfBounds { .. } | IndexOutOfBounds { .. } | PastCount(_) => ANALYZER_OUT_OF_BOUNDS,
        AllocationSize { .. } => ANALYZER_ALLOCATION_SIZE,
        Uninitialized { .. } => ANALYZER_USE_OF_UNINITIALIZED_VALUE,
        StaleUse | StaleResult(_) => ANALYZER_STALE_STACK_FRAME,
        WriteToLiteral => ANALYZER_WRITE_TO_STRING_LITERAL,
        DivisionByZero => ANALYZER_DIV_BY_ZERO,
        LockedTwice | UnlockedTwice | UnlockedUnheld | HeldAtExit => ANALYZER_LOCK_IMBALANCE,
        WrongType { .. } | WrongSignature(_) => ANALYZER_TYPE_CONFUSION,
    }
}

/// The results of all functions, by their [numbers](Program::number).
#[derive(Clone, Copy)]
struct Results<'r> {
    program: &'r Program<'r>,
    outcomes: &'r [&'r Outcome],
}

/// An instruction of any function.
#[derive(Clone, Copy, PartialEq)]
struct Point {
    function: FunctionId,
    position: u32,
}

impl Results<'_> {
    /// The calls that lead from a site to where its thing happens, and last that place.
    fn chain(self, function: FunctionId, site: Site) -> Vec<Point> {
        let mut points = vec![Point { function, position: site.position }];
        let mut inner = site.inner;
        while let Some(InnerSite { function, site }) = inner
            && let Some(summary) = &self.outcomes[self.program.number(function)].summary
            && let Some(site) = summary.sites.get(site.0 as usize)
        {
            points.push(Point { function, position: site.position });
            inner = site.inner;
        }
        points
    }

    /// An instruction that has no place of its own, as a label has none, takes that of its function.
    fn location(self, point: Point) -> LocationId {
        let (part, code) = self.program.code(point.function);
        let own = code.instructions.get(point.position as usize).map(|instruction| instruction.loc);
        own.filter(|&own| part.chunk.location(own).is_some()).unwrap_or(code.routines[0].loc)
    }

    fn place(self, point: Point) -> Option<Place> {
        let position = self.program.code(point.function).0.position(self.location(point))?;
        let mut place = Place::at(position);
        name_paths(&self.program.unit(point.function).directory, [&mut place]);
        Some(place)
    }
}

/// What decides the reports that have a [`Condition`].
struct WholeProgram {
    has_recursive_mutex: bool,
    thread_routines: FxHashSet<FunctionId>,
    called: FxHashSet<FunctionId>,
    /// The functions that return with a lock which some caller releases.
    relieved: FxHashSet<FunctionId>,
}

impl WholeProgram {
    fn new(results: Results, graph: &CallGraph) -> WholeProgram {
        let mut relieved = FxHashSet::default();
        for (&id, outcome) in graph.functions.iter().zip(results.outcomes) {
            for &inner in &outcome.released_for_callees {
                let chain = results.chain(id, Site { position: 0, inner: Some(inner) });
                relieved.extend(chain[1..].iter().map(|point| point.function));
            }
        }
        // A caller that was not followed, or that had no summary to go by, may release anything.
        let mut called = FxHashSet::default();
        for (dependencies, outcome) in graph.dependencies.iter().zip(results.outcomes) {
            for dependency in dependencies.iter().filter(|dependency| dependency.is_called) {
                called.insert(dependency.function);
                if outcome.verdict != Verdict::Followed || !dependency.is_earlier {
                    relieved.insert(dependency.function);
                }
            }
        }
        WholeProgram {
            has_recursive_mutex: results.program.units().any(UnitCode::has_recursive_mutex),
            thread_routines: results.outcomes.iter().flat_map(|outcome| &outcome.thread_routines).copied().collect(),
            called,
            relieved,
        }
    }

    fn bears_out(&self, function: FunctionId, condition: Condition) -> bool {
        let is_thread_routine = self.thread_routines.contains(&function);
        match condition {
            Condition::Always => true,
            Condition::NoMutexIsRecursive => !self.has_recursive_mutex,
            Condition::IsThreadRoutine => is_thread_routine,
            Condition::NoCallerReleases { is_told_by_result } => {
                let has_evidence = !is_told_by_result || self.called.contains(&function);
                is_thread_routine || has_evidence && !self.relieved.contains(&function)
            }
        }
    }
}

pub(crate) fn findings(program: &Program, graph: &CallGraph, outcomes: &[&Outcome]) -> Vec<Finding> {
    let results = Results { program, outcomes };
    let whole_program = WholeProgram::new(results, graph);
    let mut findings = Vec::new();
    for (&function, outcome) in graph.functions.iter().zip(outcomes) {
        if outcome.verdict == Verdict::Panicked {
            let place = results.place(Point { function, position: u32::MAX });
            findings.extend(place.map(|place| internal_error(place, program.name(function))));
        }
        let first = findings.len();
        for report in outcome.reports.iter().filter(|report| whole_program.bears_out(function, report.condition)) {
            let is_thread_routine = whole_program.thread_routines.contains(&function);
            let Some(finding) = finding(results, function, report, is_thread_routine) else {
                continue;
            };
            let repeats = |known: &Finding| {
                known.name() == finding.name()
                    && (known.place.line == finding.place.line || known.message == finding.message)
            };
            if !findings[first..].iter().any(repeats) {
                findings.push(finding);
            }
        }
    }
    findings
}

fn finding(results: Results, function: FunctionId, report: &Report, is_thread_routine: bool) -> Option<Finding> {
    let point = Point { function, position: report.fault.site.position };
    let rule = rule_of(report.fault.kind);
    let severity = results.program.unit(function).severity(rule, function.index, results.location(point))?;
    let words = messages::Words { results, function, fault: &report.fault, is_thread_routine };
    let mut finding = Finding::new(rule, severity, results.place(point)?, words.message());
    for (point, note) in words.notes(report.witness) {
        if let Some(place) = results.place(point) {
            finding = finding.with_note(place, note);
        }
    }
    Some(finding)
}

fn internal_error(place: Place, function: Name) -> Finding {
    let message = format!("internal error in ctyck, so '{}' is not analysed", naming::text(function));
    Finding::new(catalog::INTERNAL_ERROR, Severity::Error, place, message)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn a_panic_is_an_error_that_names_its_function() {
        let finding = internal_error(Place::start_of(Path::new("a.c").into()), Name::new("parse"));
        assert_eq!(finding.to_string(), "a.c:1:1: error: internal error in ctyck, so 'parse' is not analysed");
    }
}
