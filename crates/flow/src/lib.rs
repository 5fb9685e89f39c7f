//! Warnings that need the control flow of a function.
//!
//! The typed tree of a function comes in, is lowered if a warning that is on needs its code, and diagnostics go out. The
//! code is never changed, and nothing but buffers is kept from one function to the next. What cannot be shown is
//! silent, and each search has a budget in proportion to the function's size.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

mod bounds;
mod comment;
mod fallthrough;
mod flow;
mod graph;
mod outcomes;
mod returns;
mod uninitialized;

pub use flow::Flow;
