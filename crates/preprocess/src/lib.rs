//! Bytes in, tokens out: the lexer, directives, macros and header search.
//!
//! A [`Preprocessor`] reads one unit after another, and runs no other program: gcc's predefined macros come from
//! tables, and the freestanding headers are embedded. It stops at each `#include` and at each end of a file, where
//! the text since the last stop can be kept as a [`Segment`] and replayed in a later unit.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.

mod assertion;
mod clang;
mod condition;
mod conditional;
mod config;
mod directive;
mod embed;
mod embedded;
mod events;
mod files;
mod folder_cache;
mod frame;
mod header_name;
mod headers;
mod id_map;
mod include;
mod include_tree;
mod journal;
mod lexer;
mod line;
mod macros;
mod missing_header;
mod output;
mod pack;
mod pragma;
mod predefined;
mod preprocessor;
mod read_ahead;
mod recorded;
mod search;
mod segment;
mod spelling;
mod stepping;
mod survey;
mod text_warnings;
mod toolchain;
mod unit_state;

pub use config::{Config, MacroOption, SearchConfig, Settings, Specs};
pub use embedded::EMBEDDED_FOLDER;
pub use events::{Event, HeaderSearch};
pub use files::Files;
pub use headers::Dependencies;
pub use include_tree::{Crossings, TreeKey};
pub use journal::Journal;
pub use output::Output;
pub use preprocessor::Preprocessor;
pub use read_ahead::ReadAhead;
pub use segment::Segment;
pub use stepping::{Footprint, Inclusion};
pub use survey::Survey;
pub use toolchain::default_family;
