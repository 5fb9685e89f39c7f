//! The flags that change the dialect.

use ctyck_target::{Dialect, Sanitizers, Standard, Target};
use encoding_rs::Encoding;

/// `dialect` has the edition, and what the flags other than `-f…` and `-O…` say.
pub(super) fn with_features(mut dialect: Dialect, target: &Target, flags: &[String]) -> Dialect {
    dialect.trigraphs |= !dialect.gnu && dialect.standard < Standard::C23;
    dialect.blocks = target.is_clang() && target.os().is_apple();
    for flag in flags {
        change_dialect(&mut dialect, flag);
    }
    dialect.blocks &= target.is_clang();
    dialect.declspec = target.is_clang() && (dialect.declspec || dialect.ms_extensions);
    dialect
}

/// A `-f` flag's name, and `false` if it starts with `no-`.
fn feature(flag: &str) -> Option<(&str, bool)> {
    let name = flag.strip_prefix("-f")?;
    Some(name.strip_prefix("no-").map_or((name, true), |name| (name, false)))
}

fn change_dialect(dialect: &mut Dialect, flag: &str) {
    match feature(flag) {
        Some(("ms-extensions", on)) => dialect.ms_extensions = on,
        Some(("plan9-extensions", on)) => dialect.plan9_extensions = on,
        Some(("gnu89-inline", on)) => dialect.gnu89_inline = on,
        Some(("asm" | "gnu-keywords", on)) => dialect.gnu_keywords = Some(on),
        Some(("blocks", on)) => dialect.blocks = on,
        Some(("declspec", on)) => dialect.declspec = on,
        Some(("single-precision-constant", on)) => dialect.single_precision_constants = on,
        Some(("unsigned-bitfields", on)) => dialect.unsigned_bit_fields = on,
        Some(("signed-bitfields", on)) => dialect.unsigned_bit_fields = !on,
        Some(("cond-mismatch", on)) => dialect.mismatched_arms = on,
        Some(("freestanding", on)) => set_freestanding(dialect, on),
        Some(("hosted", on)) => set_freestanding(dialect, !on),
        Some(("builtin", on)) => dialect.no_builtin = !on,
        Some((flag, false)) if let Some(name) = flag.strip_prefix("builtin-") => dialect.add_plain_function(name),
        Some(("lax-vector-conversions", on)) => dialect.lax_vector_conversions = on,
        Some(("wrapv", on)) => dialect.wrapping_overflow = on,
        Some(("strict-overflow", on)) => dialect.wrapping_overflow = !on,
        Some((flag, on)) if let Some((name, value)) = flag.split_once('=') => match name {
            "sanitize" => dialect.sanitizers.set(Sanitizers::named(value), on),
            "input-charset" => dialect.input_charset = charset(value),
            "exec-charset" => dialect.execution_charset = charset(value),
            _ => {}
        },
        Some(("strict-aliasing", on)) => dialect.strict_aliasing = Some(on),
        None if flag.starts_with("-O") => {
            dialect.optimizing = flag != "-O0";
            dialect.optimizing_fully = !matches!(flag, "-O0" | "-O" | "-O1" | "-Og");
        }
        _ => {}
    }
}

fn set_freestanding(dialect: &mut Dialect, on: bool) {
    dialect.freestanding = on;
    dialect.no_builtin = on;
}

/// `None` for UTF-8, and for one that ctyck cannot convert.
pub(super) fn charset(name: &str) -> Option<&'static Encoding> {
    let label = match &*name.to_ascii_lowercase() {
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        _ => name,
    };
    let encoding = Encoding::for_label(label.as_bytes())?;
    (encoding.is_ascii_compatible() && encoding != encoding_rs::UTF_8).then_some(encoding)
}
