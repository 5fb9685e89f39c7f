//! The attributes that are accepted anywhere, with any arguments: they steer only code generation or an analysis that
//! ctyck does not have, such as clang's of thread safety.

use crate::{Arch, Target};

pub(super) fn is_unchecked(name: &str, target: &Target) -> bool {
    let of_processor: &[&str] = match target.arch().widest() {
        Arch::PowerPc64 => &["altivec", "gcc_struct", "longcall", "ms_struct", "shortcall"],
        Arch::Mips64 => &[
            "far",
            "interrupt",
            "keep_interrupts_masked",
            "long_call",
            "micromips",
            "mips16",
            "near",
            "nocompression",
            "nomicromips",
            "nomips16",
            "short_call",
            "use_debug_exception_return",
            "use_shadow_register_set",
        ],
        Arch::S390x => &["function_return", "hotpatch", "indirect_branch", "s390_vector_bool"],
        Arch::LoongArch64 => &["model"],
        Arch::Msp430 => &["critical", "either", "interrupt", "lower", "naked", "reentrant", "upper", "wakeup"],
        Arch::Bpf => &["bpf_fastcall", "kernel_helper", "naked", "preserve_access_index", "preserve_static_offset"],
        Arch::Wasm64 => &["export_name", "import_module", "import_name"],
        // Most processors have these.
        Arch::Other => &["interrupt", "interrupt_handler", "long_call", "naked", "short_call"],
        _ => &[],
    };
    of_processor.contains(&name)
        || target.is_clang() && include_str!("clang_attributes.txt").lines().any(|it| it == name)
}
