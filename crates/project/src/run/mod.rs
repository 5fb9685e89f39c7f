//! Checks many units on threads, and gives their findings as one list.

mod merge;
mod threads;
mod worker;

pub use merge::{check_across_files, group_missing_headers, merge};
pub use threads::{Process, RunOptions, Runner};
pub use worker::{Checked, Outputs};
