//! gcc's command line: its words, the languages of its files, and what its flags mean for a check.

mod arguments;
mod features;
mod language;
mod options;

pub(crate) use arguments::shell_words;
pub use arguments::{Argument, OwnOption, split_arguments, split_with_own_options};
pub use language::{Input, Language, inputs};
pub use options::Options;
