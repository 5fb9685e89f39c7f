//! The warnings that read only the typed tree: one external declaration comes in, and findings go to the sink.
//!
//! One walk visits each node once, and hands it to the modules that have something to say of it. They look a bounded
//! number of levels down, so the cost is linear. Each keeps gcc's exemptions, and where in doubt is silent: a false
//! warning costs more than a missed one.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

mod address;
mod aliasing;
mod allocation;
mod arithmetic;
mod buffers;
mod call;
mod cast;
mod comparison;
mod conversion;
mod dead_pointers;
mod discard;
mod duplicates;
mod form;
mod format;
mod guard;
mod indentation;
mod library;
mod logical;
mod precedence;
mod prototypes;
mod sequence;
mod sizes;
mod skipped;
mod swapped;
mod switch;
mod truth;
mod unused;
mod walk;

use std::rc::Rc;

use ctyck_diagnostics::{Diagnostics, Rule};
use ctyck_scope::Compatibility;
use ctyck_source::Loc;
use ctyck_target::{Dialect, Target};
use ctyck_typed::{External, ExternalKind};

pub struct Linter {
    diagnostics: Rc<Diagnostics>,
    dialect: Dialect,
    target: Target,
    usage: unused::Usage,
}

impl Linter {
    pub fn new(dialect: Dialect, target: Target, diagnostics: Rc<Diagnostics>) -> Linter {
        Linter { diagnostics, dialect, target, usage: unused::Usage::default() }
    }

    /// Says nothing of a declaration that has errors, or that stands in a system header.
    pub fn external(&mut self, external: &External) {
        let has_code = match external.kind {
            ExternalKind::Function(_) => true,
            ExternalKind::Declarations(list) => list.iter().any(|declared| declared.initializer.is_some()),
            ExternalKind::Asm(_) => false,
        };
        let is_wanted = has_code && !self.diagnostics.control().is_silent();
        if !is_wanted || external.has_errors || self.diagnostics.sources().is_in_system_header(external.loc) {
            return;
        }
        let lint = Lint {
            diagnostics: &self.diagnostics,
            dialect: &self.dialect,
            target: &self.target,
            reachability: Reachability::Live,
        };
        walk::external(lint, &mut self.usage, external);
    }
}

/// Whether the code at hand can run. Faults that need it to run are not reported if it cannot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reachability {
    Live,
    /// A constant condition rules it out.
    Dead,
    /// It is an operand of `sizeof` or the like.
    Unevaluated,
}

/// What every check needs. The checks are its methods, each in the module for its topic.
#[derive(Clone, Copy)]
struct Lint<'l> {
    diagnostics: &'l Diagnostics,
    dialect: &'l Dialect,
    target: &'l Target,
    reachability: Reachability,
}

impl Lint<'_> {
    #[inline]
    fn wants(&self, rule: &Rule) -> bool {
        self.diagnostics.may_warn(rule)
    }

    #[inline]
    fn is_live(&self) -> bool {
        self.reachability == Reachability::Live
    }

    /// A macro serves many uses, so what is pointless in one of them is no fault.
    fn is_from_macro(&self, loc: Loc) -> bool {
        self.diagnostics.sources().is_from_macro(loc)
    }

    /// Whether the token was written in an argument of a macro.
    fn is_in_macro_argument(&self, loc: Loc) -> bool {
        !loc.is_in_macro_body() && self.is_from_macro(loc)
    }

    fn compatibility(&self) -> Compatibility {
        Compatibility { tags_by_content: self.dialect.c23() }
    }
}
