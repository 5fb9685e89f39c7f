//! Tells which of the files that units depend on have changed on disk.
//!
//! Comparing what `stat` says covers every way to save, links, and folders that come and go, so a watcher of the
//! file system need only say when to look.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ctyck_host::metadata::{CLOCK_TICK, FileVersion};
use ctyck_host::paths;
use rustc_hash::FxHashMap;

/// Stands for one path that is tracked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PathId(usize);

#[derive(Default)]
pub(super) struct Stamps {
    ids: FxHashMap<OsString, PathId>,
    files: Vec<TrackedFile>,
}

struct TrackedFile {
    path: PathBuf,
    canonical: PathBuf,
    /// If it is a link, what that points at, and so on.
    link_targets: Vec<PathBuf>,
    stamp: Stamp,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stamp {
    Missing,
    Present(FileVersion),
    /// It may have changed after it was read.
    Unknown,
}

impl Stamp {
    fn of(path: &Path) -> Stamp {
        match path.metadata() {
            Ok(metadata) if !metadata.is_dir() => Stamp::Present(FileVersion::of(&metadata)),
            _ => Stamp::Missing,
        }
    }
}

impl Stamps {
    /// Tracks a file that was read after the time given.
    pub fn track_read(&mut self, path: &Path, read_after: SystemTime) -> PathId {
        self.track(path, || match Stamp::of(path) {
            Stamp::Present(version) if version.changed_at + CLOCK_TICK > read_after => Stamp::Unknown,
            stamp => stamp,
        })
    }

    /// Tracks a file that was looked for and not found.
    pub fn track_missing(&mut self, path: &Path) -> PathId {
        self.track(path, || Stamp::Missing)
    }

    fn track(&mut self, path: &Path, first_stamp: impl FnOnce() -> Stamp) -> PathId {
        if let Some(&id) = self.ids.get(path.as_os_str()) {
            return id;
        }
        let id = PathId(self.files.len());
        let stamp = first_stamp();
        self.files.push(TrackedFile {
            path: path.to_owned(),
            canonical: paths::canonical(path),
            link_targets: link_targets(path),
            stamp,
        });
        self.ids.insert(path.into(), id);
        id
    }

    pub fn path(&self, id: PathId) -> &Path {
        &self.files[id.0].path
    }

    /// The files that have changed since the last call.
    pub fn take_changed(&mut self) -> Vec<PathId> {
        let mut changed = Vec::new();
        for (index, file) in self.files.iter_mut().enumerate() {
            let stamp = Stamp::of(&file.path);
            if stamp != file.stamp {
                file.stamp = stamp;
                file.canonical = paths::canonical(&file.path);
                file.link_targets = link_targets(&file.path);
                changed.push(PathId(index));
            }
        }
        changed
    }

    /// Every path that leads to the file.
    pub fn paths_to(&self, canonical: &Path) -> Vec<PathId> {
        let leads_there = |&index: &usize| self.files[index].canonical.as_os_str() == canonical.as_os_str();
        (0..self.files.len()).filter(leads_there).map(PathId).collect()
    }

    /// The folders in which a change of these files would show, whether they exist or not.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().flat_map(|file| file.link_targets.iter().chain([&file.path])).filter_map(|path| path.parent())
    }
}

fn link_targets(path: &Path) -> Vec<PathBuf> {
    let target_of = |link: &Path| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(target_of(path), |link| target_of(link)).take(paths::MAX_LINKS).collect()
}
