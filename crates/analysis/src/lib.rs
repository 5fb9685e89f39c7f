//! `-fanalyzer`: faults along paths and across calls.
//!
//! The kept code of each unit comes in as a [`UnitCode`], and an [`Analyzer`] gives the findings of them all. Functions
//! are analysed callees first, each once, into a summary that its callers use in place of its code.
//!
//! What always holds:
//! - A fault is reported only if some branch of its function cannot be taken without it (see `trail`).
//! - What is not known is taken to be right, and a function that runs out of steps is unknown.
//! - The findings depend only on the units and their order: not on threads, on time, or on an earlier run.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]
#![expect(clippy::vec_box, reason = "a state is large, and moves from list to list at every block")]

mod analyzer;
mod body;
mod domain;
mod engine;
mod fault;
mod models;
mod program;
mod report;
mod shape;
mod summary;
mod trail;

pub use analyzer::{Analyzer, Statistics};
pub use program::UnitCode;
pub use report::remove_repeats;
