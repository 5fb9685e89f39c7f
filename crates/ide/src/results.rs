//! What the checks have found, shared between the thread that checks and those that ask.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ctyck_diagnostics::Finding;

use crate::document::Document;
use crate::index::Snapshot;

/// No lock is held during a check.
#[derive(Default)]
pub struct Results {
    snapshot: Mutex<Arc<Snapshot>>,
    /// By the canonical path of each open document.
    findings: Mutex<HashMap<PathBuf, Arc<[Finding]>>>,
}

impl Results {
    /// Whether the document's flags are known, which is all that a probe needs.
    pub fn knows(&self, document: &Document) -> bool {
        lock(&self.snapshot).documents.contains_key(&document.path)
    }

    pub(crate) fn snapshot(&self) -> Arc<Snapshot> {
        lock(&self.snapshot).clone()
    }

    pub(crate) fn set_snapshot(&self, snapshot: Snapshot) {
        // The old one is freed after the lock is.
        let _old = std::mem::replace(&mut *lock(&self.snapshot), Arc::new(snapshot));
    }

    pub(crate) fn findings(&self, path: &Path) -> Arc<[Finding]> {
        lock(&self.findings).get(path).cloned().unwrap_or_default()
    }

    pub(crate) fn set_findings(&self, findings: HashMap<PathBuf, Arc<[Finding]>>) {
        *lock(&self.findings) = findings;
    }
}

/// Each write replaces a whole value, so a panic leaves nothing half done.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
