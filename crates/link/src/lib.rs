//! The faults that show only across files, by C's rules for separate translation units (C17 6.2.7).
//!
//! A [`Summary`] of each unit comes in: what it defines, what it uses, and the types that those reach. Findings go out.
//! For `-Wproject`, the [`Externals`] of every unit come in: what a linker would find in its object file.
//!
//! A summary is owned data, which outlives its unit and may go to another thread. The findings depend only on the
//! summaries and their order.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

mod compatibility;
mod copier;
mod grouping;
mod layouts;
mod marks;
mod reliance;
mod resolution;
mod summary;
mod types;
mod whole;

pub use copier::TypeCache;
pub use marks::absent_distinct_types;
pub use resolution::check;
pub use summary::Summary;
pub use whole::{Externals, Judgement, LinkFlags, Mentions, Project, judge};
