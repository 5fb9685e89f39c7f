//! Whether a statement is laid out as if the `if` or the loop before it guarded it.

use std::sync::Arc;

use ctyck_source::{Loc, SourceFile, SourceMap};
use memchr::{memchr2, memrchr2};

/// A guard, its body and the next statement, as offsets in their file.
pub(crate) struct GuardedText {
    file: Arc<SourceFile>,
    guard: usize,
    body: usize,
    next: usize,
}

impl GuardedText {
    /// `None` unless the three stand in that order in one file that a person laid out.
    pub fn new(sources: &SourceMap, guard: Loc, body: Loc, next: Loc) -> Option<GuardedText> {
        let guard = sources.used_at(guard);
        let (file, guard_at, has_line_markers) = sources.text_at(guard)?;
        let offset_of = |loc: Loc| Some((guard_at + sources.used_at(loc).raw().checked_sub(guard.raw())?) as usize);
        let text = GuardedText { file, guard: guard_at as usize, body: offset_of(body)?, next: offset_of(next)? };
        let is_in_order = text.guard < text.body && text.body < text.next && text.next < text.file.text().len();
        (is_in_order && !has_line_markers).then_some(text)
    }

    /// `None` if a line is too long to tell.
    pub fn is_misleading(&self, has_empty_body: bool) -> Option<bool> {
        let text = self.file.text();
        let is_on_one_line = |from: usize, to: usize| memchr2(b'\n', b'\r', &text[from..to]).is_none();
        let guard = LinePosition::of(text, self.guard)?;
        if is_on_one_line(self.body, self.next) {
            return Some(!is_on_one_line(self.guard, self.body) || guard.starts_line());
        }
        let next = LinePosition::of(text, self.next)?;
        if !next.starts_line() {
            return Some(false);
        }
        if has_empty_body && is_on_one_line(self.guard, self.body) {
            // After a stray semicolon, a block that lines up with the guard looks like its body too.
            let is_aligned_block = next.column == guard.indent && text[self.next] == b'{';
            return Some(next.column > guard.indent || is_aligned_block);
        }
        if next.column <= guard.indent {
            return Some(false);
        }
        let body = LinePosition::of(text, self.body)?;
        let is_body_indented = body.indent > guard.indent && body.column != guard.column;
        let lines_up = is_body_indented && next.column == body.column;
        Some(lines_up && !has_unindented_line(&text[self.body..self.next], body.column))
    }
}

/// Where a token stands on its line, in columns as an editor shows them.
#[derive(Clone, Copy)]
struct LinePosition {
    column: usize,
    /// Of the first token on the line.
    indent: usize,
}

impl LinePosition {
    /// `None` far into a line, which nobody has laid out.
    fn of(text: &[u8], at: usize) -> Option<LinePosition> {
        const MAX_LINE_LEN: usize = 400;
        let before = &text[at.saturating_sub(MAX_LINE_LEN)..at];
        let start = match memrchr2(b'\n', b'\r', before) {
            Some(newline) => newline + 1,
            None if at <= MAX_LINE_LEN => 0,
            None => return None,
        };
        Some(LinePosition { column: width(&before[start..]), indent: width(leading_blanks(&before[start..])) })
    }

    fn starts_line(self) -> bool {
        self.column == self.indent
    }
}

fn leading_blanks(line: &[u8]) -> &[u8] {
    &line[..line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()]
}

fn width(text: &[u8]) -> usize {
    text.iter().fold(0, |column, &byte| if byte == b'\t' { (column / 8 + 1) * 8 } else { column + 1 })
}

/// An `#if` or a label between two statements shows the reader that they are apart.
fn has_unindented_line(between: &[u8], column: usize) -> bool {
    let mut lines = between.split(|byte| matches!(byte, b'\n' | b'\r')).skip(1);
    lines.any(|line| leading_blanks(line).len() < line.len() && width(leading_blanks(line)) < column)
}
