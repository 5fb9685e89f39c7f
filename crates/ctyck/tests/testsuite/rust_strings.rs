//! Finds the string literals of a Rust file, and how each is used. It walks tokens, since most stand in macro calls.

use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

pub struct RustString {
    pub line: usize,
    pub text: String,
    pub role: Role,
    /// The name of the rule that a message is reported under, if its macro call names one.
    pub rule: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The format string of a finding or a note.
    Message,
    /// In an item under `#[cfg(test)]`.
    Test,
    /// Never shown to a user: the text of a panic, or what is searched for in other text.
    Internal,
    /// The whole value of a branch of an `if` or a `match`.
    Choice,
    Other,
}

const REPORTING_MACROS: [&str; 4] = ["error", "permerror", "pedwarn", "warning"];
const PANICKING: [&str; 4] = ["expect", "panic", "set_hook", "unreachable"];
const SEARCHING: [&str; 11] = [
    "contains",
    "ends_with",
    "find",
    "matches",
    "rfind",
    "rsplit_once",
    "split",
    "split_once",
    "starts_with",
    "strip_prefix",
    "strip_suffix",
];

pub fn read(path: &Path) -> Vec<RustString> {
    let tokens = std::fs::read_to_string(path).unwrap().parse().unwrap();
    let mut strings = Vec::new();
    walk(tokens, Delimiter::None, &[], Role::Other, &mut strings);
    strings
}

/// `callees` names the functions and macros whose brackets hold the tokens, innermost last.
fn walk(tokens: TokenStream, delimiter: Delimiter, callees: &[&str], outer_role: Role, strings: &mut Vec<RustString>) {
    let tokens = Vec::from_iter(tokens);
    let mut role = outer_role;
    for (index, token) in tokens.iter().enumerate() {
        let before = &tokens[..index];
        match token {
            TokenTree::Group(group) if is_attribute(before) => {
                let is_test_item = group.stream().to_string().replace(' ', "") == "cfg(test)";
                if is_test_item {
                    role = Role::Test;
                }
            }
            TokenTree::Group(group) => {
                let callee = callee(before);
                let inner_role = if role == Role::Other && takes_internal(&callee) { Role::Internal } else { role };
                walk(group.stream(), group.delimiter(), &[callees, &[&callee]].concat(), inner_role, strings);
                if group.delimiter() == Delimiter::Brace {
                    role = outer_role;
                }
            }
            TokenTree::Literal(literal) => {
                let syn::Lit::Str(string) = syn::Lit::new(literal.clone()) else { continue };
                let role = match role {
                    Role::Other if is_message(callees, before) => Role::Message,
                    Role::Other if is_choice(before, tokens.get(index + 1), delimiter) => Role::Choice,
                    _ => role,
                };
                let rule = if role == Role::Message { rule_name(before) } else { None };
                strings.push(RustString { line: literal.span().start().line, text: string.value(), role, rule });
            }
            _ if is_punct(token, ';') => role = outer_role,
            _ => {}
        }
    }
}

fn is_message(callees: &[&str], before: &[TokenTree]) -> bool {
    match callees {
        [.., "note", "format_args"] => before.is_empty(),
        [.., name] if REPORTING_MACROS.contains(name) => {
            let commas = before.iter().filter(|token| is_punct(token, ',')).count();
            commas == 3 && before.last().is_some_and(|token| is_punct(token, ','))
        }
        _ => false,
    }
}

/// The second argument of a reporting macro: `UNKNOWN_TYPE` is the rule `unknown-type`.
fn rule_name(arguments: &[TokenTree]) -> Option<String> {
    let [TokenTree::Ident(rule)] = arguments.split(|token| is_punct(token, ',')).nth(1)? else { return None };
    Some(rule.to_string().to_lowercase().replace('_', "-").replace("cxx", "c++"))
}

fn is_choice(before: &[TokenTree], next: Option<&TokenTree>, delimiter: Delimiter) -> bool {
    match before {
        [] => delimiter == Delimiter::Brace && next.is_none(),
        [.., first, second] => is_punct(first, '=') && is_punct(second, '>'),
        _ => false,
    }
}

fn takes_internal(callee: &str) -> bool {
    let is_assertion = callee.trim_start_matches("debug_").starts_with("assert");
    is_assertion || PANICKING.contains(&callee) || SEARCHING.contains(&callee)
}

fn callee(before: &[TokenTree]) -> String {
    match before {
        [.., TokenTree::Ident(name)] => name.to_string(),
        [.., TokenTree::Ident(name), bang] if is_punct(bang, '!') => name.to_string(),
        _ => String::new(),
    }
}

/// Doc comments are attributes too.
fn is_attribute(before: &[TokenTree]) -> bool {
    match before {
        [.., hash, bang] if is_punct(bang, '!') => is_punct(hash, '#'),
        [.., hash] => is_punct(hash, '#'),
        [] => false,
    }
}

fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}
