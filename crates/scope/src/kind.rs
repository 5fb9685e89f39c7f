//! What a type node holds.

use ctyck_source::{Name, Spelling};
use ctyck_target::{FloatFormat, IntKind};

use crate::mark::Mark;
use crate::{List, Tag, Type};

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
    pub struct Qualifiers: u8 {
        const CONST = 1;
        const VOLATILE = 2;
        const RESTRICT = 4;
    }
}

/// What a type is, seen through its typedefs and qualifiers. Its parts keep theirs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Stands for a type that could not be made. It fits everywhere, so that one mistake gives one message.
    Error,
    Void,
    Nullptr,
    Integer(Integer),
    Float(FloatKind, FloatFormat),
    /// Of a real floating type or, in GNU C, of an integer type.
    Complex(Type),
    Vector(Type, u32),
    Pointer(Type),
    /// The element's qualifiers are on the array's own word: [`Type::element`] joins the two.
    Array(Type, Length),
    Function(FunctionType),
    /// A struct or a union.
    Record(Tag),
    Enum(Tag),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Integer {
    /// `None` for `_BitInt`.
    pub kind: Option<IntKind>,
    /// The width, which is 1 for `_Bool`.
    pub bits: u16,
    pub is_signed: bool,
}

impl Integer {
    pub fn is_bool(self) -> bool {
        self.kind == Some(IntKind::Bool)
    }

    /// Orders integer types by their conversion rank (C23 6.3.1.1p1).
    #[inline]
    pub fn rank(self) -> u32 {
        let among_equals = match self.kind.map(IntKind::signed) {
            None | Some(IntKind::Bool) => 0,
            Some(signed) => signed as u32,
        };
        u32::from(self.bits) << 8 | among_equals
    }

    /// Reduces a value to the type's range. An `unsigned __int128` keeps its bits, so it may look negative.
    #[inline]
    pub fn wrap(self, value: i128) -> i128 {
        let unused = 128u32.saturating_sub(self.bits.into());
        if self.is_signed { value << unused >> unused } else { ((value as u128) << unused >> unused) as i128 }
    }

    /// Whether the type can represent `value`, which comes from a type with the given sign.
    #[inline]
    pub fn holds(self, value: i128, value_is_signed: bool) -> bool {
        self.wrap(value) == value && (value >= 0 || self.is_signed == value_is_signed)
    }

    pub fn min(self) -> i128 {
        if self.is_signed { -1 << (self.bits.min(128) - 1) } else { 0 }
    }

    pub fn max(self) -> u128 {
        (u128::MAX >> (128 - self.bits.min(128))) >> u32::from(self.is_signed)
    }
}

/// In the order of preference among types of one format (C23 H.4.3).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum FloatKind {
    Fp16,
    BFloat16,
    Float32x,
    Float64x,
    Float,
    Double,
    LongDouble,
    Float16,
    Float32,
    Float64,
    Float128,
    Decimal32,
    Decimal64,
    Decimal128,
}

impl FloatKind {
    pub const ALL: [FloatKind; 14] = {
        use FloatKind::*;
        [
            Fp16, BFloat16, Float32x, Float64x, Float, Double, LongDouble, Float16, Float32, Float64, Float128,
            Decimal32, Decimal64, Decimal128,
        ]
    };

    pub fn is_decimal(self) -> bool {
        self >= FloatKind::Decimal32
    }

    pub const fn spelling(self) -> &'static str {
        match self {
            FloatKind::Fp16 => "__fp16",
            FloatKind::BFloat16 => "__bf16",
            FloatKind::Float32x => "_Float32x",
            FloatKind::Float64x => "_Float64x",
            FloatKind::Float => "float",
            FloatKind::Double => "double",
            FloatKind::LongDouble => "long double",
            FloatKind::Float16 => "_Float16",
            FloatKind::Float32 => "_Float32",
            FloatKind::Float64 => "_Float64",
            FloatKind::Float128 => "_Float128",
            FloatKind::Decimal32 => "_Decimal32",
            FloatKind::Decimal64 => "_Decimal64",
            FloatKind::Decimal128 => "_Decimal128",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Length {
    Incomplete,
    Fixed(u64),
    Variable(Bound),
}

/// The value that one array declarator's bound had when it was reached.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Bound {
    /// Counts from 0 in each external declaration.
    pub index: u32,
    /// The expression, for messages.
    pub text: Spelling,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FunctionType {
    pub result: Type,
    /// Adjusted and unqualified.
    pub parameters: List<Type>,
    pub is_variadic: bool,
    pub has_prototype: bool,
    pub convention: Convention,
}

/// How a function is called, where that differs from the target's default.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Convention {
    pub kind: Option<ConventionKind>,
    /// From `regparm`.
    pub registers: Option<u8>,
    /// From `sseregparm`.
    pub has_sse_registers: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ConventionKind {
    Microsoft,
    SystemV,
    Stdcall,
    Fastcall,
    Thiscall,
}

/// A named address space, such as `__seg_gs` or `__flash`.
pub type AddressSpace = Name;

/// What a node adds to the type that it wraps.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) struct Wrapping {
    pub(crate) wrapped: Option<Type>,
    pub(crate) label: Option<Label>,
    pub(crate) space: Option<AddressSpace>,
    pub(crate) is_atomic: bool,
    /// From an `aligned` attribute, as a power of two.
    pub(crate) align_shift: Option<u8>,
    pub(crate) may_alias: bool,
}

/// What one wrapper alone says. The wrappers around it do not repeat it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Label {
    Typedef(Name),
    Mark(Mark),
}

// A label fits where the fields beside it would leave padding.
const _: () = assert!(size_of::<Wrapping>() <= 24);

#[derive(Clone, Copy)]
pub struct Node {
    pub(crate) kind: Kind,
    pub(crate) wrapping: Wrapping,
    /// Without qualifiers. `None` if the node is canonical itself.
    pub(crate) canonical: Option<Type>,
    /// The pointers to this node that have been made, without and with `const`. Decay asks for them all the time.
    pub(crate) pointers: [Option<Type>; 2],
    pub(crate) hash: u32,
    pub(crate) flags: NodeFlags,
    /// Of a scalar. Other types have theirs computed.
    pub(crate) size: u16,
    pub(crate) align: u8,
    pub(crate) preferred_align: u8,
}

bitflags::bitflags! {
    /// What is known of a type when its node is made.
    #[derive(Clone, Copy, PartialEq, Eq, Default)]
    pub(crate) struct NodeFlags: u16 {
        const TEMPORARY = 1;
        const VARIABLY_MODIFIED = 1 << 1;
        const HOLDS_ERROR = 1 << 2;
        /// Has qualifiers that masking the word would not remove.
        const HIDES_QUALIFIERS = 1 << 3;
        const RELEASED = 1 << 4;

        const INTEGER = 1 << 5;
        const REAL_FLOATING = 1 << 6;
        const COMPLEX = 1 << 7;
        const POINTER = 1 << 8;
        const NULLPTR = 1 << 9;
        /// clang rounds the size of a small atomic type up to a power of two.
        const PADDED_ATOMIC = 1 << 10;
        const HOLDS_MARK = 1 << 11;

        /// Passed from a part to the whole.
        const INHERITED = Self::TEMPORARY.bits() | Self::VARIABLY_MODIFIED.bits()
            | Self::HOLDS_ERROR.bits() | Self::HOLDS_MARK.bits();
        const REAL = Self::INTEGER.bits() | Self::REAL_FLOATING.bits();
        const ARITHMETIC = Self::REAL.bits() | Self::COMPLEX.bits();
        const SCALAR = Self::ARITHMETIC.bits() | Self::POINTER.bits() | Self::NULLPTR.bits();
    }
}
