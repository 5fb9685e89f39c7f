//! Checkpoints and recordings, which let one [`Scopes`] serve many units. Both work between external declarations.

use ctyck_source::TableMark;

use crate::arena::ArenaMark;
use crate::mentions::Mention;
use crate::scopes::FileBinding;
use crate::tag::TagState;
use crate::{Event, Scopes, Tag, tag_log};

#[derive(Clone, Copy, Debug)]
pub struct Checkpoint {
    symbols: TableMark,
    tags: TableMark,
    tag_undo: usize,
    events: usize,
    tag_identities: usize,
    permanent: ArenaMark,
    kept: ArenaMark,
}

/// What a stretch of source read from the file scope, and what it left there.
pub struct Recording {
    symbols: ctyck_source::Recording<FileBinding>,
    tags: ctyck_source::Recording<Option<Tag>>,
    mentions: Box<[Mention]>,
    tag_reads: Box<[(Tag, TagState)]>,
    tag_writes: Box<[(Tag, TagState)]>,
    events: Box<[Event]>,
    /// Naming a tag reads its state only once some unit has deprecated it, so a new deprecation spoils the recording.
    deprecations: u32,
}

impl Scopes {
    pub fn mark(&mut self) -> Checkpoint {
        self.registry.is_shared = true;
        Checkpoint {
            symbols: self.file_symbols.mark(),
            tags: self.file_tags.mark(),
            tag_undo: self.registry.undo.len(),
            events: self.events.log.len(),
            tag_identities: self.registry.identities.len(),
            permanent: self.types.permanent.arena.mark(),
            kept: self.types.floor,
        }
    }

    /// Names mean again what they meant at `state`, and all that was made after `memory` is released.
    ///
    /// `memory` is `state` or a later checkpoint. The recordings that ended before it stay good.
    pub fn roll_back(&mut self, state: &Checkpoint, memory: &Checkpoint) {
        self.file_symbols.roll_back(state.symbols);
        self.file_tags.roll_back(state.tags);
        self.registry.roll_back(state.tag_undo, memory.tag_identities);
        self.events.log.truncate(state.events);
        self.events.begin_stretch();
        self.builtins.clear();
        self.types.permanent.cut_back(&memory.permanent);
        self.types.temporary.cut_back(&memory.kept);
        self.types.floor = memory.kept;
    }

    /// Needs an earlier [`Scopes::mark`]. A thread runs one recording at a time.
    pub fn begin_recording(&mut self) {
        debug_assert!(self.registry.is_shared);
        self.file_symbols.begin_recording();
        self.file_tags.begin_recording();
        tag_log::begin();
        self.events.begin_stretch();
        self.events.recorded_from = self.events.log.len();
    }

    pub fn end_recording(&mut self) -> Recording {
        let tag_reads = tag_log::end();
        let changes = tag_reads.iter().filter(|(tag, before)| tag.state() != *before);
        Recording {
            symbols: self.file_symbols.end_recording(),
            tags: self.file_tags.end_recording(),
            tag_writes: changes.map(|&(tag, _)| (tag, tag.state())).collect(),
            mentions: self.mentions.drain(..).collect(),
            tag_reads: tag_reads.into(),
            deprecations: self.registry.deprecations,
            events: self.events.log[self.events.recorded_from..].into(),
        }
    }

    /// Whether reading the recorded source now would do just what it did then.
    pub fn holds(&self, recording: &Recording) -> bool {
        recording.deprecations == self.registry.deprecations
            && self.file_tags.holds(&recording.tags)
            && recording.tag_reads.iter().all(|&(tag, state)| tag.is_as_in(state))
            && recording.mentions.iter().all(|&mention| self.mention_holds(mention))
            && self.file_symbols.holds(&recording.symbols)
    }

    pub fn replay(&mut self, recording: &Recording) {
        self.file_symbols.replay(&recording.symbols);
        recording.mentions.iter().for_each(|&mention| self.replay_mention(mention));
        self.file_tags.replay(&recording.tags);
        for &(tag, state) in &recording.tag_writes {
            self.registry.set_state(tag, TagState { loc: tag.state().loc.or(state.loc), ..state });
        }
        self.events.log.extend_from_slice(&recording.events);
    }
}
