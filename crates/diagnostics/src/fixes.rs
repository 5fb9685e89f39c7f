//! Fix-its, and whether one is certain enough to be applied unseen.

use ctyck_source::{Loc, Span};

use crate::{Diagnostic, Diagnostics, Severity};

#[derive(Clone, Debug)]
pub struct FixIt {
    pub span: Span,
    pub replacement: String,
}

/// Whether a finding's fix is the one possible reading of the code.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Certainty {
    Certain,
    /// Certain if the checker finds no other error in the repaired statement.
    IfValid(Statement),
    /// As `IfValid`, where only the number of a call's parameters rules out other readings.
    IfFixedArity(Statement),
    /// It was `IfFixedArity`, and the call takes any number of arguments.
    Overruled(Statement),
    Guess,
}

/// The first and the last token of a statement.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Statement {
    pub first: Loc,
    pub last: Loc,
    /// It is checked only to judge its repair. What the checker finds in it may be the repair's doing.
    pub is_on_trial: bool,
}

impl Certainty {
    pub fn certain_if(is_certain: bool) -> Certainty {
        if is_certain { Certainty::Certain } else { Certainty::Guess }
    }

    pub fn awaits_checker(self) -> Option<Statement> {
        match self {
            Certainty::IfValid(statement) | Certainty::IfFixedArity(statement) | Certainty::Overruled(statement) => {
                Some(statement)
            }
            Certainty::Certain | Certainty::Guess => None,
        }
    }
}

impl Diagnostics {
    /// The call between the two locations takes any number of arguments.
    #[inline]
    pub fn note_open_arity(&self, first: Loc, last: Loc) {
        let Some(start) = self.first_unsettled_fix.get() else { return };
        for found in &mut self.found.borrow_mut()[start..] {
            if let Certainty::IfFixedArity(statement) = found.certainty
                && self.is_between(first, last, found.loc)
            {
                found.certainty = Certainty::Overruled(statement);
            }
        }
    }

    /// Checks an external declaration, and decides the fixes that have waited for that.
    #[inline]
    pub fn settling_fixes<T>(&self, check: impl FnOnce() -> T) -> T {
        let found_by_parser = self.found.borrow().len();
        let checked = check();
        if let Some(start) = self.first_unsettled_fix.take() {
            self.settle_fixes(start, found_by_parser);
        }
        checked
    }

    #[cold]
    fn settle_fixes(&self, start: usize, found_by_parser: usize) {
        let mut findings = self.found.borrow_mut();
        let stays_wrong =
            |found: &&Diagnostic| found.severity == Severity::Error && found.certainty == Certainty::Guess;
        let mut errors = Vec::from_iter(findings[start..].iter().filter(stays_wrong).map(|found| found.loc));
        errors.sort_by(|&a, &b| self.sources.compare(a, b));
        let mut on_trial = Vec::new();
        for found in &mut findings[start..] {
            let Some(statement) = found.certainty.awaits_checker() else { continue };
            let earlier = errors.partition_point(|&loc| self.sources.compare(loc, statement.first).is_lt());
            let is_inside = |&loc: &Loc| self.is_between(statement.first, statement.last, loc);
            let is_overruled = matches!(found.certainty, Certainty::Overruled(_));
            found.certainty = Certainty::certain_if(!is_overruled && !errors.get(earlier).is_some_and(is_inside));
            if statement.is_on_trial {
                on_trial.push(statement);
            }
        }
        on_trial.sort_by(|a, b| self.sources.compare(a.first, b.first));
        let is_on_trial = |found: &Diagnostic| {
            let started =
                on_trial.partition_point(|statement| self.sources.compare(statement.first, found.loc).is_le());
            on_trial[..started].last().is_some_and(|statement| self.sources.compare(found.loc, statement.last).is_le())
        };
        let of_checker = findings.split_off(found_by_parser);
        findings.extend(of_checker.into_iter().filter(|found| !is_on_trial(found)));
    }

    fn is_between(&self, first: Loc, last: Loc, loc: Loc) -> bool {
        self.sources.compare(first, loc).is_le() && self.sources.compare(loc, last).is_le()
    }
}
