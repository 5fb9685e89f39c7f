//! What the client and the server tell each other first.

use std::path::PathBuf;

use ctyck_diagnostics::ColumnUnit;
use ctyck_host::uri;
use gen_lsp_types::{
    ChangeNotifications, CodeActionKind, CodeActionOptions, CompletionOptions, DocumentLinkOptions, Full,
    InitializeResult, PositionEncodingKind, RenameOptions, SemanticTokensLegend, SemanticTokensOptions,
    ServerCapabilities, ServerInfo, SignatureHelpOptions, TextDocumentSyncKind, TextDocumentSyncOptions,
    WorkspaceFoldersServerCapabilities, WorkspaceOptions,
};
use serde::Deserialize;
use serde_json::Value;

use crate::answers::TOKEN_TYPES;
use crate::positions::Translator;

/// Takes the parameters of `initialize`. They are read field by field, so that a flaw in one of the client's many
/// capabilities does not keep the server from starting.
pub(crate) fn initialize(parameters: &Value) -> (InitializeResult, Translator) {
    let (encoding, unit) = position_encoding(parameters);
    let server_info = ServerInfo { name: "ctyck".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
    let result = InitializeResult { capabilities: capabilities(encoding, parameters), server_info: Some(server_info) };
    (result, Translator::new(unit, roots(parameters)))
}

fn capabilities(encoding: PositionEncodingKind, parameters: &Value) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Incremental),
        save: Some(true.into()),
        ..Default::default()
    };
    let code_actions =
        CodeActionOptions { code_action_kinds: Some(vec![CodeActionKind::QuickFix]), ..Default::default() };
    let strings = |list: &[&str]| Vec::from_iter(list.iter().map(|&text| text.to_owned()));
    let completion =
        CompletionOptions { trigger_characters: Some(strings(&[".", ">", "#", "\"", "<", "/"])), ..Default::default() };
    let signature_help = SignatureHelpOptions {
        trigger_characters: Some(strings(&["(", ","])),
        retrigger_characters: Some(strings(&[")"])),
        ..Default::default()
    };
    // The protocol allows the options only for a client that can prepare a rename.
    let rename = match parameters["capabilities"]["textDocument"]["rename"]["prepareSupport"] {
        Value::Bool(true) => RenameOptions { prepare_provider: Some(true), ..Default::default() }.into(),
        _ => true.into(),
    };
    let legend = SemanticTokensLegend { token_types: strings(TOKEN_TYPES), token_modifiers: Vec::new() };
    let semantic_tokens = SemanticTokensOptions { legend, full: Some(Full::Bool(true)), ..Default::default() };
    let folders = WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(ChangeNotifications::Bool(true)),
    };
    ServerCapabilities {
        position_encoding: Some(encoding),
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        definition_provider: Some(true.into()),
        declaration_provider: Some(true.into()),
        type_definition_provider: Some(true.into()),
        references_provider: Some(true.into()),
        document_highlight_provider: Some(true.into()),
        document_symbol_provider: Some(true.into()),
        workspace_symbol_provider: Some(true.into()),
        call_hierarchy_provider: Some(true.into()),
        document_link_provider: Some(DocumentLinkOptions::default()),
        completion_provider: Some(completion),
        signature_help_provider: Some(signature_help),
        rename_provider: Some(rename),
        inlay_hint_provider: Some(true.into()),
        semantic_tokens_provider: Some(semantic_tokens.into()),
        workspace: Some(WorkspaceOptions { workspace_folders: Some(folders), ..Default::default() }),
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
    let roots = folders.chain([&parameters["rootUri"]]).filter_map(|uri| uri::to_path(uri.as_str()?));
    roots.chain(parameters["rootPath"].as_str().map(PathBuf::from)).collect()
}
