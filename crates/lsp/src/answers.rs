//! The answers to requests about one open document.

use ctyck_diagnostics::{Edit, Place};
use ctyck_ide::{Document, QuickFix, Results};
use gen_lsp_types::{
    CodeAction, CodeActionKind, Hover, Location, MarkupContent, MarkupKind, Position, Range, TextEdit, Uri,
    WorkspaceEdit,
};

use crate::diagnostics::diagnostic;
use crate::positions::Translator;

pub(crate) struct Answers<'a> {
    pub uri: &'a Uri,
    pub document: &'a Document,
    pub results: &'a Results,
    pub translator: &'a Translator,
}

impl Answers<'_> {
    pub fn hover(&self, position: Position) -> Option<Hover> {
        let text = &self.document.text;
        let hover = ctyck_ide::hover(self.results, self.document, self.translator.offset(text, position))?;
        let contents = MarkupContent { kind: MarkupKind::Markdown, value: hover.markdown };
        Some(Hover { contents: contents.into(), range: Some(self.translator.range_of(text, hover.range)) })
    }

    pub fn definition(&self, position: Position) -> Option<Location> {
        let offset = self.translator.offset(&self.document.text, position);
        self.translator.location(&ctyck_ide::definition(self.results, self.document, offset)?)
    }

    /// The fixes for the findings that start on the range's lines.
    pub fn code_actions(&self, range: Range) -> Vec<CodeAction> {
        let lines = range.start.line..=range.end.line;
        let is_selected = |place: &Place| lines.contains(&self.translator.range(place).start.line);
        let fixes = ctyck_ide::quick_fixes(self.results, self.document, is_selected);
        fixes.into_iter().map(|fix| self.code_action(fix)).collect()
    }

    fn code_action(&self, QuickFix { title, finding }: QuickFix) -> CodeAction {
        let text_edit =
            |edit: &Edit| TextEdit { range: self.translator.range(&edit.place), new_text: edit.replacement.clone() };
        let edits = finding.any_edits().iter().map(text_edit).collect();
        CodeAction {
            title,
            kind: Some(CodeActionKind::QuickFix),
            is_preferred: Some(!finding.edits.is_empty()),
            diagnostics: Some(vec![diagnostic(&finding, self.translator)]),
            edit: Some(WorkspaceEdit { changes: Some([(self.uri.clone(), edits)].into()), ..WorkspaceEdit::default() }),
            ..CodeAction::default()
        }
    }
}
