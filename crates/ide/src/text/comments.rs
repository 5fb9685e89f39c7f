//! The comment that belongs to a declaration.

use ctyck_source::SourceFile;

use super::lexer::{Lexeme, LexemeKind, lexemes};

const MAX_LINES: usize = 40;

/// The comment at the end of the line of the name at an offset, or else those just above its declaration.
pub(crate) fn documentation(file: &SourceFile, name: usize) -> Option<String> {
    let text = file.text();
    let line_end = file.line_range(file.line_of(name as u32)).end;
    let on_line = Vec::from_iter(lexemes(text, name).take_while(|lexeme| lexeme.start < line_end));
    let comments = match on_line[..] {
        // One after an opening brace, or between parameters, speaks of what is inside.
        [.., last_code, comment] if is_comment(&comment) && !last_code.is("{") && is_balanced(&on_line) => {
            vec![comment]
        }
        _ => comments_above(file, name),
    };
    let lines = Vec::from_iter(comments.iter().flat_map(without_markers).take(MAX_LINES));
    let joined = lines.join("\n");
    Some(joined.trim().to_owned()).filter(|words| !words.is_empty())
}

fn is_comment(lexeme: &Lexeme) -> bool {
    lexeme.kind == LexemeKind::Comment
}

fn is_balanced(line: &[Lexeme]) -> bool {
    line.iter().filter(|lexeme| lexeme.is("(")).count() <= line.iter().filter(|lexeme| lexeme.is(")")).count()
}

fn comments_above(file: &SourceFile, name: usize) -> Vec<Lexeme<'_>> {
    let line_of = |offset: usize| file.line_of(offset as u32);
    let mut before = Vec::from_iter(lexemes(&file.text()[..name], 0));
    let name_line = line_of(name);
    let own_directive = before.last().filter(|last| line_of(last.start) == name_line).and_then(|last| last.directive);

    // Back over the specifiers, which may have lines of their own.
    let is_specifier = |lexeme: &mut Lexeme| {
        let ends_something = matches!(lexeme.text, b";" | b"{" | b"}" | b",");
        !is_comment(lexeme) && !ends_something && lexeme.directive == own_directive
    };
    let mut first_line = name_line;
    while let Some(specifier) = before.pop_if(is_specifier) {
        first_line = line_of(specifier.start);
    }

    let mut comments = Vec::new();
    while let Some(comment) = before.pop_if(|last| is_comment(last) && line_of(last.end()) + 1 >= first_line) {
        first_line = line_of(comment.start);
        let trails_code = before.last().is_some_and(|last| !is_comment(last) && line_of(last.end()) == first_line);
        if trails_code {
            break;
        }
        comments.push(comment);
    }
    comments.reverse();
    comments
}

fn without_markers(comment: &Lexeme) -> Vec<String> {
    let text = String::from_utf8_lossy(&comment.text[2..]);
    let inside = text.strip_suffix("*/").unwrap_or(&text).trim_start_matches(['/', '!', '<']);
    let is_rule = |line: &str| line.len() > 2 && line.chars().all(|c| matches!(c, '-' | '='));
    let lines = inside.lines().map(|line| line.trim().trim_start_matches('*').trim_start());
    lines.filter(|line| !is_rule(line)).map(String::from).collect()
}
