//! Keeps a project checked while its files change.

mod stamps;
#[cfg(feature = "watcher")]
mod watcher;
mod workspace;

#[cfg(feature = "watcher")]
pub use watcher::{WatchError, Watcher};
pub use workspace::{ShownFinding, TrackedUnit, Workspace};
