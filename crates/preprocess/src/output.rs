//! What `-E` writes.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use ctyck_source::{Loc, SourceMap, Token, TokenFlags, TokenKind};

use crate::Preprocessor;
use crate::frame::Boundary;
use crate::preprocessor::Purpose;
use crate::spelling::{SPACING, quote, spelling};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Output {
    /// `-E`
    TextWithLineMarkers,
    /// `-E -P`
    Text,
    /// `-E -dM`
    Macros,
}

impl Preprocessor {
    /// Runs the whole unit.
    pub fn write(&mut self, output: Output, to: &mut dyn Write) -> io::Result<()> {
        self.purpose = Purpose::Text;
        let sources = self.sources.clone();
        let has_markers = output == Output::TextWithLineMarkers;
        let mut printer = Printer { sources: &sources, has_markers, text: Vec::new(), place: None, last: None };
        printer.mark(self.lexer.loc(), "");
        let mut tokens = Vec::new();
        while self.boundary != Some(Boundary::EndOfUnit) {
            self.run(&mut tokens);
            if output != Output::Macros {
                for &token in &tokens {
                    printer.token(token);
                }
            }
            tokens.clear();
            if self.boundary.is_some() {
                self.cross_with_markers(&mut printer);
            }
            if printer.text.len() > 1 << 16 {
                to.write_all(&printer.text)?;
                printer.text.clear();
            }
        }
        printer.end_line();
        if output == Output::Macros {
            printer.text = self.definitions();
        }
        to.write_all(&printer.text)
    }

    fn cross_with_markers(&mut self, printer: &mut Printer) {
        let here = self.lexer.loc();
        let is_leaving = self.boundary == Some(Boundary::EndOfHeader);
        let mut depth = self.unit.includers.len();
        if is_leaving {
            depth -= 1;
            printer.mark(self.unit.includers[depth].lexer.loc(), " 2");
        }
        self.cross();
        if self.unit.includers.len() > depth {
            if !is_leaving {
                printer.move_to(here);
            }
            printer.mark(self.lexer.loc(), " 1");
        }
    }
}

struct Printer<'a> {
    sources: &'a SourceMap,
    has_markers: bool,
    text: Vec<u8>,
    /// The file and line that a reader of the output takes the current line for.
    place: Option<(Arc<Path>, u32)>,
    /// The last token on the current line.
    last: Option<Token>,
}

impl Printer<'_> {
    fn end_line(&mut self) {
        if self.last.take().is_some() {
            self.new_line();
        }
    }

    fn new_line(&mut self) {
        self.text.push(b'\n');
        if let Some((_, line)) = &mut self.place {
            *line = line.wrapping_add(1);
        }
    }

    fn mark(&mut self, loc: Loc, flag: &str) {
        self.end_line();
        let Some(position) = self.sources.position(loc).filter(|_| self.has_markers) else { return };
        self.text.extend(format!("# {} ", position.line).bytes());
        self.text.extend(quote(position.path.as_os_str().as_encoded_bytes()));
        self.text.extend(flag.bytes());
        self.text.extend(if self.sources.is_in_system_header(loc) { " 3\n" } else { "\n" }.bytes());
        self.place = Some((position.path, position.line));
    }

    /// Starts the line for what stands at `loc`.
    fn move_to(&mut self, loc: Loc) {
        const MAX_BLANK_LINES: u32 = 8;
        self.end_line();
        let Some((path, line)) = &self.place else { return };
        let Some(position) = self.sources.position(loc) else { return };
        match position.line.checked_sub(*line) {
            Some(gap @ ..=MAX_BLANK_LINES) if position.path.as_os_str() == path.as_os_str() => {
                for _ in 0..gap {
                    self.new_line();
                }
            }
            _ => self.mark(loc, ""),
        }
    }

    fn token(&mut self, token: Token) {
        // A `#` that starts a line would be read again as a directive.
        let starts_line = token.flags.contains(TokenFlags::STARTS_LINE) && token.kind != TokenKind::Hash;
        let line_is_over = self.last.is_none_or(|last| last.kind == TokenKind::Pragma);
        if starts_line || line_is_over || token.kind == TokenKind::Pragma {
            self.move_to(token.loc);
        }
        let needs_space = match self.last {
            Some(last) => token.flags.intersects(SPACING) || could_merge(last, token),
            None => token.flags.contains(TokenFlags::FOLLOWS_SPACE) && token.kind != TokenKind::Pragma,
        };
        if needs_space {
            self.text.push(b' ');
        }
        if token.kind == TokenKind::Pragma {
            self.text.extend(b"#pragma ");
        }
        self.text.extend_from_slice(spelling(token));
        self.last = Some(token);
    }
}

/// Whether two tokens might be lexed otherwise if nothing stood between them.
fn could_merge(left: Token, right: Token) -> bool {
    use TokenKind::*;
    let is_word = |kind| matches!(kind, Identifier | Number | Stray);
    let is_single = |kind| matches!(kind, LeftParen | RightParen | Comma | Semicolon | LeftBracket | LeftBrace);
    if left.loc.raw().wrapping_add(left.len.into()) == right.loc.raw() && !left.loc.is_in_macro_body() {
        return false;
    }
    match (left.kind, right.kind) {
        (Number, Dot | Ellipsis | Plus | Minus | PlusPlus | MinusMinus | PlusEqual | MinusEqual | Arrow) => true,
        (Dot, Number) | (UnclosedQuote, _) => true,
        (left, right) if is_word(left) => is_word(right) || right.punctuator().is_none(),
        (left, right) => [left, right].iter().all(|&kind| kind.punctuator().is_some() && !is_single(kind)),
    }
}
