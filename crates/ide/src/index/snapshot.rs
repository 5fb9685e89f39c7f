//! The indexes of all units at one moment.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ctyck_index::{Chunk, UnitIndex};
use ctyck_unit::Job;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(crate) struct Snapshot {
    pub units: Vec<Arc<UnitIndex>>,
    /// For each of those that is a *trial*, the unit that it checks again, under flags that reach a left-out branch.
    pub trials: FxHashMap<u32, u32>,
    /// By canonical path.
    pub documents: HashMap<PathBuf, CheckedDocument>,
    /// The canonical paths of the folders that the editor has open.
    pub roots: Vec<PathBuf>,
    /// Changes whenever a file may have changed on disk.
    pub disk_generation: u64,
    pub chunks: OnceLock<Vec<SharedChunk>>,
}

pub(crate) struct CheckedDocument {
    /// `None` if it is not C.
    pub job: Option<Job>,
    /// The units that are checked for its sake, and then their trials of the branches that the build leaves out. While it
    /// has a syntax error, the last unit without one comes after them.
    pub units: Vec<usize>,
    pub has_syntax_error: bool,
}

pub(crate) struct SharedChunk {
    pub chunk: Arc<Chunk>,
    pub units: Vec<u32>,
}

impl Snapshot {
    /// Trials come after all other units, so that a name which the build reads keeps the meaning that it has there.
    pub fn add_trial(&mut self, index: Arc<UnitIndex>, of_unit: usize, subject: &Path) {
        if let Some(document) = self.documents.get_mut(subject) {
            document.units.push(self.units.len());
        }
        self.trials.insert(self.units.len() as u32, of_unit as u32);
        self.units.push(index);
    }

    /// Whether no unit of the build has the chunk.
    pub fn is_of_trial(&self, shared: &SharedChunk) -> bool {
        self.trials.contains_key(&shared.units[0])
    }

    /// Each chunk once. Most snapshots are replaced before anyone asks.
    pub fn chunks(&self) -> &[SharedChunk] {
        self.chunks.get_or_init(|| {
            let mut all = Vec::new();
            let mut positions = FxHashMap::default();
            for (unit, number) in self.units.iter().zip(0..) {
                for chunk in &unit.chunks {
                    let position = *positions.entry(Arc::as_ptr(chunk)).or_insert_with(|| {
                        all.push(SharedChunk { chunk: chunk.clone(), units: Vec::new() });
                        all.len() - 1
                    });
                    all[position].units.push(number);
                }
            }
            all
        })
    }
}
