//! What the catalog says of each kind of finding.

/// A kind of finding. The words of a message stand where the fault is found, since they name the user's own things.
#[derive(Debug)]
pub struct Rule {
    /// A small index, for tables.
    pub id: u16,
    /// For a warning, gcc's option without `-W`.
    pub name: &'static str,
    pub enabled: Enabled,
    pub explanation: &'static str,
    /// A file that draws this rule, given `-WNAME` and the flags of a first line `// flags: …`.
    pub example: &'static str,
    /// The example, with its fault fixed.
    pub fixed: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Enabled {
    /// An error, which no option silences.
    Always,
    /// A warning that is on until an option turns it off.
    ByDefault,
    /// A warning that its own option turns on, or any of these: `"all"`, `"unused"`, `"format=2"`, or two at once
    /// as in `"unused&extra"`.
    By(&'static [&'static str]),
}

impl Rule {
    /// Whether it does nothing without `-fanalyzer`. The notes of its findings are the steps of a path.
    pub fn needs_analyzer(&self) -> bool {
        self.name.starts_with("analyzer-")
    }

    /// Whether a run over a part of a project may lack a finding that the whole has.
    pub fn depends_on_other_files(&self) -> bool {
        let is_of_project =
            crate::catalog::TOPICS.iter().any(|(topic, rules)| *topic == "project" && rules.contains(&self));
        is_of_project || self.needs_analyzer()
    }

    /// The first sentence of the explanation.
    pub fn summary(&self) -> &'static str {
        let explanation = self.explanation.trim();
        explanation.find(". ").map_or(explanation, |end| &explanation[..=end])
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Rule) -> bool {
        self.id == other.id
    }
}

pub(crate) const RULES_PER_TOPIC: usize = 64;

/// Declares the rules of the topic with the given number. A rule's doc comment is its explanation.
macro_rules! rules {
    (topic $topic:literal; $(
        $(#[doc = $doc:literal])+
        $rule:ident = $name:literal, $enabled:ident $([$($group:literal),*])?, $example:literal => $fixed:literal;
    )*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($rule,)* }

        $($(#[doc = $doc])+
        pub const $rule: &$crate::Rule = &$crate::Rule {
            id: ($topic * $crate::rule::RULES_PER_TOPIC + Index::$rule as usize) as u16,
            name: $name,
            enabled: $crate::Enabled::$enabled $((&[$($group),*]))?,
            explanation: concat!($($doc),+),
            example: $example,
            fixed: $fixed,
        };)*

        pub(super) const RULES: &[&$crate::Rule] = &[$($rule,)*];
        const _: () = assert!(RULES.len() <= $crate::rule::RULES_PER_TOPIC);
    };
}

pub(crate) use rules;
