//! A file that is open in the editor.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_host::paths;

#[derive(Clone)]
pub struct Document {
    /// Canonical.
    pub path: PathBuf,
    pub text: Arc<String>,
}

impl Document {
    pub fn new(path: &Path, text: String) -> Document {
        Document { path: paths::canonical(path), text: text.into() }
    }

    /// A check does not see the byte order mark, so its offsets are less by this.
    pub(crate) fn mark_len(&self) -> usize {
        if self.text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 }
    }

    /// The text as a check sees it.
    pub(crate) fn checked_text(&self) -> &[u8] {
        &self.text.as_bytes()[self.mark_len()..]
    }

    /// A buffer that was never saved is checked as a C file in the working directory.
    pub fn untitled(name: &str, text: String) -> Document {
        let file_name = format!("{}.c", name.replace('/', "-"));
        Document::new(Path::new(&file_name), text)
    }
}
