//! Hover and go to definition.

use std::fmt::Write;
use std::ops::Range;

use ctyck_diagnostics::Place;

use crate::document::Document;
use crate::references::Meaning;
use crate::results::Results;

pub struct Hover {
    /// The bytes of the name in the document.
    pub range: Range<usize>,
    pub markdown: String,
}

/// The type and layout of the name at a byte of the document.
pub fn hover(results: &Results, document: &Document, offset: usize) -> Option<Hover> {
    let (range, meaning) = name_at(results, document, offset)?;
    let mut markdown = format!("```c\n{}\n", meaning.declaration);
    for typedef in &meaning.typedefs {
        _ = writeln!(markdown, "{typedef}");
    }
    markdown += "```";
    let extent = meaning.extent.map(|extent| format!("size {}, alignment {}", extent.size, extent.alignment));
    let member_offset = meaning.member_offset.map(|offset| format!("offset {offset}"));
    let layout = Vec::from_iter(extent.into_iter().chain(member_offset));
    if !layout.is_empty() {
        _ = write!(markdown, "\n{}", layout.join(", "));
    }
    Some(Hover { range, markdown })
}

/// Where any unit defines the name at a byte of the document, or else where it is declared.
pub fn definition(results: &Results, document: &Document, offset: usize) -> Option<Place> {
    let (_, meaning) = name_at(results, document, offset)?;
    meaning.external_name.and_then(|name| results.definition_of(name)).or(meaning.declared_at)
}

/// The name at a byte, and its bytes. The document may have been edited since its check: an offset before the first
/// change then counts from the start of the text, and any other from its end.
fn name_at(results: &Results, document: &Document, offset: usize) -> Option<(Range<usize>, Meaning)> {
    let references = results.references(&document.path)?;
    let text = document.text.as_bytes();
    let checked_text = references.file.as_ref()?.file_text();
    let first_change = text.iter().zip(checked_text).take_while(|(a, b)| a == b).count();
    let checked_offset =
        if offset < first_change { offset } else { checked_text.len().checked_sub(text.len() - offset)? };
    let (checked_range, meaning) = references.at(checked_offset)?;
    let start = (checked_range.start + offset).checked_sub(checked_offset)?;
    let range = start..start + checked_range.len();
    let is_same_name = text.get(range.clone()) == checked_text.get(checked_range);
    is_same_name.then_some((range, meaning))
}
