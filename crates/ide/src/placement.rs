//! In which files an editor shows each finding.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_diagnostics::catalog::MISSING_HEADER;
use ctyck_diagnostics::{Finding, Place};
use ctyck_host::paths;
use ctyck_project::ShownFinding;

use crate::document::Document;

pub(crate) struct Placement<'a> {
    documents: &'a HashMap<PathBuf, Document>,
    canonical_paths: HashMap<Arc<Path>, PathBuf>,
    /// The messages of the missing headers so far.
    missing_headers: HashSet<&'a str>,
    /// By canonical path. Each finding's place lies in its file.
    pub by_file: BTreeMap<PathBuf, Vec<Finding>>,
}

impl<'a> Placement<'a> {
    pub fn new(documents: &'a HashMap<PathBuf, Document>) -> Placement<'a> {
        Placement {
            documents,
            canonical_paths: HashMap::new(),
            missing_headers: HashSet::new(),
            by_file: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, ShownFinding { finding, subject, is_stale }: ShownFinding<'a>) {
        // A finding in a built-in header is shown at the `#include` that led there, and one in a flag at the start of
        // the file.
        let chain = std::iter::once(&finding.place).chain(&finding.included_from);
        let mut places = Vec::from_iter(chain.filter(|place| !paths::is_pseudo(place.physical_path())).cloned());
        let outermost = finding.included_from.last().unwrap_or(&finding.place);
        if paths::is_pseudo(outermost.physical_path()) {
            places.extend(subject.map(|path| Place::start_of(path.into())));
        }

        // A missing header is one error, but each open file that it keeps from being checked says so.
        let is_missing_header = finding.name() == MISSING_HEADER.name;
        let is_first = !is_missing_header || self.missing_headers.insert(&finding.message);
        for (index, place) in places.into_iter().enumerate().take(if is_missing_header { usize::MAX } else { 1 }) {
            let path = self
                .canonical_paths
                .entry(place.physical_path().clone())
                .or_insert_with_key(|path| paths::canonical(path));
            let document = self.documents.get(path);
            // A stale finding stays until its unit is checked again, unless the text under it has changed.
            let is_misplaced =
                is_stale && document.is_some_and(|document| document.checked_text() != place.file_text());
            if !is_misplaced && (document.is_some() || is_first && index == 0) {
                let mut moved = finding.clone();
                moved.place = place;
                self.by_file.entry(path.clone()).or_default().push(moved);
            }
        }
    }
}
