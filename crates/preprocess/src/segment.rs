//! Records what a header's text does between two boundaries, to do it again without reading it.
//!
//! A *segment* runs from the start of a header, or from one of its `#include` lines, to its next `#include` or its
//! end. It can be replayed wherever the recorded state that it read is the same. One that looks at the unit itself, as
//! `__INCLUDE_LEVEL__` does, is not kept.
//!
//! A segment that is checked again and again is *divided* into shorter ones, so that only the part that differs is.

use ctyck_source::{Difference, Loc, Recorded, TokenFlags, TrackedRecording};

use crate::Preprocessor;
use crate::conditional::Conditional;
use crate::frame::{Boundary, FileMode};
use crate::header_name::HeaderTest;
use crate::preprocessor::Purpose;
use crate::recorded::StateRecording;

/// A segment is divided after the first declaration that ends in each run of so many bytes of its file. So its variants
/// tend to be divided at the same places.
const DIVISION_BYTES: usize = 1024;

/// The preprocessor's recording.
pub struct Segment {
    start: SegmentStart,
    state: StateRecording,
    lexicon: TrackedRecording<Loc>,
    end: usize,
    mode_at_end: FileMode,
    /// Those of its own file that are open at its end. Those at its start follow from its place.
    conditionals: Box<[Conditional]>,
    boundary: Boundary,
    /// For the survey, if there is one.
    taken_groups: Box<[u32]>,
}

pub(crate) struct SegmentStart {
    at: usize,
    mode: FileMode,
    /// How many the survey had.
    pub groups_before: usize,
    /// It is read [in steps](crate::stepping), so that it can end after any declaration.
    pub is_divisible: bool,
    pub header_tests: Vec<HeaderTest>,
}

impl Segment {
    /// Of its text.
    pub fn byte_count(&self) -> usize {
        self.end - self.start.at
    }
}

impl Preprocessor {
    /// From now on a header's macros, and the locations of its expansions, are the same in every unit.
    ///
    /// With placeholders, a unit's result counts only if not [`Preprocessor::has_ambiguous_placeholders`].
    pub fn share_headers(&mut self, with_placeholders: bool) {
        self.purpose = Purpose::SharedHeaders;
        if with_placeholders {
            self.recorded.counter.use_placeholders();
        }
    }

    pub(crate) fn is_in_shared_header(&self) -> bool {
        self.purpose == Purpose::SharedHeaders && !self.frame.mode.is_main_file
    }

    /// Just after [`Preprocessor::cross`], the place of the segment that starts here, if it can be shared.
    pub fn segment_start(&self) -> Option<Loc> {
        // A replay does not mark the main file's macros as used.
        let is_shared = self.is_in_shared_header() && !self.is_stopped && !self.recorded.macros.counts_uses();
        is_shared.then(|| self.lexer.loc())
    }

    /// Whether no boundary has been crossed since the recording began.
    pub fn is_in_segment(&self) -> bool {
        self.segment.is_some()
    }

    /// Just after the recording has begun.
    pub fn make_segment_divisible(&mut self) {
        if let Some(segment) = &mut self.segment {
            segment.is_divisible = true;
        }
    }

    /// Between two declarations: ends the segment here, if it is divisible and long enough.
    #[inline]
    pub fn divide_segment(&mut self) {
        let is_due = |start: &SegmentStart| start.at / DIVISION_BYTES < self.lexer.at / DIVISION_BYTES;
        if self.segment.as_ref().is_some_and(|start| start.is_divisible && is_due(start)) && self.is_between_steps() {
            self.boundary = Some(Boundary::Division);
        }
    }

    pub fn is_at_division(&self) -> bool {
        matches!(self.boundary, Some(Boundary::Division))
    }

    /// Why a segment does not hold.
    pub fn difference(&self, segment: &Segment) -> Difference {
        self.recorded.difference(&segment.state).unwrap_or(Difference::Other)
    }

    /// Of the last recording's text, whether or not it could be kept.
    pub fn bytes_of_last_segment(&self) -> usize {
        self.bytes_of_last_segment
    }

    pub(crate) fn abandon_segment(&mut self) {
        if self.is_in_segment() {
            self.end_recording();
        }
    }
}

/// As [`Recorded`], but that `holds` may have to look for headers.
impl Preprocessor {
    pub fn begin_recording(&mut self) {
        let Preprocessor {
            // Fixed, or with a recording of its own.
            settings: _,
            purpose: _,
            diagnostics: _,
            sources: _,
            // Caches, which are reached only with a key from `unit`.
            headers: _,
            predefined: _,
            surveyor,
            recorded,
            lexicon,
            unit,
            lexer,
            frame,
            // The rest of the place, which is the same whenever a segment starts here.
            conditionals: _,
            boundary: _,
            is_stopped: _,
            // Empty at a boundary.
            expander: _,
            held: _,
            line: _,
            unsent_pragmas: _,
            events: _,
            // Only written to.
            bytes_of_last_segment: _,
            tally: _,
            // Only for the main file.
            is_stepping: _,
            segment,
            // Opened after this, if at all.
            tree: _,
        } = self;
        let groups_before = surveyor.as_ref().map_or(0, |surveyor| surveyor.survey.taken_groups.len());
        *segment = Some(SegmentStart {
            at: lexer.at,
            mode: frame.mode,
            groups_before,
            is_divisible: false,
            header_tests: Vec::new(),
        });
        recorded.begin_recording();
        lexicon.begin_recording();
        unit.begin_recording();
    }

    /// `None` also if it does not stand at a boundary, or has crossed one.
    pub fn end_recording(&mut self) -> Option<Segment> {
        let start = self.segment.take()?;
        self.bytes_of_last_segment = self.lexer.at.saturating_sub(start.at);
        let state = self.recorded.end_recording();
        let lexicon = self.lexicon.end_recording();
        self.unit.end_recording()?;
        let taken = self.surveyor.iter().flat_map(|surveyor| &surveyor.survey.taken_groups[start.groups_before..]);
        Some(Segment {
            taken_groups: taken.map(|&(_, offset)| offset).collect(),
            start,
            state: state?,
            lexicon: lexicon?,
            end: self.lexer.at,
            mode_at_end: self.frame.mode,
            conditionals: self.conditionals[self.frame.outer_conditionals..].into(),
            boundary: self.boundary?,
        })
    }

    pub fn holds(&mut self, segment: &Segment) -> bool {
        segment.start.mode == self.frame.mode
            && self.lexicon.holds(&segment.lexicon)
            && self.recorded.holds(&segment.state)
            && segment.start.header_tests.iter().all(|test| self.has_header(test.name, test.is_next) == test.exists)
    }

    /// Moves to the segment's end, with all its effects but none of its tokens.
    pub fn replay(&mut self, segment: &Segment) {
        self.recorded.replay(&segment.state);
        self.lexicon.replay(&segment.lexicon);
        self.lexer.at = segment.end;
        self.lexer.flags = TokenFlags::empty();
        self.frame.mode = segment.mode_at_end;
        self.conditionals.truncate(self.frame.outer_conditionals);
        self.conditionals.extend_from_slice(&segment.conditionals);
        self.boundary = Some(segment.boundary);
        if let Some(surveyor) = &mut self.surveyor {
            surveyor
                .survey
                .taken_groups
                .extend(segment.taken_groups.iter().map(|&offset| (self.lexer.file.clone(), offset)));
        }
    }
}
