//! The time from an edit to its diagnostics, and the server's memory, over many edits.

use std::io::BufReader;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::Result;
use crate::measure::{Figures, median};

/// Where the edits are made.
#[derive(Clone, Copy)]
pub enum Place {
    /// In the first function past the middle of the file.
    Body,
    /// After the first `#include`, so that all the file is checked again.
    Top,
}

impl Place {
    /// The text with an empty line for the edits, and that line's number from 0.
    fn prepare(self, text: &str) -> Result<(String, usize)> {
        let mut lines = Vec::from_iter(text.lines());
        let opens_body = |line: &&str| *line == "{" || line.starts_with(char::is_alphabetic) && line.ends_with(") {");
        let middle = lines.len() / 2;
        let line = match self {
            Place::Body => middle + 1 + lines[middle..].iter().position(opens_body).ok_or("no function is found")?,
            Place::Top => lines.iter().position(|line| line.starts_with("#include")).map_or(0, |first| first + 1),
        };
        lines.insert(line, "");
        Ok((lines.join("\n") + "\n", line))
    }
}

/// Gives the figures after the first tenth of the edits, and after the last.
pub fn measure(ctyck: &Path, database: &Path, file: &Path, place: Place, edits: usize) -> Result<(Figures, Figures)> {
    let mut command = Command::new(ctyck);
    let mut server =
        command.arg("--lsp").arg("-p").arg(database).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = server.stdin.take().zip(server.stdout.take()).ok_or("the server has no pipes")?;
    let mut output = BufReader::new(output);
    Message::from(Request::new(1.into(), "initialize".into(), json!({ "capabilities": {} }))).write(&mut input)?;
    let mut tell =
        |method: &str, parameters| Message::from(Notification::new(method.into(), parameters)).write(&mut input);
    let mut diagnostics_of = |version: usize| -> Result<Value> {
        loop {
            if let Message::Notification(mut note) = Message::read(&mut output)?.ok_or("the server has ended")?
                && note.params["version"] == version
            {
                return Ok(note.params["diagnostics"].take());
            }
        }
    };
    let uri = ctyck_host::uri::of_path(file);
    let (text, line) = place.prepare(&String::from_utf8_lossy(&std::fs::read(file)?))?;
    tell("initialized", json!({}))?;
    tell("textDocument/didOpen", json!({ "textDocument": { "uri": uri, "version": 0, "text": text } }))?;
    diagnostics_of(0)?;

    let (mut times, mut tenths) = (Vec::new(), Vec::new());
    for version in 1..=edits {
        // Each edit makes a new mistake, which proves that its diagnostics are fresh.
        let range = json!({ "start": { "line": line, "character": 0 }, "end": { "line": line, "character": 99 } });
        let change = json!({ "range": range, "text": format!("int edited = missing_{version};") });
        let started = Instant::now();
        tell(
            "textDocument/didChange",
            json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": [change] }),
        )?;
        let diagnostics = diagnostics_of(version)?;
        times.push(started.elapsed());
        if !diagnostics.to_string().contains(&format!("missing_{version}")) {
            return Err(format!("edit {version} got stale diagnostics").into());
        }
        if times.len() == edits.div_ceil(10) || version == edits {
            tenths.push(Figures { time: median(&mut times), peak_kib: peak_kib(server.id())? });
            times.clear();
        }
    }
    drop(input);
    server.wait()?;
    Ok((tenths[0], tenths[tenths.len() - 1]))
}

fn peak_kib(process: u32) -> Result<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status"))?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("the system tells no peak memory")?;
    Ok(line.trim_end_matches("kB").trim().parse()?)
}
