//! The macros that clang has on every target, and gcc has not.

use super::{Compiler, Definitions};
use crate::Arch;

pub(super) fn define(macros: &mut Definitions, compiler: &Compiler) {
    let [major, minor, patch] = compiler.version;
    let Compiler { dialect, target, .. } = compiler;
    macros.list("__clang__ __llvm__ __GNUC__=4 __GNUC_MINOR__=2 __GNUC_PATCHLEVEL__=1 __GXX_ABI_VERSION=1002");
    macros.define("__clang_major__", major);
    macros.define("__clang_minor__", minor);
    macros.define("__clang_patchlevel__", patch);
    macros.define("__clang_version__", format_args!("\"{major}.{minor}.{patch}\""));
    macros.define("__VERSION__", format_args!("\"Clang {major}.{minor}.{patch}\""));
    let wchar_bits = target.int_layout(target.wchar_type).size * 8;
    macros.define("__clang_wide_literal_encoding__", format_args!("\"UTF-{wchar_bits}\""));
    macros.list(
        "__clang_literal_encoding__=\"UTF-8\" __CONSTANT_CFSTRINGS__ __BOOL_WIDTH__=8 __LLONG_WIDTH__=64
        __UINTMAX_WIDTH__=64 __FPCLASS_SNAN=0x0001 __FPCLASS_QNAN=0x0002 __FPCLASS_NEGINF=0x0004
        __FPCLASS_NEGNORMAL=0x0008 __FPCLASS_NEGSUBNORMAL=0x0010 __FPCLASS_NEGZERO=0x0020 __FPCLASS_POSZERO=0x0040
        __FPCLASS_POSSUBNORMAL=0x0080 __FPCLASS_POSNORMAL=0x0100 __FPCLASS_POSINF=0x0200 __MEMORY_SCOPE_SYSTEM=0
        __MEMORY_SCOPE_DEVICE=1 __MEMORY_SCOPE_WRKGRP=2 __MEMORY_SCOPE_WVFRNT=3 __MEMORY_SCOPE_SINGLE=4",
    );
    macros.define("__POINTER_WIDTH__", target.pointer.size * 8);
    macros.define("__UINTPTR_WIDTH__", target.pointer.size * 8);
    let has_objc_bool = target.os().is_apple() && target.arch() == Arch::Aarch64;
    macros.define("__OBJC_BOOL_IS_BOOL", u8::from(has_objc_bool));
    macros.list(if target.triple.is_big_endian { "__BIG_ENDIAN__" } else { "__LITTLE_ENDIAN__" });
    macros.list_if(!target.is_signed(target.wchar_type), "__WCHAR_UNSIGNED__");
    macros.list_if(!target.is_signed(target.wint_type), "__WINT_UNSIGNED__");
    macros.list_if(dialect.blocks, "__BLOCKS__ __block=__attribute__((__blocks__(byref)))");
    if dialect.ms_extensions {
        // It is a keyword in clang, but no single keyword of C means the same.
        macros.define("__int64", "long long");
    }
}
