//! What is shown over and among the code: hovers, hints and colours.

use ctyck_ide::{Class, Kind};
use gen_lsp_types::{
    Hover, InlayHint, InlayHintKind, Label, MarkupContent, MarkupKind, Position, SemanticToken, SemanticTokens,
};

use super::About;

/// The legend of the semantic tokens.
pub(crate) const TOKEN_TYPES: &[&str] = &[
    "comment",
    "macro",
    "function",
    "variable",
    "parameter",
    "type",
    "enumMember",
    "struct",
    "enum",
    "property",
    "label",
];

fn token_type(class: Class) -> &'static str {
    match class {
        // Every theme dims it.
        Class::Inactive => "comment",
        Class::Name(Kind::Macro) => "macro",
        Class::Name(Kind::Function) => "function",
        Class::Name(Kind::Variable) => "variable",
        Class::Name(Kind::Parameter) => "parameter",
        Class::Name(Kind::Typedef) => "type",
        Class::Name(Kind::Enumerator) => "enumMember",
        Class::Name(Kind::Struct | Kind::Union) => "struct",
        Class::Name(Kind::Enum) => "enum",
        Class::Name(Kind::Member) => "property",
        Class::Name(Kind::Label) => "label",
    }
}

impl About<'_> {
    pub fn hover(&mut self) -> Option<Hover> {
        let hover = ctyck_ide::hover(&self.answers.view, self.prober, self.document, self.offset)?;
        let shows_markdown = self.answers.client.shows_markdown;
        let mut value = if shows_markdown { format!("```c\n{}\n```", hover.code) } else { hover.code };
        let documentation = hover.documentation.map(|text| if shows_markdown { as_markdown(&text) } else { text });
        let paragraphs = Vec::from_iter(hover.facts.into_iter().chain(documentation));
        if !paragraphs.is_empty() {
            value += &format!("\n{}", paragraphs.join("\n\n"));
        }
        let kind = if shows_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
        Some(Hover { contents: MarkupContent { kind, value }.into(), range: Some(self.range(hover.range)) })
    }

    pub fn hints(&self) -> Vec<InlayHint> {
        let within = self.answers.translator.bytes_of(&self.document.text, self.question.range);
        let hints = ctyck_ide::parameter_hints(&self.answers.view, self.document, within);
        let mut position_of = self.answers.translator.positions_in(self.lines());
        let hints = hints.into_iter().map(|(offset, name)| InlayHint {
            position: position_of(offset),
            label: Label::String(format!("{name}:")),
            kind: Some(InlayHintKind::Parameter),
            text_edits: None,
            tooltip: None,
            padding_left: None,
            padding_right: Some(true),
            data: None,
        });
        hints.collect()
    }

    pub fn semantic_tokens(&self) -> SemanticTokens {
        let mut position_of = self.answers.translator.positions_in(self.lines());
        let mut last = Position::default();
        let mut data = Vec::new();
        for (bytes, class) in ctyck_ide::classify(&self.answers.view, self.document) {
            let start = position_of(bytes.start);
            data.push(SemanticToken {
                delta_line: start.line - last.line,
                delta_start: if start.line == last.line { start.character - last.character } else { start.character },
                length: self.answers.translator.width_of(&self.document.text.as_bytes()[bytes]),
                token_type: TOKEN_TYPES.iter().take_while(|&&name| name != token_type(class)).count() as u32,
                token_modifiers_bitset: 0,
            });
            last = start;
        }
        SemanticTokens { result_id: None, data }
    }
}

/// A comment is plain text, in which `*p` and `<stdio.h>` mean themselves. Only its backquotes are left to work.
fn as_markdown(comment: &str) -> String {
    let mut markdown = String::new();
    let mut is_in_code = false;
    for c in comment.chars() {
        is_in_code ^= c == '`';
        if !is_in_code && "\\*_<>[]#~|&".contains(c) {
            markdown.push('\\');
        }
        markdown.push(c);
    }
    markdown
}
