//! Builtins' types, described without the type store and decoded from the table's text when first needed.

/// A type without pointers, qualifiers or `_Complex`.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Base {
    #[default]
    Void,
    Bool,
    Char,
    Int,
    UnsignedInt,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
    Size,
    /// `ssize_t`, the signed type as wide as `size_t`.
    SignedSize,
    Intmax,
    Uintmax,
    Wint,
    Wchar,
    Uint8,
    Uint16,
    Uint32,
    Uint64,
    Uint128,
    /// The first unsigned type of that size, which on bare metal is not that of `uint32_t`.
    Bytes2,
    Bytes4,
    Bytes8,
    Float,
    Double,
    LongDouble,
    Float16,
    Float32,
    Float64,
    Float128,
    Float32x,
    Float64x,
    Decimal32,
    Decimal64,
    Decimal128,
    /// As a parameter, so an array has decayed.
    VaList,
    /// `FILE`, `struct tm`, `fenv_t` or a function: `void` in a call, and any type in a program's own declaration.
    Opaque,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct TypeSpec {
    pub base: Base,
    pub is_complex: bool,
    pub is_const: bool,
    pub is_volatile: bool,
    /// How many `*` follow.
    pub pointers: u8,
    /// The innermost pointer is `const`, as in `char *const *`.
    pub has_const_pointer: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Signature {
    pub result: TypeSpec,
    parameters: [TypeSpec; 6],
    parameter_count: u8,
    pub is_variadic: bool,
    pub has_prototype: bool,
}

impl Signature {
    pub fn parameters(&self) -> &[TypeSpec] {
        &self.parameters[..self.parameter_count.into()]
    }

    pub(super) fn decode(text: &str, variant: Base) -> Signature {
        let (result, list) = text.trim_end_matches(')').split_once('(').unwrap_or((text, ""));
        let result = TypeSpec::decode(result, variant);
        let mut signature = Signature { result, has_prototype: !list.is_empty(), ..Signature::default() };
        for parameter in list.split(", ") {
            match parameter {
                "" | "void" => {}
                "..." => signature.is_variadic = true,
                _ => {
                    signature.parameters[usize::from(signature.parameter_count)] = TypeSpec::decode(parameter, variant);
                    signature.parameter_count += 1;
                }
            }
        }
        signature
    }
}

impl TypeSpec {
    fn decode(text: &str, variant: Base) -> TypeSpec {
        let (words, stars) = text.split_at(text.find('*').unwrap_or(text.len()));
        let pointers = stars.matches('*').count() as u8;
        let mut spec = TypeSpec { pointers, has_const_pointer: stars.contains("const"), ..TypeSpec::default() };
        for word in words.split(' ') {
            match word {
                "const" => spec.is_const = true,
                "volatile" => spec.is_volatile = true,
                "complex" => spec.is_complex = true,
                "T" => spec.base = variant,
                "U" => spec.base = variant.unsigned(),
                _ => spec.base = Base::decode(word),
            }
        }
        spec
    }
}

impl Base {
    fn decode(word: &str) -> Base {
        match word {
            "void" => Base::Void,
            "bool" => Base::Bool,
            "char" => Base::Char,
            "int" => Base::Int,
            "unsigned" => Base::UnsignedInt,
            "long" => Base::Long,
            "ulong" => Base::UnsignedLong,
            "llong" => Base::LongLong,
            "ullong" => Base::UnsignedLongLong,
            "uintmax_t" => Base::Uintmax,
            "size_t" => Base::Size,
            "ssize_t" => Base::SignedSize,
            "intmax_t" => Base::Intmax,
            "wint_t" => Base::Wint,
            "wchar_t" => Base::Wchar,
            "u8" => Base::Uint8,
            "u16" => Base::Uint16,
            "u32" => Base::Uint32,
            "u64" => Base::Uint64,
            "double" => Base::Double,
            "ldouble" => Base::LongDouble,
            "va_list" => Base::VaList,
            "FILE" | "tm" | "fenv_t" | "fexcept_t" | "function" => Base::Opaque,
            _ => unreachable!("a test decodes every signature in the table"),
        }
    }

    fn unsigned(self) -> Base {
        match self {
            Base::Int => Base::UnsignedInt,
            Base::Long => Base::UnsignedLong,
            Base::LongLong => Base::UnsignedLongLong,
            Base::Intmax => Base::Uintmax,
            other => other,
        }
    }
}
