//! The parser, with its repairs, and the stages that get its trees.
#![no_main]

use ctyck_fuzz::{render, unit_of};
use ctyck_project::Outputs;
use ctyck_unit::Unobserved;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let (mut runner, job) = unit_of(text, "-Wconversion -Wformat=2");
    render(&runner.check_one(&job, Outputs::default(), &mut Unobserved).outcome.findings);
});
