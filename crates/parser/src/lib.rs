//! Tokens in, one external declaration's syntax tree out.
//!
//! The parser reports what the grammar cannot accept, and always hands over a tree. Constraints, and warnings about
//! extensions that the tree shows, are left to the checker. No type is known here.
//!
//! `grammar` is plain recursive descent that stops at the first token it cannot take. `recovery` then repairs the
//! tokens, and the grammar reads them again.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

pub mod ast;
mod cxx_keywords;
mod grammar;
mod keywords;
pub mod lang_c;
mod names;
mod parser;
mod recovery;
pub mod spelling;
pub mod standard_names;

pub use grammar::NESTING_LIMIT;
pub use parser::{Parser, ParserRecording};
