//! Unclosed quotes and stray characters.

use ctyck_source::{Span, Spelling, Token, TokenKind};

use super::{Edit, made_up};
use crate::grammar::Grammar;

impl Grammar<'_, '_> {
    /// Mends all such tokens up to where the braces around the failure close, and gives `true` if there were any.
    pub(super) fn mend_lexical_slips(&mut self) -> bool {
        use TokenKind::*;
        let reached = self.position.max(self.failure.at);
        let (mut index, mut braces, mut parens, mut is_edited) = (self.repairs.start, 0_usize, 0_usize, false);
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
                Semicolon | RightBrace
                    if index >= reached && braces <= usize::from(self.tokens[index].kind == RightBrace) =>
                {
                    break;
                }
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
            let is_invisible = matches!(token.spelling().as_bytes(), b"\xc2\xa0" | b"\xe2\x80\x8b");
            if is_invisible {
                report.fix_it(token.span(), " ");
            }
        }
        Edit { range: index..index + 1, with: Vec::new() }
    }

    /// Ends the literal before the punctuation that ends its line, as in `puts("hello);`.
    fn close_quote(&mut self, index: usize, open_parens: usize) -> Edit {
        let token = self.tokens[index];
        let text = token.spelling().as_bytes();
        let opening = text.iter().position(|byte| matches!(byte, b'"' | b'\'')).unwrap_or(0);
        let is_character = text.get(opening) == Some(&b'\'');
        let code = without_comment(text);
        let end = literal_end(code, opening + 1, open_parens);
        let quote = if is_character { "'" } else { "\"" };
        if let Some(report) = self.syntax_error(index, token.loc, format_args!("missing closing {quote} on this line"))
        {
            // With arguments or another literal on the line, the quote may belong elsewhere.
            let follows_literal = index > 0 && !self.starts_line(index) && self.has_literal_before(index);
            if !code[..end].contains(&b',') && !follows_literal && text.len() == usize::from(token.len) {
                report.fix_it(Span::empty(token.loc.offset(end as u32)), quote);
            }
        }
        let (kind, stand_in) =
            if is_character { (TokenKind::Character, b"'a'") } else { (TokenKind::String, b"\"a\"") };
        let mut with = vec![Token { kind, ..token }.with_spelling(Spelling::new(stand_in))];
        with.extend(code[end..].iter().filter_map(|&byte| punctuator(byte)).map(|kind| made_up(kind, token)));
        Edit { range: index..index + 1, with }
    }

    fn has_literal_before(&mut self, index: usize) -> bool {
        let line = self.line_at(index);
        let on_line = self.tokens[..index].iter().rev().take_while(|it| line.holds(self.diagnostics.sources(), it.loc));
        on_line.take(64).any(|token| matches!(token.kind, TokenKind::String | TokenKind::Character))
    }
}

pub(super) fn stray_message(token: Token) -> String {
    let text = token.spelling().as_bytes();
    match str::from_utf8(text).ok().and_then(|text| text.chars().next()) {
        Some(character) if character.is_ascii_graphic() => format!("stray '{character}' in the program"),
        Some(character) => format!("stray character U+{:04X} in the program", u32::from(character)),
        None => format!("stray byte '{}' in the program", text.escape_ascii()),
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
    let before_comments = (0..text.len()).filter(starts_comment).map(|at| text[..at].trim_ascii_end());
    before_comments.into_iter().find(follows_punctuation).unwrap_or(text.trim_ascii_end())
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
