//! One function's code, prepared for the engine: where each operand lives and for how long, and its blocks and loops.

mod blocks;
mod slots;

use ctyck_ir::{Annotation, BinaryOp, Chunk, Code, Graph, Kept, Op, Operand, PathId, Selector};
use ctyck_scope::AttributeFlags;
use ctyck_source::Name;

pub(crate) use self::blocks::Block;
pub(crate) use self::slots::{Callee, Slot, Storage};
use crate::domain::AccessKey;
use crate::program::{FunctionId, Program};
use crate::summary::Summary;

/// Of one condition, with its `&&`s and its calls.
const MAX_CONDITION_BLOCKS: usize = 6;
const MAX_CONDITION_INSTRUCTIONS: usize = 16;

/// Each function that the body names, with its summary if that is known.
pub(crate) type Callees<'a> = [(FunctionId, Option<&'a Summary>)];

pub(crate) struct Body<'a> {
    pub chunk: &'a Chunk,
    pub code: &'a Code<Kept>,
    /// One for each operand.
    pub slots: Vec<Slot<'a>>,
    /// In the order of the code, after an empty one for the entry.
    pub blocks: Vec<Block>,
    successors: Vec<u32>,
}

impl<'a> Body<'a> {
    /// `None` if it has paths that its instructions do not show, or if its loops are too tangled.
    pub fn new(program: &Program<'a>, id: FunctionId, callees: &Callees<'a>, graph: &mut Graph) -> Option<Body<'a>> {
        let (part, code) = program.code(id);
        if code.routines.len() > 1 || code.routines[0].calls_returns_twice {
            return None;
        }
        let mut body = Body { chunk: &part.chunk, code, slots: Vec::new(), blocks: Vec::new(), successors: Vec::new() };
        body.place_operands(program, id, callees);
        graph.build(code, &code.routines[0]);
        body.split_into_blocks(graph);
        body.find_loops()?;
        body.find_lifetimes();
        Some(body)
    }

    #[inline]
    pub fn slot(&self, operand: Operand) -> &Slot<'a> {
        &self.slots[operand.index()]
    }

    #[inline]
    pub fn op(&self, position: u32) -> Op {
        self.code.instructions[position as usize].op
    }

    /// After an `If`, its target and then the next block. After a `Switch`, its cases and then its default.
    #[inline]
    pub fn successors(&self, block: usize) -> &[u32] {
        &self.successors[self.blocks[block].successors.range()]
    }

    pub fn is_from_macro(&self, position: u32) -> bool {
        let location = self.chunk.location(self.code.instructions[position as usize].loc);
        location.is_some_and(|location| location.is_from_macro)
    }

    /// Whether other paths join the instruction's own right after it, and not at the top of a loop.
    pub fn ends_arm(&self, position: u32) -> bool {
        let block_after = || self.blocks.partition_point(|block| block.end <= position + 1);
        match self.op(position + 1) {
            Op::Label(_) => self.blocks[block_after()].loop_end == 0,
            Op::Goto(_) => self.successors(block_after()).iter().all(|&next| next as usize > block_after()),
            Op::Annotation(index) => matches!(self.code.annotations[index as usize], Annotation::Case(_)),
            _ => false,
        }
    }

    /// Whether both ways of a test lead to the same code, as those of `if (failed) assert(0);` do under `NDEBUG`.
    pub fn has_empty_arm(&self, block: usize) -> bool {
        matches!(self.successors(block), [target, next] if target == next)
    }

    /// Whether the test at the end of a block is the `p &&` before another one.
    pub fn guards_next_test(&self, block: usize) -> bool {
        let Op::If { op: BinaryOp::Equal, left, right, target } = self.op(self.blocks[block].end - 1) else {
            return false;
        };
        if !self.is_pointer(left) || self.code[right].integer() != Some(0) {
            return false;
        }
        let following = self.code.instructions[self.blocks[block].end as usize..].iter().map(|next| next.op);
        let only_computes = |op: &Op| match *op {
            Op::Param(_) => true,
            _ => op.result().is_some_and(|result| self.code[result].is_temporary()),
        };
        let mut beyond = following.take(MAX_CONDITION_INSTRUCTIONS).skip_while(only_computes);
        matches!(beyond.next(), Some(Op::If { target: same, .. }) if same == target)
    }

    /// Whether the test at the end of a block skips the last arm of a chain of `else if`s.
    pub fn skips_last_arm(&self, block: usize, target: u32) -> bool {
        let last_op = |block: &Block| if block.end > block.start { Some(self.op(block.end - 1)) } else { None };
        let is_condition = |block: &&Block| matches!(last_op(block), Some(Op::If { .. } | Op::Call { .. }));
        let conditions = self.blocks[..block].iter().rev().take(MAX_CONDITION_BLOCKS).take_while(is_condition).count();
        let Some(earlier_arm) = block.checked_sub(conditions + 1) else { return false };
        matches!(last_op(&self.blocks[earlier_arm]), Some(Op::Goto(_))) && self.successors(earlier_arm) == [target]
    }

    /// Whether the instruction calls a function whose only result is null.
    pub fn calls_stub(&self, position: u32) -> bool {
        let Op::Call { callee, .. } = self.op(position) else { return false };
        matches!(self.slot(callee).storage, Storage::Function(Callee::Defined(_, Some(summary))) if summary.is_stub())
    }

    /// Whether the instruction calls a function whose result is declared `_Nullable`.
    pub fn calls_nullable(&self, position: u32) -> bool {
        let Op::Call { callee, .. } = self.op(position) else { return false };
        let attributes = self.code[callee].symbol().and_then(|symbol| self.chunk[symbol].attributes.as_ref());
        attributes.is_some_and(|attributes| attributes.flags.contains(AttributeFlags::NULLABLE_RESULT))
    }

    /// The position of the declaration that leaves a variable without a value.
    pub fn declaration_of(&self, variable: Operand) -> Option<u32> {
        let declares = |position: &u32| match self.op(*position) {
            Op::Annotation(index) => {
                matches!(self.code.annotations[index as usize], Annotation::Uninitialized(object) if object == variable)
            }
            _ => false,
        };
        let block = self.blocks.get(self.slot(variable).first_block as usize)?;
        (block.start..block.end).find(declares)
    }

    /// The last member that a path names.
    #[inline]
    pub fn member_of(&self, path: Option<PathId>) -> Option<(Name, AccessKey)> {
        let mut names = selectors_backwards(self.code, path).filter_map(|selector| match selector {
            Selector::Member { member, .. } => self.chunk[member].name,
            Selector::Element(_) => None,
        });
        names.next().map(|name| (name, AccessKey::named(name)))
    }
}

/// The selectors of a path from the last to the first, which takes no allocation.
#[inline]
pub(crate) fn selectors_backwards(code: &Code<Kept>, path: Option<PathId>) -> impl Iterator<Item = Selector<Kept>> {
    let steps = std::iter::successors(path, |step| code.paths[step.index()].previous);
    steps.map(|step| code.paths[step.index()].selector)
}

/// The position of the instruction that gives a temporary the value that it has at `position`.
pub(crate) fn definition_of(code: &Code<Kept>, temporary: Operand, position: u32) -> Option<u32> {
    const MAX_DISTANCE: u32 = 256;
    if !code[temporary].is_temporary() {
        return None;
    }
    let mut earlier = (position.saturating_sub(MAX_DISTANCE)..position).rev();
    earlier.find(|&at| code.instructions[at as usize].op.result() == Some(temporary))
}
