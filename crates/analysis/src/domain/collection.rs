//! Removes from a state what the program can no longer reach. An owned resource among that has leaked.

use ctyck_ir::Operand;

use super::{Cell, Definition, Domain, Family, Fate, Flags, LockState, SiteId, State, Symbol, Traits, Value};

/// Past this many facts, what was only assumed about the inputs is dropped.
const MAX_FACTS: usize = 48;

pub(crate) struct Leak {
    pub family: Family,
    pub origin: SiteId,
}

/// Of a local in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Liveness {
    Live,
    /// It is not named again. What it owns is lost only when its scope ends.
    Dormant,
    Dead,
}

/// A set of symbols that is emptied in constant time.
#[derive(Default)]
pub(super) struct Marks {
    rounds: Vec<u32>,
    round: u32,
    pending: Vec<Symbol>,
}

impl Marks {
    #[inline]
    fn reset(&mut self, symbol_count: usize) {
        self.round += 1;
        if self.rounds.len() < symbol_count {
            self.rounds.resize(symbol_count * 2, 0);
        }
    }

    #[inline]
    fn add(&mut self, symbol: Symbol) {
        if symbol != Symbol::NONE && !self.contains(symbol) {
            self.rounds[symbol.0 as usize] = self.round;
            self.pending.push(symbol);
        }
    }

    #[inline]
    fn contains(&self, symbol: Symbol) -> bool {
        self.rounds[symbol.0 as usize] == self.round
    }
}

impl Domain {
    /// The state's variables are all live.
    pub fn collect(&mut self, state: &mut State, liveness: impl Fn(Operand) -> Liveness, leaks: &mut Vec<Leak>) {
        state
            .locks
            .retain(|lock| lock.state != LockState::Unknown || self.symbols.has(lock.address.symbol, Traits::INPUT));
        let is_crowded = state.facts.len() > MAX_FACTS;
        self.mark_reachable(state, is_crowded, &liveness);
        let mut index = 0;
        while let Some(cell) = state.cells.get(index) {
            if self.is_nameable(state, cell.base, &liveness) {
                index += 1;
                continue;
            }
            let cell = state.cells.remove(index);
            // An object that others can reach lives on, with all that it holds.
            let lives_on = !self.is_private(state, cell.base) && !state.flags(cell.base).contains(Flags::OWNED);
            if lives_on && let Some(value) = cell.value() {
                self.escape(state, value);
            }
        }
        let mut facts = std::mem::take(&mut state.facts);
        facts.retain(|fact| {
            let entry = &self.symbols[fact.symbol];
            if entry.traits.contains(Traits::INPUT) {
                let is_dispensable = entry.depth > 0 && fact.version == 0 && !fact.flags.contains(Flags::RELEASED);
                return !is_crowded || !is_dispensable || self.marks.contains(fact.symbol);
            }
            if self.is_nameable(state, fact.symbol, &liveness) {
                return true;
            }
            if let Some(family) = fact.resource.family
                && fact.flags.contains(Flags::OWNED)
                && !fact.is_void()
            {
                leaks.push(Leak { family, origin: fact.origin });
            }
            false
        });
        state.facts = facts;
    }

    fn mark_reachable(&mut self, state: &State, is_crowded: bool, liveness: &impl Fn(Operand) -> Liveness) {
        let symbols = &self.symbols;
        self.marks.reset(symbols.count());
        // An input can always be named, so its mark matters only where facts are to be dropped.
        let add = |marks: &mut Marks, symbol: Symbol| {
            if is_crowded || !symbols.has(symbol, Traits::INPUT) {
                marks.add(symbol);
            }
        };
        for &(_, value) in &state.variables {
            add(&mut self.marks, value.symbol);
        }
        for lock in &state.locks {
            add(&mut self.marks, lock.address.symbol);
        }
        for cell in &state.cells {
            let entry = &symbols[cell.base];
            if entry.traits.contains(Traits::INPUT) {
                add(&mut self.marks, cell.base);
                add(&mut self.marks, cell.value().map_or(Symbol::NONE, |value| value.symbol));
                continue;
            }
            let Definition::Local(operand) = entry.definition else { continue };
            let is_root = match liveness(operand) {
                Liveness::Live => true,
                Liveness::Dormant => {
                    cell.value().is_some_and(|value| state.flags(symbols.root(value.symbol)).contains(Flags::OWNED))
                }
                Liveness::Dead => false,
            };
            if is_root {
                self.marks.add(cell.base);
            }
        }
        while let Some(symbol) = self.marks.pending.pop() {
            let definition = &symbols[symbol].definition;
            let held = match definition {
                Definition::Loaded { .. } | Definition::Length { .. } | Definition::Either { .. } => [Symbol::NONE; 2],
                _ => definition.operands(),
            };
            for operand in held {
                add(&mut self.marks, operand);
            }
            if symbols.has(symbol, Traits::INPUT) {
                continue;
            }
            for value in state.cells[self.cells_of(state, symbol)].iter().filter_map(Cell::value) {
                add(&mut self.marks, value.symbol);
            }
        }
    }

    /// Whether the program holds the value, or can compute it again.
    #[inline]
    fn is_nameable(&self, state: &State, symbol: Symbol, liveness: &impl Fn(Operand) -> Liveness) -> bool {
        self.marks.contains(symbol)
            || self.symbols.has(symbol, Traits::INPUT)
            || self.is_computable(state, symbol, liveness)
    }

    fn is_computable(&self, state: &State, symbol: Symbol, liveness: &impl Fn(Operand) -> Liveness) -> bool {
        match self.symbols[symbol].definition {
            Definition::Local(operand) => liveness(operand) == Liveness::Live,
            Definition::Loaded { address, key, version, .. } => {
                let root = self.symbols.root(address.symbol);
                let may_be_private = self.symbols.has(root, Traits::OWN_OBJECT);
                (may_be_private || state.versions[key.class()] <= version)
                    && self.is_nameable(state, address.symbol, liveness)
            }
            Definition::Unknown { .. } | Definition::Object { .. } | Definition::Inside { .. } => false,
            Definition::Either { .. } | Definition::Stale(_) => false,
            definition => definition.operands().into_iter().all(|operand| self.is_nameable(state, operand, liveness)),
        }
    }

    /// The object is gone, and so is each pointer that only it held.
    pub fn release(&mut self, state: &mut State, root: Symbol, family: Family, origin: SiteId) {
        if !self.is_private(state, root) && !state.flags(root).contains(Flags::OWNED) {
            self.escape_contents(state, root);
        }
        state.cells.drain(self.cells_of(state, root));
        if !self.symbols.has(root, Traits::INPUT) && !self.symbols.has(root, Traits::OBJECT) {
            self.escape(state, Value::of(root));
        } else if matches!(self.symbols[root].definition, Definition::Binary { .. } | Definition::Converted { .. }) {
            self.symbols[root].fate |= Fate::KEPT;
        }
        let time = self.time();
        let is_object = self.symbols.has(root, Traits::OBJECT);
        let fact = state.fact_mut(root);
        fact.flags = fact.flags.difference(Flags::OWNED) | Flags::RELEASED;
        fact.origin = origin;
        fact.resource.family = Some(family);
        if is_object {
            fact.version = time;
        }
    }
}
