//! Tells which checkpoints and recordings are still valid: those of this `Scopes` that no rollback has undone.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::lasting::LastCheckpoint;

#[derive(Default)]
pub(crate) struct History {
    /// The points whose meanings of names can be returned to.
    pub(crate) states: Timeline,
    /// The points at which all that existed still exists.
    pub(crate) memory: Timeline,
    pub(crate) last_checkpoint: Option<LastCheckpoint>,
}

/// The ids of the points that led to the present.
#[derive(Default)]
pub(crate) struct Timeline(Vec<u64>);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Moment {
    index: usize,
    /// Unique in the process, and higher for a later moment.
    id: u64,
}

impl Moment {
    pub(crate) fn is_before(self, other: Moment) -> bool {
        self.id < other.id
    }
}

impl Timeline {
    pub(crate) fn now(&mut self) -> Moment {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let moment = Moment { index: self.0.len(), id: NEXT_ID.fetch_add(1, Ordering::Relaxed) };
        self.0.push(moment.id);
        moment
    }

    #[inline]
    pub(crate) fn contains(&self, moment: Moment) -> bool {
        self.0.get(moment.index) == Some(&moment.id)
    }

    pub(crate) fn roll_back(&mut self, moment: Moment) {
        self.0.truncate(moment.index + 1);
    }
}
