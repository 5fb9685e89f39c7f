//! The edges after which one cell is sure to be read without a value.
//!
//! Most paths of a graph cannot be taken, for reasons that no compiler can see. So a path alone proves nothing: there
//! must be an edge that *commits*. It is only ever taken without a value, and after it the read is certain. A read is
//! certain if it follows whatever the tests on the way give, except that the function's callers may choose the outcome
//! of a test of a parameter.

use ctyck_ir::{Code, Graph, Op, Operand, Routine};
use ctyck_scope::{Linkage, SymbolFlags};

use super::events::Action;

/// What one block does to the cell.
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
    /// Some path into the block has written the cell.
    may_be_set: Vec<bool>,
    /// From the block's start, the read is certain.
    pub must_read: Vec<bool>,
    /// The parameters whose values the callers are free to choose.
    inputs: Vec<Operand>,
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

impl<'p> Paths<'p> {
    pub fn new(
        code: &'p Code,
        routine: &'p Routine,
        graph: &'p Graph,
        effects: Vec<Effect>,
        may_be_set: Vec<bool>,
    ) -> Paths<'p> {
        let must_read = vec![false; graph.block_count()];
        let mut paths = Paths { code, routine, graph, effects, may_be_set, must_read, inputs: inputs(code, routine) };
        paths.find_certain_reads();
        paths
    }

    pub fn last_op(&self, block: usize) -> Option<Op> {
        self.code.body(self.routine)[self.graph.range(block)].last().map(|instruction| instruction.op)
    }

    /// Whether the block ends with a test of a parameter.
    fn is_chosen_by_caller(&self, block: usize) -> bool {
        match self.last_op(block) {
            Some(Op::If { left, right, .. }) => self.inputs.contains(&left) || self.inputs.contains(&right),
            Some(Op::Switch { value, .. }) => self.inputs.contains(&value),
            _ => false,
        }
    }

    fn find_certain_reads(&mut self) {
        let count = self.graph.block_count();
        let mut edges_to_read = vec![0; count];
        let mut pending = Vec::from_iter((0..count).filter(|&block| self.effects[block].read.is_some()));
        while let Some(block) = pending.pop() {
            if self.must_read[block] {
                continue;
            }
            self.must_read[block] = true;
            for source in self.graph.predecessors(block).filter(|&source| self.effects[source].last.is_none()) {
                edges_to_read[source] += 1;
                if edges_to_read[source] == self.graph.successors(source).len() || self.is_chosen_by_caller(source) {
                    pending.push(source);
                }
            }
        }
    }

    /// Whether the entry or any edge commits.
    pub fn can_commit(&self) -> bool {
        let commits = |from| self.graph.successors(from).enumerate().any(|(edge, to)| self.commits(from, edge, to));
        self.must_read[0] || (0..self.graph.block_count()).any(commits)
    }

    pub fn commits(&self, from: usize, edge: usize, to: usize) -> bool {
        let is_unset = match self.effects[from].last {
            Some(last) => last == Action::Declare,
            None => !self.may_be_set[from],
        };
        if !is_unset || !self.must_read[to] {
            return false;
        }
        let edge_count = self.graph.successors(from).len();
        match self.last_op(from) {
            // The cases may be all that can happen.
            Some(Op::Switch { table, .. }) if edge + 1 == edge_count => {
                self.code.switches[table as usize].has_default || self.is_chosen_by_caller(from)
            }
            Some(Op::Asm(_)) => edge_count == 1,
            Some(_) => true,
            // So may the targets of a computed jump.
            None => false,
        }
    }
}
