//! The state of one path, or of several that were joined. Its lists are sorted, and hold only what is known.

use std::hash::BuildHasher;
use std::ops::Range as Indices;

use ctyck_ir::Operand;
use ctyck_source::Name;
use rustc_hash::FxBuildHasher;

use super::{Range, Scalar, Symbol, Value};
use crate::trail::NodeId;

/// The classes of memory whose changes are told apart. A set of them is a `u64`.
const CLASS_COUNT: usize = 64;

#[derive(Clone)]
pub(crate) struct State {
    /// The variables whose address is never taken, and the temporaries that outlive their block.
    pub variables: Vec<(Operand, Value)>,
    pub facts: Vec<Fact>,
    /// They do not overlap.
    pub cells: Vec<Cell>,
    pub locks: Vec<Lock>,
    /// When shared memory of each class was last changed.
    pub versions: [u32; CLASS_COUNT],
    /// A bit for each of the function's uses of its inputs that has certainly happened.
    pub uses: u64,
    pub node: NodeId,
    /// The instruction that last overwrote a pointer to something owned.
    pub dropped_at: Option<u32>,
    /// Something owned may have become unreachable.
    pub may_have_leaked: bool,
    pub has_failed_allocation: bool,
}

/// An instruction of the function, or a chain of calls that starts at one. See [`Sites`](crate::summary::Sites).
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub(crate) struct SiteId(pub u32);

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
    pub(crate) struct Flags: u8 {
        /// This function must release it, or hand it on.
        const OWNED = 1;
        const RELEASED = 1 << 1;
        /// Other code can reach the object, and change it.
        const SHARED = 1 << 2;
        const DEREFERENCED = 1 << 3;
        /// A test of this function has found it to be zero.
        const TESTED = 1 << 4;
        /// It is null, or -1, exactly if its allocation failed.
        const MAY_FAIL = 1 << 5;
        /// It is declared `_Nullable`, and nothing has tested it.
        const NULLABLE = 1 << 6;
    }
}

/// The kinds of resource, by what releases them.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Family {
    Heap,
    Stream,
    Pipe,
    Directory,
    Descriptor,
    /// From `alloca`.
    Stack,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Fact {
    pub symbol: Symbol,
    pub flags: Flags,
    pub range: Range,
    /// When the object that it points to was last forgotten.
    pub version: u32,
    /// Where it was allocated, released or found to be zero, whichever came last.
    pub origin: SiteId,
    /// Where it was first dereferenced.
    pub first_use: SiteId,
    pub resource: Resource,
}

#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub(crate) struct Resource {
    pub family: Option<Family>,
    /// In bytes.
    pub extent: Option<Value>,
}

impl Fact {
    pub fn new(symbol: Symbol) -> Fact {
        Fact {
            symbol,
            flags: Flags::empty(),
            range: Range::ALL,
            version: 0,
            origin: SiteId::default(),
            first_use: SiteId::default(),
            resource: Resource::default(),
        }
    }

    /// Whether it stands for no resource at all. Nobody has to close the standard streams.
    #[inline]
    pub fn is_void(&self) -> bool {
        if self.resource.family == Some(Family::Descriptor) { self.range.high <= 2 } else { self.range == Range::ZERO }
    }

    /// Null may be released any number of times, and so is not one.
    #[inline]
    pub fn is_released_resource(&self) -> bool {
        self.flags.contains(Flags::RELEASED) && !self.is_void()
    }
}

/// Tells apart accesses that cannot touch the same bytes: a hash of the name of the member or of the variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct AccessKey(u16);

impl AccessKey {
    const UNNAMED_POINTER: AccessKey = AccessKey(0);
    pub const UNNAMED: AccessKey = AccessKey(1);

    pub fn named(name: Name) -> AccessKey {
        AccessKey((FxBuildHasher.hash_one(name.prefix()) as u16).max(2))
    }

    pub fn unnamed(ty: Scalar) -> AccessKey {
        if ty.is_pointer() { AccessKey::UNNAMED_POINTER } else { AccessKey::UNNAMED }
    }

    #[inline]
    pub fn is_named(self) -> bool {
        self.0 >= 2
    }

    #[inline]
    pub fn class(self) -> usize {
        usize::from(if self.is_named() { 2 + self.0 % (CLASS_COUNT as u16 - 2) } else { self.0 })
    }
}

/// A run of bytes whose contents are known, or known to have changed.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Cell {
    pub base: Symbol,
    pub start: i32,
    pub end: i32,
    pub key: AccessKey,
    pub contents: Contents,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Contents {
    Scalar(Value),
    Zero,
    Uninitialized,
    /// Written at this time.
    Unknown(u32),
    /// A string whose null is the cell's last byte, written at this time.
    Text(u32),
}

impl Cell {
    #[inline]
    pub fn value(&self) -> Option<Value> {
        if let Contents::Scalar(value) = self.contents { Some(value) } else { None }
    }
}

/// A mutex, or a `va_list`, which `va_start` takes and `va_end` releases.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Lock {
    pub address: Value,
    pub state: LockState,
    /// Where it came to be in that state.
    pub site: SiteId,
    /// What the function's first operation on it needs it to have been.
    pub needs: LockState,
    pub first_operation: SiteId,
    /// No code that the analysis cannot see has run before that first operation.
    pub is_need_certain: bool,
    /// Nor has any run since the last one.
    pub is_certain: bool,
    pub is_argument_list: bool,
}

impl Lock {
    /// Whether it is known to be in another state than the function found it in.
    pub fn is_telling(&self) -> bool {
        self.state != LockState::Unknown && !self.is_balanced()
    }

    /// Whether it has been taken and released again.
    pub fn is_balanced(&self) -> bool {
        self.state == LockState::Free && self.needs == LockState::Free
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum LockState {
    Held,
    Free,
    Unknown,
}

impl State {
    pub fn new(node: NodeId) -> State {
        State {
            variables: Vec::new(),
            facts: Vec::new(),
            cells: Vec::new(),
            locks: Vec::new(),
            versions: [0; CLASS_COUNT],
            uses: 0,
            node,
            dropped_at: None,
            may_have_leaked: false,
            has_failed_allocation: false,
        }
    }

    /// What a copy of it costs, in steps.
    pub fn weight(&self) -> usize {
        1 + (self.variables.len() + self.facts.len() + self.cells.len()) / 8
    }

    #[inline]
    pub fn variable(&self, operand: Operand) -> Option<Value> {
        let index = self.variables.binary_search_by_key(&operand, |&(variable, _)| variable).ok()?;
        Some(self.variables[index].1)
    }

    /// Returns the value that it had.
    #[inline]
    pub fn set_variable(&mut self, operand: Operand, value: Value) -> Option<Value> {
        match self.variables.binary_search_by_key(&operand, |&(variable, _)| variable) {
            Ok(index) => Some(std::mem::replace(&mut self.variables[index].1, value)),
            Err(index) => {
                self.variables.insert(index, (operand, value));
                None
            }
        }
    }

    #[inline]
    pub fn fact_index(&self, symbol: Symbol) -> Result<usize, usize> {
        self.facts.binary_search_by_key(&symbol, |fact| fact.symbol)
    }

    #[inline]
    pub fn fact(&self, symbol: Symbol) -> Option<&Fact> {
        Some(&self.facts[self.fact_index(symbol).ok()?])
    }

    #[inline]
    pub fn fact_mut(&mut self, symbol: Symbol) -> &mut Fact {
        let index = self.fact_index(symbol).unwrap_or_else(|index| {
            self.facts.insert(index, Fact::new(symbol));
            index
        });
        &mut self.facts[index]
    }

    #[inline]
    pub fn flags(&self, symbol: Symbol) -> Flags {
        self.fact(symbol).map_or(Flags::empty(), |fact| fact.flags)
    }

    #[inline]
    pub fn has_any(&self, flags: Flags) -> bool {
        self.facts.iter().any(|fact| fact.flags.intersects(flags))
    }

    /// The cells that overlap the bytes. If there are none, the place for one.
    #[inline]
    pub fn cells_within(&self, base: Symbol, start: i32, end: i32) -> Indices<usize> {
        let order = |base: Symbol, offset: i32| (i64::from(base.0) << 32) + i64::from(offset);
        let first = self.cells.partition_point(|cell| order(cell.base, cell.end) <= order(base, start));
        let count = self.cells[first..].iter().take_while(|cell| cell.base == base && cell.start < end).count();
        first..first + count
    }

    pub fn lock(&self, address: Value) -> Option<&Lock> {
        self.locks.iter().find(|lock| lock.address == address)
    }

    /// The classes of shared memory that have changed since the function's entry.
    pub fn changed_classes(&self) -> u64 {
        (0..CLASS_COUNT).filter(|&class| self.versions[class] != 0).fold(0, |classes, class| classes | 1 << class)
    }
}
