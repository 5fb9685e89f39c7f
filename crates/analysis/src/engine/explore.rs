//! Runs the blocks in the order of the code, each on all the states that reach it. Those states are joined first, as
//! far as it takes to keep them few.

use std::ops::Range;

use ctyck_ir::dataflow::OutOfBudget;
use ctyck_ir::{Op, Operand};
use smallvec::SmallVec;

use super::Engine;
use crate::domain::{Likeness, Liveness, State};
use crate::fault::Loss;
use crate::trail::NodeId;

const MAX_STATES: usize = 5;
const MAX_STATES_ON_LOW_BUDGET: usize = 2;
/// A heavier state is cleared out at each block, even if it is alone.
const MAX_UNCOLLECTED_WEIGHT: usize = 6;

impl Engine<'_, '_> {
    pub(super) fn run_blocks(&mut self, blocks: Range<usize>) -> Result<(), OutOfBudget> {
        self.budget.spend(blocks.len() / 4)?;
        let mut block = blocks.start;
        while block < blocks.end {
            match self.body.blocks[block].loop_end as usize {
                0 => {
                    self.run_block(block)?;
                    block += 1;
                }
                end => {
                    self.run_loop(block)?;
                    block = end;
                }
            }
        }
        Ok(())
    }

    pub(super) fn run_block(&mut self, block: usize) -> Result<(), OutOfBudget> {
        if self.waiting[block].is_empty() {
            return Ok(());
        }
        let mut states = std::mem::take(&mut self.waiting[block]);
        self.prepare(block, &mut states)?;
        let positions = self.body.blocks[block].start..self.body.blocks[block].end;
        let first_time = self.clock + 1;
        self.clock += positions.len() as u32;
        let successors = self.body.successors(block).len();
        'states: for mut state in states.drain(..) {
            self.budget.spend(positions.len() + state.weight() * successors)?;
            for (position, time) in positions.clone().zip(first_time..) {
                self.position = position;
                self.domain.set_time(time);
                if !self.step(&mut state) {
                    self.send_forks(block);
                    self.domain.spares.add(state);
                    continue 'states;
                }
            }
            self.send_forks(block);
            self.leave(block, state);
        }
        self.domain.spares.add_list(states);
        Ok(())
    }

    fn send_forks(&mut self, block: usize) {
        while let Some(fork) = self.forks.pop() {
            self.send(self.body.successors(block)[0], fork);
        }
    }

    fn leave(&mut self, block: usize, state: Box<State>) {
        let is_empty = self.body.blocks[block].start == self.body.blocks[block].end;
        let last_op = if is_empty { None } else { Some(self.body.op(self.position)) };
        match last_op {
            Some(Op::If { op, left, right, .. }) => self.branch(block, state, op, left, right),
            Some(Op::Switch { value, table }) => self.switch(block, state, value, table),
            Some(Op::Return(value)) => self.exit(state, value),
            Some(Op::End) => self.exit(state, None),
            _ => match self.body.successors(block).split_last() {
                Some((&last, others)) => {
                    for &successor in others {
                        let copy = self.domain.spares.copy(&state);
                        self.send(successor, copy);
                    }
                    self.send(last, state);
                }
                None => self.end_without_return(state.node),
            },
        }
    }

    pub(super) fn end_without_return(&mut self, node: NodeId) {
        self.may_not_return = true;
        self.trail.end(node, false);
    }

    #[inline]
    pub(super) fn send(&mut self, block: u32, state: Box<State>) {
        match self.rounds.last_mut() {
            Some(round) if block == round.blocks.start => self.end_round(state),
            Some(round) if !round.blocks.contains(&block) => round.exits.push((block, state)),
            _ => {
                let waiting = &mut self.waiting[block as usize];
                if waiting.capacity() == 0 {
                    *waiting = self.domain.spares.list();
                }
                waiting.push(state);
            }
        }
    }

    /// Drops what is dead at the start of a block, and joins the states.
    pub(super) fn prepare(&mut self, block: usize, states: &mut Vec<Box<State>>) -> Result<(), OutOfBudget> {
        let body = self.body;
        let is_live = |operand: Operand| body.slot(operand).last_block as usize >= block;
        let is_alone = states.len() == 1;
        for state in states.iter_mut() {
            self.drop_variables(state, |operand| match is_live(operand) {
                true => Liveness::Live,
                false if body.code[operand].is_temporary() => Liveness::Dead,
                false => Liveness::Dormant,
            });
            if !is_alone || state.may_have_leaked || state.weight() > MAX_UNCOLLECTED_WEIGHT {
                let liveness = |operand| if is_live(operand) { Liveness::Live } else { Liveness::Dormant };
                self.collect(state, liveness, Loss::Unused);
            }
        }
        let finest = if self.is_small { Likeness::Effects } else { Likeness::Constants };
        let limit = if self.budget.0 < self.low_budget { MAX_STATES_ON_LOW_BUDGET } else { MAX_STATES };
        self.merge(states, finest, limit)
    }

    /// A variable that owns something stays until its scope ends, since that is where its leak belongs.
    pub(super) fn drop_variables(&mut self, state: &mut State, liveness: impl Fn(Operand) -> Liveness) {
        let mut variables = std::mem::take(&mut state.variables);
        variables.retain(|&(operand, value)| match liveness(operand) {
            Liveness::Live => true,
            Liveness::Dormant => self.domain.is_owned(state, value),
            Liveness::Dead => {
                state.may_have_leaked |= self.domain.is_owned(state, value);
                false
            }
        });
        state.variables = variables;
    }

    /// Joins all the states that have the `finest` likeness, and others until no more than `limit` are left.
    pub(super) fn merge(
        &mut self,
        states: &mut Vec<Box<State>>,
        finest: Likeness,
        limit: usize,
    ) -> Result<(), OutOfBudget> {
        if states.len() <= 1 {
            return Ok(());
        }
        for (index, origin) in self.domain.share_vacuous_releases(states) {
            states[index].node = self.trail.void(states[index].node, self.sites.get(origin).position);
        }
        for likeness in [Likeness::Effects, Likeness::Constants, Likeness::Zeros, Likeness::Resources] {
            if likeness == finest || likeness > finest && states.len() > limit {
                self.merge_alike(states, likeness)?;
            }
        }
        while states.len() > limit
            && let Some(last) = states.pop()
        {
            self.join(&mut states[limit - 1], &last)?;
            self.domain.spares.add(last);
        }
        Ok(())
    }

    fn merge_alike(&mut self, states: &mut Vec<Box<State>>, likeness: Likeness) -> Result<(), OutOfBudget> {
        let mut signatures = SmallVec::<[u64; 16]>::new();
        for state in SmallVec::<[_; 16]>::from_iter(states.drain(..)) {
            self.budget.spend(1 + signatures.len() / 16)?;
            let signature = self.domain.signature(&state, likeness);
            match signatures.iter().position(|&known| known == signature) {
                Some(index) => {
                    self.join(&mut states[index], &state)?;
                    self.domain.spares.add(state);
                }
                None => {
                    signatures.push(signature);
                    states.push(state);
                }
            }
        }
        Ok(())
    }

    pub(super) fn join(&mut self, first: &mut State, second: &State) -> Result<(), OutOfBudget> {
        self.tick();
        self.domain.join(first, second);
        first.node = self.trail.join(first.node, second.node);
        self.budget.spend(first.weight())
    }
}
