//! Names with fixed ids: the keywords first, so that they are a range, then the others that the stages look for.

use crate::Name;

macro_rules! well_known {
    (keywords { $($keyword:ident $keyword_text:literal)* } names { $($name:ident $name_text:literal)* }) => {
        /// A spelling that is a keyword in some dialect. The parser decides what it means in the current one.
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Keyword { $($keyword,)* }

        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Other { $($name,)* }

        pub(crate) const TEXTS: &[&str] = &[$($keyword_text,)* $($name_text,)*];

        impl Keyword {
            /// In the order of their names' indices.
            pub const ALL: &[Keyword] = &[$(Keyword::$keyword,)*];
        }

        /// Names that are no keywords.
        pub mod names {
            use super::{Keyword, Name, Other};
            $(pub const $name: Name = Name::from_index(Keyword::ALL.len() + Other::$name as usize);)*
        }
    };
}

impl Keyword {
    #[inline]
    pub const fn name(self) -> Name {
        Name::from_index(self as usize)
    }
}

impl Name {
    #[inline]
    pub fn keyword(self) -> Option<Keyword> {
        Keyword::ALL.get(self.index()).copied()
    }
}

well_known! {
    keywords {
        Auto "auto" Break "break" Case "case" Char "char" Const "const" Continue "continue" Default "default"
        Do "do" Double "double" Else "else" Enum "enum" Extern "extern" Float "float" For "for" Goto "goto" If "if"
        Int "int" Long "long" Register "register" Return "return" Short "short" Signed "signed" Sizeof "sizeof"
        Static "static" Struct "struct" Switch "switch" Typedef "typedef" Union "union" Unsigned "unsigned"
        Void "void" Volatile "volatile" While "while"

        Inline "inline" Restrict "restrict" Asm "asm" Typeof "typeof" TypeofUnqual "typeof_unqual"
        Alignas "alignas" Alignof "alignof" Bool "bool" Constexpr "constexpr" False "false" Nullptr "nullptr"
        StaticAssert "static_assert" ThreadLocal "thread_local" True "true"

        ReservedAlignas "_Alignas" ReservedAlignof "_Alignof" Atomic "_Atomic" BitInt "_BitInt" ReservedBool "_Bool"
        Complex "_Complex" Countof "_Countof" Generic "_Generic" Imaginary "_Imaginary" Noreturn "_Noreturn"
        Maxof "_Maxof" Minof "_Minof"
        ReservedStaticAssert "_Static_assert" ReservedThreadLocal "_Thread_local"
        Decimal32 "_Decimal32" Decimal64 "_Decimal64" Decimal128 "_Decimal128"
        Float16 "_Float16" Float32 "_Float32" Float64 "_Float64" Float128 "_Float128"
        Float32x "_Float32x" Float64x "_Float64x" Float128x "_Float128x"

        GnuAlignof "__alignof__" GnuAlignofShort "__alignof" GnuAsm "__asm__" GnuAsmShort "__asm"
        Attribute "__attribute__" AttributeShort "__attribute" GnuComplex "__complex__" GnuComplexShort "__complex"
        GnuConst "__const__" GnuConstShort "__const" Imag "__imag__" ImagShort "__imag"
        GnuInline "__inline__" GnuInlineShort "__inline" Real "__real__" RealShort "__real"
        GnuRestrict "__restrict__" GnuRestrictShort "__restrict" GnuSigned "__signed__" GnuSignedShort "__signed"
        GnuTypeof "__typeof__" GnuTypeofShort "__typeof"
        GnuTypeofUnqual "__typeof_unqual__" GnuTypeofUnqualShort "__typeof_unqual"
        GnuVolatile "__volatile__" GnuVolatileShort "__volatile" Int128 "__int128" Int128Long "__int128__"
        AutoType "__auto_type" Extension "__extension__" Label "__label__" Thread "__thread"

        SegFs "__seg_fs" SegGs "__seg_gs" Flash "__flash" Flash1 "__flash1" Flash2 "__flash2" Flash3 "__flash3"
        Flash4 "__flash4" Flash5 "__flash5" Memx "__memx"

        ChooseExpr "__builtin_choose_expr" ConvertVector "__builtin_convertvector"
        HasAttribute "__builtin_has_attribute" Offsetof "__builtin_offsetof"
        TypesCompatible "__builtin_types_compatible_p" VaArg "__builtin_va_arg"

        Nonnull "_Nonnull" Nullable "_Nullable" NullableResult "_Nullable_result" NullUnspecified "_Null_unspecified"
        PrivateExtern "__private_extern__" ExtInt "_ExtInt" BitCast "__builtin_bit_cast" Available "__builtin_available"
        Cdecl "__cdecl" Stdcall "__stdcall" Fastcall "__fastcall" Thiscall "__thiscall" Vectorcall "__vectorcall"
        Regcall "__regcall" Declspec "__declspec" Int8 "__int8" Int16 "__int16" Int32 "__int32"
        ForceInline "__forceinline" Ptr32 "__ptr32" Ptr64 "__ptr64" Unaligned "__unaligned" W64 "__w64"

        // No source can spell these. They stand for tokens whose fault has been reported.
        Skipped "<error>" UnknownType "<type>"
    }
    names {
        DEFINE "define" DEFINED "defined" ELIF "elif" ELIFDEF "elifdef" ELIFNDEF "elifndef" EMBED "embed"
        ENDIF "endif" ERROR "error" IFDEF "ifdef" IFNDEF "ifndef" INCLUDE "include" INCLUDE_NEXT "include_next"
        LINE "line" PRAGMA "pragma" UNDEF "undef" WARNING "warning" VA_ARGS "__VA_ARGS__" VA_OPT "__VA_OPT__"

        FREE "free" MAIN "main" FUNC "__func__" FUNCTION "__FUNCTION__" PRETTY_FUNCTION "__PRETTY_FUNCTION__"
        CLASSIFY_TYPE "__builtin_classify_type" BLOCK "<block>" BLOCK_SPACE "^"
    }
}
