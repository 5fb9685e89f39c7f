//! The stages of one translation unit, joined.

use std::rc::Rc;
use std::sync::Arc;

use ctyck_diagnostics::Diagnostics;
use ctyck_preprocess::{Files, Preprocessor};
use ctyck_source::SourceFile;

use crate::job::{Job, Outcome, Wanted};

pub(crate) struct Pipeline {
    diagnostics: Rc<Diagnostics>,
    preprocessor: Preprocessor,
}

/// A preprocessor at the start of the unit, and the sink that it reports to.
pub(crate) fn preprocessor(files: &Arc<Files>, job: &Job, file: Arc<SourceFile>) -> (Preprocessor, Rc<Diagnostics>) {
    let diagnostics = Rc::new(Diagnostics::new(Rc::default(), job.control.clone()));
    let mut preprocessor = Preprocessor::new(files.clone(), diagnostics.clone());
    preprocessor.start(&job.config, &job.path, file);
    (preprocessor, diagnostics)
}

impl Pipeline {
    pub fn new(files: &Arc<Files>, job: &Job, file: Arc<SourceFile>, _wanted: Wanted) -> Pipeline {
        let (preprocessor, diagnostics) = preprocessor(files, job, file);
        Pipeline { diagnostics, preprocessor }
    }

    /// Takes one external declaration through every stage. Returns `false` at the end of the unit.
    pub fn step(&mut self) -> bool {
        false
    }

    pub fn finish(&mut self, wanted: Wanted) -> Outcome {
        let dependencies = if wanted.dependencies { self.preprocessor.dependencies() } else { Default::default() };
        Outcome { findings: self.diagnostics.findings(), dependencies, ..Outcome::default() }
    }
}
