//! Loops. The first round is run as it is, and so are later ones while constants decide the loop's tests. Then one
//! widened state stands for all the other rounds.

use std::ops::Range;

use ctyck_ir::dataflow::OutOfBudget;
use ctyck_ir::{BinaryOp, Op, Operand, UnaryOp};

use super::Engine;
use crate::body::{Storage, definition_of};
use crate::domain::{Comparison, Likeness, Liveness, Scalar, State, Symbol, Value, Widening};
use crate::fault::Loss;
use crate::trail::Witness;

/// What one loop may spend on rounds that are run one by one.
const MAX_UNROLLING_STEPS: usize = 5000;
const MAX_WIDENINGS: usize = 6;

/// One run through the blocks of a loop.
pub(super) struct Round {
    pub blocks: Range<u32>,
    /// The states that come back to the top.
    back: Vec<Box<State>>,
    /// The states that leave, with the blocks that they go to.
    pub exits: Vec<(u32, Box<State>)>,
    /// The last round is being tried, and its branches say nothing of the others.
    pub is_probe: bool,
    /// The last test at the top of the loop.
    pub test: Option<Comparison>,
    /// The symbols that have been indices into objects of known size.
    pub indices: Vec<Symbol>,
}

impl Engine<'_, '_> {
    pub(super) fn run_loop(&mut self, top: usize) -> Result<(), OutOfBudget> {
        let end = self.body.blocks[top].loop_end as usize;
        self.budget.spend((end - top) / 16)?;
        let mut states = std::mem::take(&mut self.waiting[top]);
        // Often this is no loop at all, but a jump back to a shared way out.
        if self.waiting[top..end].iter().any(|waiting| !waiting.is_empty()) {
            let round = self.run_round(top, states, false)?;
            states = self.pass_on(round);
        }
        self.prepare(top, &mut states)?;
        // States that own different things would lose them in a common widening.
        while let Some(first) = states.first() {
            let signature = self.domain.signature(first, Likeness::Resources);
            let is_alike = |state: &mut Box<State>| self.domain.signature(state, Likeness::Resources) == signature;
            let alike = states.extract_if(.., is_alike).collect();
            self.iterate(top, alike)?;
        }
        Ok(())
    }

    fn run_round(&mut self, top: usize, states: Vec<Box<State>>, is_probe: bool) -> Result<Round, OutOfBudget> {
        let blocks = top as u32..self.body.blocks[top].loop_end;
        let is_probe = is_probe || self.is_probing();
        let end = blocks.end as usize;
        self.rounds.push(Round {
            blocks,
            back: Vec::new(),
            exits: Vec::new(),
            is_probe,
            test: None,
            indices: Vec::new(),
        });
        self.waiting[top] = states;
        self.run_block(top)?;
        self.run_blocks(top + 1..end)?;
        Ok(self.rounds.pop().expect("it was pushed above"))
    }

    #[inline]
    pub(super) fn is_probing(&self) -> bool {
        self.rounds.last().is_some_and(|round| round.is_probe)
    }

    /// The symbol is an index into something of known size, so a loop that it counts is worth a probe.
    pub(super) fn note_index(&mut self, index: Symbol) {
        for round in self.rounds.iter_mut().filter(|round| index != Symbol::NONE && !round.indices.contains(&index)) {
            round.indices.push(index);
        }
    }

    /// Sends on the states that left, and returns those that came back.
    fn pass_on(&mut self, round: Round) -> Vec<Box<State>> {
        for (block, state) in round.exits {
            self.send(block, state);
        }
        round.back
    }

    /// What was declared within the loop is gone.
    pub(super) fn end_round(&mut self, mut state: Box<State>) {
        let body = self.body;
        let top = self.rounds.last().map_or(0, |round| round.blocks.start);
        let liveness = |operand: Operand| match body.slot(operand) {
            slot if slot.first_block >= top => Liveness::Dead,
            slot if slot.last_block >= top => Liveness::Live,
            _ => Liveness::Dormant,
        };
        self.drop_variables(&mut state, liveness);
        self.collect(&mut state, liveness, Loss::EndOfRound);
        if let Some(round) = self.rounds.last_mut() {
            round.back.push(state);
        }
    }

    fn iterate(&mut self, top: usize, mut states: Vec<Box<State>>) -> Result<(), OutOfBudget> {
        let mut allowance = None;
        loop {
            let before = self.domain.spares.copy(&states[0]);
            let steps_before = self.budget.0;
            let round = self.run_round(top, states, false)?;
            let is_decided = round.exits.is_empty();
            states = self.pass_on(round);
            if states.is_empty() {
                return Ok(());
            }
            let cost = steps_before - self.budget.0;
            if is_decided {
                let can_end = || self.body.loop_exits(top).next().is_some();
                let left = allowance.get_or_insert_with(|| if can_end() { MAX_UNROLLING_STEPS } else { 0 });
                if cost < self.unrolling_left.min(*left) {
                    *left -= cost;
                    // The rounds of an inner loop are a part of the outer one's cost.
                    self.unrolling_left -= if self.rounds.is_empty() { cost } else { cost / 4 };
                    self.domain.spares.add(before);
                    continue;
                }
            }
            self.merge(&mut states, Likeness::Resources, 1)?;
            return self.run_other_rounds(top, &before, states.remove(0));
        }
    }

    fn run_other_rounds(&mut self, top: usize, before: &State, after: Box<State>) -> Result<(), OutOfBudget> {
        let body = self.body;
        let type_of = |operand: Operand| body.slot(operand).scalar.unwrap_or(Scalar::POINTER);
        self.tick();
        let mut widening = self.domain.widen(before, after, type_of);
        let node = self.trail.join(widening.state.node, widening.state.node);
        widening.state.node = node;
        for _ in 0..MAX_WIDENINGS {
            let mark = self.trail.mark();
            let exit_count = self.exits.len();
            let start = self.domain.spares.copy(&widening.state);
            let round = self.run_round(top, vec![start], false)?;
            self.tick();
            let mut has_changed = false;
            for state in &round.back {
                has_changed |= self.domain.widen_further(&mut widening, state, type_of);
            }
            if has_changed {
                self.trail.roll_back(mark);
                self.exits.truncate(exit_count);
                continue;
            }
            let is_endless = round.exits.is_empty() && self.exits.len() == exit_count;
            for state in &round.back {
                self.trail.lead_back(state.node, node);
                if is_endless {
                    self.trail.end(state.node, true);
                }
            }
            self.try_last_round(top, &widening, &round)?;
            self.pass_on(round);
            return Ok(());
        }
        Err(OutOfBudget)
    }

    /// A loop that only its counter ends has a last round, in which an index may be one too many.
    fn try_last_round(&mut self, top: usize, widening: &Widening, round: &Round) -> Result<(), OutOfBudget> {
        let Some((counter, last)) = self.last_value_of_counter(top, widening, round) else { return Ok(()) };
        let mut state = widening.state.clone();
        let reaches_it = state.variable(counter).is_some_and(|value| {
            self.domain.range(&state, value).intersection(self.domain.range(&state, last)).is_some()
        });
        if !reaches_it {
            return Ok(());
        }
        state.set_variable(counter, last);
        state.node = self.trail.witness(state.node, Witness::LastRound(self.body.blocks[top].end - 1));
        let probe = self.run_round(top, vec![state], true)?;
        for state in probe.back {
            self.trail.end_probe(state.node);
        }
        Ok(())
    }

    fn last_value_of_counter(&self, top: usize, widening: &Widening, round: &Round) -> Option<(Operand, Value)> {
        let body = self.body;
        let test = round.test.filter(|_| !round.indices.is_empty() && !round.is_probe)?;
        let position = body.blocks[top].end - 1;
        let Op::If { left, .. } = body.op(position) else { return None };
        let counter = match definition_of(body.code, left, position).map(|at| body.op(at)) {
            Some(Op::Unary { op: UnaryOp::Convert, from, .. }) => from,
            _ => left,
        };
        let value = widening.state.variable(counter).filter(|_| widening.varies(counter))?;
        let step = round.back.first()?.variable(counter)?.offset;
        let has_one_step = round.back.iter().all(|state| state.variable(counter) == Some(value.plus(step)));
        let is_bound_fixed = test.right.symbol < value.symbol && !widening.is_varying_symbol(test.right.symbol);
        let blocks = &body.blocks[top..body.blocks[top].loop_end as usize];
        let returns =
            blocks.iter().any(|block| block.end > block.start && matches!(body.op(block.end - 1), Op::Return(_)));
        let is_counted = test.left == value
            && matches!(body.slot(counter).storage, Storage::Variable)
            && has_one_step
            && is_bound_fixed
            && round.indices.contains(&value.symbol)
            && body.loop_exits(top).eq([top])
            && !returns;
        // The test is the one that leaves the loop.
        let last = match (test.op, step) {
            (BinaryOp::GreaterEqual, 1) => test.right.plus(-1),
            (BinaryOp::Greater, 1) | (BinaryOp::Less, -1) => test.right,
            (BinaryOp::LessEqual, -1) => test.right.plus(1),
            _ => return None,
        };
        is_counted.then_some((counter, last))
    }
}
