//! Declarations, functions and initializers.

use ctyck_scope::{BitField, Bound, Symbol, Type};
use ctyck_source::{Loc, Name};

use crate::{Block, Expr};

/// One external declaration.
#[derive(Clone, Copy)]
pub struct External<'a> {
    pub loc: Loc,
    pub kind: ExternalKind<'a>,
    /// Every symbol with the `LOCAL` flag, by its index: parameters (those of prototypes too), objects, typedefs…
    pub locals: &'a [Symbol],
    /// By [`LabelId`].
    pub labels: &'a [LabelInfo],
    /// The static initializers that became an [`Address`](crate::ExprKind::Address), as they were written.
    pub written_addresses: &'a [&'a Expr<'a>],
    /// It drew an error or needed recovery, so it may hold error nodes or lack parts. It must not be lowered.
    /// Otherwise it holds no error node and no error type, even if an earlier declaration had errors.
    pub has_errors: bool,
}

#[derive(Clone, Copy)]
pub enum ExternalKind<'a> {
    /// Empty for a tag's declaration, a static assertion and the like.
    Declarations(&'a [Declared<'a>]),
    Function(&'a Function<'a>),
    Asm(&'a [u8]),
}

/// One declarator: of an object, a function or a typedef.
#[derive(Clone, Copy)]
pub struct Declared<'a> {
    pub loc: Loc,
    pub symbol: Symbol,
    /// Those of the specifiers come with the first declarator.
    pub bounds: &'a [BoundValue<'a>],
    pub initializer: Option<Initializer<'a>>,
}

/// Something that a variably modified type evaluates where it is reached. A list of them is in the order to run in.
#[derive(Clone, Copy)]
pub struct BoundValue<'a> {
    /// `None` if only the side effects count, as for the operand of `typeof`.
    pub bound: Option<Bound>,
    /// Of a bound: has a promoted integer type.
    pub value: &'a Expr<'a>,
}

#[derive(Clone, Copy)]
pub struct Function<'a> {
    /// The name in this definition.
    pub loc: Loc,
    /// Its type has the parameters demoted. An `OLD_STYLE` function is passed promoted arguments.
    pub symbol: Symbol,
    /// With their adjusted types, not demoted.
    pub parameters: &'a [Symbol],
    /// The bounds of the parameters, the outermost ones too, to be run before the body.
    pub bounds: &'a [BoundValue<'a>],
    pub body: &'a Block<'a>,
    /// The return type was left out, and is `int`.
    pub has_implicit_int: bool,
}

/// In an object of static or thread storage, each value has a `constant`, or is a string, an
/// [`Address`](crate::ExprKind::Address), a compound literal, or the difference of two label addresses under
/// conversions.
#[derive(Clone, Copy)]
pub enum Initializer<'a> {
    /// Converted to the object's type, or a string for a character array. A string may be longer or shorter.
    Value(&'a Expr<'a>),
    /// The object is zeroed, and then the parts are stored in order.
    Parts(&'a [Part<'a>]),
}

#[derive(Clone, Copy)]
pub struct Part<'a> {
    /// In bytes from the start of the whole object. It may lie past the type's size, in a flexible array member.
    pub offset: u64,
    pub bit_field: Option<BitField>,
    pub ty: Type,
    /// As [`Initializer::Value`]. `None` zeroes the part again, when a designator overrides earlier parts.
    pub value: Option<&'a Expr<'a>>,
    /// The value is computed once, and stored at each step of the range.
    pub repeat: Option<&'a Repeat<'a>>,
}

/// GNU's `[first ... last]`.
#[derive(Clone, Copy)]
pub struct Repeat<'a> {
    pub count: u64,
    pub stride: u64,
    /// An enclosing range.
    pub outer: Option<&'a Repeat<'a>>,
}

/// Counts from 0 in each external declaration.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct LabelId(pub u32);

#[derive(Clone, Copy)]
pub struct LabelInfo {
    /// `None` for `case` and `default`.
    pub name: Option<Name>,
    /// Where it is defined, or else where it was first met.
    pub loc: Loc,
    pub is_defined: bool,
    /// Also true if it has the `unused` attribute.
    pub is_used: bool,
    pub is_address_taken: bool,
    /// A nested function jumps to it.
    pub is_nonlocal: bool,
}
