//! Reads `compile_commands.json` and `compile_flags.txt`.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_diagnostics::catalog::DATABASE;
use ctyck_diagnostics::{Finding, Place, Severity};
use ctyck_preprocess::Files;
use ctyck_source::SourceFile;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::arguments::shell_words;
use crate::{Error, paths};

pub const NAMES: [&str; 2] = ["compile_commands.json", "compile_flags.txt"];

pub struct Database {
    pub path: PathBuf,
    pub(super) contents: Contents,
}

pub(super) enum Contents {
    Commands(Vec<Entry>),
    /// One command for every file below its directory. Its `file` is that directory too.
    Flags(Entry),
}

pub(super) struct Entry {
    /// Absolute, as is `file`.
    pub directory: PathBuf,
    pub file: PathBuf,
    /// The compiler first.
    pub words: Vec<OsString>,
    pub place: Place,
}

#[derive(Deserialize)]
#[serde(expecting = "an entry with \"directory\", \"file\", and \"arguments\" or \"command\"")]
struct WrittenEntry<'a> {
    #[serde(borrow)]
    directory: Cow<'a, str>,
    /// Kept as written, to know its place.
    #[serde(borrow)]
    file: &'a RawValue,
    arguments: Option<Vec<String>>,
    command: Option<String>,
}

impl Database {
    /// The database in a folder, or in its `build`.
    pub fn find_in(folder: &Path) -> Option<PathBuf> {
        let candidates = NAMES.iter().flat_map(|name| [folder.join(name), folder.join("build").join(name)]);
        candidates.into_iter().find(|path| path.is_file())
    }

    /// `path` is a database, or a folder that has one.
    pub(super) fn open(path: &Path, files: &Files) -> Result<Database, Error> {
        let none = || Error::Usage(format!("'{}' has no {} and no {}", path.display(), NAMES[0], NAMES[1]));
        let path = if path.is_dir() { Database::find_in(path).ok_or_else(none)? } else { path.to_owned() };
        let file = files.read(&path).map_err(Error::opening(&path))?;
        let folder = paths::canonical(&path.with_file_name("."));
        let shown = Arc::<Path>::from(paths::shown(&paths::here().join(&path), &paths::here()));
        let place_at = |offset: usize| Place::in_file(shown.clone(), file.clone(), offset as u32);
        let contents = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt")) {
            let lines = file.text().split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii);
            let flags = lines.filter(|line| !line.is_empty()).map(|line| OsStr::from_bytes(line).to_owned());
            let words = [OsString::from("cc")].into_iter().chain(flags).collect();
            Contents::Flags(Entry { directory: folder.clone(), file: folder, words, place: place_at(0) })
        } else {
            let broken = |(offset, message)| Error::Database(Box::new(fault(place_at(offset), message)));
            Contents::Commands(entries(&file, &folder, &place_at).map_err(broken)?)
        };
        Ok(Database { path, contents })
    }
}

pub(super) fn fault(place: Place, message: String) -> Finding {
    Finding::new(DATABASE, Severity::Error, place, message)
}

/// An error has the offset of what is broken.
fn entries(file: &SourceFile, folder: &Path, place_at: &dyn Fn(usize) -> Place) -> Result<Vec<Entry>, (usize, String)> {
    let broken = |offset, what: &str| (offset, format!("the compile database is broken: {what}"));
    let written: Vec<WrittenEntry> = serde_json::from_slice(file.text()).map_err(|error| {
        // serde_json ends lines at LF alone.
        let lines = file.text().split_inclusive(|&byte| byte == b'\n').take(error.line().saturating_sub(1));
        let offset = lines.map(<[u8]>::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string();
        broken(offset.min(file.text().len()), message.rsplit_once(" at line ").map_or(&message, |(what, _)| what))
    })?;
    let entry = |written: WrittenEntry| {
        let offset = written.file.get().as_ptr().addr() - file.text().as_ptr().addr();
        let name: String =
            serde_json::from_str(written.file.get()).map_err(|_| broken(offset, "\"file\" is not a string"))?;
        let words = match (written.arguments, written.command) {
            (Some(arguments), _) => arguments.into_iter().map(OsString::from).collect(),
            (None, Some(command)) => shell_words(command.as_bytes())
                .ok_or_else(|| broken(offset, "a quote in this entry's \"command\" is not closed"))?,
            (None, None) => return Err(broken(offset, "this entry has neither \"arguments\" nor \"command\"")),
        };
        let directory = folder.join(&*written.directory);
        Ok(Entry { file: directory.join(name), directory, words, place: place_at(offset) })
    };
    written.into_iter().map(entry).collect()
}
