//! The words of a command that is written as one string.

use std::ffi::OsString;

use crate::os_string;

/// By the quoting of this system. `None` if a quote is not closed.
pub fn split(command: &str) -> Option<Vec<OsString>> {
    if cfg!(windows) {
        return Some(split_as_windows(command)?.into_iter().map(OsString::from).collect());
    }
    Some(shlex::bytes::split(command.as_bytes())?.into_iter().map(os_string::from_bytes).collect())
}

/// As the C runtime does. Only double quotes group, and backslashes escape only where a quote follows them.
fn split_as_windows(command: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut is_quoted = false;
    let mut rest = command.chars().peekable();
    while let Some(next) = rest.next() {
        if next.is_ascii_whitespace() && !is_quoted {
            words.extend(word.take());
            continue;
        }
        let word = word.get_or_insert_default();
        match next {
            '\\' => {
                let count = 1 + std::iter::from_fn(|| rest.next_if_eq(&'\\')).count();
                let is_before_quote = rest.peek() == Some(&'"');
                word.push_str(&"\\".repeat(if is_before_quote { count / 2 } else { count }));
                if is_before_quote && count % 2 == 1 {
                    word.extend(rest.next());
                }
            }
            '"' if is_quoted && rest.peek() == Some(&'"') => word.extend(rest.next()),
            '"' => is_quoted = !is_quoted,
            _ => word.push(next),
        }
    }
    words.extend(word);
    (!is_quoted).then_some(words)
}

#[test]
fn windows_keeps_the_backslashes_of_a_path() {
    let command = r#""C:\Program Files\cc.exe"  -I..\inc\ -I"\\host\a b\\" -DA=\"x\" -DB='y' "-DC=""z""" "" a\\\"b"#;
    let words = [
        r"C:\Program Files\cc.exe",
        r"-I..\inc\",
        r"-I\\host\a b\",
        r#"-DA="x""#,
        "-DB='y'",
        r#"-DC="z""#,
        "",
        r#"a\"b"#,
    ];
    assert_eq!(split_as_windows(command).unwrap(), words);
    assert_eq!(split_as_windows(r#"cc "-Iinc\" a.c"#), None);
}
