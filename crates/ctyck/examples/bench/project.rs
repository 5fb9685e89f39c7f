//! A compile database, as commands for each compiler.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};

use crate::Result;

/// Each at its best: gcc's indentation warning is very slow on large files, and tcc cannot read glibc's VLA parameters.
pub const PEERS: [&[&str]; 3] = [
    &["gcc", "-fsyntax-only", "-Wno-misleading-indentation"],
    &["clang", "-fsyntax-only"],
    &["tcc", "-D__STDC_NO_VLA__=1", "-c"],
];

#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub directory: PathBuf,
    pub file: PathBuf,
    #[serde(default)]
    pub arguments: Vec<String>,
    #[serde(default, skip_serializing)]
    pub command: String,
}

pub struct Project {
    /// Holds just the entries that are timed.
    pub database: PathBuf,
    entries: Vec<Entry>,
    scratch: PathBuf,
}

impl Project {
    pub fn read(path: &Path, only: Option<&Path>, scratch: &Path) -> Result<Project> {
        let path = if path.is_dir() { path.join("compile_commands.json") } else { path.to_owned() };
        let text = fs::read(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        let mut entries: Vec<Entry> = serde_json::from_slice(&text)?;
        let is_c = |file: &Path| file.extension().is_some_and(|extension| extension == "c");
        entries.retain(|entry| is_c(&entry.file) && only.is_none_or(|end| entry.file.ends_with(end)));
        if entries.is_empty() {
            return Err(format!("{} has no such C file", path.display()).into());
        }
        for entry in &mut entries {
            entry.directory = path.canonicalize()?.with_file_name(".").join(&entry.directory);
            if entry.arguments.is_empty() {
                entry.arguments = shlex::split(&entry.command).ok_or("a quote in a command is not closed")?;
            }
            entry.arguments = without_outputs(&entry.arguments);
        }
        let database = scratch.join("compile_commands.json");
        fs::write(&database, serde_json::to_vec(&entries)?)?;
        Ok(Project { database, entries, scratch: scratch.to_owned() })
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn commands(&self, peer: &[&str]) -> Vec<Command> {
        (0..self.len()).map(|index| self.command(peer, index)).collect()
    }

    /// With gcc's command for it.
    pub fn largest_file(&self) -> (PathBuf, Command) {
        let path = |index: usize| self.entries[index].directory.join(&self.entries[index].file);
        let index =
            (0..self.len()).max_by_key(|&index| path(index).metadata().map_or(0, |file| file.len())).unwrap_or(0);
        (path(index), self.command(PEERS[0], index))
    }

    fn command(&self, peer: &[&str], index: usize) -> Command {
        let (entry, mut command) = (&self.entries[index], Command::new(peer[0]));
        let flags = entry.arguments.iter().skip(1);
        command.current_dir(&entry.directory).args(&peer[1..]);
        if peer[0] == "tcc" {
            // tcc has no way to only check, and unlinks its output first: that must be a scratch file, never a device.
            command.args(flags.filter(|flag| !flag.starts_with("-m") && !flag.starts_with("-f")));
            command.arg("-o").arg(self.scratch.join(format!("{index}.o")));
        } else {
            command.args(flags);
        }
        command
    }
}

/// Without the flags that write a file, or that fail on another compiler's warnings.
fn without_outputs(arguments: &[String]) -> Vec<String> {
    let (mut kept, mut arguments) = (Vec::new(), arguments.iter());
    while let Some(argument) = arguments.next() {
        if ["-o", "-MF", "-MT", "-MQ"].contains(&&**argument) {
            arguments.next();
        } else if argument != "-c" && !["-o", "-M", "-Wp,-M", "-Werror"].iter().any(|start| argument.starts_with(start))
        {
            kept.push(argument.clone());
        }
    }
    kept
}
