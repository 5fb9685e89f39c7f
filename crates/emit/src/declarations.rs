//! `--emit=types`, `--emit=scopes` and `--stats`.

use ctyck_scope::{Fate, ScopeKind, Scopes, Stats, SymbolKind, TraceItem, TraceLine, Type};
use ctyck_source::Name;
use ctyck_typed::{External, ExternalKind};
use rustc_hash::FxHashSet;

/// The names that the main file declares, in the order of their first declarations.
#[derive(Default)]
pub(crate) struct DeclaredNames {
    order: Vec<Name>,
    seen: FxHashSet<Name>,
}

impl DeclaredNames {
    pub fn add(&mut self, external: &External) {
        let mut add = |name| {
            if self.seen.insert(name) {
                self.order.push(name);
            }
        };
        match external.kind {
            ExternalKind::Declarations(all) => {
                for declared in all.iter() {
                    add(declared.symbol.name());
                }
            }
            ExternalKind::Function(function) => add(function.symbol.name()),
            ExternalKind::Asm(_) => {}
        }
    }

    /// A typedef comes with the type that it stands for.
    pub fn with_types(self, scopes: &Scopes) -> impl Iterator<Item = (Name, Type)> {
        self.order.into_iter().filter_map(|name| scopes.file_symbol(name)).map(|symbol| {
            let aliased = symbol.ty().typedef().filter(|_| symbol.kind() == SymbolKind::Typedef);
            (symbol.name(), aliased.map_or(symbol.ty(), |(_, aliased)| aliased))
        })
    }

    pub fn print(self, scopes: &Scopes) -> String {
        self.with_types(scopes).map(|(name, ty)| format!("{name}: {ty}\n")).collect()
    }
}

pub(crate) struct ScopeTree {
    out: String,
    /// Whether the declaration whose lines come next is in the main file.
    is_shown: bool,
}

/// Drops the scopes that hold nothing, and puts each name before the parameter lists of its declarator.
fn tidied(lines: Vec<TraceLine>) -> Vec<TraceLine> {
    let mut reversed: Vec<TraceLine> = Vec::new();
    // A name that waits until the lists before it have been passed.
    let mut names: Vec<TraceLine> = Vec::new();
    for line in lines.into_iter().rev() {
        let is_within_declarator =
            matches!(line.item, TraceItem::Scope(ScopeKind::Parameters) | TraceItem::TemporaryType(_));
        while let Some(name) =
            names.pop_if(|it| line.depth < it.depth || line.depth == it.depth && !is_within_declarator)
        {
            reversed.push(name);
        }
        match &line.item {
            TraceItem::Scope(_) if reversed.last().is_none_or(|next| next.depth <= line.depth) => {}
            TraceItem::Name(..) => names.push(line),
            _ => reversed.push(line),
        }
    }
    names.into_iter().chain(reversed.into_iter().rev()).collect()
}

impl ScopeTree {
    pub fn new(scopes: &mut Scopes) -> ScopeTree {
        scopes.start_trace();
        ScopeTree { out: "file scope\n".into(), is_shown: false }
    }

    /// Prints the declaration before this one: fates are known only once it has been released.
    pub fn next_declaration(&mut self, scopes: &mut Scopes, is_shown: bool) {
        let was_shown = std::mem::replace(&mut self.is_shown, is_shown);
        let lines = scopes.take_trace();
        if !was_shown {
            return;
        }
        for line in tidied(lines) {
            let fate = match line.fate {
                Fate::Released => "released",
                Fate::Kept => "kept",
                Fate::Demoted => "demoted",
            };
            let text = match line.item {
                TraceItem::Scope(ScopeKind::File) => "file scope".into(),
                TraceItem::Scope(ScopeKind::Parameters) => "parameter scope".into(),
                TraceItem::Scope(ScopeKind::Function) => "function scope".into(),
                TraceItem::Scope(ScopeKind::Block) => "block scope".into(),
                TraceItem::Name(name, ty) => format!("{name}: {ty}"),
                TraceItem::Tag(tag) => tag,
                TraceItem::TemporaryType(ty) => format!("type {ty}"),
            };
            put!(self.out, "{:48} {fate}\n", "  ".repeat(line.depth as usize + 1) + &text);
        }
    }

    pub fn finish(mut self, scopes: &mut Scopes) -> String {
        self.next_declaration(scopes, false);
        self.out
    }
}

/// The text of `--stats`.
pub fn stats(stats: Stats) -> String {
    let rows = [
        ("permanent types", stats.permanent_types),
        ("temporary types", stats.temporary_types),
        ("released types", stats.released_types),
        ("kept types", stats.kept_types),
        ("demoted types", stats.demoted_types),
        ("permanent peak bytes", stats.permanent_bytes),
        ("temporary peak bytes", stats.temporary_peak_bytes),
        ("kept bytes", stats.kept_bytes),
    ];
    rows.iter().map(|(what, count)| format!("{what}: {count}\n")).collect()
}
