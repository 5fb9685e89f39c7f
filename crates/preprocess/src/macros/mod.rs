//! Macros (C17 6.10.3).
//!
//! A definition is compiled to a [`template::Template`] when it is first used. To expand a call is to find its
//! arguments, as ranges of tokens, and write the template out on top of a stack of tokens, from which it is rescanned.

mod arguments;
mod builtin;
mod clock;
mod counter;
mod definition;
mod expand;
mod substitute;
mod table;
mod template;

pub(crate) use counter::{Counter, CounterRecording};
pub(crate) use expand::Expander;
pub(crate) use table::{MacroId, MacroRecording, Macros};
