//! `--all-configurations`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use ctyck_diagnostics::Finding;
use ctyck_diagnostics::catalog::{MISSING_STATIC, UNUSED_EXTERNAL};
use ctyck_host::paths;
use ctyck_preprocess::{Config, MacroOption};
use ctyck_source::Name;
use ctyck_unit::Job;
use rustc_hash::{FxHashMap, FxHashSet};

use super::groups::GroupTree;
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
        let checked =
            Arc::new(check(&Job { config: Config { survey: Some(watched), ..job.config.clone() }, ..job.clone() }));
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
        !name.starts_with("__")
            && [&a, &b].iter().filter_map(|options| options.get(name)).all(|options| are_plain(options))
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

pub struct CheckedConfiguration<'c> {
    pub name: &'c str,
    pub findings: Vec<Finding>,
    pub results: &'c [Arc<Checked>],
}

/// A finding that does not hold in all configurations says in which it does.
pub fn merge_configurations(configurations: &[CheckedConfiguration<'_>]) -> Vec<Finding> {
    let mut canonical_paths = FxHashMap::default();
    let mut file_order = FxHashMap::<PathBuf, usize>::default();
    let mut merged = BTreeMap::<_, (Finding, Vec<usize>)>::new();
    let mut unused_externals = FxHashSet::default();
    for (index, configuration) in configurations.iter().enumerate() {
        for finding in &configuration.findings {
            let place = &finding.place;
            let path = canonical_paths.entry(&place.path).or_insert_with(|| paths::canonical(&place.path));
            let file_count = file_order.len();
            let file = *file_order.entry(path.clone()).or_insert(file_count);
            let key = (file, place.line, place.column, finding.message.clone());
            let (first, holders) = merged.entry(key).or_insert_with(|| (finding.clone(), Vec::new()));
            first.severity = first.severity.max(finding.severity);
            holders.push(index);
            if finding.name() == UNUSED_EXTERNAL.name {
                unused_externals.insert((file, place.line, place.column, index));
            }
        }
    }
    let mut main_files = MainFiles::new(configurations.iter().map(|configuration| configuration.results));
    let mut findings = Vec::new();
    for ((file, line, column, _), (mut finding, holders)) in merged {
        if holders.len() < configurations.len() {
            // Where no file uses a name, no other file than its own does.
            let agrees = |index| {
                finding.name() == MISSING_STATIC.name && unused_externals.contains(&(file, line, column, index))
            };
            let mut others = (0..configurations.len()).filter(|index| !holders.contains(index) && !agrees(*index));
            if says_unused(&finding) && others.any(|other| main_files.may_compile(other, &finding)) {
                continue;
            }
            finding.message += &in_configurations(holders.iter().map(|&index| configurations[index].name));
        }
        findings.push(finding);
    }
    findings
}

/// How a message ends that does not hold in all of them.
pub(super) fn in_configurations<'n>(names: impl Iterator<Item = &'n str>) -> String {
    match &Vec::from_iter(names)[..] {
        [name] => format!(" (in configuration {name})"),
        names => format!(" (in configurations {})", names.join(", ")),
    }
}

/// Whether a use in other code would refute it.
pub(super) fn says_unused(finding: &Finding) -> bool {
    let name = finding.name();
    name.starts_with("unused") && !matches!(name, "unused-result" | "unused-value") || name == MISSING_STATIC.name
}

/// Which groups of the main files each configuration has taken.
struct MainFiles<'c> {
    results: Vec<FxHashMap<PathBuf, Vec<&'c Checked>>>,
    trees: FxHashMap<PathBuf, GroupTree>,
}

impl<'c> MainFiles<'c> {
    fn new(configurations: impl Iterator<Item = &'c [Arc<Checked>]>) -> MainFiles<'c> {
        let by_path = |results: &'c [Arc<Checked>]| {
            let mut by_path = FxHashMap::<_, Vec<_>>::default();
            for checked in results {
                if let Some(survey) = &checked.outcome.survey {
                    by_path.entry(paths::canonical(&survey.files[0].0)).or_default().push(&**checked);
                }
            }
            by_path
        };
        MainFiles { results: configurations.map(by_path).collect(), trees: FxHashMap::default() }
    }

    /// `false` only if the finding stands in a group that the configuration is known to leave out.
    fn may_compile(&mut self, configuration: usize, finding: &Finding) -> bool {
        let path = paths::canonical(finding.place.physical_path());
        let Some(results) = self.results[configuration].get(&path) else { return true };
        let tree = self.trees.entry(path).or_insert_with(|| GroupTree::new(finding.place.file_text()));
        let Some(group) = tree.innermost_at(finding.place.range().start) else { return true };
        let offset = tree.groups[group].directive as u32;
        results.iter().filter_map(|checked| checked.outcome.survey.as_ref()).any(|survey| {
            survey.taken_groups.iter().any(|(file, taken)| *taken == offset && Arc::ptr_eq(file, &survey.files[0].1))
        })
    }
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
