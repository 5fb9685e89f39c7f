//! The machine that the code is checked for, as data.

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Arch {
    X86_64,
    I386,
    Aarch64,
    Arm,
    Riscv32,
    Riscv64,
    Avr,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Os {
    Linux,
    Mingw,
    BareMetal,
}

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
}

/// A target, after the flags that change it (`-funsigned-char`, `-fshort-enums`, `-fshort-wchar`…).
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Target {
    pub triple: &'static str,
    pub arch: Arch,
    pub os: Os,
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
    pub has_float128: bool,
    pub size_type: IntKind,
    pub ptrdiff_type: IntKind,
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
    /// A vector is aligned to its size, up to this.
    pub max_vector_align: u32,
    /// An atomic type whose size is a power of two is aligned to its size, up to this.
    pub max_atomic_align: u32,
    pub short_enums: bool,
    pub bit_fields: BitFieldStyle,
    /// `-fpack-struct[=N]`: the cap on members' alignment where no pragma gives one.
    pub default_pack: Option<u32>,
    pub va_list: VaList,
}

impl Target {
    pub fn int_layout(&self, kind: IntKind) -> ScalarLayout {
        match kind {
            IntKind::Bool | IntKind::Char | IntKind::SignedChar | IntKind::UnsignedChar => ScalarLayout::new(1, 1),
            IntKind::Short | IntKind::UnsignedShort => self.short,
            IntKind::Int | IntKind::UnsignedInt => self.int,
            IntKind::Long | IntKind::UnsignedLong => self.long,
            IntKind::LongLong | IntKind::UnsignedLongLong => self.long_long,
            IntKind::Int128 | IntKind::UnsignedInt128 => ScalarLayout::new(16, 16),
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
