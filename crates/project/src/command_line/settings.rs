//! What `--show-settings` and `-v` print of a unit.

use std::fmt::Write;

use ctyck_diagnostics::{Awareness, Place, WarningFlags};
use ctyck_host::paths;
use ctyck_preprocess::{Config, Files};
use ctyck_target::predefined::{Compiler, flag_macros};
use ctyck_target::{Dialect, Standard, Target};
use ctyck_unit::Job;

use super::arguments::Argument;
use super::options::Options;

/// Where the options came from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    pub entry: Option<Place>,
    /// Each flag, with whether [`Options`] has any use for its kind.
    pub flags: Vec<(Argument, bool)>,
}

/// The preprocessor reads these itself.
const WITHOUT_MACROS: [&str; 3] = ["-ffile-prefix-map=", "-fmacro-prefix-map=", "-fopenmp"];

pub(super) fn describe(options: &Options, origin: &Origin, job: &Job, files: &Files) -> String {
    let Config { target, dialect, search, .. } = &job.config;
    let version = files.compiler_version(target, search);
    let [major, minor, patch] = version;
    let entry = origin.entry.as_ref().map(|place| format!("{}:{}", place.path.display(), place.line));
    let folders = files.search_path(search, target);
    let folders = Vec::from_iter(folders.iter().map(|folder| folder.display().to_string()));
    let ignored = origin.flags.iter().filter(|(flag, is_read)| !is_read || !has_effect(flag, options, version));
    let ignored = Vec::from_iter(ignored.filter_map(|(flag, _)| spelling(flag)));

    let mut text = format!("{}\n", paths::shown(&job.path, &paths::here()).display());
    for (label, value) in [
        ("entry", entry.unwrap_or_default()),
        ("compiler", format!("{} {major}.{minor}.{patch}", target.compiler)),
        ("target", target_summary(target)),
        ("dialect", dialect_name(dialect)),
        ("search path", folders.join(&format!("\n{:15}", ""))),
        ("no effect", ignored.join(" ")),
    ] {
        let value = if value.is_empty() { "none" } else { &value };
        _ = writeln!(text, "  {:13}{value}", format!("{label}:"));
    }
    text
}

fn target_summary(target: &Target) -> String {
    let order = if target.triple.is_big_endian { "big" } else { "little" };
    let sign = if target.char_is_signed { "signed" } else { "unsigned" };
    let [int, long, pointer] = [target.int, target.long, target.pointer].map(|layout| u32::from(layout.size) * 8);
    format!("{} ({order}-endian, {sign} char, {int}-bit int, {long}-bit long, {pointer}-bit pointers)", target.name)
}

fn dialect_name(dialect: &Dialect) -> String {
    let edition = match dialect.standard {
        Standard::C89 => "89",
        Standard::C94 => return "iso9899:199409".to_owned(),
        Standard::C99 => "99",
        Standard::C11 => "11",
        Standard::C17 => "17",
        Standard::C23 => "23",
        Standard::C2y => "2y",
    };
    format!("{}{edition}", if dialect.gnu { "gnu" } else { "c" })
}

fn has_effect(flag: &Argument, options: &Options, version: [u32; 3]) -> bool {
    let Argument::Switch(flag) = flag else { return true };
    if let Some(option) = flag.strip_prefix("-W") {
        let name = option.trim_start_matches("no-").trim_start_matches("error=").trim_start_matches("error-");
        return matches!(name, "" | "error" | "fatal-errors") || WarningFlags::awareness(name) == Awareness::Given;
    }
    let flags = &options.config.macro_flags;
    if !flags.contains(flag) || WITHOUT_MACROS.iter().any(|start| flag.starts_with(start)) {
        return true;
    }
    let meaning = |flags: &[String]| {
        let target = options.platform.target(flags);
        let dialect = options.dialect(&target, version[0], flags);
        let compiler = Compiler { dialect, target, version, for_lang_c: false };
        (compiler, flag_macros(&compiler, flags))
    };
    let others = Vec::from_iter(flags.iter().filter(|&other| other != flag).cloned());
    meaning(flags) != meaning(&others)
}

fn spelling(flag: &Argument) -> Option<String> {
    match flag {
        Argument::Switch(flag) if flag == "-v" => None,
        Argument::Switch(flag) => Some(flag.clone()),
        Argument::Valued(name, value) => Some(format!("{name} {}", value.display())),
        _ => None,
    }
}
