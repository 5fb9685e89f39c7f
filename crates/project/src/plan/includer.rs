//! Finds a unit that includes a header, since many headers make sense only where they are included.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use ctyck_host::paths;
use ctyck_preprocess::{Files, Output};
use ctyck_unit::{Job, Session, with_large_stack};

/// `header` is canonical. The likeliest units are tried first: those that mention it, then those with its stem, then
/// the nearest.
pub(super) fn find<'j>(header: &Path, jobs: &'j [Job], files: &Arc<Files>) -> Option<&'j Job> {
    let name = header.file_name()?.as_encoded_bytes();
    let mentions_it =
        |job: &Job| files.read(&job.path).is_ok_and(|file| memchr::memmem::find(file.text(), name).is_some());
    let mut candidates = Vec::from_iter(jobs);
    candidates.sort_by_cached_key(|job| {
        let has_same_stem = job.path.file_stem() == header.file_stem();
        Reverse((mentions_it(job), has_same_stem, paths::shared_depth(&job.path, header)))
    });
    let session = Session::new(files.clone());
    let is_header = |path: &Path| path.file_name() == header.file_name() && paths::canonical(path) == header;
    with_large_stack(|| {
        candidates.into_iter().find(|job| {
            let outcome = session.preprocess(job, Output::Text, &mut std::io::sink());
            outcome.is_ok_and(|outcome| outcome.dependencies.read.iter().any(|path| is_header(path)))
        })
    })
}
