//! The time from an edit to its diagnostics, and the server's memory, over many edits.

use std::path::Path;
use std::time::Instant;

use ctyck_host::uri;
use serde_json::json;

use crate::Result;
use crate::measure::{Figures, median};
use crate::server::Server;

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
    let mut server = Server::start(ctyck, database, None)?;
    let uri = uri::of_path(file);
    let (text, line) = place.prepare(&String::from_utf8_lossy(&std::fs::read(file)?))?;
    server.tell("textDocument/didOpen", json!({ "textDocument": { "uri": uri, "version": 0, "text": text } }))?;
    server.diagnostics_of(0)?;

    let (mut times, mut tenths) = (Vec::new(), Vec::new());
    for version in 1..=edits {
        // Each edit makes a new mistake, which proves that its diagnostics are fresh.
        let range = json!({ "start": { "line": line, "character": 0 }, "end": { "line": line, "character": 99 } });
        let change = json!({ "range": range, "text": format!("int edited = missing_{version};") });
        let started = Instant::now();
        server.tell(
            "textDocument/didChange",
            json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": [change] }),
        )?;
        let diagnostics = server.diagnostics_of(version)?;
        times.push(started.elapsed());
        if !diagnostics.to_string().contains(&format!("missing_{version}")) {
            return Err(format!("edit {version} got stale diagnostics").into());
        }
        if times.len() == edits.div_ceil(10) || version == edits {
            tenths.push(Figures { time: median(&mut times), peak_kib: server.peak_kib()? });
            times.clear();
        }
    }
    server.stop()?;
    Ok((tenths[0], tenths[tenths.len() - 1]))
}
