//! `--all-configurations`: the findings of the named configurations as one list.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use ctyck_diagnostics::Finding;
use ctyck_diagnostics::catalog::{MISSING_STATIC, UNUSED_EXTERNAL};
use ctyck_host::paths;
use rustc_hash::{FxHashMap, FxHashSet};

use super::groups::GroupTree;
use crate::Checked;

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
    let is_of_unused_name = name.starts_with("unused") && !matches!(name, "unused-result" | "unused-value");
    is_of_unused_name || name == MISSING_STATIC.name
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
