//! A machine and a compiler as data: sizes, the dialect, predefined macros, builtins and attributes.
//!
//! Everything here is a table, or a pure function of one. Nothing reads a file or depends on the host, but for the
//! choice of the default [`Target`].
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

pub mod builtins;
mod dialect;
pub mod predefined;
mod target;
mod targets;

pub use dialect::{Dialect, Standard};
pub use target::{Arch, BitFieldStyle, FloatFormat, IntKind, Os, ScalarLayout, Target, VaList};
