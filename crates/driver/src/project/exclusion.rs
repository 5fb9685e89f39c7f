//! `--exclude`.

use std::path::{Path, PathBuf};

use glob::Pattern;

use crate::job::Job;
use crate::paths;

/// Drops each job whose file, or a folder above it, a pattern matches. A pattern may start at any folder of the
/// project, at ctyck's own directory, or at `/`. The project is what `anchor` and all the files have in common.
pub(super) fn exclude(jobs: &mut Vec<Job>, patterns: &[Pattern], anchor: &Path) {
    if patterns.is_empty() {
        return;
    }
    let files = Vec::from_iter(jobs.iter().map(|job| paths::canonical(&job.path)));
    let (anchor, here) = (paths::canonical(anchor), paths::here());
    let depth = files.iter().map(|file| paths::shared_depth(file, &anchor)).min().unwrap_or(0);
    let is_excluded = |file: &Path, written: &Path| {
        let tails = (depth..file.components().count()).map(|skipped| file.components().skip(skipped).collect());
        let whole = [file, written, file.strip_prefix(&here).unwrap_or(file)].map(Path::to_owned);
        tails.chain(whole).any(|path: PathBuf| {
            // The folders above the project are not its own: `*/test` must not match `/home/test`.
            let inside = path.ancestors().take((file.components().count() - depth).max(1));
            inside.into_iter().any(|path| patterns.iter().any(|pattern| pattern.matches_path(path)))
        })
    };
    let mut files = files.iter();
    jobs.retain(|job| files.next().is_some_and(|file| !is_excluded(file, &job.path)));
}
