//! Records what a header's text does between two boundaries, to do it again without reading it.
//!
//! A *segment* runs from the start of a header, or from one of its `#include` lines, to its next `#include` or its
//! end. What it does follows from the macros that it looks up and the pragmas in force, so it can be replayed wherever
//! those are the same. A segment that depends on anything else, such as `__has_include`, is not kept.

use std::ops::Range;
use std::rc::Rc;

use ctyck_diagnostics::PragmaAction;
use ctyck_source::{LineMarker, Loc, TokenFlags};

use crate::Preprocessor;
use crate::conditional::Conditional;
use crate::include::Boundary;
use crate::macros::MacroRecording;
use crate::pragma::Pragmas;

pub struct Segment {
    macros: MacroRecording,
    pragmas: Rc<Pragmas>,
    is_system: bool,
    /// The values that `__COUNTER__` gave.
    counter: Range<u32>,
    /// They matter, and not only how many they are.
    is_counter_exposed: bool,
    len: usize,
    effects: Box<[Effect]>,
    pragmas_after: Rc<Pragmas>,
    /// Those of its own file that are open at its end.
    conditionals: Box<[Conditional]>,
    end: usize,
    boundary: Boundary,
}

impl Segment {
    /// Of its text.
    pub fn byte_count(&self) -> usize {
        self.len
    }
}

/// What a pragma does outside the preprocessor's own tables.
#[derive(Clone)]
pub(crate) enum Effect {
    Once,
    Marker(LineMarker),
    Diagnostic(Loc, PragmaAction),
}

#[derive(Default)]
pub(crate) struct Recorder {
    /// More units will follow, so what headers define is kept for them.
    is_sharing: bool,
    start: Option<Start>,
    effects: Vec<Effect>,
    is_spoiled: bool,
}

struct Start {
    pragmas: Rc<Pragmas>,
    is_system: bool,
    counter: u32,
    at: usize,
}

impl Recorder {
    /// The segment under way depends on something that is not recorded.
    pub fn spoil(&mut self) {
        self.is_spoiled = true;
    }
}

impl Preprocessor {
    /// From now on a header's macros, and the locations of its expansions, are the same in every unit.
    ///
    /// With `stand_ins`, a unit's result counts only if no message has [`STAND_IN_MARK`](crate::STAND_IN_MARK) and
    /// not [`Preprocessor::has_ambiguous_stand_ins`].
    pub fn share_headers(&mut self, stand_ins: bool) {
        self.recorder.is_sharing = true;
        self.counter.has_stand_ins = stand_ins;
    }

    pub(crate) fn keeps_definitions(&self) -> bool {
        self.recorder.is_sharing && self.frame.header.is_some()
    }

    /// Just after [`Preprocessor::cross`], the place of the segment that starts here, if it can be shared.
    pub fn segment_start(&self) -> Option<Loc> {
        // A replay does not mark the main file's macros as used.
        let counts_uses = self.macros.counts_uses;
        let is_special = self.frame.is_renumbered || self.frame.discards_tokens || self.unit.is_stopped || counts_uses;
        (self.keeps_definitions() && !is_special).then(|| self.lexer.loc())
    }

    pub fn begin_segment(&mut self) {
        let start = Start {
            pragmas: self.pragmas.clone(),
            is_system: self.frame.is_system,
            counter: self.counter.next,
            at: self.lexer.at,
        };
        (self.recorder.start, self.recorder.is_spoiled) = (Some(start), false);
        self.macros.begin_recording();
    }

    /// Whether no boundary has been crossed since [`Preprocessor::begin_segment`].
    pub fn is_in_segment(&self) -> bool {
        self.recorder.start.is_some()
    }

    /// At a boundary. `None` if the segment cannot be replayed, or if another boundary was crossed since it began.
    pub fn end_segment(&mut self) -> Option<Segment> {
        let start = self.recorder.start.take()?;
        let effects = std::mem::take(&mut self.recorder.effects).into();
        let macros = self.macros.end_recording()?;
        let is_lasting = |pragmas: &Pragmas| pragmas.pushed_macros.iter().all(|&(_, id)| self.macros.is_lasting(id));
        if self.recorder.is_spoiled || self.unit.is_stopped || !is_lasting(&start.pragmas) || !is_lasting(&self.pragmas)
        {
            return None;
        }
        Some(Segment {
            macros,
            pragmas: start.pragmas,
            is_system: start.is_system,
            counter: start.counter..self.counter.next,
            is_counter_exposed: self.counter.is_exposed,
            len: self.lexer.at - start.at,
            effects,
            pragmas_after: self.pragmas.clone(),
            conditionals: self.conditionals[self.frame.outer_conditionals..].into(),
            end: self.lexer.at,
            boundary: self.boundary?,
        })
    }

    pub(crate) fn abandon_segment(&mut self) {
        if self.recorder.start.is_some() {
            self.recorder.spoil();
            self.end_segment();
        }
    }

    /// Whether reading on from the segment's start would do just what it did.
    pub fn holds(&self, segment: &Segment) -> bool {
        (!segment.is_counter_exposed || segment.counter.start == self.counter.next)
            && segment.is_system == self.frame.is_system
            && segment.pragmas == self.pragmas
            && self.macros.holds(&segment.macros)
    }

    /// Moves to the segment's end, with all its effects but none of its tokens.
    pub fn replay(&mut self, segment: &Segment) {
        self.macros.replay(&segment.macros);
        self.counter.next += segment.counter.len() as u32;
        segment.effects.iter().for_each(|effect| self.apply(effect));
        self.pragmas = segment.pragmas_after.clone();
        self.conditionals.truncate(self.frame.outer_conditionals);
        self.conditionals.extend_from_slice(&segment.conditionals);
        (self.lexer.at, self.lexer.flags) = (segment.end, TokenFlags::empty());
        self.boundary = Some(segment.boundary);
    }

    pub(crate) fn take_effect(&mut self, effect: Effect) {
        self.apply(&effect);
        if self.recorder.start.is_some() {
            self.recorder.effects.push(effect);
        }
    }

    fn apply(&mut self, effect: &Effect) {
        match effect {
            Effect::Once => self.mark_current_file_once(),
            Effect::Marker(marker) => self.add_line_marker(marker.clone()),
            Effect::Diagnostic(loc, action) => self.pass_on_diagnostic_pragma(*loc, action),
        }
    }
}
