//! Where a translation unit declares and uses each name, as owned data.
//!
//! The preprocessor's events and the checker's references come in to an [`Indexer`], and a [`UnitIndex`] goes out. It is
//! a list of [`Chunk`]s, one for each segment of text. A header's chunk is recorded with its segment, so all the units
//! that replay the segment share one copy.
//!
//! What always holds:
//! - A chunk says only what its own text and that text's recorded reads decide. So a name at file scope is kept as a
//!   name, and which declarations it has is a question to the whole unit.
//! - Indexing adds no read to a recording: as many headers are shared with an index as without.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

mod builder;
mod chunk;
mod indexer;
mod symbol;

pub use chunk::{Chunk, FunctionBody, IndexedFile, Occurrence, Site};
pub use ctyck_check::Role;
pub use indexer::{Include, Indexer, UnitIndex};
pub use symbol::{Binding, Kind, Namespace, Symbol};
