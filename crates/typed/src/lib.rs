//! The typed tree of one external declaration: names are resolved, conversions are explicit, constants are folded and
//! initializers are flat. It holds no logic.
//!
//! The nodes borrow the declaration's arena, and their types and symbols are good until the declaration is released.
//! Nesting is limited, but for the left operands of binary and comma operators, with the conversions between them:
//! those chains must be walked in loops.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

mod declaration;
mod expression;
mod statement;

pub use declaration::*;
pub use expression::*;
pub use statement::*;

const _: () = assert!(size_of::<Expr>() <= 48 && size_of::<Stmt>() <= 32 && size_of::<Part>() <= 48);
