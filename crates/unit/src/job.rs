//! One translation unit to check, and what comes of it.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use ctyck_analysis::UnitCode;
use ctyck_diagnostics::{Control, Diagnostics, Finding, Place};
use ctyck_emit::{Emit, RecordLayout};
use ctyck_index::UnitIndex;
use ctyck_ir::KeptUnit;
use ctyck_parser::Parser;
use ctyck_preprocess::{Config, Dependencies, Files, Preprocessor, Survey};
use ctyck_source::SourceFile;

use crate::SharingCounts;

#[derive(Clone)]
pub struct Job {
    pub path: PathBuf,
    pub config: Config,
    pub control: Control,
    /// Text that is not on disk, as from standard input.
    pub text: Option<Arc<SourceFile>>,
    /// The unit is checked only for the sake of what it includes of this file or folder, whose path is canonical.
    pub focus: Option<PathBuf>,
    /// Where a compile database names the file.
    pub entry: Option<Place>,
    /// What its flags ask for that ctyck does not do.
    pub notices: Vec<String>,
    /// Its compiler, target and search path in words, if they are asked for.
    pub settings: Option<String>,
}

impl Job {
    #[cfg(test)]
    pub(crate) fn of_file(path: PathBuf, config: Config, control: Control) -> Job {
        Job { path, config, control, text: None, focus: None, entry: None, notices: Vec::new(), settings: None }
    }

    /// Whether the two give one result while no file changes.
    pub fn is_same_as(&self, other: &Job) -> bool {
        (&self.path, &self.config, &self.control, &self.focus)
            == (&other.path, &other.config, &other.control, &other.focus)
    }

    pub(crate) fn sink(&self) -> Rc<Diagnostics> {
        Rc::new(Diagnostics::new(Rc::default(), self.control.clone()))
    }

    /// At the start of the unit.
    pub(crate) fn preprocessor(
        &self,
        files: &Arc<Files>,
        file: Arc<SourceFile>,
        sink: &Rc<Diagnostics>,
    ) -> Preprocessor {
        let mut preprocessor = Preprocessor::new(files.clone(), self.config.settings(), sink.clone());
        preprocessor.start(&self.config, &self.path, file);
        preprocessor
    }

    pub(crate) fn parser(&self, sink: &Rc<Diagnostics>) -> Parser {
        Parser::new(&self.config.dialect, &self.config.target, sink.clone())
    }
}

/// What to keep of a unit, beside its findings.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Wanted {
    pub dependencies: bool,
    pub emit: Option<Emit>,
    /// Calls of inline functions are expanded.
    pub expansion: bool,
    pub stats: bool,
    pub sharing_counts: bool,
    /// The code of the functions outside system headers.
    pub code: bool,
    /// Where each name is declared and used.
    pub index: bool,
    /// The code for `-fanalyzer` may be left for a later check, if that lets this one skip unchanged functions.
    pub may_defer_code: bool,
    /// The unit takes no part in `-fanalyzer` or `-Wproject`, whatever its flags say, so its main file keeps nothing for
    /// them. Its headers still do, since they are shared with units that take part.
    pub stands_alone: bool,
}

impl Wanted {
    /// Whether it takes in the code or the types of headers, which a replay does not go through.
    pub(crate) fn needs_every_declaration(self) -> bool {
        let Wanted {
            dependencies: _,
            index: _,
            sharing_counts: _,
            may_defer_code: _,
            stands_alone: _,
            emit,
            expansion,
            stats,
            code,
        } = self;
        emit.is_some() || expansion || stats || code
    }
}

/// How a unit gets its work done. It changes no output.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Schedule {
    /// Headers are recorded for the session's later units, and replayed from its earlier ones.
    #[default]
    Shared,
    /// No header is shared with another unit.
    Isolated,
    /// Isolated, with the first stages on another core. For a process that is about to end: they are never freed.
    TwoThreads,
}

#[derive(Default)]
pub struct Outcome {
    pub findings: Vec<Finding>,
    pub dependencies: Dependencies,
    /// If the job asks for one.
    pub survey: Option<Survey>,
    pub status: Status,
    /// The text that [`Wanted::emit`] asks for, unless the unit has errors.
    pub emitted: Option<String>,
    /// In place of that, for [`Emit::Layout`].
    pub layouts: Option<Vec<RecordLayout>>,
    pub stats: Option<String>,
    pub sharing_counts: Option<Box<SharingCounts>>,
    /// What [`Wanted::code`] asks for, unless the unit has errors.
    pub code: Option<KeptUnit>,
    /// What `-fanalyzer` needs of the unit, unless it has errors or is checked for the sake of a header.
    pub analyzed_code: Option<Arc<UnitCode>>,
    /// That is missing only because of [`Wanted::may_defer_code`].
    pub has_deferred_code: bool,
    /// What [`Wanted::index`] asks for.
    pub index: Option<Arc<UnitIndex>>,
}

/// Whether the check ran to its end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub enum Status {
    #[default]
    Checked,
    Unreadable,
    Panicked,
}
