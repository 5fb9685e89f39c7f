//! The open documents and the projects that they belong to, kept checked.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_diagnostics::Finding;
use ctyck_preprocess::Files;
use ctyck_project::{
    Error, Process, Request, RunOptions, Runner, ShownFinding, Workspace, default_database_folders, find_database,
    merge,
};
use ctyck_unit::{Status, Unobserved};

use crate::document::Document;
use crate::gather::Gatherer;
use crate::placement::Placement;
use crate::references::References;
use crate::results::Results;

#[derive(Clone)]
pub enum Change {
    /// A document was opened or edited.
    Edited(Document),
    /// The document with this path was closed.
    Closed(PathBuf),
    /// Any file may have changed on disk.
    Disk,
}

/// What a workspace checks.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    /// Every file of a database.
    Database(PathBuf),
    /// An open document that no database lists, such as a header, with the database that is nearest to it.
    Document { path: PathBuf, database: Option<PathBuf> },
}

/// The work comes in steps, so that the caller decides what is urgent.
pub struct Projects {
    /// The flags that apply to every file.
    request: Request,
    /// The canonical paths of the folders that the editor has open.
    roots: Vec<PathBuf>,
    files: Arc<Files>,
    runner: Runner,
    documents: HashMap<PathBuf, Document>,
    workspaces: BTreeMap<Subject, Workspace>,
    results: Arc<Results>,
}

impl Projects {
    /// Nothing is read before the first [`Change`].
    pub fn new(request: Request, roots: Vec<PathBuf>, results: Arc<Results>) -> Projects {
        let files = Arc::<Files>::default();
        let runner = Runner::new(files.clone(), RunOptions { process: Process::LongLived, ..RunOptions::default() });
        Projects { request, roots, files, runner, documents: HashMap::new(), workspaces: BTreeMap::new(), results }
    }

    /// Marks the units that the changes reach as stale, and checks nothing.
    pub fn apply(&mut self, changes: impl IntoIterator<Item = Change>) {
        let mut disk_changed = false;
        let mut opened_or_closed = false;
        for change in changes {
            match change {
                Change::Edited(document) => {
                    self.set_overlay(&document.path, Some(&document.text));
                    let previous = self.documents.insert(document.path.clone(), document);
                    opened_or_closed |= previous.is_none();
                }
                Change::Closed(path) => {
                    self.set_overlay(&path, None);
                    self.documents.remove(&path);
                    self.results.forget(&path);
                    opened_or_closed = true;
                }
                Change::Disk => disk_changed = true,
            }
        }
        if disk_changed {
            self.refresh();
        }
        if disk_changed || opened_or_closed {
            self.find_workspaces();
        }
    }

    fn set_overlay(&mut self, path: &Path, text: Option<&str>) {
        self.files.set_overlay(path, text.map(Vec::from));
        for workspace in self.workspaces.values_mut() {
            workspace.touch(path);
        }
    }

    /// Looks at the disk. Returns whether the findings may have changed.
    pub fn refresh(&mut self) -> bool {
        let mut has_changed = false;
        for workspace in self.workspaces.values_mut() {
            has_changed |= workspace.refresh();
        }
        has_changed
    }

    fn find_workspaces(&mut self) {
        let mut unclaimed = std::mem::take(&mut self.workspaces);
        let mut workspace_for =
            |subject: &Subject| unclaimed.remove(subject).unwrap_or_else(|| self.new_workspace(subject));
        let mut workspaces = BTreeMap::<Subject, Workspace>::new();
        let roots = || self.roots.iter().map(PathBuf::as_path);
        for database in roots().filter_map(|root| self.first_database([root])) {
            workspaces.entry(Subject::Database(database)).or_insert_with_key(&mut workspace_for);
        }
        for path in self.documents.keys() {
            let mut database = self.first_database(path.ancestors().skip(1).chain(roots()));
            if let Some(found) = database.clone() {
                let project = workspaces.entry(Subject::Database(found)).or_insert_with_key(&mut workspace_for);
                if project.units().iter().any(|unit| unit.subject == *path) {
                    continue;
                }
                if project.failure.is_some() {
                    database = None;
                }
            }
            workspaces.entry(Subject::Document { path: path.clone(), database }).or_insert_with_key(&mut workspace_for);
        }
        self.workspaces = workspaces;
        // Nothing tracks the files that only the dropped workspaces had read.
        if !unclaimed.is_empty() {
            self.files.invalidate(Path::new("/"));
        }
    }

    /// The one that the command line or a `ctyck.toml` names, or else that of the first folder that has one.
    fn first_database<'p>(&self, folders: impl IntoIterator<Item = &'p Path>) -> Option<PathBuf> {
        let mut folders = folders.into_iter().peekable();
        self.request.named_database(folders.peek()?).or_else(|| folders.find_map(find_database))
    }

    fn new_workspace(&self, subject: &Subject) -> Workspace {
        let mut request = self.request.clone();
        match subject.clone() {
            Subject::Database(database) => request.database = Some(database),
            Subject::Document { path, database } => {
                request.document = Some(path);
                request.database = database;
            }
        }
        Workspace::new(request, self.files.clone())
    }

    /// Checks the stale units that are open, and keeps what their names stand for.
    pub fn check_open_documents(&mut self) {
        for workspace in self.workspaces.values_mut() {
            let is_open = |&index: &usize| self.documents.contains_key(&workspace.units()[index].subject);
            let stale = Vec::from_iter(workspace.stale_units().filter(is_open));
            let gathered =
                Vec::from_iter(stale.into_iter().map(|index| (index, gather(workspace, index, &mut self.runner))));
            // Of a file's several entries, the first is kept.
            for (index, references) in gathered.into_iter().rev() {
                self.results.set_references(&workspace.units()[index].subject, references);
            }
            // Most projects have none, and need not wait to hear so again.
            if workspace.has_findings_across_files() {
                workspace.check_across_files();
            }
        }
    }

    /// Finds a new includer for each open file that has lost its own, or has none and could have one. Call it when no
    /// unit is stale. Returns whether any now is.
    pub fn follow_includers(&mut self) -> bool {
        let has_gained_includer = |subject: &Subject, workspace: &Workspace| {
            let Subject::Document { path, database: Some(database) } = subject else { return false };
            let project = self.workspaces.get(&Subject::Database(database.clone()));
            let is_alone = workspace.units().iter().all(|unit| unit.job.focus.is_none());
            is_alone && project.is_some_and(|project| project.reaches(path))
        };
        let needs_plan = |(subject, workspace): (&Subject, &Workspace)| {
            workspace.has_lost_includer() || has_gained_includer(subject, workspace)
        };
        let needs_plans = Vec::from_iter(self.workspaces.iter().map(needs_plan));
        let mut has_changed = false;
        for (workspace, needs_plan) in self.workspaces.values_mut().zip(needs_plans) {
            has_changed |= needs_plan && workspace.plan_again();
        }
        has_changed
    }

    /// What is asked for and not done, and why a file cannot be checked at all.
    pub fn notices(&self) -> impl Iterator<Item = String> {
        let failure = |workspace: &Workspace| match &workspace.failure {
            None | Some(Error::Database(_)) => None,
            // An editor may take C++ for C.
            Some(Error::Usage(_)) if workspace.units().is_empty() => None,
            Some(error) => Some(error.to_string()),
        };
        self.workspaces
            .values()
            .flat_map(move |workspace| workspace.notices().iter().cloned().chain(failure(workspace)))
    }

    /// Returns `false` if no unit was stale.
    pub fn check_next_unit(&mut self) -> bool {
        for workspace in self.workspaces.values_mut() {
            let first_stale = workspace.stale_units().next();
            if let Some(index) = first_stale {
                workspace.check_unit(index, &mut self.runner, &mut Unobserved);
                return true;
            }
        }
        false
    }

    /// Also makes the definitions in other files known to the queries.
    pub fn check_across_files(&mut self) {
        for workspace in self.workspaces.values_mut() {
            workspace.check_across_files();
            workspace.check_branches(&mut self.runner, &|path| self.documents.contains_key(path));
        }
        self.results.set_summaries(self.workspaces.values().flat_map(Workspace::summaries).collect());
    }

    /// Runs `-fanalyzer` where it is on. Call it when no unit is stale.
    pub fn analyze(&mut self, is_cancelled: &(dyn Fn() -> bool + Sync)) {
        for workspace in self.workspaces.values_mut() {
            workspace.analyze(&self.runner, is_cancelled);
        }
    }

    /// The findings to show, by the canonical path of their file. From now on, their fixes are the ones offered.
    pub fn findings_to_show(&mut self) -> BTreeMap<PathBuf, Vec<Finding>> {
        let baselines = self.workspaces.values().flat_map(Workspace::baselines);
        let baselines = BTreeMap::from_iter(baselines.map(|baseline| (baseline.path(), baseline)));
        let new = |findings| baselines.values().fold(findings, |findings, baseline| baseline.compare(findings).new);
        let merged = self.findings_by_file().into_iter().map(|(path, findings)| (path, new(merge(&findings))));
        let by_file = BTreeMap::from_iter(merged);
        for path in self.documents.keys() {
            let fixable = by_file
                .get(path)
                .into_iter()
                .flatten()
                .filter(|finding| !finding.any_edits().is_empty() || finding.can_be_silenced());
            self.results.set_fixable(path, fixable.cloned().collect());
        }
        by_file
    }

    fn findings_by_file(&self) -> BTreeMap<PathBuf, Vec<Finding>> {
        let invalid_databases = self.workspaces.values().filter_map(|workspace| match &workspace.failure {
            Some(Error::Database(finding)) => Some(ShownFinding { finding, subject: None, is_stale: false }),
            _ => None,
        });
        let mut placement = Placement::new(&self.documents);
        for shown in self.workspaces.values().flat_map(Workspace::findings).chain(invalid_databases) {
            placement.add(shown);
        }
        placement.by_file
    }

    /// The folders in which a change may matter.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let of_future_databases = self.roots.iter().flat_map(|root| default_database_folders(root));
        self.workspaces.values().flat_map(Workspace::folders).chain(of_future_databases).collect()
    }
}

/// Checks a unit. If the check does not run to its end, no name is known.
fn gather(workspace: &mut Workspace, index: usize, runner: &mut Runner) -> References {
    let mut gatherer = Gatherer::new(workspace.units()[index].job.focus.clone());
    workspace.check_unit(index, runner, &mut gatherer);
    let unit = &workspace.units()[index];
    if unit.last_check().outcome.status == Status::Checked { gatherer.finish(&unit.job) } else { References::default() }
}
