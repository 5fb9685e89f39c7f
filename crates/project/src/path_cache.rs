//! What has been made of files, by their paths. It does not see a file change.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::Error;

pub(crate) struct PathCache<T>(FxHashMap<PathBuf, T>);

impl<T> Default for PathCache<T> {
    fn default() -> Self {
        PathCache(FxHashMap::default())
    }
}

impl<T: Clone> PathCache<T> {
    pub fn get_or_read(&mut self, path: &Path, read: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        if !self.0.contains_key(path) {
            self.0.insert(path.to_owned(), read()?);
        }
        Ok(self.0[path].clone())
    }
}
