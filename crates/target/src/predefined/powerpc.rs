//! The macros of PowerPC. Those of AltiVec and VSX are left out, since ctyck cannot read the code that they guard.

use super::flags::Flags;
use super::hardware::Hardware;
use super::{Compiler, Definitions};
use crate::{Arch, FloatFormat, Library, Os};

pub(super) fn define(macros: &mut Definitions, flags: Flags, compiler: &Compiler) -> Hardware {
    let target = &compiler.target;
    let triple = target.triple;
    let is_64_bit = triple.arch == Arch::PowerPc64;
    macros.list("__powerpc__ __PPC__ _ARCH_PPC __HAVE_BSWAP__");
    macros.list(if triple.is_big_endian { "_BIG_ENDIAN" } else { "_LITTLE_ENDIAN" });
    if target.is_clang() {
        macros.list("__ppc__ __POWERPC__ __NATURAL_ALIGNMENT__");
    } else {
        macros.list(if triple.is_big_endian { "__BIG_ENDIAN__" } else { "__LITTLE_ENDIAN__" });
        macros.list_if(!is_64_bit, "__powerpc __PPC _CALL_SYSV");
        macros.list_if(!is_64_bit && compiler.dialect.gnu, "powerpc PPC");
    }
    if is_64_bit {
        let is_second_abi = !triple.is_big_endian || triple.library == Library::Musl || triple.os.is_bsd();
        let is_second_abi = flags.value("-mabi=elfv").map_or(is_second_abi, |version| version == "2");
        macros.list("__powerpc64__ __PPC64__ _ARCH_PPC64");
        macros.list(if is_second_abi { "_CALL_ELF=2 __STRUCT_PARM_ALIGN__=16" } else { "_CALL_ELF" });
        macros.list_if(triple.os == Os::Linux, "_CALL_LINUX");
    }
    let named = flags.value("-mcpu=power").and_then(|number| number.parse().ok());
    let generation = named.unwrap_or(if is_64_bit && !triple.is_big_endian { 8 } else { 0 });
    macros.list_if(generation >= 4, "_ARCH_PPCGR _ARCH_PPCSQ");
    for earlier in 4..=generation.min(11) {
        macros.define(format_args!("_ARCH_PWR{earlier}"), 1);
    }
    macros.list(match target.long_double_format {
        FloatFormat::DoubleDouble => "__LONG_DOUBLE_128__ __LONGDOUBLE128 __LONG_DOUBLE_IBM128__",
        FloatFormat::Quad => "__LONG_DOUBLE_128__ __LONGDOUBLE128 __LONG_DOUBLE_IEEE128__",
        _ => "",
    });
    let has_floats = !flags.has("-msoft-float");
    macros.list_if(!has_floats, "_SOFT_FLOAT __NO_FPRS__");
    Hardware {
        lock_free: Some(1..=target.word_size),
        has_ieee_floats: has_floats,
        has_fused_multiply_add: has_floats,
        evaluation: 0,
    }
}
