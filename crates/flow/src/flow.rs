//! Decides which analyses a function needs, and runs them.

use std::rc::Rc;

use ctyck_diagnostics::{Diagnostics, Rule, catalog};
use ctyck_lower::{Lowerer, Note, Purpose};
use ctyck_scope::{AttributeFlags, Scopes};
use ctyck_source::Name;
use ctyck_target::Dialect;
use ctyck_typed::{External, ExternalKind};
use rustc_hash::FxHashSet;

use crate::graph::Graph;
use crate::uninitialized::Uninitialized;
use crate::{bounds, fallthrough, returns};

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
    lowerer: Lowerer,
    graph: Graph,
    uninitialized: Uninitialized,
    /// The main file's functions so far that never return, though they may not say so. A header that is replayed is
    /// not lowered, so headers neither add to these nor see them.
    never_returning: FxHashSet<Name>,
}

impl Flow {
    pub fn new(dialect: Dialect, diagnostics: Rc<Diagnostics>) -> Flow {
        let (graph, uninitialized, never_returning) = Default::default();
        Flow { diagnostics, lowerer: Lowerer::new(Purpose::Analysis, dialect), graph, uninitialized, never_returning }
    }

    /// Makes ready for another unit.
    pub fn reset(&mut self) {
        self.never_returning.clear();
    }

    /// Call it before the declaration is released.
    #[inline]
    pub fn check(&mut self, external: &External, scopes: &mut Scopes) {
        let ExternalKind::Function(function) = external.kind else { return };
        let diagnostics = &*self.diagnostics;
        let is_needed = RULES.iter().any(|rule| diagnostics.may_warn(rule))
            || function.symbol.has(AttributeFlags::NORETURN) && diagnostics.may_warn(catalog::INVALID_NORETURN);
        // Without its header, a function that never returns looks like any other.
        if !is_needed || external.has_errors || diagnostics.lacks_header() {
            return;
        }
        if !diagnostics.sources().is_in_system_header(function.loc) {
            self.analyse(external, scopes);
        }
    }

    fn analyse(&mut self, external: &External, scopes: &mut Scopes) {
        let diagnostics = &*self.diagnostics;
        let code = self.lowerer.lower(external, &mut scopes.types);
        let is_on = |rules: [&Rule; 2]| rules.iter().any(|rule| diagnostics.may_warn(rule));
        let has_cases = diagnostics.may_warn(catalog::IMPLICIT_FALLTHROUGH) && !code.switches.is_empty();
        let has_bounds = is_on([catalog::ARRAY_BOUNDS, catalog::VLA_MISMATCH])
            && code
                .notes
                .iter()
                .any(|note| !matches!(note, Note::Uninitialized(_) | Note::Case(_) | Note::Fallthrough));
        let mut falls = Vec::new();
        for routine in &code.routines {
            let is_in_main_file = diagnostics.sources().is_in_main_file(routine.loc);
            self.graph.build(code, routine, |name| is_in_main_file && self.never_returning.contains(&name));
            if is_in_main_file && returns::never_returns(code, routine, &self.graph) {
                self.never_returning.insert(routine.symbol.name());
            }
            returns::check(diagnostics, code, routine, &self.graph);
            if has_cases {
                fallthrough::find(code, routine, &self.graph, &mut falls);
            }
            // `longjmp` and a nested function's `goto` take paths that the graph lacks.
            if routine.calls_returns_twice || !code.nonlocal_targets.is_empty() || code.routines.len() > MAX_NESTED {
                continue;
            }
            if is_on([catalog::UNINITIALIZED, catalog::MAYBE_UNINITIALIZED]) {
                self.uninitialized.check(diagnostics, code, routine, &self.graph, external.locals.len());
            }
            if has_bounds {
                bounds::check(diagnostics, code, routine);
            }
        }
        fallthrough::report(diagnostics, external, falls);
    }
}
