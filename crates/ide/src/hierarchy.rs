//! Who calls a function, and whom it calls. To take a function's address counts as a call, since it leads to one.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use ctyck_index::Kind;
use ctyck_source::Name;

use crate::document::Document;
use crate::index::{Hit, Span, Target, View};
use crate::outline::function_range;

pub struct Callable {
    pub name: &'static str,
    /// Of its name in its definition, or else in a declaration.
    pub span: Span,
    /// All of it, in the same file.
    pub range: Range<usize>,
    /// Leads back to it with its name: the file and offset that spell that name, or the `##` that makes it.
    pub handle: Span,
}

pub struct Call {
    /// The caller or the callee, whichever was asked for.
    pub other: Callable,
    /// In the caller's file.
    pub sites: Vec<Span>,
}

pub fn callable_at(view: &View, document: &Document, offset: usize) -> Option<Callable> {
    callable(view, *view.word(document, offset)?.targets.iter().find(|target| is_function(&target.hit))?)
}

/// The arguments are those of a [`Callable::handle`].
pub fn callers(view: &View, path: &Path, name: &str, offset: usize) -> Vec<Call> {
    let Some(target) = resolve(view, path, name, offset) else { return Vec::new() };
    let mut calls = Calls::default();
    for hit in view.entity(target).hits.iter().filter(|hit| !hit.declares()) {
        if let Some(function) = hit.chunk.function_around(hit.occurrence)
            && let Some(caller) = Hit::named(hit.chunk, function.name).find(|other| is_definition_beside(other, hit))
        {
            calls.add(view, describe(view, &caller), &[*hit]);
        }
    }
    calls.finish()
}

/// The arguments are those of a [`Callable::handle`].
pub fn callees(view: &View, path: &Path, name: &str, offset: usize) -> Vec<Call> {
    let Some(caller) = resolve(view, path, name, offset).filter(|target| target.hit.defines()) else {
        return Vec::new();
    };
    let mut calls = Calls::default();
    for entry in caller.hit.chunk.symbols().filter(|(symbol, _)| symbol.kind == Kind::Function) {
        let is_in_caller = |hit: &Hit| !hit.declares() && hit.is_beside(&caller.hit);
        let sites = Vec::from_iter(Hit::of_entry(caller.hit.chunk, entry).filter(is_in_caller));
        // To find a callee reads all its uses, so it is done once for all the calls.
        if let Some(&hit) = sites.first() {
            calls.add(view, callable(view, Target { hit, ..caller }), &sites);
        }
    }
    calls.finish()
}

fn is_function(hit: &Hit) -> bool {
    hit.symbol.kind == Kind::Function
}

fn is_definition_beside(other: &Hit, hit: &Hit) -> bool {
    is_function(other) && other.defines() && other.is_beside(hit)
}

fn resolve<'v>(view: &'v View, path: &Path, name: &str, offset: usize) -> Option<Target<'v>> {
    view.targets_at(path, Name::new(name), offset).into_iter().find(|target| is_function(&target.hit))
}

fn callable(view: &View, target: Target) -> Option<Callable> {
    let hits = view.entity(target).hits;
    describe(view, hits.iter().filter(|hit| hit.declares()).min_by_key(|hit| !hit.defines())?)
}

fn describe(view: &View, hit: &Hit) -> Option<Callable> {
    let span = view.word_span(view.used(hit)?)?;
    let whole = function_range(view, hit).filter(|_| hit.defines()).unwrap_or(span.range.clone());
    let range = whole.start.min(span.range.start)..whole.end.max(span.range.end);
    Some(Callable { name: hit.symbol.name.as_str(), span, range, handle: view.span(view.spelled(hit)?, 0) })
}

/// By the other function's name and place.
#[derive(Default)]
struct Calls(BTreeMap<(&'static str, Arc<Path>, usize), Call>);

impl Calls {
    fn add(&mut self, view: &View, other: Option<Callable>, sites: &[Hit]) {
        let sites = Vec::from_iter(sites.iter().filter_map(|site| view.word_span(view.used(site)?)));
        if let Some(other) = other
            && !sites.is_empty()
        {
            let key = (other.name, other.span.path.clone(), other.span.range.start);
            self.0.entry(key).or_insert(Call { other, sites: Vec::new() }).sites.extend(sites);
        }
    }

    fn finish(self) -> Vec<Call> {
        self.0.into_values().map(|call| Call { sites: Span::sorted(call.sites), ..call }).collect()
    }
}
