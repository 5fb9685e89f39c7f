//! Expressions.
//!
//! Reading an lvalue has no node: an operand whose value is wanted may be an lvalue, and then its type may still be
//! qualified or atomic. Arrays and functions do have a node for their decay. Parentheses, `_Generic`,
//! `__builtin_choose_expr` and `__extension__` leave only the operand that counts.

use std::cell::Cell;

use ctyck_literal::{Float, StringLiteral};
use ctyck_scope::{Attributes, BitField, Member, Slot, Symbol, SymbolFlags, Type, Wide};
use ctyck_source::{Loc, Name, Spelling};
use ctyck_target::builtins::{Builtin, SpecialBuiltin};

use crate::{Block, BoundValue, Initializer, LabelId};

#[derive(Clone)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub ty: Type,
    /// Its value, if that is known and computing it has no side effect. A pointer's is an integer. An lvalue has one
    /// if it is `constexpr`.
    pub constant: Option<&'a Constant<'a>>,
    /// The operator, or else the first token. An implicit node has its operand's.
    pub loc: Loc,
    pub flags: Cell<ExprFlags>,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
    pub struct ExprFlags: u16 {
        const LVALUE = 1;
        const PARENTHESIZED = 1 << 1;
        /// The checker made this node: the source does not spell it.
        const IMPLICIT = 1 << 2;
        /// An integer constant expression by the standard's own rules (C17 6.6p6).
        const INTEGER_CONSTANT = 1 << 3;
        /// Its operands are those of an integer constant expression, though its evaluation may be undefined.
        const INTEGER_OPERANDS = 1 << 4;
        /// Folding overflowed somewhere within, and that has been reported.
        const OVERFLOWED = 1 << 5;
        /// Holds an assignment, an increment, a call of a function that is not pure, or a volatile access.
        const SIDE_EFFECTS = 1 << 6;
        const NULL_POINTER_CONSTANT = 1 << 7;
        /// Part of an object declared `register`.
        const IN_REGISTER = 1 << 8;
        /// Folded by rules that `-pedantic` reports, even in an initializer.
        const FOLDED_AS_EXTENSION = 1 << 9;
        /// A `Literal` written as a character constant.
        const CHARACTER = 1 << 10;
        /// A call of a target builtin, whose result takes the type that it is converted to.
        const UNTYPED = 1 << 11;
        /// The value of a statement expression that holds nothing else.
        const STATEMENT_VALUE = 1 << 12;
    }
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Constant<'a> {
    /// Within the range of its type. An `unsigned __int128` keeps its bits, so it may look negative.
    Integer(Wide),
    /// A value of a `_BitInt` wider than 128 bits that no `i128` holds: hexadecimal digits, after `-` if negative.
    Large(Spelling),
    Float(Float),
    Complex(&'a [Constant<'a>; 2]),
}

#[derive(Clone, Copy)]
pub enum ExprKind<'a> {
    Error,
    /// Has a `constant` and no operand worth keeping: a number, a character, `nullptr`, `_Alignof`…
    Literal,
    /// An lvalue of array type. `__func__` is an implicit one.
    String(&'a StringLiteral<'a>),
    /// An object, a function or an enumerator.
    Symbol(Symbol),
    /// The operand of `!` is any scalar. The others' is promoted.
    Unary(UnaryOp, &'a Expr<'a>),
    AddressOf(&'a Expr<'a>),
    Dereference(&'a Expr<'a>),
    /// A pointer or a vector, and then a promoted integer, whichever way round they were written.
    Index(&'a Expr<'a>, &'a Expr<'a>),
    /// A direct member of a struct or union, which need not be an lvalue. `p->m` has an implicit dereference, and each
    /// anonymous member on the way is a node.
    Member(&'a Expr<'a>, Slot<Member>),
    /// See [`BinaryOp`] for the operands' types.
    Binary(BinaryOp, &'a Expr<'a>, &'a Expr<'a>),
    /// The operands of `&&` and `||` are any scalars.
    And(&'a Expr<'a>, &'a Expr<'a>),
    Or(&'a Expr<'a>, &'a Expr<'a>),
    Comma(&'a Expr<'a>, &'a Expr<'a>),
    /// The value is converted to the target's type.
    Assign(&'a Expr<'a>, &'a Expr<'a>),
    CompoundAssign(&'a CompoundAssign<'a>),
    /// Of an lvalue of any arithmetic, pointer or vector type.
    Step(StepOp, &'a Expr<'a>),
    Conditional(&'a Conditional<'a>),
    /// A cast, or an implicit conversion: between scalars, to `void`, from a scalar to each element of a vector, between
    /// vectors element by element, or to a compatible struct.
    Convert(&'a Expr<'a>),
    /// The same bytes as another type: a cast to or from a vector.
    Reinterpret(&'a Expr<'a>),
    /// A union that holds the operand in the given member: GNU's cast, or a transparent union's argument.
    ToUnion(&'a Expr<'a>, Slot<Member>),
    /// An array or a function as a pointer. The array need not be an lvalue.
    Decay(&'a Expr<'a>),
    Call(&'a Call<'a>),
    Builtin(&'a BuiltinCall<'a>),
    /// The operand is the `va_list` as an lvalue or, where that is an array, as the pointer that it decays to.
    VaArg(&'a Expr<'a>),
    Measure(&'a Measure<'a>),
    CompoundLiteral(&'a CompoundLiteral<'a>),
    /// `({ … })`. The value, unless its type is `void`, is computed after the block's statements, within its scope.
    Statements(&'a Block<'a>, Option<&'a Expr<'a>>),
    LabelAddress(LabelId),
    /// Evaluates the bounds of a type name, and then the expression that it belongs to. An lvalue if that is one.
    WithBounds(&'a WithBounds<'a>),
    /// Only in static initializers: the address of a `Symbol`, `String` or `CompoundLiteral`, or a `LabelAddress`, plus
    /// bytes. Its type is a pointer, or an integer as wide as one.
    Address(&'a Expr<'a>, i64),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum UnaryOp {
    Plus,
    Negate,
    /// Of a complex number, its conjugate.
    Complement,
    Not,
    /// These two give an lvalue if their operand is a complex one. It may be real, and is not promoted.
    Real,
    Imaginary,
}

/// Both operands have one type, the result's unless they are compared, but for these: a shift's operands are promoted
/// each by itself; compared pointers may differ in what they point to; a pointer step has the pointer on the left and
/// a promoted integer, not yet scaled, on the right; and a real operand of complex arithmetic stays real (C17 6.3.1.8).
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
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
    /// `void` and functions have size 1 in these three.
    PointerAdd,
    PointerSubtract,
    PointerDifference,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum StepOp {
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
}

/// The target's value is converted to `computation`, combined with `value` as by [`BinaryOp`], and converted back.
#[derive(Clone, Copy)]
pub struct CompoundAssign<'a> {
    pub op: BinaryOp,
    pub target: &'a Expr<'a>,
    pub value: &'a Expr<'a>,
    pub computation: Type,
}

#[derive(Clone, Copy)]
pub struct Conditional<'a> {
    /// Any scalar.
    pub condition: &'a Expr<'a>,
    /// Converted to the result's type, as `otherwise` is. `None` in `a ?: b`, which converts the condition's value.
    pub then: Option<&'a Expr<'a>>,
    pub otherwise: &'a Expr<'a>,
}

#[derive(Clone, Copy)]
pub struct Call<'a> {
    /// A pointer to a function.
    pub callee: &'a Expr<'a>,
    /// Converted to their parameters' types, or promoted.
    pub arguments: &'a [&'a Expr<'a>],
    pub close: Loc,
}

/// A call of a builtin that no prototype describes. Other builtins are functions with the `BUILTIN` flag.
#[derive(Clone, Copy)]
pub struct BuiltinCall<'a> {
    pub builtin: SpecialBuiltin,
    pub name: Name,
    pub arguments: &'a [&'a Expr<'a>],
}

/// `sizeof` or `_Countof`. It has a `constant`, unless the type's size or length is variable: only then is the operand
/// evaluated.
#[derive(Clone, Copy)]
pub struct Measure<'a> {
    pub counts_elements: bool,
    pub ty: Type,
    pub operand: Option<&'a Expr<'a>>,
}

#[derive(Clone, Copy)]
pub struct CompoundLiteral<'a> {
    pub initializer: Initializer<'a>,
    /// At file scope, or declared `static`.
    pub is_static: bool,
    pub is_constexpr: bool,
}

#[derive(Clone, Copy)]
pub struct WithBounds<'a> {
    pub bounds: &'a [BoundValue<'a>],
    pub value: &'a Expr<'a>,
}

impl Constant<'_> {
    #[inline]
    pub fn is_zero(&self) -> bool {
        match self {
            Constant::Integer(value) => value.get() == 0,
            Constant::Large(_) => false,
            Constant::Float(value) => value.is_zero(),
            Constant::Complex(parts) => parts.iter().all(Constant::is_zero),
        }
    }
}

impl BinaryOp {
    pub const fn is_comparison(self) -> bool {
        use BinaryOp::*;
        matches!(self, Less | Greater | LessEqual | GreaterEqual | Equal | NotEqual)
    }

    /// The comparison that holds exactly when this one does not, unless an operand is a NaN.
    pub const fn negated(self) -> BinaryOp {
        use BinaryOp::*;
        match self {
            Equal => NotEqual,
            NotEqual => Equal,
            Less => GreaterEqual,
            GreaterEqual => Less,
            Greater => LessEqual,
            LessEqual => Greater,
            other => other,
        }
    }

    /// The comparison that says the same with its operands swapped.
    pub const fn mirrored(self) -> BinaryOp {
        use BinaryOp::*;
        match self {
            Less => Greater,
            Greater => Less,
            LessEqual => GreaterEqual,
            GreaterEqual => LessEqual,
            other => other,
        }
    }

    pub const fn spelling(self) -> &'static str {
        match self {
            BinaryOp::Multiply => "*",
            BinaryOp::Divide => "/",
            BinaryOp::Remainder => "%",
            BinaryOp::Add | BinaryOp::PointerAdd => "+",
            BinaryOp::Subtract | BinaryOp::PointerSubtract | BinaryOp::PointerDifference => "-",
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
        }
    }
}

impl<'a> Expr<'a> {
    #[inline]
    pub fn is(&self, any: ExprFlags) -> bool {
        self.flags.get().intersects(any)
    }

    #[inline]
    pub fn integer(&self) -> Option<i128> {
        if let Some(Constant::Integer(value)) = self.constant { Some(value.get()) } else { None }
    }

    /// The expression as it was written, without the conversions and the decay that were put around it.
    #[inline]
    pub fn as_written(&self) -> &Self {
        let mut expr = self;
        while expr.is(ExprFlags::IMPLICIT)
            && let ExprKind::Convert(inner) | ExprKind::Decay(inner) | ExprKind::ToUnion(inner, _) = expr.kind
        {
            expr = inner;
        }
        expr
    }

    #[inline]
    pub fn symbol(&self) -> Option<Symbol> {
        if let ExprKind::Symbol(symbol) = self.kind { Some(symbol) } else { None }
    }

    #[inline]
    pub fn bit_field(&self) -> Option<BitField> {
        if let ExprKind::Member(_, member) = self.kind { member.get().bit_field } else { None }
    }

    /// The first token that is no parenthesis.
    pub fn start(&self) -> Loc {
        let mut expr = self;
        loop {
            expr = match expr.as_written().kind {
                ExprKind::Binary(_, left, _) | ExprKind::And(left, _) | ExprKind::Or(left, _) => left,
                ExprKind::Comma(left, _) | ExprKind::Assign(left, _) | ExprKind::Index(left, _) => left,
                ExprKind::Member(base, _) | ExprKind::Step(StepOp::PostIncrement | StepOp::PostDecrement, base) => base,
                ExprKind::Dereference(pointer) if expr.as_written().is(ExprFlags::IMPLICIT) => pointer,
                ExprKind::CompoundAssign(assign) => assign.target,
                ExprKind::Conditional(conditional) => conditional.condition,
                ExprKind::Call(call) => call.callee,
                _ => return expr.loc,
            }
        }
    }
}

impl<'a> Call<'a> {
    /// The checker leaves a builtin that has a prototype as a call of a function.
    #[inline(always)]
    pub fn as_builtin(&self) -> Option<BuiltinCall<'a>> {
        self.as_call_of(self.function().filter(|symbol| symbol.is(SymbolFlags::BUILTIN))?.name())
    }

    #[inline(never)]
    fn as_call_of(&self, builtin: Name) -> Option<BuiltinCall<'a>> {
        let name = match builtin.as_bytes() {
            b"alloca" => Name::new("__builtin_alloca"),
            text if text.starts_with(b"__builtin_") => builtin,
            _ => return None,
        };
        Some(BuiltinCall { builtin: Builtin::find_in_any_dialect(name)?.special()?, name, arguments: self.arguments })
    }

    /// The function, if it is called by its name.
    #[inline]
    pub fn function(&self) -> Option<Symbol> {
        let (ExprKind::Decay(function) | ExprKind::AddressOf(function)) = self.callee.kind else { return None };
        function.symbol()
    }

    /// Those of the function, or of the variable or member that points to it.
    pub fn attributes(&self) -> Option<Slot<Attributes>> {
        let mut callee = self.callee;
        loop {
            callee = match callee.kind {
                ExprKind::Decay(inner) | ExprKind::AddressOf(inner) | ExprKind::Dereference(inner) => inner,
                ExprKind::Symbol(symbol) => return symbol.get().attributes,
                ExprKind::Member(_, member) => return member.get().attributes,
                _ => return None,
            }
        }
    }
}
