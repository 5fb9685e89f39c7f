//! The typed tree of one external declaration: names are resolved, conversions are explicit, constants are folded and
//! initializers are flat. It judges nothing, and only answers questions about an expression's form and range.
//!
//! The nodes borrow the declaration's arena, and their types and symbols are good until the declaration is released.
//! Nesting is limited, but for the left operands of binary and comma operators, with the conversions between them:
//! those chains must be walked in loops.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

mod condition;
mod declaration;
mod equality;
mod expression;
mod range;
mod statement;
mod swapped_names;

pub use condition::*;
pub use declaration::*;
pub use equality::*;
pub use expression::*;
pub use range::*;
pub use statement::*;
pub use swapped_names::{swapped_names, words_of};

const _: () = assert!(size_of::<Expr>() <= 48 && size_of::<Stmt>() <= 32 && size_of::<Part>() <= 48);
