//! `--emit=types`, and the names that `--emit=dag` starts from.

use ctyck_scope::{Scopes, SymbolKind, Type};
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
