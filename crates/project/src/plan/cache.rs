//! What several plans of one run read only once.

use std::fs::File;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use ctyck_preprocess::Files;

use super::commands::Commands;
use super::{Request, read_stream};
use crate::config::ConfigCache;
use crate::database::Database;
use crate::path_cache::PathCache;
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
    databases: PathCache<Rc<Commands>>,
    /// A pipe gives its text only once.
    streams: PathCache<Rc<[u8]>>,
}

#[derive(Default)]
pub(super) struct BaselineCache(PathCache<Arc<Baseline>>);

impl InputCache {
    pub fn database(&mut self, path: &Path, request: &Request, files: &Files) -> Result<Rc<Commands>, Error> {
        self.databases.get_or_read(path, || Commands::read(Database::open(path, files)?, request).map(Rc::new))
    }

    pub fn stream(&mut self, path: &Path) -> Result<Rc<[u8]>, Error> {
        let read = || File::open(path).and_then(read_stream).map(Rc::from).map_err(Error::opening(path));
        self.streams.get_or_read(path, read)
    }
}

impl BaselineCache {
    pub fn get(&mut self, path: &Path) -> Result<Arc<Baseline>, Error> {
        self.0.get_or_read(path, || Baseline::read(path).map(Arc::new))
    }
}
