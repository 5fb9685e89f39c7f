//! Tokens in, one external declaration's syntax tree out.
//!
//! The parser reports what the grammar cannot accept, and always hands over a tree. Constraints, and warnings about
//! extensions that the tree shows, are left to the checker. No type is known here.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.

pub mod ast;
pub mod spelling;
pub mod standard_names;
