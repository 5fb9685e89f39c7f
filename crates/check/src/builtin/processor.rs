//! The result types of the builtins of one processor, which have no table.
//!
//! The type is a guess for the operators that need one. A conversion replaces it with any other.

use ctyck_scope::Type;
use ctyck_source::Name;
use ctyck_typed::Expr;

use crate::Check;

/// Parts of the names of the x86 builtins that take vectors and give a number or a mask.
const GIVES_INTEGER: [&str; 13] = [
    "movmsk",
    "pmovmskb",
    "test",
    "comi",
    "2si",
    "2usi",
    "2mask",
    "pcmpestri",
    "pcmpistri",
    "fpclass",
    "bitqmb",
    "ktest",
    "kortest",
];

impl Check<'_, '_> {
    /// `None` where `int` serves as well as any other type.
    pub(crate) fn guessed_result(&self, builtin: Name, arguments: &[&Expr]) -> Option<Type> {
        let name = builtin.as_str().strip_prefix("__builtin_ia32_")?;
        let mut vectors = arguments.iter().map(|argument| argument.ty.unqualified()).filter(|ty| ty.is_vector());
        let is_masked = name.contains("_mask");
        if GIVES_INTEGER.iter().any(|part| name.contains(part)) || (is_masked && name.contains("cmp")) {
            None
        } else if name.starts_with("vec_ext_") {
            vectors.next()?.element()
        } else if is_masked {
            // The last vector supplies the elements that the mask leaves out.
            vectors.next_back()
        } else {
            vectors.next()
        }
    }
}
