//! Circular doubly linked lists whose nodes share one arena.
//!
//! Each list has an anchor node that holds no item, so no operation has a special case, and all cost O(1).

use std::ops::{Index, IndexMut};

/// A node's index in the arena. It stays valid when the node is removed.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) struct NodeId(u32);

impl NodeId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

struct Node<T> {
    previous: NodeId,
    next: NodeId,
    item: T,
}

#[derive(Default)]
pub(crate) struct Lists<T> {
    nodes: Vec<Node<T>>,
}

impl<T: Default> Lists<T> {
    pub fn clear(&mut self) {
        self.nodes.clear();
    }

    /// Of all nodes, anchors and removed ones too.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The anchor of a new, empty list.
    pub fn new_list(&mut self) -> NodeId {
        let anchor = NodeId(self.nodes.len() as u32);
        self.nodes.push(Node { previous: anchor, next: anchor, item: T::default() });
        anchor
    }

    #[inline]
    pub fn next(&self, node: NodeId) -> NodeId {
        self.nodes[node.index()].next
    }

    #[inline]
    pub fn previous(&self, node: NodeId) -> NodeId {
        self.nodes[node.index()].previous
    }

    /// To insert before the anchor is to append.
    #[inline]
    pub fn insert_before(&mut self, next: NodeId, item: T) -> NodeId {
        let node = NodeId(self.nodes.len() as u32);
        let previous = std::mem::replace(&mut self.nodes[next.index()].previous, node);
        self.nodes[previous.index()].next = node;
        self.nodes.push(Node { previous, next, item });
        node
    }

    /// The node still leads to its old neighbours, so a walk can go on from it.
    #[inline]
    pub fn remove(&mut self, node: NodeId) {
        self.link(self.previous(node), self.next(node));
    }

    /// Moves all the items of a list to stand before `next`.
    pub fn splice_before(&mut self, next: NodeId, anchor: NodeId) {
        let first = self.next(anchor);
        let last = self.previous(anchor);
        if first != anchor {
            self.link(self.previous(next), first);
            self.link(last, next);
            self.link(anchor, anchor);
        }
    }

    #[inline]
    pub fn items(&self, anchor: NodeId) -> impl Iterator<Item = &T> {
        let mut node = anchor;
        std::iter::from_fn(move || {
            node = self.next(node);
            if node == anchor { None } else { Some(&self[node]) }
        })
    }

    #[inline]
    fn link(&mut self, first: NodeId, second: NodeId) {
        self.nodes[first.index()].next = second;
        self.nodes[second.index()].previous = first;
    }
}

impl<T> Index<NodeId> for Lists<T> {
    type Output = T;

    #[inline]
    fn index(&self, node: NodeId) -> &T {
        &self.nodes[node.index()].item
    }
}

impl<T> IndexMut<NodeId> for Lists<T> {
    #[inline]
    fn index_mut(&mut self, node: NodeId) -> &mut T {
        &mut self.nodes[node.index()].item
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(lists: &Lists<char>, anchor: NodeId) -> String {
        let forwards: String = lists.items(anchor).collect();
        let backwards = std::iter::successors(Some(lists.previous(anchor)), |&node| Some(lists.previous(node)));
        let backwards = backwards.take_while(|&node| node != anchor).map(|node| lists[node]);
        assert!(backwards.eq(forwards.chars().rev()));
        forwards
    }

    #[test]
    fn inserts_replaces_and_removes_at_any_place() {
        let mut lists = Lists::default();
        let anchor = lists.new_list();
        let [a, c, d] = ['a', 'c', 'd'].map(|item| lists.insert_before(anchor, item));
        lists.insert_before(c, 'b');
        assert_eq!(text(&lists, anchor), "abcd");
        lists[c] = 'C';
        lists.remove(a);
        lists.remove(d);
        assert_eq!(text(&lists, anchor), "bC");
        assert_eq!(lists.next(d), anchor);
    }

    #[test]
    fn a_splice_moves_every_item_and_copies_none() {
        let mut lists = Lists::default();
        let outer = lists.new_list();
        let inner = lists.new_list();
        let [_, close] = ['(', ')'].map(|item| lists.insert_before(outer, item));
        lists.insert_before(inner, 'x');
        lists.insert_before(inner, 'y');
        let count = lists.node_count();
        lists.splice_before(close, inner);
        lists.splice_before(outer, inner);
        assert_eq!((text(&lists, outer), text(&lists, inner)), ("(xy)".into(), String::new()));
        assert_eq!(lists.node_count(), count);
    }
}
