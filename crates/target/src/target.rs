//! The machine that the code is checked for, as data.

use ctyck_source::Spelling;

use crate::{Arch, Family, Os, Triple};

/// The standard integer types, and `__int128`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum IntKind {
    Bool,
    Char,
    SignedChar,
    UnsignedChar,
    Short,
    UnsignedShort,
    Int,
    UnsignedInt,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
    Int128,
    UnsignedInt128,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum FloatFormat {
    BrainHalf,
    Half,
    Single,
    Double,
    X87Extended,
    /// IBM's pair of doubles. Its constants are computed as if they were quads.
    DoubleDouble,
    Quad,
}

/// The size and alignment of a scalar, in bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct ScalarLayout {
    pub size: u8,
    /// What `_Alignof` gives, and what a member gets.
    pub align: u8,
    /// What `__alignof__` gives: more than `align` for `double` and `long long` on i386.
    pub preferred_align: u8,
}

impl ScalarLayout {
    pub const fn new(size: u8, align: u8) -> ScalarLayout {
        ScalarLayout { size, align, preferred_align: align }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum BitFieldStyle {
    /// A named field stays within a unit of its type and gives the record that type's alignment.
    SystemV,
    /// As System V, but unnamed fields align the record too.
    Aapcs,
    /// Fields share a unit only with neighbours of the same size.
    Microsoft,
    /// Fields follow one another, whatever their types.
    Unaligned,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum VaList {
    CharPointer,
    VoidPointer,
    /// An array of one `struct __va_list_tag`.
    X86_64,
    /// `struct __va_list` with three pointers and two offsets.
    Aarch64,
    /// `struct __va_list` with one pointer.
    Arm,
    /// An array of one `struct __va_list_tag` with two counts and two pointers.
    PowerPc,
    /// An array of one `struct __va_list_tag` with two `long`s and two pointers.
    S390x,
    /// `struct __va_list_tag` with two pointers and an index.
    Xtensa,
}

/// A target, after the flags that change it (`-funsigned-char`, `-fshort-enums`, `-fshort-wchar`…).
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Target {
    /// The triple, as gcc's folders spell it.
    pub name: &'static str,
    pub triple: Triple,
    pub compiler: Family,
    pub char_is_signed: bool,
    pub short: ScalarLayout,
    pub int: ScalarLayout,
    pub long: ScalarLayout,
    pub long_long: ScalarLayout,
    pub pointer: ScalarLayout,
    pub float: ScalarLayout,
    pub double: ScalarLayout,
    pub long_double: ScalarLayout,
    pub double_format: FloatFormat,
    pub long_double_format: FloatFormat,
    pub has_int128: bool,
    pub has_float16: bool,
    pub has_bfloat16: bool,
    pub has_float128: bool,
    pub has_decimal_floats: bool,
    pub size_type: IntKind,
    pub ptrdiff_type: IntKind,
    pub intptr_type: IntKind,
    pub intmax_type: IntKind,
    pub wchar_type: IntKind,
    pub wint_type: IntKind,
    pub char16_type: IntKind,
    pub char32_type: IntKind,
    pub int32_type: IntKind,
    pub int64_type: IntKind,
    /// The size of `mode(word)`.
    pub word_size: u8,
    /// What a bare `aligned` attribute means.
    pub biggest_align: u32,
    /// `_Alignof` gives no more, unless an attribute asks for it. On x86 it is the size of a vector register.
    pub max_alignof: u32,
    /// `__int128`, `_Float128` and `_Decimal128` are aligned to this.
    pub max_scalar_align: u8,
    /// A wide `_BitInt` is made of units of this size.
    pub max_bit_int_align: u8,
    /// A vector is aligned to its size, up to this.
    pub max_vector_align: u32,
    /// An atomic type whose size is a power of two is aligned to its size, up to this.
    pub max_atomic_align: u32,
    pub max_lock_free_size: u8,
    /// An access through a misaligned pointer may trap.
    pub needs_alignment: bool,
    pub short_enums: bool,
    pub bit_fields: BitFieldStyle,
    /// `-fpack-struct[=N]`: the cap on members' alignment where no pragma gives one.
    pub default_pack: Option<u32>,
    /// `-fsso-struct`: the scalars of each struct and union have the other byte order.
    pub reverses_storage_order: bool,
    pub va_list: VaList,
    /// Of a target that was learnt from its compiler: a line for each macro, without `#define`.
    pub learnt_macros: Option<Spelling>,
}

impl Target {
    #[inline]
    pub fn arch(&self) -> Arch {
        self.triple.arch
    }

    #[inline]
    pub fn os(&self) -> Os {
        self.triple.os
    }

    /// The oldest version of the system that the program is for.
    pub fn os_version(&self) -> [u8; 3] {
        match (self.triple.os_version, self.os()) {
            ([0, ..], Os::MacOs | Os::FreeBsd) => [14, 0, 0],
            ([0, ..], Os::Ios) => [17, 0, 0],
            (version, _) => version,
        }
    }

    #[inline]
    pub fn is_clang(&self) -> bool {
        self.compiler == Family::Clang
    }

    /// The layout of a scalar that has no field of its own here.
    pub fn scalar(&self, size: u8) -> ScalarLayout {
        ScalarLayout::new(size, size.min(self.max_scalar_align))
    }

    /// The layout of `_Float64`.
    pub fn binary64(&self) -> ScalarLayout {
        if self.double.size == 8 { self.double } else { self.long_long }
    }

    /// The layout of `_Float64x`.
    pub fn float64x(&self) -> ScalarLayout {
        match self.float64x_format() {
            Some(format) if format == self.long_double_format => self.long_double,
            Some(FloatFormat::X87Extended) if self.arch() == Arch::I386 => ScalarLayout::new(12, 4),
            _ => self.scalar(16),
        }
    }

    /// The format of `_Float64x`, if there is one.
    pub fn float64x_format(&self) -> Option<FloatFormat> {
        match self.long_double_format {
            format @ (FloatFormat::X87Extended | FloatFormat::Quad) => Some(format),
            _ if self.arch().is_x86() => Some(FloatFormat::X87Extended),
            _ => self.has_float128.then_some(FloatFormat::Quad),
        }
    }

    pub fn int_layout(&self, kind: IntKind) -> ScalarLayout {
        match kind {
            IntKind::Bool | IntKind::Char | IntKind::SignedChar | IntKind::UnsignedChar => ScalarLayout::new(1, 1),
            IntKind::Short | IntKind::UnsignedShort => self.short,
            IntKind::Int | IntKind::UnsignedInt => self.int,
            IntKind::Long | IntKind::UnsignedLong => self.long,
            IntKind::LongLong | IntKind::UnsignedLongLong => self.long_long,
            IntKind::Int128 | IntKind::UnsignedInt128 => self.scalar(16),
        }
    }

    pub fn is_signed(&self, kind: IntKind) -> bool {
        use IntKind::*;
        matches!(kind, SignedChar | Short | Int | Long | LongLong | Int128) || kind == Char && self.char_is_signed
    }
}

impl IntKind {
    pub const ALL: [IntKind; 14] = {
        use IntKind::*;
        [
            Bool,
            Char,
            SignedChar,
            UnsignedChar,
            Short,
            UnsignedShort,
            Int,
            UnsignedInt,
            Long,
            UnsignedLong,
            LongLong,
            UnsignedLongLong,
            Int128,
            UnsignedInt128,
        ]
    };

    pub const fn spelling(self) -> &'static str {
        match self {
            IntKind::Bool => "_Bool",
            IntKind::Char => "char",
            IntKind::SignedChar => "signed char",
            IntKind::UnsignedChar => "unsigned char",
            IntKind::Short => "short",
            IntKind::UnsignedShort => "unsigned short",
            IntKind::Int => "int",
            IntKind::UnsignedInt => "unsigned int",
            IntKind::Long => "long",
            IntKind::UnsignedLong => "unsigned long",
            IntKind::LongLong => "long long",
            IntKind::UnsignedLongLong => "unsigned long long",
            IntKind::Int128 => "__int128",
            IntKind::UnsignedInt128 => "unsigned __int128",
        }
    }

    pub const fn unsigned(self) -> IntKind {
        match self {
            IntKind::Char | IntKind::SignedChar => IntKind::UnsignedChar,
            IntKind::Short => IntKind::UnsignedShort,
            IntKind::Int => IntKind::UnsignedInt,
            IntKind::Long => IntKind::UnsignedLong,
            IntKind::LongLong => IntKind::UnsignedLongLong,
            IntKind::Int128 => IntKind::UnsignedInt128,
            unsigned => unsigned,
        }
    }

    pub const fn signed(self) -> IntKind {
        match self {
            IntKind::Char | IntKind::UnsignedChar => IntKind::SignedChar,
            IntKind::UnsignedShort => IntKind::Short,
            IntKind::UnsignedInt => IntKind::Int,
            IntKind::UnsignedLong => IntKind::Long,
            IntKind::UnsignedLongLong => IntKind::LongLong,
            IntKind::UnsignedInt128 => IntKind::Int128,
            signed => signed,
        }
    }
}
