//! The thread that checks: open documents at once, and the rest of their projects when nothing else waits.

use std::collections::{BTreeMap, HashMap};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use ctyck_driver::Error;
use ctyck_driver::arguments::Argument;
use ctyck_driver::job::Wanted;
use ctyck_driver::project::{Database, Request, Workspace};
use ctyck_driver::session::{Session, with_large_stack};
use ctyck_preprocess::Files;
use lsp_server::Message;

use super::Document;
use super::answers::Results;
use super::positions::Translator;
use super::publisher::Publisher;
use crate::watcher::Watcher;

/// How long the editor must be quiet before work that nobody waits for begins.
const QUIET: Duration = Duration::from_millis(40);
/// How often that work shows what it has found so far.
const PROGRESS: Duration = Duration::from_millis(250);

pub enum Event {
    Edited(Document),
    Closed(PathBuf),
    DiskChanged,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Scope {
    /// Every file of a database.
    Project(PathBuf),
    /// An open document that no database lists, such as a header, and the database that is nearest to it.
    Document(PathBuf, Option<PathBuf>),
}

pub struct Checks {
    request: Request,
    roots: Vec<PathBuf>,
    files: Arc<Files>,
    session: Session,
    documents: HashMap<PathBuf, Document>,
    /// The documents that have changed since they were last checked.
    edited: Vec<PathBuf>,
    workspaces: BTreeMap<Scope, Workspace>,
    results: Arc<Results>,
    publisher: Publisher,
    watcher: Option<Watcher>,
}

impl Checks {
    pub fn start(
        request: Request,
        translator: Translator,
        results: Arc<Results>,
        send: impl Fn(Message) + Send + 'static,
    ) -> Sender<Event> {
        let (sender, events) = mpsc::channel();
        let wake = sender.clone();
        std::thread::spawn(move || {
            let roots = translator.roots().map(Path::to_owned).collect();
            let publisher = Publisher::new(translator, Box::new(send));
            let watcher = Watcher::new(move || _ = wake.send(Event::DiskChanged));
            let watcher = watcher.inspect_err(|error| publisher.show_message(cannot_watch(error))).ok();
            let (files, documents, edited, workspaces) = <(Arc<Files>, _, _, _)>::default();
            let session = Session::new(files.clone());
            let mut checks =
                Checks { request, roots, files, session, documents, edited, workspaces, results, publisher, watcher };
            with_large_stack(|| checks.run(&events));
        });
        sender
    }

    fn run(&mut self, events: &Receiver<Event>) {
        let mut next = Some(Event::DiskChanged);
        while let Some(first) = next {
            // A save is often several steps, and a build is thousands. An edit is never kept waiting.
            let (mut batch, settled) = (vec![first], Instant::now() + QUIET);
            while let Some(Event::DiskChanged) = batch.last()
                && let Some(left) = settled.checked_duration_since(Instant::now())
            {
                batch.extend(events.recv_timeout(left));
            }
            self.take_in(batch.into_iter().chain(events.try_iter()));
            self.check_documents();
            next =
                events.recv_timeout(QUIET).ok().or_else(|| self.check_the_rest(events)).or_else(|| events.recv().ok());
        }
    }

    fn take_in(&mut self, events: impl Iterator<Item = Event>) {
        let (mut disk_changed, mut scopes_changed) = (false, false);
        for event in events {
            let (path, document) = match event {
                Event::Edited(document) => (document.path.clone(), Some(document)),
                Event::Closed(path) => (path, None),
                Event::DiskChanged => {
                    disk_changed = true;
                    continue;
                }
            };
            self.files.set_overlay(&path, document.as_ref().map(|document| document.text.as_bytes().to_vec()));
            self.workspaces.values_mut().for_each(|workspace| workspace.touch(&path));
            self.edited.retain(|edited| *edited != path);
            if let Some(document) = document {
                self.edited.push(path.clone());
                scopes_changed |= self.documents.insert(path, document).is_none();
            } else {
                self.documents.remove(&path);
                self.results.lock().remove(&path);
                scopes_changed = true;
            }
        }
        if disk_changed {
            self.workspaces.values_mut().for_each(|workspace| _ = workspace.refresh());
        }
        if disk_changed || scopes_changed {
            self.find_scopes();
        }
    }

    fn find_scopes(&mut self) {
        let mut known = std::mem::take(&mut self.workspaces);
        let database_of = |folders: &mut dyn Iterator<Item = &Path>| {
            self.request.database.clone().or_else(|| folders.filter_map(Database::find_in).next())
        };
        let mut workspace_for = |scope: &Scope| {
            known.remove(scope).unwrap_or_else(|| {
                let mut request = self.request.clone();
                match scope.clone() {
                    Scope::Project(database) => request.database = Some(database),
                    Scope::Document(path, database) => {
                        request.arguments.push(Argument::Input(path));
                        request.database = database;
                    }
                }
                Workspace::new(request, self.files.clone())
            })
        };
        let mut workspaces = BTreeMap::<Scope, Workspace>::new();
        for database in self.roots.iter().filter_map(|root| database_of(&mut [root.as_path()].into_iter())) {
            workspaces.entry(Scope::Project(database)).or_insert_with_key(&mut workspace_for);
        }
        for path in self.documents.keys() {
            let mut database = database_of(&mut path.ancestors().skip(1).chain(self.roots.iter().map(|root| &**root)));
            if let Some(found) = database.clone() {
                let project = workspaces.entry(Scope::Project(found)).or_insert_with_key(&mut workspace_for);
                if project.units().iter().any(|unit| unit.subject == *path) {
                    continue;
                }
                database = database.filter(|_| project.failure.is_none());
            }
            workspaces.entry(Scope::Document(path.clone(), database)).or_insert_with_key(&mut workspace_for);
        }
        self.workspaces = workspaces;
        // Nothing looks after the files that only the workspaces left over had read.
        if !known.is_empty() {
            self.files.invalidate(Path::new("/"));
        }
    }

    fn check_documents(&mut self) {
        let wanted = Wanted { references: true, ..Wanted::default() };
        for workspace in self.workspaces.values_mut() {
            let is_open = |&index: &usize| self.documents.contains_key(&workspace.units()[index].subject);
            let stale = Vec::from_iter(workspace.stale_units().filter(is_open));
            workspace.check(&stale, &mut self.session, wanted, Some(NonZeroUsize::MIN));
            for unit in stale.iter().rev().map(|&index| &workspace.units()[index]) {
                let references = unit.outcome.references.clone().unwrap_or_default();
                self.results.lock().entry(unit.subject.clone()).or_default().references = references;
            }
            // Most projects have none, and need not wait to hear so again.
            if workspace.has_findings_across_files() {
                workspace.check_across_files();
            }
        }
        self.publish();
    }

    /// Goes on until there is nothing left to do, or an event comes, which it then gives.
    fn check_the_rest(&mut self, events: &Receiver<Event>) -> Option<Event> {
        let mut last_shown = Instant::now();
        let next_stale = |workspace: &Workspace| workspace.stale_units().next();
        while let Some((index, workspace)) =
            self.workspaces.values_mut().find_map(|workspace| Some((next_stale(workspace)?, workspace)))
        {
            workspace.check(&[index], &mut self.session, Wanted::default(), None);
            if let Ok(event) = events.try_recv() {
                return Some(event);
            }
            if last_shown.elapsed() > PROGRESS {
                self.publish();
                last_shown = Instant::now();
            }
        }
        self.workspaces.values_mut().for_each(|workspace| _ = workspace.check_across_files());
        self.results.set_summaries(self.workspaces.values().flat_map(Workspace::summaries).collect());
        self.publish();

        let roots = self.roots.iter().flat_map(|root| [root.clone(), root.join("build")]);
        let folders = self.workspaces.values().flat_map(Workspace::folders).chain(roots).collect();
        if let Some(Err(error)) = self.watcher.as_mut().map(|watcher| watcher.follow(folders)) {
            self.publisher.show_message(cannot_watch(&error));
            self.watcher = None;
        }
        // What changed before its folder was watched has sent no event.
        let changed = self.workspaces.values_mut().map(Workspace::refresh).filter(|&changed| changed).count();
        (changed > 0).then_some(Event::DiskChanged)
    }

    fn publish(&mut self) {
        let broken = self.workspaces.values().filter_map(|workspace| match &workspace.failure {
            Some(Error::Database(finding)) => Some((&**finding, false)),
            _ => None,
        });
        let findings = self.workspaces.values().flat_map(Workspace::findings).chain(broken);
        self.publisher.publish(findings, &self.documents, &std::mem::take(&mut self.edited), &self.results);
    }
}

fn cannot_watch(error: &notify::Error) -> String {
    format!("ctyck cannot watch for changes, and sees those of other programs only when a file is saved: {error}")
}
