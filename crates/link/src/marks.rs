//! Address spaces, restricted types and distinct typedefs that differ between a use and its definition.

use ctyck_diagnostics::catalog::{ADDRESS_SPACE, BITWISE, DISTINCT_TYPE, NODEREF};
use ctyck_diagnostics::{Rule, Severity};
use ctyck_scope::{Brand, MarkDifference, Marks};
use ctyck_source::Name;
use ctyck_target::Dialect;
use rustc_hash::FxHashSet;

use crate::Summary;
use crate::types::{OwnedKind, OwnedType};

const RULES: [&Rule; 4] = [ADDRESS_SPACE, NODEREF, BITWISE, DISTINCT_TYPE];

/// What each rule on marks makes of a finding at one place.
#[derive(Clone, Copy, Default)]
pub(crate) struct MarkSeverities([Option<Severity>; RULES.len()]);

impl MarkSeverities {
    pub fn new(dialect: &Dialect, severity_of: impl Fn(&'static Rule) -> Option<Severity>) -> MarkSeverities {
        let has_marks = dialect.sparse || dialect.distinct_types.is_some();
        if has_marks { MarkSeverities(RULES.map(severity_of)) } else { MarkSeverities::default() }
    }

    pub fn of(self, rule: &Rule) -> Option<Severity> {
        self.0[RULES.iter().position(|&known| known == rule)?]
    }

    pub fn is_silent(self) -> bool {
        self.0.iter().all(Option::is_none)
    }
}

/// Two corresponding parts of a type whose marks differ.
pub(crate) struct MarkMismatch {
    pub difference: MarkDifference,
    pub here: Box<str>,
    pub there: Box<str>,
}

impl MarkMismatch {
    /// Compares the two types, and what they point to. A mark counts only if both units would have seen it.
    pub fn find((a, here): (&OwnedType, &Dialect), (b, there): (&OwnedType, &Dialect)) -> Option<MarkMismatch> {
        let is_seen = |brand| match brand {
            Some(Brand::Distinct(name)) => here.is_distinct_type(name) && there.is_distinct_type(name),
            Some(Brand::Bitwise(_)) => here.sparse && there.sparse,
            Some(Brand::Mixed) | None => true,
        };
        let counts = |difference: &MarkDifference| match *difference {
            MarkDifference::Brand(ours, theirs) => is_seen(ours) && is_seen(theirs),
            MarkDifference::Space(..) | MarkDifference::Noderef => here.sparse && there.sparse,
        };
        let behind_pointers = || match (&a.kind, &b.kind) {
            (OwnedKind::Pointer(a), OwnedKind::Pointer(b)) => a.marks.space_difference(b.marks),
            _ => None,
        };
        if [a, b].iter().any(|ty| matches!(ty.kind, OwnedKind::Unknown)) {
            return None;
        }
        let difference = a.marks.difference(b.marks).filter(counts).or_else(behind_pointers).filter(counts)?;
        Some(MarkMismatch { difference, here: a.spelling.clone(), there: b.spelling.clone() })
    }

    /// The rule, and the fault in words.
    pub fn problem(&self) -> (&'static Rule, &'static str) {
        let rule = match self.difference {
            MarkDifference::Space(..) => ADDRESS_SPACE,
            MarkDifference::Noderef => NODEREF,
            difference if difference.is_of_sparse() => BITWISE,
            MarkDifference::Brand(..) => DISTINCT_TYPE,
        };
        (rule, self.difference.in_words())
    }
}

/// The names of distinct types that no unit has a typedef of, as when one is misspelled.
pub fn absent_distinct_types(summaries: &[&Summary]) -> Vec<Name> {
    let mut seen = FxHashSet::from_iter(summaries.iter().flat_map(|summary| summary.distinct_typedefs.iter().copied()));
    let named = summaries.iter().flat_map(|summary| summary.dialect.distinct_type_names());
    named.filter(|&name| seen.insert(name)).collect()
}

/// With names that mean the same outside their unit.
pub(crate) fn resolved(marks: Marks) -> Marks {
    let brand = marks.brand.map(|brand| match brand {
        Brand::Bitwise(name) => Brand::Bitwise(name.resolved()),
        other => other,
    });
    Marks { space: marks.space.map(|name| name.resolved()), brand, ..marks }
}
