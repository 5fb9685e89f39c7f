//! Which severity the command line gives to a finding.

use crate::catalog::{ID_LIMIT, PEDANTIC};
use crate::{Enabled, Rule};

/// How grave the reporting stage holds a finding to be. These are gcc's four kinds.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Class {
    Error,
    /// An error from C99 on, which `-fpermissive` and `-Wno-error=NAME` lower and `-Wno-NAME` silences.
    Permerror,
    /// A breach of the standard that gcc lets pass with a warning, and `-pedantic-errors` does not.
    Pedwarn,
    Warning,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Severity {
    Warning,
    Error,
}

/// What a `#pragma GCC diagnostic` asks for. An option is written without `-W`.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum PragmaAction {
    Push,
    Pop,
    Ignore(Box<str>),
    Warn(Box<str>),
    Error(Box<str>),
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Control {
    is_on: Vec<bool>,
}

impl Default for Control {
    fn default() -> Control {
        let mut is_on = vec![false; ID_LIMIT];
        for rule in crate::catalog::all() {
            is_on[usize::from(rule.id)] = rule != PEDANTIC && !matches!(rule.enabled, Enabled::By(_));
        }
        Control { is_on }
    }
}

impl Control {
    #[inline]
    pub(crate) fn is_on(&self, rule: &Rule) -> bool {
        self.is_on[usize::from(rule.id)]
    }

    pub(crate) fn severity(&self, class: Class, rule: &Rule) -> Option<Severity> {
        match class {
            Class::Error => Some(Severity::Error),
            Class::Permerror => self.is_on(rule).then_some(Severity::Error),
            Class::Pedwarn | Class::Warning => self.is_on(rule).then_some(Severity::Warning),
        }
    }
}
