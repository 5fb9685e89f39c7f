//! Forward dataflow to a fixed point.
//!
//! The solver sweeps over the blocks in the order of the code, which for code without `goto` puts each block after
//! all that lead to it, back edges apart. The first sweep visits every block. A later one starts at the first block
//! that a back edge has changed, and visits only the changed ones.

use crate::Graph;

pub trait Analysis {
    /// What holds at the start of a block. The default stands for a block that no edge has reached.
    type Entry: Default;
    /// What a block passes on to its edges.
    type Exit;

    fn transfer(&mut self, block: usize, entry: &Self::Entry) -> Self::Exit;

    /// Adds what an edge brings to its target's entry, and says whether the target must be visited again.
    fn join(&mut self, exit: &Self::Exit, edge: Edge, entry: &mut Self::Entry) -> bool;
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    /// Its place among the [successors](Graph::successors) of `from`.
    pub index: usize,
}

impl Edge {
    #[inline]
    pub fn leads_back(self) -> bool {
        self.to <= self.from
    }
}

/// The steps that are left. Counting steps, and not time, makes the result the same on every machine.
#[derive(Debug)]
pub struct Budget(pub usize);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct OutOfBudget;

impl Budget {
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), OutOfBudget> {
        self.0 = self.0.checked_sub(steps).ok_or(OutOfBudget)?;
        Ok(())
    }
}

#[derive(Default)]
struct BlockState<E> {
    entry: E,
    /// It has been visited since its entry last changed.
    is_current: bool,
}

/// Holds the entry of each block. One solver can serve many functions in turn.
#[derive(Default)]
pub struct Solver<E> {
    blocks: Vec<BlockState<E>>,
}

impl<E: Default> Solver<E> {
    /// Gives each block the default entry. Set those of the starting blocks after this.
    #[inline]
    pub fn reset(&mut self, graph: &Graph) {
        self.blocks.clear();
        self.blocks.resize_with(graph.block_count(), BlockState::default);
    }

    #[inline]
    pub fn entry(&self, block: usize) -> &E {
        &self.blocks[block].entry
    }

    #[inline]
    pub fn entry_mut(&mut self, block: usize) -> &mut E {
        &mut self.blocks[block].entry
    }

    /// A sweep costs a step for each block that it passes. After an error the entries are not a fixed point.
    #[inline]
    pub fn solve(
        &mut self,
        graph: &Graph,
        analysis: &mut impl Analysis<Entry = E>,
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        let count = graph.block_count();
        let mut start = 0;
        while start < count {
            budget.spend(count - start)?;
            let mut next_start = count;
            for from in start..count {
                if self.blocks[from].is_current {
                    continue;
                }
                self.blocks[from].is_current = true;
                let exit = analysis.transfer(from, &self.blocks[from].entry);
                for (index, to) in graph.successors(from).enumerate() {
                    let edge = Edge { from, to, index };
                    let target = &mut self.blocks[to];
                    if analysis.join(&exit, edge, &mut target.entry) {
                        target.is_current = false;
                        if edge.leads_back() {
                            next_start = next_start.min(to);
                        }
                    }
                }
            }
            start = next_start;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{BinaryOp, Code, Form, IndexRange, Instruction, Label, Op, Operand, Routine};

    /// A graph needs no types or symbols.
    #[derive(Clone, Copy, Default)]
    struct Bare;

    impl Form for Bare {
        type Type = ();
        type Symbol = ();
        type Member = ();
        type Loc = ();
    }

    fn branch(target: u32) -> Op {
        let operand = Operand::from_index(0);
        Op::If { op: BinaryOp::Less, left: operand, right: operand, target: Label(target) }
    }

    fn graph_of(ops: &[Op], computed_targets: &[Label]) -> Graph {
        let mut code = Code::<Bare> { label_count: 4, computed_targets: computed_targets.into(), ..Code::default() };
        let instructions = IndexRange::append(&mut code.instructions, ops.iter().map(|&op| Instruction::new(op, ())));
        let mut graph = Graph::default();
        graph.build(&code, &Routine { instructions, ..Routine::new((), ()) });
        graph
    }

    /// The set of blocks that can have run before each block.
    #[derive(Default)]
    struct Ancestors {
        visits: Vec<usize>,
    }

    impl Analysis for Ancestors {
        type Entry = u32;
        type Exit = u32;

        fn transfer(&mut self, block: usize, entry: &u32) -> u32 {
            self.visits.push(block);
            entry | 1 << block
        }

        fn join(&mut self, exit: &u32, _: Edge, entry: &mut u32) -> bool {
            let added = exit & !*entry;
            *entry |= added;
            added != 0
        }
    }

    fn solve(graph: &Graph, steps: usize) -> Result<(Vec<u32>, Vec<usize>), OutOfBudget> {
        let mut solver = Solver::default();
        let mut analysis = Ancestors::default();
        solver.reset(graph);
        solver.solve(graph, &mut analysis, &mut Budget(steps))?;
        Ok(((0..graph.block_count()).map(|block| *solver.entry(block)).collect(), analysis.visits))
    }

    fn one_loop() -> Graph {
        let [top, end] = [Label(0), Label(1)];
        graph_of(&[branch(1), Op::Label(top), branch(1), Op::Goto(top), Op::Label(end), Op::End], &[])
    }

    #[test]
    fn a_loop_is_visited_until_nothing_changes() {
        let (entries, visits) = solve(&one_loop(), 100).unwrap();
        assert_eq!(entries, [0, 0b111, 0b111, 0b111, 0]);
        assert_eq!(visits, [0, 1, 2, 3, 4, 1, 2, 3]);
    }

    #[test]
    fn each_sweep_is_paid_for() {
        assert!(solve(&one_loop(), 9).is_ok());
        assert_eq!(solve(&one_loop(), 8), Err(OutOfBudget));
    }

    #[test]
    fn a_computed_jump_leads_to_each_label_whose_address_is_taken() {
        let jump = Op::ComputedGoto(Operand::from_index(0));
        let ops = [jump, Op::Label(Label(0)), Op::End, Op::Label(Label(1)), jump];
        let graph = graph_of(&ops, &[Label(0), Label(1), Label(2)]);
        assert_eq!(Vec::from_iter(graph.successors(3)), [1, 2]);
        assert_eq!(Vec::from_iter(graph.predecessors(3)), [2, 0]);
        assert_eq!(solve(&graph, 100).unwrap().0, [0, 0b1101, 0b1101, 0b1101]);
    }
}
