//! What a unit has done with its file-scope names, for the checks at its end and across files.
//!
//! The log is only written while the unit is read, so it never stands in the way of replaying a header.

use ctyck_source::{Loc, Name, NameTable};
use smallvec::SmallVec;

use crate::{List, Scopes, Type};

#[derive(Clone, Copy)]
pub enum Event {
    /// A name with linkage was used. Only some uses are logged, but the first of each kind always is.
    Used { name: Name, loc: Loc, is_evaluated: bool },
    /// An object or a function was defined, perhaps tentatively, or declared with internal linkage. A name may be
    /// logged several times. Definitions of `static inline` functions are left out.
    Declared(Name),
    /// A function with linkage was called without a prototype, with these promoted arguments.
    CalledWithoutPrototype { name: Name, loc: Loc, arguments: List<Type> },
}

#[derive(Default)]
pub(crate) struct Events {
    pub(crate) log: Vec<Event>,
    pub(crate) recorded_from: usize,
    /// For each name, `stretch` at its last logged use, plus 1 if that use was evaluated.
    last_use: NameTable<u32>,
    /// Even. It moves on whenever the log so far can no longer be relied on to hold a use.
    stretch: u32,
}

impl Events {
    pub(crate) fn begin_stretch(&mut self) {
        self.stretch += 2;
    }
}

impl Scopes {
    #[inline]
    pub fn note_use(&mut self, name: Name, loc: Loc, is_evaluated: bool) {
        let events = &mut self.events;
        let stamp = events.stretch + 2 + u32::from(is_evaluated);
        if events.last_use.peek(name) < stamp {
            events.last_use.set(name, stamp);
            events.log.push(Event::Used { name, loc, is_evaluated });
        }
    }

    pub fn note_declared(&mut self, name: Name) {
        self.events.log.push(Event::Declared(name));
    }

    pub fn note_blind_call(&mut self, name: Name, loc: Loc, arguments: impl Iterator<Item = Type>) {
        let arguments: SmallVec<[Type; 8]> = arguments.map(|ty| self.types.escape(ty)).collect();
        self.events.log.push(Event::CalledWithoutPrototype {
            name,
            loc,
            arguments: self.types.store_all(&arguments, false),
        });
    }

    /// In the order of the source.
    pub fn events(&self) -> &[Event] {
        &self.events.log
    }
}
