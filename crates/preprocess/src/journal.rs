//! What a preprocessor on one thread adds to its source map and its sink, for those of another thread.
//!
//! An entry is applied when the reader takes the tokens or the tree that came with it: just when the same would have
//! happened on one thread.

use std::collections::VecDeque;

use ctyck_diagnostics::{Diagnostic, Diagnostics, PragmaAction, Severity, Understanding};
use ctyck_source::{Loc, MapChange};

use crate::Preprocessor;
use crate::preprocessor::Purpose;

#[derive(Default)]
pub struct Journal {
    changes: VecDeque<MapChange>,
    entries: VecDeque<JournalEntry>,
}

struct JournalEntry {
    changes: usize,
    sink_changes: Option<Box<SinkChanges>>,
}

/// What the sink was told.
struct SinkChanges {
    pragmas: Vec<(Loc, PragmaAction)>,
    found: Vec<Diagnostic>,
    /// The findings past the number that a sink keeps, and the most severe of them.
    dropped: (u32, Option<Severity>),
    understanding: Understanding,
    is_stopped: bool,
}

impl Journal {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Takes out the oldest entry. `diagnostics` has had all those before it, and the same options as the writer's.
    pub fn apply_entry(&mut self, diagnostics: &Diagnostics) {
        let Some(entry) = self.entries.pop_front() else { return };
        diagnostics.sources().apply(self.changes.drain(..entry.changes));
        if let Some(sink_changes) = entry.sink_changes {
            sink_changes.pass_on(diagnostics);
        }
    }
}

impl SinkChanges {
    #[cold]
    fn pass_on(self, diagnostics: &Diagnostics) {
        for (loc, action) in self.pragmas {
            diagnostics.pragma(loc, &action);
        }
        for found in self.found {
            let report = diagnostics.report(found.class, found.rule, found.loc, format_args!("{}", found.message));
            for note in &found.notes {
                report.note(note.loc, format_args!("{}", note.message));
            }
            for fix in &found.fix_its {
                report.fix_it(fix.span, &fix.replacement, found.certainty);
            }
        }
        diagnostics.add_dropped(self.dropped);
        diagnostics.lose_understanding(self.understanding);
        if self.is_stopped {
            diagnostics.stop();
        }
    }
}

impl Preprocessor {
    /// Call it before the start of the unit.
    pub fn keep_journal(&mut self) {
        self.sources.keep_changes();
        self.purpose = Purpose::Journal;
    }

    /// Moves all that has happened since the last entry into a new one.
    pub fn write_entry(&mut self, journal: &mut Journal) {
        let changes = self.sources.take_changes(&mut journal.changes);
        journal.entries.push_back(JournalEntry { changes, sink_changes: self.sink_changes() });
    }

    fn sink_changes(&mut self) -> Option<Box<SinkChanges>> {
        let pragmas = std::mem::take(&mut self.unsent_pragmas);
        // A stop comes with an error.
        if pragmas.is_empty() && self.diagnostics.found_count() == 0 && !self.diagnostics.lacks_header() {
            return None;
        }
        let found = self.diagnostics.take();
        let dropped = self.diagnostics.take_dropped();
        let is_stopped = self.diagnostics.is_stopped();
        Some(Box::new(SinkChanges {
            pragmas,
            found,
            dropped,
            understanding: self.diagnostics.understanding(),
            is_stopped,
        }))
    }
}
