//! All that depends on the operating system: paths, URIs, quoting, file metadata, where compilers are installed,
//! limits, threads and pages.
//!
//! Each function has a portable default, and none knows a rule of C. The `unsafe` code here only calls the system.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.

pub mod command;
pub mod cores;
pub mod heap;
pub mod installed;
pub mod limits;
pub mod metadata;
pub mod os_string;
pub mod paths;
pub mod terminal;
pub mod threads;
pub mod uri;
