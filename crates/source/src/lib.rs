//! What every stage shares: files, locations, interned names, and tokens.
//!
//! Nothing here knows C's grammar. Names live as long as the process; locations mean something only to the
//! [`SourceMap`] that gave them out. State that lasts from one header to the next is [`Recorded`].
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

mod drift;
mod file;
mod interner;
mod location;
mod name;
mod name_table;
mod name_vec;
pub mod placeholder;
pub mod plain_text;
mod replay;
mod source_map;
mod token;
mod well_known;

pub use drift::Drift;
pub use file::SourceFile;
pub use location::{Loc, Span};
pub use name::{Name, NameCache, Spelling};
pub use name_table::{NameTable, Recording, TableMark, TableValue};
pub use name_vec::NameVec;
pub use replay::{Difference, PerUnit, Recorded, Tracked, TrackedRecording};
pub use source_map::{
    Expansion, HeaderRange, IncludedFile, LineMarker, MapChange, MapRecording, Position, SourceMap, TextOffset,
};
pub use token::{LayoutPragmas, Token, TokenFlags, TokenKind, TokenSource};
pub use well_known::{Keyword, names};
