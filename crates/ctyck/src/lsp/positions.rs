//! Between ctyck's places and the protocol's URIs and positions.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use ctyck_diagnostics::render::uri_of;
use ctyck_driver::{ColumnUnit, Place, paths};
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub struct Position {
    pub line: u32,
    pub character: u32,
}

#[derive(Serialize, Deserialize, Clone, Copy, Default)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

pub fn path_of(uri: &str) -> Option<PathBuf> {
    let rest = uri.strip_prefix("file:")?;
    let path =
        rest.strip_prefix("//").map_or(Some(rest), |rest| rest.find('/').map(|end_of_host| &rest[end_of_host..]))?;
    Some(OsString::from_vec(percent_decode_str(path).collect()).into())
}

#[derive(Clone)]
pub struct Translator {
    unit: ColumnUnit,
    /// Each folder of the workspace: its canonical path, and the client's.
    roots: Vec<(PathBuf, PathBuf)>,
}

impl Translator {
    pub fn new(unit: ColumnUnit, roots: Vec<PathBuf>) -> Translator {
        Translator { unit, roots: roots.into_iter().map(|root| (paths::canonical(&root), root)).collect() }
    }

    pub fn roots(&self) -> impl Iterator<Item = &Path> {
        self.roots.iter().map(|(canonical, _)| canonical.as_path())
    }

    /// By the way that the client took to the workspace, which may lead through a link.
    pub fn uri(&self, canonical: &Path) -> String {
        let as_given = self.roots.iter().find_map(|(root, given)| Some(given.join(canonical.strip_prefix(root).ok()?)));
        uri_of(as_given.as_deref().unwrap_or(canonical))
    }

    pub fn range(&self, place: &Place) -> Range {
        let position =
            |at: &Place| Position { line: at.line.saturating_sub(1), character: at.column_in(self.unit) - 1 };
        Range { start: position(place), end: position(&place.end()) }
    }

    /// `None` for a place in no file, such as one in a built-in header.
    pub fn location(&self, place: &Place) -> Option<Value> {
        let uri = (!paths::is_pseudo(&place.path)).then(|| self.uri(&paths::canonical(&place.path)))?;
        Some(json!({ "uri": uri, "range": self.range(place) }))
    }

    pub fn bytes_of(&self, text: &str, range: Range) -> std::ops::Range<usize> {
        let start = self.offset(text, range.start);
        start..self.offset(text, range.end).max(start)
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub fn offset(&self, text: &str, position: Position) -> usize {
        let line_start = line_starts(text).nth(position.line as usize).unwrap_or(text.len());
        let mut column = 0;
        let mut is_reached = |c: char| {
            column += self.width(c);
            column > position.character || c == '\n' || c == '\r'
        };
        text[line_start..].find(&mut is_reached).map_or(text.len(), |at| line_start + at)
    }

    pub fn position(&self, text: &str, offset: usize) -> Position {
        let (line, start) =
            (0..).zip(line_starts(text)).take_while(|&(_, start)| start <= offset).last().unwrap_or((0, 0));
        Position { line, character: text.get(start..offset).unwrap_or_default().chars().map(|c| self.width(c)).sum() }
    }

    fn width(&self, c: char) -> u32 {
        match self.unit {
            ColumnUnit::Utf16 => c.len_utf16() as u32,
            ColumnUnit::Utf32 => 1,
            _ => c.len_utf8() as u32,
        }
    }
}

fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).filter(|&at| !text[at..].starts_with("\r\n"));
    std::iter::once(0).chain(ends.map(|at| at + 1))
}
