//! The macros of 32-bit ARM, as the Arm C Language Extensions name them, and those that aarch64 shares.

use super::flags::Flags;
use super::hardware::Hardware;
use super::{Compiler, Definitions};
use crate::{Abi, Library, Os};

pub(super) fn define_for_both(macros: &mut Definitions, compiler: &Compiler) {
    macros.define("__ARM_SIZEOF_MINIMAL_ENUM", if compiler.target.short_enums { 1 } else { 4 });
    macros.define("__ARM_SIZEOF_WCHAR_T", compiler.target.int_layout(compiler.target.wchar_type).size);
    macros.list_if(compiler.target.triple.is_big_endian, "__ARM_BIG_ENDIAN");
    macros.list_if(compiler.target.is_clang(), "__ARM_ACLE=200");
    macros.list("__GCC_ASM_FLAG_OUTPUTS__ __HAVE_SPECULATION_SAFE_VALUE __GCC_CONSTRUCTIVE_SIZE=64");
}

/// The `+name` parts of `-march`, `-mcpu` or a pragma.
pub(super) fn define_extensions(macros: &mut Definitions, text: &str) {
    for extension in text.split('+').skip(1) {
        macros.list(match extension {
            "crc" => "__ARM_FEATURE_CRC32",
            "crypto" => "__ARM_FEATURE_CRYPTO __ARM_FEATURE_AES __ARM_FEATURE_SHA2",
            "aes" => "__ARM_FEATURE_AES",
            "sha2" => "__ARM_FEATURE_SHA2",
            "sha3" => "__ARM_FEATURE_SHA2 __ARM_FEATURE_SHA3 __ARM_FEATURE_SHA512",
            "lse" => "__ARM_FEATURE_ATOMICS",
            "rdma" => "__ARM_FEATURE_QRDMX",
            "dotprod" => "__ARM_FEATURE_DOTPROD",
            "i8mm" => "__ARM_FEATURE_MATMUL_INT8",
            "fp16" => "__ARM_FEATURE_FP16_SCALAR_ARITHMETIC __ARM_FEATURE_FP16_VECTOR_ARITHMETIC",
            _ => "",
        });
    }
}

/// The suffix of `__ARM_ARCH_…__` for a processor or an architecture, and the floating-point unit that it may have.
fn architecture(name: &str) -> (&'static str, &'static str) {
    match name.strip_suffix(".small-multiply").unwrap_or(name) {
        "cortex-m0" | "cortex-m0plus" | "cortex-m1" | "armv6-m" | "armv6s-m" => ("6M", ""),
        "cortex-m3" | "armv7-m" => ("7M", ""),
        "cortex-m4" | "armv7e-m" => ("7EM", "fpv4-sp-d16"),
        "cortex-m7" => ("7EM", "fpv5-d16"),
        "cortex-m23" | "armv8-m.base" => ("8M_BASE", ""),
        "cortex-m33" | "cortex-m35p" | "armv8-m.main" => ("8M_MAIN", "fpv5-sp-d16"),
        "cortex-m52" | "cortex-m55" | "cortex-m85" | "armv8.1-m.main" => ("8M_MAIN", "fpv5-d16"),
        "cortex-a5" | "cortex-a7" | "cortex-a12" | "cortex-a15" | "cortex-a17" | "armv7ve" => ("7A", "neon-vfpv4"),
        "cortex-a8" | "cortex-a9" => ("7A", "neon"),
        "cortex-r52" | "armv8-r" => ("8R", "neon-fp-armv8"),
        name if name.starts_with("cortex-r") || name == "armv7-r" => ("7R", "vfpv3-d16"),
        name if name.starts_with("cortex-a") || name.starts_with("armv8") => ("8A", "neon-fp-armv8"),
        name if name.starts_with("armv7") => ("7A", "vfpv3-d16"),
        name if name.starts_with("armv6k") || name.starts_with("arm1176") => ("6KZ", "vfp"),
        name if name.starts_with("armv6") || name.starts_with("arm11") => ("6", "vfp"),
        name if name.starts_with("armv5") || name.starts_with("arm9") && name.contains('e') => ("5TE", "vfp"),
        _ => ("4T", ""),
    }
}

pub(super) fn define(macros: &mut Definitions, flags: Flags, compiler: &Compiler) -> Hardware {
    let triple = compiler.target.triple;
    let is_clang = compiler.target.is_clang();
    let is_linux = triple.os == Os::Linux;
    let is_hard_float = triple.abi == Abi::HardFloat;
    let is_android = triple.library == Library::Android;
    let default = match is_linux {
        _ if is_android => "armv7-a+simd",
        _ if !triple.variant.is_empty() => triple.variant,
        true if is_hard_float => "armv7-a",
        true => "armv5te",
        false => "armv4t",
    };
    let choice = flags.value("-march=").or(flags.value("-mcpu=")).unwrap_or(default);
    let name = choice.split('+').next().unwrap_or_default();
    let (suffix, own_unit) = architecture(name);
    let version = suffix.as_bytes()[0] - b'0';
    let is_m = suffix.contains('M');
    let is_baseline = matches!(suffix, "6M" | "8M_BASE");
    let has_thumb2 = version >= 7 && !is_baseline;
    let is_thumb =
        is_m || flags.last_of(&["-mthumb", "-marm"]).map_or(is_hard_float && !is_clang, |flag| flag == "-mthumb");
    let is_thumb1 = is_thumb && !has_thumb2;

    macros.list("__arm__ __APCS_32__ __ARM_EABI__ __VFP_FP__ __GCC_DESTRUCTIVE_SIZE=64");
    macros.list(if triple.is_big_endian { "__ARMEB__" } else { "__ARMEL__" });
    macros.list_if(is_clang, "__arm");
    macros.list_if(!is_linux, "__USES_INITFINI__");
    macros.define("__ARM_ARCH", version);
    macros.define(format_args!("__ARM_ARCH_{suffix}__"), 1);
    macros.define("__ARM_ARCH_ISA_THUMB", 1 + u8::from(has_thumb2));
    if let Some(profile) = [b'M', b'R', b'A'].into_iter().find(|letter| suffix.as_bytes().contains(letter)) {
        macros.define("__ARM_ARCH_PROFILE", profile);
    }
    macros.list_if(!is_m, "__ARM_ARCH_ISA_ARM");
    macros.list("__THUMB_INTERWORK__");
    macros.list_if(is_thumb, if triple.is_big_endian { "__thumb__ __THUMBEB__" } else { "__thumb__ __THUMBEL__" });
    macros.list_if(is_thumb && has_thumb2, "__thumb2__ __ARM_ASM_SYNTAX_UNIFIED__");
    macros.list_if(!is_thumb1, "__ARM_32BIT_STATE");
    macros.list_if(version >= 5 && !is_thumb1, "__ARM_FEATURE_CLZ __ARM_FEATURE_QBIT");
    macros.list_if(version >= 6 && !is_thumb1, "__ARM_FEATURE_SAT");
    macros.list_if(version >= 6 && !is_thumb1 && !flags.has("-mno-unaligned-access"), "__ARM_FEATURE_UNALIGNED");
    let has_dsp = match suffix {
        "8M_MAIN" => {
            name.starts_with("cortex") && !choice.contains("+nodsp")
                || choice.contains("+dsp")
                || choice.contains("+mve")
        }
        _ => version >= 5 && !is_thumb1 && suffix != "7M",
    };
    macros.list_if(has_dsp, "__ARM_FEATURE_DSP");
    macros.list_if(has_dsp && version >= 6, "__ARM_FEATURE_SIMD32");
    let has_division = version >= 8 || version == 7 && (suffix != "7A" || own_unit == "neon-vfpv4");
    macros.list_if(has_division, "__ARM_FEATURE_IDIV __ARM_ARCH_EXT_IDIV__");
    if is_m && version == 8 {
        macros.define("__ARM_FEATURE_CMSE", if flags.has("-mcmse") { 3 } else { 1 });
    }
    let exclusive = match suffix {
        "6M" | "4T" | "5TE" => None,
        "6" => Some((4, 4..=4)),
        _ if is_m => Some((7, 1..=4)),
        _ => Some((15, 1..=8)),
    };
    if let Some((sizes, _)) = exclusive {
        macros.define("__ARM_FEATURE_LDREX", sizes);
    }
    if !is_thumb1 && suffix != "8A" {
        macros.define("__ARM_FEATURE_COPROC", [1, 7, 15][usize::from(version.min(6) - 4)]);
    }

    let hardware = define_floating_unit(macros, flags, compiler, choice);
    define_extensions(macros, choice);
    define_for_both(macros, compiler);
    Hardware { lock_free: exclusive.map(|(_, sizes)| sizes), ..hardware }
}

/// `choice` is the processor or the architecture, with its `+name` parts.
fn define_floating_unit(macros: &mut Definitions, flags: Flags, compiler: &Compiler, choice: &str) -> Hardware {
    let triple = compiler.target.triple;
    let name = choice.split('+').next().unwrap_or_default();
    let (_, own_unit) = architecture(name);
    let default_abi = match triple.abi {
        Abi::HardFloat => "hard",
        _ if triple.library == Library::Android => "softfp",
        _ => "soft",
    };
    let abi = flags.value("-mfloat-abi=").unwrap_or(default_abi);
    let listed = if choice.contains("+simd") || choice.contains("+neon") { "neon" } else { own_unit };
    let unit = flags.value("-mfpu=").filter(|&unit| unit != "auto").unwrap_or(listed);
    let has_unit = abi != "soft" && !unit.is_empty() && !choice.contains("+nofp");
    let is_recent = ["v4", "v5", "armv8"].iter().any(|part| unit.contains(part));
    let has_double = has_unit && !unit.contains("sp") && !unit.contains("xd");
    macros.list(if abi == "hard" { "__ARM_PCS_VFP" } else { "__ARM_PCS" });
    if has_unit {
        macros.define("__ARM_FP", 4 + 2 * u8::from(is_recent || unit.contains("fp16")) + 8 * u8::from(has_double));
        macros.list_if(is_recent, "__ARM_FEATURE_FMA");
        if unit.contains("neon") {
            macros.list("__ARM_NEON __ARM_NEON__");
            macros.define("__ARM_NEON_FP", if is_recent { 6 } else { 4 });
        }
    } else {
        macros.list("__SOFTFP__");
    }
    // Armv8.1-M has half-precision arithmetic with any unit, and its processors have Helium too.
    let is_helium_processor = matches!(name, "cortex-m52" | "cortex-m55" | "cortex-m85");
    let is_v8_1m = is_helium_processor || name == "armv8.1-m.main";
    let mut parts = choice.split('+');
    let has_helium =
        (is_helium_processor || choice.contains("+mve")) && !parts.any(|it| matches!(it, "nomve" | "nodsp"));
    let has_float_helium =
        has_unit && (is_helium_processor || choice.contains("+mve.fp")) && !choice.contains("+nomve.fp");
    if has_helium && abi != "soft" {
        macros.define("__ARM_FEATURE_MVE", if has_float_helium { 3 } else { 1 });
    }
    macros.list_if(is_v8_1m && has_unit, "__ARM_FEATURE_FP16_SCALAR_ARITHMETIC");
    let has_half_format = compiler.target.is_clang() || is_v8_1m && has_unit || flags.has("-mfp16-format=ieee");
    macros.list_if(has_half_format, "__ARM_FP16_FORMAT_IEEE __ARM_FP16_ARGS");
    Hardware {
        lock_free: None,
        has_ieee_floats: has_double,
        has_fused_multiply_add: has_double && is_recent,
        evaluation: 0,
    }
}
