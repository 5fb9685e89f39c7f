//! A machine and a compiler as data: sizes, the dialect, predefined macros, builtins and attributes.
//!
//! Everything here is a table, or a pure function of one. Nothing reads a file or depends on the host, but for the
//! choice of the default [`Target`].
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

pub mod builtins;
mod compiler;
mod dialect;
pub mod features;
mod keywords;
mod learning;
mod machine_flags;
pub mod predefined;
mod target;
mod targets;
mod triple;

pub use compiler::Family;
pub use dialect::{Dialect, Sanitizers, Standard};
pub use keywords::is_keyword;
pub use learning::{LearningError, Learnt};
pub use target::{BitFieldStyle, FloatFormat, IntKind, ScalarLayout, Target, VaList};
pub use triple::{Abi, Arch, Library, Os, Triple, parse_version};
