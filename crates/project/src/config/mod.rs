//! `ctyck.toml`: a project's settings, which every mode reads alike.
//!
//! It may come with a stranger's repository, so it holds only a compiler's flags and the names of files to read.

mod patterns;
mod reader;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_diagnostics::catalog::SETTINGS;
use ctyck_diagnostics::{Finding, Place, Severity};
use ctyck_host::paths;
use rustc_hash::FxHashMap;

use self::patterns::Patterns;
use crate::Error;
use crate::command_line::Argument;
use crate::path_cache::PathCache;

const FILE_NAME: &str = "ctyck.toml";

/// Which `ctyck.toml` applies to a file.
#[derive(Clone, Default)]
pub enum ConfigChoice {
    #[default]
    Nearest,
    File(PathBuf),
    None,
}

#[derive(Default)]
pub(crate) struct ConfigFile {
    /// Canonical. Its paths start here.
    pub folder: PathBuf,
    pub database: Option<NamedFile>,
    pub baseline: Option<NamedFile>,
    flags: Vec<Argument>,
    excluded: Patterns,
    overrides: Vec<Override>,
    /// Each name with its flags, in the order of the file.
    pub configurations: Vec<(String, Vec<Argument>)>,
    /// What its flags ask for that ctyck does not do.
    pub notices: Vec<String>,
    response_files: Vec<PathBuf>,
}

pub(crate) struct NamedFile {
    pub path: PathBuf,
    place: Place,
}

struct Override {
    files: Patterns,
    flags: Vec<Argument>,
}

impl NamedFile {
    /// An error that has no place of its own gets the one where the file is named.
    pub fn locate(&self, error: Error) -> Error {
        match error {
            Error::Database(_) => error,
            error => invalid(self.place.clone(), error.to_string()),
        }
    }
}

pub(crate) fn invalid(place: Place, message: String) -> Error {
    Error::Database(Box::new(Finding::new(SETTINGS, Severity::Error, place, message)))
}

/// The settings for one file.
pub(crate) struct FileSettings {
    pub config: Arc<ConfigFile>,
    /// From the configuration's folder, if it lies below.
    relative_path: Option<PathBuf>,
}

impl FileSettings {
    pub fn flags(&self, configuration: Option<&str>) -> impl Iterator<Item = &Argument> {
        let chosen = self.config.configurations.iter().find(|(name, _)| Some(&**name) == configuration);
        let overrides = self.config.overrides.iter().filter(|it| self.is_among(&it.files));
        self.config
            .flags
            .iter()
            .chain(overrides.flat_map(|it| &it.flags))
            .chain(chosen.into_iter().flat_map(|(_, flags)| flags))
    }

    pub fn is_excluded(&self) -> bool {
        self.is_among(&self.config.excluded)
    }

    fn is_among(&self, patterns: &Patterns) -> bool {
        self.relative_path.as_ref().is_some_and(|path| patterns.have(path))
    }
}

/// Each `ctyck.toml` that has been read, by its path.
pub(crate) type ConfigCache = PathCache<Arc<ConfigFile>>;

/// Finds the `ctyck.toml` files of one plan.
pub(crate) struct Configs<'r> {
    choice: &'r ConfigChoice,
    cache: &'r mut ConfigCache,
    /// By a folder's path as it was asked for: its canonical path.
    folders: FxHashMap<PathBuf, PathBuf>,
    by_folder: FxHashMap<PathBuf, Option<Arc<ConfigFile>>>,
    pub all: Vec<Arc<ConfigFile>>,
    /// The files that were read or looked for.
    pub sources: Vec<PathBuf>,
}

impl<'r> Configs<'r> {
    pub fn new(choice: &'r ConfigChoice, cache: &'r mut ConfigCache) -> Configs<'r> {
        Configs {
            choice,
            cache,
            folders: FxHashMap::default(),
            by_folder: FxHashMap::default(),
            all: Vec::new(),
            sources: Vec::new(),
        }
    }

    pub fn of_file(&mut self, path: &Path) -> Result<Option<FileSettings>, Error> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let folder = self.folders.entry(folder.to_owned()).or_insert_with(|| paths::canonical(folder)).clone();
        let Some(config) = self.of_folder(&folder)? else { return Ok(None) };
        let name = path.file_name().unwrap_or_default();
        let relative_path = folder.strip_prefix(&config.folder).ok().map(|below| below.join(name));
        Ok(Some(FileSettings { config, relative_path }))
    }

    /// `folder` is canonical.
    pub fn of_folder(&mut self, folder: &Path) -> Result<Option<Arc<ConfigFile>>, Error> {
        match (self.choice, self.all.first()) {
            (ConfigChoice::None, _) => return Ok(None),
            (ConfigChoice::File(_), Some(config)) => return Ok(Some(config.clone())),
            (ConfigChoice::File(path), None) => {
                self.sources.push(path.clone());
                return self.read(path).map(Some);
            }
            (ConfigChoice::Nearest, _) => {}
        }
        if let Some(known) = self.by_folder.get(folder) {
            return Ok(known.clone());
        }
        let path = folder.join(FILE_NAME);
        self.sources.push(path.clone());
        let config = match folder.parent() {
            _ if path.exists() => Some(self.read(&path)?),
            Some(parent) => self.of_folder(parent)?,
            None => None,
        };
        self.by_folder.insert(folder.to_owned(), config.clone());
        Ok(config)
    }

    fn read(&mut self, path: &Path) -> Result<Arc<ConfigFile>, Error> {
        let config = self.cache.get_or_read(path, || reader::read(path).map(Arc::new))?;
        self.sources.extend_from_slice(&config.response_files);
        self.all.push(config.clone());
        Ok(config)
    }
}
