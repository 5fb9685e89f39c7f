//! One translation unit to check, and what comes of it.

use std::path::PathBuf;
use std::sync::Arc;

use ctyck_diagnostics::{Control, Finding, Place};
use ctyck_emit::Emit;
use ctyck_ir::KeptUnit;
use ctyck_preprocess::{Config, Dependencies};
use ctyck_source::SourceFile;

#[derive(Clone)]
pub struct Job {
    pub path: PathBuf,
    pub config: Config,
    pub control: Control,
    /// Text that is not on disk, as from standard input.
    pub text: Option<Arc<SourceFile>>,
    /// The unit is checked only for the sake of this header, whose path is canonical.
    pub focus: Option<PathBuf>,
    /// Where a compile database names the file.
    pub entry: Option<Place>,
}

impl Job {
    /// Whether the two give one result while no file changes.
    pub fn is_same_as(&self, other: &Job) -> bool {
        (&self.path, &self.config, &self.control, &self.focus)
            == (&other.path, &other.config, &other.control, &other.focus)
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
    /// The code of the functions outside system headers. A header that is replayed gives none.
    pub code: bool,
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
    pub status: Status,
    /// The text that [`Wanted::emit`] asks for, unless the unit has errors.
    pub emitted: Option<String>,
    pub stats: Option<String>,
    /// What [`Wanted::code`] asks for, unless the unit has errors.
    pub code: Option<KeptUnit>,
}

/// Whether the check ran to its end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub enum Status {
    #[default]
    Checked,
    Unreadable,
    Panicked,
}
