//! What can have happened on the other ways into a label, in terms of positions in the code.

use ctyck_lower::{Code, Instruction, Op};

/// The stretch of code from a label to the last jump that can lead back to it.
#[derive(Clone, Copy)]
pub(super) struct Join {
    pub start: u32,
    /// Equal to `start` if no jump leads back.
    pub end: u32,
    /// The earliest jump into the stretch. A value that was set after it may have been passed over.
    pub earliest_source: u32,
}

/// By label.
pub(super) fn find(code: &Code, body: &[Instruction]) -> Vec<Join> {
    let mut joins = vec![Join { start: 0, end: 0, earliest_source: u32::MAX }; code.label_count];
    for label in &code.computed_targets {
        joins[label.index()] = Join { start: 0, end: body.len() as u32, earliest_source: 0 };
    }
    let mut labels = Vec::new();
    for (at, instruction) in (0..).zip(body) {
        let mut touch = |label: ctyck_lower::Label| {
            let join = &mut joins[label.index()];
            (join.end, join.earliest_source) = (join.end.max(at), join.earliest_source.min(at));
        };
        if let Op::Label(label) = instruction.op {
            touch(label);
            labels.push((label, at));
        }
        code.each_target(instruction.op, touch);
    }
    // A stretch takes in those that start within it.
    let mut later: Vec<Join> = Vec::new();
    for (label, start) in labels.into_iter().rev() {
        let mut join = Join { start, ..joins[label.index()] };
        while let Some(inner) = later.pop_if(|inner| inner.start <= join.end) {
            join.end = join.end.max(inner.end);
            join.earliest_source = join.earliest_source.min(inner.earliest_source);
        }
        later.push(join);
        joins[label.index()] = join;
    }
    joins
}
