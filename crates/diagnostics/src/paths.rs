//! The paths by which findings name their files.

use std::path::Path;
use std::sync::Arc;

use ctyck_host::paths;

use crate::Place;

/// Makes the paths of a unit that has a directory of its own open from ctyck's.
pub fn name_paths<'p>(directory: &Path, places: impl IntoIterator<Item = &'p mut Place>) {
    let mut places = places.into_iter().filter(|place| !paths::is_pseudo(&place.path)).peekable();
    if directory.as_os_str().is_empty() || places.peek().is_none() {
        return;
    }
    let here = paths::here();
    let mut names = rustc_hash::FxHashMap::<Arc<Path>, Arc<Path>>::default();
    for place in places {
        let name = names.entry(place.path.clone());
        place.path = name.or_insert_with_key(|path| paths::shown(&directory.join(path), &here).into()).clone();
    }
}
