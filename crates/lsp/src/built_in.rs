//! Files for the headers that ctyck holds in itself, so that an editor can show the definition of `NULL`.

use std::cell::OnceCell;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// A header is written when an answer first leads into it, and all go when the server ends.
#[derive(Default)]
pub(crate) struct BuiltInHeaders {
    folder: OnceCell<Option<TempDir>>,
}

impl BuiltInHeaders {
    /// `None` if it cannot be written.
    pub fn file_for(&self, name: &Path, text: &[u8]) -> Option<PathBuf> {
        let folder = self.folder.get_or_init(|| TempDir::with_prefix("ctyck-include-").ok()).as_ref()?;
        let path = folder.path().join(name);
        if !path.exists() {
            fs::write(&path, text).ok()?;
        }
        Some(path)
    }
}
