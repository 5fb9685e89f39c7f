//! The headers that are built into ctyck.

use std::path::Path;

use ctyck_target::{Arch, Target};

/// Stands in their paths.
pub const EMBEDDED_FOLDER: &str = "<ctyck>";

#[derive(Clone, Copy)]
struct Embedded {
    name: &'static str,
    text: &'static str,
}

macro_rules! embedded {
    ($name:literal) => {
        embedded!($name from $name)
    };
    ($name:literal from $file:literal) => {
        Embedded { name: $name, text: include_str!(concat!("../include/", $file)) }
    };
}

/// They take the place of gcc's own.
const FREESTANDING: &[Embedded] = &[
    embedded!("float.h"),
    embedded!("iso646.h"),
    embedded!("limits.h"),
    embedded!("stdalign.h"),
    embedded!("stdarg.h"),
    embedded!("stdatomic.h"),
    embedded!("stdbool.h"),
    embedded!("stdckdint.h"),
    embedded!("stdcountof.h"),
    embedded!("stddef.h"),
    embedded!("stdint.h"),
    embedded!("stdnoreturn.h"),
];

/// Each declares what gcc has built in, and goes on to gcc's own header of that name.
const AARCH64_WRAPPERS: &[Embedded] = &[embedded!("arm_neon.h")];
const ARM_WRAPPERS: &[Embedded] = &[
    embedded!("arm_mve.h"),
    embedded!("arm_mve_types.h"),
    embedded!("arm_neon.h" from "arm32_neon.h"),
    embedded!("ctyck_arm_vectors.h" from "arm_vectors.h"),
];

const ARM_FALLBACKS: &[Embedded] = &[embedded!("arm_acle.h")];

/// Where the headers come from that a compiler brings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OwnHeaders {
    None,
    /// An installed gcc's, but for the freestanding ones.
    MostOfGccs,
    AllOfGccs,
    Clangs,
}

/// Those that one search path has.
#[derive(Clone, Copy)]
pub(crate) struct EmbeddedHeaders {
    freestanding: &'static [Embedded],
    of_processor: &'static [Embedded],
}

impl EmbeddedHeaders {
    pub fn new(own: OwnHeaders, target: &Target) -> EmbeddedHeaders {
        let of_processor = match (own, target.arch()) {
            (OwnHeaders::MostOfGccs | OwnHeaders::AllOfGccs, Arch::Aarch64) => AARCH64_WRAPPERS,
            (OwnHeaders::MostOfGccs | OwnHeaders::AllOfGccs, Arch::Arm) => ARM_WRAPPERS,
            (OwnHeaders::None, Arch::Aarch64 | Arch::Arm) => ARM_FALLBACKS,
            _ => &[],
        };
        let freestanding = if matches!(own, OwnHeaders::None | OwnHeaders::MostOfGccs) { FREESTANDING } else { &[] };
        EmbeddedHeaders { freestanding, of_processor }
    }

    pub fn is_empty(self) -> bool {
        self.freestanding.is_empty() && self.of_processor.is_empty()
    }

    pub fn freestanding_names(self) -> impl Iterator<Item = &'static str> {
        self.freestanding.iter().map(|header| header.name)
    }

    pub fn text(self, name: &Path) -> Option<&'static str> {
        let mut all = self.freestanding.iter().chain(self.of_processor);
        all.find(|header| name.as_os_str() == header.name).map(|header| header.text)
    }

    /// Whether one of them takes the place of the compiler's own.
    pub fn replace(self, name: &Path) -> bool {
        self.freestanding.iter().any(|header| name.as_os_str() == header.name)
    }
}
