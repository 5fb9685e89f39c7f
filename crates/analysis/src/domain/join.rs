//! Joins two states into one that keeps only what holds in both.

use smallvec::SmallVec;

use super::arithmetic::MAX_DEPTH;
use super::{
    Cell, Contents, Definition, Domain, Fact, Fate, Flags, Lock, LockState, Range, Scalar, SiteId, State, Symbol,
    Traits, Value,
};

/// What a join has still to do once the joined state stands.
#[derive(Default)]
struct Losses {
    escaped: SmallVec<[Value; 8]>,
    disowned: SmallVec<[Value; 8]>,
    ranges: SmallVec<[(Symbol, Range); 8]>,
    forgotten: SmallVec<[Symbol; 4]>,
}

impl Domain {
    /// Whether the pointer is null, or would be read through one that is. Anything is true of what it points to.
    pub fn is_vacuous(&self, state: &State, mut symbol: Symbol) -> bool {
        loop {
            if state.fact(symbol).is_some_and(Fact::is_void) {
                return true;
            }
            let Definition::Loaded { address, .. } = self.symbols[symbol].definition else { return false };
            symbol = self.symbols.root(address.symbol);
        }
    }

    /// `if (p) free(p);` frees `p` on both paths, as far as anyone can tell. Saying so makes the two states alike.
    /// Returns the index of each state that it was said of, with the site of the release.
    pub fn share_vacuous_releases(&self, states: &mut [Box<State>]) -> Vec<(usize, SiteId)> {
        let all_facts = states.iter().flat_map(|state| &state.facts);
        let mut released = Vec::from_iter(all_facts.filter(|fact| fact.flags.contains(Flags::RELEASED)).copied());
        released.sort_by_key(|fact| fact.symbol);
        released.dedup_by_key(|fact| fact.symbol);
        let mut changes = Vec::new();
        for (index, state) in states.iter_mut().enumerate() {
            for fact in &released {
                if !state.flags(fact.symbol).contains(Flags::RELEASED) && self.is_vacuous(state, fact.symbol) {
                    let own = state.fact_mut(fact.symbol);
                    own.flags = own.flags.difference(Flags::TESTED | Flags::OWNED) | Flags::RELEASED;
                    own.origin = fact.origin;
                    own.resource.family = fact.resource.family;
                    changes.push((index, fact.origin));
                }
            }
        }
        changes
    }

    /// The result has the first state's node.
    pub fn join(&mut self, first: &mut State, second: &State) {
        let mut losses = Losses::default();
        let mut variables = std::mem::take(&mut first.variables);
        let mut others = second.variables.iter().peekable();
        variables.retain_mut(|(variable, value)| {
            while others.next_if(|(other, _)| other < variable).is_some() {}
            match others.next_if(|(other, _)| other == variable) {
                Some(&(_, other)) if other == *value => {}
                Some(&(_, other)) => *value = self.join_values([first, second], [*value, other], &mut losses),
                None => {
                    losses.escaped.push(*value);
                    return false;
                }
            }
            true
        });
        if variables.len() < second.variables.len() {
            let is_joined = |variable| variables.binary_search_by_key(&variable, |&(known, _)| known).is_ok();
            losses.escaped.extend(second.variables.iter().filter(|entry| !is_joined(entry.0)).map(|entry| entry.1));
        }
        first.variables = variables;
        if let Some(common) = first_difference(&first.cells, &second.cells) {
            let cells = self.join_cells(first, second, common, &mut losses);
            self.spares.cells = std::mem::replace(&mut first.cells, cells);
        }
        if let Some(common) = first_difference(&first.facts, &second.facts) {
            let facts = self.join_facts(first, second, common, &mut losses);
            self.spares.facts = std::mem::replace(&mut first.facts, facts);
        }
        if first.locks != second.locks {
            join_locks(&mut first.locks, &second.locks);
        }
        let time = self.time();
        for (version, &other) in first.versions.iter_mut().zip(&second.versions) {
            *version = if *version == other { other } else { time };
        }
        first.uses &= second.uses;
        first.dropped_at = first.dropped_at.or(second.dropped_at);
        first.may_have_leaked |= second.may_have_leaked;
        first.has_failed_allocation &= second.has_failed_allocation;

        for (symbol, range) in losses.ranges {
            first.fact_mut(symbol).range = range;
        }
        for value in losses.escaped {
            self.escape(first, value);
        }
        for value in losses.disowned {
            self.disown(first, value);
        }
        for root in losses.forgotten {
            if let Ok(index) = first.fact_index(root) {
                first.facts[index].version = time;
            } else if matches!(self.symbols[root].definition, Definition::Local(_)) {
                first.fact_mut(root).version = time;
            }
        }
    }

    fn join_values(&mut self, states: [&State; 2], [first, second]: [Value; 2], losses: &mut Losses) -> Value {
        if first == second {
            return first;
        }
        let first_range = self.range(states[0], first);
        let second_range = self.range(states[1], second);
        if first_range == second_range && first_range.constant().is_some() {
            let is_plain = matches!(self.symbols[first.symbol].definition, Definition::Zero | Definition::Null(_));
            return if is_plain { first } else { Value::constant(first_range.low) };
        }
        let root = self.symbols.root(first.symbol);
        if root == self.symbols.root(second.symbol) && self.is_pointer(root) {
            let may_be_null = self.may_have_missed(states[0], first) || self.may_have_missed(states[1], second);
            return self.somewhere_in(first, may_be_null);
        }
        let depth = self.symbols[first.symbol].depth.max(self.symbols[second.symbol].depth);
        let joined = if depth < MAX_DEPTH {
            self.symbols.value(Definition::Either { first, second, time: self.time() })
        } else {
            let unknown = self.unknown(Scalar::WIDE);
            self.symbols.add_alias(unknown.symbol, first.symbol);
            self.symbols.add_alias(unknown.symbol, second.symbol);
            unknown
        };
        losses.disowned.extend([first, second]);
        let range = first_range.union(second_range);
        if range != Range::ALL {
            losses.ranges.push((joined.symbol, range));
        }
        joined
    }

    /// Whether it is the result of a search that may have found nothing.
    pub(super) fn may_have_missed(&self, state: &State, pointer: Value) -> bool {
        self.symbols[pointer.symbol].definition.is_search_result() && self.range(state, pointer).contains(0)
    }

    pub fn is_pointer(&self, symbol: Symbol) -> bool {
        use Definition::*;
        match self.symbols[symbol].definition {
            Parameter { ty, .. } | Object { ty, .. } | Unknown { ty, .. } | Loaded { ty, .. } => ty.is_pointer(),
            Global(_) | Literal { .. } | Local(_) => true,
            _ => false,
        }
    }

    /// Cuts both lists at each other's borders, and joins piece by piece. The first `common` cells are equal.
    fn join_cells(&mut self, first: &State, second: &State, common: usize, losses: &mut Losses) -> Vec<Cell> {
        let mut joined = std::mem::take(&mut self.spares.cells);
        joined.clear();
        joined.extend_from_slice(&first.cells[..common]);
        let mut lists = [first, second].map(|state| state.cells[common..].iter().copied());
        let mut heads = [lists[0].next(), lists[1].next()];
        loop {
            if let [Some(first), Some(second)] = &heads
                && first == second
            {
                joined.push(*first);
                heads = [lists[0].next(), lists[1].next()];
                continue;
            }
            let position = |cell: Option<Cell>| cell.map_or((Symbol(u32::MAX), 0), |cell| (cell.base, cell.start));
            let side = if position(heads[0]) <= position(heads[1]) { 0 } else { 1 };
            let Some(cell) = heads[side] else { return joined };
            let other = heads[1 - side].filter(|other| other.base == cell.base && other.start < cell.end);
            let end = match other {
                Some(other) if other.start == cell.start => cell.end.min(other.end),
                Some(other) => other.start,
                None => cell.end,
            };
            let mut pieces = [None; 2];
            for (index, head) in heads.iter_mut().enumerate() {
                let Some(whole) = head.filter(|head| (head.base, head.start) == (cell.base, cell.start)) else {
                    continue;
                };
                let mut contents = whole.contents;
                if whole.end != end && matches!(contents, Contents::Scalar(_) | Contents::Text(_)) {
                    losses.escaped.extend(whole.value());
                    contents = Contents::Unknown(self.time());
                }
                pieces[index] = Some(contents);
                *head =
                    if whole.end == end { lists[index].next() } else { Some(Cell { start: end, contents, ..whole }) };
            }
            if let Some(contents) = self.join_contents([first, second], cell.base, pieces, losses) {
                let named_other = other.filter(|other| other.start == cell.start && other.key.is_named());
                let key = named_other.map_or(cell.key, |other| other.key);
                joined.push(Cell { end, key, contents, ..cell });
            }
        }
    }

    fn join_contents(
        &mut self,
        states: [&State; 2],
        base: Symbol,
        pieces: [Option<Contents>; 2],
        losses: &mut Losses,
    ) -> Option<Contents> {
        let as_value = |piece| match piece {
            Some(Contents::Scalar(value)) => Some(value),
            Some(Contents::Zero) => Some(Value::ZERO),
            _ => None,
        };
        match pieces {
            [first, second] if first == second => return first,
            [only, None] if self.is_vacuous(states[1], base) => return only,
            [None, only] if self.is_vacuous(states[0], base) => return only,
            _ => {}
        }
        if let [Some(first), Some(second)] = pieces.map(as_value) {
            return Some(Contents::Scalar(self.join_values(states, [first, second], losses)));
        }
        losses.escaped.extend(pieces.into_iter().filter_map(as_value));
        if self.symbols.has(base, Traits::OWN_OBJECT) {
            losses.forgotten.push(base);
            return None;
        }
        Some(Contents::Unknown(self.time()))
    }

    /// The first `common` facts are equal.
    fn join_facts(&mut self, first: &State, second: &State, common: usize, losses: &mut Losses) -> Vec<Fact> {
        let mut joined = std::mem::take(&mut self.spares.facts);
        joined.clear();
        joined.extend_from_slice(&first.facts[..common]);
        let mut lists = [first, second].map(|state| &state.facts[common..]);
        loop {
            let (symbol, facts) = match (lists[0].first(), lists[1].first()) {
                (None, None) => return joined,
                (Some(own), Some(other)) if own.symbol == other.symbol => (own.symbol, [Some(own), Some(other)]),
                (Some(own), Some(other)) if other.symbol < own.symbol => (other.symbol, [None, Some(other)]),
                (Some(own), _) => (own.symbol, [Some(own), None]),
                (None, Some(other)) => (other.symbol, [None, Some(other)]),
            };
            for (list, fact) in lists.iter_mut().zip(facts) {
                *list = &list[usize::from(fact.is_some())..];
            }
            match facts {
                [Some(first), Some(second)] if first == second => joined.push(*first),
                _ => joined.extend(self.join_fact([first, second], symbol, facts, losses)),
            }
        }
    }

    /// A wrapper asks for a byte or so when it is asked for none. Its caller has no right to that, so the size that was
    /// asked for stands for both.
    fn join_extents(&self, states: [&State; 2], symbol: Symbol, extents: [Option<Value>; 2]) -> Option<Value> {
        let stands_for_both = |own: usize| {
            let other = states[1 - own];
            let is_one_byte_at_most =
                extents[1 - own].and_then(Value::as_constant).is_some_and(|size| (0..=1).contains(&size));
            let is_nothing_there = extents[own].is_some_and(|extent| self.constant(other, extent) == Some(0));
            let is_more = extents[own].is_some_and(|extent| extent != Value::ZERO);
            self.is_vacuous(other, symbol) || is_more && (is_one_byte_at_most || is_nothing_there)
        };
        extents[(0..2).find(|&own| stands_for_both(own))?]
    }

    fn join_fact(
        &mut self,
        states: [&State; 2],
        symbol: Symbol,
        facts: [Option<&Fact>; 2],
        losses: &mut Losses,
    ) -> Option<Fact> {
        let blank = Fact::new(symbol);
        let [first, second] = facts.map(|fact| fact.unwrap_or(&blank));
        let either = first.flags | second.flags;
        let mut flags = first.flags & second.flags | either & Flags::SHARED;
        let mut joined = *first;
        let ownership = Flags::OWNED | Flags::RELEASED | Flags::MAY_FAIL;
        if !(first.flags ^ second.flags).intersection(ownership).is_empty() {
            if self.is_vacuous(states[0], symbol) {
                joined = *second;
                flags |= second.flags & ownership;
            } else if self.is_vacuous(states[1], symbol) {
                flags |= first.flags & ownership;
            }
        }
        let is_new_object = self.symbols[symbol].definition.is_new_object();
        if is_new_object && facts.contains(&None) {
            return None;
        }
        if either.contains(Flags::RELEASED) && !flags.contains(Flags::RELEASED) {
            self.symbols[symbol].fate |= Fate::KEPT;
            // Its contents may have been moved elsewhere.
            losses.disowned.push(Value::of(symbol));
        }
        if first.resource.extent != second.resource.extent {
            joined.resource.extent =
                self.join_extents(states, symbol, [first, second].map(|fact| fact.resource.extent));
        }
        let version = if first.version == second.version { first.version } else { self.time() };
        // Where the flag is lost, the range must say that the pointer is not null.
        let loses_dereference = !flags.contains(Flags::DEREFERENCED) && !self.symbols.has(symbol, Traits::INPUT);
        let [first_range, second_range] = [first, second].map(|fact| {
            if loses_dereference && fact.flags.contains(Flags::DEREFERENCED) {
                fact.range.intersection(Range::NONZERO).unwrap_or(fact.range)
            } else {
                fact.range
            }
        });
        let range = if first_range == second_range { first_range } else { first_range.union(second_range) };
        let says_nothing = flags.is_empty() && version == 0 && joined.resource.extent.is_none() && !is_new_object;
        if says_nothing && (range == Range::ALL || range == self.symbols[symbol].range) {
            return None;
        }
        Some(Fact { flags, version, range, ..joined })
    }
}

/// The length of the common start of two lists, or `None` if they are equal.
fn first_difference<T: PartialEq>(first: &[T], second: &[T]) -> Option<usize> {
    let common = first.iter().zip(second).take_while(|(own, other)| own == other).count();
    (common < first.len().max(second.len())).then_some(common)
}

pub(super) fn join_locks(first: &mut Vec<Lock>, second: &[Lock]) {
    let unknown = |lock: &Lock| Lock { state: LockState::Unknown, needs: LockState::Unknown, ..*lock };
    let only_in_second = second.iter().filter(|lock| first.iter().all(|known| known.address != lock.address));
    let added = Vec::from_iter(only_in_second.filter(|lock| !lock.is_balanced()).map(unknown));
    first.retain_mut(|lock| {
        let Some(other) = second.iter().find(|other| other.address == lock.address) else {
            let is_balanced = lock.is_balanced();
            *lock = unknown(lock);
            return !is_balanced;
        };
        if lock.state != other.state {
            lock.state = LockState::Unknown;
        }
        if lock.needs != other.needs {
            lock.needs = LockState::Unknown;
        }
        lock.is_certain &= other.is_certain;
        lock.is_need_certain &= other.is_need_certain;
        true
    });
    first.extend(added);
}
