//! File-scope state, indexed by name.
//!
//! Macros, typedef names, bindings and tags all live in such tables. So every read and write of the state that one
//! header leaves to the next goes through one interface, which can undo it, and record it to do it again.
//!
//! A value counts only while its name's bit is set. A rollback clears bits and leaves the values where they are, so a
//! later unit that replays the same header has only bits to set. Names get their ids as they are first met, which puts
//! those of one header in a few [blocks](Block).

mod block;
mod log;
mod recording;
#[cfg(test)]
mod tests;

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use self::block::{BLOCK_LEN, Block, Mask, names_in, place_of};
use self::log::Log;
pub use self::recording::Recording;
use self::recording::Run;
use crate::Name;

/// `==` tells whether a reader can tell two values apart.
pub trait TableValue: Copy + Default + PartialEq {
    /// Two handles may be equal, and yet one be released before the other.
    #[inline]
    fn is_identical(self, other: Self) -> bool {
        self == other
    }
}

impl TableValue for bool {}
impl<T: Copy + PartialEq> TableValue for Option<T> {}

/// A value for each name, `V::default()` until it is set.
pub struct NameTable<V> {
    blocks: Vec<Block>,
    /// [`BLOCK_LEN`] for each block.
    values: Vec<V>,
    /// For each write: its block, and the bits that this had.
    old_masks: Vec<(u32, Mask)>,
    /// The values that counted when they were overwritten.
    old_values: Vec<(Name, V)>,
    is_marked: bool,
    is_recording: bool,
    /// It is recording, or has names to watch. One test serves both.
    is_observed: bool,
    /// Whether each has been read.
    watched: FxHashMap<Name, Cell<bool>>,
    log: RefCell<Log<V>>,
}

/// A state that a [`NameTable`] can return to.
#[derive(Clone, Copy, Debug)]
pub struct TableMark {
    masks: usize,
    values: usize,
}

impl<V> Default for NameTable<V> {
    fn default() -> Self {
        NameTable {
            blocks: Vec::new(),
            values: Vec::new(),
            old_masks: Vec::new(),
            old_values: Vec::new(),
            is_marked: false,
            is_recording: false,
            is_observed: false,
            watched: FxHashMap::default(),
            log: RefCell::default(),
        }
    }
}

impl<V: TableValue> NameTable<V> {
    #[inline(always)]
    pub fn get(&self, name: Name) -> V {
        if self.is_observed {
            self.observe_read(name);
        }
        self.peek(name)
    }

    /// Reads without being recorded: only for a caller whose result does not depend on the value.
    #[inline(always)]
    pub fn peek(&self, name: Name) -> V {
        let (block, bit) = place_of(name);
        if self.block(block).set & bit == 0 { V::default() } else { self.values[name.index()] }
    }

    #[inline(always)]
    fn block(&self, index: usize) -> Block {
        self.blocks.get(index).copied().unwrap_or_default()
    }

    #[inline]
    pub fn set(&mut self, name: Name, value: V) {
        self.write(name, value);
        // A new handle may have the address of a released one.
        self.blocks[place_of(name).0].note_change();
    }

    #[inline(always)]
    fn write(&mut self, name: Name, value: V) {
        let (index, bit) = place_of(name);
        if index >= self.blocks.len() {
            self.grow(index);
        }
        if self.blocks[index].set & bit != 0 {
            self.save_value(name);
        }
        self.note_writes(index, bit);
        if value == V::default() {
            self.blocks[index].set &= !bit;
        } else {
            self.blocks[index].set |= bit;
            self.store(name, value);
        }
    }

    #[cold]
    fn grow(&mut self, block: usize) {
        self.blocks.resize(block + 16, Block::default());
        self.values.resize(self.blocks.len() * BLOCK_LEN, V::default());
    }

    #[inline]
    fn store(&mut self, name: Name, value: V) {
        if !std::mem::replace(&mut self.values[name.index()], value).is_identical(value) {
            self.blocks[place_of(name).0].note_change();
        }
    }

    #[inline(never)]
    fn save_value(&mut self, name: Name) {
        let old = self.values[name.index()];
        if self.is_marked {
            self.old_values.push((name, old));
        }
        if self.is_recording {
            self.log.get_mut().save_value(name, old);
        }
    }

    /// Comes before the block's bits change.
    #[inline(always)]
    fn note_writes(&mut self, block: usize, names: Mask) {
        let set = self.blocks[block].set;
        if self.is_marked {
            self.old_masks.push((block as u32, set));
        }
        if self.is_recording {
            self.log.get_mut().write(block, names, set);
        }
    }

    /// The names that have a value, in an order that no output may depend on.
    pub fn iter(&self) -> impl Iterator<Item = (Name, V)> {
        self.log.borrow_mut().was_scanned = true;
        for is_read in self.watched.values() {
            is_read.set(true);
        }
        let names = self.blocks.iter().enumerate().flat_map(|(index, block)| names_in(index, block.set));
        names.map(|name| (name, self.values[name.index()]))
    }

    /// Writes are logged from the first mark on.
    pub fn mark(&mut self) -> TableMark {
        self.is_marked = true;
        TableMark { masks: self.old_masks.len(), values: self.old_values.len() }
    }

    /// It grows with each write that is logged and not undone.
    #[inline]
    pub fn write_count(&self) -> usize {
        self.old_masks.len()
    }

    pub fn roll_back(&mut self, mark: TableMark) {
        for (block, set) in self.old_masks.drain(mark.masks..).rev() {
            self.blocks[block as usize].set = set;
        }
        while self.old_values.len() > mark.values
            && let Some((name, old)) = self.old_values.pop()
        {
            self.store(name, old);
        }
    }

    /// Recordings do not nest.
    pub fn begin_recording(&mut self) {
        debug_assert!(!self.is_recording);
        self.is_recording = true;
        self.is_observed = true;
        self.log.get_mut().was_scanned = false;
    }

    pub fn end_recording(&mut self) -> Recording<V> {
        self.is_recording = false;
        self.is_observed = !self.watched.is_empty();
        self.log.get_mut().finish(&self.blocks, &self.values)
    }

    #[inline]
    pub fn is_recording(&self) -> bool {
        self.is_recording
    }

    /// Whether the recording under way has read or written the name.
    pub fn is_touched(&self, name: Name) -> bool {
        self.log.borrow().is_touched(name)
    }

    #[inline(never)]
    fn observe_read(&self, name: Name) {
        let (block, bit) = place_of(name);
        self.observe_reads(block, bit);
    }

    #[inline(always)]
    fn observe_reads(&self, block: usize, names: Mask) {
        if !self.watched.is_empty() {
            self.note_watched(block, names);
        }
        if self.is_recording {
            self.log.borrow_mut().read(block, names, self.block(block).set);
        }
    }

    /// From now on, notes which of these names are read, be it by a recording that is replayed.
    pub fn watch(&mut self, names: &[Name]) {
        self.watched = names.iter().map(|&name| (name, Cell::new(false))).collect();
        self.is_observed = self.is_recording || !names.is_empty();
    }

    pub fn watched_and_read(&self) -> impl Iterator<Item = Name> {
        self.watched.iter().filter(|(_, is_read)| is_read.get()).map(|(&name, _)| name)
    }

    #[inline(never)]
    fn note_watched(&self, block: usize, names: Mask) {
        for is_read in names_in(block, names).filter_map(|name| self.watched.get(&name)) {
            is_read.set(true);
        }
    }

    /// Does the writes of one of its own recordings. A recording under way takes in that one's reads and writes.
    #[inline]
    pub fn replay(&mut self, recording: &Recording<V>) {
        if self.is_observed {
            for run in recording.reads() {
                self.observe_reads(run.block(), run.names);
            }
        }
        for run in recording.writes() {
            let block = self.blocks[run.block()];
            if block.set & run.names == 0 && run.has_values_in(block) {
                self.note_writes(run.block(), run.names);
                self.blocks[run.block()].set |= run.set;
            } else {
                self.write_each(run, recording);
            }
        }
    }

    #[inline(never)]
    fn write_each(&mut self, run: &Run, recording: &Recording<V>) {
        for (name, value) in recording.entries(run) {
            self.write(name, value);
        }
        run.note_values_in(self.blocks[run.block()]);
    }

    /// Whether every read of one of its own recordings would give the same value now.
    #[inline]
    pub fn holds(&self, recording: &Recording<V>) -> bool {
        self.holds_alike(recording, |_, _| false)
    }

    /// As [`NameTable::holds`], but a name that is only read may have a value that is as good as the recorded one.
    #[inline]
    pub fn holds_alike(&self, recording: &Recording<V>, are_alike: impl Fn(V, V) -> bool) -> bool {
        let holds = |run: &Run| {
            let block = self.block(run.block());
            block.set & run.names == run.set && (run.has_values_in(block) || self.compare(run, recording, &are_alike))
        };
        recording.is_complete && recording.reads().iter().all(holds)
    }

    #[inline(never)]
    fn compare(&self, run: &Run, recording: &Recording<V>, are_alike: impl Fn(V, V) -> bool) -> bool {
        let mut are_equal = true;
        for (name, recorded) in recording.values_of(run) {
            let value = self.values[name.index()];
            if value != recorded {
                if !are_alike(value, recorded) || recording.has_written(name) {
                    return false;
                }
                are_equal = false;
            }
        }
        if are_equal {
            run.note_values_in(self.blocks[run.block()]);
        }
        true
    }

    /// A recorded read that would give another value now.
    pub fn first_difference(&self, recording: &Recording<V>) -> Option<Name> {
        let mut reads = recording.reads().iter().flat_map(|run| recording.entries(run));
        reads.find(|&(name, value)| self.peek(name) != value).map(|(name, _)| name)
    }
}
