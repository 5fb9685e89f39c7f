//! Each warning that gcc has for C is given by ctyck, or is in the docs' table of what is left.

use std::collections::BTreeSet;
use std::process::Command;

use ctyck_diagnostics::{Awareness, WarningFlags};

/// The options in the first column of the table.
fn documented_as_left() -> BTreeSet<&'static str> {
    let (_, section) = include_str!("../../../docs/warnings.md").split_once("## What is left").unwrap();
    let cells = section.lines().filter_map(|row| row.strip_prefix('|')?.split('|').next());
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect()
}

#[test]
fn the_table_lists_just_the_warnings_that_are_never_given() {
    // To clang, these are parts of warnings that ctyck gives. To gcc they are something else.
    let is_clangs_own = |name| matches!(name, "ignored-attributes" | "string-compare");
    let is_left = |&name: &&'static str| WarningFlags::awareness(name) == Awareness::NeverGiven || is_clangs_own(name);
    assert_eq!(documented_as_left(), WarningFlags::known_names().filter(is_left).collect());
}

#[test]
#[ignore = "needs gcc"]
fn each_warning_of_the_installed_gcc_is_known() {
    for class in ["--help=warnings,c", "--help=warnings,common"] {
        let output = Command::new("gcc").args(["-Q", class]).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        let options =
            text.lines().filter_map(|line| line.trim_start().strip_prefix("-W")?.split(['=', '<', ' ', '\t']).next());
        let names = Vec::from_iter(
            options.map(|name| name.trim_end_matches('-')).filter(|name| !name.is_empty() && !name.starts_with("no-")),
        );
        assert!(!names.is_empty());
        let unknown = names.into_iter().filter(|name| WarningFlags::awareness(name) == Awareness::Unknown);
        assert_eq!(Vec::from_iter(unknown), [""; 0]);
    }
}
