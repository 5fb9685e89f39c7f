//! Symbols: names for the values of one call of a function.
//!
//! A symbol never changes its value, and equal definitions give the same symbol. So `p->next`, read twice with no store
//! in between, is one symbol, and what a test says of it holds for the second read.

use std::hash::BuildHasher;
use std::ops::{Index, IndexMut};

use ctyck_ir::kept::TypeId;
use ctyck_ir::{BinaryOp, Operand};
use ctyck_source::Name;
use hashbrown::hash_table::{self, HashTable};
use rustc_hash::FxBuildHasher;

use super::{AccessKey, Comparison, Range, Scalar, SiteId};
use crate::program::{Entity, FunctionId};

/// A deeper expression over the inputs is of no use to a caller.
const MAX_INPUT_DEPTH: u8 = 4;
/// No string is taken to be longer, so that a length fits an `int`.
const MAX_STRING_LENGTH: i64 = 1 << 30;
/// Clearing a table costs its capacity, which one huge function would make all later ones pay.
const MAX_KEPT_CAPACITY: usize = 16_384;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub(crate) struct Symbol(pub u32);

impl Symbol {
    /// Zero: the symbol of a constant.
    pub const NONE: Symbol = Symbol(0);
    pub const UNINITIALIZED: Symbol = Symbol(1);
}

/// A symbol plus a constant.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Value {
    pub symbol: Symbol,
    pub offset: i64,
}

impl Value {
    pub const ZERO: Value = Value::constant(0);
    pub const UNINITIALIZED: Value = Value::of(Symbol::UNINITIALIZED);

    pub const fn constant(offset: i64) -> Value {
        Value { symbol: Symbol::NONE, offset }
    }

    pub const fn of(symbol: Symbol) -> Value {
        Value { symbol, offset: 0 }
    }

    #[inline]
    pub fn plus(self, amount: i64) -> Value {
        Value { offset: self.offset.wrapping_add(amount), ..self }
    }

    #[inline]
    pub fn as_constant(self) -> Option<i64> {
        if self.symbol == Symbol::NONE { Some(self.offset) } else { None }
    }
}

/// Tells apart the things that one instruction makes.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub(crate) struct Stamp {
    pub time: u32,
    pub serial: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Definition {
    Zero,
    Uninitialized,
    /// A null pointer that remembers where it was written.
    Null(SiteId),
    Parameter {
        index: u32,
        ty: Scalar,
    },
    /// The address of an object of static storage, or of a function whose code is not known.
    Global(Entity),
    Function(FunctionId),
    /// The address of a string literal. The length is that of a narrow string, up to its first null.
    Literal {
        hash: u32,
        size: u32,
        length: Option<u32>,
    },
    Local(Operand),
    /// A pointer into the frame of a call that has returned.
    Stale(SiteId),
    /// The address of something made during this call, or a new file descriptor.
    Object {
        stamp: Stamp,
        ty: Scalar,
    },
    Unknown {
        stamp: Stamp,
        ty: Scalar,
    },
    /// What memory held at a time. Version 0 is the function's entry.
    Loaded {
        address: Value,
        ty: Scalar,
        key: AccessKey,
        version: u32,
    },
    /// That of the string at an address.
    Length {
        string: Value,
        version: u32,
    },
    /// `base + index * scale`. Without a base it is an integer.
    Element {
        base: Symbol,
        index: Symbol,
        scale: i64,
    },
    /// `base` plus an unknown offset.
    Inside {
        base: Symbol,
        stamp: Stamp,
        may_be_null: bool,
    },
    Binary {
        op: BinaryOp,
        left: Value,
        right: Value,
        ty: Scalar,
    },
    Converted {
        from: Value,
        ty: Scalar,
    },
    /// 1 if the comparison holds, and else 0.
    Truth(Comparison),
    /// Its range says how two symbols are ordered.
    Difference(Symbol, Symbol),
    /// One of two values, by the path that led here.
    Either {
        first: Value,
        second: Value,
        time: u32,
    },
}

impl Definition {
    #[inline]
    pub fn is_new_object(&self) -> bool {
        matches!(self, Definition::Object { .. })
    }

    /// As that of `strchr`, which may be null though what was searched is not.
    #[inline]
    pub fn is_search_result(&self) -> bool {
        matches!(self, Definition::Inside { may_be_null: true, .. })
    }

    /// The symbols that it is made from, filled up with [`Symbol::NONE`].
    #[inline]
    pub fn operands(&self) -> [Symbol; 2] {
        use Definition::*;
        match *self {
            Loaded { address: only, .. } | Length { string: only, .. } | Converted { from: only, .. } => {
                [only.symbol, Symbol::NONE]
            }
            Inside { base, .. } => [base, Symbol::NONE],
            Element { base, index, .. } | Difference(base, index) => [base, index],
            Binary { left, right, .. }
            | Truth(Comparison { left, right, .. })
            | Either { first: left, second: right, .. } => [left.symbol, right.symbol],
            _ => [Symbol::NONE; 2],
        }
    }

    /// The same definition over other symbols.
    pub fn renamed(mut self, mut rename: impl FnMut(Symbol) -> Symbol) -> Definition {
        use Definition::*;
        match &mut self {
            Loaded { address: only, .. } | Length { string: only, .. } | Converted { from: only, .. } => {
                only.symbol = rename(only.symbol);
            }
            Inside { base, .. } => *base = rename(*base),
            Element { base: first, index: second, .. }
            | Difference(first, second)
            | Binary { left: Value { symbol: first, .. }, right: Value { symbol: second, .. }, .. }
            | Truth(Comparison { left: Value { symbol: first, .. }, right: Value { symbol: second, .. }, .. })
            | Either { first: Value { symbol: first, .. }, second: Value { symbol: second, .. }, .. } => {
                *first = rename(*first);
                *second = rename(*second);
            }
            _ => {}
        }
        self
    }

    /// The operands that can be got back from it, so that whoever has it has them.
    #[inline]
    pub fn carried(&self) -> [Symbol; 2] {
        use BinaryOp::*;
        match *self {
            Definition::Element { base, .. } => [base, Symbol::NONE],
            Definition::Inside { .. }
            | Definition::Converted { .. }
            | Definition::Either { .. }
            | Definition::Binary { op: Add | Subtract | BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight, .. } => {
                self.operands()
            }
            _ => [Symbol::NONE; 2],
        }
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq, Debug)]
    pub(crate) struct Traits: u8 {
        /// A caller can work it out before the call.
        const INPUT = 1;
        /// It is a parameter, or was reached through one.
        const FROM_PARAMETER = 1 << 1;
        /// It is or carries the address of a local or of a new object.
        const CARRIES_OBJECT = 1 << 2;
        /// The address of the start of an object, which no other such symbol overlaps.
        const OBJECT = 1 << 3;
        /// The address of the start of a local or of a new object.
        const OWN_OBJECT = Self::CARRIES_OBJECT.bits() | Self::OBJECT.bits();
    }

    /// What becomes of a value on any path. The caller learns it of its arguments.
    #[derive(Clone, Copy, PartialEq, Eq, Debug)]
    pub(crate) struct Fate: u8 {
        /// It may be stored or released where the analysis does not see.
        const KEPT = 1;
        /// What it points to may be changed, or be taken from there and kept.
        const TOUCHED = 1 << 1;
    }
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Entry {
    pub definition: Definition,
    /// On every path.
    pub range: Range,
    /// The symbol of the object that it points into.
    pub root: Symbol,
    pub depth: u8,
    pub traits: Traits,
    pub fate: Fate,
    /// In any state so far.
    pub has_had_cells: bool,
    /// The size of a variable or a literal, or 0.
    pub extent: u32,
    /// Of a variable, in the current function's chunk.
    pub ty: Option<TypeId>,
    /// For messages: the variable, or the member that it was read from.
    pub name: Option<Name>,
}

#[derive(Default)]
pub(crate) struct Symbols {
    entries: Vec<Entry>,
    /// Each with the low half of its definition's hash.
    by_definition: HashTable<(Symbol, u32)>,
    /// The first symbol may also have the value of the second: a variable in a later round of a loop.
    aliases: Vec<(Symbol, Symbol)>,
}

impl Symbols {
    pub fn reset(&mut self) {
        if self.by_definition.capacity() > MAX_KEPT_CAPACITY {
            self.by_definition = HashTable::new();
        }
        self.by_definition.clear();
        self.entries.clear();
        self.aliases.clear();
        self.intern(Definition::Zero);
        self.intern(Definition::Uninitialized);
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn all(&self) -> impl Iterator<Item = Symbol> + use<> {
        (0..self.count() as u32).map(Symbol)
    }

    #[inline]
    pub fn value(&mut self, definition: Definition) -> Value {
        Value::of(self.intern(definition))
    }

    pub fn intern(&mut self, definition: Definition) -> Symbol {
        let symbol = Symbol(self.entries.len() as u32);
        let hash = FxBuildHasher.hash_one(definition) as u32;
        // The table reads both ends of a hash.
        let widened = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_equal = |&(known, _): &(Symbol, u32)| self.entries[known.0 as usize].definition == definition;
        match self.by_definition.entry(widened(hash), is_equal, |&(_, hash)| widened(hash)) {
            hash_table::Entry::Occupied(known) => return known.get().0,
            hash_table::Entry::Vacant(place) => place.insert((symbol, hash)),
        };
        let entry = self.describe(symbol, definition);
        self.entries.push(entry);
        symbol
    }

    fn describe(&self, symbol: Symbol, definition: Definition) -> Entry {
        use Definition::*;
        let mut traits = match definition {
            Zero | Null(_) => Traits::INPUT,
            Parameter { .. } => Traits::INPUT | Traits::FROM_PARAMETER,
            Global(_) | Function(_) | Literal { .. } => Traits::INPUT | Traits::OBJECT,
            Local(_) | Object { .. } => Traits::OWN_OBJECT,
            Uninitialized | Stale(_) | Unknown { .. } | Inside { .. } | Either { .. } => Traits::empty(),
            Loaded { version: 1.., .. } | Length { version: 1.., .. } => Traits::empty(),
            _ => Traits::INPUT,
        };
        let mut depth = 0;
        for operand in definition.operands().into_iter().filter(|&operand| operand != Symbol::NONE) {
            let operand = &self[operand];
            depth = depth.max(operand.depth.saturating_add(1));
            if !operand.traits.contains(Traits::INPUT) || depth > MAX_INPUT_DEPTH {
                traits.remove(Traits::INPUT);
            }
            traits |= operand.traits & Traits::FROM_PARAMETER;
        }
        for operand in definition.carried().into_iter().filter(|&operand| operand != Symbol::NONE) {
            traits |= self[operand].traits & Traits::CARRIES_OBJECT;
        }
        let root = match definition {
            Element { base, .. } | Inside { base, .. } if base != Symbol::NONE => self[base].root,
            _ => symbol,
        };
        let extent = if let Literal { size, .. } = definition { size } else { 0 };
        let range = self.range_by_definition(definition);
        Entry {
            definition,
            range,
            root,
            depth,
            traits,
            fate: Fate::empty(),
            has_had_cells: false,
            extent,
            ty: None,
            name: None,
        }
    }

    fn range_by_definition(&self, definition: Definition) -> Range {
        use Definition::*;
        match definition {
            Zero | Null(_) => Range::ZERO,
            Global(_) | Function(_) | Literal { .. } | Local(_) | Stale(_) => Range::NONZERO,
            Parameter { ty, .. }
            | Object { ty, .. }
            | Unknown { ty, .. }
            | Loaded { ty, .. }
            | Converted { ty, .. } => ty.range(),
            Length { .. } => Range::between(0, MAX_STRING_LENGTH),
            Truth(_) => Range::between(0, 1),
            Binary { op, left, right, ty } => {
                let range_of = |value: Value| self[value.symbol].range.shifted(value.offset);
                let range = binary_range(op, range_of(left), range_of(right), ty);
                range.filter(|range| range.fits(ty.range())).unwrap_or(ty.range())
            }
            Uninitialized | Element { .. } | Inside { .. } | Difference(..) | Either { .. } => Range::ALL,
        }
    }

    #[inline]
    pub fn root(&self, symbol: Symbol) -> Symbol {
        self[symbol].root
    }

    #[inline]
    pub fn has(&self, symbol: Symbol, traits: Traits) -> bool {
        self[symbol].traits.contains(traits)
    }

    pub fn add_alias(&mut self, symbol: Symbol, other: Symbol) {
        if other > Symbol::UNINITIALIZED && other != symbol {
            self.aliases.push((symbol, other));
        }
    }

    /// Hands each fate down to the symbols that the value came from, until it reaches the inputs.
    pub fn propagate_fates(&mut self) {
        self.aliases.sort_unstable();
        let mut pending = Vec::from_iter(self.all().filter(|&it| !self[it].fate.is_empty()));
        while let Some(symbol) = pending.pop() {
            let Entry { definition, fate, traits, .. } = self[symbol];
            let first_alias = self.aliases.partition_point(|&(known, _)| known < symbol);
            let aliases = self.aliases[first_alias..].iter().take_while(|&&(known, _)| known == symbol);
            let sources = definition.carried().into_iter().chain(aliases.map(|&(_, other)| other));
            // The caller cannot name this value, but it can name the object that held it.
            let holder = match definition {
                Definition::Loaded { address, ty, .. } if !traits.contains(Traits::INPUT) && ty.may_hold_resource() => {
                    Some((address.symbol, Fate::TOUCHED))
                }
                _ => None,
            };
            for (heir, fate) in sources.map(|source| (source, fate)).chain(holder) {
                let entry = &mut self.entries[heir.0 as usize];
                if !entry.fate.contains(fate) {
                    entry.fate |= fate;
                    pending.push(heir);
                }
            }
        }
    }
}

fn binary_range(op: BinaryOp, left: Range, right: Range, ty: Scalar) -> Option<Range> {
    let is_natural = left.low >= 0 || ty.is_wide_unsigned();
    match (op, right.constant()) {
        (BinaryOp::BitAnd, _) => {
            let highs = [left, right].into_iter().filter(|side| side.low >= 0).map(|side| side.high);
            Some(Range::between(0, highs.min()?))
        }
        (BinaryOp::BitOr, Some(bits)) if bits != 0 => ty.range().intersection(Range::NONZERO),
        (BinaryOp::Remainder, Some(divisor @ 1..)) => {
            Some(Range::between(if is_natural { 0 } else { 1 - divisor }, divisor - 1))
        }
        (BinaryOp::Divide, Some(divisor @ 1..)) if left.low >= 0 => Some(Range::between(0, left.high / divisor)),
        (BinaryOp::ShiftRight, Some(count @ 1..64)) if is_natural => {
            let high = if left.low >= 0 { left.high as u64 } else { u64::MAX };
            Some(Range::between(0, (high >> count) as i64))
        }
        _ => None,
    }
}

impl Index<Symbol> for Symbols {
    type Output = Entry;

    #[inline]
    fn index(&self, symbol: Symbol) -> &Entry {
        &self.entries[symbol.0 as usize]
    }
}

impl IndexMut<Symbol> for Symbols {
    #[inline]
    fn index_mut(&mut self, symbol: Symbol) -> &mut Entry {
        &mut self.entries[symbol.0 as usize]
    }
}
