//! The values of literals: a token's spelling comes in, and a number, character or string goes out.
//!
//! Faults are reported as gcc reports them. Values are the target's, never the host's: see [`Float`].
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

mod character;
mod encoding;
mod escape;
mod float;
mod floating;
mod integer;
mod number;
mod string;
#[cfg(test)]
mod tests;

use std::fmt::Arguments;

use ctyck_diagnostics::{Class, Diagnostics, Rule, catalog};
use ctyck_source::Loc;
use ctyck_target::{Dialect, Standard, Target};

pub use character::Character;
pub use encoding::Encoding;
pub use escape::{character_called, character_name};
pub use float::{Float, FloatOp, Rounded};
pub use floating::{FloatSuffix, Floating};
pub use integer::{Integer, IntegerType};
pub use number::Number;
pub use string::StringLiteral;

/// What the meaning of a literal depends on. It is cheap to make one for each literal.
#[derive(Clone, Copy)]
pub struct Literals<'a> {
    pub dialect: &'a Dialect,
    pub target: &'a Target,
    pub diagnostics: &'a Diagnostics,
    /// The literal stands in the operand of `__extension__`.
    pub in_extension: bool,
}

impl<'a> Literals<'a> {
    #[inline]
    pub fn new(dialect: &'a Dialect, target: &'a Target, diagnostics: &'a Diagnostics) -> Literals<'a> {
        Literals { dialect, target, diagnostics, in_extension: false }
    }

    /// Reports a malformed literal, which has no value.
    #[cold]
    fn reject<T>(&self, loc: Loc, message: Arguments) -> Option<T> {
        self.diagnostics.report(Class::Error, catalog::LITERAL, loc, message);
        None
    }

    /// The user cannot fix a literal that a system header's macro spells.
    #[cold]
    fn warn(&self, class: Class, rule: &'static Rule, loc: Loc, message: Arguments) {
        let sources = self.diagnostics.sources();
        if self.diagnostics.may_warn(rule) && !sources.is_in_system_header(sources.spelled_at(loc)) {
            self.diagnostics.report(class, rule, loc, message);
        }
    }

    #[cold]
    fn extension(&self, rule: &'static Rule, loc: Loc, message: Arguments) {
        if !self.in_extension {
            self.warn(Class::Pedwarn, rule, loc, message);
        }
    }

    /// Reports a form that came with the given version of C.
    #[cold]
    fn since(&self, standard: Standard, loc: Loc, message: Arguments) {
        if let Some((class, rule)) = self.diagnostics.rule_for_feature(standard, self.dialect.standard)
            && !self.in_extension
        {
            self.warn(class, rule, loc, message);
        }
    }

    #[cold]
    fn pedantic(&self, loc: Loc, message: Arguments) {
        self.extension(catalog::PEDANTIC, loc, message);
    }
}
