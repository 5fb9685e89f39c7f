//! The cells with a read that some path reaches without a write: a gen-kill dataflow, for 64 cells at a time.

use ctyck_ir::Graph;
use ctyck_ir::dataflow::{Analysis, Budget, Edge, OutOfBudget, Solver};

use super::events::{Action, Event};

/// A bit for each cell.
type CellSet = u64;

/// What one block does.
#[derive(Clone, Copy, Default)]
struct BlockEffects {
    /// Its last event for the cell is a declaration.
    declared: CellSet,
    /// It declares or writes the cell.
    killed: CellSet,
    /// It reads the cell before any declaration or write.
    exposed: CellSet,
}

#[derive(Default)]
pub(super) struct Suspects {
    summaries: Vec<BlockEffects>,
    solver: Solver<CellSet>,
}

/// Finds the cells that may have no value at the start of each block.
struct MaybeUnset<'m> {
    summaries: &'m [BlockEffects],
    /// Only these can be suspects, so the others are not followed.
    exposed: CellSet,
}

impl Analysis for MaybeUnset<'_> {
    type Entry = CellSet;
    type Exit = CellSet;

    #[inline]
    fn transfer(&mut self, block: usize, unset: &CellSet) -> CellSet {
        let summary = self.summaries[block];
        (unset & !summary.killed | summary.declared) & self.exposed
    }

    #[inline]
    fn join(&mut self, exit: &CellSet, _: Edge, unset: &mut CellSet) -> bool {
        if exit & !*unset == 0 {
            return false;
        }
        *unset |= exit;
        true
    }
}

impl Suspects {
    /// The events are those of one group of 64 cells.
    pub fn find(&mut self, events: &[Event], graph: &Graph, budget: &mut Budget) -> Result<CellSet, OutOfBudget> {
        self.summaries.clear();
        self.summaries.resize(graph.block_count(), BlockEffects::default());
        let mut suspects = 0;
        let mut exposed = 0;
        for event in events {
            let summary = &mut self.summaries[event.block as usize];
            let bit: CellSet = 1 << (event.cell % 64);
            match event.action {
                Action::Read => {
                    suspects |= summary.declared & bit;
                    summary.exposed |= !summary.killed & bit;
                    exposed |= summary.exposed;
                }
                Action::Write => {
                    summary.declared &= !bit;
                    summary.killed |= bit;
                }
                Action::Declare => {
                    summary.declared |= bit;
                    summary.killed |= bit;
                }
            }
        }
        if exposed == 0 {
            return Ok(suspects);
        }
        self.solver.reset(graph);
        // A jump may pass over a declaration, so nothing has a value at the entry.
        *self.solver.entry_mut(0) = exposed;
        self.solver.solve(graph, &mut MaybeUnset { summaries: &self.summaries, exposed }, budget)?;
        for (block, summary) in self.summaries.iter().enumerate() {
            suspects |= summary.exposed & self.solver.entry(block);
        }
        Ok(suspects)
    }
}
