//! What an editor asks about C, as plain functions with no protocol.
//!
//! The text of open documents and notice of changes on disk come in to [`Projects`], which checks them and leaves its
//! [`Results`]. Questions are answered in two ways, from any thread, and neither waits for a running check:
//!
//! - from the index of the last finished checks, which a [`View`] shows as it lies in today's buffers;
//! - by a [`Prober`], which checks today's buffer as far as one place, and looks at the scopes and types there.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

mod completion;
mod document;
mod findings;
mod fixes;
mod hierarchy;
mod hints;
mod hover;
mod index;
mod navigation;
mod outline;
mod placement;
mod probe;
mod projects;
mod rename;
mod results;
mod semantic;
mod signature;
mod text;

pub use completion::{Completion, CompletionKind, Completions, Trigger, complete};
pub use ctyck_index::Kind;
pub use document::Document;
pub use findings::{Highlight, highlight, related_places};
pub use fixes::{QuickFix, quick_fixes};
pub use hierarchy::{Call, Callable, callable_at, callees, callers};
pub use hints::parameter_hints;
pub use hover::{Hover, hover};
pub use index::{Span, View};
pub use navigation::{Access, declarations, definitions, highlights, links, references, type_definitions};
pub use outline::{FoundSymbol, OutlineItem, outline, search_symbols};
pub use probe::Prober;
pub use projects::{Change, Projects};
pub use rename::{Rename, prepare_rename, rename};
pub use results::Results;
pub use semantic::{Class, classify};
pub use signature::{Signature, signature};
