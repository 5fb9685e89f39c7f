//! What the source says and the instructions no longer show.
//!
//! An annotation stands in the code like an instruction that does nothing. So it goes when it cannot be reached, and no
//! jump is threaded past it.

use ctyck_scope::Bound;

use crate::{Form, IndexRange, Label, Live, Operand};

#[derive(Clone, Copy)]
pub enum Annotation<F: Form = Live> {
    /// An automatic object is declared, and has no value yet.
    Uninitialized(Operand),
    /// Stands before the first `case` or `default` label of a statement, so only falling through passes it.
    Case(Label),
    /// The `fallthrough` attribute.
    Fallthrough,
    /// The bound has just been computed into the temporary.
    Bound {
        bound: Bound,
        value: Operand,
    },
    Subscript(Subscript<F>),
    /// Two pointer types that must be compatible, of which at least one is variably modified.
    Conversion {
        context: ConversionContext,
        expected: F::Type,
        found: F::Type,
    },
    /// A call of a function that has array parameters. The range is in [`Code::arguments`](crate::Code::arguments).
    Call {
        callee: F::Symbol,
        arguments: IndexRange,
    },
}

/// An array, not a pointer, is subscripted, and the index is not a constant within its length.
#[derive(Clone, Copy)]
pub struct Subscript<F: Form = Live> {
    pub array: F::Type,
    pub index: Operand,
    /// If the array is a variable.
    pub symbol: Option<F::Symbol>,
    /// Only the element's address is taken, so it may lie just past the end.
    pub is_address: bool,
    /// It ends a struct that a pointer leads to, so it may be used as a flexible array member.
    pub may_be_flexible: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ConversionContext {
    Initialization,
    Assignment,
    Conditional,
    Argument,
    Return,
}

#[derive(Clone, Copy)]
pub struct Argument<F: Form = Live> {
    pub value: Operand,
    /// Before its decay and its conversion.
    pub written: F::Type,
    /// It is an array that ends a struct, as in [`Subscript::may_be_flexible`].
    pub may_be_flexible: bool,
    pub loc: F::Loc,
}
