//! The C files that the tests start from, each with its flags.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_host::paths;
use ctyck_preprocess::Files;
use ctyck_project::{Language, Options, Plan, Request, split_arguments};
use ctyck_unit::Job;

/// `more_flags` follow each sample's own.
pub fn all(more_flags: &str, files: &Arc<Files>) -> Vec<Job> {
    let request = |flags: &str, folder: &Path| {
        let words = shlex::split(&format!("{flags} {more_flags}")).expect("the flags close their quotes");
        let arguments = split_arguments(words.into_iter().map(Into::into).collect(), folder).unwrap();
        Request { arguments, ..Request::default() }
    };
    if let Some(database) = std::env::var_os("CTYCK_DATABASE") {
        let request = Request { database: Some(database.into()), ..request("", Path::new("")) };
        return Plan::new(&request, files).unwrap().jobs;
    }
    let job = |path: PathBuf| {
        let file = files.read(&path).unwrap();
        let folder = path.parent().unwrap();
        let first_line = String::from_utf8_lossy(&file.text()[file.line_range(1)]);
        let flags = first_line.split_once(" flags:").map_or("", |(_, flags)| flags.trim_end_matches("*/"));
        let mut options = Options::from_flags(["-std=gnu17"]).unwrap();
        for flag in &request(flags, folder).arguments {
            options.apply(flag, folder).unwrap();
        }
        options.job(path.clone(), Language::C, files)
    };
    let root = paths::canonical(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testsuite"));
    let entries = walkdir::WalkDir::new(root).min_depth(2).max_depth(2).sort_by_file_name().into_iter();
    let found = entries.map(|entry| entry.unwrap().into_path());
    found.filter(|path| Language::of_path(path) == Language::C && path.is_file()).map(job).collect()
}
