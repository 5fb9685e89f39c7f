//! Says when something has happened in a set of folders. What has changed is for the workspace to find out.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use ctyck_host::paths;
pub use notify::Error as WatchError;
use notify::{ErrorKind, Event, RecommendedWatcher, RecursiveMode, Watcher as _};

pub struct Watcher {
    inner: RecommendedWatcher,
    watched: BTreeSet<PathBuf>,
    interest: Arc<Mutex<Interest>>,
}

/// Canonical paths at which an event matters.
#[derive(Default)]
struct Interest {
    /// Any event in these.
    folders: BTreeSet<PathBuf>,
    /// The folders and links on the way to them, which may be moved or pointed elsewhere.
    steps: BTreeSet<PathBuf>,
}

impl Interest {
    fn has(&self, path: &Path) -> bool {
        self.steps.contains(path) || path.parent().is_none_or(|folder| self.folders.contains(folder))
    }
}

impl Watcher {
    pub fn new(wake: impl Fn() + Send + 'static) -> Result<Watcher, WatchError> {
        let interest = Arc::<Mutex<Interest>>::default();
        let shared = interest.clone();
        let matters = move |event: Event| {
            let interest = shared.lock().unwrap_or_else(PoisonError::into_inner);
            // The checks themselves open files.
            event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(|path| interest.has(path))
        };
        let inner = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // An error may stand for lost events.
            if event.map_or(true, &matters) {
                wake();
            }
        })?;
        Ok(Watcher { inner, watched: BTreeSet::new(), interest })
    }

    /// Takes absolute paths. Folders that are watched already are watched anew, since one may have been replaced.
    pub fn follow(&mut self, folders: BTreeSet<PathBuf>) -> Result<(), WatchError> {
        let interest = Interest {
            folders: folders.iter().filter_map(|folder| paths::resolve(folder)).collect(),
            steps: folders.iter().flat_map(|folder| paths::lookups(folder)).collect(),
        };
        let mut watched = interest.folders.clone();
        watched.extend(interest.steps.iter().filter_map(|step| step.parent()).map(Path::to_owned));
        *self.interest.lock().unwrap_or_else(PoisonError::into_inner) = interest;

        // On a Mac, each separate change would start the stream of events anew.
        let mut changes = self.inner.paths_mut();
        for gone in self.watched.difference(&watched) {
            _ = changes.remove(gone);
        }
        self.watched = watched;
        for folder in &self.watched {
            // The other errors are for a folder that has just gone or may not be listed, which has no changes to report.
            if let Err(error) = changes.add(folder, RecursiveMode::NonRecursive)
                && matches!(error.kind, ErrorKind::MaxFilesWatch)
            {
                return Err(error);
            }
        }
        changes.commit()
    }
}
