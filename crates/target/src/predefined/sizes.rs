//! The macros that give the sizes of a target's types.

use super::{Compiler, Definitions};
use crate::Arch;

pub(super) fn define(macros: &mut Definitions, compiler: &Compiler) {
    let target = &compiler.target;
    macros.list("__CHAR_BIT__=8");
    macros.list_if(!target.char_is_signed, "__CHAR_UNSIGNED__");
    macros.list_if(target.pointer.size == 8 && target.long.size == 8, "_LP64 __LP64__");
    let is_ilp32 = [target.int, target.long, target.pointer].iter().all(|layout| layout.size == 4);
    let says_ilp32 = target.is_clang() || matches!(target.arch().widest(), Arch::X86_64 | Arch::Aarch64);
    macros.list_if(is_ilp32 && says_ilp32, "_ILP32 __ILP32__");
    let counts_avx = target.arch().is_x86() && !target.is_clang();
    macros.define("__BIGGEST_ALIGNMENT__", if counts_avx { target.max_alignof } else { target.biggest_align });
    let sizes = [
        ("SHORT", target.short),
        ("INT", target.int),
        ("LONG", target.long),
        ("LONG_LONG", target.long_long),
        ("FLOAT", target.float),
        ("DOUBLE", target.double),
        ("LONG_DOUBLE", target.long_double),
        ("POINTER", target.pointer),
        ("SIZE_T", target.int_layout(target.size_type)),
        ("PTRDIFF_T", target.int_layout(target.ptrdiff_type)),
        ("WCHAR_T", target.int_layout(target.wchar_type)),
        ("WINT_T", target.int_layout(target.wint_type)),
    ];
    for (name, layout) in sizes {
        macros.define(format_args!("__SIZEOF_{name}__"), layout.size);
    }
    macros.list_if(target.has_int128 && !compiler.for_lang_c, "__SIZEOF_INT128__=16");
    macros.list_if(compiler.dialect.c23() || target.is_clang(), "__BITINT_MAXWIDTH__=65535");
}
