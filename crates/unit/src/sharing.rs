//! Checks each stretch of a header once for all the units of a thread.
//!
//! A segment of a header that starts and ends between external declarations is recorded as it is checked: which
//! macros, typedef names, symbols and tags it read, and what it left in them. Wherever a later unit comes to the same
//! place and those reads give the same values, the writes are done again in place of all the work. A segment with a
//! finding is never kept, so a replay has nothing to report, and sharing changes no output.

use ctyck_diagnostics::Diagnostics;
use ctyck_parser::{FileName, Parser, ParserState};
use ctyck_preprocess::{Preprocessor, Segment};
use ctyck_scope::{Checkpoint, Scopes};
use ctyck_source::{Loc, Recording, TableMark};
use rustc_hash::FxHashMap;

/// The ways in which one segment can be remembered. The least recently used makes room.
const MAX_VARIANTS: usize = 12;

/// The stages whose state a header changes.
pub(crate) struct Stages<'a> {
    pub diagnostics: &'a Diagnostics,
    pub preprocessor: &'a mut Preprocessor,
    pub parser: &'a mut Parser,
    pub scopes: &'a mut Scopes,
}

pub(crate) struct Sharing {
    /// By their starts, the most recently used first.
    segments: FxHashMap<Loc, Vec<Variant>>,
    open: Option<Open>,
    empty: Checkpoint,
    empty_names: TableMark,
    /// All that kept segments refer to lies before this.
    kept: Checkpoint,
    /// The source text of all segments ever kept, which is about what they cost in memory.
    kept_bytes: usize,
}

struct Variant {
    text: Segment,
    /// `None` if it is all directives.
    declarations: Option<Box<Declarations>>,
}

struct Declarations {
    parser_before: ParserState,
    parser_after: ParserState,
    typedef_names: Recording<FileName>,
    scopes: ctyck_scope::Recording,
}

/// The segment being recorded.
struct Open {
    start: Loc,
    found_before: usize,
    /// Set at its first token.
    parser_before: Option<ParserState>,
}

impl Sharing {
    pub fn new(parser: &mut Parser, scopes: &mut Scopes) -> Sharing {
        let (empty, empty_names) = (scopes.mark(), parser.names_mut().mark());
        Sharing { empty_names, segments: FxHashMap::default(), open: None, empty, kept: empty, kept_bytes: 0 }
    }

    pub fn kept_bytes(&self) -> usize {
        self.kept_bytes
    }

    /// Undoes a unit, but for the memory of the segments that it added.
    pub fn end_unit(&mut self, stages: &mut Stages) {
        self.close(stages, false);
        stages.scopes.roll_back(&self.empty, &self.kept);
        stages.parser.names_mut().roll_back(self.empty_names);
        stages.parser.restore(ParserState::default());
    }

    /// Between two declarations, replays what it can, and stops where there are tokens for the parser.
    #[inline]
    pub fn advance(&mut self, stages: &mut Stages) {
        if !stages.parser.is_drained() {
            return;
        }
        while !stages.preprocessor.advance() {
            self.close(stages, true);
            stages.preprocessor.cross();
            if let Some(start) = stages.preprocessor.segment_start()
                && !self.replay(start, stages)
            {
                stages.preprocessor.begin_segment();
                self.open = Some(Open { start, found_before: stages.diagnostics.found_count(), parser_before: None });
            }
        }
        if !stages.preprocessor.is_in_segment() {
            self.close(stages, false);
        } else if let Some(Open { parser_before: before @ None, .. }) = &mut self.open {
            *before = Some(stages.parser.state());
            stages.parser.names_mut().begin_recording();
            stages.scopes.begin_recording();
        }
    }

    fn replay(&mut self, start: Loc, stages: &mut Stages) -> bool {
        let Some(variants) = self.segments.get_mut(&start) else { return false };
        let Some(index) = variants.iter().position(|variant| variant.holds(stages)) else { return false };
        variants[..=index].rotate_right(1);
        let Variant { text, declarations } = &variants[0];
        stages.preprocessor.replay(text);
        if let Some(declarations) = declarations {
            stages.parser.names_mut().replay(&declarations.typedef_names);
            stages.parser.restore(declarations.parser_after);
            stages.scopes.replay(&declarations.scopes);
        }
        true
    }

    fn close(&mut self, stages: &mut Stages, is_at_boundary: bool) {
        let Some(open) = self.open.take() else { return };
        let text = stages.preprocessor.end_segment();
        let declarations = open.parser_before.map(|parser_before| {
            Box::new(Declarations {
                parser_before,
                parser_after: stages.parser.state(),
                typedef_names: stages.parser.names_mut().end_recording(),
                scopes: stages.scopes.end_recording(),
            })
        });
        // After a missing header, silence does not mean that nothing is wrong.
        let is_clean = stages.diagnostics.found_count() == open.found_before && !stages.diagnostics.lacks_header();
        let Some(text) = text.filter(|_| is_at_boundary && is_clean) else { return };
        if declarations.is_some() {
            self.kept = stages.scopes.mark();
        }
        self.kept_bytes += size_of::<Variant>() + text.byte_count();
        let variants = self.segments.entry(open.start).or_insert_with(|| Vec::with_capacity(1));
        variants.truncate(MAX_VARIANTS - 1);
        variants.insert(0, Variant { text, declarations });
    }
}

impl Variant {
    fn holds(&self, stages: &mut Stages) -> bool {
        stages.preprocessor.holds(&self.text)
            && self.declarations.as_ref().is_none_or(|declarations| {
                declarations.parser_before == stages.parser.state()
                    && stages.scopes.holds(&declarations.scopes)
                    && stages.parser.names_mut().holds(&declarations.typedef_names)
            })
    }
}
