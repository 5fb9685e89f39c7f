//! The kinds of state that a stage may hold, so that a header can be replayed in another unit.
//!
//! To *replay* a piece of a header is to repeat its writes without reading its text. That is right only if all that it
//! read is the same. So each field of a stage is one of three kinds:
//!
//! - *fixed* for the stage's life, and part of the key that decides which units share the stage;
//! - [`Recorded`], and reached only through methods that log its reads and writes;
//! - [`PerUnit`]: made anew for each unit. Text that touches it is never replayed.
//!
//! A stage's own [`Recorded`] implementation names all its fields, with no `..`, so a new field has to choose.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};

use crate::Name;

/// State whose reads and writes can be logged. Recordings do not nest.
pub trait Recorded {
    type Recording;

    fn begin_recording(&mut self);

    /// `None` if what happened since the beginning cannot be replayed.
    fn end_recording(&mut self) -> Option<Self::Recording>;

    /// Whether every recorded read would give the same value now.
    fn holds(&self, recording: &Self::Recording) -> bool;

    /// Repeats the recorded writes. A recording under way takes in the reads and the writes, and so can stand for many.
    fn replay(&mut self, recording: &Self::Recording);
}

/// A recorded read that would now give another value.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Difference {
    Macro(Name),
    Declaration(Name),
    Tag(Option<Name>),
    /// The path of a header, or its line markers.
    Path,
    /// A pragma, a flag, the answer of `__has_include`, or which functions never return.
    Other,
}

/// One recorded value.
#[derive(Default)]
pub struct Tracked<T> {
    value: T,
    /// The value at the beginning of the recording.
    before: Option<T>,
    /// It was read before it was written.
    is_read: Cell<bool>,
    is_written: bool,
}

pub struct TrackedRecording<T> {
    pub read: Option<T>,
    pub written: Option<T>,
}

impl<T> Tracked<T> {
    pub fn new(value: T) -> Tracked<T> {
        Tracked { value, before: None, is_read: Cell::new(false), is_written: false }
    }

    #[inline]
    pub fn get(&self) -> &T {
        if !self.is_written {
            self.is_read.set(true);
        }
        &self.value
    }

    #[inline]
    pub fn set(&mut self, value: T) {
        self.is_written = true;
        self.value = value;
    }

    /// Counts as a read and a write.
    pub fn get_mut(&mut self) -> &mut T {
        self.get();
        self.is_written = true;
        &mut self.value
    }
}

impl<T: Clone + PartialEq> Recorded for Tracked<T> {
    type Recording = TrackedRecording<T>;

    fn begin_recording(&mut self) {
        self.before = Some(self.value.clone());
        self.is_read.set(false);
        self.is_written = false;
    }

    fn end_recording(&mut self) -> Option<TrackedRecording<T>> {
        let read = self.before.take().filter(|_| self.is_read.get());
        let written = self.is_written.then(|| self.value.clone());
        Some(TrackedRecording { read, written })
    }

    #[inline]
    fn holds(&self, recording: &TrackedRecording<T>) -> bool {
        recording.read.as_ref().is_none_or(|read| *read == self.value)
    }

    #[inline]
    fn replay(&mut self, recording: &TrackedRecording<T>) {
        if recording.read.is_some() {
            self.get();
        }
        if let Some(written) = &recording.written {
            self.set(written.clone());
        }
    }
}

/// State that belongs to one unit. Any access to it invalidates the recording under way.
#[derive(Default)]
pub struct PerUnit<T> {
    value: T,
    is_touched: Cell<bool>,
}

impl<T> PerUnit<T> {
    pub fn new(value: T) -> PerUnit<T> {
        PerUnit { value, is_touched: Cell::new(false) }
    }

    /// For a caller that records what it makes of the value.
    pub fn unrecorded(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T> Deref for PerUnit<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.is_touched.set(true);
        &self.value
    }
}

impl<T> DerefMut for PerUnit<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.is_touched.set(true);
        &mut self.value
    }
}

impl<T> Recorded for PerUnit<T> {
    type Recording = ();

    fn begin_recording(&mut self) {
        self.is_touched.set(false);
    }

    fn end_recording(&mut self) -> Option<()> {
        (!self.is_touched.get()).then_some(())
    }

    fn holds(&self, (): &()) -> bool {
        true
    }

    fn replay(&mut self, (): &()) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record<S: Recorded>(state: &mut S, work: impl FnOnce(&mut S)) -> Option<S::Recording> {
        state.begin_recording();
        work(state);
        state.end_recording()
    }

    #[test]
    fn only_a_read_before_the_first_write_ties_a_recording() {
        let mut value = Tracked::new(1);
        let increment = record(&mut value, |value| *value.get_mut() += 1).unwrap();
        let overwrite = record(&mut value, |value| {
            value.set(7);
            assert_eq!(*value.get(), 7);
        });
        assert!(!value.holds(&increment));

        value.set(1);
        assert!(value.holds(&increment) && value.holds(&overwrite.unwrap()));
        value.replay(&increment);
        assert_eq!(*value.get(), 2);
    }

    #[test]
    fn a_look_at_the_state_of_one_unit_invalidates_the_recording() {
        let mut depth = PerUnit::new(3);
        assert!(record(&mut depth, |depth| assert_eq!(**depth, 3)).is_none());
        assert!(record(&mut depth, |_| ()).is_some());
    }
}
