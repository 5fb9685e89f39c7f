//! What the text of one `-W` option says: a name, a level, or a number of bytes.

use crate::catalog;

pub(crate) const GCC_WARNINGS: &str = include_str!("gcc_warnings.txt");

/// An option's name in the catalog, and the level that it asks for.
pub(crate) fn split_level(option: &str) -> (&str, u8) {
    match option {
        "comments" => ("comment", 1),
        "error-implicit-function-declaration" => ("implicit-function-declaration", 1),
        "shadow=global" => ("shadow", 1),
        "shadow=local" => ("shadow-local", 1),
        "shadow=compatible-local" => ("shadow-compatible-local", 1),
        "suggest-attribute=format" => ("missing-format-attribute", 1),
        // Named by themselves, these say more than they do as members of a group.
        "c11-c2x-compat" => ("c11-c23-compat", 2),
        "c90-c99-compat" | "c99-c11-compat" | "c11-c23-compat" | "c23-c2y-compat" => (option, 2),
        "long-long" | "unused-const-variable" => (option, 2),
        "leading-whitespace=tabs" => ("leading-whitespace", 2),
        "leading-whitespace=blanks" => ("leading-whitespace", 3),
        _ => match option.split_once('=') {
            Some((name, "none")) => (name, 0),
            Some((name, "strict" | "any" | "any,ucn" | "ucn,any")) => (name, 2),
            Some((name, _)) if name.ends_with("larger-than") => (name, 1),
            Some((name, level)) => (name, level.parse().unwrap_or(1)),
            None => (option, implied_level(option)),
        },
    }
}

/// A number with an optional unit, such as `64KiB`.
pub(crate) fn byte_count(text: &str) -> Option<u64> {
    const UNITS: [(&str, u64); 8] = [
        ("", 1),
        ("kB", 1000),
        ("KB", 1 << 10),
        ("KiB", 1 << 10),
        ("MB", 1_000_000),
        ("MiB", 1 << 20),
        ("GB", 1_000_000_000),
        ("GiB", 1 << 30),
    ];
    UNITS.iter().find_map(|&(unit, bytes)| Some(text.strip_suffix(unit)?.parse::<u64>().ok()?.saturating_mul(bytes)))
}

/// The level that a group, or the bare option, gives.
pub(crate) fn implied_level(name: &str) -> u8 {
    match name {
        "implicit-fallthrough" | "strict-aliasing" => 3,
        "array-parameter" | "dangling-pointer" | "distinct-type" | "use-after-free" => 2,
        _ => 1,
    }
}

/// Whether `-Wname` means something to ctyck or to gcc.
pub(crate) fn is_known(name: &str) -> bool {
    catalog::find(name).is_some() || name.starts_with("analyzer-") || is_gcc_warning(name)
}

pub(crate) fn is_gcc_warning(name: &str) -> bool {
    GCC_WARNINGS.split_ascii_whitespace().any(|known| known == name)
}
