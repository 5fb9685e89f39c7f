//! Checks one unit, as the command does.

use std::sync::Arc;

use ctyck_diagnostics::Finding;
use ctyck_preprocess::Files;
use ctyck_project::{Language, Options, Outputs, RunOptions, Runner};
use ctyck_unit::{Emit, Job, Unobserved, Wanted};

pub fn runner(files: &Arc<Files>, is_isolated: bool) -> Runner {
    Runner::new(files.clone(), RunOptions { is_isolated, ..RunOptions::default() })
}

pub fn emitting(emit: Emit) -> Outputs {
    Outputs { wanted: Wanted { emit: Some(emit), ..Wanted::default() }, summary: false }
}

/// Checks the text as `a.c`.
pub fn findings(text: impl Into<Vec<u8>>, options: &Options, outputs: Outputs) -> Vec<Finding> {
    let files = Arc::<Files>::default();
    let job = Job { text: Some(Files::decode(text.into())), ..options.job("a.c".into(), Language::C, &files) };
    runner(&files, false).check_one(&job, outputs, &mut Unobserved).outcome.findings
}
