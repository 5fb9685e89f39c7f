//! What the compiler that is imitated changes about warnings: their names, and which of them `-Werror` promotes.

use ctyck_target::Family;

use crate::clang_names::{CLANG_WARNINGS, ClangWarning};
use crate::control::Setting;
use crate::option_names::{implied_level, is_gcc_warning, split_level};
use crate::{Rule, Severity, catalog};

/// The warnings that each version of gcc added. One that only got its name later is not here.
const NEW_IN_GCC: &[(u32, &[&str])] = &[
    (5, &["bool-compare", "designated-init", "format-signedness", "logical-not-parentheses"]),
    (5, &["memset-transposed-args", "sizeof-array-argument", "switch-bool"]),
    (6, &["duplicated-cond", "frame-address", "misleading-indentation", "nonnull-compare", "null-dereference"]),
    (6, &["shift-negative-value", "shift-overflow", "tautological-compare", "unused-const-variable"]),
    (7, &["alloc-zero", "alloca", "bool-operation", "duplicate-decl-specifier", "duplicated-branches"]),
    (7, &["expansion-to-defined", "format-overflow", "format-truncation", "implicit-fallthrough"]),
    (7, &["int-in-bool-context", "memset-elt-size", "pointer-compare", "restrict", "stringop-overflow"]),
    (7, &["switch-unreachable"]),
    (8, &["attribute-alias", "cast-function-type", "missing-attributes", "multistatement-macros"]),
    (8, &["packed-not-aligned", "sizeof-pointer-div", "stringop-truncation"]),
    (9, &["absolute-value", "address-of-packed-member"]),
    (10, &["arith-conversion", "enum-conversion", "string-compare", "zero-length-bounds"]),
    (11, &["array-parameter", "mismatched-dealloc", "sizeof-array-div", "stringop-overread", "vla-parameter"]),
    (12, &["array-compare", "bidi-chars", "dangling-pointer", "infinite-recursion", "use-after-free"]),
    (13, &["enum-int-mismatch", "invalid-utf8", "strict-flex-arrays", "xor-used-as-pow"]),
    (14, &["alloc-size", "calloc-transposed-args", "flex-array-member-not-at-end"]),
    (14, &["missing-variable-declarations", "useless-cast"]),
    (15, &["deprecated-non-prototype", "header-guard", "leading-whitespace", "maybe-musttail-local-addr"]),
    (15, &["musttail-local-addr", "trailing-whitespace", "unterminated-string-initialization"]),
    (15, &["zero-as-null-pointer-constant"]),
    (16, &["keyword-macro"]),
];

/// Whether the rule is a warning of other compilers, and not of this one. ctyck's own warnings are never lacking.
pub(crate) fn lacks(family: Family, major_version: u32, rule: &Rule) -> bool {
    match family {
        Family::Gcc => NEW_IN_GCC.iter().any(|(since, names)| *since > major_version && names.contains(&rule.name)),
        Family::Clang => match CLANG_WARNINGS.iter().find(|warning| warning.rule == rule.name) {
            Some(warning) => !warning.is_same,
            None => is_gcc_warning(rule.name) && !rule.needs_analyzer(),
        },
    }
}

/// Whether `-Wname` means something to clang.
pub fn is_clang_warning(name: &str) -> bool {
    include_str!("clang_warnings.txt").split_ascii_whitespace().any(|known| known == name)
}

/// The rules that one of clang's names or groups reaches. Its parts count only if it is to silence them.
pub(crate) fn clang_rules(name: &str, is_silencing: bool) -> impl Iterator<Item = &'static Rule> {
    let reached = CLANG_WARNINGS.iter().filter(move |warning| warning.is_reached_by(name, is_silencing));
    reached.filter_map(|warning| catalog::find(warning.rule))
}

impl ClangWarning {
    fn is_reached_by(&self, name: &str, is_silencing: bool) -> bool {
        self.names.contains(&name) || name == "everything" && self.is_same || is_silencing && self.parts.contains(&name)
    }
}

/// Changes what gcc would make of the `-W` options into what clang does. There the last option that reaches a warning
/// decides, be it a group.
pub(crate) fn follow_clang(settings: &mut [Setting], options: &[Box<str>], is_c99: bool) {
    for warning in CLANG_WARNINGS {
        let Some(rule) = catalog::find(warning.rule) else { continue };
        let setting = &mut settings[usize::from(rule.id)];
        let on = implied_level(rule.name);
        if warning.is_same {
            let is_valid_c89 = !is_c99 && warning.names.contains(&"implicit");
            *setting = Setting::on(if warning.is_on_by_default && !is_valid_c89 { on } else { 0 });
        }
        for option in options {
            let (action, name) = ["no-error=", "error=", "no-", ""]
                .into_iter()
                .find_map(|action| Some((action, option.strip_prefix(action)?)))
                .unwrap_or_default();
            let is_silencing = action.starts_with("no-");
            let reaches = |name| name == rule.name || warning.is_reached_by(name, is_silencing);
            if !reaches(name) && !reaches(split_level(name).0) {
                continue;
            }
            match action {
                "no-error=" => setting.severity = Some(Severity::Warning),
                "no-" => setting.level = 0,
                _ if !warning.is_same => {}
                "error=" => *setting = Setting { severity: Some(Severity::Error), ..Setting::on(on) },
                _ if name == rule.name => setting.level = split_level(name).1,
                _ => setting.level = on,
            }
        }
    }
}

#[test]
fn the_names_in_the_table_are_clangs() {
    for warning in CLANG_WARNINGS {
        for name in warning.names.iter().chain(warning.parts) {
            assert!(is_clang_warning(name), "{name}");
        }
    }
}
