//! As much of the shell's syntax as the recipes of makefiles use.

use std::iter::Peekable;
use std::str::Chars;

use rustc_hash::FxHashMap;

#[derive(Clone, Default)]
pub(super) struct Word {
    pub text: String,
    /// The commands whose output would be a part of it.
    pub unknown: Vec<String>,
}

pub(super) enum Step {
    /// Without its redirections and leading assignments.
    Command(Vec<Word>),
    EnterSubshell,
    LeaveSubshell,
}

pub(super) fn steps(line: &str) -> Vec<Step> {
    let mut lexer = Lexer { rest: line.chars().peekable(), variables: FxHashMap::default() };
    let mut steps = Vec::new();
    let mut words = Vec::new();
    while let Some(&next) = lexer.rest.peek() {
        if !is_operator(next) && !next.is_whitespace() && next != '#' {
            let word = lexer.word();
            let names_descriptor = lexer.rest.peek() == Some(&'>') && word.text.len() == 1;
            match word.text.split_once('=') {
                _ if names_descriptor => {}
                Some((name, value)) if words.is_empty() && name.chars().all(is_in_name) => {
                    lexer.variables.insert(name.to_owned(), value.to_owned());
                }
                _ => words.push(word),
            }
            continue;
        }
        lexer.rest.next();
        match next {
            '#' => break,
            '<' | '>' => {
                while lexer.rest.next_if(|&c| matches!(c, '<' | '>' | '&') || c.is_whitespace()).is_some() {}
                lexer.word();
            }
            _ if next.is_whitespace() => {}
            _ => {
                steps.push(Step::Command(std::mem::take(&mut words)));
                match next {
                    '(' => steps.push(Step::EnterSubshell),
                    ')' => steps.push(Step::LeaveSubshell),
                    _ => {}
                }
            }
        }
    }
    steps.push(Step::Command(words));
    steps
}

fn is_operator(c: char) -> bool {
    matches!(c, ';' | '&' | '|' | '(' | ')' | '<' | '>')
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

struct Lexer<'l> {
    rest: Peekable<Chars<'l>>,
    /// Those that the line itself has set.
    variables: FxHashMap<String, String>,
}

impl Lexer<'_> {
    /// A variable that is used again and again must not make a word grow past all bounds.
    const MAX_WORD_BYTES: usize = 1 << 16;

    fn word(&mut self) -> Word {
        let mut word = Word::default();
        let mut is_quoted = false;
        while let Some(c) = self.rest.next_if(|&c| is_quoted || !is_operator(c) && !c.is_whitespace()) {
            match c {
                '"' => is_quoted = !is_quoted,
                '\'' if !is_quoted => word.text += &self.up_to('\''),
                // It may as well be a part of a path, which is never followed by a quote.
                '\\' if cfg!(windows) => word.text.extend(self.rest.next_if_eq(&'"').or(Some('\\'))),
                '\\' => word.text.extend(self.rest.next_if(|c| !is_quoted || "$`\"\\".contains(*c)).or(Some('\\'))),
                '`' => word.add_output_of(self.up_to('`')),
                '$' if self.rest.next_if_eq(&'(').is_some() => word.add_output_of(self.up_to_closing_paren()),
                '$' => {
                    let value = self.variable();
                    if word.text.len() + value.len() <= Self::MAX_WORD_BYTES {
                        word.text += &value;
                    }
                }
                _ => word.text.push(c),
            }
        }
        word
    }

    fn up_to(&mut self, end: char) -> String {
        self.rest.by_ref().take_while(|&c| c != end).collect()
    }

    fn up_to_closing_paren(&mut self) -> String {
        let mut depth = 1;
        let is_inside = |&c: &char| {
            match c {
                '(' => depth += 1,
                ')' => depth -= 1,
                _ => {}
            }
            depth > 0
        };
        self.rest.by_ref().take_while(is_inside).collect()
    }

    /// After its `$`. One that the line has not set stays as it is written.
    fn variable(&mut self) -> String {
        let is_braced = self.rest.next_if_eq(&'{').is_some();
        let name = if is_braced {
            self.up_to('}')
        } else {
            std::iter::from_fn(|| self.rest.next_if(|&c| is_in_name(c))).collect()
        };
        self.variables.get(&name).cloned().unwrap_or_else(|| format!("${name}"))
    }
}

impl Word {
    fn add_output_of(&mut self, command: String) {
        // Automake's way to put the source folder before a file: `test -f 'a.c' || echo './'`
        match command.strip_prefix("test -f ").and_then(|rest| rest.split_once(" || echo ")) {
            Some((_, folder)) => self.text += folder.trim().trim_matches('\''),
            None if command.trim() == "pwd" => self.text.push('.'),
            None => self.unknown.push(command),
        }
    }
}
