//! What can have happened on the other ways into a label, in terms of positions in the code.

use ctyck_ir::{Code, Instruction, Label, Op};

/// The code from a label to the last jump that can lead back to it.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub start: u32,
    /// Equal to `start` if no jump leads back.
    pub end: u32,
    /// The earliest jump into the region. A value that was set after it may have been passed over.
    pub earliest_source: u32,
}

/// By label.
pub(super) fn find(code: &Code, body: &[Instruction]) -> Vec<Region> {
    let mut regions = vec![Region { start: 0, end: 0, earliest_source: u32::MAX }; code.label_count];
    for label in &code.computed_targets {
        regions[label.index()] = Region { start: 0, end: body.len() as u32, earliest_source: 0 };
    }
    let mut labels = Vec::new();
    for (at, instruction) in (0..).zip(body) {
        let mut touch = |label: Label| {
            let region = &mut regions[label.index()];
            region.end = region.end.max(at);
            region.earliest_source = region.earliest_source.min(at);
        };
        if let Op::Label(label) = instruction.op {
            touch(label);
            labels.push((label, at));
        }
        code.each_target(instruction.op, touch);
    }
    // A region takes in those that start within it.
    let mut later: Vec<Region> = Vec::new();
    for (label, start) in labels.into_iter().rev() {
        let mut region = Region { start, ..regions[label.index()] };
        while let Some(inner) = later.pop_if(|inner| inner.start <= region.end) {
            region.end = region.end.max(inner.end);
            region.earliest_source = region.earliest_source.min(inner.earliest_source);
        }
        later.push(region);
        regions[label.index()] = region;
    }
    regions
}
