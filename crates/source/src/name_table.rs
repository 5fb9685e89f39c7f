//! File-scope state, indexed by name.
//!
//! Macros, typedef names, bindings and tags all live in such tables. So every read and write of the state that one
//! header leaves to the next goes through one interface, which can undo it, and record it to do it again.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use crate::Name;

/// A value for each name, `V::default()` until it is set.
pub struct NameTable<V> {
    values: Vec<V>,
    undo: Vec<(Name, V)>,
    is_marked: bool,
    is_recording: bool,
    /// It is recording, or has names to watch. One test serves both.
    is_observed: bool,
    /// Whether each has been read.
    watched: FxHashMap<Name, Cell<bool>>,
    log: RefCell<Log<V>>,
    /// Something read the whole table, which no list of names can stand for.
    was_scanned: Cell<bool>,
}

/// What a recording has met so far.
struct Log<V> {
    /// [`READ`] and [`WRITTEN`] for each name, and zero outside a recording.
    touched: Vec<u8>,
    reads: Vec<(Name, V)>,
    /// Each name written, with the value that it had before.
    writes: Vec<(Name, V)>,
}

const READ: u8 = 1;
const WRITTEN: u8 = 2;

/// A state that a [`NameTable`] can return to.
#[derive(Clone, Copy, Debug)]
pub struct TableMark(usize);

/// What a piece of source took from a table, and what it left there.
#[derive(Clone, Debug)]
pub struct Recording<V> {
    /// The value of each name that was read before it was written.
    reads: Box<[(Name, V)]>,
    /// The last value of each name that was written.
    writes: Box<[(Name, V)]>,
    is_complete: bool,
}

impl<V> Recording<V> {
    pub fn reads(&self) -> &[(Name, V)] {
        &self.reads
    }

    pub fn writes(&self) -> &[(Name, V)] {
        &self.writes
    }

    /// `false` if [`NameTable::iter`] was called. Such a recording never holds.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}

impl<V> Default for NameTable<V> {
    fn default() -> Self {
        NameTable {
            values: Vec::new(),
            undo: Vec::new(),
            is_marked: false,
            is_recording: false,
            is_observed: false,
            watched: FxHashMap::default(),
            log: RefCell::new(Log { touched: Vec::new(), reads: Vec::new(), writes: Vec::new() }),
            was_scanned: Cell::new(false),
        }
    }
}

impl<V: Copy + Default> NameTable<V> {
    #[inline]
    pub fn get(&self, name: Name) -> V {
        let value = self.peek(name);
        if self.is_observed {
            self.observe_read(name, value);
        }
        value
    }

    /// Reads without being recorded: only for a caller whose result does not depend on the value.
    #[inline]
    pub fn peek(&self, name: Name) -> V {
        self.values.get(name.index()).copied().unwrap_or_default()
    }

    #[inline]
    pub fn set(&mut self, name: Name, value: V) {
        if name.index() >= self.values.len() {
            self.grow(name);
        }
        let old = std::mem::replace(&mut self.values[name.index()], value);
        if self.is_marked {
            self.undo.push((name, old));
        }
        if self.is_recording {
            self.record_write(name, old);
        }
    }

    #[cold]
    fn grow(&mut self, name: Name) {
        self.values.resize(name.index() + 1024, V::default());
    }

    /// Every name's value, in an order that no output may depend on.
    pub fn iter(&self) -> impl Iterator<Item = (Name, V)> {
        self.was_scanned.set(true);
        for is_read in self.watched.values() {
            is_read.set(true);
        }
        self.values.iter().enumerate().map(|(index, value)| (Name::from_index(index), *value))
    }

    /// Writes are logged from the first mark on.
    pub fn mark(&mut self) -> TableMark {
        self.is_marked = true;
        TableMark(self.undo.len())
    }

    /// How many writes have been logged and not undone.
    #[inline]
    pub fn write_count(&self) -> usize {
        self.undo.len()
    }

    pub fn roll_back(&mut self, mark: TableMark) {
        for (name, old) in self.undo.drain(mark.0..).rev() {
            self.values[name.index()] = old;
        }
    }

    /// Recordings do not nest.
    pub fn begin_recording(&mut self) {
        debug_assert!(!self.is_recording);
        self.is_recording = true;
        self.is_observed = true;
        self.was_scanned.set(false);
    }

    #[inline]
    pub fn is_recording(&self) -> bool {
        self.is_recording
    }

    /// Whether the recording under way has read or written the name.
    pub fn is_touched(&self, name: Name) -> bool {
        self.log.borrow().touched.get(name.index()).is_some_and(|&touched| touched != 0)
    }

    #[inline(never)]
    fn observe_read(&self, name: Name, value: V) {
        if !self.watched.is_empty() {
            self.note_watched(name);
        }
        if !self.is_recording {
            return;
        }
        let log = &mut *self.log.borrow_mut();
        let touched = log.touched(name);
        if *touched == 0 {
            *touched = READ;
            log.reads.push((name, value));
        }
    }

    #[inline(never)]
    fn record_write(&mut self, name: Name, old: V) {
        let log = self.log.get_mut();
        let touched = log.touched(name);
        if *touched & WRITTEN == 0 {
            *touched |= WRITTEN;
            log.writes.push((name, old));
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

    fn note_watched(&self, name: Name) {
        if let Some(is_read) = self.watched.get(&name) {
            is_read.set(true);
        }
    }

    /// Does the writes of one of its own recordings. A recording under way takes in that one's reads and writes.
    pub fn replay(&mut self, recording: &Recording<V>) {
        if self.is_observed || !self.is_marked {
            return self.replay_one_by_one(recording);
        }
        let values = &mut self.values[..];
        let write = |&(name, value): &(Name, V)| (name, std::mem::replace(&mut values[name.index()], value));
        self.undo.extend(recording.writes.iter().map(write));
    }

    #[inline(never)]
    fn replay_one_by_one(&mut self, recording: &Recording<V>) {
        for &(name, _) in &recording.reads {
            self.get(name);
        }
        for &(name, value) in &recording.writes {
            self.set(name, value);
        }
    }
}

impl<V: Copy + Default + PartialEq> NameTable<V> {
    pub fn end_recording(&mut self) -> Recording<V> {
        self.is_recording = false;
        self.is_observed = !self.watched.is_empty();
        let log = self.log.get_mut();
        // A value that was read and put back, as when a scope closes, is only a read.
        let is_changed =
            |&&(name, old): &&(Name, V)| log.touched[name.index()] & READ == 0 || self.values[name.index()] != old;
        let writes = log.writes.iter().filter(is_changed).map(|&(name, _)| (name, self.values[name.index()])).collect();
        let reads = log.reads.as_slice().into();
        for (name, _) in log.reads.drain(..).chain(log.writes.drain(..)) {
            log.touched[name.index()] = 0;
        }
        Recording { reads, writes, is_complete: !self.was_scanned.get() }
    }

    /// Whether every recorded read would give the same value now.
    pub fn holds(&self, recording: &Recording<V>) -> bool {
        recording.is_complete && self.first_difference(recording).is_none()
    }

    /// As [`NameTable::holds`], but a name that is only read may have a value that is as good as the recorded one.
    #[inline]
    pub fn holds_alike(&self, recording: &Recording<V>, are_alike: impl Fn(V, V) -> bool) -> bool {
        let is_written = |name| recording.writes.iter().any(|&(written, _)| written == name);
        let holds = |&(name, recorded): &(Name, V)| {
            let value = self.peek(name);
            value == recorded || are_alike(value, recorded) && !is_written(name)
        };
        recording.is_complete && recording.reads.iter().all(holds)
    }

    /// The first recorded read that would give another value now.
    pub fn first_difference(&self, recording: &Recording<V>) -> Option<Name> {
        recording.reads.iter().find(|&&(name, value)| self.peek(name) != value).map(|&(name, _)| name)
    }
}

impl<V> Log<V> {
    #[inline]
    fn touched(&mut self, name: Name) -> &mut u8 {
        if name.index() >= self.touched.len() {
            self.touched.resize(name.index() + 4096, 0);
        }
        &mut self.touched[name.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recording_holds_where_its_first_reads_do() {
        let [read, written, restored] = ["read", "written", "restored"].map(Name::new);
        let mut table = NameTable::<u32>::default();
        table.set(read, 1);
        let start = table.mark();
        table.begin_recording();
        table.set(written, table.get(read) + 1);
        table.set(written, table.get(written) + 1);
        let outer = table.get(restored);
        table.set(restored, 9);
        table.set(restored, outer);
        let recording = table.end_recording();
        assert_eq!(recording.reads(), [(read, 1), (restored, 0)]);
        assert_eq!(recording.writes(), [(written, 3)]);

        table.roll_back(start);
        table.set(written, 7);
        assert!(table.holds(&recording));
        table.replay(&recording);
        assert_eq!(table.get(written), 3);
        table.set(read, 2);
        assert!(!table.holds(&recording));
    }

    #[test]
    fn a_recording_that_saw_every_name_never_holds() {
        let mut table = NameTable::<u32>::default();
        table.begin_recording();
        assert_eq!(table.iter().count(), 0);
        let recording = table.end_recording();
        assert!(!table.holds(&recording));
    }
}
