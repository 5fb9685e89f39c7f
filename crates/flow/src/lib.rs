//! Warnings that need the control flow of a function.
//!
//! A function's tree says whether it needs code. That code comes in, and diagnostics go out. It is never changed. Apart from buffers, all that is
//! kept from one function to the next is which functions never return. What cannot be shown is silent, and each search
//! has a budget in proportion to the function's size.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

mod bounds;
mod calls;
mod comment;
mod externals;
mod fallthrough;
mod flow;
mod outcomes;
mod returns;
mod screening;
mod uninitialized;

pub use flow::{Flow, FlowRecording};
