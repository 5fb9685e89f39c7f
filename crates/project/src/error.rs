//! Why a check could not start.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use ctyck_diagnostics::Finding;

/// Why a check could not start. What is wrong with the C itself is a [`Finding`].
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A flag lacks its value, or has one that means nothing.
    Usage(String),
    /// A file cannot be opened.
    Open(PathBuf, io::Error),
    /// A compile database, or another file of settings, is broken at this place.
    Database(Box<Finding>),
}

impl Error {
    pub(crate) fn opening(path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |error| Error::Open(path.to_owned(), error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Usage(message) => f.write_str(message),
            Error::Open(path, error) => f.write_str(&ctyck_host::paths::cannot_open(path, error)),
            Error::Database(finding) => finding.fmt(f),
        }
    }
}

impl std::error::Error for Error {}
