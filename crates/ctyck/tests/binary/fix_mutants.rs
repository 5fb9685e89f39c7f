//! After `--fix`, a file with one typo is either untouched or its original again, token for token.
//!
//! `CTYCK_MUTANTS` sets how many are made, `CTYCK_DATABASE` lists compile databases to take the files from, and
//! `CTYCK_BINARY` names another build to run.

use std::ops::Range;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use serde::Deserialize;

use crate::sandbox::{CTYCK, Run, Sandbox};

#[derive(Deserialize)]
struct Original {
    directory: PathBuf,
    file: PathBuf,
    /// The compiler first.
    arguments: Vec<String>,
}

fn originals() -> Vec<Original> {
    if let Some(paths) = std::env::var_os("CTYCK_DATABASE") {
        let read = |path| serde_json::from_slice::<Vec<Original>>(&std::fs::read(path).unwrap()).unwrap();
        return std::env::split_paths(&paths).flat_map(read).collect();
    }
    let programs = glob::glob(concat!(env!("CARGO_MANIFEST_DIR"), "/../../testsuite/programs/*.c")).unwrap();
    let original =
        |file: PathBuf| Original { directory: file.parent().unwrap().into(), file, arguments: vec!["cc".into()] };
    programs.map(|file| original(file.unwrap())).collect()
}

/// Without comments. Each punctuation mark but `->` counts as a token of its own.
fn tokens(text: &[u8]) -> Vec<Range<usize>> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let mut tokens = Vec::new();
    let mut at = 0;
    while at < text.len() {
        let rest = &text[at..];
        let line_len = memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        let (len, is_token) = match rest {
            [b'/', b'*', ..] => (memchr::memmem::find(&rest[2..], b"*/").map_or(rest.len(), |end| end + 4), false),
            [b'/', b'/', ..] => (line_len, false),
            [b'"' | b'\'', ..] => (literal_len(&rest[..line_len]), true),
            [b'-', b'>', ..] => (2, true),
            [byte, ..] if is_word(byte) => (rest.iter().take_while(|byte| is_word(byte)).count(), true),
            _ => (1, !rest[0].is_ascii_whitespace()),
        };
        if is_token {
            tokens.push(at..at + len);
        }
        at += len;
    }
    tokens
}

fn literal_len(line: &[u8]) -> usize {
    let mut at = 1;
    while at < line.len() && line[at] != line[0] {
        at += if line[at] == b'\\' { 2 } else { 1 };
    }
    line.len().min(at + 1)
}

fn spellings(text: &[u8]) -> Vec<&[u8]> {
    tokens(text).into_iter().map(|token| &text[token]).collect()
}

/// Gives what a token becomes, if the typo can befall it.
type Typo = fn(&[u8], &mut Rng) -> Option<Vec<u8>>;

fn dropped(token: &[u8], wanted: &[u8]) -> Option<Vec<u8>> {
    (token.len() == 1 && wanted.contains(&token[0])).then(Vec::new)
}

const TYPOS: &[(&str, Typo)] = &[
    ("semicolon left out", |token, _| dropped(token, b";")),
    ("comma left out", |token, _| dropped(token, b",")),
    ("closing bracket left out", |token, _| dropped(token, b")]")),
    ("opening bracket left out", |token, _| dropped(token, b"([")),
    ("brace left out", |token, _| dropped(token, b"{}")),
    ("operator left out", |token, _| dropped(token, b"+-*/&|=<>?:.!")),
    ("dot and arrow confused", |token, _| match token {
        b"->" => Some(b".".to_vec()),
        b"." => Some(b"->".to_vec()),
        _ => None,
    }),
    ("quote left out", |token, random| match token {
        [b'"', .., b'"'] if random.bool() => Some(token[1..].to_vec()),
        [b'"', .., b'"'] => Some(token[..token.len() - 1].to_vec()),
        _ => None,
    }),
    ("letter left out", |token, random| {
        let at = random.usize(..token.len());
        token[0].is_ascii_alphabetic().then(|| [&token[..at], &token[at + 1..]].concat())
    }),
    ("mark doubled", |token, _| (token.len() == 1 && token[0].is_ascii_punctuation()).then(|| token.repeat(2))),
    ("wrong key", |token, _| match token {
        b";" => Some(b":".to_vec()),
        b":" | b"," => Some(b";".to_vec()),
        b")" => Some(b"]".to_vec()),
        _ => None,
    }),
];

fn mutant(text: &[u8], typo: Typo, random: &mut Rng) -> Option<Vec<u8>> {
    let mut places = tokens(text);
    random.shuffle(&mut places);
    places.into_iter().find_map(|place| {
        Some([&text[..place.start], &typo(&text[place.clone()], random)?, &text[place.end..]].concat())
    })
}

/// Whether the mutant drew an error.
fn fix(original: &Original, copy: &Path, sandbox: &Sandbox) -> bool {
    let flags = original.arguments[1..].iter().filter(|word| !word.ends_with(".c") && !word.starts_with("-Werror"));
    let mut command = sandbox.command(std::env::var("CTYCK_BINARY").unwrap_or(CTYCK.into()));
    command.current_dir(&original.directory).arg("-iquote").arg(original.file.parent().unwrap());
    let run = Run::of(command.args(flags).args(["-w", "--fix"]).arg(copy), "");
    assert!(run.status < 2, "{}", run.stderr);
    run.status == 1 || run.stderr.contains("ctyck: fixed")
}

#[test]
fn a_mutant_is_restored_or_left_alone() {
    let wanted = std::env::var("CTYCK_MUTANTS").map_or(330, |count| count.parse().unwrap());
    let originals = originals();
    let sandbox = Sandbox::with(&[]);
    let mut restored = [0; TYPOS.len()];
    let mut changed = Vec::new();
    let mut made = 0;
    let mut random = Rng::with_seed(wanted as u64);
    while made < wanted {
        let original = &originals[random.usize(..originals.len())];
        let text = std::fs::read(&original.file).unwrap();
        let (name, typo) = TYPOS[made % TYPOS.len()];
        let Some(mutant) = mutant(&text, typo, &mut random) else { continue };
        sandbox.write("mutant.c", &mutant);
        if !fix(original, &sandbox.root().join("mutant.c"), &sandbox) {
            continue;
        }
        let result = sandbox.read("mutant.c");
        if spellings(&result) == spellings(&text) {
            restored[made % TYPOS.len()] += 1;
        } else if result != mutant {
            let [before, after] = [&mutant, &result].map(|other| first_changed_line(&text, other));
            changed.push(format!("{}: {name}: `{before}` became `{after}`", original.file.display()));
        }
        made += 1;
    }
    for ((name, _), count) in TYPOS.iter().zip(restored) {
        println!("{name}: {count} of {} restored", wanted / TYPOS.len());
    }
    let restored: usize = restored.iter().sum();
    println!("{restored} of {wanted} restored, {} changed", changed.len());
    assert!(changed.is_empty(), "{changed:#?}");
    assert!(restored * 4 > wanted);
}

fn first_changed_line(original: &[u8], other: &[u8]) -> String {
    let mut lines = other.split(|&byte| byte == b'\n').zip(original.split(|&byte| byte == b'\n')).zip(1..);
    let changed = lines.find(|((a, b), _)| a != b);
    changed.map(|((line, _), number)| format!("{number}: {}", String::from_utf8_lossy(line).trim())).unwrap_or_default()
}
