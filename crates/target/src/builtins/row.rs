//! The form of the table's rows. One row stands for all the functions that share a signature and flags.

use super::{Base, SpecialBuiltin};
use crate::Standard;

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq, Debug)]
    pub struct BuiltinFlags: u16 {
        const NORETURN = 1;
        const CONST = 1 << 1;
        const PURE = 1 << 2;
        const RETURNS_TWICE = 1 << 3;
        const WARN_UNUSED_RESULT = 1 << 4;
        /// The arguments end with a null pointer, which for `execle` is the last but one.
        const SENTINEL = 1 << 5;
        /// The result is a translation of the last string argument, as with `gettext`.
        const FORMAT_ARG = 1 << 6;
        const X86_ONLY = 1 << 7;
        const GCC_ONLY = 1 << 8;
        const CLANG_ONLY = 1 << 9;
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum FormatKind {
    Printf,
    Scanf,
    Strftime,
    Strfmon,
}

/// What a `format` attribute says. Positions count from 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct FormatPositions {
    pub kind: FormatKind,
    pub format: u16,
    /// Zero if the arguments come in a `va_list`, or there are none.
    pub first_argument: u16,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Known {
    /// Only after `__builtin_`.
    Prefixed,
    /// Only as it stands, like `__atomic_load`.
    Bare,
    /// After `__builtin_`, and as a library function in GNU C and from this standard on.
    Since(Standard),
    /// After `__builtin_`, and as a library function in GNU C.
    Gnu,
}

/// Which suffixes a row's names take.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Suffixes {
    Single,
    /// None, `f` and `l`.
    Floats,
    /// Those, and `f16` to `f64x`.
    AllFloats,
    /// Only `f` and `l`, since the bare name is type-generic.
    FloatAndLongDouble,
    /// `f_r` and `l_r`, beside `_r`.
    Reentrant,
    Decimals,
    Quad,
    /// None, `l` and `ll`.
    Ints,
    /// Those, and `imax`.
    IntsAndMax,
    /// Those of `Ints`, and then `_overflow`.
    OverflowInts,
    /// `_1` to `_16`.
    Bytes,
    /// `16` to `128`.
    Bits,
    /// `8` to `64`.
    WordBits,
}

impl Suffixes {
    pub fn all(self) -> &'static [(&'static str, Base)] {
        use Base::*;
        const FLOATS: [(&str, Base); 9] = [
            ("", Double),
            ("f", Float),
            ("l", LongDouble),
            ("f16", Float16),
            ("f32", Float32),
            ("f64", Float64),
            ("f128", Float128),
            ("f32x", Float32x),
            ("f64x", Float64x),
        ];
        const INTS: [(&str, Base); 4] = [("", Int), ("l", Long), ("ll", LongLong), ("imax", Intmax)];
        match self {
            Suffixes::Single => &[("", Void)],
            Suffixes::Floats => &FLOATS[..3],
            Suffixes::AllFloats => &FLOATS,
            Suffixes::FloatAndLongDouble => &FLOATS[1..3],
            Suffixes::Reentrant => &[("_r", Double), ("f_r", Float), ("l_r", LongDouble)],
            Suffixes::Decimals => &[("d32", Decimal32), ("d64", Decimal64), ("d128", Decimal128)],
            Suffixes::Quad => &[("q", Float128)],
            Suffixes::Ints => &INTS[..3],
            Suffixes::IntsAndMax => &INTS,
            Suffixes::OverflowInts => &[("_overflow", Int), ("l_overflow", Long), ("ll_overflow", LongLong)],
            Suffixes::Bytes => &[("_1", Uint8), ("_2", Bytes2), ("_4", Bytes4), ("_8", Bytes8), ("_16", Uint128)],
            Suffixes::WordBits => &[("8", Uint8), ("16", Uint16), ("32", Uint32), ("64", Uint64)],
            Suffixes::Bits => &[("16", Uint16), ("32", Uint32), ("64", Uint64), ("128", Uint128)],
        }
    }

    /// The first standard that reserves names with this suffix, if any does.
    pub fn since(self, variant: Base) -> Option<Standard> {
        match (self, variant) {
            (Suffixes::AllFloats, Base::Double) => Some(Standard::C89),
            (Suffixes::AllFloats, Base::Float | Base::LongDouble) => Some(Standard::C99),
            (Suffixes::AllFloats, _) => None,
            _ => Some(Standard::C89),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    /// Separated by white space.
    pub stems: &'static str,
    /// Much as in C. `T` is the type that the suffix names, and `U` its unsigned twin.
    pub signature: &'static str,
    pub header: &'static str,
    pub known: Known,
    pub suffixes: Suffixes,
    pub flags: BuiltinFlags,
    pub nonnull: u8,
    pub format: Option<FormatPositions>,
    pub special: Option<SpecialBuiltin>,
}

impl Row {
    pub const fn new(known: Known, header: &'static str, signature: &'static str, stems: &'static str) -> Row {
        let suffixes = Suffixes::Single;
        let flags = BuiltinFlags::empty();
        Row { stems, signature, header, known, suffixes, flags, nonnull: 0, format: None, special: None }
    }

    pub const fn of(self, suffixes: Suffixes) -> Row {
        Row { suffixes, ..self }
    }

    pub const fn is(self, flags: BuiltinFlags) -> Row {
        Row { flags: self.flags.union(flags), ..self }
    }

    pub const fn special(self, special: SpecialBuiltin) -> Row {
        Row { special: Some(special), ..self }
    }

    /// Positions count from 1.
    pub const fn nonnull(self, positions: &[u16]) -> Row {
        match positions {
            [] => self,
            [first, rest @ ..] => Row { nonnull: self.nonnull | 1 << (*first - 1), ..self }.nonnull(rest),
        }
    }

    pub const fn format(self, kind: FormatKind, format: u16, first_argument: u16) -> Row {
        Row { format: Some(FormatPositions { kind, format, first_argument }), ..self }.nonnull(&[format])
    }
}
