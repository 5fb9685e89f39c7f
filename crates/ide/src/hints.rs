//! The names of parameters, to show before the arguments of calls.

use std::ops::Range;

use ctyck_index::{Binding, Kind};
use ctyck_source::Name;
use rustc_hash::FxHashMap;

use crate::document::Document;
use crate::index::{Hit, Target, View};
use crate::text::{arguments, code};

/// Each hint is the offset of an argument and its parameter's name. One that would only repeat the argument is left out.
pub fn parameter_hints(view: &View, document: &Document, within: Range<usize>) -> Vec<(usize, &'static str)> {
    let text = document.text.as_bytes();
    let mut known = FxHashMap::default();
    let mut hints = Vec::new();
    for (unit, offset, hit) in view.hits_in(document) {
        let may_be_called = matches!(hit.symbol.kind, Kind::Function | Kind::Member | Kind::Variable | Kind::Parameter);
        let is_in_macro_body = hit.occurrence.spelled != hit.occurrence.used;
        if hit.declares() || !may_be_called || is_in_macro_body || !within.contains(&offset) {
            continue;
        }
        let is_called = code(text, offset).nth(1).is_some_and(|next| next.is("("));
        let Some((given, _)) = arguments(text, offset).filter(|_| is_called) else { continue };
        let names = known.entry((unit, hit.symbol)).or_insert_with(|| parameter_names(view, Target { unit, hit }));
        // A macro may stand for several arguments.
        if given.len() < names.len() {
            continue;
        }
        for (argument, name) in given.into_iter().zip(names.iter()) {
            let name = name.unwrap_or_default().trim_start_matches('_');
            let last = code(&text[..argument.end], argument.start).last();
            if !name.is_empty() && last.is_some_and(|last| !last.text.eq_ignore_ascii_case(name.as_bytes())) {
                hints.push((argument.start, name));
            }
        }
    }
    hints.sort_unstable();
    hints
}

/// From the first declaration that names any.
fn parameter_names(view: &View, callee: Target) -> Vec<Option<&'static str>> {
    let symbol = callee.hit.symbol;
    let is_same = |hit: &Hit| match symbol.binding {
        Binding::Declared { .. } => hit.symbol == symbol,
        _ => hit.symbol.kind == symbol.kind && !hit.symbol.is_known_by_place(),
    };
    let declarations =
        view.named_in(callee.unit, symbol.name).filter(|other| other.hit.declares() && is_same(&other.hit));
    let mut lists = declarations.filter_map(|declaration| names_in(&declaration.hit));
    lists.find(|names| names.iter().any(Option::is_some)).unwrap_or_default()
}

fn names_in(declaration: &Hit) -> Option<Vec<Option<&'static str>>> {
    let site = declaration.site()?;
    let text = site.file.text.text();
    let (mut items, _) = arguments(text, site.offset)?;
    items.pop_if(|last| text[last.clone()] == *b"...");
    let name_in = |item: Range<usize>| {
        code(&text[..item.end], item.start).filter(|lexeme| lexeme.is_word()).find_map(|word| {
            let name = Name::new(str::from_utf8(word.text).ok()?);
            let is_it = |hit: Hit| {
                hit.symbol.kind == Kind::Parameter
                    && hit.declares()
                    && hit.is_beside(declaration)
                    && hit.site().is_some_and(|site| site.offset == word.start)
            };
            Hit::named(declaration.chunk, name).any(is_it).then(|| name.as_str())
        })
    };
    Some(items.into_iter().map(name_in).collect())
}
