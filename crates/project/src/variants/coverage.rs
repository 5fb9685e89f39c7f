//! Which `#if` groups of a project's own files some unit has taken, and why the others were not.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ctyck_diagnostics::render::visible;
use ctyck_host::paths;
use ctyck_preprocess::Survey;
use ctyck_source::SourceFile;
use rustc_hash::{FxHashMap, FxHashSet};

use super::groups::GroupTree;
use super::macros::{Definitions, Macro, Owner, Value};
use super::unread_headers;

const BRANCHES_LISTED: usize = 10;

/// Why a group is not checked.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(super) enum Reason {
    SystemMacro(String),
    ProjectMacro(String),
    MissingHeader(String),
    Error,
    Never,
    NotReached,
    Limit,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Reason::SystemMacro(name) => write!(f, "it depends on '{name}', which is the compiler's or the system's"),
            Reason::ProjectMacro(name) => write!(f, "it depends on '{name}', which the project's own files define"),
            Reason::MissingHeader(name) => write!(f, "it needs the header {name}, which is not here"),
            Reason::Error => f.write_str("it leads to an #error"),
            Reason::Never => f.write_str("its condition is never true"),
            Reason::NotReached => f.write_str("no flags were found that reach it"),
            Reason::Limit => f.write_str("it is past the limit on alternatives"),
        }
    }
}

pub(super) struct SurveyedFile {
    pub path: PathBuf,
    pub text: Arc<SourceFile>,
    pub tree: GroupTree,
    /// By group.
    pub is_taken: Vec<bool>,
    pub reasons: BTreeMap<usize, Reason>,
    /// The index of the first unit that reads it.
    pub first_unit: usize,
    pub is_main_file: bool,
}

impl SurveyedFile {
    fn announcing_macros(&self) -> impl Iterator<Item = String> {
        let declares = |group: usize| !self.is_taken[group] && self.tree.groups[group].has_code;
        self.tree.definitions.iter().filter(move |it| it.group.is_some_and(declares)).map(|it| it.name.clone())
    }

    fn line_count(&self) -> u32 {
        self.text.line_of(self.text.text().len().saturating_sub(1) as u32)
    }

    fn unchecked(&self) -> Vec<Unchecked<'_>> {
        let line_of = |offset: usize| self.text.line_of(offset as u32);
        let mut all = Vec::new();
        let mut covered_up_to = 0;
        for (index, group) in self.tree.groups.iter().enumerate() {
            if self.is_taken[index] || group.directive < covered_up_to {
                continue;
            }
            covered_up_to = group.body.end;
            all.push(Unchecked {
                path: &self.path,
                line: line_of(group.directive),
                line_count: (line_of(group.body.end) - line_of(group.body.start)).saturating_sub(1),
                reason: self.reasons.get(&index),
            });
        }
        all
    }

    /// The macros that its taken groups define.
    pub fn add_definitions(&self, definitions: &mut Definitions) {
        for definition in self.tree.definitions.iter().filter(|it| it.group.is_none_or(|group| self.is_taken[group])) {
            let tests_it = |group: usize| self.tree.groups[group].condition.mentions(&definition.name);
            let owner = if definition.group.is_some_and(tests_it) { Owner::Default } else { Owner::Project };
            let value = definition.value.map_or(Value::Text, Value::Number);
            definitions.insert(definition.name.clone(), Macro { value, owner });
        }
    }
}

/// An outermost group that no unit has taken.
struct Unchecked<'c> {
    path: &'c Path,
    /// Of its directive.
    line: u32,
    line_count: u32,
    reason: Option<&'c Reason>,
}

/// The files that some units have read, in the order in which they first did.
#[derive(Default)]
pub struct Coverage {
    pub(super) files: Vec<SurveyedFile>,
    by_path: FxHashMap<PathBuf, usize>,
    /// By the address of a text, which the value keeps alive. A main file is read anew for each of its units.
    by_text: FxHashMap<usize, (usize, Arc<SourceFile>)>,
    /// Most runs have no finding that needs this, or the next.
    unread_headers: OnceLock<Vec<Vec<u8>>>,
    announcing_macros: OnceLock<FxHashSet<String>>,
}

impl Coverage {
    pub fn new<'s>(surveys: impl IntoIterator<Item = Option<&'s Survey>>) -> Coverage {
        let mut coverage = Coverage::default();
        let surveys = Vec::from_iter(surveys);
        for (unit, survey) in surveys.iter().enumerate() {
            for (index, (path, text)) in survey.iter().flat_map(|survey| &survey.files).enumerate() {
                coverage.add_file(path, text, unit, index == 0);
            }
        }
        for (text, offset) in surveys.into_iter().flatten().flat_map(|survey| &survey.taken_groups) {
            if let Some(file) = coverage.file_of_text(text) {
                let file = &mut coverage.files[file];
                if let Some(group) = file.tree.with_directive_at(*offset as usize) {
                    file.is_taken[group] = true;
                }
            }
        }
        coverage
    }

    fn add_file(&mut self, path: &Path, text: &Arc<SourceFile>, unit: usize, is_main_file: bool) {
        if self.file_of_text(text).is_some() {
            return;
        }
        let index = *self.by_path.entry(paths::canonical(path)).or_insert_with_key(|path| {
            let tree = GroupTree::new(text.text());
            self.files.push(SurveyedFile {
                path: path.clone(),
                text: text.clone(),
                is_taken: vec![false; tree.groups.len()],
                tree,
                reasons: BTreeMap::new(),
                first_unit: unit,
                is_main_file,
            });
            self.files.len() - 1
        });
        self.by_text.insert(Arc::as_ptr(text).addr(), (index, text.clone()));
    }

    pub(super) fn file_of_text(&self, text: &Arc<SourceFile>) -> Option<usize> {
        self.by_text.get(&Arc::as_ptr(text).addr()).map(|&(index, _)| index)
    }

    pub(super) fn file_at(&self, path: &Path) -> Option<usize> {
        self.by_path.get(&paths::canonical(path)).copied()
    }

    pub(super) fn unread_headers(&self) -> &[Vec<u8>] {
        self.unread_headers.get_or_init(|| unread_headers::read(self))
    }

    /// Whether a left-out group defines the macro beside declarations of its own, which the macro then stands for.
    pub(super) fn announces_declarations(&self, name: &str) -> bool {
        let find_all = || self.files.iter().flat_map(SurveyedFile::announcing_macros).collect();
        self.announcing_macros.get_or_init(find_all).contains(name)
    }

    /// The outermost groups that are not taken, each with its file.
    pub(super) fn left_out(&self) -> Vec<(Arc<SourceFile>, Range<usize>)> {
        let mut all = Vec::new();
        for file in &self.files {
            for (group, &is_taken) in file.tree.groups.iter().zip(&file.is_taken) {
                if !is_taken && group.parent.is_none_or(|parent| file.is_taken[parent]) {
                    all.push((file.text.clone(), group.body.clone()));
                }
            }
        }
        all
    }

    /// The share of the lines that were checked, and the largest branches that were not. Empty if there are none.
    pub fn report(&self) -> String {
        let mut left_out = Vec::from_iter(self.files.iter().flat_map(SurveyedFile::unchecked));
        let unchecked: u32 = left_out.iter().map(|branch| branch.line_count).sum();
        if unchecked == 0 {
            return String::new();
        }
        left_out.retain(|branch| branch.line_count > 0);
        left_out.sort_by_key(|branch| std::cmp::Reverse(branch.line_count));
        let total: u32 = self.files.iter().map(SurveyedFile::line_count).sum();
        let checked = total - unchecked;
        // Rounded down, so that 100% means all.
        let share = f64::floor(1000.0 * f64::from(checked) / f64::from(total)) / 10.0;
        let mut text = format!(
            "{share:.1}% of the lines were checked, {checked} of {total}; the largest branches that were not:\n"
        );
        let here = paths::here();
        for Unchecked { path, line, line_count, reason } in left_out.into_iter().take(BRANCHES_LISTED) {
            let path = paths::shown(path, &here);
            let reason = reason.map_or("the flags leave it out; see --all-branches".to_owned(), Reason::to_string);
            _ = writeln!(text, "{line_count:7}  {}", visible(&format!("{}:{line}: {reason}", path.display())));
        }
        text
    }
}
