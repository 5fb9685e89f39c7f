//! The two tables of interned types, each with its arena.
//!
//! A permanent node may serve many units, so all of it must follow from its kind and its wrapping. It never holds a
//! copy of a tag's state.

use hashbrown::HashTable;

use crate::arena::{ArenaMark, PooledArena};
use crate::kind::{Node, NodeFlags};
use crate::{Kind, Type};

pub(crate) struct Tables {
    // Dropped in this order, each arena gets the same role from the pool next time, and only one of them grows large.
    pub(crate) temporary: Table,
    pub(crate) permanent: Table,
    /// What lies before this in the temporary arena has been kept.
    pub(crate) kept: ArenaMark,
}

impl Tables {
    pub(crate) fn new(permanent: Table) -> Tables {
        Tables { permanent, temporary: Table::default(), kept: ArenaMark::default() }
    }
}

#[derive(Default)]
pub(crate) struct Table {
    pub(crate) arena: PooledArena,
    pub(crate) interned: HashTable<Type>,
}

fn table_hash(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

pub(crate) fn remember_pointer(pointee: Type, pointer: Option<Type>) {
    pointee.slot().update(|node| {
        if let Some(known) = node.pointers.get_mut(usize::from(pointee.qualifiers().bits())) {
            *known = pointer;
        }
    });
}

impl Table {
    #[inline]
    pub(crate) fn find(&self, node: &Node) -> Option<Type> {
        let is_equal = |ty: &Type| {
            let other = ty.node();
            other.hash == node.hash && other.kind == node.kind && other.wrapping == node.wrapping
        };
        self.interned.find(table_hash(node.hash), is_equal).copied()
    }

    pub(crate) fn insert(&mut self, node: Node) -> Type {
        let ty = Type::from_slot(self.arena.add(node));
        self.interned.insert_unique(table_hash(node.hash), ty, |ty| table_hash(ty.node().hash));
        ty
    }

    /// Forgets the types made since the mark, though their nodes stay.
    pub(crate) fn forget_since(&mut self, mark: &ArenaMark) {
        for slot in self.arena.nodes.since(mark.nodes) {
            let ty = Type::from_slot(slot);
            let node = slot.get();
            match node.kind {
                _ if node.wrapping.wrapped.is_some() => {}
                Kind::Pointer(pointee) => remember_pointer(pointee, None),
                Kind::Record(tag) | Kind::Enum(tag) => tag.0.update(|data| data.ty = None),
                _ => {}
            }
            if let Ok(entry) = self.interned.find_entry(table_hash(node.hash), |other| *other == ty) {
                entry.remove();
            }
        }
    }

    pub(crate) fn cut_back(&mut self, mark: &ArenaMark) {
        self.forget_since(mark);
        if cfg!(debug_assertions) {
            for slot in self.arena.nodes.since(mark.nodes) {
                slot.update(|node| node.flags |= NodeFlags::RELEASED);
            }
        }
        self.arena.cut_back(mark);
    }
}
