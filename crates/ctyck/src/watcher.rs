//! Says when something has happened in a set of folders. What has changed is for the workspace to find out.

use std::collections::BTreeSet;
use std::path::PathBuf;

use notify::{ErrorKind, Event, RecommendedWatcher, RecursiveMode, Watcher as _};

pub struct Watcher {
    inner: RecommendedWatcher,
    folders: BTreeSet<PathBuf>,
}

impl Watcher {
    pub fn new(wake: impl Fn() + Send + 'static) -> notify::Result<Watcher> {
        let inner = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // The checks themselves open files. An error may stand for lost events.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                wake();
            }
        })?;
        Ok(Watcher { inner, folders: BTreeSet::new() })
    }

    /// Folders that are watched already are watched anew, since one may have been removed and made again.
    pub fn follow(&mut self, folders: BTreeSet<PathBuf>) -> notify::Result<()> {
        for gone in self.folders.difference(&folders) {
            _ = self.inner.unwatch(gone);
        }
        self.folders = folders;
        self.folders.iter().try_for_each(|folder| match self.inner.watch(folder, RecursiveMode::NonRecursive) {
            Err(error) if matches!(error.kind, ErrorKind::MaxFilesWatch) => Err(error),
            // A folder that has just gone, or may not be listed, has no changes to tell of.
            _ => Ok(()),
        })
    }
}
