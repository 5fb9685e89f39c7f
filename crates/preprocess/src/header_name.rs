//! The operand of `#include` and its kin (C17 6.10.2), and where the search for it starts.

use std::fmt::Arguments;

use ctyck_diagnostics::{error, warning};
use ctyck_source::{Spelling, Token, TokenKind};

use crate::Preprocessor;
use crate::frame::{Boundary, IncludeKind};
use crate::headers::{Answer, Query};
use crate::spelling::{Shown, append_spaced, is_failed_call};

/// A `__has_include` and its answer. A replay asks again, since units differ in where they look.
#[derive(Clone, Copy)]
pub(crate) struct HeaderTest {
    pub name: Spelling,
    pub is_next: bool,
    pub exists: bool,
}

fn is_quoted(name: Spelling) -> bool {
    name.as_bytes()[0] == b'"'
}

impl Preprocessor {
    pub(crate) fn include_directive(&mut self, mut kind: IncludeKind, directive: Token) {
        let Some(name) = self.header_name(format_args!("#{}", directive.name())) else { return };
        self.expect_end_of_expanded_line(directive);
        if kind == IncludeKind::Next && self.frame.mode.is_main_file {
            warning!(self.diagnostics, INCLUDE_NEXT_OUTSIDE_HEADER, directive.loc, "#include_next in the main file");
            kind = IncludeKind::Include;
        }
        if !self.is_stopped {
            let is_quoted = is_quoted(name.spelling());
            self.boundary = Some(Boundary::Include { kind, name: name.spelling(), is_quoted, loc: name.loc });
        }
    }

    /// Reads `"name"` or `<name>`, which macros may spell, as a string with those delimiters.
    pub(crate) fn header_name(&mut self, user: Arguments) -> Option<Token> {
        let written = if self.is_reading_file() { self.lexer.header_name(&mut self.lexicon) } else { None };
        let first = written.unwrap_or_else(|| self.next_expanded());
        let name = match first.kind {
            TokenKind::String if matches!(first.spelling().as_bytes()[0], b'"' | b'<') => first,
            TokenKind::Less => self.joined_header_name(first)?,
            _ => {
                if !is_failed_call(&first) {
                    let found = Shown(first);
                    error!(self.diagnostics, DIRECTIVE, first.loc, "{user} expects \"FILE\" or <FILE>, not {found}");
                }
                self.diagnostics.note_missing_header();
                return None;
            }
        };
        if name.spelling().as_bytes().len() == 2 {
            error!(self.diagnostics, DIRECTIVE, name.loc, "empty file name in {user}");
            return None;
        }
        Some(name)
    }

    /// The name that the tokens from `open` to the next `>` spell.
    fn joined_header_name(&mut self, open: Token) -> Option<Token> {
        let mut text = vec![b'<'];
        loop {
            let token = self.next_expanded();
            match token.kind {
                TokenKind::Greater => break,
                TokenKind::Eof => {
                    error!(self.diagnostics, DIRECTIVE, token.loc, "expected '>' to end the header name");
                    return None;
                }
                _ => append_spaced(&mut text, token),
            }
        }
        text.push(b'>');
        Some(Token { kind: TokenKind::String, ..open.with_spelling(Spelling::new(&text)) })
    }

    pub(crate) fn query(&self, name: Spelling, is_next: bool) -> Query {
        self.query_for(name, is_quoted(name), is_next)
    }

    pub(crate) fn query_for(&self, name: Spelling, is_quoted: bool, is_next: bool) -> Query {
        self.unit.query(name, is_quoted, is_next, self.frame.mode.is_system)
    }

    /// `__has_include`, or `__has_include_next`.
    pub(crate) fn test_header(&mut self, name: Spelling, is_next: bool) -> bool {
        let exists = self.has_header(name, is_next);
        if let Some(segment) = &mut self.segment {
            segment.header_tests.push(HeaderTest { name, is_next, exists });
        }
        exists
    }

    pub(crate) fn has_header(&mut self, name: Spelling, is_next: bool) -> bool {
        let unit = self.unit.unrecorded();
        let query = unit.query(name, is_quoted(name), is_next, self.frame.mode.is_system);
        !matches!(self.headers.find(&mut unit.search, query), Answer::Absent)
    }
}
