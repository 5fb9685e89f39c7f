//! The scalars of a static object, once its later initializers have overridden the earlier ones.

use std::collections::BTreeMap;
use std::rc::Rc;

use ctyck_scope::Type;

#[derive(Clone)]
pub(super) enum Content {
    /// A code unit of a string.
    Unit(u32),
    Text(Rc<str>),
}

/// One scalar of the object, or a range of equal elements. Positions are in bits.
#[derive(Clone)]
pub(super) struct Leaf {
    pub start: u128,
    pub width: u128,
    pub count: u128,
    pub ty: Type,
    pub content: Content,
}

/// The leaves that no later one has overridden, by their start.
#[derive(Default)]
pub(super) struct Image(BTreeMap<u128, Leaf>);

impl Leaf {
    fn end(&self) -> u128 {
        self.start + self.width * self.count
    }
}

impl Image {
    /// A range keeps the elements that lie outside.
    pub fn erase(&mut self, start: u128, end: u128) {
        while let Some((_, leaf)) = self.0.range(..end).next_back()
            && leaf.end() > start
        {
            let leaf = leaf.clone();
            self.0.remove(&leaf.start);
            let before = Leaf { count: start.saturating_sub(leaf.start) / leaf.width, ..leaf.clone() };
            let count = leaf.end().saturating_sub(end) / leaf.width;
            let after = Leaf { start: leaf.end() - count * leaf.width, count, ..leaf };
            self.0.extend([before, after].into_iter().filter(|it| it.count > 0).map(|it| (it.start, it)));
        }
    }

    pub fn put(&mut self, leaf: Leaf) {
        self.erase(leaf.start, leaf.end());
        self.0.insert(leaf.start, leaf);
    }

    /// In the order of their starts.
    pub fn into_leaves(self) -> Vec<Leaf> {
        self.0.into_values().collect()
    }
}

/// Takes from the front the leaves that start before `end`.
pub(super) fn take_before<'l>(leaves: &mut &'l [Leaf], end: u128) -> &'l [Leaf] {
    let (taken, rest) = leaves.split_at(leaves.partition_point(|leaf| leaf.start < end));
    *leaves = rest;
    taken
}
