//! `@file` on a command line.

use std::ffi::OsString;
use std::path::Path;

use ctyck_host::os_string;
use ctyck_preprocess::Files;

use super::arguments::Argument;
use crate::Error;

const MAX_FILES: usize = 2000;

/// Those of one command line. They are counted, since one may name itself, be it through `-Wp,`.
pub(super) struct ResponseFiles<'d> {
    directory: &'d Path,
    count: usize,
}

impl ResponseFiles<'_> {
    pub fn new(directory: &Path) -> ResponseFiles<'_> {
        ResponseFiles { directory, count: 0 }
    }

    /// Replaces each `@file` by its words, and adds an [`Argument::ResponseFile`] for it to `arguments`.
    pub fn expand(&mut self, words: Vec<OsString>, arguments: &mut Vec<Argument>) -> Result<Vec<OsString>, Error> {
        let mut expanded = Vec::with_capacity(words.len());
        let mut pending = words;
        pending.reverse();
        while let Some(word) = pending.pop() {
            let Some(name) = word.as_encoded_bytes().strip_prefix(b"@") else {
                expanded.push(word);
                continue;
            };
            let path = self.directory.join(os_string::from_bytes(name.to_vec()));
            self.count += 1;
            if self.count > MAX_FILES {
                return Err(Error::Usage(format!("too many response files: does '{}' name itself?", path.display())));
            }
            let file = Files::default().read(&path).map_err(Error::opening(&path))?;
            pending.extend(split(file.text()).into_iter().rev().map(os_string::from_bytes));
            arguments.push(Argument::ResponseFile(path));
        }
        Ok(expanded)
    }
}

/// As gcc 16 does. Unlike a shell, it knows no comments, and lets the end of the file close a quote.
fn split(mut text: &[u8]) -> Vec<Vec<u8>> {
    let mut words = Vec::new();
    let mut word: Option<Vec<u8>> = None;
    let mut quote = None;
    while let [byte, rest @ ..] = text {
        text = rest;
        match (*byte, quote, rest) {
            (b'\\', None | Some(b'"'), [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..]) => text = rest,
            (b'\\', None, [escaped, rest @ ..])
            | (b'\\', Some(b'"'), [escaped @ (b'$' | b'`' | b'"' | b'\\'), rest @ ..]) => {
                word.get_or_insert_default().push(*escaped);
                text = rest;
            }
            (b'"' | b'\'', None, _) => {
                quote = Some(*byte);
                word.get_or_insert_default();
            }
            (byte, Some(closing), _) if byte == closing => quote = None,
            (byte, None, _) if byte.is_ascii_whitespace() => words.extend(word.take()),
            (byte, ..) => word.get_or_insert_default().push(byte),
        }
    }
    words.extend(word);
    words
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_are_quoted_as_in_gcc() {
        let text = "-DA='a\\b' -DB=\"a\\b\\\"c\\$\"\r\n-DC=a\\ b #c 1\\\r\n2 '' \"open";
        let words = ["-DA=a\\b", "-DB=a\\b\"c$", "-DC=a b", "#c", "12", "", "open"];
        assert_eq!(super::split(text.as_bytes()), words.map(str::as_bytes));
    }
}
