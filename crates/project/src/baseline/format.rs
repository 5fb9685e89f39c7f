//! The baseline's file: a first line with the version, and then a line for each warning, sorted.
//!
//! A line has the file, the function, the warning's name and the code, with tabs between them. It holds no count and no
//! line number, so two branches that each remove some merge cleanly.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use ctyck_diagnostics::Place;
use ctyck_host::{os_string, paths};
use ctyck_preprocess::Files;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};

use super::Record;
use crate::Error;
use crate::config::invalid;

const FIRST_LINE_START: &str = "# ctyck baseline, version ";
const VERSION: &str = "1";

pub(super) fn write(records: &BTreeMap<Record, usize>) -> String {
    let mut text = format!("{FIRST_LINE_START}{VERSION}\n");
    for (Record { file, function, rule, code }, &count) in records {
        text += &format!("{file}\t{function}\t{rule}\t{code}\n").repeat(count);
    }
    text
}

pub(super) fn read(path: &Path) -> Result<BTreeMap<Record, usize>, Error> {
    let start = open(path)?;
    check_version(&start)?;
    records(&start)
}

/// Refuses a file that is something else. Broken lines, such as a merge conflict's, matter only if some are to be kept.
pub(super) fn read_to_replace(path: &Path, keeps_most: bool) -> Result<BTreeMap<Record, usize>, Error> {
    if !path.exists() {
        return Ok(BTreeMap::new());
    }
    let start = open(path)?;
    if !start.file_text().trim_ascii().is_empty() {
        check_version(&start)?;
    }
    if keeps_most { records(&start) } else { Ok(records(&start).unwrap_or_default()) }
}

fn open(path: &Path) -> Result<Place, Error> {
    Ok(Place::in_file(path.into(), Files::default().read(path).map_err(Error::opening(path))?, 0))
}

fn check_version(start: &Place) -> Result<(), Error> {
    let first_line = String::from_utf8_lossy(start.line_text());
    let message = match first_line.trim_end().strip_prefix(FIRST_LINE_START) {
        Some(VERSION) => return Ok(()),
        Some(_) => format!("this ctyck reads only version {VERSION} of the baseline"),
        None => format!("this is not a baseline, which starts with '{FIRST_LINE_START}{VERSION}'"),
    };
    Err(invalid(start.clone(), message))
}

fn records(start: &Place) -> Result<BTreeMap<Record, usize>, Error> {
    let text = start.file_text();
    let mut records = BTreeMap::new();
    for bytes in text.split(|byte| matches!(byte, b'\n' | b'\r')) {
        let line = String::from_utf8_lossy(bytes);
        if line.trim().is_empty() || line.starts_with('#') {
            continue;
        }
        // An editor may have trimmed the tab before an empty last field.
        let (file, function, rule, code) = match Vec::from_iter(line.trim_end().split('\t'))[..] {
            [file, function, rule, code] => (file, function, rule, code),
            [file, function, rule] => (file, function, rule, ""),
            _ => {
                let message = if line.starts_with("<<<<<<<") {
                    "a merge conflict starts here: keep the lines of both sides"
                } else {
                    "expected a file, a function, a warning's name and its code, with tabs between them"
                };
                let offset = bytes.as_ptr().addr() - text.as_ptr().addr();
                return Err(invalid(start.moved_to(offset as u32), message.into()));
            }
        };
        let record = Record { file: file.into(), function: function.into(), rule: rule.into(), code: code.into() };
        *records.entry(record).or_default() += 1;
    }
    Ok(records)
}

/// From the baseline's folder, so that a clone elsewhere has the same. One that is far outside stays absolute.
pub(super) fn name_of(path: &Path, folder: &Path) -> String {
    const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'#');
    let path = if paths::is_pseudo(path) { path.to_owned() } else { paths::canonical(path) };
    let shared = paths::shared_depth(&path, folder);
    let steps_up = folder.components().count() - shared;
    let root_depth = folder.ancestors().last().map_or(0, |root| root.components().count());
    let shares_only_root = shared < root_depth || shared == root_depth && steps_up > 0;
    let name = if shares_only_root {
        path
    } else {
        let up = std::iter::repeat_n(Component::ParentDir, steps_up);
        up.chain(path.components().skip(shared)).collect()
    };
    percent_encode(&paths::with_slashes(&name), ESCAPED).to_string()
}

pub(super) fn path_of(name: &str, folder: &Path) -> PathBuf {
    paths::canonical(&folder.join(os_string::from_bytes(percent_decode_str(name).collect())))
}
