//! The printers behind `--emit` and `--stats`.
//!
//! Each external declaration comes in before it is released, and one text goes out at the end of the unit. No printer
//! holds a temporary type from one declaration to the next, and no output depends on addresses or on the ids of names.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        use std::fmt::Write;
        let text = format!($($format)*);
        let _ = $out.write_str(&text);
    }};
}

mod c;
mod dag;
mod emitter;
mod listing;
mod names;
mod quote;
mod tac;

pub use emitter::{Emit, Emitter};
pub use listing::stats;
