//! Renames and quick fixes.

use ctyck_diagnostics::Place;
use ctyck_ide::QuickFix;
use gen_lsp_types::{
    CodeAction, CodeActionKind, DocumentChange, Edit, MessageType, OptionalVersionedTextDocumentIdentifier, Range,
    TextDocumentEdit, TextDocumentIdentifier, TextEdit, Uri, WorkspaceEdit,
};

use super::About;
use crate::diagnostics::diagnostic;
use crate::transport;

impl About<'_> {
    pub fn prepare_rename(&self) -> Result<Range, String> {
        Ok(self.range(ctyck_ide::prepare_rename(&self.answers.view, self.document, self.offset)?))
    }

    pub fn rename(&self) -> Result<WorkspaceEdit, String> {
        let new_name = &self.question.new_name;
        let rename = ctyck_ide::rename(&self.answers.view, self.document, self.offset, new_name)?;
        if let Some(warning) = rename.warning {
            transport::show_message(MessageType::Warning, format!("ctyck: {warning}"));
        }
        let edit = |span| TextEdit { range: self.answers.range(span), new_text: new_name.clone() };
        let by_file = self.answers.by_file(&rename.spans).map(|(uri, spans)| (uri, spans.iter().map(edit).collect()));
        Ok(self.workspace_edit(by_file))
    }

    /// With versions, a client can tell that a document has changed since.
    fn workspace_edit(&self, by_file: impl IntoIterator<Item = (Uri, Vec<TextEdit>)>) -> WorkspaceEdit {
        if !self.answers.client.takes_versioned_edits {
            return WorkspaceEdit { changes: Some(by_file.into_iter().collect()), ..WorkspaceEdit::default() };
        }
        let change = |(uri, edits): (Uri, Vec<TextEdit>)| {
            let version =
                self.answers.documents.get(&uri).and_then(|open| open.version.as_ref()?.as_i64()?.try_into().ok());
            let text_document = OptionalVersionedTextDocumentIdentifier {
                version,
                text_document_identifier: TextDocumentIdentifier { uri },
            };
            DocumentChange::TextDocumentEdit(TextDocumentEdit {
                text_document,
                edits: edits.into_iter().map(Edit::TextEdit).collect(),
            })
        };
        WorkspaceEdit { document_changes: Some(by_file.into_iter().map(change).collect()), ..WorkspaceEdit::default() }
    }

    /// The fixes for the findings that start on the range's lines.
    pub fn code_actions(&mut self) -> Vec<CodeAction> {
        let only = self.question.context.as_ref().and_then(|context| context.only.as_ref());
        if only.is_some_and(|kinds| !kinds.iter().any(|kind| kind == "quickfix" || kind.is_empty())) {
            return Vec::new();
        }
        let lines = self.question.range.start.line..=self.question.range.end.line;
        let is_selected = |place: &Place| lines.contains(&self.answers.translator.range(place).start.line);
        let fixes = ctyck_ide::quick_fixes(&self.answers.view, self.prober, self.results, self.document, is_selected);
        fixes.into_iter().map(|fix| self.code_action(fix)).collect()
    }

    fn code_action(&self, QuickFix { title, finding, edits, is_certain }: QuickFix) -> CodeAction {
        let edits = edits.into_iter().map(|(bytes, new_text)| TextEdit { range: self.range(bytes), new_text });
        CodeAction {
            title,
            kind: Some(CodeActionKind::QuickFix),
            is_preferred: Some(is_certain),
            diagnostics: Some(vec![diagnostic(&finding, self.answers.translator)]),
            edit: Some(self.workspace_edit([(self.uri.clone(), edits.collect())])),
            ..CodeAction::default()
        }
    }
}
