//! Unclosed quotes and stray characters.

use ctyck_diagnostics::Certainty;
use ctyck_source::{Name, Span, Spelling, Token, TokenKind};

use super::{Edit, synthetic};
use crate::grammar::Grammar;
use crate::names::Meaning;

const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();
const ZERO_WIDTH_SPACE: &[u8] = "\u{200b}".as_bytes();

impl Grammar<'_, '_> {
    /// Repairs all such tokens up to where the braces around the failure close, and gives `true` if there were any.
    pub(super) fn fix_lexical_errors(&mut self) -> bool {
        use TokenKind::*;
        let reached = self.position.max(self.failure.at);
        let mut index = self.repairs.start;
        let mut braces = 0_usize;
        let mut parens = 0_usize;
        let mut is_edited = false;
        while self.has_effort_left() {
            match self.kind_at(index) {
                kind @ (Stray | UnclosedQuote) => {
                    self.repairs.doubt = None;
                    let edit = if kind == Stray { self.drop_stray(index) } else { self.close_quote(index, parens) };
                    self.apply(edit, true);
                    self.repairs.doubt = Some(index);
                    is_edited = true;
                    continue;
                }
                ShiftLeft if let Some(edit) = self.resolve_conflict(index) => {
                    self.apply(edit, false);
                    is_edited = true;
                    continue;
                }
                Eof => break,
                Semicolon if index >= reached && braces == 0 => break,
                RightBrace if index >= reached && braces <= 1 => break,
                LeftBrace => braces += 1,
                RightBrace => braces = braces.saturating_sub(1),
                LeftParen => parens += 1,
                RightParen => parens = parens.saturating_sub(1),
                _ => {}
            }
            index += 1;
        }
        is_edited
    }

    fn drop_stray(&mut self, index: usize) -> Edit {
        let token = self.tokens[index];
        if let Some(report) = self.syntax_error(index, token.loc, format_args!("{}", stray_message(token))) {
            match token.spelling().as_bytes() {
                NO_BREAK_SPACE => _ = report.fix_it(token.span(), " ", Certainty::Certain),
                // It may stand inside a word.
                ZERO_WIDTH_SPACE => _ = report.fix_it(token.span(), " ", Certainty::Guess),
                _ => {}
            }
        }
        Edit { range: index..index + 1, with: Vec::new() }
    }

    /// Ends the literal before the punctuation that ends its line, as in `puts("hello);`.
    fn close_quote(&mut self, index: usize, open_parens: usize) -> Edit {
        let token = self.tokens[index];
        let text = token.spelling().as_bytes();
        let (opening, quote) = opening_quote(text);
        let code = without_comment(text);
        let end = literal_end(code, opening + 1, open_parens);
        let message = unclosed_quote_message(token);
        if let Some(report) = self.syntax_error(index, token.loc, format_args!("{message}")) {
            // With arguments or another literal on the line, the quote may belong elsewhere.
            let follows_literal = index > 0 && !self.starts_line(index) && self.has_literal_before(index);
            let is_spelled_in_place = text.len() == usize::from(token.len);
            if !code[..end].contains(&b',') && !follows_literal && is_spelled_in_place {
                // The parentheses of a macro's call never become tokens.
                let end = literal_end(code, opening + 1, open_parens.max(self.open_parens_on_line(token)));
                let body = &code[opening + 1..end];
                let ends_clearly = code.get(end).is_some_and(|next| !next.is_ascii_whitespace());
                let is_certain = quote == "\""
                    && ends_clearly
                    && self.can_start_operand(token)
                    && is_all_text(body)
                    && !self.may_be_operand(body);
                report.fix_it(Span::empty(token.loc.offset(end as u32)), quote, Certainty::certain_if(is_certain));
            }
        }
        let (kind, placeholder) =
            if quote == "'" { (TokenKind::Character, b"'a'") } else { (TokenKind::String, b"\"a\"") };
        let mut with = vec![Token { kind, ..token }.with_spelling(Spelling::new(placeholder))];
        with.extend(code[end..].iter().filter_map(|&byte| punctuator(byte)).map(|kind| synthetic(kind, token)));
        Edit { range: index..index + 1, with }
    }

    /// The text of the token's line up to it.
    fn line_before(&self, token: Token) -> Vec<u8> {
        let Some(at) = self.diagnostics.sources().position(token.loc) else { return Vec::new() };
        at.file.text()[(at.offset + 1 - at.column) as usize..at.offset as usize].to_vec()
    }

    fn open_parens_on_line(&self, token: Token) -> usize {
        self.line_before(token).iter().fold(0, |open: usize, byte| match byte {
            b'(' => open + 1,
            b')' => open.saturating_sub(1),
            _ => open,
        })
    }

    /// Elsewhere the quote may be a closing one, as in `puts(hello");`.
    fn can_start_operand(&self, token: Token) -> bool {
        let line = self.line_before(token);
        let before = line.trim_ascii_end();
        let follows_operator = before.last().is_some_and(|last| b"(,=?:{".contains(last));
        let has_other_quote = before.iter().any(|byte| matches!(byte, b'"' | b'\''));
        !has_other_quote && (follows_operator || before.ends_with(b"return"))
    }

    /// Whether the quote before `body` could be a stray one, as in `puts("name);` where `name` is declared.
    fn may_be_operand(&self, body: &[u8]) -> bool {
        let first_word = body.trim_ascii_start().split(|byte| !is_word(byte)).next().unwrap_or_default();
        let is_declared = self.names.meaning(Name::new(&String::from_utf8_lossy(first_word))) != Meaning::Undeclared;
        let is_one_path = body.trim_ascii().iter().all(|byte| is_word(byte) || b".!".contains(byte));
        is_one_path && (is_declared || first_word.first().is_none_or(u8::is_ascii_digit))
    }

    fn has_literal_before(&mut self, index: usize) -> bool {
        let line = self.line_at(index);
        let on_line = self.tokens[..index].iter().rev().take_while(|it| line.holds(self.diagnostics.sources(), it.loc));
        on_line.take(64).any(|token| matches!(token.kind, TokenKind::String | TokenKind::Character))
    }
}

fn is_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

/// Whether no end of a literal's body could be code, as in `"%" PRIu64` or `"abc" + 1`.
fn is_all_text(body: &[u8]) -> bool {
    let last_word = body.rsplit(|byte| !is_word(byte)).next().unwrap_or_default();
    let may_be_macro = last_word.windows(2).any(|pair| pair.iter().all(u8::is_ascii_uppercase));
    let is_prose = |byte: &u8| is_word(byte) || b" .%\\!'".contains(byte) || !byte.is_ascii();
    body.iter().all(is_prose) && !may_be_macro && body.last() != Some(&b'\\')
}

/// The offset of the quote after any prefix, and that quote.
fn opening_quote(text: &[u8]) -> (usize, &'static str) {
    let offset = text.iter().position(|byte| matches!(byte, b'"' | b'\'')).unwrap_or(0);
    let quote = if text.get(offset) == Some(&b'\'') { "'" } else { "\"" };
    (offset, quote)
}

pub(super) fn unclosed_quote_message(token: Token) -> String {
    let (_, quote) = opening_quote(token.spelling().as_bytes());
    format!("missing closing {quote} on this line")
}

pub(super) fn stray_message(token: Token) -> String {
    let text = token.spelling().as_bytes();
    match str::from_utf8(text).ok().and_then(|text| text.chars().next()) {
        Some(character) if character.is_ascii_graphic() => format!("stray '{character}' outside a literal or comment"),
        Some(character) => format!("stray character U+{:04X} outside a literal or comment", u32::from(character)),
        None => format!("stray byte '{}', which is not valid UTF-8", text.escape_ascii()),
    }
}

fn punctuator(byte: u8) -> Option<TokenKind> {
    Some(match byte {
        b')' => TokenKind::RightParen,
        b']' => TokenKind::RightBracket,
        b'{' => TokenKind::LeftBrace,
        b'}' => TokenKind::RightBrace,
        b';' => TokenKind::Semicolon,
        b',' => TokenKind::Comma,
        b':' => TokenKind::Colon,
        _ => return None,
    })
}

/// The text up to a comment that follows punctuation.
fn without_comment(text: &[u8]) -> &[u8] {
    let starts_comment = |&at: &usize| text[at..].starts_with(b"/*") || text[at..].starts_with(b"//");
    let follows_punctuation =
        |code: &&[u8]| code.last().is_some_and(|&last| last != b':' && punctuator(last).is_some());
    let mut before_comments = (0..text.len()).filter(starts_comment).map(|at| text[..at].trim_ascii_end());
    before_comments.find(follows_punctuation).unwrap_or(text.trim_ascii_end())
}

/// Where the punctuation at the end of `code` starts, taking no more `)` than are open.
fn literal_end(code: &[u8], first: usize, mut open_parens: usize) -> usize {
    let mut end = code.len();
    for at in (first.min(end)..end).rev() {
        match code[at] {
            b' ' | b'\t' => continue,
            b')' if open_parens == 0 => break,
            b')' => open_parens -= 1,
            b';' | b',' | b':' | b'{' if end == code.len() => {}
            b'}' | b']' if matches!(code.get(end), None | Some(b';' | b',')) => {}
            b';' if code[end] == b'}' => {}
            _ => break,
        }
        end = at;
    }
    end
}
