//! References into an arena.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::ptr::NonNull;

use crate::kind::{Node, Qualifiers};

const QUALIFIER_BITS: usize = 7;

/// A C type: a pointer to an interned node, with `const`, `volatile` and `restrict` in the low bits.
///
/// `==` tells whether two types are *written* alike. Compare their [`Type::canonical`] forms to know if they are the
/// same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(NonNull<Cell<Node>>);

const _: () = assert!(size_of::<Option<Type>>() == size_of::<usize>() && align_of::<Node>() > QUALIFIER_BITS);

impl Type {
    #[inline]
    pub(crate) fn from_slot(slot: Slot<Node>) -> Type {
        Type(NonNull::from(slot.0))
    }

    #[inline]
    pub(crate) fn node(self) -> Node {
        self.slot().get()
    }

    #[inline]
    pub(crate) fn slot(self) -> Slot<Node> {
        let node = self.0.as_ptr().map_addr(|word| word & !QUALIFIER_BITS);
        // SAFETY: without its qualifiers the word is the `&'static Cell` that `from_slot` was given.
        Slot(unsafe { &*node })
    }

    #[inline]
    pub fn qualifiers(self) -> Qualifiers {
        Qualifiers::from_bits_retain((self.0.addr().get() & QUALIFIER_BITS) as u8)
    }

    /// The same node with exactly these qualifiers.
    #[inline]
    pub(crate) fn requalified(self, qualifiers: Qualifiers) -> Type {
        let bits = usize::from(qualifiers.bits()) & QUALIFIER_BITS;
        let word = self.0.as_ptr().map_addr(|word| word & !QUALIFIER_BITS | bits);
        // SAFETY: the bits above the qualifiers are those of a reference, so they are not all zero.
        Type(unsafe { NonNull::new_unchecked(word) })
    }
}

/// One value in an arena. Two slots are equal if their values are.
#[derive(Clone, Copy)]
pub struct Slot<T: 'static>(pub(super) &'static Cell<T>);

impl<T: Copy> Slot<T> {
    #[inline]
    pub fn get(self) -> T {
        self.0.get()
    }

    #[inline]
    pub(crate) fn update(self, change: impl FnOnce(&mut T)) {
        let mut value = self.0.get();
        change(&mut value);
        self.0.set(value);
    }

    #[inline]
    pub(crate) fn address(self) -> usize {
        self.0.as_ptr().addr()
    }
}

impl<T: Copy + PartialEq> PartialEq for Slot<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address() || self.get() == other.get()
    }
}

/// A run of values in an arena. Two lists are equal if their values are.
#[derive(Clone, Copy)]
pub struct List<T: 'static>(pub(super) &'static [Cell<T>]);

impl<T> Default for List<T> {
    fn default() -> Self {
        List(&[])
    }
}

impl<T: Copy> List<T> {
    #[inline]
    pub fn len(self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn get(self, index: usize) -> Option<T> {
        self.0.get(index).map(Cell::get)
    }

    #[inline]
    pub fn slot(self, index: usize) -> Slot<T> {
        Slot(&self.0[index])
    }

    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = T> + ExactSizeIterator + Clone {
        self.0.iter().map(Cell::get)
    }

    #[inline]
    pub fn partition_point(self, mut is_before: impl FnMut(T) -> bool) -> usize {
        self.0.partition_point(|cell| is_before(cell.get()))
    }
}

impl<T: Copy + PartialEq> PartialEq for List<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0) || self.0 == other.0
    }
}

impl<T: Copy + Eq> Eq for List<T> {}

impl<T: Copy + Hash> Hash for List<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for value in self.iter() {
            value.hash(state);
        }
    }
}

/// Stops compiling if `$handle` has the trait, since two implementations then apply and the call is ambiguous.
macro_rules! assert_lacks {
    ($bound:path: $($handle:ty),*) => {
        const _: () = {
            trait Probe<Case> {
                fn probe() {}
            }
            impl<T> Probe<()> for T {}
            impl<T: $bound> Probe<bool> for T {}
            $(let _ = <$handle as Probe<_>>::probe;)*
        };
    };
}

assert_lacks!(Send: Type, Slot<u32>, List<u32>);
assert_lacks!(Sync: Type, Slot<u32>, List<u32>);
