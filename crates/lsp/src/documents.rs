//! The documents that the client has open.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use ctyck_host::uri;
use ctyck_ide::Document;
use gen_lsp_types::Uri;
use serde_json::Number;

use crate::incoming::{DidChange, TextDocument};
use crate::positions::Translator;

#[derive(Clone)]
pub(crate) struct OpenDocument {
    /// As the client spells it.
    pub uri: Uri,
    pub version: Option<Number>,
    pub document: Document,
}

#[derive(Default)]
pub(crate) struct Documents(HashMap<Uri, OpenDocument>);

impl Documents {
    pub fn get(&self, uri: &Uri) -> Option<&OpenDocument> {
        self.0.get(uri)
    }

    /// A file may be open under several URIs, as through a link.
    pub fn at_path(&self, path: &Path) -> Option<&OpenDocument> {
        self.0.values().find(|open| open.document.path.as_os_str() == path.as_os_str())
    }

    /// `first` stands for its file, if that is open twice.
    pub fn all(&self, first: Option<&OpenDocument>) -> Vec<Document> {
        first.into_iter().chain(self.0.values()).map(|open| open.document.clone()).collect()
    }

    pub fn open(&mut self, TextDocument { uri, version, text }: TextDocument) -> &OpenDocument {
        let document = match uri::to_path(uri.as_ref()) {
            Some(path) => Document::new(&path, text),
            None => Document::untitled(uri.as_ref(), text),
        };
        let open = OpenDocument { uri: uri.clone(), version: version.as_number().cloned(), document };
        self.0.entry(uri).insert_entry(open).into_mut()
    }

    pub fn change(&mut self, change: DidChange, translator: &Translator) -> Option<&OpenDocument> {
        let open = self.0.get_mut(&change.text_document.uri)?;
        open.version = change.text_document.version.as_number().cloned();
        let text = Arc::make_mut(&mut open.document.text);
        for change in change.content_changes {
            let bytes = change.range.map_or(0..text.len(), |range| translator.bytes_of(text, range));
            text.replace_range(bytes, &change.text);
        }
        Some(open)
    }

    pub fn close(&mut self, uri: &Uri) -> Option<Document> {
        Some(self.0.remove(uri)?.document)
    }
}
