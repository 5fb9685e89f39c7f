//! Which workspaces the roots and the open documents call for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ctyck_project::{Workspace, find_database, visible_entries};
use walkdir::WalkDir;

use super::{Projects, Subject};

/// A folder with no database is not indexed if it holds more files and folders than this.
pub(super) const MAX_FOLDER_ENTRIES: usize = 50_000;

impl Projects {
    pub(super) fn find_workspaces(&mut self) {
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
        self.unindexed_roots.clear();
        for root in &self.roots {
            let is_alone_below = |subject: &Subject| match subject {
                Subject::Document { path, database: None } => path.starts_with(root),
                _ => false,
            };
            if workspaces.keys().any(is_alone_below) && self.first_database([root.as_path()]).is_none() {
                match unclaimed.remove_entry(&Subject::Folder(root.clone())) {
                    Some((subject, workspace)) => _ = workspaces.insert(subject, workspace),
                    None if self.oversized_roots.contains(root) => {}
                    None => self.unindexed_roots.push(root.clone()),
                }
            }
        }
        self.workspaces = workspaces;
        // Nothing tracks the files that only the dropped workspaces had read.
        if !unclaimed.is_empty() {
            self.files.invalidate_all();
            self.disk_generation += 1;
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
            Subject::Folder(root) => request.document = Some(root),
        }
        let mut workspace = Workspace::new(request, self.files.clone());
        workspace.wants_index = true;
        workspace
    }

    /// Makes the workspace for a root without a database, unless it is too large.
    pub(super) fn add_folder(&mut self, root: PathBuf) {
        if visible_entries(WalkDir::new(&root)).nth(MAX_FOLDER_ENTRIES).is_some() {
            self.oversized_roots.insert(root);
        } else {
            let subject = Subject::Folder(root);
            self.workspaces.insert(subject.clone(), self.new_workspace(&subject));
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
}
