//! The tokens of the text that lang-c parses, found by their offsets in it.

use std::fmt::Write;

use ::lang_c::span::Node;
use ctyck_source::{LayoutPragmas, Loc, SourceMap, Token, TokenKind, TokenSource};
use ctyck_target::Target;

use crate::ast::{PREDECLARED_TYPEDEFS, Predeclared};

#[derive(Default)]
pub(super) struct Text {
    /// Ends with `Eof`, and holds no pragma.
    pub tokens: Vec<Token>,
    offsets: Vec<usize>,
    /// Each `#pragma pack`: the index of the token after it, and its value.
    packs: Vec<(usize, LayoutPragmas)>,
}

impl Text {
    fn collect(source: &mut dyn TokenSource) -> Text {
        let mut text = Text::default();
        let mut batch = Vec::new();
        while text.tokens.last().is_none_or(|last| last.kind != TokenKind::Eof) {
            source.fill(&mut batch);
            for token in batch.drain(..) {
                match token.kind {
                    TokenKind::PragmaPack => text.packs.push((text.tokens.len(), token.layout_pragmas())),
                    TokenKind::PragmaLoop | TokenKind::PragmaOpenMp => {}
                    _ => text.tokens.push(token),
                }
            }
        }
        text
    }

    /// For tokens that were read from the text itself.
    pub fn read(source: &mut dyn TokenSource, sources: &SourceMap) -> Text {
        let mut text = Text::collect(source);
        let first = text.tokens[0].loc;
        let base = sources.position(first).map_or(0, |position| first.raw() - position.offset);
        let offset = |token: &Token| match token.kind {
            TokenKind::Eof => usize::MAX,
            _ => sources.used_at(token.loc).raw().saturating_sub(base) as usize,
        };
        text.offsets = text.tokens.iter().map(offset).collect();
        text
    }

    /// Also gives the text for lang-c, and how many declarations stand in it before the first token.
    pub fn write(source: &mut dyn TokenSource, target: &Target) -> (Text, String, usize) {
        let mut text = Text::collect(source);
        let mut written = String::new();
        let mut prelude = 0;
        for (name, which) in PREDECLARED_TYPEDEFS {
            if which.exists_on(target) && *which != Predeclared::VaList {
                written.push_str(&format!("typedef int {name};"));
                prelude += 1;
            }
        }
        let mut previous = TokenKind::Eof;
        for &token in &text.tokens {
            // lang-c wants the double parentheses of an attribute to touch.
            if token.kind != previous || !matches!(previous, TokenKind::LeftParen | TokenKind::RightParen) {
                written.push(' ');
            }
            previous = token.kind;
            text.offsets.push(written.len());
            match (token.kind, token.kind.punctuator()) {
                (_, Some(punctuator)) => written.push_str(punctuator),
                (TokenKind::Eof, _) => {}
                (TokenKind::Identifier, _) => written.push_str(token.name().as_str()),
                _ => write_escaped(token.spelling().as_bytes(), &mut written),
            }
        }
        (text, written, prelude)
    }

    /// Of the first token that starts at `offset` or after it.
    pub fn index(&self, offset: usize) -> usize {
        self.offsets.partition_point(|&start| start < offset)
    }

    pub fn token(&self, index: usize) -> Token {
        self.tokens[index.min(self.tokens.len() - 1)]
    }

    /// The first token that starts at `offset` or after it.
    pub fn from(&self, offset: usize) -> Token {
        self.token(self.index(offset))
    }

    /// The last token that starts at `offset` or before it.
    pub fn around(&self, offset: usize) -> Token {
        self.token(self.index(offset.saturating_add(1)).saturating_sub(1))
    }

    /// The location of a node's first token.
    pub fn start<T>(&self, node: &Node<T>) -> Loc {
        self.from(node.span.start).loc
    }

    /// The index of a node's last token.
    pub fn last_index<T>(&self, node: &Node<T>) -> usize {
        self.index(node.span.end).saturating_sub(1)
    }

    pub fn last<T>(&self, node: &Node<T>) -> Loc {
        self.token(self.last_index(node)).loc
    }

    /// The token that follows a node.
    pub fn after<T>(&self, node: &Node<T>) -> Token {
        self.from(node.span.end)
    }

    /// An offset past the start of the token that follows a node.
    pub fn end_of_next<T>(&self, node: &Node<T>) -> usize {
        self.offsets.get(self.index(node.span.end)).map_or(usize::MAX, |start| start.saturating_add(1))
    }

    /// The first token of a kind among the few that a node starts with.
    pub fn first_of<T>(&self, kind: TokenKind, node: &Node<T>) -> Loc {
        let first = self.index(node.span.start);
        let mut tokens = (first..first + 3).map(|index| self.token(index));
        tokens.find(|token| token.kind == kind).unwrap_or(self.token(first)).loc
    }

    pub fn pack_at(&self, index: usize) -> LayoutPragmas {
        self.packs[..self.packs.partition_point(|&(from, _)| from <= index)]
            .last()
            .map(|&(_, pragmas)| pragmas)
            .unwrap_or_default()
    }
}

/// lang-c reads only UTF-8, so other bytes become octal escapes.
fn write_escaped(bytes: &[u8], to: &mut String) {
    for chunk in bytes.utf8_chunks() {
        to.push_str(chunk.valid());
        for byte in chunk.invalid() {
            let _always_succeeds = write!(to, "\\{byte:03o}");
        }
    }
}
