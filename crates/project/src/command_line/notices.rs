//! What a run says of the flags that it does not honour, so that silence means checked.

use ctyck_diagnostics::{Awareness, WarningFlags};

use super::features::charset;

/// They change what a program means, and ctyck checks as if they were not there. One that ends in `=` takes a value.
const NOT_HONOURED: &[&str] = &[
    "-fdirectives-only",
    "-fenable-matrix",
    "-fexec-charset=",
    "-ffixed-point",
    "-fgimple",
    "-fgnu-tm",
    "-finput-charset=",
    "-fmax-include-depth=",
    "-fms-compatibility",
    "-fno-dollars-in-identifiers",
    "-fno-extended-identifiers",
    "-fwide-exec-charset=",
    "-m31",
    "-mabi=apcs-gnu",
    "-maltivec",
    "-miamcu",
    "-mint8",
    "-mlarge",
    "-mvsx",
    "-mzvector",
    "-traditional",
    "-traditional-cpp",
];

/// They ask the preprocessor for output that ctyck does not write. In a database they only belong to a build.
const NOT_PRINTED: &[&str] = &["-C", "-CC", "-H", "-M", "-MM", "-dD", "-dI", "-dN", "-dU"];

/// The warnings of sparse that ctyck lacks. The kernel's build gives them to any program that stands in for sparse.
const SPARSE_WARNINGS: &[&str] = &[
    "cast-truncate",
    "constant-suffix",
    "constexpr-not-const",
    "context",
    "decl",
    "default-bitfield-sign",
    "do-while",
    "enum-mismatch",
    "external-function-has-definition",
    "flexible-array-array",
    "flexible-array-nested",
    "flexible-array-sizeof",
    "flexible-array-union",
    "init-cstring",
    "memcpy-max-count",
    "newline-eof",
    "non-pointer-null",
    "old-initializer",
    "one-bit-signed-bitfield",
    "override-init-all",
    "override-init-whole-range",
    "paren-string",
    "past-deep-designator",
    "ptr-subtraction-blows",
    "return-void",
    "sizeof-bool",
    "transparent-union",
    "typesign",
    "union-cast",
    "universal-initializer",
    "unknown-attribute",
];

/// For a flag from anywhere, be it a database.
pub(super) fn of_flag(flag: &str) -> Option<String> {
    if let Some(name) = flag.strip_prefix("-Werror=") {
        return match WarningFlags::awareness(name) {
            Awareness::Given => None,
            Awareness::NeverGiven => Some(format!("'{flag}' has no effect: ctyck does not give that warning")),
            Awareness::Unknown => Some(unknown_warning("-Werror=", name)),
        };
    }
    let is_named = |&name: &&str| if name.ends_with('=') { flag.starts_with(name) } else { flag == name };
    let is_not_honoured = NOT_HONOURED.iter().any(is_named) && !names_known_charset(flag);
    is_not_honoured.then(|| format!("'{flag}' is not honoured: the code is checked as if it were not given"))
}

fn names_known_charset(flag: &str) -> bool {
    let Some((option, name)) = flag.split_once("-charset=") else { return false };
    let is_utf8 = name.to_ascii_lowercase().replace('-', "") == "utf8";
    is_utf8 || option != "-fwide-exec" && charset(name).is_some()
}

/// For a flag of ctyck's own command line. A database may be for a compiler with other warnings.
pub(crate) fn of_own_flag(flag: &str) -> Option<String> {
    if NOT_PRINTED.contains(&flag) {
        return Some(format!("'{flag}' has no effect: ctyck does not print what it asks for"));
    }
    let name = flag.strip_prefix("-W")?;
    let is_other_option = name.is_empty()
        || name.contains(',')
        || ["no-", "error=", "error-"].iter().any(|prefix| name.starts_with(prefix))
        || matches!(name, "error" | "fatal-errors");
    let is_unknown =
        !is_other_option && !SPARSE_WARNINGS.contains(&name) && WarningFlags::awareness(name) == Awareness::Unknown;
    is_unknown.then(|| unknown_warning("-W", name))
}

fn unknown_warning(prefix: &str, name: &str) -> String {
    let distance = |known: &&str| strsim::osa_distance(name, known);
    let is_near = |known: &&str| name.len() < 2 * known.len() && distance(known) <= known.len().div_ceil(4);
    let nearest = WarningFlags::known_names().filter(is_near).min_by_key(distance);
    let meant = nearest.map(|known| format!("{prefix}{known}"));
    let hint = meant.map(|option| format!("; did you mean '{option}'?")).unwrap_or_default();
    format!("'{prefix}{name}' has no effect: no warning has that name{hint}")
}
