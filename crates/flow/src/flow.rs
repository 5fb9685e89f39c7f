//! Decides which analyses a function needs, and runs them.

use std::rc::Rc;

use ctyck_diagnostics::{Diagnostics, Rule, catalog};
use ctyck_ir::{Code, Graph};
use ctyck_scope::{AttributeFlags, Scopes};
use ctyck_source::{Name, NameTable, Recorded, Recording, TableMark};
use ctyck_typed::{External, ExternalKind};

use crate::calls::Calls;
use crate::screening::{Concerns, Screening};
use crate::uninitialized::Uninitialized;
use crate::{bounds, externals, fallthrough, returns};

const RULES: [&Rule; 7] = [
    catalog::RETURN_TYPE,
    catalog::UNINITIALIZED,
    catalog::MAYBE_UNINITIALIZED,
    catalog::IMPLICIT_FALLTHROUGH,
    catalog::INFINITE_RECURSION,
    catalog::ARRAY_BOUNDS,
    catalog::VLA_MISMATCH,
];

/// To follow values in one function takes a look at all those nested with it.
const MAX_NESTED: usize = 32;

pub struct Flow {
    diagnostics: Rc<Diagnostics>,
    screening: Screening,
    /// The screening has cleared the last function.
    is_cleared: bool,
    graph: Graph,
    calls: Calls,
    uninitialized: Uninitialized,
    /// The functions so far that never return, though they may not say so.
    never_returning: NameTable<bool>,
    unit_start: TableMark,
}

pub type FlowRecording = Recording<bool>;

impl Flow {
    pub fn new(diagnostics: Rc<Diagnostics>) -> Flow {
        let mut never_returning = NameTable::default();
        let unit_start = never_returning.mark();
        Flow {
            diagnostics,
            screening: Screening::default(),
            is_cleared: false,
            graph: Graph::default(),
            calls: Calls::default(),
            uninitialized: Uninitialized::default(),
            never_returning,
            unit_start,
        }
    }

    /// Makes ready for another unit.
    pub fn reset(&mut self) {
        self.never_returning.roll_back(self.unit_start);
    }

    /// Of a function that has been checked.
    pub fn never_returns(&self, function: Name) -> bool {
        self.never_returning.get(function)
    }

    /// In place of the check of a function of which that is known.
    pub fn assume_never_returns(&mut self, function: Name) {
        self.never_returning.set(function, true);
    }

    /// Whether the declaration is a function in which a warning that is on could fire.
    #[inline]
    pub fn wants_code(&mut self, external: &External) -> bool {
        let ExternalKind::Function(function) = external.kind else { return false };
        let diagnostics = &*self.diagnostics;
        if diagnostics.control().is_silent() {
            return false;
        }
        let is_needed = RULES.iter().any(|rule| diagnostics.may_warn(rule))
            || function.symbol.has(AttributeFlags::NORETURN) && diagnostics.may_warn(catalog::INVALID_NORETURN);
        // Without its header, a function that never returns looks like any other.
        if !is_needed || diagnostics.lacks_header() || diagnostics.sources().is_in_system_header(function.loc) {
            return false;
        }
        let concerns = self.concerns();
        self.is_cleared = !self.screening.is_suspect(external, function, concerns, &self.never_returning);
        !self.is_cleared || cfg!(debug_assertions)
    }

    fn concerns(&self) -> Concerns {
        let is_on = |rule| self.diagnostics.may_warn(rule);
        Concerns {
            reads: is_on(catalog::UNINITIALIZED) || is_on(catalog::MAYBE_UNINITIALIZED),
            cases: is_on(catalog::IMPLICIT_FALLTHROUGH),
            bounds: is_on(catalog::ARRAY_BOUNDS) || is_on(catalog::VLA_MISMATCH),
        }
    }

    /// Call it before the declaration is released.
    pub fn check(&mut self, external: &External, code: &Code) {
        let concerns = self.concerns();
        let Flow { diagnostics, is_cleared, graph, calls, uninitialized, never_returning, .. } = self;
        let findings_before = diagnostics.found_count();
        let checks_cases = concerns.cases && !code.switches.is_empty();
        let checks_bounds = concerns.bounds && bounds::has_work(code);
        let mut fallen_into = Vec::new();
        for routine in &code.routines {
            graph.build(code, routine);
            calls.find(code, routine, graph, |name| never_returning.get(name));
            if returns::never_returns(code, routine, graph, calls) {
                debug_assert!(!*is_cleared, "the screening has found a way out of '{}'", routine.symbol.name());
                never_returning.set(routine.symbol.name(), true);
            }
            returns::check(diagnostics, code, routine, graph, calls);
            if checks_cases {
                fallthrough::find(code, routine, graph, &mut fallen_into);
            }
            // `longjmp` and a nested function's `goto` take paths that the graph lacks.
            let has_hidden_paths = routine.calls_returns_twice || !code.nonlocal_targets.is_empty();
            if has_hidden_paths || code.routines.len() > MAX_NESTED {
                continue;
            }
            if concerns.reads {
                uninitialized.check(diagnostics, code, routine, graph, calls);
            }
            if checks_bounds {
                bounds::check(diagnostics, code, routine, graph);
            }
        }
        fallthrough::report(diagnostics, external, fallen_into);
        debug_assert!(
            !*is_cleared || diagnostics.found_count() == findings_before,
            "the screening has missed a warning"
        );
    }

    /// Logs what the code refers to, and how its function can return.
    pub fn list_externals(&mut self, external: &External, code: &Code, scopes: &mut Scopes) {
        externals::note_references(code, external.loc, scopes);
        if let Some(routine) = code.routines.first() {
            self.graph.build(code, routine);
            externals::note_way_out(code, routine, &self.graph, self.diagnostics.sources(), scopes);
        }
    }
}

impl Recorded for Flow {
    type Recording = FlowRecording;

    fn begin_recording(&mut self) {
        // The others are fixed, or are buffers that each function fills anew.
        let Flow {
            diagnostics: _,
            screening: _,
            is_cleared: _,
            graph: _,
            calls: _,
            uninitialized: _,
            unit_start: _,
            never_returning,
        } = self;
        never_returning.begin_recording();
    }

    fn end_recording(&mut self) -> Option<FlowRecording> {
        Some(self.never_returning.end_recording())
    }

    fn holds(&self, recording: &FlowRecording) -> bool {
        self.never_returning.holds(recording)
    }

    fn replay(&mut self, recording: &FlowRecording) {
        self.never_returning.replay(recording);
    }
}
