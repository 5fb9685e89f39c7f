//! The `-f`, `-m` and `-O` flags that change the dialect or the target.

use ctyck_target::{BitFieldStyle, Dialect, IntKind, Target};

/// A `-f` flag's name, and `false` if it starts with `no-`.
fn feature(flag: &str) -> Option<(&str, bool)> {
    let name = flag.strip_prefix("-f")?;
    Some(name.strip_prefix("no-").map_or((name, true), |name| (name, false)))
}

pub(super) fn change_dialect(dialect: &mut Dialect, flag: &str) {
    match feature(flag) {
        Some(("ms-extensions", on)) => dialect.ms_extensions = on,
        Some(("plan9-extensions", on)) => dialect.plan9_extensions = on,
        Some(("gnu89-inline", on)) => dialect.gnu89_inline = on,
        Some(("freestanding", on)) => set_freestanding(dialect, on),
        Some(("hosted", on)) => set_freestanding(dialect, !on),
        Some(("builtin", on)) => dialect.no_builtin = !on,
        Some((flag, false)) if let Some(name) = flag.strip_prefix("builtin-") => dialect.add_plain_function(name),
        Some(("lax-vector-conversions", on)) => dialect.lax_vector_conversions = on,
        Some(("wrapv", on)) => dialect.wrapping_overflow = on,
        Some(("strict-overflow", on)) => dialect.wrapping_overflow = !on,
        None if flag.starts_with("-O") => dialect.optimizing = flag != "-O0",
        _ => {}
    }
}

fn set_freestanding(dialect: &mut Dialect, on: bool) {
    dialect.freestanding = on;
    dialect.no_builtin = on;
}

pub(super) fn change_target(target: &mut Target, flag: &str) {
    match feature(flag) {
        Some(("signed-char", on)) => target.char_is_signed = on,
        Some(("unsigned-char", on)) => target.char_is_signed = !on,
        Some(("short-enums", on)) => target.short_enums = on,
        Some(("short-wchar", true)) => target.wchar_type = IntKind::UnsignedShort,
        Some(("pack-struct", on)) => target.default_pack = on.then_some(1),
        Some((name, true)) if let Some(cap) = name.strip_prefix("pack-struct=") => {
            target.default_pack = cap.parse().ok().filter(|cap: &u32| cap.is_power_of_two());
        }
        None if let Some(size) = vector_register_size(target, flag) => {
            target.max_alignof = target.max_alignof.max(size)
        }
        None if flag == "-mms-bitfields" => target.bit_fields = BitFieldStyle::Microsoft,
        None if flag == "-mno-ms-bitfields" && target.bit_fields == BitFieldStyle::Microsoft => {
            target.bit_fields = BitFieldStyle::SystemV;
        }
        _ => {}
    }
}

/// Of the AVX that an `-m` flag turns on.
fn vector_register_size(target: &Target, flag: &str) -> Option<u32> {
    let macros = ctyck_target::predefined::feature_macros(target.arch, flag.strip_prefix("-m")?);
    let defines = |name: &str| macros.iter().any(|defined| defined.as_str() == name);
    if defines("__AVX512F__") { Some(64) } else { defines("__AVX__").then_some(32) }
}
