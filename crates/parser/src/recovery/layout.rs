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
        let text = &file.text()[first..before.len() + memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len())];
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

    /// Where in its file a token would be typed to come just before the one at `index`: right after the text before.
    /// `None` if that is inside a macro's body, or before the external declaration.
    pub(super) fn gap_before(&mut self, index: usize) -> Option<Loc> {
        // An expansion may end in an argument, whose tokens do not tell where the macro's use ends.
        const REACH: usize = 64;
        let (next, sources) = (self.token_at(index), self.diagnostics.sources());
        let written = self.tokens[self.repairs.start.max(index.saturating_sub(REACH))..index].iter();
        let mut written = written.rev().filter(|token| token.len > 0);
        let last = written.next()?;
        let end_of_use = |mut loc: Loc| {
            let mut end = None;
            while let Some(expansion) = sources.expansion(loc) {
                let is_object_like = expansion.use_end == expansion.used_at;
                let len = if is_object_like { expansion.name.as_bytes().len() as u32 } else { 1 };
                (loc, end) = (expansion.use_end, Some(expansion.use_end.offset(len)));
            }
            end
        };
        let own_end = end_of_use(last.loc).unwrap_or(last.loc.offset(last.len.into()));
        let next_at = sources.used_at(next.loc).raw();
        let encloses_last = |token: &&ctyck_source::Token| {
            (sources.used_at(token.loc).raw()..end_of_use(token.loc).map_or(0, Loc::raw)).contains(&own_end.raw())
        };
        let enclosing = written.filter(encloses_last).filter_map(|token| end_of_use(token.loc));
        let end = enclosing.filter(|end| end.raw() <= next_at).max_by_key(|end| end.raw()).unwrap_or(own_end);
        let is_in_one_use =
            last.loc.is_in_macro_body() && (sources.used_at(last.loc).raw()..end.raw()).contains(&next_at);
        (!is_in_one_use).then_some(end)
    }
}
