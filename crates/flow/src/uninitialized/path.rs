//! Looks for a path to a certain read, on which no test contradicts another.

use ctyck_lower::Op;
use ctyck_typed::BinaryOp;

use super::facts::{Facts, Numbering, Term};
use super::verdict::{Paths, Verdict};
use crate::outcomes::Outcomes;

/// Different paths bring different facts, so a block is tried again, but not for ever.
const MAX_VISITS: u8 = 4;

#[derive(Clone)]
struct State {
    block: usize,
    facts: Facts,
    /// The path has taken an edge after which the read is certain.
    is_committed: bool,
    /// The last test that led away from a write.
    branch: Option<usize>,
}

pub(super) struct Search<'s> {
    paths: &'s Paths<'s>,
    numbering: Numbering,
    /// Of each block, before and after the commitment.
    visits: Vec<[u8; 2]>,
}

impl<'s> Search<'s> {
    pub fn new(paths: &'s Paths<'s>) -> Search<'s> {
        Search { paths, numbering: Numbering::default(), visits: vec![[0; 2]; paths.graph.len()] }
    }

    pub fn run(mut self, budget: &mut usize) -> Verdict {
        let Paths { code, routine, graph, .. } = *self.paths;
        let facts = Facts::new(code.parameters_of(routine));
        let mut pending = vec![State { block: 0, facts, is_committed: self.paths.is_doomed[0], branch: None }];
        while let Some(mut state) = pending.pop() {
            let block = state.block;
            if let (Some(read), true) = (self.paths.effects[block].read, state.is_committed) {
                let read = read as usize;
                return state.branch.map_or(Verdict::Always { read }, |branch| Verdict::Sometimes { read, branch });
            }
            let visits = &mut self.visits[block][if state.is_committed { 1 } else { 0 }];
            if *visits == MAX_VISITS {
                continue;
            }
            *visits += 1;
            let steps = self.run_block(&mut state) + graph.successors(block).len() * state.facts.weight() / 8;
            let Some(left) = budget.checked_sub(steps) else { break };
            *budget = left;
            pending.extend(graph.successors(block).enumerate().filter_map(|(edge, to)| self.follow(&state, edge, to)));
        }
        Verdict::Silent
    }

    /// Returns the steps that it took.
    fn run_block(&mut self, state: &mut State) -> usize {
        let Paths { code, routine, graph, .. } = *self.paths;
        let (body, range) = (code.body(routine), graph.range(state.block));
        // Before the commitment a loop may have gone round any number of times. After it, this is the first round.
        let last = graph.predecessors(state.block).max().filter(|&last| last >= state.block && !state.is_committed);
        let repeated = last.map_or(&[][..], |last| &body[range.start..graph.range(last).end]);
        repeated.iter().for_each(|instruction| state.facts.forget(code, instruction.op, &mut self.numbering));
        body[range.clone()].iter().for_each(|instruction| state.facts.run(code, instruction.op, &mut self.numbering));
        repeated.len() + range.len()
    }

    fn follow(&mut self, from: &State, edge: usize, to: usize) -> Option<State> {
        let (paths, block) = (self.paths, from.block);
        let is_committed = from.is_committed || paths.commits(block, edge, to);
        if if is_committed { !paths.is_doomed[to] } else { to <= block } {
            return None;
        }
        let is_decisive = paths.graph.successors(block).any(|other| !paths.is_doomed[other]);
        let branch = from.branch.or_else(|| (is_committed && is_decisive).then(|| paths.graph.range(block).end - 1));
        let mut state = State { block: to, facts: from.facts.clone(), is_committed, branch };
        // Where the other outcome escapes, the caller must really be free to choose this one.
        let needs_choice = from.is_committed && is_decisive;
        self.assume_edge(&mut state.facts, block, edge, needs_choice).then_some(state)
    }

    fn assume_edge(&mut self, facts: &mut Facts, block: usize, edge: usize, needs_choice: bool) -> bool {
        let code = self.paths.code;
        let is_choice = |terms: &[Term]| !terms.iter().any(|term| matches!(term, Term::Numbered(_)));
        match self.paths.last_op(block) {
            Some(Op::If { op, left, right, .. }) => {
                let terms = [left, right].map(|operand| facts.term(code, operand, &mut self.numbering));
                (!needs_choice || is_choice(&terms) && !code[left].ty.is_real_floating())
                    && facts.assume(terms[0], terms[1], Outcomes::of(op, edge == 0), code[left].ty)
            }
            Some(Op::Switch { value, table }) => {
                let (term, ty) = (facts.term(code, value, &mut self.numbering), code[value].ty);
                let cases = &code.cases[code.switches[table as usize].cases.range()];
                let mut assume = |op, bound: ctyck_scope::Wide| {
                    facts.assume(term, Term::Constant(bound.get()), Outcomes::of(op, true), ty)
                };
                (!needs_choice || is_choice(&[term]))
                    && match cases.get(edge) {
                        Some(case) => {
                            assume(BinaryOp::GreaterEqual, case.first) && assume(BinaryOp::LessEqual, case.last)
                        }
                        None => {
                            cases.len() <= 256
                                && cases.iter().all(|it| it.first == it.last && assume(BinaryOp::NotEqual, it.first))
                        }
                    }
            }
            _ => true,
        }
    }
}
