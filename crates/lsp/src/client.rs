//! What the client has said that it can do.

use serde_json::Value;

#[derive(Clone, Copy)]
pub(crate) struct Client {
    pub shows_markdown: bool,
    pub nests_symbols: bool,
    pub takes_label_offsets: bool,
    pub takes_versioned_edits: bool,
    pub shows_progress: bool,
    pub refreshes_semantic_tokens: bool,
    pub refreshes_inlay_hints: bool,
}

impl Client {
    /// Takes the parameters of `initialize`.
    pub fn new(parameters: &Value) -> Client {
        let capability = |path| parameters["capabilities"].pointer(path);
        let has = |path| capability(path) == Some(&Value::Bool(true));
        let hover_formats = capability("/textDocument/hover/contentFormat").and_then(Value::as_array);
        Client {
            shows_markdown: hover_formats.is_none_or(|formats| formats.contains(&"markdown".into())),
            nests_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            takes_label_offsets: has(
                "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
            ),
            takes_versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            shows_progress: has("/window/workDoneProgress"),
            refreshes_semantic_tokens: has("/workspace/semanticTokens/refreshSupport"),
            refreshes_inlay_hints: has("/workspace/inlayHint/refreshSupport"),
        }
    }
}
