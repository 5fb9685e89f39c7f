//! The state at the top of a loop that stands for every round after the first.
//!
//! What the first round changed gets a new symbol, with a guess: a counter keeps growing, or a pointer stays in its
//! object. The body is then run from that state. If the state that comes back breaks a guess, or changes something
//! more, that is given up too, and the body is run again.

use ctyck_ir::Operand;

use super::join::join_locks;
use super::{Contents, Domain, Fate, Flags, Range, Scalar, State, Symbol, Traits, Value};

pub(crate) struct Widening {
    pub state: Box<State>,
    time: u32,
    guesses: Vec<(Operand, Guess)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Guess {
    AtLeast(i64),
    AtMost(i64),
    Within(Symbol),
    Anything,
}

impl Widening {
    /// Whether the variable has a symbol of its own for this loop.
    pub fn varies(&self, variable: Operand) -> bool {
        self.guesses.iter().any(|&(known, _)| known == variable)
    }

    pub fn is_varying_symbol(&self, symbol: Symbol) -> bool {
        self.guesses.iter().any(|&(variable, _)| self.state.variable(variable).is_some_and(|it| it.symbol == symbol))
    }
}

impl Domain {
    /// `before` is the state at the top of a round, and `after` that at its end.
    pub fn widen(&mut self, before: &State, after: Box<State>, type_of: impl Fn(Operand) -> Scalar) -> Widening {
        let time = self.time();
        let mut state = after;
        let mut guesses = Vec::new();
        for index in 0..state.variables.len() {
            let (variable, value) = state.variables[index];
            let old = before.variable(variable);
            if old == Some(value) {
                continue;
            }
            let ty = type_of(variable);
            let guess = old.map_or(Guess::Anything, |old| self.guess(&state, old, value, ty));
            state.variables[index].1 = self.generalize(&mut state, value, guess, ty);
            guesses.push((variable, guess));
        }
        self.forget_changed_cells(&mut state, before, time);
        for (version, &old) in state.versions.iter_mut().zip(&before.versions) {
            *version = if *version == old { old } else { time };
        }
        for fact in &mut state.facts {
            if fact.version != before.fact(fact.symbol).map_or(0, |old| old.version) {
                fact.version = time;
            }
        }
        Widening { state, time, guesses }
    }

    fn guess(&self, state: &State, old: Value, new: Value, ty: Scalar) -> Guess {
        let root = self.symbols.root(new.symbol);
        if ty.is_pointer() {
            let stays_within = root == self.symbols.root(old.symbol) && self.is_pointer(root);
            return if stays_within && !self.may_have_missed(state, new) {
                Guess::Within(root)
            } else {
                Guess::Anything
            };
        }
        let range = self.range(state, new);
        let may_be_negative = ty.range().low < 0 && !ty.is_wide_unsigned();
        if old.symbol != new.symbol {
            Guess::Anything
        } else if new.offset > old.offset && range.low >= 0 {
            Guess::AtLeast(range.low)
        } else if new.offset < old.offset && may_be_negative {
            Guess::AtMost(range.high)
        } else {
            Guess::Anything
        }
    }

    fn generalize(&mut self, state: &mut State, value: Value, guess: Guess, ty: Scalar) -> Value {
        match guess {
            Guess::AtLeast(low) => self.unknown_in(state, ty, Range::between(low, i64::MAX)),
            Guess::AtMost(high) => self.unknown_in(state, ty, Range::between(i64::MIN, high)),
            Guess::Within(_) => self.somewhere_in(value, false),
            Guess::Anything => {
                let unknown = self.unknown(ty);
                self.symbols.add_alias(unknown.symbol, value.symbol);
                self.disown(state, value);
                unknown
            }
        }
    }

    /// Returns whether any cell knew something that the other state does not.
    fn forget_changed_cells(&mut self, state: &mut State, other: &State, time: u32) -> bool {
        let mut has_changed = false;
        for index in 0..state.cells.len() {
            let cell = state.cells[index];
            let is_same = other.cells[other.cells_within(cell.base, cell.start, cell.end)] == [cell];
            if !is_same && cell.contents != Contents::Unknown(time) {
                has_changed |= !matches!(cell.contents, Contents::Unknown(_));
                state.cells[index].contents = Contents::Unknown(time);
                self.escape(state, cell.value().unwrap_or(Value::ZERO));
            }
        }
        has_changed
    }

    /// Makes the widened state stand for `after` too. Returns `false` if it did so already.
    pub fn widen_further(
        &mut self,
        widening: &mut Widening,
        after: &State,
        type_of: impl Fn(Operand) -> Scalar,
    ) -> bool {
        let Widening { state, time, guesses } = widening;
        let ownership = |state: &State| {
            let flags = state.facts.iter().map(|fact| (fact.symbol, fact.flags & (Flags::OWNED | Flags::SHARED)));
            Vec::from_iter(flags.filter(|(_, flags)| !flags.is_empty()))
        };
        let ownership_before = ownership(state);
        let mut has_changed = false;
        for index in 0..state.variables.len() {
            let (variable, value) = state.variables[index];
            let Some(new) = after.variable(variable).filter(|&new| new != value) else { continue };
            let guess = guesses.iter().position(|&(known, _)| known == variable);
            let mut general = value;
            if !guess.is_some_and(|guess| self.bears_out(after, new, guesses[guess].1)) {
                general = self.generalize(state, value, Guess::Anything, type_of(variable));
                state.variables[index].1 = general;
                guesses.retain(|&(known, _)| known != variable);
                guesses.push((variable, Guess::Anything));
                has_changed = true;
            }
            if self.symbols.root(general.symbol) != self.symbols.root(new.symbol) {
                self.symbols.add_alias(general.symbol, new.symbol);
                self.disown_if_known(state, new);
            }
        }
        has_changed |= self.forget_changed_cells(state, after, *time);
        for cell in &after.cells {
            let own = &state.cells[state.cells_within(cell.base, cell.start, cell.end)];
            if own == [*cell] {
                continue;
            }
            if !own.iter().any(|own| own.start <= cell.start && cell.end <= own.end) {
                self.symbols[cell.base].fate |= Fate::TOUCHED;
            }
            if let Some(value) = cell.value() {
                self.symbols[value.symbol].fate |= Fate::KEPT;
                self.disown_if_known(state, value);
            }
        }
        self.follow_ownership(state, after);
        for (version, &new) in state.versions.iter_mut().zip(&after.versions) {
            if *version != new && *version != *time {
                *version = *time;
                has_changed = true;
            }
        }
        let lock_states =
            |state: &State| Vec::from_iter(state.locks.iter().filter(|lock| lock.is_telling()).map(|lock| lock.state));
        let locks_before = lock_states(state);
        join_locks(&mut state.locks, &after.locks);
        has_changed || lock_states(state) != locks_before || ownership(state) != ownership_before
    }

    fn bears_out(&self, state: &State, value: Value, guess: Guess) -> bool {
        match guess {
            Guess::AtLeast(low) => self.range(state, value).low >= low,
            Guess::AtMost(high) => self.range(state, value).high <= high,
            Guess::Within(root) => self.symbols.root(value.symbol) == root && !self.may_have_missed(state, value),
            Guess::Anything => true,
        }
    }

    /// What the round itself made does not exist at the top of the loop.
    fn disown_if_known(&mut self, state: &mut State, value: Value) {
        let root = self.symbols.root(value.symbol);
        let is_new_object = self.symbols[root].definition.is_new_object();
        if self.symbols.has(root, Traits::OBJECT) && (!is_new_object || state.fact(root).is_some()) {
            self.disown(state, value);
        }
    }

    fn follow_ownership(&mut self, state: &mut State, after: &State) {
        let owned =
            Vec::from_iter(state.facts.iter().filter(|fact| fact.flags.contains(Flags::OWNED)).map(|it| it.symbol));
        for symbol in owned {
            if !after.flags(symbol).contains(Flags::OWNED) && !self.is_vacuous(after, symbol) {
                self.disown(state, Value::of(symbol));
            }
        }
        for fact in &after.facts {
            let news = fact.flags.difference(state.flags(fact.symbol));
            if news.contains(Flags::RELEASED) {
                self.symbols[fact.symbol].fate |= Fate::KEPT;
            }
            if news.contains(Flags::SHARED) {
                self.disown_if_known(state, Value::of(fact.symbol));
            }
        }
    }
}
