//! The stages whose state a header reads and changes, recorded together.
//!
//! The checker and the linter are not among them: they keep nothing from one external declaration to the next.

use std::sync::Arc;

use ctyck_diagnostics::{Diagnostics, SinkRecording};
use ctyck_index::{Chunk, Indexer};
use ctyck_parser::{Parser, ParserRecording};
use ctyck_preprocess::{Preprocessor, Segment};
use ctyck_scope::Scopes;
use ctyck_source::{Difference, MapRecording, Recorded, SourceMap};

use crate::back_end::{BackEnd, BackEndRecording};
use crate::counts::Obstacle;

pub(crate) struct Stages<'a> {
    pub sources: &'a SourceMap,
    pub diagnostics: &'a Diagnostics,
    pub preprocessor: &'a mut Preprocessor,
    pub parser: &'a mut Parser,
    pub scopes: &'a mut Scopes,
    pub back_end: &'a mut BackEnd,
    pub indexer: Option<&'a mut Indexer>,
}

/// Of the stages that every segment goes through.
pub(crate) struct TextRecording {
    sources: MapRecording,
    diagnostics: SinkRecording,
    preprocessor: Segment,
    /// The names in the segment, of all stages. They depend on nothing that the stages have not recorded.
    names: Option<Arc<Chunk>>,
}

/// Of the stages that only a segment with tokens reaches.
pub(crate) struct DeclarationRecording {
    parser: ParserRecording,
    scopes: ctyck_scope::Recording,
    back_end: BackEndRecording,
}

impl TextRecording {
    pub fn byte_count(&self) -> usize {
        self.preprocessor.byte_count()
    }
}

impl Stages<'_> {
    /// Ends the index's chunk, as each boundary of a segment must.
    pub fn cut_index(&mut self) -> Option<Arc<Chunk>> {
        let indexer = self.indexer.as_mut()?;
        indexer.add_events(self.preprocessor.drain_events());
        indexer.cut()
    }

    pub fn begin_text(&mut self) {
        self.cut_index();
        self.sources.begin_recording();
        self.diagnostics.begin_recording();
        self.preprocessor.begin_recording();
    }

    pub fn end_text(&mut self) -> Result<TextRecording, Obstacle> {
        let names = self.cut_index();
        let sources = self.sources.end_recording();
        let diagnostics = self.diagnostics.end_recording();
        let preprocessor = self.preprocessor.end_recording();
        Ok(TextRecording {
            diagnostics: diagnostics.ok_or(Obstacle::Finding)?,
            preprocessor: preprocessor.ok_or(Obstacle::StateOfUnit)?,
            sources: sources.ok_or(Obstacle::StateOfUnit)?,
            names,
        })
    }

    pub fn text_holds(&mut self, recording: &TextRecording) -> bool {
        let TextRecording { sources, diagnostics, preprocessor, names: _ } = recording;
        self.preprocessor.holds(preprocessor) && self.sources.holds(sources) && self.diagnostics.holds(diagnostics)
    }

    pub fn text_difference(&mut self, recording: &TextRecording) -> Option<Difference> {
        let TextRecording { sources, diagnostics, preprocessor, names: _ } = recording;
        if !self.preprocessor.holds(preprocessor) {
            Some(self.preprocessor.difference(preprocessor))
        } else if !self.sources.holds(sources) {
            Some(Difference::Path)
        } else {
            (!self.diagnostics.holds(diagnostics)).then_some(Difference::Other)
        }
    }

    pub fn replay_text(&mut self, recording: &TextRecording) {
        let TextRecording { sources, diagnostics, preprocessor, names } = recording;
        if let (Some(indexer), Some(names)) = (&mut self.indexer, names) {
            indexer.replay(names);
        }
        self.sources.replay(sources);
        self.diagnostics.replay(diagnostics);
        self.preprocessor.replay(preprocessor);
    }

    pub fn begin_declarations(&mut self) {
        self.parser.begin_recording();
        self.scopes.begin_recording();
        self.back_end.begin_recording();
    }

    pub fn end_declarations(&mut self) -> Result<DeclarationRecording, Obstacle> {
        let parser = self.parser.end_recording();
        let scopes = self.scopes.end_recording();
        let back_end = self.back_end.end_recording();
        Ok(DeclarationRecording {
            parser: parser.ok_or(Obstacle::Finding)?,
            scopes,
            back_end: back_end.ok_or(Obstacle::StateOfUnit)?,
        })
    }

    pub fn declarations_hold(&self, recording: &DeclarationRecording) -> bool {
        let DeclarationRecording { parser, scopes, back_end } = recording;
        self.scopes_hold(scopes) && self.parser.holds(parser) && self.back_end.holds(back_end)
    }

    fn scopes_hold(&self, recording: &ctyck_scope::Recording) -> bool {
        self.scopes.holds_in(recording, |loc| self.sources.is_in_system_header(loc))
    }

    /// Of a recording that does not hold.
    pub fn declarations_difference(&self, recording: &DeclarationRecording) -> Difference {
        if !self.scopes_hold(&recording.scopes) {
            self.scopes.difference(&recording.scopes)
        } else if !self.parser.holds(&recording.parser) {
            self.parser.difference(&recording.parser)
        } else {
            Difference::Other
        }
    }

    pub fn replay_declarations(&mut self, recording: &DeclarationRecording) {
        let DeclarationRecording { parser, scopes, back_end } = recording;
        self.parser.replay(parser);
        self.scopes.replay(scopes);
        self.back_end.replay(back_end);
    }
}
