//! The thread that checks: open documents at once, and the rest of their projects when nothing else waits.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use ctyck_ide::{Change, Document, Projects, Results};
use ctyck_project::{Request, WatchError, Watcher};
use ctyck_unit::with_large_stack;

use crate::publisher::{Publisher, Revision};

/// How long the editor must be quiet before work that nobody waits for begins.
const QUIET_PERIOD: Duration = Duration::from_millis(40);
/// How often that work shows what it has found so far.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

pub(crate) enum Event {
    Edited(Document, Revision),
    Closed(PathBuf),
    DiskChanged,
}

/// Starts the thread, and returns the way to send it events.
pub(crate) fn start(
    request: Request,
    roots: Vec<PathBuf>,
    results: Arc<Results>,
    publisher: Publisher,
) -> Sender<Event> {
    let (sender, events) = mpsc::channel();
    let wake = sender.clone();
    std::thread::spawn(move || {
        let projects = Projects::new(request, roots, results);
        let mut checks = Checks { events, projects, publisher, watcher: None };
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
}

impl Checks {
    fn run(&mut self) {
        let mut next = Some(Event::DiskChanged);
        while let Some(first) = next {
            let batch = self.batch_from(first);
            self.apply(batch);
            self.projects.check_open_documents();
            self.publish();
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
            match event {
                Event::Edited(document, revision) => {
                    self.publisher.note_edited(&document.path, revision);
                    changes.push(Change::Edited(document));
                }
                Event::Closed(path) => {
                    self.publisher.note_closed(&path);
                    changes.push(Change::Closed(path));
                }
                Event::DiskChanged => changes.push(Change::Disk),
            }
        }
        self.projects.apply(changes);
    }

    /// Checks the files that are not open, and then waits. `None` if no event can come any more.
    fn work_until_event(&mut self) -> Option<Event> {
        if let Ok(event) = self.events.recv_timeout(QUIET_PERIOD) {
            return Some(event);
        }
        let mut last_published = Instant::now();
        while self.projects.check_next_unit() {
            if let Ok(event) = self.events.try_recv() {
                return Some(event);
            }
            if last_published.elapsed() > PROGRESS_INTERVAL {
                self.publish();
                last_published = Instant::now();
            }
        }
        if self.projects.follow_includers() {
            return Some(Event::DiskChanged);
        }
        self.projects.check_across_files();
        self.publish();
        if let Some(event) = self.analyze_until_event() {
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

    /// An event cancels the analysis, which starts again after the next pause.
    fn analyze_until_event(&mut self) -> Option<Event> {
        let inbox = Mutex::new((&mut self.events, None));
        self.projects.analyze(&|| {
            let (events, event) = &mut *inbox.lock().expect("nothing panics while it is held");
            if event.is_none() {
                *event = events.try_recv().ok();
            }
            event.is_some()
        });
        inbox.into_inner().expect("nothing panics while it is held").1
    }

    fn publish(&mut self) {
        for notice in self.projects.notices() {
            self.publisher.show_notice(notice);
        }
        self.publisher.publish(self.projects.findings_to_show());
    }

    fn stop_watching(&mut self, error: &WatchError) {
        self.watcher = None;
        self.publisher.show_error(format!(
            "ctyck cannot watch for changes, and sees those of other programs only when a file is saved: {error}"
        ));
    }
}
