//! What a segment of a header reads of the sink, and the pragmas that it adds.

use std::ops::Range;

use ctyck_source::{Loc, Recorded, TrackedRecording};

use crate::control::Setting;
use crate::pragmas::Settings;
use crate::{Diagnostics, PragmaAction, Rule, Understanding};

pub struct SinkRecording {
    /// `None` in the usual case, where no pragma is in force or involved.
    pragmas: Option<Box<PragmaUse>>,
    understanding: TrackedRecording<Understanding>,
}

#[derive(Default, PartialEq)]
pub(crate) struct PragmaUse {
    /// The settings in force at the start, and those that each `pop` would bring back.
    stack: Vec<Settings>,
    /// The levels that pragmas had raised at the start.
    raised: Vec<(u16, u8)>,
    /// What the pragmas said at places outside the segment, such as an earlier declaration.
    reads_elsewhere: Vec<(&'static Rule, Loc, Option<Setting>)>,
    added: Vec<(Loc, PragmaAction)>,
}

/// The recording under way.
pub(crate) struct Log {
    found_before: usize,
    errors_before: u32,
    pragmas: PragmaUse,
}

impl Diagnostics {
    /// The preprocessor has passed an `#include` or the end of a file. `text` is the rest of the file that it reads now.
    pub fn begin_segment(&self, text: Range<Loc>) {
        self.segment.set((text.start, text.end));
    }

    pub(crate) fn log_setting(&self, rule: &'static Rule, loc: Loc, setting: Option<Setting>) {
        let Some(log) = &mut *self.log.borrow_mut() else { return };
        let (start, end) = self.segment.get();
        let is_own = (start.raw()..=end.raw()).contains(&self.sources().used_at(loc).raw());
        if !is_own {
            log.pragmas.reads_elsewhere.push((rule, loc, setting));
        }
    }

    pub(crate) fn log_pragma(&self, loc: Loc, action: &PragmaAction) {
        if let Some(log) = &mut *self.log.borrow_mut() {
            log.pragmas.added.push((loc, action.clone()));
        }
    }
}

impl Recorded for &Diagnostics {
    type Recording = SinkRecording;

    fn begin_recording(&mut self) {
        // The first two are fixed, and the map has a recording of its own. `levels` follows from `raised`, and
        // `ignores` from the files. Text that changes `found` or `counts` is not kept.
        let Diagnostics {
            control: _,
            sources: _,
            levels: _,
            raised,
            pragmas,
            ignores: _,
            understanding,
            found: _,
            first_unsettled_fix: _,
            counts: _,
            segment: _,
            log,
        } = self;
        let stack = pragmas.borrow().stack().cloned().collect();
        let pragmas = PragmaUse { stack, raised: raised.borrow().clone(), ..PragmaUse::default() };
        log.replace(Some(Log { found_before: self.found_count(), errors_before: self.error_count(), pragmas }));
        understanding.borrow_mut().begin_recording();
    }

    /// Text with a finding is never kept, so a replay has nothing to report.
    fn end_recording(&mut self) -> Option<SinkRecording> {
        let Log { found_before, errors_before, pragmas } = self.log.take()?;
        let understanding = self.understanding.borrow_mut().end_recording()?;
        let is_clean = self.found_count() == found_before && self.error_count() == errors_before && !self.is_stopped();
        let pragmas = (pragmas != PragmaUse::default()).then(|| Box::new(pragmas));
        is_clean.then_some(SinkRecording { pragmas, understanding })
    }

    #[inline]
    fn holds(&self, recording: &SinkRecording) -> bool {
        let pragmas = self.pragmas.borrow();
        let raised = self.raised.borrow();
        let has_same_pragmas = match &recording.pragmas {
            None => pragmas.stack().next().is_none() && raised.is_empty(),
            Some(used) => {
                let is_same = |&(rule, loc, setting)| pragmas.setting_at(self.sources(), rule, loc) == setting;
                pragmas.stack().eq(&used.stack) && *raised == used.raised && used.reads_elsewhere.iter().all(is_same)
            }
        };
        has_same_pragmas && self.understanding.borrow().holds(&recording.understanding)
    }

    #[inline]
    fn replay(&mut self, recording: &SinkRecording) {
        if let Some(used) = &recording.pragmas
            && let Some(log) = &mut *self.log.borrow_mut()
        {
            let is_still_elsewhere = |(_, loc, _): &&(_, Loc, _)| !self.sources.is_entered_in_recording(*loc);
            log.pragmas.reads_elsewhere.extend(used.reads_elsewhere.iter().filter(is_still_elsewhere));
        }
        for (loc, action) in recording.pragmas.iter().flat_map(|used| &used.added) {
            self.pragma(*loc, action);
        }
        self.understanding.borrow_mut().replay(&recording.understanding);
    }
}
