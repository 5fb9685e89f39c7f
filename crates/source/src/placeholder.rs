//! Names that end in a value of `__COUNTER__`, in a form that is the same in every unit.
//!
//! A *placeholder* is a [`Name`] for a prefix and the n-th value of the counter in one segment of a header. Its id can be
//! recorded and replayed, but its text depends on the unit. No stage has to know that: [`Name::as_bytes`] is the only
//! way to a name's text, and for a placeholder it gives the current unit's text and invalidates the recording under way.

use std::cell::RefCell;
use std::io::Write;

use rustc_hash::FxHashMap;

use crate::{Loc, Name};

/// The interned form is the prefix, the segment's start, the rank in that segment, and this byte, which UTF-8 never has.
const TAG: u8 = 0xff;
const SUFFIX_BYTES: usize = 4 + 4 + 1;

#[derive(Default)]
struct Numbering {
    /// The counter's value at the start of each segment that has placeholders.
    first_values: FxHashMap<Loc, u32>,
    was_spelled: bool,
    /// A bit for each name, set for the placeholders that this thread has made. They go to no other.
    made: Vec<u64>,
}

thread_local! {
    /// Of the unit that this thread is checking.
    static NUMBERING: RefCell<Numbering> = RefCell::default();
}

/// The name of `prefix` and the counter's value number `rank`, from 0, in the segment at `start`.
pub fn new(prefix: &[u8], start: Loc, rank: u32) -> Name {
    let name = Name::of_interned(&[prefix, &start.raw().to_le_bytes(), &rank.to_le_bytes(), &[TAG]].concat());
    NUMBERING.with_borrow_mut(|Numbering { made, .. }| {
        made.resize(made.len().max(name.index() / 64 + 1), 0);
        made[name.index() / 64] |= 1 << (name.index() % 64);
    });
    name
}

/// It needs no look at the name's text, which is seldom in the processor's cache.
#[inline]
pub(crate) fn is_of_this_thread(name: Name) -> bool {
    let is_set = |word: &u64| word >> (name.index() % 64) & 1 != 0;
    NUMBERING.with_borrow(|numbering| numbering.made.get(name.index() / 64).is_some_and(is_set))
}

/// Gives the placeholders of the segment at `start` their numbers, until [`end_unit`].
pub fn number_segment(start: Loc, first_value: u32) {
    NUMBERING.with_borrow_mut(|numbering| numbering.first_values.insert(start, first_value));
}

/// Whether any placeholder's text has been asked for since the last call.
pub fn take_was_spelled() -> bool {
    NUMBERING.with_borrow_mut(|numbering| std::mem::take(&mut numbering.was_spelled))
}

/// From here on it is a bug to spell the unit's placeholders. What outlives a unit holds [`Name::resolved`] names.
pub fn end_unit() {
    NUMBERING.with_borrow_mut(|numbering| numbering.first_values.clear());
}

#[inline]
pub(crate) fn is_placeholder(interned: &[u8]) -> bool {
    interned.last() == Some(&TAG)
}

pub(crate) fn prefix(interned: &[u8]) -> &[u8] {
    &interned[..interned.len() - SUFFIX_BYTES]
}

#[cold]
pub(crate) fn resolve(interned: &[u8]) -> Name {
    let mut text = prefix(interned).to_vec();
    let (words, _tag) = interned[text.len()..].as_chunks();
    let start = Loc::from_raw(u32::from_le_bytes(words[0]));
    let rank = u32::from_le_bytes(words[1]);
    let first_value = NUMBERING.with_borrow_mut(|numbering| {
        numbering.was_spelled = true;
        numbering.first_values.get(&start).copied()
    });
    let value = first_value.expect("a placeholder does not outlive its unit") + rank;
    write!(text, "{value}").expect("writing to memory cannot fail");
    Name::of_interned(&text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_placeholder_is_spelled_with_the_number_of_the_current_unit() {
        let start = Loc::from_raw(100);
        let name = new(b"__unique_", start, 2);
        for (first_value, text) in [(0, "__unique_2"), (40, "__unique_42")] {
            number_segment(start, first_value);
            assert_eq!(name.prefix(), b"__unique_");
            assert!(!take_was_spelled());
            assert_eq!(name.to_string(), text);
            assert!(take_was_spelled());
            assert_eq!(name.resolved(), Name::new(text));
            take_was_spelled();
            end_unit();
        }
    }

    #[test]
    #[should_panic = "outlive its unit"]
    fn a_placeholder_cannot_be_spelled_after_its_unit() {
        new(b"__unique_", Loc::from_raw(100), 0).as_bytes();
    }
}
