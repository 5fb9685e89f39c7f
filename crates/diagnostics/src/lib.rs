//! The catalog of rules, the control of their severities, and the renderers.
//!
//! The stages report what they find through [`Diagnostics`]; this crate decides only whether and how it is shown. What
//! leaves is a [`Finding`], which owns all that it needs and can cross threads.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

pub mod catalog;
mod clang_names;
mod compilers;
mod control;
mod editions;
mod finding;
mod fixes;
mod flags;
mod ignores;
mod missing_header;
mod option_names;
mod paths;
mod place;
mod pragmas;
mod recording;
pub mod render;
mod rule;
mod sink;

pub use compilers::is_clang_warning;
pub use control::{Class, Control, Severity};
pub use finding::{Edit, Finding, Remark};
pub use fixes::{Certainty, FixIt, Statement};
pub use flags::{Awareness, WarningFlags};
pub use ignores::without_ignored;
pub use missing_header::Understanding;
pub use paths::{make_paths_absolute, name_paths};
pub use place::{ColumnUnit, Place};
pub use pragmas::PragmaAction;
pub use recording::SinkRecording;
pub use rule::{Enabled, Rule};
pub use sink::{Diagnostic, Diagnostics, Note, Report};
