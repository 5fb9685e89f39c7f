//! Slabs of plain data that can be cut back to a mark, and the one-word type that points into them.
//!
//! All the crate's `unsafe` is here. A slab is freed only when its thread ends, and the handles into it cannot leave
//! that thread. Release and rollback only move a cursor, so a stale handle may read a wrong value, but never an invalid
//! one.

use std::cell::{Cell, RefCell};
use std::hash::{Hash, Hasher};
use std::mem::MaybeUninit;
use std::ptr::NonNull;

use crate::kind::{Node, Qualifiers};
use crate::tag::TagData;
use crate::{Attributes, Body, BoundStep, ConstantPart, Enumerator, Member, ParameterBound, SymbolData};

const SLAB_BYTES: usize = 64 * 1024;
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
        // SAFETY: the bits above the qualifiers are those of a reference, so they are not all zero.
        Type(unsafe { NonNull::new_unchecked(self.0.as_ptr().map_addr(|word| word & !QUALIFIER_BITS | bits)) })
    }
}

/// One value in an arena. Two slots are equal if their values are.
#[derive(Clone, Copy)]
pub struct Slot<T: 'static>(&'static Cell<T>);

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
pub struct List<T: 'static>(&'static [Cell<T>]);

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
        self.iter().for_each(|value| value.hash(state));
    }
}

struct Slab<T> {
    memory: NonNull<[MaybeUninit<T>]>,
    used: usize,
}

impl<T> Drop for Slab<T> {
    fn drop(&mut self) {
        // SAFETY: the pointer came from `Box::leak`. Slabs are dropped only with their thread's pool, when no code
        // that holds a handle is left to run.
        drop(unsafe { Box::from_raw(self.memory.as_ptr()) });
    }
}

pub struct Slabs<T> {
    slabs: Vec<Slab<T>>,
    /// How many slabs are in use. The others wait to be used again.
    live: usize,
    len: usize,
}

#[derive(Clone, Copy, Default, Debug)]
pub(crate) struct SlabMark {
    live: usize,
    used: usize,
    len: usize,
}

impl<T> Default for Slabs<T> {
    fn default() -> Self {
        Slabs { slabs: Vec::new(), live: 0, len: 0 }
    }
}

impl<T: Copy> Slabs<T> {
    #[inline]
    pub(crate) fn add_all(&mut self, values: &[T]) -> List<T> {
        if values.is_empty() {
            return List::default();
        }
        let has_room = |slab: &Slab<T>| slab.memory.len() - slab.used >= values.len();
        if !self.slabs[..self.live].last().is_some_and(has_room) {
            self.open_slab(values.len());
        }
        let slab = &mut self.slabs[self.live - 1];
        let start = slab.used;
        slab.used += values.len();
        self.len += values.len();
        // SAFETY: the slab has room for the values, and outlives every handle (see the top of the file). `Cell<T>` is
        // laid out as `T`, and stale handles to this place are `&Cell`s, which allow the write.
        unsafe {
            let place = slab.memory.cast::<T>().as_ptr().add(start);
            place.copy_from_nonoverlapping(values.as_ptr(), values.len());
            List(std::slice::from_raw_parts(place.cast::<Cell<T>>(), values.len()))
        }
    }

    #[cold]
    fn open_slab(&mut self, needed: usize) {
        if self.slabs.get(self.live).is_none_or(|slab| slab.memory.len() < needed) {
            let memory = Box::new_uninit_slice(needed.max(SLAB_BYTES / size_of::<T>()));
            self.slabs.insert(self.live, Slab { memory: NonNull::from(Box::leak(memory)), used: 0 });
        }
        self.slabs[self.live].used = 0;
        self.live += 1;
    }

    #[inline]
    pub(crate) fn mark(&self) -> SlabMark {
        let used = self.slabs[..self.live].last().map_or(0, |slab| slab.used);
        SlabMark { live: self.live, used, len: self.len }
    }

    #[inline]
    pub(crate) fn cut_back(&mut self, mark: SlabMark) {
        (self.live, self.len) = (mark.live, mark.len);
        if let Some(slab) = self.slabs[..self.live].last_mut() {
            slab.used = mark.used;
        }
    }

    pub(crate) fn len_since(&self, mark: SlabMark) -> usize {
        self.len - mark.len
    }

    pub(crate) fn since(&self, mark: SlabMark) -> impl Iterator<Item = Slot<T>> + use<'_, T>
    where
        T: 'static,
    {
        let slabs = self.slabs[..self.live].iter().enumerate().skip(mark.live.saturating_sub(1));
        slabs.flat_map(move |(index, slab)| {
            // SAFETY: the first `used` values of a live slab have been written.
            let cells = unsafe { std::slice::from_raw_parts(slab.memory.cast::<Cell<T>>().as_ptr(), slab.used) };
            cells[if index + 1 == mark.live { mark.used } else { 0 }..].iter().map(Slot)
        })
    }
}

/// What an arena can hold.
pub trait Storable: Copy + 'static {
    #[doc(hidden)]
    fn slabs(arena: &mut Arena) -> &mut Slabs<Self>;
}

macro_rules! arena {
    ($($field:ident: $type:ty,)*) => {
        #[derive(Default)]
        pub struct Arena { $(pub(crate) $field: Slabs<$type>,)* }

        #[derive(Clone, Copy, Default, Debug)]
        pub(crate) struct ArenaMark { $(pub(crate) $field: SlabMark,)* }

        impl Arena {
            pub(crate) fn mark(&self) -> ArenaMark {
                ArenaMark { $($field: self.$field.mark(),)* }
            }

            pub(crate) fn cut_back(&mut self, mark: &ArenaMark) {
                $(self.$field.cut_back(mark.$field);)*
            }

            pub(crate) fn bytes_since(&self, mark: &ArenaMark) -> usize {
                0 $(+ self.$field.len_since(mark.$field) * size_of::<$type>())*
            }
        }

        $(impl Storable for $type {
            #[inline]
            fn slabs(arena: &mut Arena) -> &mut Slabs<Self> {
                &mut arena.$field
            }
        })*
    };
}

arena! {
    nodes: Node,
    parameters: Type,
    tags: TagData,
    bodies: Body,
    members: Member,
    member_indices: (ctyck_source::Name, u32),
    enumerators: Enumerator,
    symbols: SymbolData,
    attributes: Attributes,
    parameter_bounds: ParameterBound,
    bound_steps: BoundStep,
    constant_parts: ConstantPart,
}

thread_local! {
    static POOL: RefCell<Vec<Arena>> = const { RefCell::new(Vec::new()) };
}

impl Arena {
    #[inline]
    pub(crate) fn add<T: Storable>(&mut self, value: T) -> Slot<T> {
        self.add_all(&[value]).slot(0)
    }

    #[inline]
    pub(crate) fn add_all<T: Storable>(&mut self, values: &[T]) -> List<T> {
        T::slabs(self).add_all(values)
    }
}

/// An arena on loan from its thread's pool.
pub(crate) struct PooledArena(Arena);

impl Default for PooledArena {
    fn default() -> Self {
        PooledArena(POOL.with_borrow_mut(Vec::pop).unwrap_or_default())
    }
}

impl Drop for PooledArena {
    fn drop(&mut self) {
        let mut arena = std::mem::take(&mut self.0);
        arena.cut_back(&ArenaMark::default());
        // Once the pool is gone the thread is ending, and the arena may end too.
        let _ = POOL.try_with(|pool| pool.borrow_mut().push(arena));
    }
}

impl std::ops::Deref for PooledArena {
    type Target = Arena;

    #[inline]
    fn deref(&self) -> &Arena {
        &self.0
    }
}

impl std::ops::DerefMut for PooledArena {
    #[inline]
    fn deref_mut(&mut self) -> &mut Arena {
        &mut self.0
    }
}
