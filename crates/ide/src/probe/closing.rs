//! Finishes a text that breaks off at the cursor, so that it parses with no repair.
//!
//! It follows the tokens after preprocessing, since macros open and close brackets too.

use ctyck_source::{Keyword, Loc, Spelling, Token, TokenKind};

#[derive(Clone, Copy, PartialEq, Eq, Default)]
enum Construct {
    /// The file, or a compound statement.
    #[default]
    Block,
    Members,
    Enumerators,
    Initializer,
    Subscript,
    /// Parentheses after a name or other parentheses: those of a call or a declarator.
    List,
    /// Those of a cast, a compound literal or a subexpression.
    Group,
    /// Those of `if`, `while` or `switch`.
    Condition,
    For,
}

#[derive(Default)]
struct Frame {
    construct: Construct,
    /// How many `?` wait for their `:`.
    open_conditionals: u32,
    /// How many `do` wait for their `while`.
    open_loops: u32,
    semicolons: u32,
    is_in_case: bool,
    /// The item so far is a designator, with no `=`.
    is_in_designator: bool,
}

#[derive(Default)]
pub(super) struct Closer {
    file: Frame,
    open: Vec<Frame>,
    /// The last token, and the one before it.
    recent: [Option<Token>; 2],
    /// What the last token has closed.
    just_closed: Option<Construct>,
}

fn keyword(token: Option<Token>) -> Option<Keyword> {
    token.filter(|token| token.kind == TokenKind::Identifier)?.name().keyword()
}

impl Closer {
    pub fn follow(&mut self, token: Token) {
        let last = self.recent[0].map(|last| last.kind);
        let starts_item = matches!(last, Some(TokenKind::LeftBrace | TokenKind::Comma));
        let ends_statement = matches!(last, Some(TokenKind::RightBrace | TokenKind::Semicolon));
        let mut closed = None;
        let frame = self.open.last_mut().unwrap_or(&mut self.file);
        match token.kind {
            TokenKind::Dot | TokenKind::LeftBracket if starts_item => frame.is_in_designator = true,
            TokenKind::Equal | TokenKind::Comma => frame.is_in_designator = false,
            TokenKind::Question => frame.open_conditionals += 1,
            TokenKind::Colon if frame.open_conditionals > 0 => frame.open_conditionals -= 1,
            TokenKind::Colon => frame.is_in_case = false,
            TokenKind::Semicolon => frame.semicolons += 1,
            TokenKind::RightParen | TokenKind::RightBracket => closed = self.open.pop_if(|frame| !frame.has_braces()),
            // A bracket that was left open in an earlier statement ends with its block.
            TokenKind::RightBrace => closed = std::iter::from_fn(|| self.open.pop()).find(Frame::has_braces),
            TokenKind::Identifier => match token.name().keyword() {
                Some(Keyword::Case) => frame.is_in_case = true,
                Some(Keyword::Do) => frame.open_loops += 1,
                Some(Keyword::While) if ends_statement => frame.open_loops = frame.open_loops.saturating_sub(1),
                _ => {}
            },
            _ => {}
        }
        if token.kind == TokenKind::Semicolon {
            while self.open.pop_if(|frame| !frame.has_braces() && frame.construct != Construct::For).is_some() {}
        }
        if let Some(construct) = self.opened_by(token.kind) {
            self.open.push(Frame { construct, ..Frame::default() });
        }
        self.just_closed = closed.map(|frame| frame.construct);
        self.recent = [Some(token), self.recent[0]];
    }

    fn opened_by(&self, kind: TokenKind) -> Option<Construct> {
        let [last, before_last] = self.recent;
        let last_kind = last.map(|last| last.kind);
        Some(match kind {
            TokenKind::LeftBracket => Construct::Subscript,
            TokenKind::LeftParen => match (keyword(last), last_kind) {
                (Some(Keyword::For), _) => Construct::For,
                (Some(Keyword::If | Keyword::While | Keyword::Switch), _) => Construct::Condition,
                (Some(Keyword::Attribute | Keyword::AttributeShort), _) => Construct::List,
                (None, Some(TokenKind::Identifier | TokenKind::RightParen)) => Construct::List,
                _ => Construct::Group,
            },
            TokenKind::LeftBrace => {
                let is_in_initializer = self.open.last().is_some_and(|frame| frame.construct == Construct::Initializer);
                let is_literal = self.just_closed == Some(Construct::Group) && !self.open.is_empty();
                let follows_name = last_kind == Some(TokenKind::Identifier) && keyword(last).is_none();
                match keyword(if follows_name { before_last } else { last }) {
                    Some(Keyword::Struct | Keyword::Union) => Construct::Members,
                    Some(Keyword::Enum) => Construct::Enumerators,
                    _ if is_in_initializer || is_literal || last_kind == Some(TokenKind::Equal) => {
                        Construct::Initializer
                    }
                    _ => Construct::Block,
                }
            }
            _ => return None,
        })
    }

    /// Appends the tokens that close all that is open, and then the end of the unit. They all stand at `loc`.
    pub fn close(&mut self, loc: Loc, tokens: &mut Vec<Token>) {
        use TokenKind::{Colon, Equal, LeftParen, RightBrace, RightBracket, RightParen, Semicolon};
        let plain = |kind| Token::new(kind, loc);
        let zero = Token::new(TokenKind::Number, loc).with_spelling(Spelling::new(b"0"));
        let keyword_while = Token::new(TokenKind::Identifier, loc).with_name(Keyword::While.name());

        let is_after_statement = self.recent[0].is_none_or(|last| last.kind == Semicolon);
        let mut needs_semicolon = !is_after_statement && self.just_closed != Some(Construct::Block);
        let file = std::mem::take(&mut self.file);
        let frames = self.open.drain(..).rev().map(|frame| (frame, true)).chain([(file, false)]);
        for (frame, has_brackets) in frames {
            for _ in 0..frame.open_conditionals {
                tokens.extend([plain(Colon), zero]);
            }
            match frame.construct {
                Construct::Block | Construct::Members => {
                    tokens.extend(frame.is_in_case.then(|| plain(Colon)));
                    tokens.extend(needs_semicolon.then(|| plain(Semicolon)));
                    for _ in 0..frame.open_loops {
                        tokens.extend([keyword_while, plain(LeftParen), zero, plain(RightParen), plain(Semicolon)]);
                    }
                    tokens.extend(has_brackets.then(|| plain(RightBrace)));
                }
                Construct::Initializer if frame.is_in_designator => {
                    tokens.extend([plain(Equal), zero, plain(RightBrace)])
                }
                Construct::Initializer | Construct::Enumerators => tokens.push(plain(RightBrace)),
                Construct::Subscript => tokens.push(plain(RightBracket)),
                Construct::List | Construct::Group | Construct::Condition => tokens.push(plain(RightParen)),
                Construct::For => {
                    tokens.extend((frame.semicolons..2).map(|_| plain(Semicolon)));
                    tokens.push(plain(RightParen));
                }
            }
            needs_semicolon = frame.construct != Construct::Block;
        }
        tokens.push(plain(TokenKind::Eof));
    }
}

impl Frame {
    fn has_braces(&self) -> bool {
        matches!(
            self.construct,
            Construct::Block | Construct::Members | Construct::Enumerators | Construct::Initializer
        )
    }
}
