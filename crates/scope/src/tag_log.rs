//! Notes which tags a recording reads.
//!
//! Any question to a type may read a tag's state, and types answer without a context. So the notes are the thread's,
//! which runs one recording at a time.

use std::cell::{Cell, RefCell};

use crate::Tag;
use crate::tag::TagState;

const NOT_RECORDING: u32 = 0;

thread_local! {
    static CURRENT: Cell<u32> = const { Cell::new(NOT_RECORDING) };
    static BEGUN: Cell<u32> = const { Cell::new(0) };
    static READS: RefCell<Vec<(Tag, TagState)>> = const { RefCell::new(Vec::new()) };
}

#[inline]
pub(crate) fn note_read(tag: Tag) {
    if tag.0.get().noted_in != CURRENT.get() {
        note_first_read(tag);
    }
}

#[cold]
fn note_first_read(tag: Tag) {
    tag.0.update(|data| data.noted_in = CURRENT.get());
    if CURRENT.get() != NOT_RECORDING && !tag.is_temporary() {
        READS.with_borrow_mut(|reads| reads.push((tag, tag.0.get().state)));
    }
}

pub(crate) fn begin() {
    BEGUN.set(BEGUN.get().checked_add(1).unwrap_or(1));
    CURRENT.set(BEGUN.get());
    READS.with_borrow_mut(Vec::clear);
}

/// Each permanent tag that was read or written, with its state before that.
pub(crate) fn end() -> Vec<(Tag, TagState)> {
    CURRENT.set(NOT_RECORDING);
    READS.with_borrow(Vec::clone)
}
