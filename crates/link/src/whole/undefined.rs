//! `-Wundefined-external`.
//!
//! A database does not say which libraries are linked. So a name is missed only if its declaration is the project's own.

use std::path::{Path, PathBuf};

use ctyck_diagnostics::catalog::UNDEFINED_EXTERNAL;
use ctyck_diagnostics::{Finding, Place};
use ctyck_source::Name;
use rustc_hash::{FxHashMap, FxHashSet};

use super::externals::{Externals, Need};
use super::table::{Table, is_reserved};
use super::{Found, Pragmas};
use crate::grouping::also_in;

/// A header from which more names are missing, and of which the project defines none, is a prebuilt library's.
const MAX_MISSING_OF_LONE_HEADER: usize = 2;

/// The C library and the linker define these, and programs are used to declare them by hand.
const OF_SYSTEM: [&str; 18] = [
    "_edata",
    "_end",
    "_etext",
    "_start",
    "edata",
    "end",
    "environ",
    "errno",
    "etext",
    "getopt",
    "optarg",
    "opterr",
    "optind",
    "optopt",
    "optreset",
    "sys_errlist",
    "sys_nerr",
    "sys_siglist",
];

/// What the project makes of the names that it needs from one header.
#[derive(Default)]
struct Header {
    has_definition: bool,
    missing: FxHashSet<Name>,
}

pub(super) fn check(table: &Table, root: &Path, pragmas: &mut Pragmas, found: &mut Found) {
    let mut missing = Vec::new();
    let mut needers = FxHashMap::<Name, Vec<(usize, &Need)>>::default();
    for (index, unit) in table.units() {
        for need in unit.needs.iter().filter(|need| is_missing(table, need)) {
            let all = needers.entry(need.name).or_default();
            if all.is_empty() {
                missing.push(need.name);
            }
            all.push((index, need));
        }
    }
    if missing.is_empty() {
        return;
    }
    let mut files = DeclaringFiles::default();
    let headers = headers(table, &mut files);
    for name in missing {
        let mut is_own = |&(index, need): &(usize, &Need)| {
            let file = files.of(table.unit(index), &need.declared_at);
            let is_own_header = |header: &Header| {
                header.has_definition || file.starts_with(root) && header.missing.len() <= MAX_MISSING_OF_LONE_HEADER
            };
            need.is_declared_in_main_file || headers.get(file).is_some_and(is_own_header)
        };
        let needers = &needers[&name];
        let is_weak = |&(_, need): &(usize, &Need)| {
            pragmas.is_weak(name, &need.declared_at) || pragmas.is_weak(name, &need.place)
        };
        if !needers.iter().all(&mut is_own) || needers.iter().any(is_weak) {
            continue;
        }
        let mut reported = needers.iter().filter_map(|&(index, need)| Some((index, need, need.undefined?)));
        let Some((index, need, severity)) = reported.next() else { continue };
        let unit = table.unit(index);
        let message =
            format!("undefined reference to '{name}': no file of the project defines it{}", also_in(reported.count()));
        let finding = Finding::new(UNDEFINED_EXTERNAL, severity, unit.shown(&need.place), message);
        found.push((index, finding.with_note(unit.shown(&need.declared_at), format!("'{name}' is declared here"))));
    }
}

fn is_missing(table: &Table, need: &Need) -> bool {
    let name = need.name;
    table.definers(name).is_empty()
        && !need.may_stay_undefined
        && !is_reserved(name)
        && !OF_SYSTEM.contains(&name.as_str())
        && !table.is_mentioned(name)
        && !table.is_known_to_system(name)
}

/// By canonical path.
fn headers(table: &Table, files: &mut DeclaringFiles) -> FxHashMap<PathBuf, Header> {
    let mut headers = FxHashMap::<PathBuf, Header>::default();
    let mut note = |unit, place, change: &dyn Fn(&mut Header)| {
        let file = files.of(unit, place);
        match headers.get_mut(file) {
            Some(header) => change(header),
            None => change(headers.entry(file.to_owned()).or_default()),
        }
    };
    for (_, unit) in table.units() {
        for place in unit.definitions.iter().filter_map(|definition| definition.declared_at.as_ref()) {
            note(unit, place, &|header| header.has_definition = true);
        }
        for need in unit.needs.iter().filter(|need| !need.is_declared_in_main_file) {
            if table.definers(need.name).is_empty() {
                note(unit, &need.declared_at, &|header| _ = header.missing.insert(need.name));
            } else {
                note(unit, &need.declared_at, &|header| header.has_definition = true);
            }
        }
    }
    headers
}

/// The canonical paths of the files that hold declarations, by the addresses of their texts.
#[derive(Default)]
struct DeclaringFiles(FxHashMap<*const u8, PathBuf>);

impl DeclaringFiles {
    fn of(&mut self, unit: &Externals, place: &Place) -> &Path {
        self.0.entry(place.file_text().as_ptr()).or_insert_with(|| unit.canonical_path_of(place))
    }
}
