//! States and lists that are done with, kept for their memory. A state is copied at each branch and given up at each
//! join, which would otherwise be most of the analyzer's allocations.

use super::{Cell, Fact, State};

/// Enough for the states that one block can send and receive.
const MAX_SPARES: usize = 64;

#[derive(Default)]
pub(crate) struct Spares {
    states: Vec<Box<State>>,
    /// They are empty.
    lists: Vec<Vec<Box<State>>>,
    pub(super) cells: Vec<Cell>,
    pub(super) facts: Vec<Fact>,
}

impl Spares {
    pub fn copy(&mut self, state: &State) -> Box<State> {
        let Some(mut copy) = self.states.pop() else { return Box::new(state.clone()) };
        let mut variables = std::mem::take(&mut copy.variables);
        let mut facts = std::mem::take(&mut copy.facts);
        let mut cells = std::mem::take(&mut copy.cells);
        variables.clone_from(&state.variables);
        facts.clone_from(&state.facts);
        cells.clone_from(&state.cells);
        *copy = State { variables, facts, cells, locks: state.locks.clone(), ..*state };
        copy
    }

    pub fn list(&mut self) -> Vec<Box<State>> {
        self.lists.pop().unwrap_or_default()
    }

    /// With the states that it still holds.
    pub fn add_list(&mut self, mut list: Vec<Box<State>>) {
        for state in list.drain(..) {
            self.add(state);
        }
        if self.lists.len() < MAX_SPARES {
            self.lists.push(list);
        }
    }

    pub fn add(&mut self, state: Box<State>) {
        if self.states.len() < MAX_SPARES {
            self.states.push(state);
        }
    }
}
