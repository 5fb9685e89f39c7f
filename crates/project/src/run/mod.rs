//! Checks many units on threads, and gives their findings as one list.

mod analysis;
mod merge;
mod queue;
mod threads;
mod whole;
mod worker;

pub use analysis::analyze;
pub use merge::{check_across_files, group_missing_headers, merge, notices_of_distinct_types};
pub use threads::{Process, RunOptions, Runner};
pub use whole::{WholeVerdict, check_whole_project};
pub use worker::{Checked, Outputs};
