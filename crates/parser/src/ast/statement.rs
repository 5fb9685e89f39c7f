//! Statements and blocks.

use ctyck_source::{Loc, Spelling};

use super::{Attributes, Declaration, Expr, FunctionDefinition, Identifier, StaticAssert, StringLiteral};

#[derive(Clone, Copy, Debug)]
pub struct Block<'a> {
    pub open: Loc,
    pub items: &'a [BlockItem<'a>],
    pub close: Loc,
}

#[derive(Clone, Copy, Debug)]
pub enum BlockItem<'a> {
    Statement(Stmt<'a>),
    Declaration(&'a Declaration<'a>),
    StaticAssert(&'a StaticAssert<'a>),
    /// GNU's nested function.
    Function(&'a FunctionDefinition<'a>),
    /// `__label__ a, b;`, which stands only at the start of a block.
    LocalLabels(&'a [Identifier]),
}

#[derive(Clone, Copy, Debug)]
pub struct Stmt<'a> {
    /// The first token.
    pub loc: Loc,
    pub kind: StmtKind<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum StmtKind<'a> {
    Error,
    /// `;`
    Empty,
    Expr(&'a Expr<'a>),
    Block(&'a Block<'a>),
    Labeled(&'a Labeled<'a>),
    /// Attributes before a statement. `[[fallthrough]];` and its GNU form have an empty one.
    Attributed(&'a Attributed<'a>),
    If(&'a If<'a>),
    Switch {
        value: &'a Expr<'a>,
        body: &'a Stmt<'a>,
    },
    While {
        condition: &'a Expr<'a>,
        body: &'a Stmt<'a>,
    },
    DoWhile {
        body: &'a Stmt<'a>,
        while_loc: Loc,
        condition: &'a Expr<'a>,
    },
    For(&'a For<'a>),
    Goto(Identifier),
    /// `goto *target;`
    ComputedGoto(&'a Expr<'a>),
    Continue,
    Break,
    /// C2y's `break name;` and `continue name;`
    NamedJump {
        label: Identifier,
        is_continue: bool,
    },
    Declaring(&'a Declaring<'a>),
    Pragma(&'a Pragma<'a>),
    Return(Option<&'a Expr<'a>>),
    Asm(&'a Asm<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Labeled<'a> {
    pub labels: &'a [Label<'a>],
    /// `None` before a declaration or the block's `}`, which ISO C allows from C23 on.
    pub statement: Option<&'a Stmt<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Label<'a> {
    /// The name or the keyword.
    pub loc: Loc,
    pub kind: LabelKind<'a>,
    pub attributes: Attributes<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum LabelKind<'a> {
    Named(ctyck_source::Name),
    Case(&'a Expr<'a>),
    /// `case first ... last:`
    Range {
        first: &'a Expr<'a>,
        ellipsis: Loc,
        last: &'a Expr<'a>,
    },
    Default,
}

#[derive(Clone, Copy, Debug)]
pub struct Attributed<'a> {
    pub attributes: Attributes<'a>,
    pub statement: Stmt<'a>,
}

/// An `if` or a `switch` whose parentheses start with a declaration, as C2y allows.
#[derive(Clone, Copy, Debug)]
pub struct Declaring<'a> {
    pub declaration: &'a Declaration<'a>,
    /// Where the declaration is all there is, the condition is the name that it declares.
    pub statement: Stmt<'a>,
}

/// A pragma that names variables, or that belongs to a loop.
#[derive(Clone, Copy, Debug)]
pub struct Pragma<'a> {
    pub loc: Loc,
    /// With macros expanded, and without any `GCC`: `unroll 4`, or `omp parallel num_threads(n)`.
    pub text: Spelling,
    /// `None` for an OpenMP pragma at file scope or among the items of a block.
    pub statement: Option<Stmt<'a>>,
}

/// An `if` with all its `else if` arms.
#[derive(Clone, Copy, Debug)]
pub struct If<'a> {
    pub arms: &'a [IfArm<'a>],
    pub otherwise: Option<&'a Stmt<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct IfArm<'a> {
    /// The `if`.
    pub loc: Loc,
    /// The `else` after the body.
    pub else_loc: Option<Loc>,
    pub condition: &'a Expr<'a>,
    pub body: Stmt<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct For<'a> {
    pub start: ForStart<'a>,
    pub condition: Option<&'a Expr<'a>>,
    pub step: Option<&'a Expr<'a>>,
    pub body: Stmt<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum ForStart<'a> {
    Empty,
    Expr(&'a Expr<'a>),
    Declaration(&'a Declaration<'a>),
    StaticAssert(&'a StaticAssert<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Asm<'a> {
    pub loc: Loc,
    pub is_volatile: bool,
    pub is_inline: bool,
    pub is_goto: bool,
    /// It has a `:`, so a `%` in the template starts an operand.
    pub is_extended: bool,
    pub template: StringLiteral<'a>,
    pub outputs: &'a [AsmOperand<'a>],
    pub inputs: &'a [AsmOperand<'a>],
    pub clobbers: &'a [StringLiteral<'a>],
    pub labels: &'a [Identifier],
}

impl Asm<'_> {
    /// A start for the front ends, which fill in the template at least.
    pub(crate) const fn empty(loc: Loc) -> Self {
        Asm {
            loc,
            is_volatile: false,
            is_inline: false,
            is_goto: false,
            is_extended: false,
            template: &[],
            outputs: &[],
            inputs: &[],
            clobbers: &[],
            labels: &[],
        }
    }
}

/// `[name] "constraint" (value)`
#[derive(Clone, Copy, Debug)]
pub struct AsmOperand<'a> {
    pub name: Option<Identifier>,
    pub constraint: StringLiteral<'a>,
    pub value: &'a Expr<'a>,
}
