//! The project's index: the union of its units' chunks, with no table of its own to keep in step.
//!
//! An edit replaces one unit's list of chunks, and nothing else. Which occurrences of a name are one thing is worked out
//! when someone asks, for that name alone.

mod entity;
mod lookup;
mod snapshot;
mod view;

pub(crate) use entity::Entity;
pub(crate) use lookup::{Target, Word};
pub(crate) use snapshot::{CheckedDocument, Snapshot};
pub(crate) use view::{Hit, Point};
pub use view::{Span, View};
