//! What an editor asks about C, as plain functions with no protocol.
//!
//! The text of open documents and notice of changes on disk come in to [`Projects`], which checks them and leaves its
//! [`Results`]. Findings, hovers, definitions and fixes go out, at byte offsets and [places](ctyck_diagnostics::Place).
//!
//! A query reads the last finished check, from any thread, and never waits for a running one.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

mod document;
mod findings;
mod fixes;
mod gather;
mod navigation;
mod placement;
mod projects;
mod references;
mod results;

pub use document::Document;
pub use findings::{Highlight, highlight, related_places};
pub use fixes::{QuickFix, quick_fixes};
pub use navigation::{Hover, definition, hover};
pub use projects::{Change, Projects};
pub use results::Results;
