//! `#line` (C17 6.10.4), and the line markers that `-E` writes.

use std::path::Path;
use std::sync::Arc;

use ctyck_diagnostics::{error, pedwarn};
use ctyck_literal::Literals;
use ctyck_source::{LineMarker, Loc, Token, TokenKind};
use ctyck_target::Target;

use crate::Preprocessor;
use crate::headers::path_of_bytes;
use crate::lexer::Lexicon;
use crate::spelling::{Shown, spelling};

impl Preprocessor {
    pub(crate) fn line_directive(&mut self, directive: Token) {
        let number = self.next_expanded();
        let Some(line) = self.line_number(number) else { return };
        let max_line = if self.settings.dialect.c99() { i32::MAX as u64 } else { i16::MAX as u64 };
        if line > u64::from(u32::MAX) {
            pedwarn!(self.diagnostics, INTEGER_CONSTANT_RANGE, number.loc, "line number out of range");
        } else if !(1..=max_line).contains(&line) {
            pedwarn!(
                self.diagnostics,
                PEDANTIC,
                number.loc,
                "line number out of range: it must be from 1 to {max_line}"
            );
        }
        let Some(path) = self.file_name() else { return };
        self.expect_end_of_expanded_line(directive);
        self.renumber(line as u32, path, self.frame.mode.is_system);
    }

    /// `# 12 "file" flags…`
    pub(crate) fn line_marker(&mut self, number: Token) {
        if !self.settings.is_preprocessed {
            pedwarn!(self.diagnostics, PEDANTIC, number.loc, "this style of line directive is a GNU extension");
        }
        let Some(line) = self.line_number(number) else { return };
        let Some(path) = self.file_name() else { return };
        let mut is_system = path.is_none() && self.frame.mode.is_system;
        // The flags ascend, and 1 and 2 exclude each other. 3 marks a system header.
        let mut last = 0;
        for token in self.raw_line() {
            last = match (spelling(token), last) {
                (b"1" | b"2", 0) => 2,
                (b"3", ..3) => 3,
                (b"4", 3) => 4,
                _ => {
                    error!(self.diagnostics, DIRECTIVE, token.loc, "invalid flag {} in a line marker", Shown(token));
                    break;
                }
            };
            is_system |= last == 3;
        }
        self.renumber(line as u32, path, is_system);
    }

    /// A sequence of decimal digits, whatever its leading zeros.
    fn line_number(&self, token: Token) -> Option<u64> {
        let digits = if token.kind == TokenKind::Number { token.spelling().as_bytes() } else { b"?" };
        let line = digits.iter().filter(|&&digit| digit != b'\'').try_fold(0u64, |line, &digit| {
            Some(line.saturating_mul(10).saturating_add(char::from(digit).to_digit(10)?.into()))
        });
        if line.is_none() {
            error!(
                self.diagnostics,
                DIRECTIVE,
                token.loc,
                "expected a line number of decimal digits, not {}",
                Shown(token)
            );
        }
        line
    }

    /// `None` after an error, and `Some(None)` at the end of the line.
    fn file_name(&mut self) -> Option<Option<Arc<Path>>> {
        let token = self.next_expanded();
        match token.kind {
            TokenKind::Eof => Some(None),
            TokenKind::String if token.spelling().as_bytes()[0] == b'"' => {
                let bytes = narrow_string(token, &self.lexicon, &self.settings.target);
                Some(Some(path_of_bytes(&bytes).into()))
            }
            _ => {
                error!(self.diagnostics, DIRECTIVE, token.loc, "expected a file name in quotes, not {}", Shown(token));
                None
            }
        }
    }

    fn renumber(&mut self, line: u32, path: Option<Arc<Path>>, is_system: bool) {
        self.frame.mode.is_renumbered = true;
        self.lexer.skip_line(&mut self.lexicon);
        let from = self.start_of_next_line();
        let Some(path) = path.or_else(|| Some(self.sources.position(self.lexer.loc())?.path)) else { return };
        self.add_line_marker(LineMarker { from, line, path, is_system });
    }

    pub(crate) fn add_line_marker(&mut self, marker: LineMarker) {
        self.frame.mode.is_system = marker.is_system;
        self.sources.add_line_marker(marker);
    }

    /// The lexer stands at the end of a line.
    fn start_of_next_line(&self) -> Loc {
        let len = match self.lexer.file.text()[self.lexer.at..] {
            [] => 0,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        self.lexer.loc().offset(len)
    }
}

/// The bytes that a string literal stands for.
pub(crate) fn narrow_string(token: Token, lexicon: &Lexicon, target: &Target) -> Vec<u8> {
    let arena = bumpalo::Bump::new();
    let literals = Literals::new(&lexicon.dialect, target, &lexicon.diagnostics);
    literals.string([(token.spelling(), token.loc)], &arena).bytes.to_vec()
}
