//! The answers of `__has_feature`, `__has_extension` and `__is_target_…`.

use crate::{Arch, Dialect, Library, Os, Sanitizers, Target};

const OF_C11: &[&str] =
    &["c_alignas", "c_alignof", "c_atomic", "c_generic_selections", "c_static_assert", "c_thread_local"];

const OF_BOTH: &[&str] = &[
    "attribute_deprecated_with_message",
    "attribute_unavailable_with_message",
    "enumerator_attributes",
    "gnu_asm_goto_with_outputs",
    "gnu_asm_goto_with_outputs_full",
    "tls",
];

const CLANG_FEATURES: &[&str] = &[
    "arc_cf_code_audited",
    "assume_nonnull",
    "attribute_analyzer_noreturn",
    "attribute_availability",
    "attribute_availability_app_extension",
    "attribute_availability_driverkit",
    "attribute_availability_swift",
    "attribute_availability_tvos",
    "attribute_availability_watchos",
    "attribute_availability_with_message",
    "attribute_availability_with_replacement",
    "attribute_availability_with_strict",
    "attribute_availability_with_version_underscores",
    "attribute_cf_consumed",
    "attribute_cf_returns_not_retained",
    "attribute_cf_returns_on_parameters",
    "attribute_cf_returns_retained",
    "attribute_deprecated_with_replacement",
    "attribute_ext_vector_type",
    "attribute_ns_consumed",
    "attribute_ns_returns_not_retained",
    "attribute_ns_returns_retained",
    "attribute_overloadable",
    "attribute_unused_on_fields",
    "c_thread_safety_attributes",
    "nullability",
    "nullability_nullable_result",
    "nullability_on_arrays",
    "objc_bridge_id",
    "objc_bridge_id_on_typedefs",
    "ownership_holds",
    "ownership_returns",
    "ownership_takes",
];

const CLANG_EXTENSIONS: &[&str] = &[
    "c_attributes",
    "c_generic_selection_with_controlling_type",
    "cxx_binary_literals",
    "cxx_fixed_enum",
    "gnu_asm",
    "overloadable_unmarked",
    "pragma_clang_attribute_external_declaration",
    "pragma_clang_attribute_namespaces",
    "statement_attributes_with_gnu_syntax",
];

pub fn has_feature(name: &str, dialect: &Dialect, target: &Target) -> bool {
    let name = without_underscores(name);
    let sanitizer = match name {
        "address_sanitizer" => Sanitizers::ADDRESS,
        "hwaddress_sanitizer" => Sanitizers::HARDWARE_ADDRESS,
        "leak_sanitizer" => Sanitizers::LEAK,
        "memory_sanitizer" => Sanitizers::MEMORY,
        "thread_sanitizer" => Sanitizers::THREAD,
        "undefined_behavior_sanitizer" => Sanitizers::UNDEFINED,
        "blocks" => return dialect.blocks,
        _ => Sanitizers::empty(),
    };
    dialect.sanitizers.intersects(sanitizer)
        || OF_BOTH.contains(&name)
        || OF_C11.contains(&name) && dialect.c11()
        || CLANG_FEATURES.contains(&name) && target.is_clang()
}

pub fn has_extension(name: &str, dialect: &Dialect, target: &Target) -> bool {
    let bare = without_underscores(name);
    has_feature(name, dialect, target)
        || OF_C11.contains(&bare)
        || CLANG_EXTENSIONS.contains(&bare) && target.is_clang()
}

pub(crate) fn without_underscores(name: &str) -> &str {
    name.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")).unwrap_or(name)
}

/// A part of the triple that clang's `__is_target_…` operators ask about.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum TriplePart {
    Arch,
    Vendor,
    Os,
    Environment,
    /// Of the second triple of a Mac Catalyst build, which ctyck never has.
    Variant,
}

pub fn is_target(part: TriplePart, word: &str, target: &Target) -> bool {
    let triple = target.triple;
    let word = &*word.to_lowercase();
    match part {
        // Pointer authentication is not the plain architecture.
        TriplePart::Arch => word != "arm64e" && Arch::named(word) == Some((triple.arch, triple.is_big_endian)),
        TriplePart::Vendor => match triple.os {
            os if os.is_apple() => word == "apple",
            Os::Linux if triple.arch.is_x86() => word == "pc",
            _ => word == "unknown",
        },
        TriplePart::Os if word == "darwin" => triple.os.is_apple(),
        TriplePart::Os => Os::named(word) == Some(triple.os),
        TriplePart::Environment => match (triple.os, triple.library) {
            (Os::Linux, Library::Android) => word == "android",
            (Os::Linux, Library::Musl) => word == "musl",
            (Os::Linux | Os::Mingw, _) => word == "gnu",
            _ => word == "unknown",
        },
        TriplePart::Variant => false,
    }
}
