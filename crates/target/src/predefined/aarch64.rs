//! The macros of aarch64, as the Arm C Language Extensions name them.

use super::arm::{define_extensions, define_for_both};
use super::flags::Flags;
use super::hardware::Hardware;
use super::{Compiler, Definitions};
use crate::Os;

pub(super) fn define(macros: &mut Definitions, flags: Flags, compiler: &Compiler) -> Hardware {
    let choice = flags.value("-march=").or(flags.value("-mcpu=")).unwrap_or("armv8-a");
    let is_v9 = choice.starts_with("armv9");
    let has_floats = !flags.has("-mgeneral-regs-only") && !choice.contains("+nofp");
    macros.list(
        "__aarch64__ __AARCH64_CMODEL_SMALL__ __ARM_64BIT_STATE __ARM_ALIGN_MAX_PWR=28
        __ARM_ALIGN_MAX_STACK_PWR=16 __ARM_ARCH_8A __ARM_ARCH_ISA_A64 __ARM_ARCH_PROFILE=65 __ARM_FEATURE_CLZ
        __ARM_FEATURE_IDIV __ARM_PCS_AAPCS64 __FLT_EVAL_METHOD_C99__=0 __GCC_DESTRUCTIVE_SIZE=256",
    );
    let triple = compiler.target.triple;
    macros.list(if triple.is_big_endian { "__AARCH64EB__" } else { "__AARCH64EL__" });
    macros.list_if(
        compiler.target.is_clang(),
        "__ARM_FEATURE_DIRECTED_ROUNDING __ARM_FEATURE_LDREX=0xF __ARM_NEON_FP=0xE",
    );
    if triple.os.is_apple() {
        macros.list("__arm64 __arm64__ __AARCH64_SIMD__ __ARM64_ARCH_8__ __ARM_NEON__");
        define_extensions(
            macros,
            if triple.os == Os::MacOs { "+crypto+sha3+crc+lse+rdma+dotprod+fp16" } else { "+crypto" },
        );
    }
    macros.define("__ARM_ARCH", 8 + u8::from(is_v9));
    macros.list_if(!flags.has("-mstrict-align"), "__ARM_FEATURE_UNALIGNED");
    macros.list_if(has_floats, "__ARM_FP=14 __ARM_FEATURE_FMA __ARM_FP16_ARGS __ARM_FP16_FORMAT_IEEE");
    macros.list_if(has_floats && !choice.contains("+nosimd"), "__ARM_NEON __ARM_FEATURE_NUMERIC_MAXMIN");
    if is_v9 || choice.starts_with("armv8.") || choice.starts_with("neoverse") {
        define_extensions(macros, "+crc+lse+rdma");
    } else if choice.starts_with("cortex") {
        define_extensions(macros, "+crc");
    }
    define_extensions(macros, choice);
    define_for_both(macros, compiler);
    Hardware { lock_free: Some(1..=16), has_ieee_floats: has_floats, has_fused_multiply_add: has_floats, evaluation: 0 }
}
