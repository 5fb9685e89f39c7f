//! What a unit has done with its file-scope names, for the checks at its end and across files.
//!
//! The log is only written while the unit is read, so it never stands in the way of replaying a header.

use ctyck_source::{Loc, Name, NameVec, Spelling};
use smallvec::SmallVec;

use crate::{List, Scopes, Type};

#[derive(Clone, Copy)]
pub enum Event {
    /// A name with linkage was used. Only some uses are logged, but the first of each kind always is, unless the name is
    /// that of a `static inline` function or of one that is never called.
    Used {
        name: Name,
        loc: Loc,
        is_evaluated: bool,
    },
    /// An object or a function was defined, perhaps tentatively, or declared with internal linkage. A name may be
    /// logged several times. Definitions of `static inline` functions are left out.
    Declared(Name),
    /// A function with linkage was called without a prototype, with these promoted arguments.
    CalledWithoutPrototype {
        name: Name,
        loc: Loc,
        arguments: List<Type>,
    },
    /// Under `--sparse`: a static function was used, `by` a function whose warnings are deferred, or else by the unit.
    StaticUsed {
        name: Name,
        by: Option<Name>,
    },
    Deferred(DeferredWarning),
    /// Logged only in a unit that lists its externals.
    External(ExternalEvent),
}

/// A warning that is given only if the unit uses the function that it is in.
#[derive(Clone, Copy)]
pub struct DeferredWarning {
    pub function: Name,
    /// The id of its rule.
    pub rule: u16,
    pub loc: Loc,
    pub message: Spelling,
    /// A declaration that it points to.
    pub declared: Option<(Name, Loc)>,
}

/// What a linker would learn of a unit, beyond its uses and definitions.
#[derive(Clone, Copy)]
pub enum ExternalEvent {
    /// An external name was declared again, after its declaration at `earlier`.
    Redeclared { name: Name, earlier: Loc },
    /// Code that can run, or an initializer, refers to a name with linkage. It belongs to the function or object `from`.
    Refers { from: Option<Name>, name: Name, loc: Loc },
    /// The text of an `asm`, which may use or define any name that it spells.
    Assembly(Spelling),
    /// A path through the function returns at `loc`, if the calls on that path do.
    CanReturn { function: Name, loc: Loc },
    /// One of those calls, of the function in the last `CanReturn`.
    CallsBeforeReturn(Name),
}

/// Keeps repeated uses of a name out of the log.
#[derive(Default)]
pub(crate) struct LoggedUses {
    /// For each name: the generation of its last logged use, and whether that use was evaluated.
    stamps: NameVec,
    generation: u32,
}

impl LoggedUses {
    /// For when the log so far may not be there with what follows.
    pub(crate) fn clear(&mut self) {
        self.generation += 1;
    }

    /// Returns whether the use says more than those before it.
    #[inline]
    fn insert(&mut self, name: Name, is_evaluated: bool) -> bool {
        let stamp = (self.generation + 1) << 1 | u32::from(is_evaluated);
        if self.stamps.get(name) >= stamp {
            return false;
        }
        self.stamps.replace(name, stamp);
        true
    }
}

impl Scopes {
    #[inline]
    pub fn note_use(&mut self, name: Name, loc: Loc, is_evaluated: bool) {
        if self.unit.logged_uses.insert(name, is_evaluated) {
            self.file.events.push(Event::Used { name, loc, is_evaluated });
        }
    }

    pub fn note_declared(&mut self, name: Name) {
        self.file.events.push(Event::Declared(name));
    }

    pub fn note_call_without_prototype(&mut self, name: Name, loc: Loc, arguments: impl Iterator<Item = Type>) {
        let arguments: SmallVec<[Type; 8]> = arguments.map(|ty| self.types.escape(ty)).collect();
        let arguments = self.types.store_all(&arguments, false);
        self.file.events.push(Event::CalledWithoutPrototype { name, loc, arguments });
    }

    pub fn note_static_use(&mut self, by: Option<Name>, name: Name) {
        self.file.events.push(Event::StaticUsed { name, by });
    }

    pub fn defer(&mut self, warning: DeferredWarning) {
        self.file.events.push(Event::Deferred(warning));
    }

    pub fn note_external(&mut self, event: ExternalEvent) {
        self.file.events.push(Event::External(event));
    }

    /// In the order of the source.
    pub fn events(&self) -> &[Event] {
        &self.file.events
    }
}
