//! `-Wc++-compat`: identifiers that C++ reserves.

use ctyck_diagnostics::{Diagnostics, warning};
use ctyck_source::Token;

use crate::keywords::Keywords;

const RESERVED: &[&str] = &[
    "alignas",
    "alignof",
    "and",
    "and_eq",
    "bitand",
    "bitor",
    "bool",
    "catch",
    "class",
    "compl",
    "const_cast",
    "constexpr",
    "decltype",
    "delete",
    "dynamic_cast",
    "explicit",
    "export",
    "false",
    "friend",
    "mutable",
    "namespace",
    "new",
    "noexcept",
    "not",
    "not_eq",
    "nullptr",
    "operator",
    "or",
    "or_eq",
    "private",
    "protected",
    "public",
    "reinterpret_cast",
    "static_assert",
    "static_cast",
    "template",
    "this",
    "thread_local",
    "throw",
    "true",
    "try",
    "typeid",
    "typename",
    "using",
    "virtual",
    "xor",
    "xor_eq",
];

#[cold]
pub(crate) fn check(tokens: &[Token], keywords: &Keywords, diagnostics: &Diagnostics) {
    for &token in tokens {
        if let Some(name) = keywords.identifier(token)
            && RESERVED.binary_search(&name.as_str()).is_ok()
        {
            warning!(diagnostics, CXX_COMPAT, token.loc, "the name '{name}' is a keyword in C++");
        }
    }
}
