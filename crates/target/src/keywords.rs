//! Which spellings are keywords for a dialect, a processor and a compiler.

use ctyck_source::Keyword::{self, *};

use crate::{Arch, Dialect, Target};

pub fn is_keyword(spelling: Keyword, dialect: &Dialect, target: &Target) -> bool {
    let is_clang = target.is_clang();
    match spelling {
        Inline => dialect.has_gnu_keywords() || dialect.c99(),
        Restrict => dialect.c99(),
        Asm => dialect.has_gnu_keywords(),
        Typeof => dialect.has_gnu_keywords() || dialect.c23(),
        TypeofUnqual | Alignas | Alignof | Bool | Constexpr | False | Nullptr | StaticAssert | ThreadLocal | True => {
            dialect.c23()
        }
        SegFs | SegGs => target.arch().is_x86(),
        Flash | Flash1 | Flash2 | Flash3 | Flash4 | Flash5 | Memx => target.arch() == Arch::Avr,
        // The C library makes typedefs of these for clang.
        Float32 | Float64 | Float128 | Float32x | Float64x | Float128x | HasAttribute => !is_clang,
        Nonnull | Nullable | NullableResult | NullUnspecified | PrivateExtern | ExtInt | BitCast | Available => {
            is_clang
        }
        Cdecl | Stdcall | Fastcall | Thiscall | Vectorcall | Regcall => is_clang,
        Declspec => dialect.declspec,
        Int8 | Int16 | Int32 | ForceInline | Ptr32 | Ptr64 | Unaligned | W64 => is_clang && dialect.ms_extensions,
        _ => true,
    }
}
