//! Finds a unit that includes a header, since many headers make sense only where they are included.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use ctyck_preprocess::{Files, Output};

use crate::job::Job;
use crate::paths;
use crate::session::{Session, with_large_stack};

/// `header` is canonical. The likeliest units are tried first: its namesakes, those that name it, its neighbours.
pub(super) fn find<'j>(header: &Path, jobs: &'j [Job], files: &Arc<Files>) -> Option<&'j Job> {
    let name = header.file_name()?.as_encoded_bytes();
    let names_it =
        |job: &Job| files.read(&job.path).is_ok_and(|file| memchr::memmem::find(file.text(), name).is_some());
    let mut candidates = Vec::from_iter(jobs);
    candidates.sort_by_cached_key(|job| {
        Reverse((names_it(job), job.path.file_stem() == header.file_stem(), paths::shared_depth(&job.path, header)))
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
