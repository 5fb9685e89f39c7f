//! `--emit=layout`: where the members of each struct and union lie, and the bytes that none of them uses.

mod order;
mod table;

use std::path::Path;
use std::sync::Arc;

use ctyck_scope::{Scopes, Symbol, SymbolKind, Tag, TagKind, Type};
use ctyck_source::{Loc, SourceMap};
use ctyck_typed::{External, ExternalKind};
use rustc_hash::FxHashSet;

/// One struct or union, as one unit sees it.
pub struct RecordLayout {
    /// `struct job`, or else the typedef, object or member that it is the type of.
    pub name: String,
    pub path: Arc<Path>,
    pub line: u32,
    /// Its size and alignment, as a phrase.
    pub extent: String,
    /// A line for each member and gap, and then what they come to.
    pub table: String,
}

/// Those outside system headers.
#[derive(Default)]
pub(crate) struct Layouts {
    all: Vec<(Loc, RecordLayout)>,
    /// The permanent tags among them. A temporary one is known only within its external declaration.
    described: FxHashSet<Tag>,
}

impl Layouts {
    /// Takes those that only a declarator leads to: the ones with no tag, and those of a function.
    pub fn add(&mut self, external: &External, scopes: &Scopes, sources: &SourceMap) {
        let declared = match external.kind {
            ExternalKind::Declarations(all) => all,
            _ => &[],
        };
        let symbols = declared.iter().map(|declared| declared.symbol).chain(external.locals.iter().copied());
        self.describe(symbols.filter_map(named_record).collect(), scopes, sources);
    }

    /// In the order of the source.
    pub fn finish(mut self, scopes: &Scopes, sources: &SourceMap) -> Vec<RecordLayout> {
        let mut tags = Vec::from_iter(scopes.file_tags().filter(|tag| tag.kind() != TagKind::Enum));
        tags.sort_by_key(|tag| tag.name().map(|name| name.as_bytes()));
        self.describe(tags.into_iter().map(|tag| (tag, String::new())).collect(), scopes, sources);
        self.all.sort_by(|(a, first), (b, second)| sources.compare(*a, *b).then(first.name.cmp(&second.name)));
        self.all.into_iter().map(|(_, layout)| layout).collect()
    }

    /// Each comes with the name that it goes by if it has no tag. Those that their members lead to are described too.
    fn describe(&mut self, mut pending: Vec<(Tag, String)>, scopes: &Scopes, sources: &SourceMap) {
        pending.reverse();
        let mut temporary = FxHashSet::default();
        while let Some((tag, alias)) = pending.pop() {
            let Some(body) = tag.body().filter(|body| !sources.is_in_system_header(body.loc)) else { continue };
            let is_new = if tag.is_temporary() { temporary.insert(tag) } else { self.described.insert(tag) };
            if !is_new {
                continue;
            }
            let Some(at) = sources.position(body.loc) else { continue };
            let name = if tag.name().is_some() { tag.to_string() } else { alias };
            for member in body.named_members().into_iter().rev() {
                let inner = record_behind(member.ty).zip(member.name);
                pending.extend(inner.map(|(inner, member)| (inner, format!("{name}.{member}"))));
            }
            let (extent, table) = table::describe(tag.kind(), &body, scopes.types.target());
            self.all.push((body.loc, RecordLayout { name, path: at.path, line: at.line, extent, table }));
        }
    }
}

fn named_record(symbol: Symbol) -> Option<(Tag, String)> {
    let tag = record_behind(symbol.ty())?;
    let is_its_name = symbol.kind() == SymbolKind::Typedef && symbol.ty().is_record();
    let name =
        if is_its_name { symbol.name().to_string() } else { format!("{} of {}", tag.kind().keyword(), symbol.name()) };
    Some((tag, name))
}

/// Through pointers and arrays.
fn record_behind(ty: Type) -> Option<Tag> {
    std::iter::successors(Some(ty), |ty| ty.pointee().or(ty.element())).last()?.record()
}
