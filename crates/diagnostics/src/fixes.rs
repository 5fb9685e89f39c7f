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
    Guess,
}

/// The first and the last token of a statement.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Statement {
    pub first: Loc,
    pub last: Loc,
}

impl Certainty {
    pub fn certain_if(is_certain: bool) -> Certainty {
        if is_certain { Certainty::Certain } else { Certainty::Guess }
    }

    pub(crate) fn awaits_checker(self) -> Option<Statement> {
        match self {
            Certainty::IfValid(statement) | Certainty::IfFixedArity(statement) => Some(statement),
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
            if matches!(found.certainty, Certainty::IfFixedArity(_))
                && self.holds_loc(Statement { first, last }, found.loc)
            {
                found.certainty = Certainty::Guess;
            }
        }
    }

    /// Decides the fixes that have waited for the check of their external declaration.
    #[inline]
    pub fn settle_fixes(&self) {
        if let Some(start) = self.first_unsettled_fix.take() {
            self.settle_fixes_of(&mut self.found.borrow_mut()[start..]);
        }
    }

    #[cold]
    fn settle_fixes_of(&self, findings: &mut [Diagnostic]) {
        let stays_wrong =
            |found: &&Diagnostic| found.severity == Severity::Error && found.certainty == Certainty::Guess;
        let mut errors = Vec::from_iter(findings.iter().filter(stays_wrong).map(|found| found.loc));
        errors.sort_by(|&a, &b| self.sources.compare(a, b));
        for found in findings {
            let Some(statement) = found.certainty.awaits_checker() else { continue };
            let earlier = errors.partition_point(|&loc| self.sources.compare(loc, statement.first).is_lt());
            let has_error = errors.get(earlier).is_some_and(|&loc| self.holds_loc(statement, loc));
            found.certainty = Certainty::certain_if(!has_error);
        }
    }

    fn holds_loc(&self, statement: Statement, loc: Loc) -> bool {
        self.sources.compare(statement.first, loc).is_le() && self.sources.compare(loc, statement.last).is_le()
    }
}
