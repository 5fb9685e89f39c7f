//! Which states are alike enough to be joined.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::{Contents, Definition, Domain, Flags, State, Symbol, Traits, Value};

/// What two states must have in common to be joined. Each level asks for less than the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    /// Also what has been done to the inputs. This keeps the cases of a small function apart for its summary.
    Effects,
    /// Also the constants in variables and in private objects.
    Constants,
    /// Also which variables are zero.
    Zeros,
    /// What is owned, released and locked.
    Resources,
}

impl Domain {
    /// Equal for states that are alike.
    pub fn signature(&self, state: &State, likeness: Likeness) -> u64 {
        let mut sum = 0u64;
        let mut add = |hash| sum = sum.wrapping_add(hash);
        let mut tested = SmallVec::<[Symbol; 16]>::new();
        for fact in &state.facts {
            if fact.flags.contains(Flags::TESTED) {
                tested.push(fact.symbol);
            }
            let ownership = fact.flags & (Flags::OWNED | Flags::RELEASED);
            if !ownership.is_empty() {
                add(hash_of((fact.symbol, ownership)));
            }
            let is_dereferenced = fact.flags.contains(Flags::DEREFERENCED);
            if likeness == Likeness::Effects && is_dereferenced && self.is_callers(fact.symbol) {
                add(hash_of(fact.symbol));
            }
        }
        for lock in state.locks.iter().filter(|lock| lock.is_telling()) {
            add(hash_of((lock.address, lock.state)));
        }
        if likeness == Likeness::Resources {
            return sum;
        }
        for &(variable, value) in &state.variables {
            if let Some(distinction) = self.distinction(value, likeness, &tested) {
                add(hash_of((variable, distinction)));
            }
        }
        if likeness == Likeness::Zeros {
            return sum;
        }
        for cell in &state.cells {
            if likeness == Likeness::Effects || self.symbols.has(cell.base, Traits::CARRIES_OBJECT) {
                let distinction = match cell.contents {
                    Contents::Scalar(value) => self.distinction(value, likeness, &tested),
                    Contents::Uninitialized => Some(Value::UNINITIALIZED),
                    _ => None,
                };
                if let Some(distinction) = distinction {
                    add(hash_of((cell.base, cell.start, distinction)));
                }
            }
        }
        if likeness == Likeness::Effects {
            add(hash_of(state.uses));
        }
        sum
    }

    /// What is worth keeping apart about a value. `tested` has the symbols that a test has found to be zero, in order.
    #[inline]
    fn distinction(&self, value: Value, likeness: Likeness, tested: &[Symbol]) -> Option<Value> {
        let entry = &self.symbols[value.symbol];
        match entry.definition {
            Definition::Zero if likeness == Likeness::Zeros => Some(Value::constant(value.offset.signum())),
            Definition::Zero | Definition::Uninitialized => Some(value),
            Definition::Null(_) => Some(Value::ZERO),
            Definition::Function(_) => Some(value),
            _ if self.symbols.has(entry.root, Traits::OWN_OBJECT) => Some(Value::of(entry.root)),
            _ if tested.binary_search(&value.symbol).is_ok() => Some(Value::ZERO),
            _ => None,
        }
    }
}

/// For sums of hashes, which do not depend on the order of their terms.
#[inline]
fn hash_of(value: impl Hash) -> u64 {
    let hash = FxBuildHasher.hash_one(value);
    (hash ^ hash >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
