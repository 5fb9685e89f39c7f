//! Cuts a file's bytes into preprocessing tokens (C17 6.4).
//!
//! The lexer reads the bytes as they are. A token that touches a line splice or a trigraph, which few do, is lexed
//! again from a clean copy.

mod blank;
mod extended;
mod plain;
mod quoted;
mod spliced;
mod vector;

use std::cell::RefCell;
use std::fmt::Arguments;
use std::rc::Rc;
use std::sync::Arc;

use ctyck_diagnostics::{Class, Diagnostics, Rule, catalog};
use ctyck_source::{Loc, NameCache, Recorded, SourceFile, Token, TokenFlags, TokenKind, Tracked, TrackedRecording};
use ctyck_target::{Dialect, Standard};

pub(crate) use extended::first_binary_byte;

/// What all the lexers of a preprocessor share.
pub(crate) struct Lexicon {
    pub names: NameCache,
    pub dialect: Dialect,
    pub diagnostics: Rc<Diagnostics>,
    /// The text is read ahead, read again, or synthetic, so its faults are not reported.
    pub is_quiet: bool,
    /// The start of the last file in which C90 met a `//` comment.
    line_comment_reported_in: RefCell<Tracked<Loc>>,
}

impl Recorded for Lexicon {
    type Recording = TrackedRecording<Loc>;

    fn begin_recording(&mut self) {
        // A cache, two that are fixed, and one that is clear between tokens.
        let Lexicon { names: _, dialect: _, diagnostics: _, is_quiet: _, line_comment_reported_in } = self;
        line_comment_reported_in.get_mut().begin_recording();
    }

    fn end_recording(&mut self) -> Option<TrackedRecording<Loc>> {
        self.line_comment_reported_in.get_mut().end_recording()
    }

    fn holds(&self, recording: &TrackedRecording<Loc>) -> bool {
        self.line_comment_reported_in.borrow().holds(recording)
    }

    fn replay(&mut self, recording: &TrackedRecording<Loc>) {
        self.line_comment_reported_in.get_mut().replay(recording);
    }
}

impl Lexicon {
    pub fn new(dialect: Dialect, diagnostics: Rc<Diagnostics>) -> Lexicon {
        let names = NameCache::default();
        Lexicon { names, dialect, diagnostics, is_quiet: false, line_comment_reported_in: RefCell::default() }
    }

    pub fn begin_unit(&mut self) {
        self.line_comment_reported_in.take();
    }

    pub fn line_comment_reported_in(&self) -> Loc {
        *self.line_comment_reported_in.borrow().get()
    }

    #[cold]
    pub fn refuse_binary_file(&self, loc: Loc) {
        self.report(Class::Error, catalog::UNREADABLE_INPUT, loc, format_args!("this is a binary file, not C source"));
        self.diagnostics.stop();
    }

    #[cold]
    fn report(&self, class: Class, rule: &'static Rule, loc: Loc, message: Arguments) {
        if !self.is_quiet {
            self.diagnostics.report(class, rule, loc, message);
        }
    }

    pub fn quietly<T>(&mut self, work: impl FnOnce(&mut Lexicon) -> T) -> T {
        let was_quiet = std::mem::replace(&mut self.is_quiet, true);
        let result = work(self);
        self.is_quiet = was_quiet;
        result
    }

    /// The tokens of the first line of a synthetic text, which all stand at `loc`.
    pub fn tokens_of(&mut self, text: &[u8], loc: Loc) -> Vec<Token> {
        let mut lexer = Lexer::of_clean_text(text.to_vec(), Loc::NONE);
        self.quietly(|lexicon| lexer.tokens(lexicon).map(|token| Token { loc, ..token }).collect())
    }

    /// The token that is the whole of a pasted text, if there is one.
    pub fn single_token(&mut self, text: &[u8], loc: Loc) -> Option<Token> {
        let mut lexer = Lexer::of_clean_text(text.to_vec(), Loc::NONE);
        let token = self.quietly(|lexicon| lexer.next(lexicon));
        let is_whole = lexer.is_at_end() && token.loc.is_none() && token.kind != TokenKind::UnclosedQuote;
        is_whole.then_some(Token { loc, ..token })
    }

    fn has_digraphs(&self) -> bool {
        self.dialect.gnu || self.dialect.standard >= Standard::C94
    }

    fn is_gnu_or_c99(&self) -> bool {
        self.dialect.gnu || self.dialect.c99()
    }
}

#[derive(Clone)]
pub(crate) struct Lexer {
    pub file: Arc<SourceFile>,
    pub base: Loc,
    pub at: usize,
    /// For the next token.
    pub flags: TokenFlags,
    /// The end of the line reads as `Eof`, and is not passed.
    pub in_directive: bool,
    /// Splices and trigraphs are already gone from the text.
    is_clean: bool,
}

/// What a token's first byte says of it.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    Word,
    /// A punctuator that never runs on.
    Single(TokenKind),
    Newline,
    Space,
    Digit,
    Other,
}

static STARTS: [Start; 256] = {
    let mut starts = [Start::Other; 256];
    let mut byte = 0;
    while byte < 256 {
        starts[byte] = match byte as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => Start::Word,
            b'0'..=b'9' => Start::Digit,
            b'\n' | b'\r' => Start::Newline,
            b' ' | b'\t' | 0x0b | 0x0c => Start::Space,
            b'(' => Start::Single(TokenKind::LeftParen),
            b')' => Start::Single(TokenKind::RightParen),
            b'[' => Start::Single(TokenKind::LeftBracket),
            b']' => Start::Single(TokenKind::RightBracket),
            b'{' => Start::Single(TokenKind::LeftBrace),
            b'}' => Start::Single(TokenKind::RightBrace),
            b',' => Start::Single(TokenKind::Comma),
            b';' => Start::Single(TokenKind::Semicolon),
            b'~' => Start::Single(TokenKind::Tilde),
            _ => Start::Other,
        };
        byte += 1;
    }
    starts
};

impl Lexer {
    pub fn new(file: Arc<SourceFile>, base: Loc) -> Lexer {
        Lexer { file, base, at: 0, flags: TokenFlags::STARTS_LINE, in_directive: false, is_clean: false }
    }

    /// Reads one line from `at`.
    pub fn of_line(file: Arc<SourceFile>, base: Loc, at: usize) -> Lexer {
        Lexer { file, base, at, flags: TokenFlags::empty(), in_directive: true, is_clean: false }
    }

    fn of_clean_text(text: Vec<u8>, base: Loc) -> Lexer {
        Lexer { is_clean: true, ..Lexer::of_line(Arc::new(SourceFile::new(text)), base, 0) }
    }

    #[inline]
    pub fn loc(&self) -> Loc {
        self.loc_at(self.at)
    }

    pub fn end_loc(&self) -> Loc {
        self.loc_at(self.file.text().len())
    }

    pub fn move_to_end(&mut self) {
        self.at = self.file.text().len();
    }

    #[inline]
    fn loc_at(&self, at: usize) -> Loc {
        self.base.offset(at as u32)
    }

    /// Where `loc` is in this file, if it is.
    pub fn offset_of(&self, loc: Loc) -> Option<usize> {
        loc.raw().checked_sub(self.base.raw()).map(|at| at as usize).filter(|&at| at <= self.file.text().len())
    }

    #[inline]
    pub fn is_at_end(&self) -> bool {
        self.at >= self.file.text().len()
    }

    #[inline(always)]
    fn token(&mut self, kind: TokenKind, start: usize, end: usize, flags: TokenFlags) -> Token {
        self.at = end;
        Token { kind, flags, len: (end - start).min(usize::from(u16::MAX)) as u16, loc: self.loc_at(start), payload: 0 }
    }

    #[inline(always)]
    fn spelled(
        &mut self,
        lexicon: &mut Lexicon,
        kind: TokenKind,
        start: usize,
        end: usize,
        flags: TokenFlags,
    ) -> Token {
        let spelling = lexicon.names.spelling(&self.file.padded_text()[start..], end - start);
        self.token(kind, start, end, flags).with_spelling(spelling)
    }

    /// Up to the end of the directive or file.
    #[inline]
    pub fn tokens(&mut self, lexicon: &mut Lexicon) -> impl Iterator<Item = Token> {
        std::iter::repeat_with(|| self.next(lexicon)).take_while(|token| token.kind != TokenKind::Eof)
    }

    /// As [`Lexer::next`], without its short cuts.
    #[inline(never)]
    fn any_token(&mut self, lexicon: &mut Lexicon) -> Token {
        let mut at = self.at;
        let mut flags = std::mem::take(&mut self.flags);
        loop {
            let text = self.file.padded_text();
            match STARTS[usize::from(text[at])] {
                Start::Word => {
                    let end = vector::skip_word(text, at);
                    if matches!(text[end], b'\\' | b'?' | b'$' | b'"' | b'\'' | 0x80..) {
                        return self.unusual_word(lexicon, at, flags);
                    }
                    let name = lexicon.names.name(&text[at..], end - at);
                    return self.token(TokenKind::Identifier, at, end, flags).with_name(name);
                }
                Start::Single(kind) => return self.token(kind, at, at + 1, flags),
                Start::Newline if self.in_directive => return self.token(TokenKind::Eof, at, at, flags),
                Start::Newline => {
                    let line_start = at + 1;
                    at = vector::skip_spaces(text, line_start);
                    flags = TokenFlags::STARTS_LINE;
                    flags.set(TokenFlags::FOLLOWS_SPACE, at != line_start);
                }
                Start::Space => {
                    at = vector::skip_spaces(text, at + 1);
                    flags |= TokenFlags::FOLLOWS_SPACE;
                }
                Start::Digit => return self.number(lexicon, at, flags),
                Start::Other => {
                    if let Some(token) = self.other(lexicon, at, flags) {
                        return token;
                    }
                    at = self.at;
                    flags |= std::mem::take(&mut self.flags);
                }
            }
        }
    }

    /// C17 6.4.8
    #[inline(never)]
    fn number(&mut self, lexicon: &mut Lexicon, start: usize, flags: TokenFlags) -> Token {
        let text = self.file.padded_text();
        let mut end = start + 1;
        loop {
            end = vector::skip_word(text, end);
            end += match text[end] {
                b'.' | b'$' => 1,
                b'+' | b'-' => match text[end - 1] | 0x20 {
                    b'e' if text[end - 2] != b'\'' => 1,
                    b'p' if text[end - 2] != b'\'' && lexicon.is_gnu_or_c99() => 1,
                    _ => break,
                },
                b'\'' if lexicon.dialect.c23() => {
                    // gcc takes several separators into the number, to refuse it as a whole.
                    let quotes = text[end..].iter().take_while(|&&byte| byte == b'\'').count();
                    match STARTS[usize::from(text[end + quotes])] {
                        Start::Word | Start::Digit => quotes,
                        _ if self.is_unclean_at(lexicon, end + quotes) => return self.spliced(lexicon, start, flags),
                        _ => break,
                    }
                }
                b'\\' | b'?' | 0x80.. => match extended::identifier_character(&lexicon.dialect, &text[end..]) {
                    Some((_, len)) => len,
                    None if self.is_unclean_at(lexicon, end) => return self.spliced(lexicon, start, flags),
                    None => break,
                },
                _ => break,
            };
        }
        self.spelled(lexicon, TokenKind::Number, start, end, flags)
    }

    /// `None` after something that is no token, such as a comment.
    #[inline(never)]
    fn other(&mut self, lexicon: &mut Lexicon, start: usize, mut flags: TokenFlags) -> Option<Token> {
        use TokenKind::*;
        let text = self.file.padded_text();
        let bytes: [u8; 4] = text[start..start + 4].try_into().expect("the slice has 4 bytes");
        let mut digraph = |kind, len| {
            flags |= TokenFlags::DIGRAPH;
            (kind, len)
        };
        let (kind, len) = match bytes {
            [b'*', b'=', ..] => (StarEqual, 2),
            [b'*', ..] => (Star, 1),
            [b'=', b'=', ..] => (EqualEqual, 2),
            [b'=', ..] => (Equal, 1),
            [b'-', b'>', ..] => (Arrow, 2),
            [b'-', b'-', ..] => (MinusMinus, 2),
            [b'-', b'=', ..] => (MinusEqual, 2),
            [b'-', ..] => (Minus, 1),
            [b'+', b'+', ..] => (PlusPlus, 2),
            [b'+', b'=', ..] => (PlusEqual, 2),
            [b'+', ..] => (Plus, 1),
            [b'&', b'&', ..] => (AmpAmp, 2),
            [b'&', b'=', ..] => (AmpEqual, 2),
            [b'&', ..] => (Amp, 1),
            [b'|', b'|', ..] => (PipePipe, 2),
            [b'|', b'=', ..] => (PipeEqual, 2),
            [b'|', ..] => (Pipe, 1),
            [b'^', b'=', ..] => (CaretEqual, 2),
            [b'^', ..] => (Caret, 1),
            [b'!', b'=', ..] => (BangEqual, 2),
            [b'!', ..] => (Bang, 1),
            [b'#', b'#', ..] => (HashHash, 2),
            [b'#', ..] => (Hash, 1),
            [b'<', b'<', b'=', _] => (ShiftLeftEqual, 3),
            [b'<', b'<', ..] => (ShiftLeft, 2),
            [b'<', b'=', ..] => (LessEqual, 2),
            [b'<', b':', ..] if lexicon.has_digraphs() => digraph(LeftBracket, 2),
            [b'<', b'%', ..] if lexicon.has_digraphs() => digraph(LeftBrace, 2),
            [b'<', ..] => (Less, 1),
            [b'>', b'>', b'=', _] => (ShiftRightEqual, 3),
            [b'>', b'>', ..] => (ShiftRight, 2),
            [b'>', b'=', ..] => (GreaterEqual, 2),
            [b'>', ..] => (Greater, 1),
            [b':', b'>', ..] if lexicon.has_digraphs() => digraph(RightBracket, 2),
            [b':', b':', ..] if lexicon.dialect.gnu || lexicon.dialect.c23() => (ColonColon, 2),
            [b':', ..] => (Colon, 1),
            [b'%', b'=', ..] => (PercentEqual, 2),
            [b'%', b'>', ..] if lexicon.has_digraphs() => digraph(RightBrace, 2),
            [b'%', b':', b'%', b':'] if lexicon.has_digraphs() => digraph(HashHash, 4),
            [b'%', b':', b'%', _] if self.is_unclean_at(lexicon, start + 3) => {
                return Some(self.spliced(lexicon, start, flags));
            }
            [b'.', b'.', ..] if self.is_unclean_at(lexicon, start + 2) => {
                return Some(self.spliced(lexicon, start, flags));
            }
            [b'%', b':', ..] if lexicon.has_digraphs() => digraph(Hash, 2),
            [b'%', ..] => (Percent, 1),
            [b'.', b'0'..=b'9', ..] => return Some(self.number(lexicon, start, flags)),
            [b'.', b'.', b'.', _] => (Ellipsis, 3),
            [b'.', ..] => (Dot, 1),
            [b'/', b'=', ..] => (SlashEqual, 2),
            [b'/', ..] => match self.comment_end(lexicon, start) {
                Some(end) => {
                    self.at = end;
                    self.flags = TokenFlags::FOLLOWS_SPACE;
                    return None;
                }
                None => (Slash, 1),
            },
            [b'"' | b'\'', ..] => return Some(self.quoted(lexicon, start, start, flags)),
            [b'?', b'?', ..] => return self.question_marks(lexicon, start, flags),
            [b'?', ..] => (Question, 1),
            _ => return self.unusual_start(lexicon, start, flags),
        };
        if self.is_unclean_at(lexicon, start + len) {
            return Some(self.spliced(lexicon, start, flags - TokenFlags::DIGRAPH));
        }
        Some(self.token(kind, start, start + len, flags))
    }
}
