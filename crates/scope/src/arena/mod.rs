//! Arenas of plain data that can be cut back to a mark, and the handles that point into them.
//!
//! # Safety
//! A handle ([`Type`], [`Slot`], [`List`]) has no lifetime, so a caller can keep it after its value is released, after
//! its arena is dropped, and into its thread's last destructor. It may then read a wrong value, but never an invalid one:
//!
//! 1. A slab is a leaked `&'static [Cell<T>]`. It is never freed, each cell always holds a `T`, and no `&T` is given
//!    out. So the slabs are safe code, and no mark can make them unsound.
//! 2. A `Type` is such a reference, with qualifiers in the bits that its alignment leaves free.
//! 3. Handles and arenas are neither `Send` nor `Sync`. The pool lends an arena again to the thread that used it, and to
//!    another only once the system says that the first has ended. So one live thread at most can reach a slab.
//!
//! All the crate's `unsafe` is in this module: `handles.rs` relies on the second point, and `pool.rs` keeps the third.
//! No thread-local of the crate has a destructor, so it all works while a thread is ending.

mod handles;
mod pool;
mod slabs;

pub use handles::{List, Slot, Type};
pub(crate) use pool::PooledArena;
pub(crate) use slabs::SlabMark;
use slabs::Slabs;

use crate::kind::Node;
use crate::tag::TagData;
use crate::{Attributes, Body, BoundStep, ConstantPart, Enumerator, Member, ParameterBound, SymbolData};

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
