//! The flags that change what a linker makes of a unit's names.

use std::hash::BuildHasher;

use ctyck_link::LinkFlags;
use ctyck_preprocess::Config;
use rustc_hash::FxBuildHasher;

pub(crate) fn link_flags(config: &Config) -> LinkFlags {
    // gcc 10 and clang 11 made `-fno-common` the default.
    let first_without_common = if config.target.is_clang() { 11 } else { 10 };
    let merges_tentative = config.search.compiler_version.is_some_and(|version| version < first_without_common);
    let mut flags =
        LinkFlags { merges_tentative, macros: FxBuildHasher.hash_one(&config.macros), ..LinkFlags::default() };
    for flag in &config.macro_flags {
        match flag.as_str() {
            "-fPIC" | "-fpic" => flags.is_position_independent = true,
            "-fPIE" | "-fpie" | "-fno-PIC" | "-fno-pic" | "-fno-PIE" | "-fno-pie" => {
                flags.is_position_independent = false
            }
            "-fcommon" | "-fno-common" => flags.merges_tentative = flag == "-fcommon",
            "-fvisibility=hidden" | "-fvisibility=internal" => flags.hides_by_default = true,
            "-fvisibility=default" | "-fvisibility=protected" => flags.hides_by_default = false,
            _ => {}
        }
    }
    flags
}
