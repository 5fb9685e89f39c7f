//! A fault that a plainer warning has found is reported once.

use ctyck_diagnostics::{Finding, Rule, catalog};
use rustc_hash::FxHashSet;

/// Each of the analyzer's rules, with a rule that may find the same fault.
const OVERLAPS: &[(&Rule, &Rule)] = &[
    (catalog::ANALYZER_USE_OF_UNINITIALIZED_VALUE, catalog::UNINITIALIZED),
    (catalog::ANALYZER_USE_OF_UNINITIALIZED_VALUE, catalog::MAYBE_UNINITIALIZED),
    (catalog::ANALYZER_OUT_OF_BOUNDS, catalog::ARRAY_BOUNDS),
    (catalog::ANALYZER_OUT_OF_BOUNDS, catalog::VLA_MISMATCH),
    (catalog::ANALYZER_OUT_OF_BOUNDS, catalog::STRINGOP_OVERFLOW),
    (catalog::ANALYZER_OUT_OF_BOUNDS, catalog::STRINGOP_OVERREAD),
    (catalog::ANALYZER_USE_AFTER_FREE, catalog::USE_AFTER_FREE),
    (catalog::ANALYZER_DOUBLE_FREE, catalog::USE_AFTER_FREE),
    (catalog::ANALYZER_MISMATCHING_DEALLOCATION, catalog::MISMATCHED_DEALLOC),
    (catalog::ANALYZER_STALE_STACK_FRAME, catalog::DANGLING_POINTER),
    (catalog::ANALYZER_ALLOCATION_SIZE, catalog::ALLOC_SIZE),
    (catalog::ANALYZER_DIV_BY_ZERO, catalog::DIV_BY_ZERO),
    (catalog::ANALYZER_NULL_ARGUMENT, catalog::NONNULL),
    (catalog::ANALYZER_NULLABILITY, catalog::NONNULL),
    (catalog::ANALYZER_FREE_OF_NON_HEAP, catalog::FREE_NONHEAP_OBJECT),
    (catalog::ANALYZER_STALE_STACK_FRAME, catalog::RETURN_LOCAL_ADDR),
    (catalog::ANALYZER_TYPE_CONFUSION, catalog::CAST_FUNCTION_TYPE),
];

/// Removes each of the analyzer's findings that one of the `others` gives on the same line.
pub fn remove_repeats<'f>(findings: &mut Vec<Finding>, others: impl IntoIterator<Item = &'f Finding>) {
    let mut given = FxHashSet::default();
    for other in others {
        let covered = OVERLAPS.iter().filter(|(_, plainer)| plainer.name == other.name());
        given.extend(covered.map(|(rule, _)| (rule.name, other.place.path.clone(), other.place.line)));
    }
    findings.retain(|finding| !given.contains(&(finding.name(), finding.place.path.clone(), finding.place.line)));
}
