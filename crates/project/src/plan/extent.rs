//! Whether a plan has the whole of its project, as `-Wproject` needs.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ctyck_diagnostics::catalog::WHOLE_PROJECT;
use ctyck_host::paths;
use ctyck_link::Project;
use ctyck_preprocess::Files;
use ctyck_unit::Job;

use super::commands::Commands;
use super::walk::visible_entries;
use super::{Plan, Request};
use crate::Error;
use crate::command_line::{Language, is_c_source};
use crate::config::Configs;

/// What the planner has learnt of the project around the files that were asked for.
#[derive(Default)]
pub(super) struct Extent {
    pub databases: Vec<Rc<Commands>>,
    /// The sources that are built and not checked: those in other languages, and those that `ctyck.toml` excludes.
    pub unchecked: Vec<PathBuf>,
}

fn asks_for_whole(jobs: &[Job]) -> bool {
    jobs.iter().any(|job| WHOLE_PROJECT.iter().any(|rule| job.control.warning_severity(rule).is_some()))
}

pub(super) fn notice_of_part(cause: &str) -> String {
    format!("-Wproject is not judged, since it needs every file of the project and {cause}")
}

impl Plan {
    /// If any job has `-Wproject`, readies all of them for it, or says why it cannot be judged.
    pub(super) fn prepare_whole_project(
        &mut self,
        request: &Request,
        mut extent: Extent,
        configs: &mut Configs,
        files: &Files,
    ) -> Result<(), Error> {
        if !asks_for_whole(&self.jobs) {
            return Ok(());
        }
        // An editor checks a document alone. Its database, if it has one, is checked beside it and has the findings.
        if request.document.is_some() {
            if request.database.is_none() {
                self.notices.push(notice_of_part("no compile database lists them"));
            }
            return Ok(());
        }
        extent.unchecked.extend(extent.databases.iter().flat_map(|commands| commands.not_checked.iter().cloned()));
        let subjects = self.jobs.iter().filter(|job| is_linked(job)).map(|job| &job.path);
        let covered = BTreeSet::from_iter(subjects.chain(&extent.unchecked).map(|path| paths::canonical(path)));
        if let Some(cause) = reason_for_part(request, &extent, &covered, configs)? {
            self.notices.push(notice_of_part(&cause));
            return Ok(());
        }
        let mut project = Project { root: self.root(&covered), ..Project::default() };
        let assembly = assembly_beside(&covered);
        let is_own_source =
            |path: &PathBuf| is_c_source(path) || !covered.contains(&paths::canonical(&path.with_extension("c")));
        // `a.d` and `a.s` beside `a.c` are a compiler's output, and spell what `a.c` does.
        for path in extent.unchecked.into_iter().chain(assembly).filter(is_own_source) {
            // A generated file may not be there yet, and then no build has used it either.
            if let Ok(file) = files.read(&path) {
                project.unchecked.add_text(file.text());
            }
            self.sources.push(path);
        }
        for job in self.jobs.iter_mut().filter(|job| is_linked(job)) {
            job.control.list_externals();
        }
        self.whole_project = Some(project);
        Ok(())
    }

    /// The deepest folder that holds the sources and the databases.
    fn root(&self, sources: &BTreeSet<PathBuf>) -> PathBuf {
        let databases = Vec::from_iter(self.databases.iter().map(|path| paths::canonical(path)));
        let mut folders = sources.iter().chain(&databases).filter_map(|path| path.parent());
        let first = folders.next().unwrap_or(Path::new("/"));
        let depth = folders.map(|folder| paths::shared_depth(folder, first)).min().unwrap_or(usize::MAX);
        first.components().take(depth).collect()
    }
}

/// Why the plan is only a part. `covered` has the canonical paths of the sources that it accounts for.
fn reason_for_part(
    request: &Request,
    extent: &Extent,
    covered: &BTreeSet<PathBuf>,
    configs: &mut Configs,
) -> Result<Option<String>, Error> {
    if request.shard.is_some() {
        return Ok(Some("--shard checks a part".to_owned()));
    }
    if !request.excluded.is_empty() {
        return Ok(Some("--exclude leaves some out; the 'exclude' of ctyck.toml does not hinder it".to_owned()));
    }
    let mut members = BTreeSet::new();
    let listing = Vec::from_iter(extent.databases.iter().filter(|commands| !commands.is_for_every_file));
    for commands in &listing {
        members.extend(commands.all.iter().map(|command| paths::canonical(&command.entry.file)));
        members.extend(commands.broken.iter().map(|file| paths::canonical(file)));
    }
    if listing.is_empty() {
        members = neighbours(covered, configs)?;
    }
    for member in members.difference(covered) {
        if !configs.of_file(member)?.is_some_and(|settings| settings.is_excluded()) {
            return Ok(Some(format!("'{}' is not checked", paths::shown(member, &paths::here()).display())));
        }
    }
    Ok(None)
}

/// A header that is checked, alone or through an includer, gives no object file.
fn is_linked(job: &Job) -> bool {
    job.focus.is_none() && Language::of_path(&job.path) != Language::Header
}

/// Many databases list only the C files, though the build also assembles these.
fn assembly_beside(sources: &BTreeSet<PathBuf>) -> Vec<PathBuf> {
    let folders = BTreeSet::from_iter(sources.iter().filter_map(|source| source.parent()));
    let entries = folders.into_iter().flat_map(std::fs::read_dir).flatten().flatten();
    let is_assembly =
        |path: &PathBuf| path.extension().is_some_and(|it| ["s", "S", "asm"].map(OsStr::new).contains(&it));
    entries.map(|entry| entry.path()).filter(|path| is_assembly(path) && !sources.contains(path)).collect()
}

/// With no list of a project's files, these are the `.c` files below its `ctyck.toml`, or else those beside the sources.
fn neighbours(sources: &BTreeSet<PathBuf>, configs: &mut Configs) -> Result<BTreeSet<PathBuf>, Error> {
    let mut searches = BTreeSet::new();
    for folder in BTreeSet::from_iter(sources.iter().filter_map(|source| source.parent())) {
        searches.insert(match configs.of_folder(folder)? {
            Some(config) => (config.folder.clone(), usize::MAX),
            None => (folder.to_owned(), 1),
        });
    }
    let walk = |(folder, depth)| visible_entries(walkdir::WalkDir::new(folder).max_depth(depth)).flatten();
    let entries = searches.into_iter().flat_map(walk).filter(|entry| is_c_source(entry.path()));
    Ok(entries.map(|entry| paths::canonical(entry.path())).collect())
}
