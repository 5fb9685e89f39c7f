//! What several plans of one run read only once.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use ctyck_preprocess::Files;
use rustc_hash::FxHashMap;

use super::commands::Commands;
use super::{Request, read_stream};
use crate::config::ConfigCache;
use crate::database::Database;
use crate::{Baseline, Error};

/// The requests that share one must have the same flags and allowed compilers. It does not see a file change.
#[derive(Default)]
pub struct PlanCache {
    pub(super) configs: ConfigCache,
    pub(super) inputs: InputCache,
    pub(super) baselines: BaselineCache,
}

#[derive(Default)]
pub(super) struct InputCache {
    databases: FxHashMap<PathBuf, Rc<Commands>>,
    /// A pipe gives its text only once.
    streams: FxHashMap<PathBuf, Rc<[u8]>>,
}

#[derive(Default)]
pub(super) struct BaselineCache(FxHashMap<PathBuf, Arc<Baseline>>);

impl InputCache {
    pub fn database(&mut self, path: &Path, request: &Request, files: &Files) -> Result<Rc<Commands>, Error> {
        cached(&mut self.databases, path, || Commands::read(Database::open(path, files)?, request).map(Rc::new))
    }

    pub fn stream(&mut self, path: &Path) -> Result<Rc<[u8]>, Error> {
        let read = || File::open(path).and_then(read_stream).map(Rc::from).map_err(Error::opening(path));
        cached(&mut self.streams, path, read)
    }
}

impl BaselineCache {
    pub fn get(&mut self, path: &Path) -> Result<Arc<Baseline>, Error> {
        cached(&mut self.0, path, || Baseline::read(path).map(Arc::new))
    }
}

fn cached<T: Clone>(
    known: &mut FxHashMap<PathBuf, T>,
    path: &Path,
    read: impl FnOnce() -> Result<T, Error>,
) -> Result<T, Error> {
    if !known.contains_key(path) {
        known.insert(path.to_owned(), read()?);
    }
    Ok(known[path].clone())
}
