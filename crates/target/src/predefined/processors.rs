//! The macros of the processors that have few. Those of their vector units are left out, as on PowerPC.

use super::flags::Flags;
use super::hardware::Hardware;
use super::{Compiler, Definitions};
use crate::{Abi, Arch, FloatFormat};

fn hardware(compiler: &Compiler, has_floats: bool) -> Hardware {
    let lock_free = Some(1..=compiler.target.max_lock_free_size);
    Hardware { lock_free, has_ieee_floats: has_floats, has_fused_multiply_add: has_floats, evaluation: 0 }
}

pub(super) fn define_s390x(macros: &mut Definitions, _: Flags, compiler: &Compiler) -> Hardware {
    macros.list("__s390__ __s390x__ __zarch__ __ARCH__=9");
    macros.list_if(compiler.target.long_double_format == FloatFormat::Quad, "__LONG_DOUBLE_128__");
    hardware(compiler, true)
}

pub(super) fn define_loongarch(macros: &mut Definitions, flags: Flags, compiler: &Compiler) -> Hardware {
    macros.list("__loongarch__ __loongarch64 __loongarch_lp64 __loongarch_grlen=64");
    let has_floats = !flags.has("-msoft-float") && !flags.has("-mabi=lp64s");
    macros.list(match has_floats {
        true => "__loongarch_hard_float __loongarch_double_float __loongarch_frlen=64",
        false => "__loongarch_soft_float __loongarch_frlen=0",
    });
    hardware(compiler, has_floats)
}

pub(super) fn define_xtensa(macros: &mut Definitions, _: Flags, compiler: &Compiler) -> Hardware {
    let triple = compiler.target.triple;
    macros.list("__xtensa__ __XTENSA__");
    macros.list(if triple.is_big_endian { "__XTENSA_EB__" } else { "__XTENSA_EL__" });
    if triple.abi == Abi::Call0 {
        macros.list("__XTENSA_CALL0_ABI__ __XTENSA_SOFT_FLOAT__");
        return Hardware { lock_free: None, ..hardware(compiler, false) };
    }
    macros.list("__XTENSA_WINDOWED_ABI__");
    hardware(compiler, false)
}

pub(super) fn define_msp430(macros: &mut Definitions, flags: Flags, compiler: &Compiler) -> Hardware {
    macros.list("__MSP430__");
    macros.list_if(compiler.dialect.gnu, "MSP430");
    if let Some(device) = flags.word("-mmcu=") {
        // The `i` of a family's name stays small.
        macros.define(format_args!("__{}__", device.to_uppercase().replace("MSP430I", "MSP430i")), 1);
    }
    hardware(compiler, false)
}

pub(super) fn define_bpf(macros: &mut Definitions, flags: Flags, compiler: &Compiler) -> Hardware {
    macros.list("__bpf__ __BPF__");
    let version = flags.value("-mcpu=v").and_then(|version| version.parse::<u8>().ok());
    macros.define("__BPF_CPU_VERSION__", version.unwrap_or(1));
    Hardware { lock_free: Some(1..=8), ..hardware(compiler, false) }
}

pub(super) fn define_wasm(macros: &mut Definitions, flags: Flags, compiler: &Compiler) -> Hardware {
    macros.list("__wasm __wasm__ __wasm_mutable_globals__ __wasm_sign_ext__");
    macros.list(if compiler.target.arch() == Arch::Wasm32 { "__wasm32 __wasm32__" } else { "__wasm64 __wasm64__" });
    macros.list_if(flags.has("-msimd128"), "__wasm_simd128__");
    macros.list_if(flags.has("-matomics") || flags.has("-pthread"), "__wasm_atomics__");
    macros.list_if(flags.has("-mbulk-memory") || flags.has("-pthread"), "__wasm_bulk_memory__");
    Hardware { lock_free: Some(1..=8), ..hardware(compiler, false) }
}

/// For a target whose macros were learnt.
pub(super) fn define_none(_: &mut Definitions, _: Flags, compiler: &Compiler) -> Hardware {
    hardware(compiler, false)
}
