//! Which declarations name one object or function (C17 6.2.2).

use ctyck_source::Name;

use crate::file_scope::FileBinding;
use crate::{Linkage, Scopes, Symbol, SymbolData, SymbolKind};

/// What a declaration's storage class says of its linkage.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Storage {
    Unspecified,
    Extern,
    Static,
    /// `auto` or `register`
    Automatic,
}

impl Scopes {
    /// The linkage of an object or a function that is declared in the innermost scope.
    pub fn linkage_of(&self, name: Name, kind: SymbolKind, storage: Storage) -> Linkage {
        let is_extern = storage == Storage::Extern || kind == SymbolKind::Function && storage == Storage::Unspecified;
        if is_extern {
            let is_internal = self.find(name).is_some_and(|found| found.item.linkage() == Linkage::Internal);
            return if is_internal { Linkage::Internal } else { Linkage::External };
        }
        match self.depth() {
            0 if storage == Storage::Static => Linkage::Internal,
            0 => Linkage::External,
            _ => Linkage::None,
        }
    }

    /// All that the unit has said of the thing that has this name and linkage, visibly or not.
    pub fn linked(&self, name: Name) -> Option<Symbol> {
        let binding = self.file.symbols.get(name);
        binding.hidden.or(binding.visible.filter(|symbol| symbol.linkage() != Linkage::None))
    }

    /// Remembers a block's declaration with linkage, merged with the earlier ones, for later ones to be compared with.
    pub fn remember_linked(&mut self, data: SymbolData) {
        let hidden = Some(self.add_permanent(data));
        self.file.symbols.set(data.name, FileBinding { hidden, ..self.file.symbols.get(data.name) });
    }

    /// Declares at file scope a symbol that has been merged with [`Scopes::linked`], and so replaces it.
    pub fn declare_linked(&mut self, data: SymbolData) -> Symbol {
        let binding = self.file.symbols.get(data.name);
        if binding.hidden.is_some() {
            self.file.symbols.set(data.name, FileBinding { hidden: None, ..binding });
        }
        self.declare_in_file(data)
    }
}
