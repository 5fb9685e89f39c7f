//! gcc's command line: its words, the languages of its files, and what its flags mean for a check.

mod arguments;
mod features;
mod language;
mod notices;
mod options;
mod response_files;

pub(crate) use arguments::response_files;
pub use arguments::{Argument, OwnOption, split_arguments, split_with_own_options};
pub use language::{Input, Language, inputs};
pub(crate) use notices::of_own_flag as notice_of_own_flag;
pub use options::Options;
