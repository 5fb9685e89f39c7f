//! One translation unit to check, and what comes of it.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use ctyck_diagnostics::Finding;
use ctyck_preprocess::{Dependencies, Files};
pub use ctyck_unit::{Emit, Job, Status};

use crate::across::Summary;
use crate::arguments::Argument;
use crate::references::References;

/// What to keep of a unit, beside its findings.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Wanted {
    pub dependencies: bool,
    pub summary: bool,
    pub references: bool,
    /// No header is shared with another unit.
    pub isolation: bool,
    /// An isolated unit may run its preprocessor on another core.
    pub second_thread: bool,
    pub emit: Option<Emit>,
    /// Calls of inline functions are expanded.
    pub expansion: bool,
    pub stats: bool,
}

#[derive(Default)]
pub struct Outcome {
    pub findings: Vec<Finding>,
    pub dependencies: Dependencies,
    pub summary: Option<Arc<Summary>>,
    pub references: Option<Arc<References>>,
    pub status: Status,
    /// The text that [`Wanted::emit`] asks for, unless the unit has errors.
    pub emitted: Option<String>,
    pub stats: Option<String>,
}

impl From<ctyck_unit::Outcome> for Outcome {
    fn from(outcome: ctyck_unit::Outcome) -> Outcome {
        let ctyck_unit::Outcome { findings, dependencies, status, emitted, stats } = outcome;
        Outcome { findings, dependencies, summary: None, references: None, status, emitted, stats }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Language {
    C,
    Header,
    Preprocessed,
    /// C++, assembly and the like.
    Other,
    /// An object file, a library or a script for the linker.
    Linked,
}

impl Language {
    /// A file with an unknown extension, or none, is C.
    pub fn of_path(path: &Path) -> Language {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match name.rsplit_once('.').map_or("", |(_, extension)| extension) {
            "c" => Language::C,
            "h" => Language::Header,
            "i" => Language::Preprocessed,
            "cc" | "cp" | "cpp" | "cxx" | "c++" | "C" | "CPP" | "cppm" | "ixx" | "ii" | "hh" | "hpp" | "hxx"
            | "tcc" | "m" | "mm" | "M" | "cu" | "hip" | "s" | "S" | "sx" | "asm" | "nasm" | "f" | "F" | "for"
            | "f90" | "F90" | "f95" | "d" | "go" | "rs" | "swift" | "vala" | "zig" | "rc" => Language::Other,
            "o" | "obj" | "lo" | "a" | "la" | "lib" | "so" | "dll" | "dylib" | "ko" | "ld" | "lds" | "res" => {
                Language::Linked
            }
            _ if name.contains(".so.") => Language::Linked,
            _ => Language::C,
        }
    }
}

/// The files of a command line, each with the language that the `-x` before it gives, if any.
pub fn inputs(arguments: &[Argument]) -> Vec<(&Path, Option<Language>)> {
    let (mut inputs, mut language) = (Vec::new(), None);
    for argument in arguments {
        match argument {
            Argument::Input(path) => inputs.push((path.as_path(), language)),
            Argument::Valued("-x", name) => {
                language = match name.to_str() {
                    Some("none") => None,
                    Some("c") => Some(Language::C),
                    Some("c-header") => Some(Language::Header),
                    Some("cpp-output") => Some(Language::Preprocessed),
                    _ => Some(Language::Other),
                }
            }
            _ => {}
        }
    }
    inputs
}

/// All of standard input, a pipe or a device, if that is within the limit on a file's size.
pub fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    if stream.take(Files::MAX_BYTES as u64 + 1).read_to_end(&mut text)? > Files::MAX_BYTES {
        let message = format!("it is longer than the limit of {} MiB", Files::MAX_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(text)
}
