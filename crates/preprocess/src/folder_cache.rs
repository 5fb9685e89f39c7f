//! What each folder has under each header name, whatever path has led to the folder.
//!
//! A recursive build reaches one folder by a hundred relative paths, and most look-ups in it find nothing. Those need
//! neither a path nor the disk a second time.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use ctyck_host::paths;
use ctyck_source::Spelling;
use rustc_hash::FxHashMap;

use crate::Files;
use crate::files::Content;
use crate::headers::path_of_bytes;

/// Two paths with one id lead to one folder. The reverse need not hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RealFolder(u32);

/// It holds for one generation of [`Files`].
#[derive(Default)]
pub(crate) struct FolderCache {
    paths: Vec<PathBuf>,
    ids: FxHashMap<OsString, RealFolder>,
    /// By a header's name with its quotes or brackets.
    files: FxHashMap<(RealFolder, Spelling), Option<Content>>,
    /// Whether there can be anything below a subfolder.
    subfolders: FxHashMap<(RealFolder, &'static [u8]), bool>,
}

impl FolderCache {
    /// `None` if it is not known where the path leads.
    pub fn folder(&mut self, absolute: PathBuf) -> Option<RealFolder> {
        // Only the file system can tell where a `..` leads.
        let goes_up = absolute.components().any(|component| component == Component::ParentDir);
        let path = if goes_up { paths::resolve(&absolute)? } else { absolute };
        Some(*self.ids.entry(path.clone().into()).or_insert_with(|| {
            self.paths.push(path);
            RealFolder(self.paths.len() as u32 - 1)
        }))
    }

    /// The folder of the header that `name` has found in `folder`.
    pub fn folder_of(&mut self, folder: RealFolder, name: &Path) -> Option<RealFolder> {
        match name.parent().filter(|parent| !parent.as_os_str().is_empty()) {
            Some(parent) => self.folder(self.paths[folder.0 as usize].join(parent)),
            None => Some(folder),
        }
    }

    /// What is there, if that is known without a look at the header's own path.
    pub fn known(&mut self, folder: RealFolder, name: Spelling, files: &Files) -> Option<Option<Content>> {
        match self.files.get(&(folder, name)) {
            Some(known) => Some(known.clone()),
            None => (!self.may_have_subfolder(folder, name, files)).then_some(None),
        }
    }

    pub fn remember(&mut self, folder: RealFolder, name: Spelling, file: Option<Content>) {
        self.files.insert((folder, name), file);
    }

    /// One look answers for all of `<bits/…>`.
    fn may_have_subfolder(&mut self, folder: RealFolder, name: Spelling, files: &Files) -> bool {
        let name = &name.as_bytes()[1..];
        let Some(slash) = memchr::memchr(b'/', name) else { return true };
        let subfolder = &name[..slash];
        let path = || self.paths[folder.0 as usize].join(path_of_bytes(subfolder));
        *self.subfolders.entry((folder, subfolder)).or_insert_with(|| files.may_have_files_in(&path()))
    }
}
