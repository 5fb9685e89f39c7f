//! Keeps the client's diagnostics equal to the current findings.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use ctyck_diagnostics::Finding;
use gen_lsp_types::{Diagnostic, LspNotificationMethod, MessageType, PublishDiagnosticsParams, Uri};
use serde::Serialize;
use serde_json::Number;

use crate::diagnostics::diagnostic;
use crate::positions::Translator;
use crate::transport;

/// How the client names one state of an open document.
pub(crate) struct Revision {
    pub uri: Uri,
    pub version: Option<Number>,
}

/// The protocol's version has 32 bits, but a client gets back whatever number it sent.
#[derive(Serialize)]
struct VersionedDiagnostics<'a> {
    #[serde(flatten)]
    parameters: PublishDiagnosticsParams,
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<&'a Number>,
}

pub(crate) struct Publisher {
    translator: Translator,
    /// By the canonical path of each open document.
    revisions: HashMap<PathBuf, Revision>,
    /// The documents that have changed since the last publication.
    edited: HashSet<PathBuf>,
    /// What the client shows, by canonical path, with the URI that it was sent under.
    shown: HashMap<PathBuf, (Uri, Vec<Diagnostic>)>,
    notices_shown: HashSet<String>,
}

impl Publisher {
    pub fn new(translator: Translator) -> Publisher {
        Publisher {
            translator,
            notices_shown: HashSet::new(),
            revisions: HashMap::new(),
            edited: HashSet::new(),
            shown: HashMap::new(),
        }
    }

    pub fn set_translator(&mut self, translator: Translator) {
        self.translator = translator;
    }

    pub fn note_edited(&mut self, path: &Path, revision: Revision) {
        self.revisions.insert(path.to_owned(), revision);
        self.edited.insert(path.to_owned());
    }

    pub fn note_closed(&mut self, path: &Path) {
        self.revisions.remove(path);
        self.edited.remove(path);
    }

    /// The client hears of each file whose list has changed, and of each edited document in any case.
    pub fn publish(&mut self, mut by_file: BTreeMap<PathBuf, Vec<Finding>>) {
        let edited = std::mem::take(&mut self.edited);
        for path in &edited {
            by_file.entry(path.clone()).or_default();
        }
        let mut shown_before = std::mem::take(&mut self.shown);
        for (path, findings) in by_file {
            let revision = self.revisions.get(&path);
            let uri = revision.map_or_else(|| self.translator.uri(&path), |revision| revision.uri.clone());
            let diagnostics = Vec::from_iter(findings.iter().map(|finding| diagnostic(finding, &self.translator)));
            let before = match shown_before.remove(&path) {
                Some((old_uri, before)) if old_uri == uri => before,
                // The client may or may not take the two for one file, so the old one is cleared first.
                Some((old_uri, _)) => {
                    self.send_diagnostics(old_uri, None, Vec::new());
                    Vec::new()
                }
                None => Vec::new(),
            };
            if before != diagnostics || edited.contains(&path) {
                self.send_diagnostics(uri.clone(), revision, diagnostics.clone());
            }
            if !diagnostics.is_empty() {
                self.shown.insert(path, (uri, diagnostics));
            }
        }
        for (path, (uri, _)) in shown_before {
            let revision = self.revisions.get(&path).filter(|revision| revision.uri == uri);
            self.send_diagnostics(uri, revision, Vec::new());
        }
    }

    fn send_diagnostics(&self, uri: Uri, revision: Option<&Revision>, diagnostics: Vec<Diagnostic>) {
        let parameters = PublishDiagnosticsParams { uri, diagnostics, version: None };
        let version = revision.and_then(|revision| revision.version.as_ref());
        transport::notify(
            LspNotificationMethod::TextDocumentPublishDiagnostics,
            VersionedDiagnostics { parameters, version },
        );
    }

    /// Each is shown once.
    pub fn show_notice(&mut self, notice: String) {
        let message = format!("ctyck: {notice}");
        if self.notices_shown.insert(notice) {
            transport::show_message(MessageType::Warning, message);
        }
    }
}
