//! `-Wproject` over the units that have been checked.

use ctyck_diagnostics::Finding;
use ctyck_link::judge;
use ctyck_unit::Status;

use super::worker::Checked;
use crate::Plan;

const UNCHECKED: &str = "-Wproject is not judged, since some files could not be checked";
const INTERFACE: &str = "-Wproject takes what a library offers as used: the visible names of code that is built with \
    -fPIC, and without a 'main' those that a header declares; -Wunused-external=2 and -Wmissing-static=2 judge them too";

#[derive(Default)]
pub struct WholeVerdict {
    pub findings: Vec<Finding>,
    /// What was not judged.
    pub notice: Option<String>,
}

/// `units` are the results of the plan's jobs.
pub fn check_whole_project<'c>(plan: &Plan, units: impl IntoIterator<Item = &'c Checked>) -> WholeVerdict {
    let Some(project) = &plan.whole_project else { return WholeVerdict::default() };
    let units = Vec::from_iter(units);
    if units.iter().any(|unit| unit.outcome.status != Status::Checked) {
        return WholeVerdict { findings: Vec::new(), notice: Some(UNCHECKED.to_owned()) };
    }
    let units = Vec::from_iter(units.into_iter().filter_map(|unit| unit.externals.as_ref()));
    let judgement = judge(&units, project);
    WholeVerdict { findings: judgement.findings, notice: judgement.spares_interface.then(|| INTERFACE.to_owned()) }
}
