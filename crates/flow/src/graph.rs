//! The control-flow graph of one function. Its blocks are in the order of the code, and block 0 is the entry.

use std::cell::OnceCell;
use std::ops::Range;

use ctyck_lower::{Code, Op, Routine, ValueKind};
use ctyck_source::Name;

#[derive(Clone, Copy)]
struct Block {
    /// Within the function's own instructions.
    start: u32,
    first_edge: u32,
}

#[derive(Default)]
pub(crate) struct Graph {
    /// Ends with a sentinel. Before that stands an empty block that all computed jumps go through, so that their edges
    /// are a sum and not a product.
    blocks: Vec<Block>,
    successors: Vec<u32>,
    block_of_label: Vec<u32>,
    predecessors: OnceCell<Reversed>,
    /// Where the function calls itself.
    pub self_calls: Vec<u32>,
    /// Where it calls a function that is only inferred not to return. gcc's other warnings go on past such a call.
    pub final_calls: Vec<u32>,
}

struct Reversed {
    first_edges: Vec<u32>,
    sources: Vec<u32>,
}

const ELSEWHERE: u32 = u32::MAX;
const COMPUTED: u32 = u32::MAX - 1;
/// While the graph is built, an edge with this bit holds a label.
const LABEL_BIT: u32 = 1 << 31;

impl Graph {
    pub fn build(&mut self, code: &Code, routine: &Routine, never_returns: impl Fn(Name) -> bool) {
        let body = code.body(routine);
        self.blocks.clear();
        self.successors.clear();
        self.self_calls.clear();
        self.final_calls.clear();
        self.predecessors.take();
        self.block_of_label.clear();
        self.block_of_label.resize(code.label_count, ELSEWHERE);
        self.open(0);
        for (at, instruction) in (0..).zip(body) {
            match instruction.op {
                Op::Label(label) => {
                    if self.blocks[self.blocks.len() - 1].start != at {
                        self.successors.push(self.blocks.len() as u32);
                        self.open(at);
                    }
                    self.block_of_label[label.index()] = self.blocks.len() as u32 - 1;
                }
                Op::Call { callee, .. } => {
                    let is_self = match code[callee].kind {
                        ValueKind::Linked(it) => it.name() == routine.symbol.name() && routine.parent.is_none(),
                        ValueKind::Nested(it) => it.index() == routine.symbol.index() && routine.parent.is_some(),
                        _ => false,
                    };
                    self.self_calls.extend(is_self.then_some(at));
                    let is_final = matches!(code[callee].kind, ValueKind::Linked(it) if never_returns(it.name()));
                    self.final_calls.extend(is_final.then_some(at));
                }
                op @ (Op::If { .. } | Op::Asm(_)) => {
                    code.each_target(op, |label| self.successors.push(label.0 | LABEL_BIT));
                    self.successors.push(self.blocks.len() as u32);
                    self.open(at + 1);
                }
                op if !op.falls_through() => {
                    code.each_target(op, |label| self.successors.push(label.0 | LABEL_BIT));
                    self.successors.extend(matches!(op, Op::ComputedGoto(_)).then_some(COMPUTED));
                    self.open(at + 1);
                }
                _ => {}
            }
        }
        let hub = self.blocks.len() as u32 - 1;
        let own_targets = code.computed_targets.iter().filter(|label| self.block_of_label[label.index()] != ELSEWHERE);
        self.successors.extend(own_targets.map(|label| label.0 | LABEL_BIT));
        self.open(body.len() as u32);
        for edge in self.successors.iter_mut().filter(|edge| **edge & LABEL_BIT != 0) {
            *edge = if *edge == COMPUTED { hub } else { self.block_of_label[(*edge & !LABEL_BIT) as usize] };
        }
    }

    #[inline]
    fn open(&mut self, start: u32) {
        self.blocks.push(Block { start, first_edge: self.successors.len() as u32 });
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.blocks.len() - 1
    }

    #[inline]
    pub fn range(&self, block: usize) -> Range<usize> {
        self.blocks[block].start as usize..self.blocks[block + 1].start as usize
    }

    pub fn block_at(&self, instruction: usize) -> usize {
        self.blocks.partition_point(|block| block.start as usize <= instruction) - 1
    }

    /// Marks the blocks that hold these instructions.
    pub fn blocks_of(&self, instructions: &[u32]) -> Vec<bool> {
        let mut holds = vec![false; self.len()];
        instructions.iter().for_each(|&at| holds[self.block_at(at as usize)] = true);
        holds
    }

    /// After an `If`, its target and then the next block. After a `Switch`, its cases and then its default.
    #[inline]
    pub fn successors(&self, block: usize) -> impl ExactSizeIterator<Item = usize> {
        let edges = self.blocks[block].first_edge as usize..self.blocks[block + 1].first_edge as usize;
        self.successors[edges].iter().map(|&block| block as usize)
    }

    /// A block comes once for each of its edges.
    pub fn predecessors(&self, block: usize) -> impl Iterator<Item = usize> {
        let Reversed { first_edges, sources } = self.predecessors.get_or_init(|| self.reversed());
        sources[first_edges[block] as usize..first_edges[block + 1] as usize].iter().map(|&block| block as usize)
    }

    fn reversed(&self) -> Reversed {
        let mut first_edges = vec![0; self.len() + 1];
        self.successors.iter().for_each(|&block| first_edges[block as usize] += 1);
        (1..first_edges.len()).for_each(|block| first_edges[block] += first_edges[block - 1]);
        let mut sources = vec![0; self.successors.len()];
        for source in 0..self.len() {
            for block in self.successors(source) {
                first_edges[block] -= 1;
                sources[first_edges[block] as usize] = source as u32;
            }
        }
        Reversed { first_edges, sources }
    }

    /// Marks the blocks that can be entered from `starts`, going on only through those that are open.
    pub fn reach(&self, starts: impl IntoIterator<Item = usize>, is_open: impl Fn(usize) -> bool) -> Vec<bool> {
        let (mut is_reached, mut pending) = (vec![false; self.len()], Vec::from_iter(starts));
        while let Some(block) = pending.pop() {
            if !std::mem::replace(&mut is_reached[block], true) && is_open(block) {
                pending.extend(self.successors(block));
            }
        }
        is_reached
    }
}
