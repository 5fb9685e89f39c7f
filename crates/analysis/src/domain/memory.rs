//! Loads and stores, and who can reach an object.
//!
//! An object is *private* while only this call can reach it: a local, or a new block. Nothing but a store through its
//! own address changes it. All other memory is *shared*, and a store or a call makes the analysis forget what may have
//! changed with it.

use std::ops::Range as Indices;

use smallvec::SmallVec;

use super::arithmetic::MAX_DEPTH;
use super::{AccessKey, Cell, Contents, Definition, Domain, Fate, Flags, Scalar, State, Symbol, Traits, Value};

/// With more cells than this, an object is forgotten as a whole rather than given another.
const MAX_CELLS: usize = 160;
/// The same for a shared object, of which the next unknown call leaves little, and a summary keeps no more.
const MAX_CELLS_FOR_SHARED: usize = 48;

/// The cell offsets of `size` bytes at an address.
fn span(address: Value, size: i64) -> Option<(i32, i32)> {
    let start = i32::try_from(address.offset).ok()?;
    Some((start, start.saturating_add(i32::try_from(size).unwrap_or(i32::MAX))))
}

impl Domain {
    #[inline]
    pub fn cells_of(&self, state: &State, root: Symbol) -> Indices<usize> {
        self.cells_within(state, root, i32::MIN, i32::MAX)
    }

    /// Those that overlap the bytes. Most symbols never have any, which saves the search.
    #[inline]
    fn cells_within(&self, state: &State, root: Symbol, start: i32, end: i32) -> Indices<usize> {
        if self.symbols[root].has_had_cells { state.cells_within(root, start, end) } else { 0..0 }
    }

    #[inline]
    pub fn is_private(&self, state: &State, root: Symbol) -> bool {
        match self.symbols[root].definition {
            Definition::Local(_) => !state.flags(root).contains(Flags::SHARED),
            Definition::Object { .. } => state.fact(root).is_some_and(|fact| !fact.flags.contains(Flags::SHARED)),
            _ => false,
        }
    }

    /// Whether the caller can name it, and may own it.
    #[inline]
    pub fn is_callers(&self, root: Symbol) -> bool {
        self.symbols.has(root, Traits::INPUT | Traits::FROM_PARAMETER)
    }

    #[inline]
    pub fn is_owned(&self, state: &State, value: Value) -> bool {
        self.symbols.has(value.symbol, Traits::CARRIES_OBJECT)
            && state.flags(self.symbols.root(value.symbol)).contains(Flags::OWNED)
    }

    /// The value goes where the analysis cannot follow it.
    #[inline]
    pub fn escape(&mut self, state: &mut State, value: Value) {
        if value.symbol != Symbol::NONE {
            self.publish(state, value.symbol, Flags::OWNED, Fate::KEPT);
        }
    }

    /// As [`Domain::escape`], for a value whose further fate reaches the inputs by another way.
    #[inline]
    pub fn disown(&mut self, state: &mut State, value: Value) {
        if self.symbols.has(value.symbol, Traits::CARRIES_OBJECT) {
            self.publish(state, value.symbol, Flags::OWNED, Fate::empty());
        }
    }

    /// Makes shared all the objects that a value leads to, and takes the `lost` flags from them.
    fn publish(&mut self, state: &mut State, symbol: Symbol, lost: Flags, fate: Fate) {
        self.symbols[symbol].fate |= fate;
        if !self.symbols.has(symbol, Traits::CARRIES_OBJECT) {
            return;
        }
        let mut pending = SmallVec::<[Symbol; 8]>::from_slice(&[symbol]);
        while let Some(symbol) = pending.pop() {
            let entry = &self.symbols[symbol];
            if !entry.traits.contains(Traits::CARRIES_OBJECT) {
                continue;
            }
            if !entry.traits.contains(Traits::OBJECT) {
                pending.extend(entry.definition.carried());
                continue;
            }
            let fact = state.fact_mut(symbol);
            let before = fact.flags;
            fact.flags = before.difference(lost) | Flags::SHARED;
            if fact.flags == before {
                continue;
            }
            for value in state.cells[self.cells_of(state, symbol)].iter().filter_map(Cell::value) {
                if !lost.is_empty() {
                    self.symbols[value.symbol].fate |= Fate::KEPT;
                }
                pending.push(value.symbol);
            }
        }
    }

    /// Others may take what the object holds, though the object itself stays where it is.
    pub fn escape_contents(&mut self, state: &mut State, root: Symbol) {
        self.escape_cells(state, self.cells_of(state, root));
    }

    /// As [`Domain::escape_contents`], and nothing is known of those contents any more.
    pub fn drop_contents(&mut self, state: &mut State, root: Symbol) {
        let cells = self.cells_of(state, root);
        if !cells.is_empty() {
            self.escape_cells(state, cells.clone());
            state.cells.drain(cells);
        }
    }

    #[inline]
    fn escape_cells(&mut self, state: &mut State, cells: Indices<usize>) {
        for index in cells {
            if let Some(value) = state.cells[index].value() {
                self.escape(state, value);
            }
        }
    }

    /// Anything may have been written to the object that a pointer leads into, and its old contents kept.
    pub fn forget(&mut self, state: &mut State, pointer: Value) {
        let root = self.symbols.root(pointer.symbol);
        if root == Symbol::NONE {
            return;
        }
        self.drop_contents(state, root);
        self.lose_track(state, root);
        if !self.is_private(state, root) {
            state.versions[AccessKey::UNNAMED.class()] = self.time();
        }
        state.fact_mut(root).version = self.time();
    }

    /// Notes a change through a pointer that the caller, or the owner of a private object, will not see as a cell.
    fn lose_track(&mut self, state: &mut State, root: Symbol) {
        self.symbols[root].fate |= Fate::TOUCHED;
        if self.symbols.has(root, Traits::CARRIES_OBJECT) && !self.symbols.has(root, Traits::OBJECT) {
            for operand in self.symbols[root].definition.carried() {
                self.disown(state, Value::of(operand));
                self.forget(state, Value::of(operand));
            }
        }
    }

    /// Shared memory of these classes may have changed.
    pub fn clobber(&mut self, state: &mut State, classes: u64) {
        if classes == 0 {
            return;
        }
        let time = self.time();
        if classes == u64::MAX {
            state.versions.fill(time);
        } else {
            let mut rest = classes;
            while rest != 0 {
                state.versions[rest.trailing_zeros() as usize] = time;
                rest &= rest - 1;
            }
        }
        for lock in &mut state.locks {
            lock.is_certain &= classes != u64::MAX;
        }
        // A cell that was written through a plain pointer may be any member.
        self.invalidate_shared(state, |cell| !cell.key.is_named() || classes >> cell.key.class() & 1 != 0);
    }

    /// Another thread may have changed what this one wrote. What it only read keeps its name.
    pub fn synchronize(&mut self, state: &mut State) {
        self.invalidate_shared(state, |_| true);
    }

    fn invalidate_shared(&mut self, state: &mut State, is_hit: impl Fn(&Cell) -> bool) {
        let time = self.time();
        let mut index = 0;
        while let Some(&cell) = state.cells.get(index) {
            index += 1;
            if !is_hit(&cell) || self.is_private(state, cell.base) {
                continue;
            }
            if let Some(value) = cell.value() {
                self.escape(state, value);
            }
            // The caller must learn that these bytes were written.
            let is_needed =
                self.is_callers(cell.base) || !cell.key.is_named() || state.versions[cell.key.class()] != time;
            if is_needed {
                state.cells[index - 1].contents = Contents::Unknown(time);
            } else {
                index -= 1;
                state.cells.remove(index);
            }
        }
    }

    /// [`Value::UNINITIALIZED`] if none of the bytes has a value.
    pub fn load(&mut self, state: &mut State, address: Value, ty: Scalar, key: AccessKey) -> Value {
        let root = self.symbols.root(address.symbol);
        if matches!(self.symbols[root].definition, Definition::Zero | Definition::Null(_)) {
            return self.unknown(ty);
        }
        let is_private = self.is_private(state, root);
        let mut version = state.fact(root).map_or(0, |fact| fact.version);
        if !is_private {
            version = version.max(state.versions[key.class()]);
        }
        let exact = span(address, ty.size.into()).filter(|_| root == address.symbol);
        let (start, end) = exact.unwrap_or((i32::MIN, i32::MAX));
        match state.cells[self.cells_within(state, root, start, end)] {
            [] => {}
            [cell] if exact.is_some() && cell.start <= start && end <= cell.end => match cell.contents {
                Contents::Scalar(value) if (cell.start, cell.end) == (start, end) => {
                    return self.wrapped(state, value, ty);
                }
                Contents::Zero | Contents::Scalar(Value::ZERO) => return self.zero(ty),
                Contents::Uninitialized => return Value::UNINITIALIZED,
                Contents::Unknown(time) | Contents::Text(time) => version = version.max(time),
                Contents::Scalar(value) => {
                    self.escape(state, value);
                    return self.unknown(ty);
                }
            },
            [Cell { start: 0, end: i32::MAX, contents: Contents::Uninitialized, .. }] if exact.is_none() => {
                return Value::UNINITIALIZED;
            }
            _ => {
                if ty.may_hold_resource() {
                    self.escape_contents(state, root);
                }
                version = self.time();
            }
        }
        if !self.symbols.has(root, Traits::OBJECT) && self.symbols.has(root, Traits::CARRIES_OBJECT) {
            self.disown(state, Value::of(root));
        }
        if self.symbols[address.symbol].depth >= MAX_DEPTH {
            let unknown = self.unknown(ty);
            self.symbols.add_alias(unknown.symbol, root);
            return unknown;
        }
        self.symbols.value(Definition::Loaded { address, ty, key, version })
    }

    fn zero(&mut self, ty: Scalar) -> Value {
        if ty.is_opaque() { self.unknown(ty) } else { Value::ZERO }
    }

    /// Returns whether it overwrote a pointer to something owned.
    pub fn store(&mut self, state: &mut State, address: Value, size: i64, key: AccessKey, contents: Contents) -> bool {
        let root = self.symbols.root(address.symbol);
        let stored = if let Contents::Scalar(value) = contents { value } else { Value::ZERO };
        if matches!(self.symbols[root].definition, Definition::Zero | Definition::Null(_)) || size <= 0 {
            self.escape(state, stored);
            return false;
        }
        self.symbols[root].has_had_cells = true;
        let is_private = self.is_private(state, root);
        if !is_private {
            self.store_to_shared(state, root, key, stored);
        }
        let max_cells = if is_private { MAX_CELLS } else { MAX_CELLS_FOR_SHARED };
        let fits = root == address.symbol && state.cells.len() < max_cells;
        let Some((start, end)) = span(address, size).filter(|_| fits) else {
            self.escape(state, stored);
            self.forget(state, address);
            return false;
        };
        let overlapped = state.cells_within(root, start, end);
        let mut replacement = SmallVec::<[Cell; 3]>::new();
        replacement.push(Cell { base: root, start, end, key, contents });
        let mut has_dropped_owner = false;
        for index in overlapped.clone() {
            let old = state.cells[index];
            let is_partial = old.start < start || end < old.end;
            let rest = match old.contents {
                Contents::Scalar(value) => {
                    if !is_private || is_partial || matches!(contents, Contents::Unknown(_)) {
                        self.escape(state, value);
                    }
                    has_dropped_owner |= self.is_owned(state, value);
                    Contents::Unknown(self.time())
                }
                Contents::Text(time) => Contents::Unknown(time),
                uniform => uniform,
            };
            if old.start < start {
                replacement.insert(0, Cell { end: start, contents: rest, ..old });
            }
            if end < old.end {
                replacement.push(Cell { start: end, contents: rest, ..old });
            }
        }
        match (overlapped.len(), &replacement[..]) {
            (0, &[cell]) => state.cells.insert(overlapped.start, cell),
            (1, &[cell]) => state.cells[overlapped.start] = cell,
            _ => _ = state.cells.splice(overlapped, replacement),
        }
        has_dropped_owner
    }

    fn store_to_shared(&mut self, state: &mut State, root: Symbol, key: AccessKey, stored: Value) {
        let time = self.time();
        state.versions[key.class()] = time;
        let is_object = self.symbols.has(root, Traits::OBJECT);
        for index in 0..state.cells.len() {
            let cell = &state.cells[index];
            let is_uniform = matches!(cell.contents, Contents::Zero | Contents::Uninitialized);
            if cell.key != key && !is_uniform {
                continue;
            }
            let may_overlap = cell.base != root
                && (cell.key == key || !self.is_callers(cell.base))
                && !(is_object && self.symbols.has(cell.base, Traits::OBJECT))
                && !self.is_private(state, cell.base);
            if may_overlap {
                let old = cell.value().unwrap_or(Value::ZERO);
                self.escape(state, old);
                state.cells[index].contents = Contents::Unknown(time);
            }
        }
        // What the caller's object holds, or an owned block that it holds, becomes the caller's to release.
        if self.is_callers(root) || state.flags(root).contains(Flags::OWNED) {
            self.publish(state, stored.symbol, Flags::empty(), Fate::empty());
        } else {
            self.escape(state, stored);
            if !is_object {
                self.lose_track(state, root);
            }
        }
    }

    /// Writes bytes of which nothing is known.
    pub fn overwrite(&mut self, state: &mut State, address: Value, size: Option<i64>) {
        match size {
            Some(size) => _ = self.store(state, address, size, AccessKey::UNNAMED, Contents::Unknown(self.time())),
            None => self.forget(state, address),
        }
    }

    pub fn copy(&mut self, state: &mut State, target: Value, source: Value, size: Option<i64>) {
        let root = self.symbols.root(source.symbol);
        let exact = size.and_then(|size| span(source, size)).filter(|_| root == source.symbol);
        let is_private = self.is_private(state, root);
        if !is_private {
            self.symbols[root].fate |= Fate::TOUCHED;
        }
        let Some((start, end)) = exact else {
            self.escape_contents(state, root);
            return self.overwrite(state, target, size);
        };
        let mut cells = SmallVec::<[Cell; 8]>::from_slice(&state.cells[self.cells_within(state, root, start, end)]);
        if let Definition::Literal { length: Some(length), .. } = self.symbols[root].definition {
            let end = i32::try_from(length + 1).unwrap_or(i32::MAX);
            cells.push(Cell {
                base: root,
                start: 0,
                end,
                key: AccessKey::UNNAMED,
                contents: Contents::Text(self.time()),
            });
        }
        self.overwrite(state, target, size);
        for cell in cells {
            let is_whole = start <= cell.start && cell.end <= end;
            match cell.contents {
                Contents::Unknown(_) => continue,
                Contents::Scalar(value) if !is_whole => self.escape(state, value),
                Contents::Text(_) if !is_whole => continue,
                contents => {
                    let first = i64::from(cell.start.max(start));
                    let size = i64::from(cell.end.min(end)) - first;
                    self.store(state, target.plus(first - i64::from(start)), size, cell.key, contents);
                }
            }
        }
    }

    /// What `strlen` gives.
    pub fn string_length(&mut self, state: &mut State, string: Value) -> Value {
        let root = self.symbols.root(string.symbol);
        let cells = &state.cells[self.cells_of(state, root)];
        if root == string.symbol {
            if let Definition::Literal { length: Some(length), .. } = self.symbols[root].definition
                && (0..=length.into()).contains(&string.offset)
            {
                return Value::constant(i64::from(length) - string.offset);
            }
            let first = cells.iter().find(|cell| (cell.start.into()..cell.end.into()).contains(&string.offset));
            match first.map(|cell| (cell.contents, i64::from(cell.end))) {
                Some((Contents::Text(_), end)) => return Value::constant(end - 1 - string.offset),
                Some((Contents::Zero | Contents::Scalar(Value::ZERO), _)) => return Value::ZERO,
                _ => {}
            }
        }
        let forgotten = state.fact(root).map_or(0, |fact| fact.version);
        let version =
            if cells.is_empty() { forgotten.max(state.versions[AccessKey::UNNAMED.class()]) } else { self.time() };
        self.derived(state, Definition::Length { string, version }, Scalar::WIDE)
    }

    /// The size of the object whose address the symbol is.
    pub fn extent(&self, state: &State, root: Symbol) -> Option<Value> {
        match self.symbols[root].extent {
            0 => state.fact(root)?.resource.extent,
            size => Some(Value::constant(size.into())),
        }
    }
}
