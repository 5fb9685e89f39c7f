//! The recording under way.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::block::{Block, Mask, names_in, place_of};
use super::recording::{Recording, Run};
use crate::Name;

pub(super) struct Log<V> {
    /// For each block. All are empty outside a recording.
    accesses: Vec<Access>,
    /// The blocks that have been read or written, in that order.
    touched: Vec<u32>,
    /// What was read of the names that had a value and have been written since.
    overwritten: FxHashMap<Name, V>,
    pub was_scanned: bool,
    /// Room for a recording while it is made.
    runs: Vec<Run>,
    values: Vec<V>,
}

#[derive(Clone, Copy, Default)]
struct Access {
    /// Before any write.
    read: Mask,
    written: Mask,
    /// The block's bits at the beginning of the recording.
    was_set: Mask,
}

impl<V> Default for Log<V> {
    fn default() -> Self {
        Log {
            accesses: Vec::new(),
            touched: Vec::new(),
            overwritten: FxHashMap::default(),
            was_scanned: false,
            runs: Vec::new(),
            values: Vec::new(),
        }
    }
}

impl<V: Copy + PartialEq> Log<V> {
    /// `set` holds the block's bits.
    #[inline(always)]
    pub fn read(&mut self, block: usize, names: Mask, set: Mask) {
        let access = self.access(block, set);
        access.read |= names & !access.written;
    }

    /// As [`Log::read`], before the bits change.
    #[inline]
    pub fn write(&mut self, block: usize, names: Mask, set: Mask) {
        self.access(block, set).written |= names;
    }

    #[inline(always)]
    fn access(&mut self, block: usize, set: Mask) -> &mut Access {
        if self.accesses.get(block).is_none_or(|access| access.read | access.written == 0) {
            self.touch(block, set);
        }
        &mut self.accesses[block]
    }

    #[inline(never)]
    fn touch(&mut self, block: usize, set: Mask) {
        if block >= self.accesses.len() {
            self.accesses.resize(block + 128, Access::default());
        }
        self.accesses[block].was_set = set;
        self.touched.push(block as u32);
    }

    /// Comes before a write of a name that has a value.
    pub fn save_value(&mut self, name: Name, value: V) {
        let (block, bit) = place_of(name);
        if self.accesses.get(block).is_some_and(|access| access.read & !access.written & bit != 0) {
            self.overwritten.insert(name, value);
        }
    }

    pub fn is_touched(&self, name: Name) -> bool {
        let (block, bit) = place_of(name);
        self.accesses.get(block).is_some_and(|access| (access.read | access.written) & bit != 0)
    }

    /// Takes the table as it is at the end.
    pub fn finish(&mut self, blocks: &[Block], values: &[V]) -> Recording<V> {
        let touched = std::mem::take(&mut self.touched);
        for &index in &touched {
            self.add_reads(index as usize, blocks, values);
        }
        let first_write = self.runs.len() as u32;
        for &index in &touched {
            self.add_writes(index as usize, blocks, values);
            self.accesses[index as usize] = Access::default();
        }
        self.touched = touched;
        self.touched.clear();
        self.overwritten.clear();
        let runs = self.runs.drain(..).collect();
        let values = self.values.drain(..).collect();
        Recording { runs, values, first_write, is_complete: !self.was_scanned }
    }

    fn add_reads(&mut self, index: usize, blocks: &[Block], values: &[V]) {
        let Access { read, written, was_set } = self.accesses[index];
        let set = was_set & read;
        let unchanged = blocks.get(index).filter(|_| set & written == 0);
        self.add_run(index, read, set, unchanged.map_or(Block::NO_VERSION, |block| block.version));
        for name in names_in(index, set) {
            let is_written = written & place_of(name).1 != 0;
            self.values.push(if is_written { self.overwritten[&name] } else { values[name.index()] });
        }
    }

    fn add_writes(&mut self, index: usize, blocks: &[Block], values: &[V]) {
        let Access { read, mut written, was_set } = self.accesses[index];
        let Some(block) = blocks.get(index) else { return };
        // A value that was read and put back is only a read.
        written &= !(read & !was_set & !block.set);
        for name in names_in(index, written & read & was_set & block.set) {
            if self.overwritten[&name] == values[name.index()] {
                written &= !place_of(name).1;
            }
        }
        let set = block.set & written;
        self.add_run(index, written, set, block.version);
        self.values.extend(names_in(index, set).map(|name| values[name.index()]));
    }

    /// Its values come next.
    fn add_run(&mut self, block: usize, names: Mask, set: Mask, version: u32) {
        if names != 0 {
            let first_value = self.values.len() as u32;
            self.runs.push(Run { block: block as u32, names, set, first_value, version: Cell::new(version) });
        }
    }
}
