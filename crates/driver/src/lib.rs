//! A fast type checker for C, as a library.

mod error;
mod options;

#[doc(hidden)]
pub mod across;
#[doc(hidden)]
pub mod arguments;
#[doc(hidden)]
pub mod job;
#[doc(hidden)]
pub mod paths;
mod pipeline;
#[doc(hidden)]
pub mod project;
#[doc(hidden)]
pub mod references;
#[doc(hidden)]
pub mod session;

pub use ctyck_diagnostics::{ColumnUnit, Edit, Finding, Place, Remark, Severity};
pub use error::Error;
pub use options::Options;
