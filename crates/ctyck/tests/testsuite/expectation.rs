//! Reads what the comments of a C file expect.

use crate::source::{Line, Source};

#[derive(Clone)]
pub struct Expectation<'s> {
    pub source: &'s Source,
    pub line: &'s Line,
    pub comment: String,
    pub expected: Expected,
}

#[derive(Clone)]
pub enum Expected {
    Message { kind: &'static str, column: Option<usize>, words: String },
    FixIt { edited_file: Vec<u8>, is_certain: bool },
}

pub fn read(source: &Source) -> Result<Vec<Expectation<'_>>, String> {
    let mut all = Vec::new();
    let mut line = &source.lines[0];
    for written in &source.lines {
        let continues = source.text[written.range.clone()].trim_ascii_start().starts_with(b"// ^ ");
        if !continues {
            line = written;
        }
        for comment in source.comments(written) {
            let comment = comment.trim_start_matches("^ ").to_owned();
            let Some((kind, rest)) = split_kind(&comment) else { continue };
            let Some((expected, count)) = parse(kind, rest, source, line) else {
                let path = source.path.display();
                return Err(format!(
                    "{path}:{}: malformed, or quotes no code of its line: {comment}",
                    line.physical_number
                ));
            };
            all.extend(std::iter::repeat_n(Expectation { source, line, comment, expected }, count));
        }
    }
    Ok(all)
}

/// `None` for an ordinary comment.
fn split_kind(comment: &str) -> Option<(&'static str, &str)> {
    let kind = ["error", "warning", "note", "fix", "guess"].into_iter().find(|kind| comment.starts_with(kind))?;
    let rest = &comment[kind.len()..];
    let is_expectation = [":", " (", " at `", " after `"].iter().any(|start| rest.starts_with(start));
    is_expectation.then_some((kind, rest))
}

/// What is expected, and how many times.
fn parse(kind: &'static str, mut rest: &str, source: &Source, line: &Line) -> Option<(Expected, usize)> {
    let mut column = None;
    if let Some(quotation) = rest.strip_prefix(" at `") {
        let (quoted, after) = quotation.split_once('`')?;
        column = Some(source.find(line, quoted)?.start - line.range.start + 1);
        rest = after;
    } else if let Some(quotation) = rest.strip_prefix(" after `") {
        let (quoted, after) = quotation.split_once('`')?;
        column = Some(source.find(line, quoted)?.end - line.range.start + 1);
        rest = after;
    }
    let mut count = 1;
    if let Some(repetition) = rest.strip_prefix(" (") {
        let (number, after) = repetition.split_once(" times)")?;
        count = number.parse().ok()?;
        rest = after;
    }
    let words = rest.strip_prefix(':')?.trim();
    if kind != "fix" && kind != "guess" {
        return Some((Expected::Message { kind, column, words: words.to_owned() }, count));
    }
    let words = words.replace("\\n", "\n");
    let (old, new) = words.strip_prefix('`')?.strip_suffix('`')?.split_once("` -> `")?;
    Some((
        Expected::FixIt { edited_file: source.edited(source.find(line, old)?, new), is_certain: kind == "fix" },
        count,
    ))
}
