//! What a piece of source took from a table, and what it left there.

use std::cell::Cell;

use super::block::{Block, Mask, names_in, place_of};
use crate::Name;

pub struct Recording<V> {
    /// The names that were read before they were written, and then those that were written, with their last values.
    pub(super) runs: Box<[Run]>,
    pub(super) values: Box<[V]>,
    pub(super) first_write: u32,
    /// `false` if the whole table was read, which no list of names can stand for. Such a recording never holds.
    pub(super) is_complete: bool,
}

/// The reads or the writes within one block.
#[derive(Clone)]
pub(super) struct Run {
    pub block: u32,
    pub names: Mask,
    /// Those of the names that have a value.
    pub set: Mask,
    /// Where those values start among the recording's.
    pub first_value: u32,
    /// The last version of the block that was seen to have them.
    pub version: Cell<u32>,
}

impl Run {
    #[inline(always)]
    pub fn block(&self) -> usize {
        self.block as usize
    }

    /// `false` if that is not known.
    #[inline(always)]
    pub fn has_values_in(&self, block: Block) -> bool {
        (self.set == 0) | (self.version.get() == block.version)
    }

    pub fn note_values_in(&self, block: Block) {
        self.version.set(block.version);
    }
}

impl<V: Copy + Default> Recording<V> {
    /// All that were read or written, but for the default.
    pub fn values(&self) -> &[V] {
        &self.values
    }

    #[inline(always)]
    pub(super) fn reads(&self) -> &[Run] {
        &self.runs[..self.first_write as usize]
    }

    #[inline(always)]
    pub(super) fn writes(&self) -> &[Run] {
        &self.runs[self.first_write as usize..]
    }

    #[inline]
    pub(super) fn values_of(&self, run: &Run) -> impl Iterator<Item = (Name, V)> {
        names_in(run.block(), run.set).zip(self.values[run.first_value as usize..].iter().copied())
    }

    /// As [`Recording::values_of`], with the names that have the default.
    #[inline]
    pub(super) fn entries(&self, run: &Run) -> impl Iterator<Item = (Name, V)> {
        let unset = names_in(run.block(), run.names & !run.set);
        self.values_of(run).chain(unset.map(|name| (name, V::default())))
    }

    pub(super) fn has_written(&self, name: Name) -> bool {
        let (block, bit) = place_of(name);
        self.writes().iter().any(|run| run.block() == block && run.names & bit != 0)
    }
}
