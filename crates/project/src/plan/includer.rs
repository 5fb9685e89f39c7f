//! Finds the units that include a file. Many headers make sense only there, and a unity build has no other entry for
//! its sources.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_host::paths;
use ctyck_preprocess::{Dependencies, Files, Output};
use ctyck_unit::{Job, Session, with_large_stack};

use crate::command_line::is_c_source;

/// `file` is canonical. The likeliest units are tried first: those that mention it, then those with its stem, then the
/// nearest. A `.c` file is looked for only in those that mention it. With no includer, gives the files that were read.
pub(super) fn find<'j>(file: &Path, jobs: &'j [Job], files: &Arc<Files>) -> Result<&'j Job, BTreeSet<PathBuf>> {
    let name = file.file_name().unwrap_or_default().as_encoded_bytes();
    let mut candidates = Vec::from_iter(jobs.iter().map(|job| (mentions(job, name, files), job)));
    candidates.retain(|&(mentions_it, _)| mentions_it || !is_c_source(file));
    candidates.sort_by_cached_key(|&(mentions_it, job)| {
        let has_same_stem = job.path.file_stem() == file.file_stem();
        Reverse((mentions_it, has_same_stem, paths::shared_depth(&job.path, file)))
    });
    let session = Session::new(files.clone());
    let is_wanted = |path: &PathBuf| paths::have_same_name(path, file) && paths::canonical(path) == file;
    let mut searched = BTreeSet::from_iter(jobs.iter().map(|job| job.path.clone()));
    with_large_stack(|| {
        for (_, job) in candidates {
            let read = dependencies(job, &session).read;
            if read.iter().any(is_wanted) {
                return Ok(job);
            }
            searched.extend(read);
        }
        Err(searched)
    })
}

/// Whether the unit includes a `.c` file from below the folder, whose path is canonical.
pub(super) fn has_source_below(folder: &Path, job: &Job, files: &Arc<Files>) -> bool {
    if !may_include_source(job, files) {
        return false;
    }
    let read = with_large_stack(|| dependencies(job, &Session::new(files.clone())).read);
    read.iter().any(|path| is_c_source(path) && paths::canonical(path).starts_with(folder))
}

/// Whether the unit's own file may name a `.c` file in an `#include`.
pub(super) fn may_include_source(job: &Job, files: &Files) -> bool {
    let has = |text: &[u8], end: &[u8]| memchr::memmem::find(text, end).is_some();
    files.read(&job.path).is_ok_and(|file| has(file.text(), b".c\"") || has(file.text(), b".c>"))
}

fn mentions(job: &Job, text: &[u8], files: &Files) -> bool {
    files.read(&job.path).is_ok_and(|file| memchr::memmem::find(file.text(), text).is_some())
}

fn dependencies(job: &Job, session: &Session) -> Dependencies {
    let outcome = session.preprocess(job, Output::Text, &mut std::io::sink());
    outcome.map(|outcome| outcome.dependencies).unwrap_or_default()
}
