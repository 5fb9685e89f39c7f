//! Declaration specifiers, with the bodies of structs, unions and enums.

use ctyck_source::{LayoutPragmas, Loc, Name};

use super::{Attributes, Declarator, Expr, Identifier, StaticAssert, TypeName, TypeOrExpr};

/// Typedef names that exist before the first line. The parser takes each for a type where the target has it.
pub const PREDECLARED_TYPEDEFS: &[(&str, Predeclared)] = &[
    ("__builtin_va_list", Predeclared::VaList),
    ("__builtin_ms_va_list", Predeclared::MsVaList),
    ("__builtin_sysv_va_list", Predeclared::SysvVaList),
    ("__int128_t", Predeclared::Int128),
    ("__uint128_t", Predeclared::UnsignedInt128),
    ("__float128", Predeclared::Float128),
    ("__float80", Predeclared::Float80),
    ("__bf16", Predeclared::BFloat16),
    ("__fp16", Predeclared::Fp16),
];

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Predeclared {
    VaList,
    MsVaList,
    SysvVaList,
    Int128,
    UnsignedInt128,
    Float128,
    Float80,
    BFloat16,
    Fp16,
}

impl Predeclared {
    pub fn exists_on(self, target: &ctyck_target::Target) -> bool {
        use ctyck_target::Arch::*;
        match self {
            Predeclared::VaList => true,
            Predeclared::MsVaList | Predeclared::SysvVaList => target.arch() == X86_64,
            Predeclared::Int128 | Predeclared::UnsignedInt128 => target.has_int128,
            Predeclared::Float128 if target.is_clang() => target.has_float128,
            Predeclared::Float128 => target.arch().is_x86(),
            Predeclared::Float80 => target.arch().is_x86() && !target.is_clang(),
            Predeclared::BFloat16 => target.arch() != Avr,
            Predeclared::Fp16 => target.is_clang() || matches!(target.arch(), Aarch64 | Arm),
        }
    }
}

/// In the order of the source, in any combination: the checker says which are valid. Empty for an implicit `int`.
pub type Specifiers<'a> = &'a [Specifier<'a>];

#[derive(Clone, Copy, Debug)]
pub struct Specifier<'a> {
    pub loc: Loc,
    pub kind: SpecifierKind<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum SpecifierKind<'a> {
    Storage(StorageClass),
    Qualifier(Qualifier),
    Inline,
    Noreturn,
    Alignas(TypeOrExpr<'a>),
    /// GNU attributes anywhere in the list, or `[[…]]` at its start: they belong to what is declared.
    Attributes(Attributes<'a>),
    /// `[[…]]` at the end of the list, which belong to the type (C23 6.7.1p9).
    TypeAttributes(Attributes<'a>),
    Basic(BasicType),
    TypedefName(Name),
    Record(&'a Record<'a>),
    Enum(&'a Enum<'a>),
    Typeof {
        operand: TypeOrExpr<'a>,
        is_unqualified: bool,
    },
    /// `_Atomic(type)`
    Atomic(&'a TypeName<'a>),
    BitInt(&'a Expr<'a>),
    /// `__auto_type`. C23's `auto` is [`StorageClass::Auto`] with no type.
    AutoType,
    /// A type that could not be made out, such as an unknown name.
    Error,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum StorageClass {
    Typedef,
    Extern,
    Static,
    Auto,
    Register,
    /// `_Thread_local` or `thread_local`
    ThreadLocal,
    /// `__thread`
    GnuThread,
    Constexpr,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Qualifier {
    Const,
    Volatile,
    Restrict,
    Atomic,
    /// By its keyword: `__seg_fs` and `__seg_gs` on x86; `__flash`, `__flash1` to `__flash5` and `__memx` on AVR.
    AddressSpace(Name),
}

/// A type specifier of one keyword.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum BasicType {
    Void,
    Bool,
    Char,
    Short,
    Int,
    Long,
    Signed,
    Unsigned,
    Int128,
    Float,
    Double,
    Complex,
    Imaginary,
    Float16,
    Float32,
    Float64,
    Float128,
    Float32x,
    Float64x,
    Float128x,
    Decimal32,
    Decimal64,
    Decimal128,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum RecordKind {
    Struct,
    Union,
}

/// Has a tag, a body, or both.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    pub kind: RecordKind,
    /// Those after the keyword, then the GNU ones right after the `}`.
    pub attributes: Attributes<'a>,
    pub tag: Option<Identifier>,
    pub body: Option<RecordBody<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct RecordBody<'a> {
    pub open: Loc,
    pub members: &'a [Member<'a>],
    pub close: Loc,
    /// What the pragmas say at the `}`.
    pub pack: LayoutPragmas,
    /// Recovery from a syntax error may have lost members.
    pub is_recovered: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Member<'a> {
    Declaration(MemberDeclaration<'a>),
    StaticAssert(&'a StaticAssert<'a>),
    /// A `;` on its own.
    Empty(Loc),
}

#[derive(Clone, Copy, Debug)]
pub struct MemberDeclaration<'a> {
    pub loc: Loc,
    pub is_extension: bool,
    /// Holds no storage class or function specifier.
    pub specifiers: Specifiers<'a>,
    /// None for an anonymous struct or union.
    pub declarators: &'a [MemberDeclarator<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct MemberDeclarator<'a> {
    /// Has no name for an unnamed bit-field. Its attributes include those after the width.
    pub declarator: Declarator<'a>,
    pub width: Option<&'a Expr<'a>>,
}

/// Has a tag, a body, or both.
#[derive(Clone, Copy, Debug)]
pub struct Enum<'a> {
    /// Those after the keyword, then the GNU ones right after the `}`.
    pub attributes: Attributes<'a>,
    pub tag: Option<Identifier>,
    /// C23's `enum e : type`. Its declarator is empty.
    pub underlying: Option<&'a TypeName<'a>>,
    pub body: Option<EnumBody<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct EnumBody<'a> {
    pub open: Loc,
    /// Empty only after a syntax error.
    pub enumerators: &'a [Enumerator<'a>],
    pub trailing_comma: Option<Loc>,
    pub close: Loc,
}

#[derive(Clone, Copy, Debug)]
pub struct Enumerator<'a> {
    pub name: Identifier,
    pub attributes: Attributes<'a>,
    pub value: Option<&'a Expr<'a>>,
}
