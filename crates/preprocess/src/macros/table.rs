//! Which macro each name stands for.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};
use std::rc::Rc;
use std::sync::Arc;

use ctyck_diagnostics::{Diagnostics, warning};
use ctyck_source::{Loc, Name, NameTable, Recorded, Recording, SourceFile, TableMark, Token, TokenFlags, TokenKind};
use ctyck_target::Family;
use rustc_hash::FxHashMap;

use super::builtin::Builtin;
use super::template::Template;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct MacroId(NonZeroU32);

pub(crate) struct Macro {
    pub name: Name,
    /// Of its name in the `#define`.
    pub loc: Loc,
    pub body: Body,
    pub is_expanding: bool,
    pub is_used: bool,
    /// It outlives the unit, and its id is never given to another.
    is_lasting: bool,
}

pub(crate) enum Body {
    /// Most macros of most headers are never used, so one that cannot be wrong stays text until it is.
    Unread {
        file: Arc<SourceFile>,
        base: Loc,
        after_name: u32,
    },
    Template(Rc<Template>),
    Builtin(Builtin),
}

#[derive(Default)]
pub(crate) struct Macros {
    all: Vec<Macro>,
    by_name: NameTable<Option<MacroId>>,
    /// Apart from `by_name`, so that a header that only asks `#ifdef` does not depend on which definition it met.
    is_defined: NameTable<bool>,
    /// The lasting macros of headers, by the place of their definition and whether that is system code, in which C90 takes
    /// `//` for a comment.
    by_place: FxHashMap<(Loc, bool), MacroId>,
    builtins: FxHashMap<(Name, Builtin), MacroId>,
    of_unit: Vec<MacroId>,
    free: Vec<MacroId>,
    /// `-Wunused-macros` is on.
    counts_uses: bool,
    start: Option<(TableMark, TableMark)>,
}

pub(crate) struct MacroRecording {
    by_name: Recording<Option<MacroId>>,
    is_defined: Recording<bool>,
}

impl Macros {
    pub fn begin_unit(&mut self, builtins: Option<Family>, counts_uses: bool) {
        self.counts_uses = counts_uses;
        if let Some((by_name, is_defined)) = self.start {
            self.by_name.roll_back(by_name);
            self.is_defined.roll_back(is_defined);
        }
        self.start = Some((self.by_name.mark(), self.is_defined.mark()));
        for id in std::mem::take(&mut self.of_unit) {
            self[id].body = Body::Builtin(Builtin::One);
            self.free.push(id);
        }
        if builtins == Some(Family::Clang) {
            for &(name, operator) in crate::clang::OPERATORS {
                self.set_builtin(Name::new(name), Builtin::OfClang(operator));
            }
        }
        if builtins.is_some() {
            for &(name, builtin) in Builtin::NAMED {
                self.set_builtin(Name::new(name), builtin);
            }
        }
    }

    pub fn watch(&mut self, names: &[Name]) {
        self.by_name.watch(names);
        self.is_defined.watch(names);
    }

    pub fn watched_and_read(&self) -> Vec<Name> {
        self.by_name.watched_and_read().chain(self.is_defined.watched_and_read()).collect()
    }

    pub fn counts_uses(&self) -> bool {
        self.counts_uses
    }

    #[inline(always)]
    pub fn get(&self, name: Name) -> Option<MacroId> {
        self.by_name.get(name)
    }

    /// The macro that a token would call.
    #[inline(always)]
    pub fn called_by(&self, token: Token) -> Option<MacroId> {
        let may_expand = token.kind == TokenKind::Identifier && !token.flags.contains(TokenFlags::NO_EXPANSION);
        if may_expand { self.get(token.name()) } else { None }
    }

    /// As `#ifdef`, which counts as a use.
    pub fn test(&mut self, name: Name) -> bool {
        if self.counts_uses
            && let Some(id) = self.by_name.peek(name)
        {
            self[id].is_used = true;
        }
        self.is_defined.get(name)
    }

    /// The definition that a `#define` or `#undef` is about to replace.
    pub fn replaced(&self, name: Name) -> Option<MacroId> {
        if self.is_defined.get(name) { self.get(name) } else { None }
    }

    pub fn builtin(&self, name: Name) -> Option<Builtin> {
        match self[self.get(name)?].body {
            Body::Builtin(builtin) => Some(builtin),
            _ => None,
        }
    }

    pub fn set(&mut self, name: Name, id: Option<MacroId>) {
        let is_reserved = |id| matches!(self[id].body, Body::Builtin(Builtin::Poisoned | Builtin::VariadicOnly));
        let is_defined = id.is_some_and(|id| !is_reserved(id));
        self.by_name.set(name, id);
        self.is_defined.set(name, is_defined);
    }

    pub fn add(&mut self, name: Token, body: Body) -> MacroId {
        self.allocate(name.name(), name.loc, body, false)
    }

    /// Gives the same id for the same definition in every unit.
    pub fn add_lasting(&mut self, name: Token, body: Body, is_system: bool) -> MacroId {
        if let Some(&id) = self.by_place.get(&(name.loc, is_system)) {
            return id;
        }
        let id = self.allocate(name.name(), name.loc, body, true);
        self.by_place.insert((name.loc, is_system), id);
        id
    }

    fn allocate(&mut self, name: Name, loc: Loc, body: Body, is_lasting: bool) -> MacroId {
        let definition = Macro { name, loc, body, is_expanding: false, is_used: false, is_lasting };
        let id = match self.free.pop() {
            Some(id) => {
                self[id] = definition;
                id
            }
            None => {
                self.all.push(definition);
                MacroId(NonZeroU32::MIN.saturating_add(self.all.len() as u32 - 1))
            }
        };
        if !is_lasting {
            self.of_unit.push(id);
        }
        id
    }

    fn set_builtin(&mut self, name: Name, builtin: Builtin) {
        let id = self.builtins.get(&(name, builtin)).copied().unwrap_or_else(|| {
            let id = self.allocate(name, Loc::NONE, Body::Builtin(builtin), true);
            self.builtins.insert((name, builtin), id);
            id
        });
        self.set(name, Some(id));
    }

    pub fn poison(&mut self, name: Name) {
        self.set_builtin(name, Builtin::Poisoned);
    }

    pub fn define_as_one(&mut self, name: Name) {
        self.set_builtin(name, Builtin::One);
    }

    pub fn defined(&self) -> Vec<MacroId> {
        self.by_name.iter().filter_map(|(name, id)| id.filter(|_| self.is_defined.peek(name))).collect()
    }

    pub fn report_unused(&self, diagnostics: &Diagnostics) {
        if self.counts_uses {
            let of_unit = self.of_unit.iter().map(|&id| &self[id]);
            for unused in of_unit.filter(|it| !it.is_used && diagnostics.sources().is_in_main_file(it.loc)) {
                warning!(diagnostics, UNUSED_MACROS, unused.loc, "macro '{}' is not used", unused.name);
            }
        }
    }

    pub fn first_difference(&self, recording: &MacroRecording) -> Option<Name> {
        let in_existence = self.is_defined.first_difference(&recording.is_defined);
        in_existence.or_else(|| self.by_name.first_difference(&recording.by_name))
    }

    pub fn is_lasting(&self, id: Option<MacroId>) -> bool {
        id.is_none_or(|id| self[id].is_lasting)
    }
}

impl Recorded for Macros {
    type Recording = MacroRecording;

    fn begin_recording(&mut self) {
        // The others hold the definitions, each of which is the same wherever its id is.
        let Macros {
            by_name,
            is_defined,
            all: _,
            by_place: _,
            builtins: _,
            of_unit: _,
            free: _,
            counts_uses: _,
            start: _,
        } = self;
        by_name.begin_recording();
        is_defined.begin_recording();
    }

    /// `None` if it names a macro of the main file, whose id will come to mean another.
    fn end_recording(&mut self) -> Option<MacroRecording> {
        let by_name = self.by_name.end_recording();
        let is_defined = self.is_defined.end_recording();
        let is_lasting = by_name.values().iter().all(|&id| self.is_lasting(id));
        is_lasting.then_some(MacroRecording { by_name, is_defined })
    }

    fn holds(&self, recording: &MacroRecording) -> bool {
        self.is_defined.holds(&recording.is_defined) && self.by_name.holds(&recording.by_name)
    }

    fn replay(&mut self, recording: &MacroRecording) {
        self.by_name.replay(&recording.by_name);
        self.is_defined.replay(&recording.is_defined);
    }
}

impl Index<MacroId> for Macros {
    type Output = Macro;

    #[inline]
    fn index(&self, id: MacroId) -> &Macro {
        &self.all[id.0.get() as usize - 1]
    }
}

impl IndexMut<MacroId> for Macros {
    #[inline]
    fn index_mut(&mut self, id: MacroId) -> &mut Macro {
        &mut self.all[id.0.get() as usize - 1]
    }
}
