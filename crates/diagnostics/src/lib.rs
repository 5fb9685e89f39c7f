//! The catalog of rules, the control of their severities, and the renderers.
//!
//! The stages report what they find through [`Diagnostics`]; this crate decides only whether and how it is shown.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.

pub mod catalog;
mod control;
mod rule;
mod sink;

pub use control::{Class, Control, PragmaAction, Severity};
pub use rule::{Enabled, Rule};
pub use sink::{Diagnostic, Diagnostics, FixIt, Note, Report};
