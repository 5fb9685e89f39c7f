//! The parameters that the server reads.
//!
//! The protocol's own structs reject a message that lacks any required field, such as `languageId` or `context`, even one
//! that the server has no use for. These need only the document's URI, and are otherwise built of the protocol's types.

use gen_lsp_types::{Position, Range, TextDocumentIdentifier, Uri};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Of any request about one document. Each reads the fields that it has.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Question {
    pub text_document: TextDocumentIdentifier,
    #[serde(default)]
    pub position: Position,
    #[serde(default)]
    pub range: Range,
    #[serde(default)]
    pub new_name: String,
    pub context: Option<Context>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Context {
    pub include_declaration: Option<bool>,
    pub trigger_character: Option<String>,
    /// The kinds of code action that are wanted.
    pub only: Option<Vec<String>>,
}

/// Of `workspace/symbol`.
#[derive(Deserialize)]
pub(crate) struct Search {
    #[serde(default)]
    pub query: String,
}

/// Of `callHierarchy/incomingCalls` and `outgoingCalls`.
#[derive(Deserialize)]
pub(crate) struct AboutCalls {
    pub item: CallItem,
}

#[derive(Deserialize)]
pub(crate) struct CallItem {
    pub name: String,
    pub data: Handle,
}

/// Where a function's name is spelled. The client sends it back as it got it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Handle {
    pub uri: Uri,
    pub offset: usize,
}

/// Of `$/cancelRequest`.
#[derive(Deserialize)]
pub(crate) struct Cancel {
    pub id: lsp_server::RequestId,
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
