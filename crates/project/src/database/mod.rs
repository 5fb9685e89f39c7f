//! Reads `compile_commands.json` and `compile_flags.txt`.

mod compiler;

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_diagnostics::catalog::DATABASE;
use ctyck_diagnostics::{Finding, Place, Severity};
use ctyck_host::{os_string, paths};
use ctyck_preprocess::Files;
use ctyck_source::SourceFile;
use serde::Deserialize;
use serde_json::value::RawValue;

pub(crate) use self::compiler::{Compilers, split_command};
use crate::Error;

const FILE_NAMES: [&str; 2] = ["compile_commands.json", "compile_flags.txt"];

pub(crate) struct Database {
    pub path: PathBuf,
    pub contents: Contents,
}

pub(crate) enum Contents {
    Commands(Vec<Entry>),
    /// One command for every file below its directory. Its `file` is that directory too.
    Flags(Entry),
}

pub(crate) struct Entry {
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

/// Where a project in `folder` keeps its database.
pub fn default_database_folders(folder: &Path) -> [PathBuf; 2] {
    [folder.to_owned(), folder.join("build")]
}

/// The places of a folder's database, the preferred one first.
pub(crate) fn database_candidates(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let folders = default_database_folders(folder);
    FILE_NAMES.into_iter().flat_map(move |name| folders.clone().map(|folder| folder.join(name)))
}

/// The database in a folder, or in its `build`.
pub fn find_database(folder: &Path) -> Option<PathBuf> {
    database_candidates(folder).find(|path| path.is_file())
}

impl Database {
    /// `path` is a database, or a folder that has one.
    pub fn open(path: &Path, files: &Files) -> Result<Database, Error> {
        let not_found = || {
            let [commands, flags] = FILE_NAMES;
            Error::Usage(format!("no compile database in '{}': it has no {commands} and no {flags}", path.display()))
        };
        let path = if path.is_dir() { find_database(path).ok_or_else(not_found)? } else { path.to_owned() };
        let here = paths::here();
        let reader = EntryReader {
            file: files.read(&path).map_err(Error::opening(&path))?,
            shown_path: paths::shown(&here.join(&path), &here).into(),
            folder: paths::canonical(&path.with_file_name(".")),
        };
        let is_flag_list = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
        let contents =
            if is_flag_list { Contents::Flags(reader.flags()) } else { Contents::Commands(reader.entries()?) };
        Ok(Database { path, contents })
    }
}

struct EntryReader {
    file: Arc<SourceFile>,
    shown_path: Arc<Path>,
    /// Where the database's relative paths start.
    folder: PathBuf,
}

impl EntryReader {
    fn flags(&self) -> Entry {
        let lines = self.file.text().split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii);
        let mut words = vec![OsString::from("cc")];
        words.extend(lines.filter(|line| !line.is_empty()).map(|line| os_string::from_bytes(line.to_vec())));
        Entry { directory: self.folder.clone(), file: self.folder.clone(), words, place: self.place(0) }
    }

    fn entries(&self) -> Result<Vec<Entry>, Error> {
        let written: Vec<WrittenEntry> =
            serde_json::from_slice(self.file.text()).map_err(|error| self.json_error(&error))?;
        written.into_iter().map(|written| self.entry(written)).collect()
    }

    fn entry(&self, written: WrittenEntry) -> Result<Entry, Error> {
        let offset = written.file.get().as_ptr().addr() - self.file.text().as_ptr().addr();
        let Ok(name) = serde_json::from_str::<String>(written.file.get()) else {
            return Err(self.invalid(offset, "\"file\" is not a string"));
        };
        let words = match (written.arguments, written.command) {
            (Some(arguments), _) => arguments.into_iter().map(OsString::from).collect(),
            (None, Some(command)) => ctyck_host::command::split(&command)
                .ok_or_else(|| self.invalid(offset, "unterminated quote in this entry's \"command\""))?,
            (None, None) => return Err(self.invalid(offset, "this entry has neither \"arguments\" nor \"command\"")),
        };
        let directory = self.folder.join(&*written.directory);
        Ok(Entry { file: directory.join(name), directory, words, place: self.place(offset) })
    }

    fn json_error(&self, error: &serde_json::Error) -> Error {
        let text = self.file.text();
        // serde_json ends lines at LF alone.
        let lines_before = text.split_inclusive(|&byte| byte == b'\n').take(error.line().saturating_sub(1));
        let offset = lines_before.map(<[u8]>::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string();
        let reason = message.rsplit_once(" at line ").map_or(&*message, |(reason, _)| reason);
        self.invalid(offset.min(text.len()), reason)
    }

    fn invalid(&self, offset: usize, reason: &str) -> Error {
        let message = format!("invalid compile database: {reason}");
        Error::Database(Box::new(Finding::new(DATABASE, Severity::Error, self.place(offset), message)))
    }

    fn place(&self, offset: usize) -> Place {
        Place::in_file(self.shown_path.clone(), self.file.clone(), offset as u32)
    }
}
