//! Expressions and initializers.

use ctyck_source::{Loc, Name, Spelling};

use super::{
    Attribute, Block, FunctionDefinition, Identifier, Specifier, StaticAssert, StringLiteral, TypeName, TypeOrExpr,
};

#[derive(Clone, Copy, Debug)]
pub struct Expr<'a> {
    /// The operator (the `(` of a call or cast, the `[`, the `.`, the `?`), or else the first token.
    pub loc: Loc,
    pub kind: ExprKind<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind<'a> {
    Error,
    Identifier(Name),
    /// A preprocessing number, whose form is not yet checked.
    Number(Spelling),
    Character(Spelling),
    String(StringLiteral<'a>),
    /// C23's `true` and `false`.
    Bool(bool),
    Nullptr,
    Paren {
        inner: &'a Expr<'a>,
        close: Loc,
    },
    /// `__extension__ operand`
    Extension(&'a Expr<'a>),
    Unary {
        op: UnaryOp,
        operand: &'a Expr<'a>,
    },
    Binary {
        op: BinaryOp,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
    },
    /// `target = value`, or `target op= value`.
    Assign {
        op: Option<BinaryOp>,
        target: &'a Expr<'a>,
        value: &'a Expr<'a>,
    },
    Comma {
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
    },
    Conditional(&'a Conditional<'a>),
    Cast {
        ty: &'a TypeName<'a>,
        operand: &'a Expr<'a>,
    },
    Call(&'a Call<'a>),
    Index {
        base: &'a Expr<'a>,
        index: &'a Expr<'a>,
        close: Loc,
    },
    Member {
        base: &'a Expr<'a>,
        member: Identifier,
        is_arrow: bool,
    },
    CompoundLiteral(&'a CompoundLiteral<'a>),
    /// `sizeof` and its kin. The parentheses around an expression are a [`ExprKind::Paren`].
    Measure {
        op: MeasureOp,
        operand: TypeOrExpr<'a>,
    },
    Generic(&'a Generic<'a>),
    /// `({ … })`
    Statement(&'a Block<'a>),
    /// `&&label`
    LabelAddress(Identifier),
    VaArg {
        list: &'a Expr<'a>,
        ty: &'a TypeName<'a>,
    },
    Offsetof(&'a Offsetof<'a>),
    TypesCompatible(&'a TypeName<'a>, &'a TypeName<'a>),
    ConvertVector {
        operand: &'a Expr<'a>,
        ty: &'a TypeName<'a>,
    },
    ChooseExpr(&'a ChooseExpr<'a>),
    HasAttribute(&'a HasAttribute<'a>),
    /// clang's `^{ … }`, as the definition of a function named `<block>`. Without specifiers, its result is inferred.
    Block(&'a FunctionDefinition<'a>),
    BitCast {
        ty: &'a TypeName<'a>,
        operand: &'a Expr<'a>,
    },
    /// `__builtin_classify_type` of a type. That of an expression is an ordinary call.
    ClassifyType(&'a TypeName<'a>),
    /// `_Maxof` or `_Minof`.
    Limit {
        ty: &'a TypeName<'a>,
        is_maximum: bool,
    },
    /// C2y lets a static assertion be an expression of type `void`.
    StaticAssert(&'a StaticAssert<'a>),
}

impl Expr<'_> {
    /// The location of the first token.
    pub fn start(&self) -> Loc {
        let mut expr = self;
        loop {
            expr = match expr.kind {
                ExprKind::Binary { left, .. } | ExprKind::Comma { left, .. } => left,
                ExprKind::Assign { target, .. } => target,
                ExprKind::Index { base, .. } | ExprKind::Member { base, .. } => base,
                ExprKind::Unary { op: UnaryOp::PostIncrement | UnaryOp::PostDecrement, operand } => operand,
                ExprKind::Conditional(conditional) => conditional.condition,
                ExprKind::Call(call) => call.callee,
                _ => return expr.loc,
            }
        }
    }

    pub fn without_parens(&self) -> &Self {
        let mut expr = self;
        while let ExprKind::Paren { inner, .. } = expr.kind {
            expr = inner;
        }
        expr
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum UnaryOp {
    Plus,
    Minus,
    Complement,
    Not,
    Dereference,
    Address,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
    Real,
    Imaginary,
}

impl UnaryOp {
    pub const fn spelling(self) -> &'static str {
        match self {
            UnaryOp::Plus => "+",
            UnaryOp::Minus => "-",
            UnaryOp::Complement => "~",
            UnaryOp::Not => "!",
            UnaryOp::Dereference => "*",
            UnaryOp::Address => "&",
            UnaryOp::PreIncrement | UnaryOp::PostIncrement => "++",
            UnaryOp::PreDecrement | UnaryOp::PostDecrement => "--",
            UnaryOp::Real => "__real__",
            UnaryOp::Imaginary => "__imag__",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum BinaryOp {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Less,
    Greater,
    LessEqual,
    GreaterEqual,
    Equal,
    NotEqual,
    BitAnd,
    BitXor,
    BitOr,
    LogicalAnd,
    LogicalOr,
}

impl BinaryOp {
    pub const fn spelling(self) -> &'static str {
        match self {
            BinaryOp::Multiply => "*",
            BinaryOp::Divide => "/",
            BinaryOp::Remainder => "%",
            BinaryOp::Add => "+",
            BinaryOp::Subtract => "-",
            BinaryOp::ShiftLeft => "<<",
            BinaryOp::ShiftRight => ">>",
            BinaryOp::Less => "<",
            BinaryOp::Greater => ">",
            BinaryOp::LessEqual => "<=",
            BinaryOp::GreaterEqual => ">=",
            BinaryOp::Equal => "==",
            BinaryOp::NotEqual => "!=",
            BinaryOp::BitAnd => "&",
            BinaryOp::BitXor => "^",
            BinaryOp::BitOr => "|",
            BinaryOp::LogicalAnd => "&&",
            BinaryOp::LogicalOr => "||",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum MeasureOp {
    Sizeof,
    /// `_Alignof` or `alignof`
    Alignof,
    /// `__alignof__`, which gives the preferred alignment.
    GnuAlignof,
    Countof,
}

#[derive(Clone, Copy, Debug)]
pub struct Conditional<'a> {
    pub condition: &'a Expr<'a>,
    /// Left out in GNU's `a ?: b`.
    pub then: Option<&'a Expr<'a>>,
    pub colon: Loc,
    pub otherwise: &'a Expr<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    pub callee: &'a Expr<'a>,
    pub arguments: &'a [Expr<'a>],
    pub close: Loc,
}

#[derive(Clone, Copy, Debug)]
pub struct CompoundLiteral<'a> {
    /// C23's storage classes, which stand before the type.
    pub storage: &'a [Specifier<'a>],
    pub ty: &'a TypeName<'a>,
    pub list: &'a InitializerList<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Generic<'a> {
    pub controlling: TypeOrExpr<'a>,
    pub associations: &'a [Association<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct Association<'a> {
    pub loc: Loc,
    /// `None` for `default`.
    pub ty: Option<&'a TypeName<'a>>,
    pub value: &'a Expr<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Offsetof<'a> {
    pub ty: &'a TypeName<'a>,
    /// Starts with a member, and holds no range. `a->b` is given as `a[0].b`.
    pub path: &'a [Designator<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct ChooseExpr<'a> {
    pub condition: &'a Expr<'a>,
    pub then: &'a Expr<'a>,
    pub otherwise: &'a Expr<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct HasAttribute<'a> {
    pub operand: TypeOrExpr<'a>,
    pub attribute: Attribute<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Initializer<'a> {
    Expr(&'a Expr<'a>),
    List(&'a InitializerList<'a>),
}

impl Initializer<'_> {
    /// The location of the first token.
    pub fn start(&self) -> Loc {
        match self {
            Initializer::Expr(expr) => expr.start(),
            Initializer::List(list) => list.open,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct InitializerList<'a> {
    pub open: Loc,
    pub items: &'a [InitializerItem<'a>],
    pub close: Loc,
    /// A syntax error lies between the braces, so the number and places of the items are a guess.
    pub is_recovered: bool,
}

/// GNU's old `member: value` and `[index] value` are given in today's form; the parser warns of them.
#[derive(Clone, Copy, Debug)]
pub struct InitializerItem<'a> {
    pub designators: &'a [Designator<'a>],
    pub value: Initializer<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Designator<'a> {
    Member(Identifier),
    Index(&'a Expr<'a>),
    /// `[first ... last]`
    Range {
        first: &'a Expr<'a>,
        ellipsis: Loc,
        last: &'a Expr<'a>,
    },
}
