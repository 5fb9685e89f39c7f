//! Blocks and loops. A loop is the run of blocks from the target of a backward jump to the last such jump.

use ctyck_ir::{Graph, IndexRange, Op};

use super::{Body, Callee, Storage};

/// Each level of loops multiplies the work.
const MAX_LOOP_DEPTH: usize = 8;

#[derive(Clone, Copy, Default)]
pub(crate) struct Block {
    /// Its instructions.
    pub start: u32,
    pub end: u32,
    pub(super) successors: IndexRange,
    /// At the top of a loop, the block after that loop. Else 0.
    pub loop_end: u32,
    /// The top of the loop that it is in.
    pub innermost_loop: Option<u32>,
    /// At the top of a loop, the top of the loop around that.
    pub outer_loop: Option<u32>,
}

impl Body<'_> {
    /// A call that can have several outcomes ends its block, so that those which are alike can be joined at once.
    pub(super) fn split_into_blocks(&mut self, graph: &Graph) {
        let forks = Vec::from_iter(graph.calls().iter().copied().filter(|&position| self.may_fork(position)));
        let first_piece = |block: usize| {
            let earlier_forks = forks.partition_point(|&fork| (fork as usize) < graph.range(block).start);
            (1 + block + earlier_forks) as u32
        };
        let mut forks_left = forks.iter().peekable();
        self.add_block(0, 0, [1]);
        for block in 0..graph.block_count() {
            let mut start = graph.range(block).start as u32;
            let end = graph.range(block).end as u32;
            while let Some(&fork) = forks_left.next_if(|&&fork| fork < end) {
                self.add_block(start, fork + 1, [self.blocks.len() as u32 + 1]);
                start = fork + 1;
            }
            self.add_block(start, end, graph.successors(block).map(first_piece));
        }
    }

    fn add_block(&mut self, start: u32, end: u32, successors: impl IntoIterator<Item = u32>) {
        let successors = IndexRange::append(&mut self.successors, successors);
        self.blocks.push(Block { start, end, successors, ..Block::default() });
    }

    fn may_fork(&self, position: u32) -> bool {
        let Op::Call { callee, .. } = self.op(position) else { return false };
        match self.slot(callee).storage {
            Storage::Function(Callee::Defined(_, summary)) => summary.is_some_and(|summary| summary.cases.len() > 1),
            Storage::Function(Callee::Library(model)) => model.may_fork(),
            Storage::Function(_) => false,
            _ => true,
        }
    }

    /// `None` if they are nested too deeply.
    pub(super) fn find_loops(&mut self) -> Option<()> {
        for number in 0..self.blocks.len() {
            for index in self.blocks[number].successors.range() {
                let target = self.successors[index] as usize;
                if target <= number {
                    self.blocks[target].loop_end = number as u32 + 1;
                }
            }
        }
        let mut open = Vec::<u32>::new();
        for number in 0..self.blocks.len() as u32 {
            while open.pop_if(|top| self.blocks[*top as usize].loop_end <= number).is_some() {}
            let loop_end = self.blocks[number as usize].loop_end;
            if loop_end != 0 {
                // Loops that `goto` makes may overlap. The outer one then takes in all of the inner one.
                for &top in &open {
                    let outer = &mut self.blocks[top as usize];
                    outer.loop_end = outer.loop_end.max(loop_end);
                }
                self.blocks[number as usize].outer_loop = open.last().copied();
                open.push(number);
            }
            if open.len() > MAX_LOOP_DEPTH {
                return None;
            }
            self.blocks[number as usize].innermost_loop = open.last().copied();
        }
        Some(())
    }

    /// The blocks of a loop that have a successor outside it, each once for every such successor.
    pub fn loop_exits(&self, top: usize) -> impl Iterator<Item = usize> {
        let blocks = top..self.blocks[top].loop_end as usize;
        blocks.clone().flat_map(move |block| {
            let blocks = blocks.clone();
            self.successors(block).iter().filter(move |&&next| !blocks.contains(&(next as usize))).map(move |_| block)
        })
    }
}
