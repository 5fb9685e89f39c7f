//! All that depends on the operating system: paths, limits, cores and pages.
//!
//! Each function has a portable default, and none changes what a check finds.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.

pub mod cores;
pub mod heap;
pub mod limits;
pub mod paths;
