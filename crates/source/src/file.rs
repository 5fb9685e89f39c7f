//! The bytes of one file, and its lines.

use std::ops::Range;
use std::sync::OnceLock;

/// Lines are counted for blocks of so many bytes, which is far quicker than finding each.
const BLOCK: usize = 512;

/// A file's contents, which threads share.
pub struct SourceFile {
    padded: Vec<u8>,
    /// How many lines end before each block. Counted only when a diagnostic or `__LINE__` asks.
    ends_before: OnceLock<Vec<u32>>,
    has_mark: OnceLock<bool>,
}

#[inline]
fn ends_line(byte: u8, next: u8) -> bool {
    (byte == b'\n') | (byte == b'\r') & (next != b'\n')
}

impl SourceFile {
    /// How many zero bytes follow the text, so that the lexer can read whole vectors.
    pub const PADDING: usize = 32;
    /// It starts what a comment says to ctyck.
    pub const MARK: &[u8] = b"ctyck:";

    pub fn new(mut text: Vec<u8>) -> SourceFile {
        text.reserve_exact(Self::PADDING);
        text.extend([0; Self::PADDING]);
        SourceFile { padded: text, ends_before: OnceLock::new(), has_mark: OnceLock::new() }
    }

    #[inline]
    pub fn text(&self) -> &[u8] {
        &self.padded[..self.padded.len() - Self::PADDING]
    }

    #[inline]
    pub fn padded_text(&self) -> &[u8] {
        &self.padded
    }

    /// Whether [`Self::MARK`] is anywhere in the text.
    pub fn has_mark(&self) -> bool {
        *self.has_mark.get_or_init(|| memchr::memmem::find(self.text(), Self::MARK).is_some())
    }

    /// Does now what the first question about a line would do.
    pub fn count_lines(&self) {
        self.ends_before();
    }

    fn count_ends(&self, range: Range<usize>) -> u32 {
        // Sums that fit a byte become vector instructions.
        let pieces = self.padded[range.clone()].chunks(128).zip(self.padded[range.start + 1..].chunks(128));
        let count = |(bytes, next): (&[u8], &[u8])| {
            bytes.iter().zip(next).map(|(&a, &b)| u8::from(ends_line(a, b))).sum::<u8>()
        };
        pieces.map(count).map(u32::from).sum()
    }

    fn ends_before(&self) -> &[u32] {
        self.ends_before.get_or_init(|| {
            let totals = (0..self.text().len() / BLOCK).scan(0, |total, block| {
                *total += self.count_ends(block * BLOCK..(block + 1) * BLOCK);
                Some(*total)
            });
            std::iter::once(0).chain(totals).collect()
        })
    }

    /// The line that holds a byte, counted from 1.
    pub fn line_of(&self, offset: u32) -> u32 {
        let offset = self.text().len().min(offset as usize);
        1 + self.ends_before()[offset / BLOCK] + self.count_ends(offset - offset % BLOCK..offset)
    }

    pub fn line_start(&self, line: u32) -> usize {
        let text = self.text();
        self.ends_before().partition_point(|&ends| ends + 1 < line).checked_sub(1).map_or(0, |block| {
            let ends = memchr::memchr2_iter(b'\n', b'\r', &text[block * BLOCK..]).map(|at| block * BLOCK + at);
            let mut ends = ends.filter(|&at| ends_line(text[at], self.padded[at + 1]));
            ends.nth((line - 2 - self.ends_before()[block]) as usize).map_or(text.len(), |end| end + 1)
        })
    }

    /// The bytes of a line, without its end.
    pub fn line_range(&self, line: u32) -> Range<usize> {
        let start = self.line_start(line);
        let rest = &self.text()[start..];
        start..start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())
    }
}

#[test]
fn lines_are_found_across_blocks_with_every_ending() {
    let lines = Vec::from_iter((0..400).map(|index| "x".repeat(1 + index * index % 700)));
    let text =
        String::from_iter(lines.iter().zip(["\n", "\r\n", "\r"].iter().cycle()).flat_map(|(line, end)| [line, *end]));
    let file = SourceFile::new(text.into_bytes());
    for (line, number) in lines.iter().zip(1..) {
        let range = file.line_range(number);
        assert_eq!(range.len(), line.len());
        assert_eq!([range.start, range.end].map(|at| file.line_of(at as u32)), [number; 2]);
    }
    assert_eq!(file.line_range(402), file.text().len()..file.text().len());
}
