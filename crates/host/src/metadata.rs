//! What the file system knows of a file, beside its contents.

use std::ffi::OsString;
use std::fs::{File, Metadata};
use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::paths;

/// A file's timestamps come from a clock that may lag by this much.
pub const CLOCK_TICK: Duration = Duration::from_millis(if cfg!(windows) { 20 } else { 12 });

/// Changes when a file is written or replaced.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FileVersion {
    device: u64,
    inode: u64,
    size: u64,
    pub changed_at: SystemTime,
}

impl FileVersion {
    /// Uses the time of the last status change, which no program can set back.
    #[cfg(unix)]
    pub fn of(metadata: &Metadata) -> FileVersion {
        use std::os::unix::fs::MetadataExt;

        let since_epoch = Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32);
        FileVersion {
            device: metadata.dev(),
            inode: metadata.ino(),
            size: metadata.len(),
            changed_at: SystemTime::UNIX_EPOCH + since_epoch,
        }
    }

    #[cfg(not(unix))]
    pub fn of(metadata: &Metadata) -> FileVersion {
        let changed_at = metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH);
        // A copy keeps the time of the last change, but not that of the creation.
        let created = metadata.created().ok().and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
        FileVersion {
            device: 0,
            inode: created.unwrap_or_default().as_nanos() as u64,
            size: metadata.len(),
            changed_at,
        }
    }
}

/// Tells a file from all others, even from its copies, whatever path led to it.
#[derive(PartialEq, Eq, Hash)]
pub struct FileIdentity {
    name: OsString,
    version: FileVersion,
}

impl FileIdentity {
    pub fn of(path: &Path, metadata: &Metadata) -> FileIdentity {
        // Without an inode's number, two files that were made in one tick of the clock can have one version.
        let name = if cfg!(unix) { paths::name_key(path).into_owned() } else { paths::canonical(path).into() };
        FileIdentity { name, version: FileVersion::of(metadata) }
    }
}

/// A failure is ignored: only root may give a file away, and anyone else most often owns the original already.
#[cfg(unix)]
pub fn copy_owner(original: &Metadata, copy: &File) {
    use std::os::unix::fs::{MetadataExt, fchown};

    _ = fchown(copy, Some(original.uid()), Some(original.gid()));
}

#[cfg(not(unix))]
pub fn copy_owner(_: &Metadata, _: &File) {}

/// Whether the file has another name, which a rename over this one would part it from.
#[cfg(unix)]
pub fn has_hard_links(path: &Path) -> io::Result<bool> {
    Ok(std::os::unix::fs::MetadataExt::nlink(&path.metadata()?) > 1)
}

#[cfg(windows)]
pub fn has_hard_links(path: &Path) -> io::Result<bool> {
    Ok(winapi_util::file::information(File::open(path)?)?.number_of_links() > 1)
}

#[cfg(not(any(unix, windows)))]
pub fn has_hard_links(_: &Path) -> io::Result<bool> {
    Ok(false)
}
