//! How sure it is that one slot is read without a value.
//!
//! Most paths of a graph cannot be taken, for reasons that no compiler can see. So a path alone proves nothing: there
//! must be an edge that is only ever taken without a value, and after which the read is *certain*. It is certain if it
//! follows whatever the tests on the way give, except that the function's callers may choose the outcome of a test of
//! a parameter.

use ctyck_lower::{Code, Op, Operand, Routine};
use ctyck_scope::{Linkage, SymbolFlags};

use super::events::{Action, Event};
use super::path::Search;
use crate::graph::Graph;

pub(super) enum Verdict {
    Silent,
    Always { read: usize },
    Sometimes { read: usize, branch: usize },
}

/// What one block does to the slot.
#[derive(Clone, Copy, Default)]
pub(super) struct Effect {
    /// A read before the block's first write or declaration.
    pub read: Option<u32>,
    /// Its last write or declaration.
    pub last: Option<Action>,
}

pub(super) struct Paths<'p> {
    pub code: &'p Code,
    pub routine: &'p Routine,
    pub graph: &'p Graph,
    pub effects: Vec<Effect>,
    /// Some path into the block has written the slot.
    may_be_set: Vec<bool>,
    /// From the block's start, the read is certain.
    pub is_doomed: Vec<bool>,
    /// The parameters that the function never changes, if it can be called from other files.
    pub inputs: Vec<Operand>,
}

pub(super) fn judge(
    code: &Code,
    routine: &Routine,
    graph: &Graph,
    events: &[Event],
    is_exact: bool,
    budget: &mut usize,
) -> Verdict {
    let mut effects = vec![Effect::default(); graph.len()];
    for event in events {
        let effect = &mut effects[event.block as usize];
        match (event.action, effect.last) {
            (Action::Read, Some(Action::Declare)) => return Verdict::Always { read: event.at as usize },
            (Action::Read, None) => effect.read = effect.read.or(Some(event.at)),
            (Action::Read, _) => {}
            (action, _) => effect.last = Some(action),
        }
    }
    let after = |action| {
        let blocks = (0..graph.len()).filter(|&block| effects[block].last == Some(action));
        Vec::from_iter(blocks.flat_map(|block| graph.successors(block)))
    };
    let is_open = |block: usize| effects[block].last.is_none();
    let may_be_set = graph.reach(after(Action::Write), is_open);
    let may_be_unset = graph.reach(after(Action::Declare).into_iter().chain([0]), is_open);
    let always = (0..graph.len()).filter(|&it| may_be_unset[it] && !may_be_set[it]).find_map(|it| effects[it].read);
    match always {
        Some(read) => Verdict::Always { read: read as usize },
        None if is_exact => {
            let inputs = inputs(code, routine);
            let mut paths = Paths { code, routine, graph, effects, may_be_set, is_doomed: Vec::new(), inputs };
            paths.find_doomed();
            let can_commit =
                |block| graph.successors(block).enumerate().any(|(edge, to)| paths.commits(block, edge, to));
            match paths.is_doomed[0] || (0..graph.len()).any(can_commit) {
                true => Search::new(&paths).run(budget),
                false => Verdict::Silent,
            }
        }
        None => Verdict::Silent,
    }
}

/// The callers of a static function are all known, and may keep its parameters in step.
fn inputs(code: &Code, routine: &Routine) -> Vec<Operand> {
    if routine.symbol.linkage() != Linkage::External || code.routines.len() > 1 {
        return Vec::new();
    }
    let is_free = |&parameter: &Operand| {
        let value = code[parameter];
        !value.ty.is_enum() && value.symbol().is_some_and(|symbol| !symbol.is(SymbolFlags::ADDRESS_TAKEN))
    };
    code.parameters_of(routine).iter().copied().filter(is_free).collect()
}

impl Paths<'_> {
    pub fn last_op(&self, block: usize) -> Option<Op> {
        self.code.body(self.routine)[self.graph.range(block)].last().map(|instruction| instruction.op)
    }

    /// Whether the block ends with a test of a parameter.
    pub fn is_chosen_by_caller(&self, block: usize) -> bool {
        match self.last_op(block) {
            Some(Op::If { left, right, .. }) => self.inputs.contains(&left) || self.inputs.contains(&right),
            Some(Op::Switch { value, .. }) => self.inputs.contains(&value),
            _ => false,
        }
    }

    fn find_doomed(&mut self) {
        let mut is_doomed = vec![false; self.graph.len()];
        let mut doomed_edges = vec![0; self.graph.len()];
        let mut pending = Vec::from_iter((0..self.graph.len()).filter(|&block| self.effects[block].read.is_some()));
        while let Some(block) = pending.pop() {
            if std::mem::replace(&mut is_doomed[block], true) {
                continue;
            }
            for source in self.graph.predecessors(block).filter(|&source| self.effects[source].last.is_none()) {
                doomed_edges[source] += 1;
                if doomed_edges[source] == self.graph.successors(source).len() || self.is_chosen_by_caller(source) {
                    pending.push(source);
                }
            }
        }
        self.is_doomed = is_doomed;
    }

    /// Whether the edge is only ever taken without a value, and makes the read certain.
    pub fn commits(&self, from: usize, edge: usize, to: usize) -> bool {
        let is_unset = self.effects[from].last.map_or(!self.may_be_set[from], |last| last == Action::Declare);
        is_unset
            && self.is_doomed[to]
            && match self.last_op(from) {
                // The cases may be all that can happen.
                Some(Op::Switch { table, .. }) if edge + 1 == self.graph.successors(from).len() => {
                    self.code.switches[table as usize].has_default || self.is_chosen_by_caller(from)
                }
                Some(Op::Asm(_)) => self.graph.successors(from).len() == 1,
                Some(_) => true,
                // So may the targets of a computed jump.
                None => false,
            }
    }
}
