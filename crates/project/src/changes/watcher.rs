//! Says when something has happened in a set of folders. What has changed is for the workspace to find out.

use std::collections::BTreeSet;
use std::path::PathBuf;

pub use notify::Error as WatchError;
use notify::{ErrorKind, Event, RecommendedWatcher, RecursiveMode, Watcher as _};

pub struct Watcher {
    inner: RecommendedWatcher,
    folders: BTreeSet<PathBuf>,
}

impl Watcher {
    pub fn new(wake: impl Fn() + Send + 'static) -> Result<Watcher, WatchError> {
        let inner = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // The checks themselves open files. An error may stand for lost events.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                wake();
            }
        })?;
        Ok(Watcher { inner, folders: BTreeSet::new() })
    }

    /// Folders that are watched already are watched anew, since one may have been removed and made again.
    pub fn follow(&mut self, folders: BTreeSet<PathBuf>) -> Result<(), WatchError> {
        for gone in self.folders.difference(&folders) {
            _ = self.inner.unwatch(gone);
        }
        self.folders = folders;
        for folder in &self.folders {
            // The other errors are for a folder that has just gone or may not be listed, which has no changes to report.
            if let Err(error) = self.inner.watch(folder, RecursiveMode::NonRecursive)
                && matches!(error.kind, ErrorKind::MaxFilesWatch)
            {
                return Err(error);
            }
        }
        Ok(())
    }
}
