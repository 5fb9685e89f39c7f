//! Checks each segment of a header once for all the units of a thread.
//!
//! A segment that starts and ends between external declarations is recorded as it is checked: what each stage read of
//! its [`Recorded`](ctyck_source::Recorded) state, and what it left there. Wherever a later unit comes to the same place
//! and those reads give the same values, the writes are done again in place of all the work. So sharing changes no
//! output.

use ctyck_scope::Checkpoint;
use ctyck_source::{Loc, SourceMap};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::counts::{Amount, Cause, Obstacle, SharingCounts};
use crate::include_trees::IncludeTrees;
use crate::stages::{DeclarationRecording, Stages, TextRecording};

/// The ways in which one segment can be remembered. The least recently used makes room.
const MAX_VARIANTS: usize = 12;

/// A segment that has so many variants is divided at its next check, as is one that could not be kept.
const VARIANTS_BEFORE_DIVISION: usize = 2;

pub(crate) struct Sharing {
    /// By their starts, the most recently used first.
    segments: FxHashMap<Loc, Vec<Variant>>,
    /// The starts of those that could not be kept at some check.
    unkept: FxHashSet<Loc>,
    open: Option<OpenSegment>,
    trees: IncludeTrees,
    empty_scopes: Checkpoint,
    /// All that kept segments refer to lies before this.
    kept: Checkpoint,
    /// The source text of all segments ever kept, which is about what they cost in memory.
    kept_bytes: usize,
    /// Of this unit, if they are asked for.
    counts: Option<Box<SharingCounts>>,
}

struct Variant {
    text: TextRecording,
    /// `None` if it is all directives.
    declarations: Option<Box<DeclarationRecording>>,
}

/// The segment being recorded.
struct OpenSegment {
    start: Loc,
    /// The stages after the preprocessor record from its first token on.
    has_tokens: bool,
    /// Only sought for the counts.
    cause: Cause,
}

impl Sharing {
    pub fn new(stages: &mut Stages) -> Sharing {
        stages.parser.prepare_for_restart();
        let empty_scopes = stages.scopes.mark();
        Sharing {
            segments: FxHashMap::default(),
            unkept: FxHashSet::default(),
            open: None,
            trees: IncludeTrees::default(),
            empty_scopes,
            kept: empty_scopes,
            kept_bytes: 0,
            counts: None,
        }
    }

    pub fn start_counting(&mut self, sources: &SourceMap) {
        let main_file = sources.included_file(sources.main_file_start());
        self.counts = Some(Box::new(SharingCounts::of_unit(main_file.map_or(0, |main| main.file.text().len()))));
    }

    pub fn take_counts(&mut self) -> Option<Box<SharingCounts>> {
        self.counts.take()
    }

    pub fn kept_bytes(&self) -> usize {
        self.kept_bytes
    }

    /// Undoes a unit, but for the memory of the segments that it added.
    pub fn end_unit(&mut self, stages: &mut Stages) {
        self.end_recording(stages);
        stages.scopes.roll_back(&self.empty_scopes, &self.kept);
        stages.parser.restart();
        stages.back_end.reset();
        stages.diagnostics.reset();
    }

    /// Between two declarations, replays what it can, and stops where there are tokens for the parser.
    #[inline]
    pub fn advance(&mut self, stages: &mut Stages) {
        if !stages.parser.is_drained() {
            return;
        }
        stages.preprocessor.divide_segment();
        while !stages.preprocessor.advance() {
            self.cross(stages);
        }
        if !stages.preprocessor.is_in_segment() {
            // The last declaration ran across a boundary.
            self.end_recording(stages);
        } else if let Some(open) = &mut self.open
            && !open.has_tokens
        {
            open.has_tokens = true;
            stages.begin_declarations();
        }
    }

    /// Goes past a boundary, and replays what comes after it or begins to record that.
    fn cross(&mut self, stages: &mut Stages) {
        if let Some((start, variant)) = self.end_recording(stages) {
            self.keep(start, variant, stages);
        }
        if stages.preprocessor.is_at_end_of_tree() && self.trees.end_recording(stages) {
            self.kept = stages.scopes.mark();
        }
        let follows_division = stages.preprocessor.is_at_division();
        stages.preprocessor.cross();
        let start = stages.preprocessor.segment_start();
        if start.is_some_and(|start| self.replay_tree(stages) || self.replay(start, stages)) {
            return;
        }
        self.trees.end_recording(stages);
        let Some(start) = start else { return };
        let cause = if self.counts.is_some() { self.cause_of_check(start, stages) } else { Cause::FirstVisit };
        stages.begin_text();
        if follows_division || self.is_often_checked(start) {
            stages.preprocessor.make_segment_divisible();
        }
        self.open = Some(OpenSegment { start, has_tokens: false, cause });
    }

    fn replay_tree(&mut self, stages: &mut Stages) -> bool {
        let Some(amount) = self.trees.replay_or_record(stages) else { return false };
        if let Some(counts) = &mut self.counts {
            counts.add_tree(amount);
        }
        true
    }

    fn is_often_checked(&self, start: Loc) -> bool {
        self.unkept.contains(&start)
            || self.segments.get(&start).is_some_and(|all| all.len() >= VARIANTS_BEFORE_DIVISION)
    }

    /// Returns `false` if no variant holds.
    fn replay(&mut self, start: Loc, stages: &mut Stages) -> bool {
        let Some(variants) = self.segments.get_mut(&start) else { return false };
        let Some(index) = variants.iter().position(|variant| variant.holds(stages)) else { return false };
        variants[..=index].rotate_right(1);
        let Variant { text, declarations } = &variants[0];
        stages.replay_text(text);
        if let Some(declarations) = declarations {
            stages.replay_declarations(declarations);
        }
        let amount = Amount { segments: 1, bytes: text.byte_count() };
        self.trees.note_replayed(amount);
        if let Some(counts) = &mut self.counts {
            counts.add_replayed(amount);
        }
        true
    }

    /// The variant that holds the furthest tells the most.
    #[cold]
    fn cause_of_check(&self, start: Loc, stages: &mut Stages) -> Cause {
        let variants = self.segments.get(&start).map_or(&[][..], Vec::as_slice);
        let with_same_text = variants.iter().find(|variant| stages.text_holds(&variant.text));
        let difference = match with_same_text.and_then(|variant| variant.declarations.as_ref()) {
            Some(declarations) => Some(stages.declarations_difference(declarations)),
            None => variants.first().and_then(|variant| stages.text_difference(&variant.text)),
        };
        difference.map_or(Cause::FirstVisit, Cause::Differs)
    }

    /// Gives the open segment, if every stage can replay it.
    fn end_recording(&mut self, stages: &mut Stages) -> Option<(Loc, Variant)> {
        let OpenSegment { start, has_tokens, cause } = self.open.take()?;
        let is_whole = stages.preprocessor.is_in_segment();
        let text = stages.end_text();
        let declarations = has_tokens.then(|| stages.end_declarations().map(Box::new)).transpose();
        let variant = text.and_then(|text| Ok(Variant { text, declarations: declarations? }));
        if let Some(counts) = &mut self.counts {
            let cause = match variant {
                Ok(_) => cause,
                Err(obstacle) => Cause::Unkept(if is_whole { obstacle } else { Obstacle::SplitDeclaration }),
            };
            counts.add_checked(start, stages.preprocessor.bytes_of_last_segment(), cause, stages.sources);
        }
        if variant.is_err() {
            self.unkept.insert(start);
        }
        Some((start, variant.ok()?))
    }

    fn keep(&mut self, start: Loc, variant: Variant, stages: &mut Stages) {
        if variant.declarations.is_some() {
            self.kept = stages.scopes.mark();
        }
        self.kept_bytes += size_of::<Variant>() + variant.text.byte_count();
        let variants = self.segments.entry(start).or_insert_with(|| Vec::with_capacity(1));
        variants.truncate(MAX_VARIANTS - 1);
        variants.insert(0, variant);
    }
}

impl Variant {
    fn holds(&self, stages: &mut Stages) -> bool {
        stages.text_holds(&self.text)
            && self.declarations.as_ref().is_none_or(|declarations| stages.declarations_hold(declarations))
    }
}
