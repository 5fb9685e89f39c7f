//! The places that spell a name where no check has read it, so that nobody knows what it means there.

use ctyck_index::Kind;
use rustc_hash::FxHashSet;

use crate::index::{Entity, Point, Span, View};
use crate::text::{Lexeme, arguments, code};

const MAX_NAMED: usize = 5;

pub(super) fn warning(view: &View, entity: &Entity) -> Option<String> {
    let places = Vec::from_iter(find(view, entity)?.iter().map(Span::describe));
    let name = entity.hits.first()?.symbol.name;
    let (named, more) = match places.len() {
        0 => return None,
        count @ ..=MAX_NAMED => (count, String::new()),
        count => (MAX_NAMED, format!(" and {} more", count - MAX_NAMED)),
    };
    Some(format!(
        "'{name}' is not renamed where an #if or a macro leaves the code out: {}{more}",
        places[..named].join(", ")
    ))
}

fn find(view: &View, entity: &Entity) -> Option<Vec<Span>> {
    let first = entity.hits.first()?;
    let name = first.symbol.name.as_bytes();
    let may_follow_selector = matches!(first.symbol.kind, Kind::Member | Kind::Macro);
    let read: FxHashSet<Point> =
        entity.hits.iter().chain(&entity.namesakes).filter_map(|hit| view.spelled(hit)).collect();

    let in_units =
        view.snapshot.chunks().iter().filter(|shared| shared.units.iter().any(|unit| entity.units.contains(unit)));
    let files = in_units.flat_map(|shared| shared.chunk.files()).filter(|file| !file.is_system);
    let files = FxHashSet::from_iter(files.map(|file| view.locate_file(file).0));

    let mut found = Vec::new();
    for file in files {
        let source = view.span(Point { file, offset: 0 }, 0).text;
        let text = source.text();
        if memchr::memmem::find(text, name).is_none() {
            continue;
        }
        let mut follows_selector = false;
        for lexeme in code(text, 0) {
            let point = Point { file, offset: lexeme.start };
            if lexeme.text == name
                && !read.contains(&point)
                && (may_follow_selector || !follows_selector)
                && (!first.symbol.is_local() || view.is_in_function_of(first, point))
                && !has_other_meaning_in_directive(text, &lexeme)
            {
                found.extend(view.word_span(point));
            }
            follows_selector = lexeme.selects_member();
        }
    }
    Some(Span::sorted(found))
}

/// Whether it is a macro's parameter, or a word of a header's name or of a message.
fn has_other_meaning_in_directive(text: &[u8], word: &Lexeme) -> bool {
    let Some(hash) = word.directive else { return false };
    let mut line = code(text, hash).skip(1);
    match (line.next(), line.next()) {
        (Some(directive), _) if directive.start == word.start => true,
        (Some(directive), Some(name)) if directive.is("define") => {
            let parameters = arguments(text, name.start).filter(|_| text.get(name.end()) == Some(&b'('));
            parameters.is_some_and(|(list, _)| list.into_iter().any(|parameter| text[parameter] == *word.text))
        }
        (Some(directive), _) => matches!(directive.text, b"include" | b"error" | b"warning"),
        _ => false,
    }
}
