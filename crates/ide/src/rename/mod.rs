//! Renaming one thing, and none of its namesakes. What cannot be done exactly is refused, with the reason.

mod clashes;
mod unread;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use ctyck_host::paths;
use ctyck_index::{Binding, Kind, Namespace, Site};
use ctyck_source::{Name, names};
use rustc_hash::FxHashSet;

use crate::document::Document;
use crate::index::{Entity, Hit, Point, Span, View, Word};
use crate::text::word_at;

pub struct Rename {
    /// Each spells the old name. They are in the order of their files and offsets.
    pub spans: Vec<Span>,
    /// Says where code that no check has read spells the name too.
    pub warning: Option<String>,
}

/// The bytes of the name at an offset, or the reason why it cannot be renamed to anything.
pub fn prepare_rename(view: &View, document: &Document, offset: usize) -> Result<Range<usize>, String> {
    Ok(renamable(view, document, offset)?.0.range)
}

/// Every unit must have been checked with today's texts.
pub fn rename(view: &View, document: &Document, offset: usize, new_name: &str) -> Result<Rename, String> {
    let (word, entity) = renamable(view, document, offset)?;
    if word_at(new_name.as_bytes(), 0) != Some(0..new_name.len()) {
        return Err(format!("'{new_name}' is not an identifier"));
    }
    let new_name = Name::new(new_name);
    if new_name == word.name {
        return Ok(Rename { spans: Vec::new(), warning: None });
    }
    if new_name.keyword().is_some() {
        return Err(format!("'{new_name}' is a keyword"));
    }
    if let Some(other) = clashes::find(view, &entity, new_name) {
        return Err(format!("'{new_name}' would clash with the '{new_name}' at {}", place_of(&other)));
    }
    let spans = Span::sorted(entity.hits.iter().filter_map(|hit| view.span_of(hit)));
    Ok(Rename { spans, warning: unread::warning(view, &entity) })
}

fn renamable<'v>(view: &'v View, document: &Document, offset: usize) -> Result<(Word<'v>, Entity<'v>), String> {
    let word = view.word(document, offset).ok_or("there is no name here that ctyck knows")?;
    let name = word.name;
    let entity = view.entity(word.targets[0]);
    let obstacle = syntax_error(view, name)
        .or_else(|| word.is_guess.then(|| "the build leaves this code out; rename it where it is compiled".to_owned()))
        .or_else(|| foreign_text(view, document, &entity))
        .or_else(|| lack_of_definition(&entity))
        .or_else(|| pasting(view, &entity, name))
        .or_else(|| shared_spelling(view, &entity));
    match obstacle {
        Some(reason) => Err(format!("cannot rename '{name}': {reason}")),
        None => Ok((word, entity)),
    }
}

/// In the text that was checked, which for a rename is today's.
fn place_of(hit: &Hit) -> String {
    let span = |site: Site| Span {
        path: site.file.path.clone(),
        text: site.file.text.clone(),
        range: site.offset..site.offset,
    };
    hit.site().map(|site| span(site).describe()).unwrap_or_default()
}

/// The code after a syntax error may be unread, and the files that include it are not checked again.
fn syntax_error(view: &View, name: Name) -> Option<String> {
    let matters = |document: &&Document| {
        view.checked(document).is_some_and(|checked| {
            let is_included = checked.job.as_ref().is_some_and(|job| job.focus.is_some());
            checked.has_syntax_error && (is_included || document.text.contains(name.as_str()))
        })
    };
    let broken = view.documents.iter().find(matters)?;
    Some(format!("{} has a syntax error, which may hide a use", broken.path.file_name()?.display()))
}

fn foreign_text(view: &View, document: &Document, entity: &Entity) -> Option<String> {
    let is_in_workspace = |path: &Path| view.snapshot.roots.iter().any(|root| path.starts_with(root));
    let must_stay_inside = is_in_workspace(&document.path);
    let mut files = Vec::from_iter(entity.hits.iter().filter_map(Hit::site).map(|site| site.file));
    files.dedup_by_key(|file| Arc::as_ptr(file));
    files.into_iter().find_map(|file| {
        let path = file.path.display();
        if file.is_system {
            Some(format!("it is named in the system header {path}"))
        } else if paths::is_pseudo(&file.path) {
            Some(format!("it is named in {path}, which is no file"))
        } else if must_stay_inside && !is_in_workspace(&file.path) {
            Some(format!("it is named in {path}, outside the workspace"))
        } else {
            None
        }
    })
}

fn lack_of_definition(entity: &Entity) -> Option<String> {
    let symbol = entity.hits.first()?.symbol;
    let is_external = symbol.binding == Binding::External;
    let needs_definition = is_external || symbol.kind == Kind::Macro;
    let is_tag = symbol.kind.namespace() == Namespace::Tag;
    if is_external && symbol.name == names::MAIN {
        Some("the program starts there".to_owned())
    } else if needs_definition && !entity.hits.iter().any(Hit::defines) {
        Some("no file of the project is known to define it".to_owned())
    } else if !is_tag && !entity.hits.iter().any(Hit::declares) {
        Some("it is built in".to_owned())
    } else {
        None
    }
}

fn pasting(view: &View, entity: &Entity, name: Name) -> Option<String> {
    if let Some(hit) = entity.hits.iter().find(|hit| hit.occurrence.is_pasted) {
        return Some(format!("'##' makes the name at {}", place_of(hit)));
    }
    let operands = view.snapshot.chunks().iter().flat_map(|shared| {
        let named = shared.chunk.paste_operands.iter().filter(|&&(operand, _)| operand == name);
        named.filter_map(|&(_, loc)| view.point(&shared.chunk, loc))
    });
    let operands = FxHashSet::from_iter(operands);
    let hit = entity.hits.iter().find(|hit| view.spelled(hit).is_some_and(|point| operands.contains(&point)))?;
    Some(format!("at {} it is also pasted into another name", place_of(hit)))
}

/// One spelling, in a macro's body or argument or in a header, may stand for several things.
fn shared_spelling(view: &View, entity: &Entity) -> Option<String> {
    let others: FxHashSet<Point> = entity.namesakes.iter().filter_map(|hit| view.spelled(hit)).collect();
    let hit = entity.hits.iter().find(|hit| view.spelled(hit).is_some_and(|point| others.contains(&point)))?;
    Some(format!("the name at {} means different things at different uses", place_of(hit)))
}
