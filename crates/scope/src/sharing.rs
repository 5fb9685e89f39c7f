//! Checkpoints and recordings, which let one [`Scopes`] serve many units. Both work between external declarations.

use ctyck_source::{Difference, Loc};

use crate::file_scope::{FileBinding, FileMark, FileScope};
use crate::history::Moment;
use crate::lasting::{Era, LastCheckpoint};
use crate::mentions::Mention;
use crate::release::TypesMark;
use crate::tag_state::{TagLog, TagRecording};
use crate::{Event, Scopes, Symbol, SymbolData, SymbolKind, Tag};

#[derive(Clone, Copy, Debug)]
pub struct Checkpoint {
    as_state: Moment,
    as_memory: Moment,
    file: FileMark,
    types: TypesMark,
    registered_tags: usize,
}

/// What a segment of source read from the file scope, and what it left there.
pub struct Recording {
    end: Moment,
    symbols: ctyck_source::Recording<FileBinding>,
    tags: ctyck_source::Recording<Option<Tag>>,
    /// `None` if its reads are not all known.
    tag_states: Option<TagRecording>,
    mentions: Box<[Mention]>,
    events: Box<[Event]>,
    deprecations: u32,
}

/// The recording under way.
pub(crate) struct OpenRecording {
    tag_log: TagLog,
    pub(crate) mentions: Vec<Mention>,
    first_event: usize,
}

impl Scopes {
    pub fn mark(&mut self) -> Checkpoint {
        let as_state = self.history.states.now();
        let as_memory = self.history.memory.now();
        let types = self.types.mark();
        let era = self.era().unwrap_or(Era(as_memory));
        self.history.last_checkpoint = Some(LastCheckpoint { era, moment: as_memory, types });
        Checkpoint { as_state, as_memory, file: self.file.mark(), types, registered_tags: self.registry.len() }
    }

    /// Starts another unit: names mean again what they meant at `state`, and all that was made after `memory` is
    /// released. The recordings that ended before `memory` stay valid. Open scopes and an open recording are dropped.
    ///
    /// # Panics
    /// If a checkpoint is another `Scopes`'s, if an earlier rollback has undone it, or if `memory` is before `state`.
    pub fn roll_back(&mut self, state: &Checkpoint, memory: &Checkpoint) {
        let is_valid = self.history.states.contains(state.as_state) && self.history.memory.contains(memory.as_memory);
        assert!(is_valid, "a stale or foreign checkpoint");
        assert!(!memory.as_memory.is_before(state.as_memory), "a rollback would release what its state refers to");
        if self.unit.recording.is_some() {
            self.end_recording();
        }
        while self.depth() > 0 {
            self.pop();
        }

        let Scopes { types, registry, file, unit, history } = self;
        file.roll_back(state.file);
        unit.renew();
        registry.truncate(memory.registered_tags);
        types.roll_back(&memory.types);
        history.states.roll_back(state.as_state);
        history.memory.roll_back(memory.as_memory);
        history.last_checkpoint.take_if(|last| last.moment != memory.as_memory);
    }

    /// A thread runs one recording at a time: if another `Scopes` begins one before this ends, this one never holds.
    ///
    /// # Panics
    /// Without an earlier [`Scopes::mark`], or if a recording is open.
    pub fn begin_recording(&mut self) {
        let FileScope { symbols, tags, tag_states, events } = &mut self.file;
        assert!(tag_states.is_marked(), "a recording needs an earlier checkpoint");
        assert!(self.unit.recording.is_none(), "recordings do not nest");
        symbols.begin_recording();
        tags.begin_recording();
        let tag_log = tag_states.begin_recording();
        self.unit.recording = Some(OpenRecording { tag_log, mentions: Vec::new(), first_event: events.len() });
        self.unit.logged_uses.clear();
    }

    /// # Panics
    /// If no recording is open.
    pub fn end_recording(&mut self) -> Recording {
        let OpenRecording { tag_log, mentions, first_event } = self.unit.recording.take().expect("an open recording");
        let FileScope { symbols, tags, tag_states: _, events } = &mut self.file;
        Recording {
            end: self.history.memory.now(),
            symbols: symbols.end_recording(),
            tags: tags.end_recording(),
            tag_states: tag_log.end(),
            mentions: mentions.into(),
            events: events[first_event..].into(),
            deprecations: self.registry.deprecations,
        }
    }

    /// Whether reading the recorded source now would do just what it did then. A stale or foreign recording never holds.
    pub fn holds(&self, recording: &Recording) -> bool {
        self.holds_in(recording, |_| false)
    }

    /// As [`Scopes::holds`], given which places are in system headers. Which of those has declared a typedef shows only
    /// in findings, which no recording has. The C library declares `size_t` and its kin wherever they are first needed.
    #[inline]
    pub fn holds_in(&self, recording: &Recording, is_in_system_header: impl Fn(Loc) -> bool) -> bool {
        let are_alike = |a: FileBinding, b: FileBinding| {
            let (Some(first), Some(second)) = (a.visible.map(Symbol::get), b.visible.map(Symbol::get)) else {
                return false;
            };
            first.kind == SymbolKind::Typedef
                && first == SymbolData { loc: first.loc, ..second }
                && a.hidden == b.hidden
                && is_in_system_header(first.loc)
                && is_in_system_header(second.loc)
        };
        let Recording { end, symbols, tags, tag_states, mentions, events: _, deprecations } = recording;
        // A replay would leave its lines out of a trace.
        let is_usable = self.history.memory.contains(*end) && self.unit.trace.is_none();
        is_usable
            && *deprecations == self.registry.deprecations
            && self.file.tags.holds(tags)
            && tag_states.as_ref().is_some_and(TagRecording::holds)
            && mentions.iter().all(|&mention| self.mention_holds(mention))
            && self.file.symbols.holds_alike(symbols, are_alike)
    }

    /// Why a recording does not hold.
    pub fn difference(&self, recording: &Recording) -> Difference {
        let of_tag_state = || recording.tag_states.as_ref()?.first_difference().map(|tag| Difference::Tag(tag.name()));
        let of_tag = self.file.tags.first_difference(&recording.tags).map(|name| Difference::Tag(Some(name)));
        of_tag
            .or_else(of_tag_state)
            .or_else(|| self.file.symbols.first_difference(&recording.symbols).map(Difference::Declaration))
            .unwrap_or(Difference::Tag(None))
    }

    /// Does the writes of a recording that [holds](Scopes::holds).
    ///
    /// # Panics
    /// If the recording is another `Scopes`'s, or if a rollback has released what it refers to.
    pub fn replay(&mut self, recording: &Recording) {
        let Recording { end, symbols, tags, tag_states, mentions, events, deprecations: _ } = recording;
        assert!(self.history.memory.contains(*end), "a stale or foreign recording");
        self.file.symbols.replay(symbols);
        for &mention in mentions {
            self.replay_mention(mention);
        }
        self.file.tags.replay(tags);
        if let Some(tag_states) = tag_states {
            self.file.tag_states.replay(tag_states);
        }
        self.file.events.extend_from_slice(events);
    }
}
