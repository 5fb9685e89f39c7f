//! `--exclude`.

use std::path::{Path, PathBuf};

use ctyck_host::paths;
use ctyck_unit::Job;
use glob::{MatchOptions, Pattern};

/// Drops each job whose file, or a folder above it, a pattern matches. A pattern may start at any folder of the
/// project, at ctyck's own directory, or at `/`. The project is what `anchor` and all the files have in common.
pub(super) fn exclude(jobs: &mut Vec<Job>, patterns: &[Pattern], anchor: &Path) {
    if patterns.is_empty() {
        return;
    }
    let files = Vec::from_iter(jobs.iter().map(|job| paths::canonical(&job.path)));
    let anchor = paths::canonical(anchor);
    let here = paths::here();
    let project_depth = files.iter().map(|file| paths::shared_depth(file, &anchor)).min().unwrap_or(0);
    let matching = MatchOptions { case_sensitive: !paths::FOLDS_CASE, ..MatchOptions::new() };
    let matches_pattern = |path: &Path| patterns.iter().any(|pattern| pattern.matches_path_with(path, matching));
    let is_excluded = |file: &Path, written: &Path| {
        let depth = file.components().count();
        let from_project = (project_depth..depth).map(|skipped| PathBuf::from_iter(file.components().skip(skipped)));
        let from_elsewhere = [file, written, file.strip_prefix(&here).unwrap_or(file)].map(Path::to_owned);
        // The folders above the project are not its own: `*/test` must not match `/home/test`.
        let levels_in_project = (depth - project_depth).max(1);
        let mut spellings = from_project.chain(from_elsewhere);
        spellings.any(|spelling| spelling.ancestors().take(levels_in_project).any(matches_pattern))
    };
    for (job, file) in std::mem::take(jobs).into_iter().zip(&files) {
        if !is_excluded(file, &job.path) {
            jobs.push(job);
        }
    }
}
