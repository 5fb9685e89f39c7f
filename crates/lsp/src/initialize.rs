//! What the client and the server tell each other first.

use std::path::PathBuf;

use ctyck_diagnostics::ColumnUnit;
use gen_lsp_types::{
    CodeActionKind, CodeActionOptions, InitializeResult, PositionEncodingKind, ServerCapabilities, ServerInfo,
    TextDocumentSyncKind, TextDocumentSyncOptions,
};
use serde::Deserialize;
use serde_json::Value;

use crate::positions::{Translator, path_of};

/// Takes the parameters of `initialize`. They are read field by field, so that a flaw in one of the client's many
/// capabilities does not keep the server from starting.
pub(crate) fn initialize(parameters: &Value) -> (InitializeResult, Translator) {
    let (encoding, unit) = position_encoding(parameters);
    let server_info = ServerInfo { name: "ctyck".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
    let result = InitializeResult { capabilities: capabilities(encoding), server_info: Some(server_info) };
    (result, Translator::new(unit, roots(parameters)))
}

fn capabilities(encoding: PositionEncodingKind) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Incremental),
        save: Some(true.into()),
        ..Default::default()
    };
    let code_actions =
        CodeActionOptions { code_action_kinds: Some(vec![CodeActionKind::QuickFix]), ..Default::default() };
    ServerCapabilities {
        position_encoding: Some(encoding),
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        definition_provider: Some(true.into()),
        code_action_provider: Some(code_actions.into()),
        ..Default::default()
    }
}

/// The first known one that the client lists, or else the protocol's default.
fn position_encoding(parameters: &Value) -> (PositionEncodingKind, ColumnUnit) {
    let offered = parameters["capabilities"]["general"]["positionEncodings"].as_array().into_iter().flatten();
    for encoding in offered.filter_map(|name| PositionEncodingKind::deserialize(name).ok()) {
        let unit = match encoding {
            PositionEncodingKind::UTF8 => ColumnUnit::Byte,
            PositionEncodingKind::UTF16 => ColumnUnit::Utf16,
            PositionEncodingKind::UTF32 => ColumnUnit::Utf32,
            PositionEncodingKind::Custom(_) => continue,
        };
        return (encoding, unit);
    }
    (PositionEncodingKind::UTF16, ColumnUnit::Utf16)
}

fn roots(parameters: &Value) -> Vec<PathBuf> {
    let folders = parameters["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
    let roots = folders.chain([&parameters["rootUri"]]).filter_map(|uri| path_of(uri.as_str()?));
    roots.chain(parameters["rootPath"].as_str().map(PathBuf::from)).collect()
}
