//! As `ctyck -E`.
#![no_main]

use ctyck_fuzz::{render, unit_of};
use ctyck_preprocess::Output;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let (runner, job) = unit_of(text, "-Wundef -Wunused-macros");
    let checked = runner.preprocess_all(&[&job], Output::TextWithLineMarkers, &mut std::io::sink());
    render(&checked.expect("a sink takes anything")[0].outcome.findings);
});
