//! What names mean inside functions and parameter lists.
//!
//! A name's id indexes straight to its innermost binding. Closing a scope undoes a log.

use ctyck_source::{Name, NameVec};

/// What a look-up found, and in which scope: 0 is the file.
#[derive(Clone, Copy)]
pub struct Found<T> {
    pub item: T,
    pub depth: u32,
}

#[derive(Clone, Copy)]
struct Binding<T> {
    name: Name,
    found: Found<T>,
    /// The binding that this one hides, as in `innermost`.
    hidden: u32,
}

/// One name space, in all the scopes but the file's.
pub(crate) struct LocalNames<T> {
    /// One more than the index of each name's binding, or 0.
    innermost: NameVec,
    bindings: Vec<Binding<T>>,
}

impl<T> Default for LocalNames<T> {
    fn default() -> Self {
        LocalNames { innermost: NameVec::default(), bindings: Vec::new() }
    }
}

impl<T: Copy> LocalNames<T> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.bindings.len()
    }

    #[inline]
    pub(crate) fn get(&self, name: Name) -> Option<Found<T>> {
        let index = (self.innermost.get(name) as usize).wrapping_sub(1);
        self.bindings.get(index).map(|binding| binding.found)
    }

    #[inline]
    pub(crate) fn bind(&mut self, name: Name, item: T, depth: u32) {
        let hidden = self.innermost.replace(name, self.bindings.len() as u32 + 1);
        self.bindings.push(Binding { name, found: Found { item, depth }, hidden });
    }

    #[inline]
    pub(crate) fn truncate(&mut self, len: usize) {
        while self.bindings.len() > len
            && let Some(binding) = self.bindings.pop()
        {
            self.innermost.replace(binding.name, binding.hidden);
        }
    }

    pub(crate) fn items_from(&self, start: usize) -> impl Iterator<Item = T> {
        self.bindings[start..].iter().map(|binding| binding.found.item)
    }
}
