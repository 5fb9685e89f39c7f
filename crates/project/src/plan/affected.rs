//! `--affected`: the units that a change of some files can reach.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_diagnostics::Control;
use ctyck_host::paths;
use ctyck_preprocess::Files;
use ctyck_unit::{Job, Wanted};
use rustc_hash::{FxHashMap, FxHashSet};

use super::extent::notice_of_part;
use super::{Plan, PlanCache, Request, includer};
use crate::command_line::{Argument, is_c_source};
use crate::config::Configs;
use crate::{Error, Outputs, Runner, find_database};

impl Plan {
    /// The request's inputs are the files that have changed, or are gone. The plan has each of them that is C, and
    /// every unit of their projects that includes one.
    pub fn affected(
        request: &Request,
        files: &Arc<Files>,
        cache: &mut PlanCache,
        runner: &mut Runner,
    ) -> Result<Plan, Error> {
        let named = Vec::from_iter(request.inputs().iter().map(|input| paths::canonical(input.path)));
        let projects = projects_of(&named, request, cache)?;
        let mut plan = Plan::with_cache(&with_inputs(request, projects, false), files, cache)?;
        let changed = Changed::new(&named);
        let reaches_all = plan.sources.iter().chain(&plan.databases).any(|path| changed.find(path).is_some());
        let mut unreached = FxHashSet::from_iter(&named);
        let reached_by_each = files_reached(&plan.jobs, &changed, files, runner);
        for (job, reached) in std::mem::take(&mut plan.jobs).into_iter().zip(reached_by_each) {
            for file in &reached {
                unreached.remove(file);
            }
            if reaches_all || !reached.is_empty() {
                plan.jobs.push(job);
            }
        }

        let is_c = |path: &Path| path.extension().is_some_and(|extension| extension == "c" || extension == "h");
        let here = paths::here();
        let alone = named.iter().filter(|&path| unreached.contains(path) && is_c(path) && path.is_file());
        let alone = Vec::from_iter(alone.map(|path| paths::shown(path, &here)));
        if !alone.is_empty() {
            plan.jobs.extend(Plan::with_cache(&with_inputs(request, alone, true), files, cache)?.jobs);
        }
        if !reaches_all {
            plan.whole_folders.clear();
            // An entry that is broken says nothing of the change.
            plan.findings.clear();
            if plan.whole_project.take().is_some() {
                plan.notices.push(notice_of_part("--affected checks a part"));
            }
        }
        plan.lack_of_files = None;
        if plan.jobs.is_empty() {
            plan.notices = vec!["no file is checked: no unit is affected".to_owned()];
        }
        Ok(plan)
    }
}

fn with_inputs(request: &Request, inputs: Vec<PathBuf>, finds_databases: bool) -> Request {
    let mut request = Request { finds_databases, ..request.clone() };
    request.arguments.retain(|argument| !matches!(argument, Argument::Input(_)));
    request.arguments.extend(inputs.into_iter().map(Argument::Input));
    request
}

/// For each file, the nearest folder that has a database or a `ctyck.toml`, or else the working directory.
fn projects_of(files: &[PathBuf], request: &Request, cache: &mut PlanCache) -> Result<Vec<PathBuf>, Error> {
    if request.database.is_some() {
        return Ok(Vec::new());
    }
    let here = paths::here();
    let mut configs = Configs::new(&request.config, &mut cache.configs);
    let mut projects = Vec::new();
    for file in files {
        let configured = configs.of_file(file)?.map(|settings| settings.config.folder.clone());
        let is_project = |&folder: &&Path| configured.as_deref() == Some(folder) || find_database(folder).is_some();
        let folder = file.ancestors().skip(1).find(is_project).unwrap_or(&here);
        let project = Path::new(".").join(paths::shown(folder, &here));
        if !projects.contains(&project) {
            projects.push(project);
        }
    }
    if projects.is_empty() {
        return Err(Error::Usage("--affected needs the files that have changed".into()));
    }
    Ok(projects)
}

/// The canonical paths of the changed files, by their last names, which rule out most others without a look at the disk.
struct Changed<'a>(FxHashMap<Cow<'a, OsStr>, Vec<&'a PathBuf>>);

impl<'a> Changed<'a> {
    fn new(files: &'a [PathBuf]) -> Changed<'a> {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for file in files {
            by_name.entry(paths::name_key(file)).or_default().push(file);
        }
        Changed(by_name)
    }

    fn find(&self, path: &Path) -> Option<&'a PathBuf> {
        let namesakes = self.0.get(&*paths::name_key(path))?;
        let canonical = paths::canonical(path);
        namesakes.iter().copied().find(|&file| *file == canonical)
    }

    fn has_only_sources(&self) -> bool {
        self.0.keys().all(|name| is_c_source(Path::new(name)))
    }
}

/// For each job, the changed files that it reads or looks for.
fn files_reached<'a>(jobs: &[Job], changed: &Changed<'a>, files: &Files, runner: &mut Runner) -> Vec<Vec<&'a PathBuf>> {
    let may_include = |job: &Job| !changed.has_only_sources() || includer::may_include_source(job, files);
    let probed = Vec::from_iter((0..jobs.len()).filter(|&index| may_include(&jobs[index])));
    // With its headers replayed, a check finds a unit's includes sooner than the preprocessor alone would.
    let probes = Vec::from_iter(probed.iter().map(|&index| Job { control: Control::silent(), ..jobs[index].clone() }));
    let outputs = Outputs { wanted: Wanted { dependencies: true, ..Wanted::default() }, ..Outputs::default() };
    let results = runner.check_all(&Vec::from_iter(&probes), outputs, &|| ());

    let mut reached = Vec::from_iter(jobs.iter().map(|job| Vec::from_iter(changed.find(&job.path))));
    let mut by_path = FxHashMap::default();
    for (index, checked) in probed.into_iter().zip(&results) {
        let dependencies = &checked.outcome.dependencies;
        for path in &dependencies.read {
            let target = by_path.entry(path.as_os_str()).or_insert_with(|| changed.find(&paths::canonical(path)));
            reached[index].extend(*target);
        }
        reached[index].extend(dependencies.missing.iter().filter_map(|path| changed.find(path)));
    }
    reached
}
