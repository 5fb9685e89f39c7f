//! Looks for a path to a certain read, on which no test contradicts another.

use ctyck_ir::dataflow::Budget;
use ctyck_ir::{BinaryOp, Op};
use ctyck_scope::Wide;

use super::condition::{Numbering, PathCondition, Term};
use super::paths::Paths;
use crate::outcomes::Outcomes;

/// Different paths bring different conditions, so a block is tried again, but not for ever.
const MAX_VISITS: u8 = 4;
/// To take the default of a switch is to rule out each of its cases.
const MAX_EXCLUDED_CASES: usize = 256;
/// Each waiting path has its own copy of a condition. This bounds the size of them all.
const MAX_PENDING_SIZE: usize = 1 << 18;

/// A path that has been found. Both are positions in the function.
pub(super) struct Witness {
    pub read: usize,
    /// The test that led away from a write, if there was one.
    pub branch: Option<usize>,
}

#[derive(Clone)]
struct PathState {
    block: usize,
    condition: PathCondition,
    /// The path has taken an edge after which the read is certain.
    is_committed: bool,
    branch: Option<usize>,
}

#[derive(Clone, Copy, Default)]
struct Visits {
    uncommitted: u8,
    committed: u8,
}

pub(super) struct Search<'s> {
    paths: &'s Paths<'s>,
    numbering: Numbering,
    /// Of each block.
    visits: Vec<Visits>,
}

impl<'s> Search<'s> {
    pub fn new(paths: &'s Paths<'s>) -> Search<'s> {
        Search { paths, numbering: Numbering::default(), visits: vec![Visits::default(); paths.graph.block_count()] }
    }

    pub fn run(mut self, budget: &mut Budget) -> Option<Witness> {
        let Paths { code, routine, graph, .. } = *self.paths;
        let condition = PathCondition::new(code.parameters_of(routine));
        let mut pending = vec![PathState { block: 0, condition, is_committed: self.paths.must_read[0], branch: None }];
        let mut pending_size = pending[0].condition.size();
        while let Some(mut state) = pending.pop() {
            pending_size -= state.condition.size();
            let block = state.block;
            if state.is_committed
                && let Some(read) = self.paths.effects[block].read
            {
                return Some(Witness { read: read as usize, branch: state.branch });
            }
            let Visits { uncommitted, committed } = &mut self.visits[block];
            let visits = if state.is_committed { committed } else { uncommitted };
            if *visits == MAX_VISITS {
                continue;
            }
            *visits += 1;
            let steps_to_run = self.run_block(&mut state);
            let steps_to_copy = graph.successors(block).len() * state.condition.size() / 8;
            budget.spend(steps_to_run + steps_to_copy).ok()?;
            for (edge, to) in graph.successors(block).enumerate() {
                if let Some(next) = self.follow(&state, edge, to) {
                    pending_size += next.condition.size();
                    pending.push(next);
                }
            }
            if pending_size > MAX_PENDING_SIZE {
                return None;
            }
        }
        None
    }

    /// Returns the steps that it took.
    fn run_block(&mut self, state: &mut PathState) -> usize {
        let Paths { code, routine, graph, .. } = *self.paths;
        let body = code.body(routine);
        let range = graph.range(state.block);
        // Before the commitment a loop may have run any number of times. After it, this is the first iteration.
        let repeated = match graph.predecessors(state.block).max() {
            Some(last) if last >= state.block && !state.is_committed => &body[range.start..graph.range(last).end],
            _ => &[],
        };
        for instruction in repeated {
            state.condition.forget(code, instruction.op, &mut self.numbering);
        }
        for instruction in &body[range.clone()] {
            state.condition.run(code, instruction.op, &mut self.numbering);
        }
        repeated.len() + range.len()
    }

    fn follow(&mut self, from: &PathState, edge: usize, to: usize) -> Option<PathState> {
        let paths = self.paths;
        let block = from.block;
        let is_committed = from.is_committed || paths.commits(block, edge, to);
        let leads_to_read = if is_committed { paths.must_read[to] } else { to > block };
        if !leads_to_read {
            return None;
        }
        let is_decisive = paths.graph.successors(block).any(|other| !paths.must_read[other]);
        let mut state = PathState { block: to, condition: from.condition.clone(), is_committed, branch: from.branch };
        if state.branch.is_none() && is_committed && is_decisive {
            state.branch = Some(paths.graph.range(block).end - 1);
        }
        // Where the other outcome escapes, the caller must really be free to choose this one.
        let needs_choice = from.is_committed && is_decisive;
        let is_feasible = self.assume_edge(&mut state.condition, block, edge, needs_choice);
        is_feasible.then_some(state)
    }

    /// Returns `false` if the edge cannot be taken.
    fn assume_edge(&mut self, condition: &mut PathCondition, block: usize, edge: usize, needs_choice: bool) -> bool {
        let code = self.paths.code;
        let is_computed = |term| matches!(term, Term::Numbered(_));
        match self.paths.last_op(block) {
            Some(Op::If { op, left, right, .. }) => {
                let ty = code[left].ty;
                let left = condition.term(code, left, &mut self.numbering);
                let right = condition.term(code, right, &mut self.numbering);
                if needs_choice && (is_computed(left) || is_computed(right) || ty.is_real_floating()) {
                    return false;
                }
                condition.assume(left, right, Outcomes::of(op, edge == 0), ty)
            }
            Some(Op::Switch { value, table }) => {
                let term = condition.term(code, value, &mut self.numbering);
                if needs_choice && is_computed(term) {
                    return false;
                }
                let cases = &code.cases[code.switches[table as usize].cases.range()];
                let mut assume = |op, bound: Wide| {
                    condition.assume(term, Term::Constant(bound.get()), Outcomes::of(op, true), code[value].ty)
                };
                match cases.get(edge) {
                    Some(case) => assume(BinaryOp::GreaterEqual, case.first) && assume(BinaryOp::LessEqual, case.last),
                    None if cases.len() > MAX_EXCLUDED_CASES => false,
                    None => cases.iter().all(|case| case.first == case.last && assume(BinaryOp::NotEqual, case.first)),
                }
            }
            _ => true,
        }
    }
}
