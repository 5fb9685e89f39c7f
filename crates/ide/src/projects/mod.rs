//! The open documents and the projects that they belong to, kept checked.

mod sharing;
mod workspaces;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_diagnostics::Finding;
use ctyck_host::paths;
use ctyck_index::UnitIndex;
use ctyck_preprocess::Files;
use ctyck_project::{Process, Request, RunOptions, Runner, Workspace, default_database_folders};

use crate::document::Document;
use crate::findings::is_syntax_error;
use crate::results::Results;

/// Each further thread records the headers anew, which costs time and memory.
const MIN_UNITS_PER_THREAD: usize = 32;
const MAX_THREADS: usize = 4;

#[derive(Clone)]
pub enum Change {
    /// A document was opened or edited.
    Edited(Document),
    /// The document with this path was closed.
    Closed(PathBuf),
    /// Any file may have changed on disk.
    Disk,
    /// These are now the canonical paths of the folders that the editor has open.
    Roots(Vec<PathBuf>),
}

/// What a workspace checks.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    /// Every file of a database.
    Database(PathBuf),
    /// An open document that no database lists, such as a header, with the database that is nearest to it.
    Document { path: PathBuf, database: Option<PathBuf> },
    /// The C files below a root that has no database. Their flags are unknown, so they are indexed and draw no finding.
    Folder(PathBuf),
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
    /// The documents that have changed since the open ones were last checked.
    edited: HashSet<PathBuf>,
    /// The documents that have a syntax error. Their includers keep their last results, for calm while typing.
    broken: HashSet<PathBuf>,
    /// The index of each document at its last check without a syntax error.
    last_good: HashMap<PathBuf, Arc<UnitIndex>>,
    /// The roots that should have a [`Subject::Folder`]. It is made when nothing is more urgent.
    unindexed_roots: Vec<PathBuf>,
    oversized_roots: BTreeSet<PathBuf>,
    disk_generation: u64,
}

impl Projects {
    /// Nothing is read before the first [`Change`].
    pub fn new(request: Request, roots: Vec<PathBuf>, results: Arc<Results>) -> Projects {
        let files = Arc::<Files>::default();
        let runner = Runner::new(files.clone(), RunOptions { process: Process::LongLived, ..RunOptions::default() });
        Projects {
            request,
            roots,
            files,
            runner,
            documents: HashMap::new(),
            workspaces: BTreeMap::new(),
            results,
            edited: HashSet::new(),
            broken: HashSet::new(),
            last_good: HashMap::new(),
            unindexed_roots: Vec::new(),
            oversized_roots: BTreeSet::new(),
            disk_generation: 0,
        }
    }

    /// Marks the units that the changes reach as stale, and checks nothing.
    pub fn apply(&mut self, changes: impl IntoIterator<Item = Change>) {
        let mut disk_changed = false;
        let mut opened_or_closed = false;
        for change in changes {
            match change {
                Change::Edited(document) => {
                    self.set_overlay(&document.path, Some(&document.text));
                    self.edited.insert(document.path.clone());
                    let previous = self.documents.insert(document.path.clone(), document);
                    opened_or_closed |= previous.is_none();
                }
                Change::Closed(path) => {
                    self.set_overlay(&path, None);
                    self.documents.remove(&path);
                    self.broken.remove(&path);
                    self.last_good.remove(&path);
                    opened_or_closed = true;
                }
                Change::Disk => disk_changed = true,
                Change::Roots(roots) => {
                    self.roots = roots;
                    opened_or_closed = true;
                }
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
        let before = self.files.read(path).ok();
        self.files.set_overlay(path, text.map(Vec::from));
        // Merely to open a header must not have all its includers checked again.
        if before.zip(self.files.read(path).ok()).is_some_and(|(before, after)| before.text() == after.text()) {
            return;
        }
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
        if has_changed {
            self.disk_generation += 1;
        }
        has_changed
    }

    /// Checks the stale units that are open, and brings the index up to date with them. Returns whether any was checked
    /// for another reason than an edit of its own.
    pub fn check_open_documents(&mut self) -> bool {
        let edited = std::mem::take(&mut self.edited);
        self.check_documents(|path, _| edited.contains(path));
        self.find_syntax_errors();
        let has_checked_others = self.check_documents(|_, is_held| !is_held);
        self.find_syntax_errors();
        for workspace in reported_mut(&mut self.workspaces) {
            // Most projects have none, and need not wait to hear so again.
            if workspace.has_findings_across_files() {
                workspace.check_across_files();
            }
        }
        self.share_index();
        has_checked_others
    }

    /// `is_wanted` takes a document's path, and whether its unit is held back. Returns whether any was.
    fn check_documents(&mut self, is_wanted: impl Fn(&Path, bool) -> bool) -> bool {
        let mut has_checked = false;
        for workspace in reported_mut(&mut self.workspaces) {
            let held = held_units(workspace, &self.broken);
            for index in Vec::from_iter(workspace.stale_units()) {
                let subject = &workspace.units()[index].subject;
                if self.documents.contains_key(subject) && is_wanted(subject, held.contains(&index)) {
                    workspace.check_units(&[index], &mut self.runner, 1, &|| ControlFlow::Continue(()));
                    has_checked = true;
                }
            }
        }
        has_checked
    }

    fn find_syntax_errors(&mut self) {
        let reported = self.workspaces.iter().filter(|(subject, _)| subject.is_reported());
        let units = reported.flat_map(|(_, workspace)| workspace.units());
        let mut seen = HashSet::new();
        for unit in units.filter(|unit| self.documents.contains_key(&unit.subject) && seen.insert(&unit.subject)) {
            let outcome = &unit.last_check().outcome;
            let is_own = |finding: &Finding| paths::canonical(finding.place.physical_path()) == unit.subject;
            if outcome.findings.iter().any(|finding| is_syntax_error(finding) && is_own(finding)) {
                self.broken.insert(unit.subject.clone());
            } else {
                self.broken.remove(&unit.subject);
                self.last_good.extend(outcome.index.clone().map(|index| (unit.subject.clone(), index)));
            }
        }
    }

    fn reported(&self) -> impl Iterator<Item = &Workspace> {
        self.workspaces.iter().filter(|(subject, _)| subject.is_reported()).map(|(_, workspace)| workspace)
    }

    /// The stale units that are neither held back nor checked in another workspace.
    fn due_units<'a>(&'a self, subject: &'a Subject, workspace: &'a Workspace) -> impl Iterator<Item = usize> {
        let held = held_units(workspace, &self.broken);
        let is_open = |index: usize| self.documents.contains_key(&workspace.units()[index].subject);
        workspace
            .stale_units()
            .filter(move |&index| !held.contains(&index) && (subject.is_reported() || !is_open(index)))
    }

    /// How many units are left to [`Projects::check_due_units`], as far as is known.
    pub fn work_left(&self) -> usize {
        let due = self.workspaces.iter().map(|(subject, workspace)| self.due_units(subject, workspace).count());
        due.sum::<usize>() + self.unindexed_roots.len()
    }

    /// Checks those of one workspace, until `after_each` says to stop. Returns `false` if no unit was due.
    pub fn check_due_units(&mut self, after_each: &(dyn Fn() -> ControlFlow<()> + Sync)) -> bool {
        let due = self.workspaces.iter().map(|(subject, workspace)| Vec::from_iter(self.due_units(subject, workspace)));
        let first_due = due.enumerate().find(|(_, due)| !due.is_empty());
        if let Some((position, due)) = first_due
            && let Some(workspace) = self.workspaces.values_mut().nth(position)
        {
            let max_threads = (due.len() / MIN_UNITS_PER_THREAD).clamp(1, MAX_THREADS);
            workspace.check_units(&due, &mut self.runner, max_threads, after_each);
            return true;
        }
        let Some(root) = self.unindexed_roots.pop() else { return false };
        self.add_folder(root);
        true
    }

    pub fn check_across_files(&mut self) {
        for workspace in reported_mut(&mut self.workspaces) {
            workspace.check_across_files();
        }
    }

    /// Checks the `#if` groups of the open files that the build leaves out. Call it when no unit is stale.
    pub fn check_branches(&mut self, is_cancelled: &(dyn Fn() -> bool + Sync)) {
        for workspace in reported_mut(&mut self.workspaces) {
            workspace.check_branches(&mut self.runner, &|path| self.documents.contains_key(path), is_cancelled);
        }
    }

    /// Whether [`Projects::check_branches`] has anything to do.
    pub fn has_due_branches(&self) -> bool {
        let is_open = |path: &Path| self.documents.contains_key(path);
        self.reported().any(|workspace| workspace.has_due_branches(&is_open))
    }

    /// Runs `-fanalyzer` where it is on. Call it when no unit is stale.
    pub fn analyze(&mut self, is_cancelled: &(dyn Fn() -> bool + Sync)) {
        for workspace in reported_mut(&mut self.workspaces) {
            workspace.analyze(&mut self.runner, is_cancelled);
        }
    }

    /// The folders in which a change may matter.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let of_future_databases = self.roots.iter().flat_map(|root| default_database_folders(root));
        self.workspaces.values().flat_map(Workspace::folders).chain(of_future_databases).collect()
    }
}

impl Subject {
    fn is_reported(&self) -> bool {
        !matches!(self, Subject::Folder(_))
    }
}

/// As [`Projects::reported`]. It borrows no other field.
fn reported_mut(workspaces: &mut BTreeMap<Subject, Workspace>) -> impl Iterator<Item = &mut Workspace> {
    workspaces.iter_mut().filter(|(subject, _)| subject.is_reported()).map(|(_, workspace)| workspace)
}

/// The units that include a document with a syntax error, and are not checked for its sake.
fn held_units(workspace: &Workspace, broken: &HashSet<PathBuf>) -> HashSet<usize> {
    let includers = broken
        .iter()
        .flat_map(|path| workspace.readers_of(path).filter(move |&index| workspace.units()[index].subject != *path));
    includers.collect()
}
