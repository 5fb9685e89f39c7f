//! Scratch space with a place for every name.

use crate::Name;

/// A number for each name, zero until it is set. Unlike a [`NameTable`](crate::NameTable), it logs nothing.
#[derive(Default)]
pub struct NameVec(Vec<u32>);

impl NameVec {
    #[inline]
    pub fn get(&self, name: Name) -> u32 {
        self.0.get(name.index()).copied().unwrap_or(0)
    }

    /// Gives the number that it had.
    #[inline]
    pub fn replace(&mut self, name: Name, number: u32) -> u32 {
        if name.index() >= self.0.len() {
            self.grow(name);
        }
        std::mem::replace(&mut self.0[name.index()], number)
    }

    #[cold]
    fn grow(&mut self, name: Name) {
        self.0.resize(name.index() + 1024, 0);
    }
}
