//! A run with `--all-configurations`.

use std::mem::ManuallyDrop;
use std::sync::Arc;

use ctyck_preprocess::Files;
use ctyck_project::{
    CheckedConfiguration, Coverage, Plan, PlanCache, Request, Runner, check_configurations, merge_configurations,
    merge_layouts,
};
use ctyck_unit::Emit;

use super::verdict::Verdict;
use super::{output, outputs, plan_of};
use crate::failure::Failure;
use crate::invocation::Invocation;

/// Gives the plan with no configuration, and the verdict on them all.
pub(super) fn check_each(
    invocation: &Invocation,
    files: &Arc<Files>,
    runner: &mut Runner,
) -> Result<(Plan, Verdict), Failure> {
    let mut cache = PlanCache::default();
    let plain = plan_of(invocation, &invocation.request, files, &mut cache, runner)?;
    if plain.configurations.is_empty() || invocation.preprocessor_output().is_some() {
        return Err(Failure::usage("--all-configurations needs a ctyck.toml with a [configuration.NAME], and no -E"));
    }
    if invocation.own.emit().is_some_and(|emit| emit != Emit::Layout) {
        return Err(Failure::usage("--all-configurations can emit only 'layout': choose one with --configuration"));
    }
    let mut plans = Vec::new();
    for name in &plain.configurations {
        let request = Request { configuration: Some(name.clone()), ..invocation.request.clone() };
        plans.push(plan_of(invocation, &request, files, &mut cache, runner)?);
    }
    drop(cache);
    // With `--affected`, a change may reach more units in one configuration than in another.
    let unit_count = plans.iter().map(|plan| plan.jobs.len()).max().unwrap_or(0);
    let results = ManuallyDrop::new(check_configurations(&plans, outputs(invocation, unit_count), runner));
    let mut all = Verdict { units: unit_count, ..Verdict::default() };
    let mut by_configuration = Vec::new();
    let mut named_units = Vec::new();
    for ((name, plan), results) in plain.configurations.iter().zip(&plans).zip(&*results) {
        let units = Vec::from_iter(results.iter().map(Arc::as_ref));
        let findings = all.absorb(Verdict::new(invocation, plan, &units, &[]));
        by_configuration.push(CheckedConfiguration { name, findings, results });
        named_units.push((name.as_str(), Vec::from_iter(plan.jobs.iter().zip(units))));
    }
    let jobs = Vec::from_iter(plans.iter().flat_map(|plan| &plan.jobs));
    output::print(invocation, &jobs, &merge_layouts(&named_units))?;
    if invocation.own.summary {
        all.coverage = Coverage::new(results.iter().flatten().map(|checked| checked.outcome.survey.as_ref())).report();
    }
    all.findings = merge_configurations(&by_configuration);
    Ok((plain, all))
}
