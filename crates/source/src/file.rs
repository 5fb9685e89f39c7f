//! The bytes of one file, and its lines.

use std::ops::Range;
use std::sync::OnceLock;

/// A file's contents, which threads share.
pub struct SourceFile {
    padded: Vec<u8>,
    /// Found only when a diagnostic or `__LINE__` asks.
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceFile {
    /// How many zero bytes follow the text, so that the lexer can read whole vectors.
    pub const PADDING: usize = 32;

    pub fn new(mut text: Vec<u8>) -> SourceFile {
        text.reserve_exact(Self::PADDING);
        text.extend([0; Self::PADDING]);
        SourceFile { padded: text, line_starts: OnceLock::new() }
    }

    #[inline]
    pub fn text(&self) -> &[u8] {
        &self.padded[..self.padded.len() - Self::PADDING]
    }

    #[inline]
    pub fn padded_text(&self) -> &[u8] {
        &self.padded
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let ends = memchr::memchr2_iter(b'\n', b'\r', self.text());
            let ends = ends.filter(|&at| !self.text()[at..].starts_with(b"\r\n"));
            std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect()
        })
    }

    /// The line that holds a byte, counted from 1.
    pub fn line_of(&self, offset: u32) -> u32 {
        self.line_starts().partition_point(|&start| start <= offset) as u32
    }

    /// The bytes of a line, without its end.
    pub fn line_range(&self, line: u32) -> Range<usize> {
        let start = self.line_starts().get(line as usize - 1).map_or(self.text().len(), |&start| start as usize);
        let rest = &self.text()[start..];
        start..start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())
    }
}
