//! Checks a document up to the cursor, where a *marker* stands for the word being typed. What follows is never read.

use ctyck_check::{CallSite, Cursor, Referent};
use ctyck_source::{Loc, Name, SourceMap, Token, TokenKind};
use ctyck_unit::{Probe, Sight};

use super::closing::Closer;
use super::{ProbedText, Prober};
use crate::document::Document;
use crate::index::View;
use crate::text::{Lexeme, LexemeKind, OpenBracket, open_brackets};

const MARKER: &str = "__ctyck_cursor";

/// The text before the marker.
pub(crate) struct Before<'t> {
    pub text: &'t [u8],
    /// Without comments and directives.
    pub lexemes: Vec<Lexeme<'t>>,
    pub open: Vec<OpenBracket>,
}

/// The stages at the cursor, or at the end of the text if no expression, member or tag can stand there.
pub(crate) struct AtCursor<'a> {
    pub sight: &'a Sight<'a>,
    pub cursor: Option<&'a Cursor>,
    marker: Option<Loc>,
    text: &'a ProbedText,
}

impl<'t> Before<'t> {
    pub fn new(text: &'t [u8], lexemes: impl Iterator<Item = Lexeme<'t>>) -> Before<'t> {
        let is_code = |lexeme: &Lexeme| lexeme.directive.is_none() && lexeme.kind != LexemeKind::Comment;
        let lexemes = Vec::from_iter(lexemes.filter(is_code).take_while(|lexeme| lexeme.end() <= text.len()));
        Before { text, open: open_brackets(&lexemes), lexemes }
    }

    /// The name before an open parenthesis, unless that is a keyword.
    pub fn callee_of(&self, bracket: &OpenBracket) -> Option<&Lexeme<'t>> {
        let name = self.lexemes[..bracket.opener].last().filter(|name| name.is_word())?;
        let is_keyword = Name::new(str::from_utf8(name.text).ok()?).keyword().is_some();
        (self.lexemes[bracket.opener].is("(") && !is_keyword).then_some(name)
    }

    /// The brackets are closed so that the calls of macros end. Those of `blanked` lose their callees and their earlier
    /// arguments.
    fn with_marker(&self, blanked: &[OpenBracket]) -> Vec<u8> {
        let mut text = self.text.to_vec();
        for bracket in blanked {
            if let Some(callee) = self.callee_of(bracket) {
                let earlier_arguments = &self.lexemes[bracket.opener + 1..=bracket.last_separator];
                let selector = self.lexemes[..bracket.opener - 1].last().filter(|before| before.selects_member());
                for lexeme in earlier_arguments.iter().chain(selector.is_none().then_some(callee)) {
                    text[lexeme.start..lexeme.end()].fill(b' ');
                }
            }
        }
        text.push(b' ');
        text.extend(MARKER.bytes());
        let from_first_parenthesis = self.open.iter().skip_while(|bracket| !self.lexemes[bracket.opener].is("("));
        text.extend(from_first_parenthesis.map(|_| b')'));
        text
    }
}

impl AtCursor<'_> {
    /// The innermost call that is open at the cursor.
    pub fn call(&self) -> Option<&CallSite> {
        self.sight.watch.calls.iter().rfind(|call| Some(call.close) == self.marker)
    }

    /// What the name at an offset stands for, if it is in the same external declaration.
    pub fn referent_at(&self, offset: usize) -> Option<Referent> {
        let is_there = |loc: Loc| !loc.is_in_macro_body() && self.offset_of(loc) == Some(offset);
        self.sight.watch.references.iter().rfind(|reference| is_there(reference.loc)).map(|found| found.referent)
    }

    /// If the location lies in the document.
    pub fn offset_of(&self, loc: Loc) -> Option<usize> {
        self.text.offset_of(loc, self.sight.sources)
    }
}

impl Prober {
    /// A macro may drop the argument that holds the cursor, or need more arguments. Then the check runs again, as if the
    /// calls around the cursor were plain parentheses, but for the `kept` innermost brackets.
    pub(crate) fn at_cursor<T>(
        &mut self,
        view: &View,
        document: &Document,
        before: &Before,
        kept: usize,
        look: impl Fn(&AtCursor) -> T,
    ) -> Option<T> {
        let outer = &before.open[..before.open.len().saturating_sub(kept)];
        let has_second_try = outer.iter().any(|bracket| before.callee_of(bracket).is_some());
        let mut attempt = |blanked, needs_cursor| {
            let new_probe = |text| CursorProbe::new(text, needs_cursor, &look);
            self.run(view, document, before.with_marker(blanked), new_probe)?.answer
        };
        attempt(&[], has_second_try).or_else(|| if has_second_try { attempt(outer, false) } else { None })
    }
}

struct CursorProbe<F, T> {
    text: ProbedText,
    marker: Name,
    marker_loc: Option<Loc>,
    closer: Closer,
    /// Where the tokens have been cut off.
    end: Option<Loc>,
    /// Without it there is no answer.
    needs_cursor: bool,
    look: F,
    answer: Option<T>,
}

impl<F, T> CursorProbe<F, T> {
    fn new(text: ProbedText, needs_cursor: bool, look: F) -> CursorProbe<F, T> {
        let marker = Name::new(MARKER);
        CursorProbe {
            text,
            marker,
            marker_loc: None,
            closer: Closer::default(),
            end: None,
            needs_cursor,
            look,
            answer: None,
        }
    }
}

impl<F: Fn(&AtCursor) -> T, T> Probe for CursorProbe<F, T> {
    fn marker(&self) -> Option<Name> {
        Some(self.marker)
    }

    fn tokens(&mut self, tokens: &mut Vec<Token>, start: usize, _: &SourceMap) {
        if let Some(end) = self.end {
            tokens.truncate(start);
            tokens.push(Token::new(TokenKind::Eof, end));
            return;
        }
        for at in start..tokens.len() {
            let token = tokens[at];
            let is_marker = token.kind == TokenKind::Identifier && token.name() == self.marker;
            if token.kind == TokenKind::Eof {
                tokens.truncate(at);
            } else {
                self.closer.follow(token);
                if !is_marker {
                    continue;
                }
                self.marker_loc = Some(token.loc);
                tokens.truncate(at + 1);
            }
            self.end = Some(token.loc);
            return self.closer.close(token.loc, tokens);
        }
    }

    fn look(&mut self, sight: &Sight) -> bool {
        let cursor = sight.watch.cursor.as_ref();
        if cursor.is_some() || sight.is_at_end && !self.needs_cursor {
            self.answer = Some((self.look)(&AtCursor { sight, cursor, marker: self.marker_loc, text: &self.text }));
        }
        self.answer.is_some()
    }
}
