//! The open documents and the projects that they belong to, kept checked.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_diagnostics::Finding;
use ctyck_index::UnitIndex;
use ctyck_preprocess::Files;
use ctyck_project::{
    Error, Process, Request, RunOptions, Runner, ShownFinding, Workspace, default_database_folders, find_database,
    merge,
};

use crate::document::Document;
use crate::findings::is_syntax_error;
use crate::index::{CheckedDocument, Snapshot};
use crate::placement::Placement;
use crate::results::Results;

/// A folder with no database is not indexed if it holds more files and folders than this.
const MAX_FOLDER_ENTRIES: usize = 50_000;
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
        self.unindexed_roots.clear();
        for root in &self.roots {
            let is_alone_below = |subject: &Subject| matches!(subject, Subject::Document { path, database: None } if path.starts_with(root));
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

    /// Checks the stale units that are open, and brings the index up to date with them. Returns whether any was checked
    /// for another reason than an edit of its own.
    pub fn check_open_documents(&mut self) -> bool {
        let edited = std::mem::take(&mut self.edited);
        self.check_documents(|path, _| edited.contains(path));
        self.find_syntax_errors();
        let has_checked_others = self.check_documents(|_, is_held| !is_held);
        self.find_syntax_errors();
        for (_, workspace) in self.workspaces.iter_mut().filter(|(subject, _)| subject.is_reported()) {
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
        for (_, workspace) in self.workspaces.iter_mut().filter(|(subject, _)| subject.is_reported()) {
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
            let is_own =
                |finding: &Finding| ctyck_host::paths::canonical(finding.place.physical_path()) == unit.subject;
            if outcome.findings.iter().any(|finding| is_syntax_error(finding) && is_own(finding)) {
                self.broken.insert(unit.subject.clone());
            } else {
                self.broken.remove(&unit.subject);
                self.last_good.extend(outcome.index.clone().map(|index| (unit.subject.clone(), index)));
            }
        }
    }

    /// Lets the queries see the last check of each unit.
    pub fn share_index(&self) {
        let mut snapshot =
            Snapshot { roots: self.roots.clone(), disk_generation: self.disk_generation, ..Snapshot::default() };
        for path in self.documents.keys() {
            let checked =
                CheckedDocument { job: None, units: Vec::new(), has_syntax_error: self.broken.contains(path) };
            snapshot.documents.insert(path.clone(), checked);
        }
        let mut with_trials = Vec::new();
        for (subject, workspace) in &self.workspaces {
            for unit in workspace.units() {
                let index = unit.last_check().outcome.index.clone();
                if let Some(document) = snapshot.documents.get_mut(&unit.subject) {
                    if !subject.is_reported() {
                        continue;
                    }
                    // Of a file's several entries, a probe takes the first.
                    document.job.get_or_insert_with(|| unit.job.clone());
                    document.units.extend(index.is_some().then_some(snapshot.units.len()));
                }
                if index.is_some() && !unit.trial_indexes().is_empty() {
                    with_trials.push((snapshot.units.len(), unit));
                }
                snapshot.units.extend(index);
            }
        }
        for (position, unit) in with_trials {
            for index in unit.trial_indexes() {
                snapshot.add_trial(index.clone(), position, &unit.subject);
            }
        }
        for (path, document) in snapshot.documents.iter_mut().filter(|(_, document)| document.has_syntax_error) {
            if let Some(index) = self.last_good.get(path) {
                document.units.push(snapshot.units.len());
                snapshot.units.push(index.clone());
            }
        }
        self.results.set_snapshot(snapshot);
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
        let oversized = self.oversized_roots.iter().map(|root| {
            let root = root.display();
            format!(
                "'{root}' has no compile database and over {MAX_FOLDER_ENTRIES} files, so only open ones are indexed"
            )
        });
        let of_workspaces =
            self.reported().flat_map(move |workspace| workspace.notices().cloned().chain(failure(workspace)));
        of_workspaces.chain(oversized)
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
        let is_shown =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        if walkdir::WalkDir::new(&root).into_iter().filter_entry(is_shown).nth(MAX_FOLDER_ENTRIES).is_some() {
            self.oversized_roots.insert(root);
        } else {
            let subject = Subject::Folder(root);
            self.workspaces.insert(subject.clone(), self.new_workspace(&subject));
        }
        true
    }

    pub fn check_across_files(&mut self) {
        for (_, workspace) in self.workspaces.iter_mut().filter(|(subject, _)| subject.is_reported()) {
            workspace.check_across_files();
        }
    }

    /// Checks the `#if` groups of the open files that the build leaves out. Call it when no unit is stale.
    pub fn check_branches(&mut self, is_cancelled: &(dyn Fn() -> bool + Sync)) {
        for (_, workspace) in self.workspaces.iter_mut().filter(|(subject, _)| subject.is_reported()) {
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
        for (_, workspace) in self.workspaces.iter_mut().filter(|(subject, _)| subject.is_reported()) {
            workspace.analyze(&mut self.runner, is_cancelled);
        }
    }

    /// The findings to show, by the canonical path of their file. From now on, their fixes are the ones offered.
    pub fn findings_to_show(&mut self) -> BTreeMap<PathBuf, Vec<Finding>> {
        let baselines = self.workspaces.values().flat_map(Workspace::baselines);
        let baselines = BTreeMap::from_iter(baselines.map(|baseline| (baseline.path(), baseline)));
        let new = |findings| baselines.values().fold(findings, |findings, baseline| baseline.compare(findings).new);
        let merged = self.findings_by_file().into_iter().map(|(path, findings)| (path, new(merge(&findings))));
        let by_file = BTreeMap::from_iter(merged);
        let of_documents = self.documents.keys().filter_map(|path| Some((path.clone(), by_file.get(path)?[..].into())));
        self.results.set_findings(of_documents.collect());
        by_file
    }

    fn findings_by_file(&self) -> BTreeMap<PathBuf, Vec<Finding>> {
        let invalid_databases = self.workspaces.values().filter_map(|workspace| match &workspace.failure {
            Some(Error::Database(finding)) => Some(ShownFinding { finding, subject: None, is_stale: false }),
            _ => None,
        });
        let mut placement = Placement::new(&self.documents);
        for shown in self.reported().flat_map(Workspace::findings).chain(invalid_databases) {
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

impl Subject {
    fn is_reported(&self) -> bool {
        !matches!(self, Subject::Folder(_))
    }
}

/// The units that include a document with a syntax error, and are not checked for its sake.
fn held_units(workspace: &Workspace, broken: &HashSet<PathBuf>) -> HashSet<usize> {
    let includers = broken
        .iter()
        .flat_map(|path| workspace.readers_of(path).filter(move |&index| workspace.units()[index].subject != *path));
    includers.collect()
}
