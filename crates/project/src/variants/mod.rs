//! More than one configuration in a run: those that `ctyck.toml` names, and those that reach the `#if` groups which a
//! build leaves out.

mod branches;
mod condition;
mod coverage;
mod evidence;
mod groups;
mod layouts;
mod macros;
mod named;
mod sharing;
mod trials;
mod unread_headers;
mod wishes;

pub use branches::{BranchOptions, Branches, check_branches};
pub use coverage::Coverage;
pub use layouts::merge_layouts;
pub use named::{CheckedConfiguration, merge_configurations};
pub use sharing::check_configurations;
