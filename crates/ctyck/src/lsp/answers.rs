//! Hover, go to definition and quick fixes, from the last finished check of a document.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ctyck_driver::across::Summary;
use ctyck_driver::references::{Meaning, References};
use ctyck_driver::{Finding, Place};
use ctyck_source::Name;
use serde_json::{Value, json};

use super::positions::{Range, Translator};
use super::publisher::diagnostic;
use super::{Document, Parameters};

/// What the checks have found in each open document.
#[derive(Default)]
pub struct Results {
    documents: Mutex<HashMap<PathBuf, Checked>>,
    /// Of the units of their projects, which tell where each external name is defined.
    summaries: Mutex<Vec<Arc<Summary>>>,
}

#[derive(Default)]
pub struct Checked {
    pub references: Arc<References>,
    /// The findings that have edits.
    pub mendable: Vec<Finding>,
}

impl Results {
    pub fn lock(&self) -> MutexGuard<'_, HashMap<PathBuf, Checked>> {
        self.documents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set_summaries(&self, summaries: Vec<Arc<Summary>>) {
        *self.summaries.lock().unwrap_or_else(PoisonError::into_inner) = summaries;
    }

    fn definition_of(&self, name: Name) -> Option<Place> {
        self.summaries.lock().ok()?.iter().find_map(|summary| summary.definition_of(name))
    }

    fn references(&self, path: &Path) -> Option<Arc<References>> {
        Some(self.lock().get(path)?.references.clone())
    }
}

/// The name under the cursor, and its range in the document, which may have been edited since the check.
fn name_at(
    references: &References,
    translator: &Translator,
    document: &Document,
    asked: &Parameters,
) -> Option<(Range, Meaning)> {
    let (now, then) = (document.text.as_bytes(), references.file.as_ref()?.file_text());
    let offset = translator.offset(&document.text, asked.position);
    let same_start = now.iter().zip(then).take_while(|(a, b)| a == b).count();
    let offset_then = if offset < same_start { offset } else { then.len().checked_sub(now.len() - offset)? };
    let (bytes_then, meaning) = references.at(offset_then)?;
    let start = (bytes_then.start + offset).checked_sub(offset_then)?;
    let [start_position, end] = [start, start + bytes_then.len()].map(|at| translator.position(&document.text, at));
    (now.get(start..start + bytes_then.len()) == then.get(bytes_then))
        .then_some((Range { start: start_position, end }, meaning))
}

pub fn hover(results: &Results, translator: &Translator, document: &Document, asked: &Parameters) -> Option<Value> {
    let references = results.references(&document.path)?;
    let (range, meaning) = name_at(&references, translator, document, asked)?;
    let mut text = format!("```c\n{}\n", meaning.declaration);
    for typedef in &meaning.typedefs {
        _ = writeln!(text, "{typedef}");
    }
    text += "```";
    if let Some((size, align)) = meaning.size {
        _ = write!(text, "\nsize {size}, alignment {align}");
    }
    if let Some(offset) = meaning.offset {
        _ = write!(text, "{}offset {offset}", if meaning.size.is_some() { ", " } else { "\n" });
    }
    Some(json!({ "contents": { "kind": "markdown", "value": text }, "range": range }))
}

pub fn definition(
    results: &Results,
    translator: &Translator,
    document: &Document,
    asked: &Parameters,
) -> Option<Value> {
    let references = results.references(&document.path)?;
    let (_, meaning) = name_at(&references, translator, document, asked)?;
    let elsewhere = meaning.external_name.and_then(|name| results.definition_of(name));
    translator.location(elsewhere.as_ref().or(meaning.declared_at.as_ref())?)
}

pub fn quick_fixes(
    results: &Results,
    translator: &Translator,
    document: &Document,
    asked: &Parameters,
) -> Option<Value> {
    let results = results.lock();
    let is_asked_for = |finding: &&Finding| {
        (asked.range.start.line..=asked.range.end.line).contains(&translator.range(&finding.place).start.line)
    };
    let text = document.text.trim_start_matches('\u{feff}').as_bytes();
    let is_current = |finding: &&Finding| finding.edits.iter().all(|edit| edit.place.file_text() == text);
    let action = |finding: &Finding| {
        let edits = finding
            .edits
            .iter()
            .map(|edit| json!({ "range": translator.range(&edit.place), "newText": edit.replacement }));
        json!({
            "title": title(finding),
            "kind": "quickfix",
            "isPreferred": true,
            "diagnostics": [diagnostic(finding, translator)],
            "edit": { "changes": { &document.uri: Value::from_iter(edits) } },
        })
    };
    let mendable = results.get(&document.path).into_iter().flat_map(|checked| &checked.mendable);
    Some(mendable.filter(is_asked_for).filter(is_current).map(action).collect())
}

fn title(finding: &Finding) -> String {
    let steps = finding.edits.iter().map(|edit| {
        let old = String::from_utf8_lossy(&edit.place.file_text()[edit.place.range()]);
        match (old.trim(), edit.replacement.trim()) {
            ("", new) => format!("insert '{new}'"),
            (old, "") => format!("remove '{old}'"),
            (old, new) => format!("change '{old}' to '{new}'"),
        }
    });
    let title = Vec::from_iter(steps).join(" and ");
    title[..1].to_uppercase() + &title[1..]
}
