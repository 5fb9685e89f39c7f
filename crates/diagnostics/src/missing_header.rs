//! What is still reported after a header was not found.
//!
//! That header may have declared any name, defined any macro and chosen any branch of an `#if`. So only those errors are
//! kept whose every part is in sight: an unknown name has the error type, which draws none of them. Once some code has
//! made no sense without the header, even the names that it seemed to declare are in doubt.

use crate::catalog::*;
use crate::{Class, Diagnostics, Rule};

/// No macro or declaration can cause these.
const OF_THE_TEXT: &[&Rule] = &[MISSING_HEADER, LIMIT, SOURCE_TEXT, UNREADABLE_INPUT, DIRECTIVE, MACRO_DEFINITION];

const OF_KNOWN_NAMES: &[&Rule] = &[SYNTAX, INCOMPATIBLE_TYPES, INVALID_OPERANDS, NOT_ASSIGNABLE];

/// How much of a unit is understood. It only gets less.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub enum Understanding {
    #[default]
    Whole,
    LacksHeader,
    /// Code has been met that only a macro of the missing header could explain.
    Misread,
}

impl Diagnostics {
    pub fn understanding(&self) -> Understanding {
        *self.understanding.borrow().get()
    }

    pub fn lose_understanding(&self, to: Understanding) {
        if to > self.understanding() {
            self.understanding.borrow_mut().set(to);
        }
    }

    pub fn note_missing_header(&self) {
        self.lose_understanding(Understanding::LacksHeader);
    }

    pub fn lacks_header(&self) -> bool {
        self.understanding() != Understanding::Whole
    }

    pub(crate) fn may_follow_from_missing_header(&self, class: Class, rule: &Rule) -> bool {
        let is_kept = match self.understanding() {
            Understanding::Whole => return false,
            Understanding::LacksHeader => OF_THE_TEXT.contains(&rule) || OF_KNOWN_NAMES.contains(&rule),
            Understanding::Misread => OF_THE_TEXT.contains(&rule),
        };
        !is_kept || class != Class::Error
    }
}
