//! The macros of MIPS, which follow the ABI and `-march`.

use super::flags::Flags;
use super::hardware::Hardware;
use super::{Compiler, Definitions};
use crate::{Abi, Arch, Os};

pub(super) fn define(macros: &mut Definitions, flags: Flags, compiler: &Compiler) -> Hardware {
    let Compiler { dialect, target, .. } = compiler;
    let triple = target.triple;
    macros.list("__mips__ _mips _MIPS_SZINT=32");
    macros.list_if(dialect.gnu, "mips");
    macros.list_if(!target.is_clang(), "_LANGUAGE_C __LANGUAGE_C __LANGUAGE_C__");
    macros.list_if(triple.os == Os::Linux, "__mips_abicalls");
    macros.define("_MIPS_SZLONG", target.long.size * 8);
    macros.define("_MIPS_SZPTR", target.pointer.size * 8);
    let order = if triple.is_big_endian { "MIPSEB" } else { "MIPSEL" };
    macros.list(&format!("_{order} __{order} __{order}__"));
    macros.list_if(dialect.gnu, order);

    let is_64_bit = triple.arch == Arch::Mips64;
    macros.list(match is_64_bit {
        true => "__mips=64 __mips64 _MIPS_ISA=_MIPS_ISA_MIPS64 __mips_fpr=64 _MIPS_FPSET=32 _MIPS_SPFPSET=32",
        false => "__mips=32 _MIPS_ISA=_MIPS_ISA_MIPS32 __mips_fpr=0 _MIPS_FPSET=16 _MIPS_SPFPSET=16",
    });
    let (abi, clang_name) = match triple.abi {
        _ if !is_64_bit => ("_ABIO32=1 _MIPS_SIM=_ABIO32", "__mips_o32"),
        Abi::Ilp32 => ("_ABIN32=2 _MIPS_SIM=_ABIN32", "__mips_n32 __mips64__"),
        _ => ("_ABI64=3 _MIPS_SIM=_ABI64", "__mips_n64 __mips64__"),
    };
    macros.list(abi);
    macros.list_if(target.is_clang(), clang_name);

    let default = if is_64_bit { "mips64r2" } else { "mips32r2" };
    let processor = flags.word("-march=").unwrap_or(default);
    macros.define("_MIPS_ARCH", format_args!("\"{processor}\""));
    macros.define(format_args!("_MIPS_ARCH_{}", processor.to_uppercase()), 1);
    let revision = match processor.strip_prefix("mips32").or(processor.strip_prefix("mips64")) {
        Some("") => "1",
        Some(rest) => rest.trim_start_matches('r'),
        None => "2",
    };
    macros.define("__mips_isa_rev", revision);
    let has_floats = !flags.has("-msoft-float");
    macros.list(if has_floats { "__mips_hard_float" } else { "__mips_soft_float" });
    macros.list_if(flags.has("-mips16"), "__mips16");
    Hardware {
        lock_free: Some(1..=target.word_size),
        has_ieee_floats: has_floats,
        has_fused_multiply_add: false,
        evaluation: 0,
    }
}
