//! gcc's command line: its words, the languages of its files, and what its flags mean for a check.

mod arguments;
mod compiler_name;
mod controls;
mod features;
mod language;
mod linking;
mod notices;
mod options;
mod platform;
mod response_files;
mod settings;

pub(crate) use arguments::response_files;
pub use arguments::{Argument, OwnOption, split_arguments, split_with_own_options};
pub(crate) use compiler_name::{CompilerName, locate, refusal};
pub(crate) use controls::Controls;
pub(crate) use language::is_c_source;
pub use language::{Input, Language, inputs};
pub(crate) use linking::link_flags;
pub(crate) use notices::of_own_flag as notice_of_own_flag;
pub use options::Options;
pub(crate) use platform::{TargetChoice, learning_problem};
pub(crate) use settings::Origin;
