//! What a unit has said of each tag. It is recorded state, and all its reads and writes go through this module.
//!
//! Any question to a type may read a tag's state, and types answer without a context. So the state lies in the tag, and
//! the log of reads is the thread's.

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicU32, Ordering};

use ctyck_source::Loc;

use crate::{Body, Slot, Tag};

#[derive(Clone, Copy, PartialEq, Default)]
pub(crate) struct TagState {
    /// Of the first declaration. `None` if the unit has not declared the tag.
    pub(crate) loc: Option<Loc>,
    pub(crate) body: Option<Slot<Body>>,
}

/// The part of a tag that holds its state.
#[derive(Clone, Copy)]
pub(crate) struct TagEntry {
    state: TagState,
    /// The id of its [`TagStates`], or [`NO_TABLE`].
    table: u32,
    /// The number of the last log that saw it.
    logged_in: u32,
}

/// A temporary tag cannot be named after its external declaration, so its state is neither recorded nor undone.
const NO_TABLE: u32 = 0;
const NO_LOG: u32 = 0;

thread_local! {
    static CURRENT_LOG: Cell<u32> = const { Cell::new(NO_LOG) };
    static LAST_LOG: Cell<u32> = const { Cell::new(NO_LOG) };
    static LOGGED_TABLE: Cell<u32> = const { Cell::new(NO_TABLE) };
    /// It has no destructor, so that other destructors can use it. The open [`TagLog`] frees the vector.
    static READS: RefCell<ManuallyDrop<Vec<(Tag, TagState)>>> = const { RefCell::new(ManuallyDrop::new(Vec::new())) };
}

impl Tag {
    #[inline]
    pub(crate) fn state(self) -> TagState {
        if self.0.get().entry.logged_in != CURRENT_LOG.get() {
            self.log_first_read();
        }
        self.peek_state()
    }

    /// Reads without being recorded.
    #[inline]
    pub(crate) fn peek_state(self) -> TagState {
        self.0.get().entry.state
    }

    #[cold]
    fn log_first_read(self) {
        self.0.update(|data| data.entry.logged_in = CURRENT_LOG.get());
        let entry = self.0.get().entry;
        if CURRENT_LOG.get() != NO_LOG && entry.table == LOGGED_TABLE.get() {
            READS.with_borrow_mut(|reads| reads.push((self, entry.state)));
        }
    }

    /// Whether reading this tag gives what it gave in `recorded`. Where a file's named tag was first declared shows
    /// only in findings, which no recording has.
    fn has_state(self, recorded: TagState) -> bool {
        let state = self.state();
        let is_named_in_file = self.name().is_some() && self.scope_depth() == Some(0);
        state.body == recorded.body && (state.loc == recorded.loc || is_named_in_file)
    }
}

/// Writes the states of one [`Scopes`](crate::Scopes)'s tags, and can undo the writes.
pub(crate) struct TagStates {
    id: u32,
    is_marked: bool,
    undo: Vec<(Tag, TagState)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TagMark(usize);

impl Default for TagStates {
    fn default() -> TagStates {
        static NEXT_ID: AtomicU32 = AtomicU32::new(1);
        // Odd, so never `NO_TABLE`.
        TagStates { id: NEXT_ID.fetch_add(2, Ordering::Relaxed), is_marked: false, undo: Vec::new() }
    }
}

impl TagStates {
    pub(crate) fn new_entry(&self, is_temporary: bool) -> TagEntry {
        let table = if is_temporary { NO_TABLE } else { self.id };
        TagEntry { state: TagState::default(), table, logged_in: NO_LOG }
    }

    /// Whether there has been a checkpoint, so that other units may come.
    pub(crate) fn is_marked(&self) -> bool {
        self.is_marked
    }

    pub(crate) fn set(&mut self, tag: Tag, state: TagState) {
        // A recording finds its writes among the tags that it has read.
        tag.state();
        self.set_unrecorded(tag, state);
    }

    /// Only for a caller that records the write in its own way.
    pub(crate) fn set_unrecorded(&mut self, tag: Tag, state: TagState) {
        if self.is_marked && !tag.is_temporary() {
            self.undo.push((tag, tag.peek_state()));
        }
        tag.0.update(|data| data.entry.state = state);
    }

    #[inline]
    pub(crate) fn write_count(&self) -> usize {
        self.undo.len()
    }

    pub(crate) fn written(&self, first: usize) -> impl Iterator<Item = Tag> {
        self.undo[first..].iter().map(|&(tag, _)| tag)
    }

    pub(crate) fn mark(&mut self) -> TagMark {
        self.is_marked = true;
        TagMark(self.undo.len())
    }

    pub(crate) fn roll_back(&mut self, mark: TagMark) {
        for (tag, state) in self.undo.drain(mark.0..).rev() {
            tag.0.update(|data| data.entry.state = state);
        }
    }

    /// Takes the thread's log from any recording that has it.
    pub(crate) fn begin_recording(&self) -> TagLog {
        let number = LAST_LOG.get().checked_add(1).unwrap_or(1);
        LAST_LOG.set(number);
        CURRENT_LOG.set(number);
        LOGGED_TABLE.set(self.id);
        READS.with_borrow_mut(|reads| reads.clear());
        TagLog { number }
    }

    pub(crate) fn replay(&mut self, recording: &TagRecording) {
        for &(tag, state) in &recording.writes {
            self.set(tag, TagState { loc: tag.state().loc.or(state.loc), ..state });
        }
    }
}

/// While it lives, the thread logs the first read of each tag.
pub(crate) struct TagLog {
    number: u32,
}

impl TagLog {
    /// `None` if another recording took the log, so that reads may be missing.
    pub(crate) fn end(self) -> Option<TagRecording> {
        let reads = self.stop()?;
        let now = |&(tag, before): &(Tag, TagState)| (tag.peek_state() != before).then_some((tag, tag.peek_state()));
        Some(TagRecording { writes: reads.iter().filter_map(now).collect(), reads: reads.into() })
    }

    fn stop(&self) -> Option<Vec<(Tag, TagState)>> {
        if CURRENT_LOG.get() != self.number {
            return None;
        }
        CURRENT_LOG.set(NO_LOG);
        Some(ManuallyDrop::into_inner(READS.take()))
    }
}

impl Drop for TagLog {
    fn drop(&mut self) {
        self.stop();
    }
}

pub(crate) struct TagRecording {
    /// Each tag that was read or written, with its state before that.
    reads: Box<[(Tag, TagState)]>,
    writes: Box<[(Tag, TagState)]>,
}

impl TagRecording {
    pub(crate) fn holds(&self) -> bool {
        self.first_difference().is_none()
    }

    pub(crate) fn first_difference(&self) -> Option<Tag> {
        self.reads.iter().find(|&&(tag, state)| !tag.has_state(state)).map(|&(tag, _)| tag)
    }
}
