//! Replays a header and all that it includes at once, where units keep coming to it in the same way.
//!
//! Most units of a project begin with the same few includes, which are hundreds of segments. Such an *include tree* is
//! recorded while its segments are replayed. Its one recording has none of the reads that the tree itself has answered,
//! and none of the work between segments.

use std::sync::Arc;

use ctyck_index::Chunk;
use ctyck_preprocess::{Crossings, TreeKey};
use rustc_hash::FxHashMap;

use crate::counts::Amount;
use crate::stages::{DeclarationRecording, Stages, TextRecording};

/// A recording costs about as much as two replays save, so it waits for this many visits. Each further one for the same
/// key waits for twice as many.
const VISITS_BEFORE_RECORDING: u32 = 3;
const MIN_SEGMENTS: usize = 6;
/// For one key. The least recently used makes room.
const MAX_VARIANTS: usize = 3;
/// Of the source text of all trees, which take about a quarter as much memory. Past it, or past the next, the keys that
/// have not been visited of late are dropped.
const MAX_BYTES: usize = 16 << 20;
const MAX_KEYS: usize = 1 << 16;

#[derive(Default)]
pub(crate) struct IncludeTrees {
    by_key: FxHashMap<TreeKey, Visits>,
    /// That of the look-ups in them.
    generation: u64,
    bytes: usize,
    /// Counts the visits.
    clock: u64,
    /// No key was last visited before this.
    oldest: u64,
    open: Option<OpenTree>,
    /// The depth of the header being read whose key is new. So are most keys below it, which are not worth counting.
    new_from_depth: Option<usize>,
}

struct Visits {
    /// Those at which no tree has held.
    misses: u32,
    record_at: u32,
    last: u64,
    /// The most recently used first.
    trees: Vec<Tree>,
}

struct Tree {
    crossings: Crossings,
    text: TextRecording,
    declarations: DeclarationRecording,
    names: Box<[Arc<Chunk>]>,
    amount: Amount,
}

struct OpenTree {
    key: TreeKey,
    first_chunk: usize,
    amount: Amount,
}

impl IncludeTrees {
    /// Where a segment starts. If a tree starts here too and holds, replays it, and gives how much it stands for.
    #[inline]
    pub fn replay_or_record(&mut self, stages: &mut Stages) -> Option<Amount> {
        let key = stages.preprocessor.tree_key()?;
        if self.open.is_some() || stages.indexer.as_ref().is_some_and(|indexer| indexer.has_focus()) {
            return None;
        }
        self.visit(key, stages)
    }

    fn visit(&mut self, key: TreeKey, stages: &mut Stages) -> Option<Amount> {
        let generation = stages.preprocessor.generation();
        if generation != self.generation {
            *self = IncludeTrees { generation, ..IncludeTrees::default() };
        }
        if self.bytes > MAX_BYTES || self.by_key.len() > MAX_KEYS {
            self.drop_older_keys();
        }
        self.clock += 1;
        let depth = stages.preprocessor.include_depth();
        self.new_from_depth.take_if(|&mut from| depth <= from);
        let Some(visits) = self.by_key.get_mut(&key) else {
            if self.new_from_depth.is_none() {
                self.new_from_depth = Some(depth);
                self.by_key.insert(
                    key,
                    Visits { misses: 1, record_at: VISITS_BEFORE_RECORDING, last: self.clock, trees: Vec::new() },
                );
            }
            return None;
        };
        visits.last = self.clock;
        if let Some(index) = visits.trees.iter().position(|tree| tree.holds(stages)) {
            visits.trees[..=index].rotate_right(1);
            visits.trees[0].replay(stages);
            return Some(visits.trees[0].amount);
        }
        visits.misses = visits.misses.saturating_add(1);
        if visits.misses == visits.record_at {
            visits.record_at = visits.record_at.saturating_mul(2);
            stages.begin_text();
            stages.begin_declarations();
            stages.preprocessor.open_tree();
            let first_chunk = stages.indexer.as_ref().map_or(0, |indexer| indexer.chunks().len());
            self.open = Some(OpenTree { key, first_chunk, amount: Amount::default() });
        }
        None
    }

    #[cold]
    fn drop_older_keys(&mut self) {
        self.oldest = self.oldest.midpoint(self.clock) + 1;
        self.by_key.retain(|_, visits| visits.last >= self.oldest);
        self.bytes = self.by_key.values().flat_map(|visits| &visits.trees).map(|tree| tree.amount.bytes).sum();
    }

    #[inline]
    pub fn note_replayed(&mut self, amount: Amount) {
        if let Some(open) = &mut self.open {
            open.amount += amount;
        }
    }

    /// At the end of the open tree, or at a segment of it that cannot be replayed. Returns whether the tree is kept.
    #[inline]
    pub fn end_recording(&mut self, stages: &mut Stages) -> bool {
        self.open.take().is_some_and(|open| self.keep(open, stages).is_some())
    }

    fn keep(&mut self, OpenTree { key, first_chunk, amount }: OpenTree, stages: &mut Stages) -> Option<()> {
        let crossings = stages.preprocessor.close_tree();
        let text = stages.end_text();
        let declarations = stages.end_declarations();
        let names = stages.indexer.as_ref().map_or(&[][..], |indexer| &indexer.chunks()[first_chunk..]).into();
        let tree = Tree { crossings: crossings?, text: text.ok()?, declarations: declarations.ok()?, names, amount };
        let visits = self.by_key.get_mut(&key)?;
        if amount.segments < MIN_SEGMENTS || amount.bytes > MAX_BYTES / 2 {
            visits.record_at = 0;
            return None;
        }
        self.bytes += amount.bytes;
        visits.trees.truncate(MAX_VARIANTS - 1);
        visits.trees.insert(0, tree);
        Some(())
    }
}

impl Tree {
    fn holds(&self, stages: &mut Stages) -> bool {
        stages.preprocessor.crossings_hold(&self.crossings)
            && stages.text_holds(&self.text)
            && stages.declarations_hold(&self.declarations)
    }

    fn replay(&self, stages: &mut Stages) {
        stages.preprocessor.replay_crossings(&self.crossings);
        stages.replay_text(&self.text);
        stages.replay_declarations(&self.declarations);
        if let Some(indexer) = &mut stages.indexer {
            for chunk in &self.names {
                indexer.replay(chunk);
            }
        }
    }
}
