//! What a function does, as its callers need to know it: a few cases, each a condition on the inputs with its effects
//! and its result. Every call that returns falls under at least one case.

use ctyck_source::Name;

use crate::domain::{AccessKey, Cell, Definition, Fact, Fate, Flags, Lock, Scalar, SiteId, Symbol, Value};
use crate::program::FunctionId;
use crate::shape::View;

/// Its symbols and sites are indices into its own lists.
#[derive(PartialEq, Debug, Default)]
pub(crate) struct Summary {
    /// Each is defined by those before it.
    pub symbols: Vec<SharedSymbol>,
    /// Empty if the function never returns.
    pub cases: Vec<Case>,
    pub uses: Vec<Use>,
    pub sites: Vec<Site>,
    /// For each `void *` parameter that the function takes for one type only, where it does so.
    pub views: Vec<ParameterView>,
    /// It releases a lock that its caller cannot name.
    pub releases_other_lock: bool,
    /// Some calls may end the program, or jump out.
    pub may_not_return: bool,
}

impl Summary {
    /// Whether it returns zero whatever it is passed.
    pub fn is_stub(&self) -> bool {
        matches!(&self.cases[..], [only] if only.result == Some(Value::ZERO) && only.cells.is_empty())
    }
}

#[derive(PartialEq, Debug)]
pub(crate) struct SharedSymbol {
    pub definition: Definition,
    pub fate: Fate,
    pub extent: u32,
    pub name: Option<Name>,
}

#[derive(PartialEq, Debug, Default)]
pub(crate) struct Case {
    /// What holds of the inputs. The range is the condition, and the flags say what is done with them.
    pub inputs: Vec<Fact>,
    /// What holds of the values and objects that the function makes.
    pub outputs: Vec<Fact>,
    pub cells: Vec<Cell>,
    pub locks: Vec<Lock>,
    /// A bit for each of the summary's uses that happens.
    pub uses: u64,
    /// The classes of shared memory that may change.
    pub changed_classes: u64,
    pub result: Option<Value>,
    pub has_failed_allocation: bool,
}

impl Case {
    /// Whether it leaves the object for the caller to release.
    pub fn makes_owned(&self, object: Symbol) -> bool {
        self.outputs.iter().any(|fact| fact.symbol == object && fact.flags.contains(Flags::OWNED))
    }
}

/// A use of an input that is a fault for some arguments.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Use {
    /// An address, or a divisor.
    pub value: Value,
    pub kind: UseKind,
    pub view: Option<View>,
    pub site: SiteId,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum UseKind {
    /// Of the value that was there when the function was called.
    Load(Scalar, AccessKey),
    /// Of this many bytes, which need no values.
    Read(Value),
    Write(Value),
    String,
    Divisor,
    Descriptor,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct ParameterView {
    pub parameter: u32,
    pub offset: i64,
    pub view: View,
    pub site: SiteId,
}

/// An instruction, and if it is a call, where in the callee the thing happens.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Site {
    pub position: u32,
    pub inner: Option<InnerSite>,
}

impl Site {
    #[inline]
    pub fn at(position: u32) -> Site {
        Site { position, inner: None }
    }
}

/// One of the sites of a function's summary.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct InnerSite {
    pub function: FunctionId,
    pub site: SiteId,
}

/// The sites of the function being analysed. An instruction's position is its own id, and costs no entry.
#[derive(Default)]
pub(crate) struct Sites {
    instruction_count: u32,
    within_calls: Vec<Site>,
}

impl Sites {
    pub fn new(instruction_count: usize) -> Sites {
        Sites { instruction_count: instruction_count as u32, within_calls: Vec::new() }
    }

    #[inline]
    pub fn add(&mut self, site: Site) -> SiteId {
        if site.inner.is_none() {
            return SiteId(site.position);
        }
        if self.within_calls.last() != Some(&site) {
            self.within_calls.push(site);
        }
        SiteId(self.instruction_count + self.within_calls.len() as u32 - 1)
    }

    #[inline]
    pub fn get(&self, id: SiteId) -> Site {
        match id.0.checked_sub(self.instruction_count) {
            Some(index) => self.within_calls[index as usize],
            None => Site::at(id.0),
        }
    }
}
