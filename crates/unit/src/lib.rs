//! One translation unit through the stages. A [`Job`] comes in, and an [`Outcome`] goes out.
//!
//! The outcome is the same whatever the [`Schedule`], and whatever a [`Session`] has checked before. A panic is a
//! finding of its unit alone.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

mod back_end;
mod counts;
mod edits;
mod front_end;
mod growth;
mod include_trees;
mod job;
mod kept_code;
mod listing;
mod observer;
mod pipeline;
mod probe;
mod relay;
mod session;
mod sharing;
mod stack;
mod stages;

pub use counts::SharingCounts;
pub use ctyck_emit::{Emit, RecordLayout};
pub use ctyck_index::UnitIndex;
pub use job::{Job, Outcome, Schedule, Status, Wanted};
pub use listing::Listings;
pub use observer::{Observer, Unobserved};
pub use pipeline::Pipeline;
pub use probe::{Probe, Sight};
pub use session::Session;
pub use stack::{stack_size, with_large_stack};
