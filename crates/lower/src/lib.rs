//! From the typed tree to three-address code: run-time array sizes, the demotion of variable length arrays, and inline
//! expansion.
//!
//! The typed tree of one external declaration comes in, and its [`Code`](ctyck_ir::Code) goes out, the same for every
//! reader. The code is built and simplified as a doubly linked list, and then flattened to an array. What is printed is
//! made from that array, by [`remove_annotations`] and the [`Inliner`].
//!
//! What always holds, beside what `ctyck-ir` promises of all code:
//! - Every label is used.
//! - Every way out of a scope runs its cleanups and frees the stack of its VLAs.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

mod build;
mod demote;
mod draft;
mod inline;
mod list;
mod lowerer;
mod simplify;

pub use demote::demote;
pub use inline::Inliner;
pub use lowerer::Lowerer;
pub use simplify::remove_annotations;
