//! Searching a folder.

use walkdir::{DirEntry, WalkDir};

/// Without those whose names start with a dot, and all below them.
pub fn visible_entries(walk: WalkDir) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    walk.into_iter().filter_entry(is_visible)
}
