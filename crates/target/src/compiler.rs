//! The compilers that ctyck imitates.

use std::fmt;

use crate::{Arch, Library, Os, Standard, Triple};

/// It decides the predefined macros, the answers of `__has_…`, the extensions and the names of warnings.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub enum Family {
    #[default]
    Gcc,
    Clang,
}

impl Family {
    /// What `cc` is on that system.
    pub fn usual_for(triple: Triple) -> Family {
        let is_clang = matches!(triple.os, Os::MacOs | Os::Ios | Os::FreeBsd | Os::OpenBsd)
            || triple.library == Library::Android
            || matches!(triple.arch, Arch::Wasm32 | Arch::Wasm64 | Arch::Bpf);
        if is_clang { Family::Clang } else { Family::Gcc }
    }

    /// The version that is imitated if none is named or installed.
    pub fn default_version(self) -> [u32; 3] {
        match self {
            Family::Gcc => [14, 2, 0],
            Family::Clang => [19, 1, 0],
        }
    }

    /// The edition of its default `-std=gnu…`.
    pub fn default_standard(self, major_version: u32) -> Standard {
        match (self, major_version) {
            (Family::Gcc, 15..) => Standard::C23,
            (Family::Gcc, 8..) | (Family::Clang, 11..) => Standard::C17,
            (Family::Gcc, 5..) | (Family::Clang, _) => Standard::C11,
            (Family::Gcc, _) => Standard::C89,
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Family::Gcc => "gcc",
            Family::Clang => "clang",
        })
    }
}
