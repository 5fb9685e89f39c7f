//! The warnings that read only the typed tree: one external declaration comes in, and findings go to the sink.
//!
//! One walk visits each node once, and hands it to the modules that have something to say of it. They look a bounded
//! number of levels down, so the cost is linear. Each keeps gcc's exemptions, and where in doubt is silent: a false
//! warning costs more than a missed one.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

mod address;
mod arithmetic;
mod call;
mod cast;
mod comparison;
mod conversion;
mod discard;
mod format;
mod layout;
mod library;
mod precedence;
mod range;
mod sequence;
mod shape;
mod sizes;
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
        if has_code && !external.has_errors && !self.diagnostics.sources().is_in_system_header(external.loc) {
            let (diagnostics, dialect, target) = (&*self.diagnostics, &self.dialect, &self.target);
            walk::external(Lint { diagnostics, dialect, target, reach: Reach::Live }, &mut self.usage, external);
        }
    }
}

/// Whether the code at hand can run. What it would do if it ran is no fault if it cannot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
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
    reach: Reach,
}

impl Lint<'_> {
    #[inline]
    fn wants(&self, rule: &Rule) -> bool {
        self.diagnostics.may_warn(rule)
    }

    #[inline]
    fn is_live(&self) -> bool {
        self.reach == Reach::Live
    }

    /// A macro serves many uses, so what is pointless in one of them is no fault.
    fn is_from_macro(&self, loc: Loc) -> bool {
        self.diagnostics.sources().is_from_macro(loc)
    }

    fn compatibility(&self) -> Compatibility {
        Compatibility { tags_by_content: self.dialect.c23() }
    }
}
