//! The macros of RISC-V, which follow `-march` and `-mabi`.

use super::flags::Flags;
use super::hardware::Hardware;
use super::{Compiler, Definitions};
use crate::Os;

pub(super) fn define(macros: &mut Definitions, flags: Flags, compiler: &Compiler) -> Hardware {
    let word = compiler.target.pointer.size;
    let default = if word == 8 || compiler.target.os() == Os::Linux { "gc" } else { "imac" };
    let isa = flags.value("-march=rv").map_or(default, |isa| isa.trim_start_matches(|c: char| c.is_ascii_digit()));
    let (letters, named) = isa.split_at(isa.find(['_', 'z', 'x', 's']).unwrap_or(isa.len()));
    let has = |letter| letters.contains(letter) || letters.contains('g') && "imafd".contains(letter);

    macros.list("__riscv __riscv_arch_test");
    macros.define("__riscv_xlen", word * 8);
    let extensions = [
        ('i', "__riscv_i=2001000"),
        ('e', "__riscv_e=2000000 __riscv_32e"),
        ('m', "__riscv_m=2000000 __riscv_mul __riscv_div __riscv_muldiv"),
        ('a', "__riscv_a=2001000 __riscv_atomic"),
        ('f', "__riscv_f=2002000 __riscv_fdiv __riscv_fsqrt __riscv_zicsr=2000000"),
        ('d', "__riscv_d=2002000"),
        ('c', "__riscv_c=2000000 __riscv_compressed"),
    ];
    for (letter, words) in extensions {
        macros.list_if(has(letter), words);
    }
    macros.list_if(has('f'), if has('d') { "__riscv_flen=64" } else { "__riscv_flen=32" });
    let named = named.split('_').chain(letters.contains('g').then_some("zifencei"));
    for name in named.filter(|name| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric())) {
        let version = if matches!(name, "zicsr" | "zifencei") { 2_000_000 } else { 1_000_000 };
        macros.define(format_args!("__riscv_{name}"), version);
    }
    macros.list(match flags.value("-mabi=").map_or(has('d').then_some('d'), |abi| abi.chars().last()) {
        Some('d') => "__riscv_float_abi_double",
        Some('f') => "__riscv_float_abi_single",
        Some('e') => "__riscv_float_abi_soft __riscv_abi_rve",
        _ => "__riscv_float_abi_soft",
    });
    macros.list(match flags.value("-mcmodel=") {
        _ if !flags.position_independence(compiler).is_empty() => "__riscv_cmodel_medany __riscv_cmodel_pic",
        Some("medany") => "__riscv_cmodel_medany",
        _ => "__riscv_cmodel_medlow",
    });
    let smallest_atomic = if compiler.target.is_clang() { 1 } else { 4 };
    Hardware {
        lock_free: has('a').then_some(smallest_atomic..=word),
        has_ieee_floats: has('d'),
        has_fused_multiply_add: has('d'),
        evaluation: 0,
    }
}
