//! Includes a header that declares an unknown name: a standard one, or one of the project's.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ctyck_diagnostics::Finding;
use ctyck_diagnostics::catalog::{IMPLICIT_FUNCTION_DECLARATION, UNDECLARED, UNKNOWN_TYPE};
use ctyck_host::paths;
use ctyck_index::Namespace;
use ctyck_preprocess::HeaderSearch;
use ctyck_source::Name;

use super::{QuickFix, line_end, range_in};
use crate::document::Document;
use crate::index::{Hit, View};
use crate::probe::Prober;
use crate::text::{code, directive_end};

const MAX_HEADERS: usize = 4;

pub(super) fn fixes(view: &View, prober: &Prober, document: &Document, finding: &Finding) -> Vec<QuickFix> {
    if ![UNDECLARED, UNKNOWN_TYPE, IMPLICIT_FUNCTION_DECLARATION].iter().any(|rule| rule.name == finding.name()) {
        return Vec::new();
    }
    let place = range_in(document, &finding.place);
    // The check knows the standard's names, and says where each is from.
    let standard = finding.message.rfind(" in <").map(|at| finding.message[at + " in ".len()..].to_owned());
    let is_certain = standard.is_some();
    let headers = match (standard, document.text.get(place.clone())) {
        (Some(header), _) => vec![header],
        (None, Some(name)) => declaring_headers(view, prober, document, Name::new(name)),
        (None, None) => Vec::new(),
    };
    let fix = |header: String| {
        let directive = format!("#include {header}");
        let (at, text) = match last_include_end(document.text.as_bytes(), place.start) {
            Some(end) => (end, format!("{}{directive}", line_end(document))),
            None => (first_code(document), format!("{directive}{}", line_end(document))),
        };
        QuickFix {
            title: format!("Add '{directive}'"),
            finding: finding.clone(),
            edits: vec![(at..at, text)],
            is_certain,
        }
    };
    headers.into_iter().map(fix).collect()
}

/// Each with its quotes or brackets, by the shortest name under which the document's `#include` finds it.
fn declaring_headers(view: &View, prober: &Prober, document: &Document, name: Name) -> Vec<String> {
    let Some(job) = view.checked(document).and_then(|checked| checked.job.as_ref()) else { return Vec::new() };
    let search = HeaderSearch::new(&job.config, true, &prober.files);
    let folders = document.path.parent().into_iter().chain(search.folders.iter().map(|folder| folder.as_path()));
    let folders = Vec::from_iter(folders.map(paths::canonical));

    let is_at_file_scope = |hit: &Hit| hit.symbol.kind.namespace() != Namespace::Tag && !hit.symbol.is_known_by_place();
    let hits = view.snapshot.chunks().iter().flat_map(|shared| Hit::named(&shared.chunk, name));
    let mut headers = BTreeSet::new();
    for hit in hits.filter(|hit| hit.declares() && is_at_file_scope(hit)) {
        if let Some(site) = hit.chunk.site(hit.occurrence.used)
            && site.file.path.extension().is_some_and(|extension| extension == "h")
            && *site.file.path != *document.path
            && let Some(short) = shortest_name(&site.file.path, &folders)
        {
            let spelled = if site.file.is_system { format!("<{short}>") } else { format!("\"{short}\"") };
            // The C library's inner headers must not be included by themselves.
            if !spelled.starts_with("<bits/") {
                headers.insert(spelled);
            }
        }
    }
    headers.into_iter().take(MAX_HEADERS).collect()
}

fn shortest_name(header: &Path, folders: &[PathBuf]) -> Option<String> {
    let names = folders.iter().filter_map(|folder| header.strip_prefix(folder).ok());
    let shortest = names.min_by_key(|name| name.as_os_str().len())?;
    String::from_utf8(paths::with_slashes(shortest).into()).ok()
}

/// The end of the line of the last `#include` before the first declaration, among those in the fewest conditionals.
fn last_include_end(text: &[u8], before: usize) -> Option<usize> {
    let mut best: Option<(u32, usize)> = None;
    let mut depth = 0u32;
    let mut follows_hash = false;
    for lexeme in code(&text[..before], 0).take_while(|lexeme| lexeme.directive.is_some()) {
        match lexeme.text {
            b"if" | b"ifdef" | b"ifndef" if follows_hash => depth += 1,
            b"endif" if follows_hash => depth = depth.saturating_sub(1),
            b"include" if follows_hash && best.is_none_or(|(least, _)| depth <= least) => {
                best = Some((depth, lexeme.start))
            }
            _ => {}
        }
        follows_hash = lexeme.directive == Some(lexeme.start);
    }
    // One in a conditional that has ended may be left out.
    let (_, include) = best.filter(|&(least, _)| least <= depth)?;
    let end = directive_end(text, include);
    Some(end + memchr::memchr2(b'\n', b'\r', &text[end..])?)
}

/// The start of the line of the first declaration, which is after any include guard and feature macros.
fn first_code(document: &Document) -> usize {
    let text = document.text.as_bytes();
    let first = code(text, 0).find(|lexeme| lexeme.directive.is_none()).map_or(0, |lexeme| lexeme.start);
    let last_directive = code(&text[..first], 0).last().map(|lexeme| lexeme.end());
    let after_directives = last_directive.and_then(|end| Some(end + memchr::memchr(b'\n', &text[end..first])? + 1));
    after_directives.unwrap_or(document.mark_len())
}
