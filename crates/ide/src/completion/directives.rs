//! The names of directives, and of the headers that an `#include` can find.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use ctyck_preprocess::HeaderSearch;

use super::{Completion, CompletionKind, Completions};
use crate::document::Document;
use crate::index::View;
use crate::probe::Prober;
use crate::text::{Lexeme, match_of};

const DIRECTIVES: &[&str] = &[
    "include", "define", "if", "ifdef", "ifndef", "else", "elif", "endif", "undef", "pragma", "error", "warning",
    "line", "embed", "elifdef", "elifndef",
];
const HEADER_EXTENSIONS: &[&str] = &["h", "inc", "def"];

/// `line` is the directive up to `last`, the lexeme at the cursor. `None` where the directive takes names.
pub(super) fn complete(
    view: &View,
    prober: &Prober,
    document: &Document,
    line: &[Lexeme],
    last: Lexeme,
    offset: usize,
) -> Option<Completions> {
    let nothing = Completions::default();
    let Some(directive) = line.get(1) else {
        let items = DIRECTIVES.iter().map(|name| Completion::plain(name, CompletionKind::Keyword));
        return last.is_word().then(|| Completions { items: items.collect(), typed: last.start..offset, ..nothing });
    };
    match directive.text {
        b"include" | b"include_next" | b"import" => {
            let name = line.get(2).unwrap_or(&last).start..offset;
            Some(headers(view, prober, document, name).unwrap_or(nothing))
        }
        // The name of a new macro.
        b"define" if line.len() == 2 => Some(nothing),
        b"define" | b"if" | b"elif" | b"ifdef" | b"ifndef" | b"elifdef" | b"elifndef" | b"undef" => None,
        _ => Some(nothing),
    }
}

/// `name` runs from the opening quote or bracket to the cursor.
fn headers(view: &View, prober: &Prober, document: &Document, name: Range<usize>) -> Option<Completions> {
    let written = document.text.get(name.clone())?;
    let path = written.strip_prefix(['"', '<']).filter(|path| !path.contains(['"', '>']))?;
    let is_quoted = written.starts_with('"');
    let (folder, typed) = path.rsplit_once('/').unwrap_or(("", path));
    let search = HeaderSearch::new(&view.checked(document)?.job.as_ref()?.config, is_quoted, &prober.files);
    let beside = document.path.parent().filter(|_| is_quoted);

    // By how well they match, and then by how early their folder is searched.
    let mut found = BTreeMap::new();
    let mut add = |order: usize, entry: &str, is_folder: bool| {
        if let Some(quality) = match_of(typed.as_bytes(), entry.as_bytes()) {
            found.entry((entry.to_owned(), is_folder)).or_insert((quality, order));
        }
    };
    for (order, base) in beside.into_iter().chain(search.folders.iter().map(|base| base.as_path())).enumerate() {
        for entry in base.join(folder).read_dir().into_iter().flatten().flatten() {
            let entry = entry.path();
            if let Some(name) = entry.file_name().and_then(|name| name.to_str()).filter(|name| !name.starts_with('.'))
                && (is_header(&entry) || entry.is_dir())
            {
                add(order, name, !is_header(&entry));
            }
        }
    }
    for name in search.embedded.iter().filter(|_| folder.is_empty()) {
        add(search.folders.len(), name, false);
    }

    let closer = if is_quoted { "\"" } else { ">" };
    let is_closed = document.text[name.end..].lines().next().is_some_and(|rest| rest.contains(closer));
    let mut found = Vec::from_iter(found);
    found.sort_by_key(|&(_, rank)| rank);
    let missing_closer = if is_closed { "" } else { closer };
    let items = found.into_iter().map(|((entry, is_folder), _)| {
        let (end, kind) =
            if is_folder { ("/", CompletionKind::Folder) } else { (missing_closer, CompletionKind::Header) };
        Completion::plain(&(entry + end), kind)
    });
    Some(Completions { items: items.collect(), typed: name.end - typed.len()..name.end, ..Completions::default() })
}

fn is_header(path: &Path) -> bool {
    path.extension().is_some_and(|extension| HEADER_EXTENSIONS.iter().any(|known| extension == *known))
}
