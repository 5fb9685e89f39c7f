//! The options of a check, for callers of the library.

use std::ffi::OsString;
use std::path::Path;

use ctyck_preprocess::Files;
use ctyck_project::{Error, Language};
use ctyck_unit::{Job, Wanted};

/// How to check: the dialect, target, macros, include folders and warnings, given as gcc's flags.
///
/// The default is what `gcc` with no flags does on this machine.
#[derive(Clone, Debug, Default)]
pub struct Options {
    flags: ctyck_project::Options,
    keeps_code: bool,
}

impl Options {
    /// Reads gcc's flags, one word each. Those that change no check, such as `-c` and `-g`, are ignored.
    ///
    /// ```
    /// use ctyck_driver::Options;
    ///
    /// assert!(Options::from_flags(["-std=c11", "-Wall", "-DNDEBUG", "-I", "include"]).is_ok());
    /// assert!(Options::from_flags(["-std=c77"]).is_err());
    /// ```
    pub fn from_flags(flags: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Options, Error> {
        Ok(Options { flags: ctyck_project::Options::from_flags(flags)?, keeps_code: false })
    }

    /// Also lowers each function, for [`Unit::code`](crate::Unit::code).
    pub fn keep_code(self) -> Options {
        Options { keeps_code: true, ..self }
    }

    pub(crate) fn wanted(&self) -> Wanted {
        Wanted { code: self.keeps_code, ..Wanted::default() }
    }

    pub(crate) fn job(&self, path: &Path, language: Language, files: &Files) -> Job {
        self.flags.job(path.to_owned(), language, files)
    }
}
