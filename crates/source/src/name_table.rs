//! File-scope state, indexed by name.
//!
//! Macros, typedef names, bindings and tags all live in such tables. So every read and write of the state that one
//! header leaves to the next goes through one interface, which can undo it.

use crate::Name;

/// A value for each name, `V::default()` until it is set.
pub struct NameTable<V> {
    values: Vec<V>,
    undo: Vec<(Name, V)>,
    is_marked: bool,
}

/// A state that a [`NameTable`] can return to.
#[derive(Clone, Copy, Debug)]
pub struct TableMark(usize);

impl<V> Default for NameTable<V> {
    fn default() -> Self {
        NameTable { values: Vec::new(), undo: Vec::new(), is_marked: false }
    }
}

impl<V: Copy + Default> NameTable<V> {
    #[inline]
    pub fn get(&self, name: Name) -> V {
        self.values.get(name.index()).copied().unwrap_or_default()
    }

    #[inline]
    pub fn set(&mut self, name: Name, value: V) {
        if name.index() >= self.values.len() {
            self.values.resize(name.index() + 1024, V::default());
        }
        let old = std::mem::replace(&mut self.values[name.index()], value);
        if self.is_marked {
            self.undo.push((name, old));
        }
    }

    /// Every name's value, in an order that no output may depend on.
    pub fn iter(&self) -> impl Iterator<Item = (Name, V)> {
        self.values.iter().enumerate().map(|(index, value)| (Name::from_index(index), *value))
    }

    /// Writes are logged from the first mark on.
    pub fn mark(&mut self) -> TableMark {
        self.is_marked = true;
        TableMark(self.undo.len())
    }

    pub fn roll_back(&mut self, mark: TableMark) {
        for (name, old) in self.undo.drain(mark.0..).rev() {
            self.values[name.index()] = old;
        }
    }
}
