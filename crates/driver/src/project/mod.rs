//! Many units in one run: which to check, on which threads, and their findings as one list.

mod compiler;
mod database;
mod exclusion;
mod includer;
mod merge;
mod plan;
mod stamps;
mod threads;
mod workspace;

pub use database::{Database, NAMES as DATABASE_NAMES};
pub use merge::merge;
pub use plan::{Plan, Request, Shard};
pub use stamps::CLOCK_TICK;
pub use threads::check_all;
pub use workspace::{Unit, Workspace};
