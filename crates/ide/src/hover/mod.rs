//! What a name is: its declaration and type, its layout or value, and its comment. For a macro, what it expands to.

mod expansion;
mod meaning;

use std::ops::Range;

use ctyck_index::{Binding, Kind, Namespace};

use crate::document::Document;
use crate::index::{Hit, Span, Target, View, Word};
use crate::navigation::definitions_of;
use crate::probe::Prober;
use crate::text::{directive_end, documentation};

const MAX_MACRO_LINES: usize = 24;
/// For a comment. Each search reads its file from the start.
const MAX_DECLARATIONS_SEARCHED: usize = 4;

pub struct Hover {
    /// The bytes of the name in the document.
    pub range: Range<usize>,
    /// As C.
    pub code: String,
    /// One line each.
    pub facts: Vec<String>,
    pub documentation: Option<String>,
}

pub fn hover(view: &View, prober: &mut Prober, document: &Document, offset: usize) -> Option<Hover> {
    let word = view.word(document, offset)?;
    let target = word.targets[0];
    if target.hit.symbol.kind == Kind::Macro {
        return Some(of_macro(view, prober, document, &word));
    }
    // A name that no check reads is described by way of the namesake that it was guessed from.
    let read_at = view.spelled(&target.hit).filter(|point| point.file == view.file_of(document));
    let described = read_at.and_then(|point| meaning::describe(view, prober, document, word.name, point.offset));
    let declarations = declarations_of(view, target);
    let (code, facts) = described.or_else(|| Some((line_of(declarations.first()?), Vec::new())))?;
    // The comment above a function is not about its parameters.
    let commented = declarations.iter().filter(|_| target.hit.symbol.kind != Kind::Parameter);
    let documentation =
        commented.take(MAX_DECLARATIONS_SEARCHED).find_map(|span| documentation(&span.text, span.range.start));
    Some(Hover { range: word.range, code, facts, documentation })
}

/// A tag's comment is at its definition, and a function's is more often at a declaration.
fn declarations_of(view: &View, target: Target) -> Vec<Span> {
    let mut hits = view.entity(target).hits;
    hits.retain(Hit::declares);
    let is_tag = target.hit.symbol.kind.namespace() == Namespace::Tag;
    let (first, second): (Vec<_>, Vec<_>) = hits.iter().partition(|hit| hit.defines() == is_tag);
    [first, second]
        .into_iter()
        .flat_map(|hits| Span::sorted(hits.into_iter().filter_map(|hit| view.span_of(hit))))
        .collect()
}

fn line_of(span: &Span) -> String {
    String::from_utf8_lossy(span.text.text()[span.text.line_range(span.line())].trim_ascii()).into_owned()
}

fn of_macro(view: &View, prober: &mut Prober, document: &Document, word: &Word) -> Hover {
    let target = word.targets[0];
    // A predefined macro has a text, though no file.
    let in_force = match target.hit.symbol.binding {
        Binding::Macro(definition) => view.point(target.hit.chunk, definition),
        _ => view.spelled(&target.hit).filter(|_| target.hit.defines()),
    };
    let definition =
        in_force.map(|point| view.span(point, 0)).or_else(|| definitions_of(view, target).into_iter().next());
    let mut code = format!("#define {}", word.name);
    let mut facts = Vec::new();
    match &definition {
        Some(span) => code = definition_text(span),
        None if in_force.is_none() && target.hit.symbol.binding == Binding::File => {
            code = word.name.to_string();
            facts.push("no file defines this macro".to_owned());
        }
        None => {}
    }
    if !word.is_guess
        && !target.hit.declares()
        && let Some(expansion) = expansion::at(view, prober, document, word.range.clone())
        && !code.ends_with(&format!(" {expansion}"))
    {
        code += &format!("\n\n// Expands to\n{expansion}");
    }
    let documentation = definition.and_then(|span| documentation(&span.text, span.range.start));
    Hover { range: word.range.clone(), code, facts, documentation }
}

fn definition_text(name: &Span) -> String {
    let text = name.text.text();
    let whole = String::from_utf8_lossy(&text[name.range.start..directive_end(text, name.range.start)]);
    let mut lines = Vec::from_iter(whole.lines());
    if lines.len() > MAX_MACRO_LINES {
        lines.truncate(MAX_MACRO_LINES);
        lines.push("…");
    }
    format!("#define {}", lines.join("\n"))
}
