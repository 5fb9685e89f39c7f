//! How code names the things that lie outside it.

use std::fmt::Debug;

use ctyck_scope::{Member, Slot, Symbol, SymbolFlags, Type};
use ctyck_source::{Loc, Name};

pub trait Form: Copy + Default + 'static {
    type Type: Copy + Eq;
    type Symbol: Copy;
    type Member: Copy;
    type Loc: Copy + Default + Debug;
}

/// Handles into the arenas of the thread that checks the unit.
#[derive(Clone, Copy, Default, Debug)]
pub struct Live;

impl Form for Live {
    type Type = Type;
    type Symbol = Symbol;
    type Member = Slot<Member>;
    type Loc = Loc;
}

/// Answers the questions of the passes that work on code of either form.
pub trait Tables<F: Form> {
    fn name(&self, symbol: F::Symbol) -> Name;

    fn flags(&self, symbol: F::Symbol) -> SymbolFlags;

    /// Counts the locals of an external declaration from 0, in the order of the source.
    fn local_index(&self, symbol: F::Symbol) -> u32;

    /// As a cast spells it: without its qualifiers.
    fn spelling(&self, ty: F::Type) -> String;

    /// Whether it is a signed integer type, or a complex type with such parts.
    fn is_signed(&self, ty: F::Type) -> bool;

    fn is_real_floating(&self, ty: F::Type) -> bool;
}

/// A handle leads to its answers by itself.
impl Tables<Live> for Live {
    fn name(&self, symbol: Symbol) -> Name {
        symbol.name()
    }

    fn flags(&self, symbol: Symbol) -> SymbolFlags {
        symbol.get().flags
    }

    fn local_index(&self, symbol: Symbol) -> u32 {
        symbol.index()
    }

    fn spelling(&self, ty: Type) -> String {
        ty.unqualified().to_string()
    }

    fn is_signed(&self, ty: Type) -> bool {
        ty.real_part().integer().is_some_and(|integer| integer.is_signed)
    }

    #[inline]
    fn is_real_floating(&self, ty: Type) -> bool {
        ty.is_real_floating()
    }
}
