//! What is known on a path: values as symbols, their ranges, and the contents and owners of memory.
//!
//! A [`State`] stands for a set of executions, and every operation keeps all the executions that it had. So whatever
//! a state says is certain for all of them, and forgetting something can lose a report but never make one.

mod arithmetic;
mod collection;
mod condition;
mod join;
mod likeness;
mod memory;
mod range;
mod scalar;
mod spares;
mod state;
mod symbol;
mod widening;

pub(crate) use collection::{Leak, Liveness};
pub(crate) use condition::Comparison;
pub(crate) use likeness::Likeness;
pub(crate) use range::Range;
pub(crate) use scalar::{Scalar, ScalarKind};
pub(crate) use state::{AccessKey, Cell, Contents, Fact, Family, Flags, Lock, LockState, Resource, SiteId, State};
pub(crate) use symbol::{Definition, Fate, Stamp, Symbol, Symbols, Traits, Value};
pub(crate) use widening::Widening;

/// The operations on the states of one function.
#[derive(Default)]
pub(crate) struct Domain {
    pub symbols: Symbols,
    /// Names what happens now. All the states that run one instruction together see the same time, so they give the
    /// same names to its results and can be joined by name.
    now: Stamp,
    marks: collection::Marks,
    pub spares: spares::Spares,
}

impl Domain {
    pub fn reset(&mut self) {
        self.symbols.reset();
        self.now = Stamp::default();
    }

    #[inline]
    pub fn set_time(&mut self, time: u32) {
        self.now = Stamp { time, serial: 0 };
    }

    #[inline]
    pub fn time(&self) -> u32 {
        self.now.time
    }

    #[inline]
    pub fn stamp(&mut self) -> Stamp {
        self.now.serial += 1;
        self.now
    }

    /// A value of which only the type is known.
    #[inline]
    pub fn unknown(&mut self, ty: Scalar) -> Value {
        let stamp = self.stamp();
        self.symbols.value(Definition::Unknown { stamp, ty })
    }

    pub fn unknown_in(&mut self, state: &mut State, ty: Scalar, range: Range) -> Value {
        let value = self.unknown(ty);
        if let Some(range) = range.intersection(ty.range()) {
            state.fact_mut(value.symbol).range = range;
        }
        value
    }

    /// The address of a new object that nothing else points to.
    pub fn new_object(&mut self, state: &mut State) -> Value {
        let stamp = self.stamp();
        let address = self.symbols.value(Definition::Object { stamp, ty: Scalar::POINTER });
        state.fact_mut(address.symbol).range = Range::NONZERO;
        address
    }

    /// A pointer to some byte of the object that `pointer` leads into.
    pub fn somewhere_in(&mut self, pointer: Value, may_be_null: bool) -> Value {
        let base = self.symbols.root(pointer.symbol);
        if base == Symbol::NONE {
            return self.unknown(Scalar::POINTER);
        }
        let stamp = self.stamp();
        self.symbols.value(Definition::Inside { base, stamp, may_be_null })
    }
}
