//! Tells when a pipeline's recordings are mostly of texts that edits have replaced.
//!
//! Recordings share arenas and cannot be freed one by one, so such a pipeline is dropped whole. What it gained while no
//! file changed was all in use at one time, and the largest such gain stands for what it needs.

/// Sizes are in bytes of source text, each of which costs about ten in memory.
const MAX_BYTES: usize = 192 << 20;
const SLACK_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Growth {
    total: usize,
    /// Of the files, at the last unit.
    revision: u64,
    total_before_revision: usize,
    largest_gain: usize,
}

impl Growth {
    pub fn note(&mut self, revision: u64, total: usize) {
        if revision != self.revision {
            self.revision = revision;
            self.total_before_revision = self.total;
        }
        self.total = total;
        self.largest_gain = self.largest_gain.max(total.saturating_sub(self.total_before_revision));
    }

    pub fn calls_for_restart(&self) -> bool {
        self.total > MAX_BYTES.min(2 * self.largest_gain + SLACK_BYTES)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_may_double_what_a_project_needs_and_no_more() {
        let mut growth = Growth::default();
        for megabytes in 1..=20 {
            growth.note(1, megabytes << 20);
            assert!(!growth.calls_for_restart());
        }
        for edit in 1..=22 {
            growth.note(1 + edit as u64, (20 + edit) << 20);
            assert_eq!(growth.calls_for_restart(), edit == 22);
        }
    }
}
