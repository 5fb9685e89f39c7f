//! Tells which of the files that units depend on have changed on disk.
//!
//! Comparing what `stat` says covers every way to save, links, and folders that come and go, so a watcher of the
//! file system need only say when to look.

use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rustc_hash::FxHashMap;

use crate::paths;

/// A file's times come from a clock that may lag by this much.
pub const CLOCK_TICK: Duration = Duration::from_millis(12);

#[derive(Default)]
pub(super) struct Stamps {
    ids: FxHashMap<OsString, usize>,
    files: Vec<Tracked>,
}

struct Tracked {
    path: PathBuf,
    canonical: PathBuf,
    stamp: Stamp,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stamp {
    Missing,
    Present {
        inode: u64,
        size: u64,
        changed: SystemTime,
    },
    /// It may have changed after it was read.
    Doubtful,
}

impl Stamp {
    fn of(path: &Path) -> Stamp {
        path.metadata().ok().filter(|file| !file.is_dir()).map_or(Stamp::Missing, |file| {
            let changed = SystemTime::UNIX_EPOCH + Duration::new(file.ctime().max(0) as u64, file.ctime_nsec() as u32);
            Stamp::Present { inode: file.ino(), size: file.size(), changed }
        })
    }
}

impl Stamps {
    /// Gives the id of a file that was read after the time given, or with `None` of one that was not there.
    pub fn track(&mut self, path: &Path, read_after: Option<SystemTime>) -> usize {
        if let Some(&id) = self.ids.get(path.as_os_str()) {
            return id;
        }
        let stamp = read_after.map_or(Stamp::Missing, |read_after| match Stamp::of(path) {
            Stamp::Present { changed, .. } if changed + CLOCK_TICK > read_after => Stamp::Doubtful,
            stamp => stamp,
        });
        self.files.push(Tracked { path: path.to_owned(), canonical: paths::canonical(path), stamp });
        self.ids.insert(path.into(), self.files.len() - 1);
        self.files.len() - 1
    }

    /// The files that have changed since the last call.
    pub fn take_changed(&mut self) -> Vec<(usize, &Path)> {
        let changed = self.files.iter_mut().enumerate().filter_map(|(id, file)| {
            let stamp = Stamp::of(&file.path);
            (std::mem::replace(&mut file.stamp, stamp) != stamp).then(|| {
                file.canonical = paths::canonical(&file.path);
                (id, &*file.path)
            })
        });
        changed.collect()
    }

    /// Every path that leads to the file.
    pub fn paths_to(&self, canonical: &Path) -> Vec<(usize, &Path)> {
        let files = self.files.iter().enumerate();
        let same = files.filter(|(_, file)| file.canonical.as_os_str() == canonical.as_os_str());
        same.map(|(id, file)| (id, &*file.path)).collect()
    }

    /// The folders in which a change of these files would show, be they there or not.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().flat_map(|file| [&file.path, &file.canonical]).filter_map(|path| path.parent())
    }
}
