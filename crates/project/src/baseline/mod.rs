//! Baselines: the warnings that a project had when it began to use ctyck, so that only new ones are shown.
//!
//! A warning is recorded by its file, its function, its name and the code of its line. Neither line numbers nor the
//! words of its message count.

mod format;
mod outline;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use ctyck_diagnostics::{Finding, Place, catalog};
use ctyck_host::paths;
use rustc_hash::{FxHashMap, FxHashSet};

use self::outline::{Outline, code_of_line};
use crate::{Error, Plan};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Record {
    /// From the baseline's folder, as it is written there.
    file: Arc<str>,
    function: String,
    rule: String,
    code: String,
}

pub struct Baseline {
    path: PathBuf,
    /// Canonical.
    folder: PathBuf,
    /// How many there are of each.
    records: BTreeMap<Record, usize>,
    /// By the path of a finding. An editor asks after each keystroke, about files that have not changed.
    files: Mutex<FxHashMap<Arc<Path>, KnownFile>>,
}

struct KnownFile {
    name: Arc<str>,
    /// Holds the text that the outline is of.
    place: Place,
    outline: Arc<Outline>,
}

/// A run's findings, paired with a baseline's records.
pub struct Comparison<'b> {
    pub new: Vec<Finding>,
    paired: BTreeMap<&'b Record, usize>,
}

impl Baseline {
    fn empty(path: &Path) -> Baseline {
        let folder = paths::canonical(&path.with_file_name("."));
        Baseline { path: path.to_owned(), folder, records: BTreeMap::new(), files: Mutex::default() }
    }

    pub fn read(path: &Path) -> Result<Baseline, Error> {
        if !path.exists() {
            let path = path.display();
            return Err(Error::Usage(format!("there is no baseline '{path}': make it with --write-baseline {path}")));
        }
        Ok(Baseline { records: format::read(path)?, ..Baseline::empty(path) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The text for the file at `path`, and the number of its records. Those that it has of files outside the plan stay.
    pub fn text_for(path: &Path, findings: &[Finding], plan: &Plan) -> Result<(String, usize), Error> {
        let baseline = Baseline::empty(path);
        let mut records = format::read_to_replace(path, plan.whole_folders.is_empty())?;
        let covered = CoveredFiles::of(plan);
        records.retain(|record, _| !covered.has(record, &baseline.folder));
        let mut current = BTreeMap::<Record, usize>::new();
        for finding in findings.iter().filter(|finding| finding.can_be_silenced()) {
            *current.entry(baseline.record_of(finding).0).or_default() += 1;
        }
        records.extend(current);
        Ok((format::write(&records), records.values().sum()))
    }

    fn record_of(&self, finding: &Finding) -> (Record, Arc<Outline>) {
        let place = &finding.place;
        let path = place.physical_path();
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        if !files.get(path).is_some_and(|known| std::ptr::eq(known.place.file_text(), place.file_text())) {
            let name = format::name_of(path, &self.folder).into();
            let outline = Arc::new(Outline::new(place.file_text()));
            files.insert(path.clone(), KnownFile { name, place: place.clone(), outline });
        }
        let KnownFile { name, outline, .. } = &files[path];
        let function = outline.function_at(place.range().start).to_owned();
        let record =
            Record { file: name.clone(), function, rule: finding.name().to_owned(), code: code_of_line(place) };
        (record, outline.clone())
    }

    /// Of several equal findings, the first are taken to be the recorded ones.
    pub fn compare(&self, findings: Vec<Finding>) -> Comparison<'_> {
        let mut paired = BTreeMap::<&Record, usize>::new();
        let mut pair = |record: &Record| {
            let Some((record, &count)) = self.records.get_key_value(record) else { return false };
            let taken = paired.entry(record).or_default();
            let is_left = *taken < count;
            if is_left {
                *taken += 1;
            }
            is_left
        };
        let mut rest = Vec::new();
        for finding in findings {
            let record = finding.can_be_silenced().then(|| self.record_of(&finding));
            if !record.as_ref().is_some_and(|(record, _)| pair(record)) {
                rest.push((finding, record));
            }
        }
        // The records of a function that is gone may be those of one that has been renamed.
        let mut orphans = FxHashMap::default();
        let mut new = Vec::new();
        for (finding, record) in rest {
            let is_renamed = record.is_some_and(|(record, outline)| {
                let of_file =
                    orphans.entry(record.file.clone()).or_insert_with(|| self.orphans(&record.file, &outline));
                let alike = of_file.get(&(record.rule, record.code));
                alike.is_some_and(|alike| alike.iter().any(|orphan| pair(orphan)))
            });
            if !is_renamed {
                new.push(finding);
            }
        }
        Comparison { new, paired }
    }

    /// By their rules and their code.
    fn orphans(&self, file: &Arc<str>, outline: &Outline) -> FxHashMap<(String, String), Vec<&Record>> {
        let first = Record { file: file.clone(), function: String::new(), rule: String::new(), code: String::new() };
        let of_file = self.records.range(first..).map(|(record, _)| record).take_while(|record| record.file == *file);
        let mut orphans = FxHashMap::<_, Vec<_>>::default();
        for record in of_file.filter(|record| !outline.has_function(&record.function)) {
            orphans.entry((record.rule.clone(), record.code.clone())).or_default().push(record);
        }
        orphans
    }

    /// How many recorded warnings the plan would have found if they were still there.
    pub fn count_gone(&self, comparison: &Comparison, plan: &Plan) -> usize {
        // After an error, some warnings are not looked for.
        if comparison.new.iter().any(|finding| !finding.can_be_silenced()) {
            return 0;
        }
        let covered = CoveredFiles::of(plan);
        let is_on_in_any_job = |rule| plan.jobs.iter().any(|job| job.control.warning_severity(rule).is_some());
        let mut is_on_by_rule = FxHashMap::default();
        let mut count = 0;
        for (record, recorded) in &self.records {
            let unpaired = recorded - comparison.paired.get(record).unwrap_or(&0);
            let is_on = *is_on_by_rule
                .entry(&record.rule)
                .or_insert_with(|| catalog::find(&record.rule).is_none_or(is_on_in_any_job));
            if unpaired > 0 && is_on && covered.has(record, &self.folder) {
                count += unpaired;
            }
        }
        count
    }
}

/// The files of which a plan finds every warning.
struct CoveredFiles<'p> {
    folders: &'p [PathBuf],
    main_files: FxHashSet<PathBuf>,
}

impl CoveredFiles<'_> {
    fn of(plan: &Plan) -> CoveredFiles<'_> {
        let whole_units = plan.jobs.iter().filter(|job| job.focus.is_none());
        CoveredFiles {
            folders: &plan.whole_folders,
            main_files: whole_units.map(|job| paths::canonical(&job.path)).collect(),
        }
    }

    fn has(&self, record: &Record, baseline_folder: &Path) -> bool {
        let path = format::path_of(&record.file, baseline_folder);
        let needs_whole = catalog::find(&record.rule).is_some_and(|rule| rule.depends_on_other_files());
        self.folders.iter().any(|folder| path.starts_with(folder)) || !needs_whole && self.main_files.contains(&path)
    }
}
