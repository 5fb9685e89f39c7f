//! A run with `--all-configurations`.

use std::mem::ManuallyDrop;
use std::sync::Arc;

use ctyck_preprocess::Files;
use ctyck_project::{
    CheckedConfiguration, Coverage, Plan, Request, Runner, check_configurations, merge_configurations, merge_layouts,
};
use ctyck_unit::Emit;

use super::verdict::Verdict;
use super::{output, outputs, plan_of};
use crate::failure::Failure;
use crate::invocation::Invocation;

/// `plain` is the plan with no configuration.
pub(super) fn check_each(
    invocation: &Invocation,
    plain: &Plan,
    files: &Arc<Files>,
    runner: &mut Runner,
) -> Result<Verdict, Failure> {
    if plain.configurations.is_empty() || invocation.preprocessor_output().is_some() {
        return Err(Failure::usage("--all-configurations needs a ctyck.toml with a [configuration.NAME], and no -E"));
    }
    if invocation.own.emit().is_some_and(|emit| emit != Emit::Layout) {
        return Err(Failure::usage("--all-configurations can emit only 'layout': choose one with --configuration"));
    }
    let mut plans = Vec::new();
    for name in &plain.configurations {
        let request = Request { configuration: Some(name.clone()), ..invocation.request.clone() };
        plans.push(plan_of(&request, invocation.own.affected, files, runner)?);
    }
    let results = ManuallyDrop::new(check_configurations(&plans, outputs(invocation, plain.jobs.len()), runner));
    let mut all = Verdict { units: plain.jobs.len(), ..Verdict::default() };
    let mut by_configuration = Vec::new();
    let mut named_results = Vec::new();
    for ((name, plan), results) in plain.configurations.iter().zip(&plans).zip(&*results) {
        let units = Vec::from_iter(results.iter().map(Arc::as_ref));
        let findings = all.absorb(Verdict::new(invocation, plan, &units, &[]));
        by_configuration.push(CheckedConfiguration { name, findings, results });
        named_results.push((name.as_str(), units));
    }
    let jobs = Vec::from_iter(&plain.jobs);
    output::print(invocation, &jobs, &merge_layouts(&jobs, &named_results))?;
    if invocation.own.summary {
        all.coverage = Coverage::new(results.iter().flatten().map(|checked| checked.outcome.survey.as_ref())).report();
    }
    all.findings = merge_configurations(&by_configuration);
    Ok(all)
}
