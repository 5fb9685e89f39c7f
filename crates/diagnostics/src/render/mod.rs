//! Findings for people and for programs. Each renderer writes a user's text as text, never as control codes or markup.

mod json;
mod sarif;
mod snippet;
mod text;

pub use json::write_json;
pub use sarif::{RunStatus, write_sarif};
pub use text::{TextStyle, visible, write_text};
