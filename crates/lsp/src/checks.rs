//! The thread that checks: open documents at once, and the rest of their projects when nothing else waits.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use ctyck_ide::{Change, Document, Projects, Results};
use ctyck_project::{Request, WatchError, Watcher};
use ctyck_unit::with_large_stack;
use gen_lsp_types::{LspRequestMethod, MessageType};

use crate::client::Client;
use crate::positions::Translator;
use crate::progress::Progress;
use crate::publisher::{Publisher, Revision};
use crate::transport;

/// How long the editor must be quiet before work that nobody waits for begins.
const QUIET_PERIOD: Duration = Duration::from_millis(40);
/// How often that work stops to show what it has found, which makes its other threads start afresh.
const PUBLICATION_INTERVAL: Duration = Duration::from_secs(5);
/// How often it says how far it has come.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

pub(crate) enum Event {
    Edited(Document, Revision),
    Closed(PathBuf),
    /// The client has saved a file, or wants the disk looked at.
    Saved,
    RootsChanged(Translator),
    /// From the watcher. The others come from the client, and are counted.
    DiskChanged,
}

/// The open documents are checked as they were after so many of the client's events, and the index shows that.
#[derive(Clone, Copy, Default)]
pub(crate) struct Checked {
    pub event_count: u64,
    /// So are the files that are not open.
    pub is_whole_project: bool,
    /// So are the branches that the build leaves out of the open files.
    pub has_branches: bool,
}

/// Starts the thread, and returns the way to send it events.
pub(crate) fn start(
    request: Request,
    translator: Translator,
    client: Client,
    results: Arc<Results>,
    on_checked: impl Fn(Checked) + Send + 'static,
) -> Sender<Event> {
    let (sender, events) = mpsc::channel();
    let wake = sender.clone();
    std::thread::spawn(move || {
        let projects = Projects::new(request, translator.canonical_roots(), results);
        let mut checks = Checks {
            events,
            projects,
            publisher: Publisher::new(translator),
            watcher: None,
            client,
            progress: Progress::default(),
            has_begun_loading: false,
            event_count: 0,
            on_checked: Box::new(on_checked),
        };
        match Watcher::new(move || _ = wake.send(Event::DiskChanged)) {
            Ok(watcher) => checks.watcher = Some(watcher),
            Err(error) => checks.stop_watching(&error),
        }
        // One stack serves all the checks, which would each map their own otherwise.
        with_large_stack(|| checks.run());
    });
    sender
}

struct Checks {
    events: Receiver<Event>,
    projects: Projects,
    publisher: Publisher,
    watcher: Option<Watcher>,
    client: Client,
    progress: Progress,
    has_begun_loading: bool,
    /// Of those from the client.
    event_count: u64,
    on_checked: Box<dyn Fn(Checked) + Send>,
}

/// Lets long work ask whether an event has come, and keeps that event.
struct Inbox<'c> {
    events: &'c mut Receiver<Event>,
    event: Option<Event>,
}

impl Inbox<'_> {
    fn has_event(&mut self) -> bool {
        if self.event.is_none() {
            self.event = self.events.try_recv().ok();
        }
        self.event.is_some()
    }
}

/// What the threads that check the rest of a project share.
struct Round<'c> {
    inbox: Inbox<'c>,
    progress: Option<&'c mut Progress>,
    last_report: Instant,
    files_left: usize,
}

impl Round<'_> {
    fn count_file(&mut self) {
        self.files_left = self.files_left.saturating_sub(1);
        if let Some(progress) = &mut self.progress
            && self.last_report.elapsed() > PROGRESS_INTERVAL
        {
            progress.report(self.files_left);
            self.last_report = Instant::now();
        }
    }
}

impl Checks {
    fn run(&mut self) {
        let mut next = Some(Event::DiskChanged);
        while let Some(first) = next {
            let batch = self.batch_from(first);
            self.apply(batch);
            let has_checked_unedited = self.projects.check_open_documents();
            self.publish();
            self.report_checked();
            if has_checked_unedited {
                self.ask_for_refresh();
            }
            next = self.work_until_event();
        }
    }

    /// Waits for the disk to settle, since a save is often several steps and a build is thousands. An edit ends the wait.
    fn batch_from(&self, first: Event) -> Vec<Event> {
        let deadline = Instant::now() + QUIET_PERIOD;
        let mut batch = vec![first];
        while let Some(Event::DiskChanged) = batch.last()
            && let Some(time_left) = deadline.checked_duration_since(Instant::now())
        {
            batch.extend(self.events.recv_timeout(time_left));
        }
        batch.extend(self.events.try_iter());
        batch
    }

    fn apply(&mut self, batch: Vec<Event>) {
        let mut changes = Vec::with_capacity(batch.len());
        for event in batch {
            if !matches!(event, Event::DiskChanged) {
                self.event_count += 1;
            }
            match event {
                Event::Edited(document, revision) => {
                    self.publisher.note_edited(&document.path, revision);
                    changes.push(Change::Edited(document));
                }
                Event::Closed(path) => {
                    self.publisher.note_closed(&path);
                    changes.push(Change::Closed(path));
                }
                Event::DiskChanged | Event::Saved => changes.push(Change::Disk),
                Event::RootsChanged(translator) => {
                    changes.push(Change::Roots(translator.canonical_roots()));
                    self.publisher.set_translator(translator);
                }
            }
        }
        self.projects.apply(changes);
    }

    /// Checks the files that are not open, and then waits. `None` if no event can come any more.
    fn work_until_event(&mut self) -> Option<Event> {
        if let Ok(event) = self.events.recv_timeout(QUIET_PERIOD) {
            return Some(event);
        }
        // Later rounds are mostly too short to be worth showing.
        if !std::mem::replace(&mut self.has_begun_loading, true) {
            self.report_progress();
        }
        while self.projects.work_left() > 0 {
            if let Some(event) = self.check_for_a_while() {
                return Some(event);
            }
            self.projects.share_index();
            self.publish();
        }
        if self.projects.follow_includers() {
            return Some(Event::DiskChanged);
        }
        self.report_checked();
        self.progress.end();
        self.projects.check_across_files();
        self.publish();
        if let Some(event) = self.until_event(Projects::check_branches) {
            return Some(event);
        }
        self.projects.share_index();
        self.report_checked();
        // A branch may use what seemed unused.
        self.projects.check_across_files();
        self.publish();
        if let Some(event) = self.until_event(Projects::analyze) {
            return Some(event);
        }
        self.publish();

        if let Some(watcher) = &mut self.watcher
            && let Err(error) = watcher.follow(self.projects.folders())
        {
            self.stop_watching(&error);
        }
        // What changed before its folder was watched has sent no event.
        let disk_changed = self.projects.refresh();
        if disk_changed {
            return Some(Event::DiskChanged);
        }
        self.events.recv().ok()
    }

    fn report_checked(&self) {
        (self.on_checked)(Checked {
            event_count: self.event_count,
            is_whole_project: self.projects.work_left() == 0,
            has_branches: !self.projects.has_due_branches(),
        });
    }

    /// An event cancels the work, which starts again after the next pause.
    fn until_event(&mut self, work: fn(&mut Projects, &(dyn Fn() -> bool + Sync))) -> Option<Event> {
        let inbox = Mutex::new(Inbox { events: &mut self.events, event: None });
        work(&mut self.projects, &|| inbox.lock().unwrap_or_else(PoisonError::into_inner).has_event());
        inbox.into_inner().unwrap_or_else(PoisonError::into_inner).event
    }

    fn publish(&mut self) {
        for notice in self.projects.notices() {
            self.publisher.show_notice(notice);
        }
        self.publisher.publish(self.projects.findings_to_show());
    }

    /// Gives the event that has cut it short, if one has.
    fn check_for_a_while(&mut self) -> Option<Event> {
        let started = Instant::now();
        let shared = Mutex::new(Round {
            inbox: Inbox { events: &mut self.events, event: None },
            progress: Some(&mut self.progress).filter(|_| self.client.shows_progress),
            last_report: started,
            files_left: self.projects.work_left(),
        });
        self.projects.check_due_units(&|| {
            let mut round = shared.lock().unwrap_or_else(PoisonError::into_inner);
            round.count_file();
            let goes_on = !round.inbox.has_event() && started.elapsed() < PUBLICATION_INTERVAL;
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        shared.into_inner().unwrap_or_else(PoisonError::into_inner).inbox.event
    }

    fn report_progress(&mut self) {
        let files_left = self.projects.work_left();
        if self.client.shows_progress && files_left > 0 {
            self.progress.report(files_left);
        }
    }

    /// A client asks again after an edit to a document, but cannot know that one to a header has changed its meaning.
    fn ask_for_refresh(&self) {
        if self.client.refreshes_semantic_tokens {
            transport::ask(LspRequestMethod::WorkspaceSemanticTokensRefresh, ());
        }
        if self.client.refreshes_inlay_hints {
            transport::ask(LspRequestMethod::WorkspaceInlayHintRefresh, ());
        }
    }

    fn stop_watching(&mut self, error: &WatchError) {
        self.watcher = None;
        let message = format!(
            "ctyck cannot watch for changes, and sees those of other programs only when a file is saved: {error}"
        );
        transport::show_message(MessageType::Error, message);
    }
}
