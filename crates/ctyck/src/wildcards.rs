//! `*.c` on Windows, whose shells leave wildcards to the program.

use std::path::Path;

use ctyck_project::Argument;
use glob::MatchOptions;

/// Only inputs are expanded, so `--exclude` gets its pattern. One that matches nothing stays, and is reported as missing.
pub fn expand(arguments: Vec<Argument>) -> Vec<Argument> {
    if !cfg!(windows) {
        return arguments;
    }
    let expanded = |argument: Argument| match &argument {
        Argument::Input(pattern) => matches_of(pattern).unwrap_or_else(|| vec![argument]),
        _ => vec![argument],
    };
    arguments.into_iter().flat_map(expanded).collect()
}

fn matches_of(pattern: &Path) -> Option<Vec<Argument>> {
    // No name of a file can have these two. It can have a bracket.
    let pattern = pattern.to_str().filter(|text| text.contains(['*', '?']))?.replace('[', "[[]");
    let matching = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let matches = Vec::from_iter(glob::glob_with(&pattern, matching).ok()?.flatten().map(Argument::Input));
    (!matches.is_empty()).then_some(matches)
}
