//! Which units to check, with which flags, on which threads, and again after which changes.
//!
//! A [`Request`] comes in: a command line, and perhaps a compile database. It becomes a [`Plan`] of jobs, a [`Runner`]
//! checks them, and their findings go out as one list. A [`Workspace`] keeps a plan checked while its files change.
//!
//! The findings and their order are the same for any number of threads. No program is run unless the request allows it.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

mod baseline;
mod build_log;
mod changes;
mod command_line;
mod config;
mod database;
mod error;
mod path_cache;
mod plan;
mod run;
mod variants;

pub use baseline::{Baseline, Comparison};
pub use build_log::{LoggedBuild, database_from_log};
pub use changes::{ShownFinding, TrackedUnit, Workspace};
#[cfg(feature = "watcher")]
pub use changes::{WatchError, Watcher};
pub use command_line::{
    Argument, Input, Language, Options, OwnOption, inputs, split_arguments, split_with_own_options,
};
pub use config::ConfigChoice;
pub use ctyck_analysis::{Analyzer, Statistics};
pub use database::{default_database_folders, find_database};
pub use error::Error;
pub use plan::{BaselineChoice, Plan, PlanCache, Request, Shard, read_stream, visible_entries};
pub use run::{
    Checked, Outputs, Process, RunOptions, Runner, WholeVerdict, analyze, check_across_files, check_whole_project,
    group_missing_headers, merge, notices_of_distinct_types,
};
pub use variants::{
    BranchOptions, Branches, CheckedConfiguration, Coverage, check_branches, check_configurations,
    merge_configurations, merge_layouts,
};
