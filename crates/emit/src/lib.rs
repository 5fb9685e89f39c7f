//! The printers behind `--emit` and `--stats`.
//!
//! Each external declaration comes in before it is released, and one text goes out at the end of the unit. No printer
//! holds a temporary type from one declaration to the next, and no output depends on addresses or on the ids of names.
//!
//! This crate is internal to ctyck and has no stable API: use `ctyck-driver`.
#![forbid(unsafe_code)]

/// Appends formatted text to a `String`. The arguments may use the string too.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        let text = format!($($format)*);
        $out.push_str(&text);
    }};
}

mod asm;
mod c;
mod dag;
mod declarations;
mod emitter;
mod layout;
mod names;
mod quote;
mod scope_tree;
mod stats;
mod tac;

pub use emitter::{Emit, Emitted, Emitter};
pub use layout::RecordLayout;
pub use stats::stats;
pub use tac::{Listing, listings};
