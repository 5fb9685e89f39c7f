//! Checks a unit once for all the configurations that are the same to it.

use std::sync::Arc;

use ctyck_preprocess::{Config, MacroOption};
use ctyck_source::Name;
use ctyck_unit::Job;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Checked, Outputs, Plan, Runner};

/// For each plan, the results of its jobs. A unit that has the same position in two plans, and reads nothing in which
/// they differ, has one result for both.
pub fn check_configurations(plans: &[Plan], outputs: Outputs, runner: &mut Runner) -> Vec<Vec<Arc<Checked>>> {
    let unit_count = plans.iter().map(|plan| plan.jobs.len()).max().unwrap_or(0);
    let units =
        Vec::from_iter((0..unit_count).map(|unit| Vec::from_iter(plans.iter().map(|plan| plan.jobs.get(unit)))));
    let results = runner.run_tasks(&units, outputs, |jobs, check| check_unit(jobs, check));
    let of_plan = |index: usize| results.iter().filter_map(|of_unit| of_unit[index].clone()).collect();
    (0..plans.len()).map(of_plan).collect()
}

fn check_unit(jobs: &[Option<&Job>], check: &mut dyn FnMut(&Job) -> Checked) -> Vec<Option<Arc<Checked>>> {
    let mut done = Vec::<(&Job, Arc<Checked>)>::new();
    let mut result_of = |job| {
        let is_alike = |(earlier, checked): &&(&Job, Arc<Checked>)| {
            let Some(survey) = &checked.outcome.survey else { return false };
            differing_macros(earlier, job)
                .is_some_and(|names| names.iter().all(|name| !survey.macros_read.contains(name)))
        };
        if let Some((_, checked)) = done.iter().find(is_alike) {
            return checked.clone();
        }
        let watched = jobs.iter().flatten().filter_map(|other| differing_macros(job, other)).flatten().collect();
        let config = Config { survey: Some(watched), ..job.config.clone() };
        let checked = Arc::new(check(&Job { config, ..job.clone() }));
        done.push((job, checked.clone()));
        checked
    };
    jobs.iter().map(|job| job.map(&mut result_of)).collect()
}

/// `None` if the two differ in more than their `-D` and `-U` flags.
fn differing_macros(a: &Job, b: &Job) -> Option<Vec<Name>> {
    let without_macros = |job: &Job| Job { config: Config { macros: Vec::new(), ..job.config.clone() }, ..job.clone() };
    if !without_macros(a).is_same_as(&without_macros(b)) {
        return None;
    }
    let [a, b] = [a, b].map(|job| options_by_macro(&job.config.macros));
    let names = FxHashSet::from_iter(a.keys().chain(b.keys()).filter(|&name| a.get(name) != b.get(name)));
    // An assertion is no macro. Nor is a flag that could draw a finding of its own passed over.
    let is_plain = |name: &&str| {
        let mut of_each_job = [&a, &b].into_iter().filter_map(|by_macro| by_macro.get(name));
        !name.starts_with("__") && of_each_job.all(|options| are_plain(options))
    };
    names.into_iter().map(|name| is_plain(name).then(|| Name::new(name))).collect()
}

/// Those for one macro. To define it anew draws a warning, but to repeat a definition or to undefine it does not.
fn are_plain(options: &[&MacroOption]) -> bool {
    let redefines =
        |pair: &[&MacroOption]| matches!(pair, [MacroOption::Define(old), MacroOption::Define(new)] if old != new);
    options.iter().all(|option| is_plain_option(option)) && !options.windows(2).any(redefines)
}

fn is_plain_option(option: &MacroOption) -> bool {
    let is_plain_character = |c: char| c.is_ascii_alphanumeric() || "_=.-+ ".contains(c);
    match option {
        MacroOption::Define(text) | MacroOption::Undefine(text) => {
            text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && text.chars().all(is_plain_character)
        }
        MacroOption::Assert(_) => false,
    }
}

fn options_by_macro(options: &[MacroOption]) -> FxHashMap<&str, Vec<&MacroOption>> {
    let mut by_macro = FxHashMap::<_, Vec<_>>::default();
    for option in options {
        let (MacroOption::Define(text) | MacroOption::Undefine(text) | MacroOption::Assert(text)) = option;
        by_macro.entry(text.split(['=', '(']).next().unwrap_or_default()).or_default().push(option);
    }
    by_macro
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No output shows a unit that is checked again for nothing.
    #[test]
    fn a_flag_that_repeats_or_undoes_the_build_s_does_not_hinder_sharing() {
        let define = |text: &str| MacroOption::Define(text.to_owned());
        let undefine = MacroOption::Undefine("A".to_owned());
        assert!(are_plain(&[&define("A"), &define("A")]));
        assert!(are_plain(&[&define("A"), &undefine, &define("A=2")]));
        assert!(!are_plain(&[&define("A"), &define("A=2")]));
    }
}
