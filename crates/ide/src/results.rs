//! What the checks have found, shared between the thread that checks and those that ask.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ctyck_diagnostics::{Finding, Place};
use ctyck_link::Summary;
use ctyck_source::Name;

use crate::references::References;

/// No lock is held during a check.
#[derive(Default)]
pub struct Results {
    /// By the canonical path of each open document.
    documents: Mutex<HashMap<PathBuf, DocumentResults>>,
    /// Of the units of their projects, which tell where each external name is defined.
    summaries: Mutex<Vec<Arc<Summary>>>,
}

#[derive(Default)]
struct DocumentResults {
    references: Arc<References>,
    /// The findings that have edits, or that a comment can silence.
    fixable: Arc<[Finding]>,
}

impl Results {
    pub(crate) fn references(&self, path: &Path) -> Option<Arc<References>> {
        Some(lock(&self.documents).get(path)?.references.clone())
    }

    pub(crate) fn set_references(&self, path: &Path, references: References) {
        lock(&self.documents).entry(path.to_owned()).or_default().references = Arc::new(references);
    }

    pub(crate) fn fixable(&self, path: &Path) -> Arc<[Finding]> {
        lock(&self.documents).get(path).map(|document| document.fixable.clone()).unwrap_or_default()
    }

    pub(crate) fn set_fixable(&self, path: &Path, fixable: Arc<[Finding]>) {
        lock(&self.documents).entry(path.to_owned()).or_default().fixable = fixable;
    }

    pub(crate) fn forget(&self, path: &Path) {
        lock(&self.documents).remove(path);
    }

    pub(crate) fn definition_of(&self, name: Name) -> Option<Place> {
        lock(&self.summaries).iter().find_map(|summary| summary.definition_of(name))
    }

    pub(crate) fn set_summaries(&self, summaries: Vec<Arc<Summary>>) {
        *lock(&self.summaries) = summaries;
    }
}

/// Each write replaces a whole value, so a panic leaves nothing half done.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
