//! What the checks have left, for the queries and for the user: the index, the findings and the notices.

use std::collections::BTreeMap;
use std::path::PathBuf;

use ctyck_diagnostics::Finding;
use ctyck_project::{Error, ShownFinding, Workspace, merge};

use super::Projects;
use super::workspaces::MAX_FOLDER_ENTRIES;
use crate::index::{CheckedDocument, Snapshot};
use crate::placement::Placement;

impl Projects {
    /// Lets the queries see the last check of each unit.
    pub fn share_index(&self) {
        let mut snapshot =
            Snapshot { roots: self.roots.clone(), disk_generation: self.disk_generation, ..Snapshot::default() };
        for path in self.documents.keys() {
            let checked =
                CheckedDocument { job: None, units: Vec::new(), has_syntax_error: self.broken.contains(path) };
            snapshot.documents.insert(path.clone(), checked);
        }
        let mut with_trials = Vec::new();
        for (subject, workspace) in &self.workspaces {
            for unit in workspace.units() {
                let index = unit.last_check().outcome.index.clone();
                if let Some(document) = snapshot.documents.get_mut(&unit.subject) {
                    if !subject.is_reported() {
                        continue;
                    }
                    // Of a file's several entries, a probe takes the first.
                    document.job.get_or_insert_with(|| unit.job.clone());
                    if index.is_some() {
                        document.units.push(snapshot.units.len());
                    }
                }
                if index.is_some() && !unit.trial_indexes().is_empty() {
                    with_trials.push((snapshot.units.len(), unit));
                }
                snapshot.units.extend(index);
            }
        }
        for (position, unit) in with_trials {
            for index in unit.trial_indexes() {
                snapshot.add_trial(index.clone(), position, &unit.subject);
            }
        }
        for (path, document) in snapshot.documents.iter_mut().filter(|(_, document)| document.has_syntax_error) {
            if let Some(index) = self.last_good.get(path) {
                document.units.push(snapshot.units.len());
                snapshot.units.push(index.clone());
            }
        }
        self.results.set_snapshot(snapshot);
    }

    /// The findings to show, by the canonical path of their file. From now on, their fixes are the ones offered.
    pub fn findings_to_show(&mut self) -> BTreeMap<PathBuf, Vec<Finding>> {
        let baselines = self.workspaces.values().flat_map(Workspace::baselines);
        let baselines = BTreeMap::from_iter(baselines.map(|baseline| (baseline.path(), baseline)));
        let new = |findings| baselines.values().fold(findings, |findings, baseline| baseline.compare(findings).new);
        let merged = self.findings_by_file().into_iter().map(|(path, findings)| (path, new(merge(&findings))));
        let by_file = BTreeMap::from_iter(merged);
        let of_documents = self.documents.keys().filter_map(|path| Some((path.clone(), by_file.get(path)?[..].into())));
        self.results.set_findings(of_documents.collect());
        by_file
    }

    fn findings_by_file(&self) -> BTreeMap<PathBuf, Vec<Finding>> {
        let invalid_databases = self.workspaces.values().filter_map(|workspace| match &workspace.failure {
            Some(Error::Database(finding)) => Some(ShownFinding { finding, subject: None, is_stale: false }),
            _ => None,
        });
        let mut placement = Placement::new(&self.documents);
        for shown in self.reported().flat_map(Workspace::findings).chain(invalid_databases) {
            placement.add(shown);
        }
        placement.by_file
    }

    /// What is asked for and not done, and why a file cannot be checked at all.
    pub fn notices(&self) -> impl Iterator<Item = String> {
        let failure = |workspace: &Workspace| match &workspace.failure {
            None | Some(Error::Database(_)) => None,
            // An editor may take C++ for C.
            Some(Error::Usage(_)) if workspace.units().is_empty() => None,
            Some(error) => Some(error.to_string()),
        };
        let oversized = self.oversized_roots.iter().map(|root| {
            let root = root.display();
            format!(
                "'{root}' has no compile database and over {MAX_FOLDER_ENTRIES} files, so only open ones are indexed"
            )
        });
        let of_workspaces =
            self.reported().flat_map(move |workspace| workspace.notices().cloned().chain(failure(workspace)));
        of_workspaces.chain(oversized)
    }
}
