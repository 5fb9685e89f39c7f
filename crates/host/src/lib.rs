//! All that depends on the operating system: paths, file metadata, limits, cores and pages.
//!
//! Each function has a portable default, and none changes what a check finds. The `unsafe` code here only calls the C
//! library.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.

pub mod cores;
pub mod heap;
pub mod limits;
pub mod metadata;
pub mod os_string;
pub mod paths;
