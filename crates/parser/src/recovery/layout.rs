//! Where tokens stand on the screen.

use ctyck_source::{Loc, SourceMap, TokenKind};

use crate::grammar::Grammar;

const TAB_STOP: u32 = 8;

/// A line of a file. A macro's tokens stand on the line that uses it.
#[derive(Clone, Copy, Default)]
pub(super) struct Line {
    /// The raw locations of its first byte and its end.
    pub start: u32,
    pub end: u32,
    pub indent: u32,
}

impl Line {
    pub fn of(sources: &SourceMap, loc: Loc) -> Line {
        let loc = sources.used_at(loc);
        let Some((file, offset, _)) = sources.text_at(loc) else { return Line::default() };
        let (before, after) = file.text().split_at(offset as usize);
        let first = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1);
        let end = before.len() + memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len());
        let text = &file.text()[first..end];
        let blanks = text.iter().take_while(|byte| matches!(byte, b' ' | b'\t'));
        let indent = blanks.fold(0, |at, &blank| if blank == b' ' { at + 1 } else { (at / TAB_STOP + 1) * TAB_STOP });
        let start = loc.raw() - (offset - first as u32);
        Line { start, end: start + text.len() as u32, indent }
    }

    pub fn holds(self, sources: &SourceMap, loc: Loc) -> bool {
        (self.start..=self.end).contains(&sources.used_at(loc).raw())
    }
}

impl Grammar<'_, '_> {
    pub(super) fn line_at(&mut self, index: usize) -> Line {
        let loc = self.token_at(index).loc;
        Line::of(self.diagnostics.sources(), loc)
    }

    /// Whether the token at `index` is the first of its line, or the end of the unit.
    pub(super) fn starts_line(&mut self, index: usize) -> bool {
        let token = self.token_at(index);
        token.kind == TokenKind::Eof || token.flags.contains(ctyck_source::TokenFlags::STARTS_LINE)
    }

    pub(super) fn next_line(&mut self, mut index: usize) -> usize {
        index += 1;
        while !self.starts_line(index) {
            index += 1;
        }
        index
    }

    /// Where in its file a token would be typed to come just before the one at `index`: right after the text before.
    /// `None` if that is inside a macro's body, or before the external declaration.
    pub(super) fn gap_before(&mut self, index: usize) -> Option<Loc> {
        let next = self.token_at(index);
        let sources = self.diagnostics.sources();
        let last = self.tokens[self.repairs.start.min(index)..index].iter().rev().find(|token| token.len > 0)?;
        let mut loc = last.loc;
        let mut len = u32::from(last.len);
        while let Some(expansion) = sources.expansion(loc) {
            let is_object_like = expansion.use_end == expansion.used_at;
            loc = expansion.use_end;
            len = if is_object_like { expansion.name.as_bytes().len() as u32 } else { 1 };
        }
        let end = loc.offset(len);
        let next_at = sources.used_at(next.loc).raw();
        if last.loc.is_in_macro_body() && (sources.used_at(last.loc).raw()..end.raw()).contains(&next_at) {
            return None;
        }
        let skipped = next_at.saturating_sub(end.raw()) as usize;
        Some(if sources.is_from_macro(loc) { end.offset(rest_of_call(sources, end, skipped)) } else { end })
    }

    /// Whether only white space and comments stand between the token at `index` and the one before. Beside a directive,
    /// or a macro that expands to nothing, a missing token could belong on either side.
    pub(super) fn is_gap_blank(&mut self, index: usize) -> bool {
        let Some(gap) = self.gap_before(index) else { return false };
        let next = self.token_at(index);
        let sources = self.diagnostics.sources();
        let Some((file, offset, _)) = sources.text_at(gap) else { return false };
        let text = &file.text()[offset as usize..];
        let rest = after_blanks(text);
        // In `n = a // b;` a doubled `/` has made a comment of the statement's end.
        let first_line =
            text[..text.len() - rest.len()].split(|byte| matches!(byte, b'\n' | b'\r')).next().unwrap_or_default();
        let comment = first_line.trim_ascii_start().strip_prefix(b"//").unwrap_or_default();
        let comment = &comment[..memchr::memmem::find(comment, b" /").unwrap_or(comment.len())];
        if matches!(comment.trim_ascii_end(), [.., b';' | b'{']) {
            return false;
        }
        let is_at_end = rest.is_empty() && next.kind == TokenKind::Eof;
        is_at_end || gap.offset((text.len() - rest.len()) as u32) == sources.used_at(next.loc)
    }

    /// Whether the `)` of a macro call, which is not among the tokens, is written just before the token at `index`.
    pub(super) fn follows_macro_call(&mut self, index: usize) -> bool {
        let Some(gap) = self.gap_before(index) else { return false };
        let Some((file, offset, _)) = self.diagnostics.sources().text_at(gap) else { return false };
        file.text()[..offset as usize].ends_with(b")") && self.tokens[index - 1].loc.offset(1) != gap
    }
}

fn after_blanks(mut text: &[u8]) -> &[u8] {
    loop {
        text = text.trim_ascii_start();
        let comment_end = match text {
            [b'/', b'*', rest @ ..] => memchr::memmem::find(rest, b"*/").map(|at| at + "/**/".len()),
            [b'/', b'/', ..] => memchr::memchr2(b'\n', b'\r', text),
            _ => return text,
        };
        text = &text[comment_end.unwrap_or(text.len())..];
    }
}

/// An expansion that ends in an argument leaves the rest of its call, up to a `)`, among the next `skipped` bytes.
fn rest_of_call(sources: &SourceMap, from: Loc, skipped: usize) -> u32 {
    let Some((file, offset, _)) = sources.text_at(from) else { return 0 };
    let code = file.text()[offset as usize..].iter().take(skipped).take_while(|byte| !matches!(byte, b'/' | b'#'));
    code.zip(1..).filter(|&(&byte, _)| byte == b')').last().map_or(0, |(_, end)| end)
}
