//! What sparse adds to GNU C.

use ctyck_source::Name;

use crate::features::without_underscores;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum SparseAttribute {
    AddressSpace,
    Bitwise,
    Force,
    Noderef,
    /// It is read, and nothing is checked.
    Unchecked,
}

impl SparseAttribute {
    pub fn find(name: Name) -> Option<SparseAttribute> {
        Some(match without_underscores(name.as_str()) {
            "address_space" => SparseAttribute::AddressSpace,
            "bitwise" => SparseAttribute::Bitwise,
            "force" => SparseAttribute::Force,
            "noderef" => SparseAttribute::Noderef,
            "context" | "nocast" | "safe" => SparseAttribute::Unchecked,
            _ => return None,
        })
    }
}

/// sparse's own statements and builtins, each with its expansion. None bears on a type, and the name of a lock
/// context need not be declared, so macros are enough.
pub(crate) const SPARSE_MACROS: &[(&str, &str)] = &[
    ("__CHECKER__", "1"),
    ("__context__(...)", "((void)0)"),
    ("__range__(value, low, high)", "((void)sizeof((value) - (low) - (high)))"),
    ("__builtin_warning(...)", "1"),
    ("__builtin_safe_p(...)", "1"),
    ("__sizeof_ptr__(pointer)", "sizeof(*(pointer))"),
];
