//! What the fuzz targets share. A panic in any stage ends the process, which is how the fuzzer learns of it.

use std::io::sink;
use std::sync::Arc;

use ctyck_diagnostics::render::{TextStyle, write_text};
use ctyck_diagnostics::{ColumnUnit, Finding};
use ctyck_preprocess::Files;
use ctyck_project::{Language, Options, RunOptions, Runner};
use ctyck_unit::Job;

const DIALECTS: [&str; 4] = [
    "-std=gnu17",
    "-std=gnu23 -fms-extensions",
    "-std=c89 -pedantic -m32",
    "-std=gnu2y --compiler=clang-19 -fblocks -fdeclspec",
];

/// The input's length chooses the dialect, so that any C file is a good seed. Only the built-in headers can be found.
pub fn unit_of(text: &[u8], flags: &str) -> (Runner, Job) {
    let dialect = DIALECTS[text.len() % DIALECTS.len()];
    let flags = [dialect, flags, "-nostdlibinc -Wall -Wextra"].into_iter().flat_map(str::split_whitespace);
    let options = Options::from_flags(flags).expect("the flags are valid");
    let files = Arc::<Files>::default();
    let job = Job { text: Some(Files::decode(text.to_vec())), ..options.job("a.c".into(), Language::C, &files) };
    (Runner::new(files, RunOptions { is_isolated: true, ..RunOptions::default() }), job)
}

pub fn render(findings: &[Finding]) {
    let style = TextStyle {
        colour: false,
        snippets: true,
        options: true,
        parseable_fix_its: true,
        column_unit: ColumnUnit::Display,
    };
    write_text(&mut sink(), findings, style).expect("a sink takes anything");
}
