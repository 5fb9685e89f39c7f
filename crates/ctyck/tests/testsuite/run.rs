//! Runs the binary on a C file, and reads its JSON.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::OnceLock;

use serde::Deserialize;

use crate::source::Source;

#[derive(Deserialize)]
pub struct Finding {
    pub kind: String,
    /// A note has none.
    pub rule: Option<String>,
    pub message: String,
    pub option: Option<String>,
    pub locations: [Location; 1],
    #[serde(default, rename = "children")]
    pub notes: Vec<Finding>,
    #[serde(default, rename = "fixits")]
    pub fix_its: Vec<FixIt>,
}

#[derive(Deserialize)]
pub struct Location {
    pub caret: Point,
}

#[derive(Deserialize)]
pub struct FixIt {
    pub start: Point,
    pub next: Point,
    pub string: String,
    pub certain: bool,
}

#[derive(Deserialize)]
pub struct Point {
    pub file: PathBuf,
    pub line: u32,
    #[serde(rename = "byte-column")]
    pub column: usize,
}

/// A C file, which is checked once however many tests ask for its findings.
pub struct Case {
    pub path: PathBuf,
    findings: OnceLock<Result<Vec<Finding>, String>>,
}

impl Case {
    pub fn new(path: PathBuf) -> Case {
        Case { path, findings: OnceLock::new() }
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap()
    }

    pub fn findings(&self) -> Result<&[Finding], &String> {
        self.findings.get_or_init(|| self.check()).as_deref()
    }

    /// The file itself, and then the headers that it includes.
    pub fn files_read(&self) -> Result<Vec<PathBuf>, String> {
        let output = self.run("-E")?;
        let text = String::from_utf8_lossy(&output.stdout);
        let included = text.lines().filter_map(|line| Some(line.strip_prefix("# 1 \"")?.split_once("\" 1")?.0));
        let mut files = vec![self.path.clone()];
        for path in included.filter_map(|name| ctyck_host::paths::resolve(&self.folder().join(name))) {
            if !files.contains(&path) {
                files.push(path);
            }
        }
        Ok(files)
    }

    fn check(&self) -> Result<Vec<Finding>, String> {
        let output = self.run("--format=json")?;
        if !output.stderr.is_empty() {
            return Err(format!("{}: {}", output.status, String::from_utf8_lossy(&output.stderr)));
        }
        let findings: Vec<Finding> =
            serde_json::from_slice(&output.stdout).map_err(|error| format!("{}: bad JSON: {error}", output.status))?;
        let right_status = if findings.iter().any(|finding| finding.kind == "error") { 1 } else { 0 };
        if output.status.code() != Some(right_status) {
            let messages = Vec::from_iter(findings.iter().map(|finding| &finding.message));
            return Err(format!("{} does not fit the findings: {messages:#?}", output.status));
        }
        Ok(findings)
    }

    fn run(&self, mode: &str) -> Result<Output, String> {
        let words = match std::env::var("CTYCK_BINARY") {
            Ok(command) => shlex::split(&command).unwrap_or_default(),
            Err(_) => vec![env!("CARGO_BIN_EXE_ctyck").to_owned()],
        };
        let (program, arguments) = words.split_first().ok_or("CTYCK_BINARY is not a command")?;
        let mut command = Command::new(program);
        command.current_dir(self.folder()).env_remove("CPATH").env_remove("C_INCLUDE_PATH");
        // The verdicts must not depend on which gcc is installed.
        command.args(arguments).arg("-std=gnu17");
        command.args(self.flags()?).arg(mode).arg(self.path.file_name().unwrap());
        command.output().map_err(|error| format!("cannot run {program}: {error}"))
    }

    fn flags(&self) -> Result<Vec<String>, String> {
        let source = Source::read(&self.path, self.folder());
        let comments = source.comments(&source.lines[0]);
        let flags = comments.iter().find_map(|comment| comment.strip_prefix("flags:"));
        shlex::split(flags.unwrap_or_default()).ok_or_else(|| "a quote in the flags is not closed".to_owned())
    }
}
