//! A run of bytes in a file, with its line and column.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use ctyck_source::{Loc, Position, SourceFile, SourceMap};
use unicode_width::UnicodeWidthChar;

/// What a column counts.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
#[non_exhaustive]
pub enum ColumnUnit {
    /// Bytes of UTF-8.
    #[default]
    Byte,
    /// Cells of a terminal, with a tab stop every eight.
    Display,
    /// Code units of UTF-16.
    Utf16,
    /// Code points.
    Utf32,
}

/// A run of bytes in a file.
#[derive(Clone)]
pub struct Place {
    /// The file, after `#line`.
    pub path: Arc<Path>,
    /// From 1, after `#line`.
    pub line: u32,
    /// In bytes, from 1.
    pub column: u32,
    /// The path of `file`, if `#line` has named another.
    physical_path: Option<Arc<Path>>,
    file: Arc<SourceFile>,
    offset: u32,
    len: u32,
}

impl Place {
    /// The token at a location.
    #[doc(hidden)]
    pub fn of(sources: &SourceMap, loc: Loc) -> Option<Place> {
        sources.position(loc).map(Place::at)
    }

    /// The token at a position.
    #[doc(hidden)]
    pub fn at(at: Position) -> Place {
        let len = token_len(at.file.text().get(at.offset as usize..).unwrap_or_default()) as u32;
        let physical_path = Some(at.physical_path).filter(|path| *path != at.path);
        Place { path: at.path, line: at.line, column: at.column, physical_path, file: at.file, offset: at.offset, len }
    }

    /// The token at an offset of a file that has no `#line`.
    #[doc(hidden)]
    pub fn in_file(path: Arc<Path>, file: Arc<SourceFile>, offset: u32) -> Place {
        let line = file.line_of(offset);
        let column = offset - file.line_start(line) as u32 + 1;
        let len = token_len(&file.text()[offset as usize..]) as u32;
        Place { path, line, column, physical_path: None, file, offset, len }
    }

    /// The token at another offset of the same file.
    #[doc(hidden)]
    pub fn moved_to(&self, offset: u32) -> Place {
        Place::in_file(self.physical_path().clone(), self.file.clone(), offset)
    }

    /// The file that was read, whatever `#line` says.
    pub fn physical_path(&self) -> &Arc<Path> {
        self.physical_path.as_ref().unwrap_or(&self.path)
    }

    pub(crate) fn paths_mut(&mut self) -> impl Iterator<Item = &mut Arc<Path>> {
        std::iter::once(&mut self.path).chain(&mut self.physical_path)
    }

    /// Stands for a file that could not be read.
    #[doc(hidden)]
    pub fn start_of(path: Arc<Path>) -> Place {
        Place::in_file(path, Arc::new(SourceFile::new(Vec::new())), 0)
    }

    /// The whole file as it was checked: without its byte order mark, and in UTF-8 if it was in UTF-16.
    pub fn file_text(&self) -> &[u8] {
        self.file.text()
    }

    pub(crate) fn file(&self) -> &Arc<SourceFile> {
        &self.file
    }

    /// The bytes that it covers in [`Place::file_text`].
    pub fn range(&self) -> Range<usize> {
        self.offset as usize..(self.offset as usize + self.len as usize).min(self.file.text().len())
    }

    pub(crate) fn with_len(self, len: u32) -> Place {
        Place { len, ..self }
    }

    /// The empty place just after this one.
    pub fn end(&self) -> Place {
        let end = Place::in_file(self.path.clone(), self.file.clone(), self.range().end as u32);
        let line = self.line.wrapping_add(end.line - self.physical_line());
        Place { line, physical_path: self.physical_path.clone(), len: 0, ..end }
    }

    /// The line in the text that was read, whatever `#line` says.
    pub fn physical_line(&self) -> u32 {
        self.file.line_of(self.offset)
    }

    /// The line that it starts on, without its end.
    pub fn line_text(&self) -> &[u8] {
        &self.file.text()[self.file.line_range(self.physical_line())]
    }

    /// The column, from 1. A byte that is not UTF-8 counts as one character.
    pub fn column_in(&self, unit: ColumnUnit) -> u32 {
        let advance: fn(usize, char) -> usize = match unit {
            ColumnUnit::Byte => return self.column,
            ColumnUnit::Utf16 => |column, c| column + c.len_utf16(),
            ColumnUnit::Utf32 => |column, _| column + 1,
            ColumnUnit::Display => |column, c| match c {
                '\t' => column / 8 * 8 + 8,
                _ => column + c.width().unwrap_or(1),
            },
        };
        let before = &self.file.text()[(self.offset + 1 - self.column) as usize..self.offset as usize];
        let width = |column, chunk: std::str::Utf8Chunk| match chunk.valid() {
            plain if plain.is_ascii() && !plain.contains('\t') => column + plain.len() + chunk.invalid().len(),
            text => text.chars().fold(column, advance) + chunk.invalid().len(),
        };
        before.utf8_chunks().fold(0, width) as u32 + 1
    }
}

/// `path:line:column`.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.path.display(), self.line, self.column)
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// How much to underline: a word, a quoted literal or an operator.
fn token_len(text: &[u8]) -> usize {
    const MAX_LEN: usize = 256;
    let text = &text[..text.len().min(MAX_LEN)];
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..);
    match text {
        [] | [b'\n' | b'\r', ..] => 0,
        [first, ..] if is_word(first) => text.iter().take_while(|byte| is_word(byte)).count(),
        [quote @ (b'"' | b'\''), ..] => {
            let mut at = 1;
            while text.get(at).is_some_and(|byte| ![*quote, b'\n', b'\r'].contains(byte)) {
                let is_escape = text[at] == b'\\' && text.get(at + 1).is_some_and(u8::is_ascii_graphic);
                at += if is_escape { 2 } else { 1 };
            }
            if text.get(at) == Some(quote) { at + 1 } else { 1 }
        }
        [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] | [b'.', b'.', b'.', ..] => 3,
        [b'-', b'>', ..] => 2,
        [first, b'=', ..] if b"+-*/%&|^<>=!".contains(first) => 2,
        [first, second, ..] if first == second && b"+-&|<>#".contains(first) => 2,
        _ => 1,
    }
}
