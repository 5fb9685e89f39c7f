//! Statements. A condition is any scalar, and holds if it is not zero.

use ctyck_scope::Wide;
use ctyck_source::{Loc, Name};

use crate::{BoundValue, Declared, Expr, Function, LabelId};

#[derive(Clone, Copy)]
pub struct Stmt<'a> {
    /// The first token.
    pub loc: Loc,
    pub kind: StmtKind<'a>,
}

#[derive(Clone, Copy)]
pub enum StmtKind<'a> {
    /// `;`
    Empty,
    /// `[[fallthrough]];` in any spelling.
    Fallthrough,
    /// An array or a function has decayed.
    Expr(&'a Expr<'a>),
    Block(&'a Block<'a>),
    /// Empty for a tag's declaration, a static assertion and the like.
    Declarations(&'a [Declared<'a>]),
    /// A declaration without declarators whose specifiers have bounds: GNU's `struct s { int a[n]; };`.
    Bounds(&'a [BoundValue<'a>]),
    Function(&'a Function<'a>),
    Labeled(&'a Labeled<'a>),
    If(&'a If<'a>),
    Switch(&'a Switch<'a>),
    While {
        condition: &'a Expr<'a>,
        body: &'a Stmt<'a>,
    },
    DoWhile {
        body: &'a Stmt<'a>,
        condition: &'a Expr<'a>,
    },
    For(&'a For<'a>),
    Goto(LabelId),
    ComputedGoto(&'a Expr<'a>),
    Continue,
    Break,
    /// The value is converted to the function's result type, be that `void`.
    Return(Option<&'a Expr<'a>>),
    Asm(&'a Asm<'a>),
}

#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub open: Loc,
    pub statements: &'a [Stmt<'a>],
    pub close: Loc,
}

#[derive(Clone, Copy)]
pub struct Labeled<'a> {
    pub labels: &'a [LabelId],
    /// `None` before a declaration or a `}`.
    pub statement: Option<&'a Stmt<'a>>,
}

/// An `if` with all its `else if` arms.
#[derive(Clone, Copy)]
pub struct If<'a> {
    pub arms: &'a [IfArm<'a>],
    pub otherwise: Option<&'a Stmt<'a>>,
}

#[derive(Clone, Copy)]
pub struct IfArm<'a> {
    /// The `if`.
    pub loc: Loc,
    /// The `else` after the body.
    pub else_loc: Option<Loc>,
    pub condition: &'a Expr<'a>,
    pub body: Stmt<'a>,
}

#[derive(Clone, Copy)]
pub struct Switch<'a> {
    /// Promoted.
    pub value: &'a Expr<'a>,
    pub body: Stmt<'a>,
    /// In the order of their values. They do not overlap, and an empty range is left out.
    pub cases: &'a [Case<'a>],
    pub default: Option<LabelId>,
}

#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub label: LabelId,
    /// Converted to the type of the switch's value.
    pub first: Wide,
    pub last: Wide,
    /// The first value, as it was written.
    pub written: &'a Expr<'a>,
}

#[derive(Clone, Copy)]
pub struct For<'a> {
    /// Empty, an expression or declarations, whose scope is the whole loop.
    pub start: Stmt<'a>,
    pub condition: Option<&'a Expr<'a>>,
    pub step: Option<&'a Expr<'a>>,
    pub body: Stmt<'a>,
}

/// Its strings are decoded.
#[derive(Clone, Copy)]
pub struct Asm<'a> {
    pub is_volatile: bool,
    pub is_goto: bool,
    /// It has a `:`, so a `%` in the template starts an operand.
    pub is_extended: bool,
    pub template: &'a [u8],
    pub outputs: &'a [AsmOperand<'a>],
    pub inputs: &'a [AsmOperand<'a>],
    pub clobbers: &'a [&'a [u8]],
    pub labels: &'a [LabelId],
}

#[derive(Clone, Copy)]
pub struct AsmOperand<'a> {
    pub name: Option<Name>,
    pub constraint: &'a [u8],
    /// The constraint allows nothing but memory, so the value is an lvalue that has not decayed.
    pub is_memory: bool,
    pub value: &'a Expr<'a>,
}
