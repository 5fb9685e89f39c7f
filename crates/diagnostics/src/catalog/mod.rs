//! Every rule, declared once. `--explain` and the list in the docs are made from here.

use crate::Rule;
use crate::rule::RULES_PER_TOPIC;

macro_rules! topics {
    ($($topic:ident)*) => {
        $(mod $topic; pub use $topic::*;)*

        /// Each topic's name and rules.
        pub const TOPICS: &[(&str, &[&Rule])] = &[$((stringify!($topic), $topic::RULES),)*];
    };
}

topics! { general preprocessing syntax declarations expressions statements formats suspicious style flow project literals builtins analysis sparse }

/// One more than the largest id.
pub(crate) const ID_LIMIT: usize = TOPICS.len() * RULES_PER_TOPIC;

pub fn all() -> impl Iterator<Item = &'static Rule> {
    TOPICS.iter().flat_map(|(_, rules)| rules.iter().copied())
}

pub fn of_sparse() -> &'static [&'static Rule] {
    sparse::RULES
}

pub fn find(name: &str) -> Option<&'static Rule> {
    all().find(|rule| rule.name == name)
}
