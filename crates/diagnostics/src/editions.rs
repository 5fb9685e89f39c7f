//! Which warning, if any, a feature of a later version of C draws.

use ctyck_target::Standard;

use crate::{Class, Diagnostics, Rule, catalog};

/// The level of a rule that an option has named, and that `-pedantic` has not merely implied.
const NAMED: u8 = 2;

impl Diagnostics {
    /// How to report a feature that came with `since`, in a unit that is written in `standard`.
    #[inline]
    pub fn rule_for_feature(&self, since: Standard, standard: Standard) -> Option<(Class, &'static Rule)> {
        let rule = match since {
            Standard::C89 | Standard::C94 | Standard::C99 => catalog::C90_C99_COMPAT,
            Standard::C11 | Standard::C17 => catalog::C99_C11_COMPAT,
            Standard::C23 => catalog::C11_C23_COMPAT,
            Standard::C2y => catalog::C23_C2Y_COMPAT,
        };
        let class = self.class_for_feature(rule, standard < since)?;
        Some((class, if self.level(rule) == NAMED { rule } else { catalog::PEDANTIC }))
    }

    /// As [`Diagnostics::rule_for_feature`], for a feature that has a rule of its own.
    #[inline]
    pub fn class_for_feature(&self, rule: &Rule, is_too_new: bool) -> Option<Class> {
        match self.level(rule) {
            0 => None,
            _ if is_too_new && self.may_warn(catalog::PEDANTIC) => Some(Class::Pedwarn),
            NAMED => Some(Class::Warning),
            _ => None,
        }
    }
}
