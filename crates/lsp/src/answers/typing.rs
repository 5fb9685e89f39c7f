//! Completion and signature help.

use ctyck_ide::{Completion, CompletionKind, Kind, Trigger};
use gen_lsp_types::{
    ActiveParameter, CompletionItem, CompletionItemKind, CompletionItemTag, CompletionItemTextEdit, CompletionList,
    Documentation, ParameterInformation, ParameterInformationLabel, SignatureHelp, SignatureInformation, TextEdit,
};

use super::About;

impl About<'_> {
    pub fn completions(&mut self) -> CompletionList {
        let is_triggered = self.question.context.as_ref().is_some_and(|context| context.trigger_character.is_some());
        let trigger = if is_triggered { Trigger::Punctuation } else { Trigger::Request };
        let found = ctyck_ide::complete(&self.answers.view, self.prober, self.document, self.offset, trigger);
        let range = self.range(found.typed);
        let correction = found
            .correction
            .map(|(bytes, operator)| TextEdit { range: self.range(bytes), new_text: operator.to_owned() });
        let item = |(rank, Completion { text, kind, detail, is_deprecated })| CompletionItem {
            label: text.clone(),
            kind: Some(item_kind(kind)),
            detail,
            tags: is_deprecated.then(|| vec![CompletionItemTag::Deprecated]),
            sort_text: Some(format!("{rank:05}")),
            text_edit: Some(CompletionItemTextEdit::TextEdit(TextEdit { range, new_text: text })),
            additional_text_edits: correction.clone().map(|edit| vec![edit]),
            ..CompletionItem::default()
        };
        let items = found.items.into_iter().enumerate().map(item).collect();
        CompletionList { is_incomplete: found.is_incomplete, item_defaults: None, apply_kind: None, items }
    }

    pub fn signature(&mut self) -> Option<SignatureHelp> {
        let signature = ctyck_ide::signature(&self.answers.view, self.prober, self.document, self.offset)?;
        let label = signature.label;
        let width_before = |offset: usize| self.answers.translator.width_of(&label.as_bytes()[..offset]);
        let parameter = |bytes: &std::ops::Range<usize>| {
            let label = if self.answers.client.takes_label_offsets {
                ParameterInformationLabel::Tuple((width_before(bytes.start), width_before(bytes.end)))
            } else {
                ParameterInformationLabel::String(label[bytes.clone()].to_owned())
            };
            ParameterInformation { label, documentation: None }
        };
        let parameters = Vec::from_iter(signature.parameters.iter().map(parameter));
        // Few clients take null for none, and most show none for an index past the last.
        let active = ActiveParameter::Int(signature.active.unwrap_or(parameters.len()) as u32);
        let documentation = signature.documentation.map(Documentation::String);
        let only = SignatureInformation { label, documentation, parameters: Some(parameters), active_parameter: None };
        Some(SignatureHelp { signatures: vec![only], active_signature: Some(0), active_parameter: Some(active) })
    }
}

fn item_kind(kind: CompletionKind) -> CompletionItemKind {
    match kind {
        CompletionKind::Name(Kind::Macro) => CompletionItemKind::Constant,
        CompletionKind::Name(Kind::Function) => CompletionItemKind::Function,
        CompletionKind::Name(Kind::Variable | Kind::Parameter) => CompletionItemKind::Variable,
        CompletionKind::Name(Kind::Typedef) => CompletionItemKind::Class,
        CompletionKind::Name(Kind::Enumerator) => CompletionItemKind::EnumMember,
        CompletionKind::Name(Kind::Struct | Kind::Union) => CompletionItemKind::Struct,
        CompletionKind::Name(Kind::Enum) => CompletionItemKind::Enum,
        CompletionKind::Name(Kind::Member) => CompletionItemKind::Field,
        CompletionKind::Name(Kind::Label) => CompletionItemKind::Reference,
        CompletionKind::Keyword => CompletionItemKind::Keyword,
        CompletionKind::Header => CompletionItemKind::File,
        CompletionKind::Folder => CompletionItemKind::Folder,
    }
}
