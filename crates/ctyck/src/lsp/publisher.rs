//! Keeps the client's diagnostics equal to the current findings.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use ctyck_driver::{Finding, Severity, paths, project};
use lsp_server::{Message, Notification};
use serde_json::{Value, json};

use super::Document;
use super::answers::Results;
use super::positions::Translator;

pub struct Publisher {
    translator: Translator,
    send: Box<dyn Fn(Message) + Send>,
    /// What the client shows, by URI.
    shown: HashMap<String, Vec<Value>>,
}

impl Publisher {
    pub fn new(translator: Translator, send: Box<dyn Fn(Message) + Send>) -> Publisher {
        Publisher { translator, send, shown: HashMap::new() }
    }

    pub fn show_message(&self, message: String) {
        (self.send)(Notification::new("window/showMessage".into(), json!({ "type": 1, "message": message })).into());
    }

    /// Each finding comes with whether it is stale. The client hears of each file whose list has changed, and of each
    /// `edited` one in any case.
    pub fn publish<'f>(
        &mut self,
        findings: impl Iterator<Item = (&'f Finding, bool)>,
        documents: &HashMap<PathBuf, Document>,
        edited: &[PathBuf],
        results: &Results,
    ) {
        let mut canonical = HashMap::<&Path, PathBuf>::new();
        let mut by_file =
            BTreeMap::<PathBuf, Vec<&Finding>>::from_iter(edited.iter().map(|path| (path.clone(), Vec::new())));
        for (finding, is_stale) in findings {
            let Some(place) = shown_at(finding) else { continue };
            let path = canonical.entry(&place.path).or_insert_with(|| paths::canonical(&place.path));
            // A stale finding stays until its unit is checked again, unless the text under it has moved.
            let has_moved = |document: &Document| document.text.as_bytes() != place.file_text();
            if !(is_stale && documents.get(path).is_some_and(has_moved)) {
                by_file.entry(path.clone()).or_default().push(finding);
            }
        }
        let mut before = std::mem::take(&mut self.shown);
        for (path, findings) in by_file {
            let (mut findings, document) = (project::merge(findings), documents.get(&path));
            let uri = document.map_or_else(|| self.translator.uri(&path), |document| document.uri.clone());
            let diagnostics = Vec::from_iter(findings.iter().map(|finding| diagnostic(finding, &self.translator)));
            if document.is_some() {
                findings.retain(|finding| !finding.edits.is_empty());
                results.lock().entry(path.clone()).or_default().mendable = findings;
            }
            if before.remove(&uri).unwrap_or_default() != diagnostics || edited.contains(&path) {
                self.send_list(&uri, document.map(|document| &document.version), &diagnostics);
            }
            if !diagnostics.is_empty() {
                self.shown.insert(uri, diagnostics);
            }
        }
        for uri in before.keys() {
            let document = documents.values().find(|document| document.uri == *uri);
            if let Some(document) = document {
                results.lock().entry(document.path.clone()).or_default().mendable.clear();
            }
            self.send_list(uri, document.map(|document| &document.version), &[]);
        }
    }

    fn send_list(&self, uri: &str, version: Option<&Value>, diagnostics: &[Value]) {
        let mut parameters = json!({ "uri": uri, "diagnostics": diagnostics });
        if let Some(version) = version.filter(|version| version.is_number()) {
            parameters["version"] = version.clone();
        }
        (self.send)(Notification::new("textDocument/publishDiagnostics".into(), parameters).into());
    }
}

/// A finding in a built-in header is shown at the `#include` that led there.
fn shown_at(finding: &Finding) -> Option<&ctyck_driver::Place> {
    [&finding.place].into_iter().chain(&finding.included_from).find(|place| !paths::is_pseudo(&place.path))
}

pub fn diagnostic(finding: &Finding, translator: &Translator) -> Value {
    let notes = finding.notes.iter().map(|note| (&note.place, &*note.message));
    let related = notes.chain(finding.included_from.iter().map(|place| (place, "included from here")));
    let related = related
        .filter_map(|(place, message)| Some(json!({ "location": translator.location(place)?, "message": message })));
    let tags: &[u8] = match finding.name() {
        "unused-variable" | "unused-function" | "unused-parameter" | "unused-label" => &[1],
        "deprecated-declarations" => &[2],
        _ => &[],
    };
    json!({
        "range": translator.range(shown_at(finding).unwrap_or(&finding.place)),
        "severity": if finding.severity == Severity::Error { 1 } else { 2 },
        "code": finding.name(),
        "source": "ctyck",
        "message": finding.message,
        "relatedInformation": Value::from_iter(related),
        "tags": tags,
    })
}
