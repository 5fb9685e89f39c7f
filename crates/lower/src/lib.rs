//! Three-address code, run-time array sizes and the demotion of variable length arrays.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.

mod demote;

pub use demote::demote;
