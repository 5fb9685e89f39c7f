//! The tokens that make up nearly all of a file: words of ASCII letters, and the common punctuators.
//!
//! They are told apart by tables, since a branch on a token's kind is hard to predict.

use ctyck_source::{Loc, Name, NameCache, Token, TokenFlags, TokenKind};

use super::{Lexer, Lexicon, vector};

const PUNCTUATORS: [TokenKind; 34] = {
    use TokenKind::*;
    [
        LeftParen,
        RightParen,
        LeftBracket,
        RightBracket,
        LeftBrace,
        RightBrace,
        Comma,
        Semicolon,
        Tilde,
        Star,
        Equal,
        Minus,
        Plus,
        Amp,
        Pipe,
        Bang,
        Less,
        Greater,
        Dot,
        Colon,
        Arrow,
        PlusPlus,
        MinusMinus,
        EqualEqual,
        BangEqual,
        LessEqual,
        GreaterEqual,
        AmpAmp,
        PipePipe,
        PlusEqual,
        MinusEqual,
        StarEqual,
        PipeEqual,
        AmpEqual,
    ]
};

/// The starts of the other tokens that begin like one of those. `0` stands for any digit.
const OTHER_STARTS: [&[u8; 2]; 8] = [b"<<", b"<:", b"<%", b">>", b"..", b".0", b"::", b":>"];

/// A byte's class is its place in this list, from 1, or one of the constants below.
const PUNCTUATION: &[u8] = b"()[]{},;~*=-+&|!<>.:%0";
const LETTER: usize = 24;
const NEWLINE: usize = 25;
const BLANK: usize = 26;
/// It may start a line splice or a trigraph, which can hide anything.
const UNCLEAN: usize = 27;
/// A word that stops at it may yet go on, or be the prefix of a literal.
const UNUSUAL: usize = 28;
const CLASS_COUNT: usize = 32;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut index = 0;
    while index < PUNCTUATION.len() {
        classes[PUNCTUATION[index] as usize] = index as u8 + 1;
        index += 1;
    }
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => LETTER as u8,
            b'1'..=b'9' => classes[b'0' as usize],
            b'\n' | b'\r' => NEWLINE as u8,
            b' ' | b'\t' => BLANK as u8,
            b'\\' | b'?' => UNCLEAN as u8,
            b'$' | b'"' | b'\'' | 0x80.. => UNUSUAL as u8,
            _ => classes[byte],
        };
        byte += 1;
    }
    classes
};

/// By the classes of two bytes: the punctuator that they start, and its length, which is zero if there is none.
static PAIRS: [[(TokenKind, u8); CLASS_COUNT]; CLASS_COUNT] = {
    const NONE: (TokenKind, u8) = (TokenKind::Eof, 0);
    let mut pairs = [[NONE; CLASS_COUNT]; CLASS_COUNT];
    let mut index = 0;
    while index < PUNCTUATORS.len() {
        let kind = PUNCTUATORS[index];
        match *kind.punctuator().expect("it is a punctuator").as_bytes() {
            [only] => pairs[class_of(only)] = [(kind, 1); CLASS_COUNT],
            [first, second] => pairs[class_of(first)][class_of(second)] = (kind, 2),
            _ => panic!("it has at most two bytes"),
        }
        index += 1;
    }
    let mut index = 0;
    while index < OTHER_STARTS.len() {
        let [first, second] = *OTHER_STARTS[index];
        pairs[class_of(first)][class_of(second)] = NONE;
        index += 1;
    }
    pairs
};

#[inline(always)]
const fn class_of(byte: u8) -> usize {
    CLASSES[byte as usize] as usize % CLASS_COUNT
}

/// The part of a lexer that moves, apart from it so that it can stay in registers.
struct Cursor<'t> {
    text: &'t [u8],
    base: Loc,
    at: usize,
    flags: TokenFlags,
    in_directive: bool,
}

impl Cursor<'_> {
    /// Passes white space, and then a plain token if one comes.
    #[inline(always)]
    fn next(&mut self, names: &mut NameCache) -> Option<Token> {
        let text = self.text;
        loop {
            // Whether one space comes first is too hard to predict for a branch.
            let is_space = text[self.at] == b' ';
            self.at += usize::from(is_space);
            self.flags |= TokenFlags::from_bits_retain(u8::from(is_space) * TokenFlags::FOLLOWS_SPACE.bits());
            let start = self.at;
            let bytes: &[u8; 16] = text[start..].first_chunk().expect("the text is padded");
            let class = class_of(bytes[0]);
            if class == LETTER {
                let end = vector::skip_word(text, start);
                if class_of(text[end]) >= UNCLEAN {
                    return None;
                }
                let name = names.name(&text[start..], end - start);
                return Some(self.take(TokenKind::Identifier, end - start).with_name(name));
            }
            let (kind, len) = PAIRS[class][class_of(bytes[1])];
            if len != 0 {
                let is_clean = class_of(bytes[usize::from(len & 3)]) != UNCLEAN;
                return is_clean.then(|| self.take(kind, len.into()));
            }
            if class == NEWLINE && !self.in_directive {
                self.at = vector::skip_spaces(text, start + 1);
                self.flags = TokenFlags::STARTS_LINE;
                self.flags.set(TokenFlags::FOLLOWS_SPACE, self.at != start + 1);
            } else if class == BLANK {
                self.at = vector::skip_spaces(text, start + 1);
                self.flags |= TokenFlags::FOLLOWS_SPACE;
            } else {
                return (class == NEWLINE).then(|| self.take(TokenKind::Eof, 0));
            }
        }
    }

    #[inline(always)]
    fn take(&mut self, kind: TokenKind, len: usize) -> Token {
        let loc = self.base.offset(self.at as u32);
        self.at += len;
        let flags = std::mem::take(&mut self.flags);
        Token { kind, flags, len: len.min(u16::MAX.into()) as u16, loc, payload: 0 }
    }
}

impl Lexer {
    #[inline(always)]
    fn cursor(&self) -> Cursor<'_> {
        let Lexer { base, at, flags, in_directive, .. } = *self;
        Cursor { text: self.file.padded_text(), base, at, flags, in_directive }
    }

    #[inline(never)]
    pub fn next(&mut self, lexicon: &mut Lexicon) -> Token {
        self.next_inlined(lexicon)
    }

    #[inline(always)]
    pub fn next_inlined(&mut self, lexicon: &mut Lexicon) -> Token {
        let mut cursor = self.cursor();
        let token = cursor.next(&mut lexicon.names);
        (self.at, self.flags) = (cursor.at, cursor.flags);
        token.unwrap_or_else(|| self.any_token(lexicon))
    }

    /// Appends plain tokens, and gives the first other token or the first name that `is_macro`. `None` if `out` has
    /// come to `limit` before that.
    #[inline(always)]
    pub fn append_plain(
        &mut self,
        lexicon: &mut Lexicon,
        out: &mut Vec<Token>,
        limit: usize,
        is_macro: impl Fn(Name) -> bool,
    ) -> Option<Token> {
        debug_assert!(!self.in_directive);
        let mut cursor = Cursor { in_directive: false, ..self.cursor() };
        let mut macro_name = None;
        while out.len() < limit
            && let Some(token) = cursor.next(&mut lexicon.names)
        {
            if token.kind == TokenKind::Identifier && is_macro(token.name()) {
                macro_name = Some(token);
                break;
            }
            out.push(token);
        }
        (self.at, self.flags) = (cursor.at, cursor.flags);
        macro_name.or_else(|| (out.len() < limit).then(|| self.any_token(lexicon)))
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;
    use std::sync::Arc;

    use ctyck_diagnostics::{Control, Diagnostics};
    use ctyck_source::SourceFile;
    use ctyck_target::Dialect;

    use super::*;

    #[test]
    fn the_tables_give_the_tokens_that_the_general_lexer_gives() {
        let pieces = Vec::from_iter(b"()[]{},;~*=-+&|!<>.:%^#/ \t\n\r7a$\"?".chunks(1).chain([&b"\\\n"[..], b"??/\n"]));
        let diagnostics = Rc::new(Diagnostics::new(Rc::default(), Control::default()));
        let mut lexicon = Lexicon::new(Dialect { trigraphs: true, ..Dialect::default() }, diagnostics);
        lexicon.is_quiet = true;
        for number in 0..pieces.len().pow(3) {
            let [a, b, c] = [0, 1, 2].map(|place| pieces[number / pieces.len().pow(place) % pieces.len()]);
            let text = [a, b, c, b"="].concat();
            let mut quick = Lexer::new(Arc::new(SourceFile::new(text.clone())), Loc::from_raw(1));
            let mut general = quick.clone();
            for _ in 0..4 {
                assert_eq!(quick.next(&mut lexicon), general.any_token(&mut lexicon), "{}", text.escape_ascii());
            }
        }
    }
}
