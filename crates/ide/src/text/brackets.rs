//! Brackets, and the lists in them.

use std::ops::Range;

use super::lexer::{Lexeme, code};

/// No list of parameters or arguments is read past so many lexemes.
const MAX_LIST_LEN: usize = 4096;

/// A bracket that is still open at the end of a text. The fields are indices of lexemes.
pub(crate) struct OpenBracket {
    pub opener: usize,
    /// The opener, or the last comma at its level.
    pub last_separator: usize,
    pub comma_count: usize,
}

/// Outermost first. Both branches of an `#if` may open a bracket that is closed once, so a `;` or a `}` closes whatever
/// it cannot stand in.
pub(crate) fn open_brackets(lexemes: &[Lexeme]) -> Vec<OpenBracket> {
    let mut open = Vec::<OpenBracket>::new();
    let is_brace = |bracket: &OpenBracket| lexemes[bracket.opener].is("{");
    let is_of_for = |bracket: &OpenBracket| lexemes[..bracket.opener].last().is_some_and(|before| before.is("for"));
    for (index, lexeme) in lexemes.iter().enumerate() {
        match lexeme.text {
            b"(" | b"[" | b"{" => open.push(OpenBracket { opener: index, last_separator: index, comma_count: 0 }),
            b")" | b"]" => {
                open.pop_if(|bracket| !is_brace(bracket));
            }
            b"}" => open.truncate(open.iter().rposition(is_brace).unwrap_or(0)),
            b";" => {
                let holder = open.iter().rposition(|bracket| is_brace(bracket) || is_of_for(bracket));
                open.truncate(holder.map_or(0, |at| at + 1));
            }
            b"," => {
                if let Some(bracket) = open.last_mut() {
                    bracket.last_separator = index;
                    bracket.comma_count += 1;
                }
            }
            _ => {}
        }
    }
    open
}

/// For each brace outside directives, the index of the one that it pairs with.
pub(crate) fn partners(lexemes: &[Lexeme]) -> Vec<Option<usize>> {
    let mut partners = vec![None; lexemes.len()];
    let mut open = Vec::new();
    for (index, lexeme) in lexemes.iter().enumerate().filter(|(_, lexeme)| lexeme.directive.is_none()) {
        if lexeme.is("{") {
            open.push(index);
        } else if lexeme.is("}")
            && let Some(opener) = open.pop()
        {
            partners[opener] = Some(index);
            partners[index] = Some(opener);
        }
    }
    partners
}

/// The items of the list in parentheses after the name at an offset, and the offset after the list. The name may have
/// parentheses of its own, as in `(*name)(int)`.
pub(crate) fn arguments(text: &[u8], name: usize) -> Option<(Vec<Range<usize>>, usize)> {
    let mut rest = code(text, name).skip(1).take(MAX_LIST_LEN).skip_while(|lexeme| lexeme.is(")"));
    rest.next().filter(|lexeme| lexeme.is("("))?;
    let mut items = Vec::new();
    let mut item: Option<Range<usize>> = None;
    let mut depth = 0;
    for lexeme in rest {
        match lexeme.text {
            b")" if depth == 0 => {
                items.extend(item);
                return Some((items, lexeme.end()));
            }
            b"," if depth == 0 => {
                items.push(item.take().unwrap_or(lexeme.start..lexeme.start));
                continue;
            }
            b"(" | b"[" | b"{" => depth += 1,
            b")" | b"]" | b"}" => depth -= 1,
            _ => {}
        }
        item.get_or_insert(lexeme.start..lexeme.start).end = lexeme.end();
    }
    None
}

/// The parameters after the name at an offset, each on one line and without comments.
pub(crate) fn written_parameters(text: &[u8], name: usize) -> Option<Vec<String>> {
    let on_one_line = |range: Range<usize>| {
        let mut line = String::new();
        let mut end = range.start;
        for lexeme in code(&text[..range.end], range.start) {
            if lexeme.start > end {
                line.push(' ');
            }
            line += &String::from_utf8_lossy(lexeme.text);
            end = lexeme.end();
        }
        line
    };
    Some(arguments(text, name)?.0.into_iter().map(on_one_line).collect())
}
