//! The paths by which findings name their files.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_host::paths;

use crate::Place;

/// Makes the paths of a unit that has a directory of its own open from ctyck's.
pub fn name_paths<'p>(directory: &Path, places: impl IntoIterator<Item = &'p mut Place>) {
    if directory.as_os_str().is_empty() {
        return;
    }
    let here = LazyCell::new(paths::here);
    rename(places, |path| paths::shown(&directory.join(path), &here));
}

/// Makes the paths absolute, and free of `..`.
pub fn make_paths_absolute<'p>(places: impl IntoIterator<Item = &'p mut Place>) {
    let here = paths::here();
    rename(places, |path| here.join(paths::shown(&here.join(path), &here)));
}

fn rename<'p>(places: impl IntoIterator<Item = &'p mut Place>, new_name: impl Fn(&Path) -> PathBuf) {
    let mut names = rustc_hash::FxHashMap::<Arc<Path>, Arc<Path>>::default();
    for path in places.into_iter().flat_map(Place::paths_mut).filter(|path| !paths::is_pseudo(path)) {
        *path = names.entry(path.clone()).or_insert_with_key(|path| new_name(path).into()).clone();
    }
}
