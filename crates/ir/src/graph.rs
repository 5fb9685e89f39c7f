//! The control-flow graph of one function. Its blocks are in the order of the code, and block 0 is the entry.
//!
//! A position counts from the function's first instruction.

use std::cell::OnceCell;
use std::ops::Range;

use crate::{Code, Form, Label, Op, Routine};

#[derive(Clone, Copy)]
struct BasicBlock {
    start: u32,
    first_edge: u32,
}

#[derive(Default)]
pub struct Graph {
    /// Ends with a sentinel. Before that stands an empty block that all computed jumps go through, so that their edges
    /// are a sum and not a product.
    blocks: Vec<BasicBlock>,
    successors: Vec<u32>,
    block_of_label: Vec<u32>,
    predecessors: OnceCell<Reversed>,
    calls: Vec<u32>,
}

struct Reversed {
    first_edges: Vec<u32>,
    sources: Vec<u32>,
}

/// The block of a label that the function does not hold.
const ELSEWHERE: u32 = u32::MAX;
/// While the graph is built, an edge with this bit holds a label.
const LABEL_BIT: u32 = 1 << 31;
/// While the graph is built, the edge of a computed jump.
const COMPUTED: u32 = u32::MAX - 1;

impl Graph {
    /// Becomes the graph of this function, and reuses its buffers.
    pub fn build<F: Form>(&mut self, code: &Code<F>, routine: &Routine<F>) {
        let body = code.body(routine);
        self.blocks.clear();
        self.successors.clear();
        self.calls.clear();
        self.predecessors.take();
        self.block_of_label.clear();
        self.block_of_label.resize(code.label_count, ELSEWHERE);
        self.start_block(0);
        for (at, instruction) in (0..).zip(body) {
            match instruction.op {
                Op::Label(label) => {
                    if self.blocks[self.blocks.len() - 1].start != at {
                        self.add_edge_to_next_block();
                        self.start_block(at);
                    }
                    self.block_of_label[label.index()] = self.blocks.len() as u32 - 1;
                }
                Op::Call { .. } => self.calls.push(at),
                Op::If { target, .. } => {
                    self.add_edge(target);
                    self.add_edge_to_next_block();
                    self.start_block(at + 1);
                }
                Op::Goto(target) => {
                    self.add_edge(target);
                    self.start_block(at + 1);
                }
                op @ Op::Asm(_) => {
                    code.each_target(op, |label| self.add_edge(label));
                    self.add_edge_to_next_block();
                    self.start_block(at + 1);
                }
                Op::ComputedGoto(_) => {
                    self.successors.push(COMPUTED);
                    self.start_block(at + 1);
                }
                op if !op.falls_through() => {
                    code.each_target(op, |label| self.add_edge(label));
                    self.start_block(at + 1);
                }
                _ => {}
            }
        }
        let computed_jump_block = self.blocks.len() as u32 - 1;
        for &label in &code.computed_targets {
            if self.block_of(label).is_some() {
                self.add_edge(label);
            }
        }
        self.start_block(body.len() as u32);
        for edge in &mut self.successors {
            if *edge == COMPUTED {
                *edge = computed_jump_block;
            } else if *edge & LABEL_BIT != 0 {
                *edge = self.block_of_label[(*edge & !LABEL_BIT) as usize];
            }
        }
    }

    #[inline]
    fn start_block(&mut self, start: u32) {
        self.blocks.push(BasicBlock { start, first_edge: self.successors.len() as u32 });
    }

    #[inline]
    fn add_edge(&mut self, label: Label) {
        self.successors.push(label.0 | LABEL_BIT);
    }

    #[inline]
    fn add_edge_to_next_block(&mut self) {
        self.successors.push(self.blocks.len() as u32);
    }

    #[inline]
    pub fn block_count(&self) -> usize {
        self.blocks.len() - 1
    }

    /// The positions of a block's instructions.
    #[inline]
    pub fn range(&self, block: usize) -> Range<usize> {
        self.blocks[block].start as usize..self.blocks[block + 1].start as usize
    }

    /// The positions of the function's calls, in order.
    #[inline]
    pub fn calls(&self) -> &[u32] {
        &self.calls
    }

    pub fn block_at(&self, position: usize) -> usize {
        self.blocks.partition_point(|block| block.start as usize <= position) - 1
    }

    /// `None` if the label is not in this function.
    #[inline]
    pub fn block_of(&self, label: Label) -> Option<usize> {
        let block = self.block_of_label[label.index()];
        if block == ELSEWHERE { None } else { Some(block as usize) }
    }

    /// Marks the blocks that hold these positions.
    pub fn blocks_holding(&self, positions: &[u32]) -> Vec<bool> {
        let mut holds = vec![false; self.block_count()];
        for &at in positions {
            holds[self.block_at(at as usize)] = true;
        }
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

    /// A counting sort of the edges by their targets.
    fn reversed(&self) -> Reversed {
        let mut first_edges = vec![0; self.block_count() + 1];
        for &block in &self.successors {
            first_edges[block as usize] += 1;
        }
        for block in 1..first_edges.len() {
            first_edges[block] += first_edges[block - 1];
        }
        let mut sources = vec![0; self.successors.len()];
        for source in 0..self.block_count() {
            for block in self.successors(source) {
                first_edges[block] -= 1;
                sources[first_edges[block] as usize] = source as u32;
            }
        }
        Reversed { first_edges, sources }
    }

    /// Marks the blocks that can be entered from `starts`, going on only through those that are open.
    pub fn reachable(&self, starts: impl IntoIterator<Item = usize>, is_open: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut is_reached = vec![false; self.block_count()];
        let mut pending = Vec::from_iter(starts);
        while let Some(block) = pending.pop() {
            if is_reached[block] {
                continue;
            }
            is_reached[block] = true;
            if is_open(block) {
                pending.extend(self.successors(block));
            }
        }
        is_reached
    }
}
