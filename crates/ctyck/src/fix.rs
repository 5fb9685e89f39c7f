//! `--fix`: writes the certain fixes into the user's files.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use ctyck_diagnostics::{Edit, Finding};
use ctyck_host::metadata::copy_owner;
use ctyck_host::paths;
use ctyck_preprocess::Files;
use tempfile::NamedTempFile;

use crate::failure::say;
use crate::report::counted;

/// One fix can uncover the next: a name that is misspelled twice is reported once.
pub const MAX_ROUNDS: usize = 10;

/// What has been done to each file, by the path that is shown.
#[derive(Default)]
pub struct Fixes {
    applied: BTreeMap<Arc<Path>, usize>,
    refused: BTreeMap<Arc<Path>, io::Error>,
}

impl Fixes {
    /// Returns whether any file changed.
    pub fn apply(&mut self, findings: &[Finding]) -> bool {
        let mut by_file = BTreeMap::<_, Vec<&[Edit]>>::new();
        for Finding { edits, .. } in findings {
            let Some(Edit { place: first, .. }) = edits.first() else { continue };
            let is_in_one_file = edits.iter().all(|edit| edit.place.path == first.path);
            if is_in_one_file && !paths::is_pseudo(&first.path) {
                by_file.entry(paths::canonical(&first.path)).or_default().push(edits);
            }
        }
        let mut has_changed = false;
        for (path, fixes) in by_file {
            let shown = fixes[0][0].place.path.clone();
            match fix_file(&path, &fixes) {
                Ok(count) => {
                    *self.applied.entry(shown).or_default() += count;
                    has_changed = true;
                }
                Err(error) => _ = self.refused.insert(shown, error),
            }
        }
        has_changed
    }

    pub fn report(&self) {
        for (path, &count) in &self.applied {
            say(&format!("ctyck: fixed {} in {}", counted(count, "finding"), path.display()));
        }
        for (path, error) in &self.refused {
            say(&format!("ctyck: cannot fix {}: {error}", path.display()));
        }
    }
}

/// Returns the number of fixes applied.
fn fix_file(path: &Path, fixes: &[&[Edit]]) -> io::Result<usize> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() || metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let saved = fs::read(path)?;
    let file = Files::decode(saved.clone());
    let text = file.text();
    if fixes.iter().any(|edits| edits[0].place.file_text() != text) {
        return Err(io::Error::other("it has changed since it was checked"));
    }
    if encoded_like(&saved, text) != saved {
        return Err(io::Error::other("it is not valid in its encoding"));
    }
    let (edits, count) = without_overlaps(fixes);
    let mut temporary = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    temporary.write_all(&encoded_like(&saved, &edited(text, &edits)))?;
    copy_owner(&metadata, temporary.as_file());
    temporary.as_file().set_permissions(metadata.permissions())?;
    temporary.as_file().sync_all()?;
    temporary.persist(path)?;
    Ok(count)
}

/// A fix is taken whole or not at all. Returns the edits in the order of the text, and how many fixes they are.
fn without_overlaps<'e>(fixes: &[&'e [Edit]]) -> (Vec<&'e Edit>, usize) {
    let mut taken = BTreeMap::<usize, &Edit>::new();
    let mut count = 0;
    for &edits in fixes {
        let is_free = |edit: &Edit| {
            let range = edit.place.range();
            let last_before_end = taken.range(..range.end.max(range.start + 1)).next_back();
            last_before_end.is_none_or(|(&start, other)| start < range.start && other.place.range().end <= range.start)
        };
        if edits.iter().all(is_free) {
            taken.extend(edits.iter().map(|edit| (edit.place.range().start, edit)));
            count += 1;
        }
    }
    (taken.into_values().collect(), count)
}

fn edited(text: &[u8], edits: &[&Edit]) -> Vec<u8> {
    let first_line_end = text.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
    let line_end = match &text[first_line_end.unwrap_or(0)..] {
        [b'\r', b'\n', ..] => "\r\n",
        [b'\r', ..] => "\r",
        _ => "\n",
    };
    let mut result = Vec::with_capacity(text.len());
    let mut done = 0;
    for edit in edits {
        result.extend(&text[done..edit.place.range().start.max(done)]);
        result.extend(edit.replacement.replace('\n', line_end).bytes());
        done = done.max(edit.place.range().end);
    }
    result.extend(&text[done..]);
    result
}

/// `text` with the byte order mark, and in the encoding, that `saved` has.
fn encoded_like(saved: &[u8], text: &[u8]) -> Vec<u8> {
    let utf16 = |bytes_of: fn(u16) -> [u8; 2]| {
        [0xfeff].into_iter().chain(String::from_utf8_lossy(text).encode_utf16()).flat_map(bytes_of).collect()
    };
    match saved {
        [0xff, 0xfe, ..] => utf16(u16::to_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::to_be_bytes),
        [0xef, 0xbb, 0xbf, ..] => [&saved[..3], text].concat(),
        _ => text.to_vec(),
    }
}
