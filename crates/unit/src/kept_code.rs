//! Gathers a unit's kept code. That of a header's segment is a chunk of its own, which every replay shares.

use std::rc::Rc;
use std::sync::Arc;

use ctyck_ir::{Chunk, Code, Keeper, KeptUnit};
use ctyck_source::{Recorded, SourceMap};

pub(crate) struct KeptCode {
    keeper: Keeper,
    chunks: Vec<Arc<Chunk>>,
    /// The first chunk of the recording under way.
    first_recorded: usize,
}

impl KeptCode {
    pub fn new(sources: Rc<SourceMap>) -> KeptCode {
        KeptCode { keeper: Keeper::new(sources), chunks: Vec::new(), first_recorded: 0 }
    }

    pub fn add(&mut self, code: &Code) {
        self.keeper.add(code);
    }

    fn end_chunk(&mut self) {
        self.chunks.extend(self.keeper.take().map(Arc::new));
    }

    /// Call it at the end of the unit.
    pub fn take(&mut self, sources: &SourceMap) -> KeptUnit {
        self.end_chunk();
        KeptUnit::new(self.chunks.clone(), sources)
    }

    pub fn reset(&mut self) {
        self.end_chunk();
        self.chunks.clear();
    }
}

impl Recorded for KeptCode {
    type Recording = Box<[Arc<Chunk>]>;

    fn begin_recording(&mut self) {
        self.end_chunk();
        self.first_recorded = self.chunks.len();
    }

    fn end_recording(&mut self) -> Option<Self::Recording> {
        self.end_chunk();
        Some(self.chunks[self.first_recorded..].into())
    }

    /// The code follows from what the other stages read.
    fn holds(&self, _: &Self::Recording) -> bool {
        true
    }

    fn replay(&mut self, recording: &Self::Recording) {
        self.end_chunk();
        self.chunks.extend_from_slice(recording);
    }
}
