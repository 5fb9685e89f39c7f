//! The lines of a C file, with the names that findings give them.

use std::ops::Range;
use std::path::{Path, PathBuf};

pub struct Source {
    pub path: PathBuf,
    pub text: Vec<u8>,
    pub lines: Vec<Line>,
}

pub struct Line {
    /// From 1, whatever `#line` says.
    pub physical_number: usize,
    pub name: LineName,
    pub range: Range<usize>,
}

/// A file and a line, after `#line`.
#[derive(Clone, PartialEq)]
pub struct LineName {
    pub file: PathBuf,
    pub number: u32,
}

impl LineName {
    /// `folder` is where the binary runs.
    pub fn new(folder: &Path, file: &Path, number: u32) -> LineName {
        let file = folder.join(file);
        LineName { file: ctyck_host::paths::resolve(&file).unwrap_or(file), number }
    }
}

impl Source {
    pub fn read(path: &Path, folder: &Path) -> Source {
        let bytes = std::fs::read(path).unwrap();
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).to_vec();
        let mut lines = Vec::new();
        let mut name = LineName::new(folder, path, 1);
        let mut start = 0;
        while start <= text.len() {
            let end = memchr::memchr2(b'\n', b'\r', &text[start..]).map_or(text.len(), |length| start + length);
            lines.push(Line { physical_number: lines.len() + 1, name: name.clone(), range: start..end });
            match line_directive(&String::from_utf8_lossy(&text[start..end])) {
                Some((number, Some(file))) => name = LineName::new(folder, Path::new(file), number),
                Some((number, None)) => name.number = number,
                None => name.number = name.number.wrapping_add(1),
            }
            start = if text[end..].starts_with(b"\r\n") { end + 2 } else { end + 1 };
        }
        Source { path: path.to_owned(), text, lines }
    }

    /// What follows each `// ` and `/* ` on a line, up to the next.
    pub fn comments(&self, line: &Line) -> Vec<String> {
        let text = String::from_utf8_lossy(&self.text[line.range.clone()]);
        let to_line_end = text.split("// ").skip(1).filter_map(|rest| rest.split("/* ").next());
        let blocks = text.split("/* ").skip(1).filter_map(|rest| Some(rest.split_once("*/")?.0));
        to_line_end.chain(blocks).map(|comment| comment.trim().to_owned()).collect()
    }

    /// The first occurrence of `quoted` that starts on the line.
    pub fn find(&self, line: &Line, quoted: &str) -> Option<Range<usize>> {
        let start = line.range.start + memchr::memmem::find(&self.text[line.range.start..], quoted.as_bytes())?;
        (start <= line.range.end).then_some(start..start + quoted.len())
    }

    /// The whole text after an edit.
    pub fn edited(&self, range: Range<usize>, replacement: &str) -> Vec<u8> {
        [&self.text[..range.start], replacement.as_bytes(), &self.text[range.end..]].concat()
    }
}

/// The operands of `#line 7 "file"` or `# 7 "file"`.
fn line_directive(line: &str) -> Option<(u32, Option<&str>)> {
    let directive = line.trim_start().strip_prefix('#')?.trim_start();
    let operands = directive.strip_prefix("line").unwrap_or(directive).trim_start();
    let (number, rest) = operands.split_once(' ').unwrap_or((operands, ""));
    let number = number.parse().ok()?;
    let rest = rest.trim_start();
    if rest.is_empty() || rest.starts_with('/') {
        return Some((number, None));
    }
    let (file, _) = rest.strip_prefix('"')?.split_once('"')?;
    Some((number, Some(file)))
}
