//! Refusing, by its tokens alone, code that lang-c would overflow the stack on or take exponential time over.

use std::collections::HashSet;

use ctyck_source::{Keyword, Loc, Token, TokenKind};

use crate::grammar::{NESTING_LIMIT, is_qualifier, is_type_keyword};
use crate::keywords::Keywords;

#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// lang-c keeps a copy of the operand at each level.
    brackets: usize,
    /// Brackets that hold a type, which lang-c reads two or three times at each level.
    types: usize,
}

pub(super) const FOR_LANG_C: Limits = Limits { brackets: 256, types: 10 };
pub(super) const FOR_THE_CHECKER: Limits = Limits { brackets: usize::MAX, types: usize::MAX };

/// What is known within one bracket. In lang-c's tree chains nest too, so each link is counted as a level.
#[derive(Clone, Copy, Default)]
struct Level {
    outer_links: u32,
    statement_links: u32,
    operator_links: u32,
    open_questions: u32,
    open_dos: u32,
    types: usize,
    is_in_typedef: bool,
}

/// The first token past a limit, and the words for that limit.
pub(super) fn first_excess(tokens: &[Token], keywords: &Keywords, limits: Limits) -> Option<(Loc, String)> {
    use TokenKind::*;
    let mut level = Level::default();
    let mut outer = Vec::<Level>::new();
    let mut typedefs = HashSet::new();
    for (index, pair) in tokens.windows(2).enumerate() {
        let token = pair[0];
        let next = pair[1];
        let mut ends_statement = token.kind == Semicolon;
        match (token.kind, keywords.of(token)) {
            (LeftParen | LeftBracket | LeftBrace, _) => {
                level.operator_links += u32::from(token.kind != LeftBrace);
                let starts_type = match keywords.of(next) {
                    Some(keyword) => is_type_keyword(keyword) || is_qualifier(keyword) || keyword == Keyword::Register,
                    None => next.kind == Identifier && typedefs.contains(&next.name()),
                };
                let is_tag_keyword = |&it: &Token| matches!(keywords.of(it), Some(Keyword::Struct | Keyword::Union));
                let before = &tokens[index.saturating_sub(2)..index];
                let follows_typeof = before.last().is_some_and(|&it| keywords.of(it) == Some(Keyword::Typeof));
                let holds_type = match token.kind {
                    LeftBrace => before.iter().any(is_tag_keyword),
                    _ => starts_type || follows_typeof,
                };
                outer.push(level);
                level = Level {
                    outer_links: level.outer_links + level.statement_links + level.operator_links + 1,
                    types: level.types + usize::from(holds_type),
                    is_in_typedef: level.is_in_typedef && next.kind == Star,
                    ..Level::default()
                };
            }
            (RightParen | RightBracket | RightBrace, _) => {
                level = outer.pop().unwrap_or_default();
                ends_statement = token.kind == RightBrace && next.kind == Identifier;
            }
            (Semicolon, _) => level.is_in_typedef = false,
            (Comma, _) if level.open_questions == 0 => level.operator_links = 0,
            (Question, _) => {
                level.open_questions += 1;
                level.operator_links += 1;
            }
            (Colon, _) if level.open_questions > 0 => level.open_questions -= 1,
            (Colon, _) | (_, Some(Keyword::If | Keyword::For | Keyword::Switch)) => level.statement_links += 1,
            (_, Some(Keyword::Do)) => {
                level.open_dos += 1;
                level.statement_links += 1;
            }
            (_, Some(Keyword::While)) => {
                level.open_dos = level.open_dos.saturating_sub(1);
                level.statement_links += 1;
            }
            (_, Some(Keyword::Typedef)) => level.is_in_typedef = true,
            (_, Some(Keyword::Sizeof | Keyword::Extension)) => level.operator_links += 1,
            (Identifier, None) if level.is_in_typedef => _ = typedefs.insert(token.name()),
            (kind, _) => level.operator_links += u32::from(kind.punctuator().is_some() && kind != Comma),
        }
        if ends_statement {
            level.operator_links = 0;
            level.open_questions = 0;
            if keywords.of(next) != Some(Keyword::Else) && level.open_dos == 0 {
                level.statement_links = 0;
            }
        }
        let limit = if level.outer_links + level.statement_links + level.operator_links > NESTING_LIMIT {
            format!("{NESTING_LIMIT} operators and statements in one chain")
        } else if outer.len() > limits.brackets {
            format!("{} nested brackets", limits.brackets)
        } else if level.types > limits.types {
            format!("{} nested types", limits.types)
        } else {
            continue;
        };
        return Some((token.loc, limit));
    }
    None
}
