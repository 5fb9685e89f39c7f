//! The parameters that the server reads.
//!
//! The protocol's own structs reject a message that lacks any required field, such as `languageId` or `context`, even one
//! that the server has no use for. These need only the document's URI, and are otherwise built of the protocol's types.

use gen_lsp_types::{Position, Range, TextDocumentIdentifier, Uri};
use serde::Deserialize;
use serde_json::Value;

/// Of `textDocument/hover` and `textDocument/definition`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AtPosition {
    pub text_document: TextDocumentIdentifier,
    #[serde(default)]
    pub position: Position,
}

/// Of `textDocument/codeAction`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct InRange {
    pub text_document: TextDocumentIdentifier,
    #[serde(default)]
    pub range: Range,
}

/// Of `textDocument/didOpen`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct DidOpen {
    pub text_document: TextDocument,
}

/// Of `textDocument/didChange`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct DidChange {
    pub text_document: TextDocument,
    #[serde(default)]
    pub content_changes: Vec<ContentChange>,
}

#[derive(Deserialize)]
pub(crate) struct TextDocument {
    pub uri: Uri,
    /// Only ever sent back, so any value will do.
    #[serde(default)]
    pub version: Value,
    #[serde(default)]
    pub text: String,
}

/// The protocol's enum would take a change with a malformed range for the whole text.
#[derive(Deserialize)]
pub(crate) struct ContentChange {
    /// `None` for the whole text.
    pub range: Option<Range>,
    pub text: String,
}
