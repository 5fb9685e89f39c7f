//! What the source says and the instructions no longer show. Only code that is lowered for analysis has notes.
//!
//! A note stands in the list like an instruction, so it goes when its place cannot be reached.

use ctyck_scope::{Bound, Symbol, Type};
use ctyck_source::Loc;
use ctyck_typed::LabelId;

use crate::{Operand, Run};

#[derive(Clone, Copy)]
pub enum Note {
    /// An automatic object is declared, and has no value yet.
    Uninitialized(Operand),
    /// Stands before a run of labels that holds a `case` or `default`, so only falling through passes it.
    Case(LabelId),
    /// The `fallthrough` attribute.
    Fallthrough,
    /// The bound has just been computed into the temporary.
    Bound {
        bound: Bound,
        value: Operand,
    },
    Subscript(Subscript),
    /// Two pointer types that must be compatible, of which one at least is variably modified.
    Meeting {
        how: Meeting,
        expected: Type,
        found: Type,
    },
    /// A call of a function that has array parameters. The run is in [`Code::arguments`](crate::Code::arguments).
    Call {
        callee: Symbol,
        arguments: Run,
    },
}

/// An array, not a pointer, is subscripted, and the index is not a constant within its length.
#[derive(Clone, Copy)]
pub struct Subscript {
    pub array: Type,
    pub index: Operand,
    /// If the array is a variable.
    pub symbol: Option<Symbol>,
    /// Only the element's address is taken, so it may lie just past the end.
    pub is_address: bool,
    /// It ends a struct that a pointer leads to, so it may be used as a flexible array member.
    pub may_be_flexible: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Meeting {
    Initialization,
    Assignment,
    Conditional,
    Argument,
    Return,
}

#[derive(Clone, Copy)]
pub struct Argument {
    pub value: Operand,
    /// Before its decay and its conversion.
    pub written: Type,
    /// It is an array that ends a struct, as in [`Subscript::may_be_flexible`].
    pub may_be_flexible: bool,
    pub loc: Loc,
}
