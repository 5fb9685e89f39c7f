//! The macros that follow from what a processor can do: its atomic operations and its floating arithmetic.

use std::ops::RangeInclusive;

use super::{Compiler, Definitions};

/// What the chosen processor can do.
pub(super) struct Hardware {
    /// The sizes that it can compare and swap.
    pub lock_free: Option<RangeInclusive<u8>>,
    pub has_ieee_floats: bool,
    pub has_fused_multiply_add: bool,
    /// `FLT_EVAL_METHOD`
    pub evaluation: u8,
}

pub(super) fn define(macros: &mut Definitions, compiler: &Compiler, hardware: Hardware, is_fast_math: bool) {
    let target = &compiler.target;
    let is_lock_free = |size| hardware.lock_free.as_ref().is_some_and(|sizes| sizes.contains(&size));
    for size in [1, 2, 4, 8, 16].into_iter().filter(|&size| is_lock_free(size)) {
        macros.define(format_args!("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_{size}"), 1);
    }
    let types =
        [("BOOL", 1), ("CHAR", 1), ("CHAR8_T", 1), ("CHAR16_T", 2), ("CHAR32_T", 4), ("SHORT", 2), ("LLONG", 8)];
    let wchar = target.int_layout(target.wchar_type);
    let varying = [("WCHAR_T", wchar), ("INT", target.int), ("LONG", target.long), ("POINTER", target.pointer)];
    for (name, size) in types.into_iter().chain(varying.map(|(name, layout)| (name, layout.size))) {
        if name != "CHAR8_T" || compiler.dialect.c23() {
            let answer = if is_lock_free(size) { 2 } else { 1 };
            macros.define(format_args!("__GCC_ATOMIC_{name}_LOCK_FREE"), answer);
            if target.is_clang() {
                macros.define(format_args!("__CLANG_ATOMIC_{name}_LOCK_FREE"), answer);
            }
        }
    }
    macros.define("__FLT_EVAL_METHOD__", hardware.evaluation);
    if target.is_clang() {
        return;
    }
    let conformance = if hardware.has_ieee_floats && !is_fast_math { 2 } else { 0 };
    macros.define("__GCC_IEC_559", conformance);
    macros.define("__GCC_IEC_559_COMPLEX", conformance);
    macros.define("__FLT_EVAL_METHOD_TS_18661_3__", hardware.evaluation);
    let fused = "__FP_FAST_FMA __FP_FAST_FMAF __FP_FAST_FMAF32 __FP_FAST_FMAF32x __FP_FAST_FMAF64";
    macros.list_if(hardware.has_fused_multiply_add, fused);
}
