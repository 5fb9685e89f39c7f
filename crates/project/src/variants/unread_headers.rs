//! The project's headers that only left-out groups include, such as those for other systems.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ctyck_host::paths;

use super::coverage::Coverage;

/// Their texts. Each is looked for in the folders of the files that were read, and in the folders above its includer.
pub(super) fn read(coverage: &Coverage) -> Vec<Vec<u8>> {
    let folders = BTreeSet::from_iter(coverage.files.iter().filter_map(|file| file.path.parent()));
    let mut names = BTreeSet::new();
    let mut candidates = BTreeSet::<PathBuf>::new();
    for file in &coverage.files {
        for (_, name) in file.tree.includes.iter().filter(|&&(group, _)| !file.is_taken[group]) {
            candidates.extend(file.path.ancestors().skip(1).map(|folder| folder.join(name)));
            names.insert(Path::new(name));
        }
    }
    candidates.extend(folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name))));
    let found = BTreeSet::from_iter(candidates.iter().filter(|path| path.is_file()).map(|path| paths::canonical(path)));
    found.iter().filter(|path| coverage.file_at(path).is_none()).flat_map(std::fs::read).collect()
}
