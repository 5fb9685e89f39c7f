//! The states that return, and how they become a few cases.

use ctyck_ir::Operand;
use ctyck_ir::dataflow::OutOfBudget;

use super::{Engine, Focus};
use crate::domain::{
    Cell, Contents, Definition, Fact, Family, Flags, Likeness, Liveness, Range, Stamp, State, Symbol, Traits, Value,
};
use crate::fault::{FaultKind, Loss};

const MAX_CASES: usize = 4;

/// The one variable of a state that has returned.
fn result_variable() -> Operand {
    Operand::from_index(0)
}

pub(super) fn result_of(state: &State) -> Option<Value> {
    state.variable(result_variable())
}

impl Engine<'_, '_> {
    pub(super) fn exit(&mut self, mut state: Box<State>, operand: Option<Operand>) {
        let result = operand.map(|operand| self.returned_value(&mut state, operand));
        self.check_locks_at_exit(&mut state, result);
        // Something overwritten earlier in this block was lost there, and not by the return.
        if state.dropped_at.is_some() {
            state.variables.extend(result.map(|result| (Operand::from_index(self.body.slots.len()), result)));
            self.collect(&mut state, |_| Liveness::Live, Loss::Unused);
        }
        state.variables.clear();
        state.variables.extend(result.map(|result| (result_variable(), result)));
        self.collect(&mut state, |_| Liveness::Dead, Loss::Return);
        self.trail.end(state.node, true);
        if !self.is_probing() {
            self.exits.push(state);
        }
    }

    fn returned_value(&mut self, state: &mut State, operand: Operand) -> Value {
        self.focus = Focus::Operand(operand);
        let value = self.read(state, operand);
        let Some(ty) = self.body.slot(operand).scalar else {
            return self.copy_of_aggregate(state, operand, value);
        };
        if let Some(object) = self.frame_object(state, value).filter(|_| ty.is_pointer()) {
            let variable = if let Definition::Local(variable) = self.domain.symbols[object].definition {
                Some(variable)
            } else {
                None
            };
            self.fault(state, FaultKind::StaleResult(variable), None);
            return self.domain.unknown(ty);
        }
        if ty.is_pointer() {
            self.check_result(state, value);
        }
        self.domain.constant(state, value).map_or(value, Value::constant)
    }

    pub(super) fn merge_exits(&mut self) -> Result<Vec<Box<State>>, OutOfBudget> {
        let mut states = std::mem::take(&mut self.exits);
        if states.len() <= 1 {
            return Ok(states);
        }
        for state in &mut states {
            self.number_objects(state);
        }
        self.absorb_failed_allocations(&mut states);
        // The case in which a function frees nothing because it was passed null is best joined with the other.
        let releases = states.iter().any(|state| state.has_any(Flags::RELEASED));
        let finest = if self.is_small && !releases { Likeness::Effects } else { Likeness::Constants };
        self.merge(&mut states, finest, MAX_CASES)?;
        Ok(states)
    }

    /// Names the new objects by the order in which a caller would come to them, so that two ways of returning a new
    /// block are alike.
    fn number_objects(&mut self, state: &mut State) {
        let objects = self.reachable_new_objects(state);
        if objects.is_empty() {
            return;
        }
        let symbols = &mut self.domain.symbols;
        let mut rename = |symbol: Symbol| {
            let root = symbols.root(symbol);
            let Some(number) = objects.iter().position(|&object| object == root) else { return symbol };
            let Definition::Object { ty, .. } = symbols[root].definition else { return symbol };
            let base = symbols.intern(Definition::Object { stamp: Stamp { time: 0, serial: number as u32 }, ty });
            symbols[base].has_had_cells |= symbols[root].has_had_cells;
            let may_be_null = symbols[symbol].definition.is_search_result();
            let stamp = Stamp { time: 0, serial: symbol.0 };
            if symbol == root { base } else { symbols.intern(Definition::Inside { base, stamp, may_be_null }) }
        };
        for (_, value) in &mut state.variables {
            value.symbol = rename(value.symbol);
        }
        for cell in &mut state.cells {
            cell.base = rename(cell.base);
            if let Contents::Scalar(value) = &mut cell.contents {
                value.symbol = rename(value.symbol);
            }
        }
        for fact in &mut state.facts {
            fact.symbol = rename(fact.symbol);
        }
        state.cells.sort_by_key(|cell| (cell.base, cell.start));
        state.facts.sort_by_key(|fact| fact.symbol);
    }

    /// Breadth first, from the result and from what the inputs hold.
    fn reachable_new_objects(&self, state: &State) -> Vec<Symbol> {
        let symbols = &self.domain.symbols;
        let of_inputs = state.cells.iter().filter(|cell| symbols.has(cell.base, Traits::INPUT));
        let mut values = Vec::from_iter(result_of(state).into_iter().chain(of_inputs.filter_map(Cell::value)));
        let mut objects = Vec::new();
        let mut next = 0;
        while let Some(value) = values.get(next) {
            next += 1;
            let root = symbols.root(value.symbol);
            if symbols[root].definition.is_new_object() && !objects.contains(&root) {
                objects.push(root);
                values.extend(state.cells[self.domain.cells_of(state, root)].iter().filter_map(Cell::value));
            }
        }
        objects
    }

    /// A function that returns a new block, or null if it got none, is then what `malloc` is: one case that may fail.
    fn absorb_failed_allocations(&mut self, states: &mut Vec<Box<State>>) {
        let owned_result = |state: &State| {
            let root = self.domain.symbols.root(result_of(state)?.symbol);
            state.fact(root).filter(|fact| fact.flags.contains(Flags::OWNED)).copied()
        };
        let Some(returned) = states.iter().find_map(|state| owned_result(state)) else { return };
        let failure = if returned.resource.family == Some(Family::Descriptor) { -1 } else { 0 };
        if states.iter().flat_map(|state| &state.facts).any(Fact::is_released_resource) {
            return;
        }
        let count = states.len();
        states.retain(|state| !state.has_failed_allocation || result_of(state) != Some(Value::constant(failure)));
        if states.len() == count {
            return;
        }
        for state in states {
            if let Some(returned) = owned_result(state) {
                let fact = state.fact_mut(returned.symbol);
                fact.flags = fact.flags.difference(Flags::DEREFERENCED) | Flags::MAY_FAIL;
                fact.range = fact.range.union(Range::only(failure));
            }
        }
    }
}
