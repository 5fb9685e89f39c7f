//! The cache of files, which threads share.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::time::SystemTime;

use ctyck_host::metadata::FileIdentity;
use ctyck_host::paths;
use ctyck_source::SourceFile;
use ctyck_target::{Family, Target};
use encoding_rs_io::DecodeReaderBytesBuilder;
use rustc_hash::FxHashMap;

use crate::SearchConfig;
use crate::toolchain::Toolchain;

/// What has been read from disk, what was not there, and what editors hold unsaved.
#[derive(Default)]
pub struct Files {
    headers: Mutex<FxHashMap<OsString, CachedFile>>,
    /// So that all paths to a header lead to one copy of its text, which is read once.
    texts: Mutex<FxHashMap<FileIdentity, KnownText>>,
    overlays: Mutex<FxHashMap<PathBuf, Overlay>>,
    toolchains: Mutex<FxHashMap<ToolchainKey, Arc<Toolchain>>>,
    generation: AtomicU64,
    /// Those that changed no look-up.
    quiet_edits: AtomicU64,
    working_directory: OnceLock<PathBuf>,
}

type ToolchainKey = (&'static str, Family, Option<PathBuf>, Option<u32>);

/// `Ok(None)` if it is not there.
pub(crate) type CachedFile = Result<Option<Content>, Arc<io::Error>>;

struct Overlay {
    file: Arc<SourceFile>,
    /// It has been read as a header.
    is_included: bool,
}

struct KnownText {
    file: Weak<SourceFile>,
    /// Of the cache, when it was last read. A write within one tick of the clock may leave the identity as it was.
    generation: u64,
}

#[derive(Clone)]
pub(crate) struct Content {
    pub file: Arc<SourceFile>,
    pub modified: Option<SystemTime>,
}

impl Content {
    pub fn of_text(text: &[u8]) -> Content {
        Content { file: Arc::new(SourceFile::new(text.to_vec())), modified: None }
    }

    pub fn has_text_of(&self, other: &Content) -> bool {
        Arc::ptr_eq(&self.file, &other.file) || self.file.text() == other.file.text()
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Files {
    /// The size of the largest source file.
    pub const MAX_BYTES: usize = 256 << 20;

    /// Reads a main file, which is not kept. Refuses folders, devices and pipes.
    pub fn read(&self, path: &Path) -> io::Result<Arc<SourceFile>> {
        let overlay = self.with_overlay(path, |overlay| overlay.file.clone());
        overlay.map_or_else(|| read_source(path, &regular_file(path)?), Ok)
    }

    /// Whether an editor holds the file.
    pub fn has_overlay(&self, path: &Path) -> bool {
        self.with_overlay(path, |_| ()).is_some()
    }

    fn with_overlay<T>(&self, path: &Path, work: impl FnOnce(&mut Overlay) -> T) -> Option<T> {
        let mut overlays = locked(&self.overlays);
        if overlays.is_empty() {
            return None;
        }
        let absolute = self.absolute(path);
        let key = if overlays.contains_key(&absolute) { absolute } else { paths::canonical(path) };
        overlays.get_mut(&key).map(work)
    }

    /// Makes a file of bytes from elsewhere, such as standard input. UTF-16 is known by its byte order mark.
    pub fn decode(mut bytes: Vec<u8>) -> Arc<SourceFile> {
        if let [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = bytes[..] {
            let mut decoded = Vec::new();
            let mut reader = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(&bytes[..]);
            reader.read_to_end(&mut decoded).expect("reading memory cannot fail");
            bytes = decoded;
        }
        Arc::new(SourceFile::new(bytes))
    }

    pub(crate) fn header(&self, path: &Path) -> CachedFile {
        if let Some(cached) = locked(&self.headers).get(path.as_os_str()) {
            return cached.clone();
        }
        let generation = self.generation();
        let read = match self.read_header(path, generation) {
            Ok(content) => Ok(Some(content)),
            Err(error) if is_absence(&error) => Ok(None),
            Err(error) => Err(Arc::new(error)),
        };
        let mut headers = locked(&self.headers);
        // What was read while a file changed may be stale already.
        if generation != self.generation() {
            return read;
        }
        headers.entry(path.into()).or_insert(read).clone()
    }

    pub(crate) fn may_have_files_in(&self, folder: &Path) -> bool {
        let is_absent = || std::fs::metadata(folder).is_err_and(|error| is_absence(&error));
        !locked(&self.overlays).is_empty() || !is_absent()
    }

    /// Gives the same text as under another path, if it has been read there.
    fn read_header(&self, path: &Path, generation: u64) -> io::Result<Content> {
        let include = |overlay: &mut Overlay| {
            overlay.is_included = true;
            overlay.file.clone()
        };
        if let Some(file) = self.with_overlay(path, include) {
            return Ok(Content { file, modified: None });
        }
        let metadata = regular_file(path)?;
        let modified = metadata.modified().ok();
        let identity = FileIdentity::of(path, &metadata);
        let is_current = |known: &&KnownText| known.generation == generation;
        if let Some(file) = locked(&self.texts).get(&identity).filter(is_current).and_then(|it| it.file.upgrade()) {
            return Ok(Content { file, modified });
        }
        let read = read_source(path, &metadata)?;
        let mut texts = locked(&self.texts);
        let known = texts.get(&identity).and_then(|known| known.file.upgrade());
        let file = known.filter(|known| known.text() == read.text()).unwrap_or(read);
        texts.insert(identity, KnownText { file: Arc::downgrade(&file), generation });
        Ok(Content { file, modified })
    }

    /// Puts an editor's unsaved text in the place of a file, or with `None` takes it away.
    pub fn set_overlay(&self, path: &Path, text: Option<Vec<u8>>) {
        // A link may lead to it under any name.
        let is_link_to_it =
            |known: &Path| known.is_symlink() && paths::resolve(known).is_some_and(|target| target == path);

        let is_set = text.is_some();
        let old = match text {
            Some(text) => locked(&self.overlays)
                .insert(self.absolute(path), Overlay { file: Files::decode(text), is_included: false }),
            None => locked(&self.overlays).remove(&self.absolute(path)),
        };
        if is_set && old.as_ref().is_some_and(|old| !old.is_included) {
            self.quiet_edits.fetch_add(1, Ordering::SeqCst);
            return;
        }
        locked(&self.headers).retain(|known, cached| match (cached, &old) {
            (Ok(Some(content)), Some(old)) => !Arc::ptr_eq(&content.file, &old.file),
            (Ok(Some(_)), None) => !is_link_to_it(known.as_ref()),
            _ => true,
        });
        // While one overlay follows another, all that led to the old one is gone already.
        if is_set && old.is_some() {
            self.generation.fetch_add(1, Ordering::SeqCst);
        } else {
            self.invalidate(path);
        }
    }

    /// Forgets what is known of a file or folder that has changed, appeared or gone.
    pub fn invalidate(&self, path: &Path) {
        let changed = self.absolute(path);
        // A link in a path's folders leaves its last name as it is.
        self.forget(|known| paths::have_same_name(known, &changed) || self.absolute(known).starts_with(&changed));
    }

    pub fn invalidate_all(&self) {
        self.forget(|_| true);
    }

    fn forget(&self, is_changed: impl Fn(&Path) -> bool) {
        let mut headers = locked(&self.headers);
        headers.retain(|known, _| !is_changed(known.as_ref()));
        locked(&self.texts).retain(|_, text| text.file.strong_count() > 0);
        self.generation.fetch_add(1, Ordering::SeqCst);
    }

    /// Changes whenever a look-up may have a new result.
    pub(crate) fn generation(&self) -> u64 {
        self.generation.load(Ordering::SeqCst)
    }

    /// Changes whenever a file does.
    pub fn revision(&self) -> u64 {
        self.generation() + self.quiet_edits.load(Ordering::SeqCst)
    }

    /// Without `.`. A `..` stays, since a link may come before it.
    pub(crate) fn absolute(&self, path: &Path) -> PathBuf {
        let here = self.working_directory.get_or_init(paths::here);
        here.join(path).components().collect()
    }

    /// The major, minor and patch level of the compiler that is imitated.
    pub fn compiler_version(&self, target: &Target, search: &SearchConfig) -> [u32; 3] {
        self.toolchain(target, search).version
    }

    pub(crate) fn toolchain(&self, target: &Target, search: &SearchConfig) -> Arc<Toolchain> {
        let key = (target.name, target.compiler, search.compiler_prefix.clone(), search.compiler_version);
        locked(&self.toolchains).entry(key).or_insert_with(|| Arc::new(Toolchain::find(target, search))).clone()
    }
}

/// A folder with a header's name does not end the search for that header.
pub(crate) fn is_absence(error: &io::Error) -> bool {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory => true,
        // Windows allows no `<` in a name, and the folder of the embedded headers has one.
        ErrorKind::InvalidFilename => cfg!(windows),
        _ => false,
    }
}

/// Asks before anything is opened, since opening a pipe can block.
pub(crate) fn regular_file(path: &Path) -> io::Result<std::fs::Metadata> {
    let metadata = std::fs::metadata(path)?;
    match metadata.file_type() {
        kind if kind.is_file() => Ok(metadata),
        kind if kind.is_dir() => Err(ErrorKind::IsADirectory.into()),
        _ => Err(io::Error::other("it is a device or a pipe, and only regular files are read")),
    }
}

fn read_source(path: &Path, metadata: &std::fs::Metadata) -> io::Result<Arc<SourceFile>> {
    if metadata.len() > Files::MAX_BYTES as u64 {
        let message = format!("the file is larger than the limit of {} MiB", Files::MAX_BYTES >> 20);
        return Err(io::Error::new(ErrorKind::FileTooLarge, message));
    }
    Ok(Files::decode(read_start(path, metadata.len() as usize)?))
}

/// The first `len` bytes, or fewer if the file has shrunk.
pub(crate) fn read_start(path: &Path, len: usize) -> io::Result<Vec<u8>> {
    let mut file = std::fs::File::open(path)?;
    let mut bytes = vec![0; len + SourceFile::PADDING];
    ctyck_host::heap::prefer_huge_pages_in(&mut bytes);
    let mut filled = 0;
    while filled < len {
        match file.read(&mut bytes[filled..len])? {
            0 => break,
            count => filled += count,
        }
    }
    bytes.truncate(filled);
    Ok(bytes)
}
