//! The patterns of `exclude` and `files`.

use std::path::Path;

use glob::{MatchOptions, Pattern, PatternError};

/// Each starts from the folder of `ctyck.toml`. But one that is a single name with a wildcard, as in `*.gen.c`, matches
/// at any depth.
#[derive(Default)]
pub(super) struct Patterns(Vec<Pattern>);

impl Patterns {
    pub fn add(&mut self, text: &str) -> Result<(), PatternError> {
        let is_at_any_depth = !text.contains('/') && text.contains(['*', '?', '[']);
        let text = text.trim_start_matches("./").trim_matches('/');
        self.0.push(Pattern::new(&if is_at_any_depth { format!("**/{text}") } else { text.to_owned() })?);
        Ok(())
    }

    /// Whether one matches the relative path of a file, or a folder above it.
    pub fn have(&self, file: &Path) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let mut paths = file.ancestors().filter(|path| !path.as_os_str().is_empty());
        paths.any(|path| self.0.iter().any(|pattern| pattern.matches_path_with(path, options)))
    }
}
