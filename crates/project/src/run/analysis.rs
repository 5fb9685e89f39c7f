//! `-fanalyzer` over the units that have been checked.

use std::num::NonZeroUsize;

use ctyck_analysis::Analyzer;
use ctyck_diagnostics::Finding;

use super::worker::Checked;

/// The analyzer's findings, less those that a unit's own warnings have given. `None` if it was cancelled.
pub fn analyze(
    analyzer: &mut Analyzer,
    units: &[&Checked],
    threads: Option<NonZeroUsize>,
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<Vec<Finding>> {
    if units.iter().all(|unit| unit.outcome.analyzed_code.is_none()) {
        return Some(Vec::new());
    }
    let code = units.iter().map(|unit| unit.outcome.analyzed_code.clone()).collect();
    let threads = threads.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
    let mut findings = analyzer.analyze(code, threads, is_cancelled)?;
    ctyck_analysis::remove_repeats(&mut findings, units.iter().flat_map(|unit| &unit.outcome.findings));
    Some(findings)
}
