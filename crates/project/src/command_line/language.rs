//! The files of a command line, and the language of each.

use std::path::Path;

use super::arguments::Argument;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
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

/// Whether its name ends in `.c`.
pub(crate) fn is_c_source(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "c")
}

/// A file or a folder that a command line names.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub path: &'a Path,
    /// What the `-x` before it says, if there is one.
    pub language: Option<Language>,
}

pub fn inputs(arguments: &[Argument]) -> Vec<Input<'_>> {
    let mut inputs = Vec::new();
    let mut language = None;
    for argument in arguments {
        match argument {
            Argument::Input(path) => inputs.push(Input { path, language }),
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
