//! `--log-to-database`: from the commands that a build printed to a compile database. Nothing is run.

mod commands;
mod shell;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ctyck_host::paths;
use ctyck_preprocess::Files;
use serde::Serialize;

use self::commands::Compilation;
use crate::Error;

/// So many of the folders that make is in are searched for a command's file.
const MAX_OPEN_FOLDERS: usize = 64;

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
struct LoggedEntry {
    directory: String,
    file: String,
    arguments: Vec<String>,
}

pub struct LoggedBuild {
    pub database: String,
    /// What may make the database differ from the build.
    pub notices: Vec<String>,
}

/// `start` is the absolute folder in which the build began.
pub fn database_from_log(log: Vec<u8>, start: &Path) -> Result<LoggedBuild, Error> {
    let log = Files::decode(log);
    let log = without_colours(&String::from_utf8_lossy(log.text())).replace("\r\n", "\n").replace("\\\n", "");
    let mut reader = LogReader { folders: vec![start.to_owned()], ..LogReader::default() };
    for line in log.split(['\n', '\r']) {
        reader.read_line(without_prefix(line))?;
    }
    if reader.entries.is_empty() {
        let advice = "make prints them only for files that are out of date, and some makefiles only with V=1";
        return Err(Error::Usage(format!("the log has no command that compiles a C file: {advice}")));
    }
    let mut notices = Vec::new();
    if let Some(first) = reader.unknown_words.first() {
        notices.push(format!("what a command such as `{first}` prints is left out of the flags, since nothing is run"));
    }
    if let Some(first) = reader.missing_files.first() {
        let count = reader.missing_files.len();
        notices.push(format!("{count} of the files, such as '{first}', are not there: the build may generate them"));
    }
    let database = serde_json::to_string_pretty(&reader.entries).expect("strings are valid JSON") + "\n";
    Ok(LoggedBuild { database, notices })
}

#[derive(Default)]
struct LogReader {
    /// The one in which the build began, and then those that make has entered and not left.
    folders: Vec<PathBuf>,
    entries: BTreeSet<LoggedEntry>,
    unknown_words: Vec<String>,
    missing_files: BTreeSet<String>,
}

impl LogReader {
    fn read_line(&mut self, line: &str) -> Result<(), Error> {
        if let Some(folder) = folder_after(line, ": Entering directory ") {
            self.folders.push(paths::canonical(&self.folders[0].join(folder)));
        } else if let Some(folder) = folder_after(line, ": Leaving directory ") {
            let folder = paths::canonical(&self.folders[0].join(folder));
            if let Some(index) = self.folders.iter().rposition(|open| *open == folder).filter(|&index| index > 0) {
                self.folders.remove(index);
            }
        } else if line.contains(".c") || line.contains("-x") {
            for compilation in commands::compilations(line)? {
                self.add(compilation);
            }
        }
        Ok(())
    }

    fn add(&mut self, Compilation { directory, file, arguments, unknown_words }: Compilation) {
        // With `-j`, several folders are open at once. The command belongs to the last one that has its file.
        let mut candidates = self.folders.iter().rev().take(MAX_OPEN_FOLDERS).map(|folder| folder.join(&directory));
        let innermost = candidates.clone().next().unwrap_or_default();
        let found = candidates.find(|folder| folder.join(&file).is_file());
        if found.is_none() {
            self.missing_files.insert(file.clone());
        }
        let directory = paths::canonical(&found.unwrap_or(innermost)).to_string_lossy().into_owned();
        self.unknown_words.extend(unknown_words);
        self.entries.insert(LoggedEntry { directory, file, arguments });
    }
}

/// make and Ninja put it between `'` and `'`, or `` ` `` and `'`.
fn folder_after<'l>(line: &'l str, words: &str) -> Option<&'l str> {
    let (program, quoted) = line.split_once(words)?;
    let folder = quoted.trim_end().strip_prefix(['\'', '`', '‘'])?.strip_suffix(['\'', '’'])?;
    (!program.contains(['"', '\'', ';'])).then_some(folder)
}

/// Without a CI service's time, Ninja's `[3/80]`, the shell's `+`, or libtool's own name.
fn without_prefix(line: &str) -> &str {
    let mut line = line.trim_start();
    while let Some((word, rest)) = line.split_once(' ') {
        let is_stamp =
            word.contains(|c: char| c.is_ascii_digit()) && word.chars().all(|c| "0123456789[]/%:.-TZ#".contains(c));
        if !is_stamp && !matches!(word, "+" | "libtool:" | "compile:") {
            break;
        }
        line = rest.trim_start();
    }
    line
}

fn without_colours(log: &str) -> String {
    let mut parts = log.split("\x1b[");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let mut after_numbers = part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').chars();
        after_numbers.next();
        plain += after_numbers.as_str();
    }
    plain
}
