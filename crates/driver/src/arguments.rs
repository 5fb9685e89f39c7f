//! The shape of gcc's command line: which words are flags, which are their values, and which are files.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use ctyck_preprocess::Files;

use crate::Error;

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Argument {
    /// A flag that takes a value, by its usual name.
    Valued(&'static str, OsString),
    Switch(String),
    Input(PathBuf),
    /// A word that is not the compiler's: an unknown long option, or one that the caller claimed.
    Foreign(OsString),
}

/// Flags whose value is joined to them or follows them. One that starts another stands after it.
const JOINED_OR_SEPARATE: &str = "-D -U -I -o -x -iquote -isystem-after -isystem -idirafter -include-pch -include \
    -imacros -isysroot -iprefix -iwithprefixbefore -iwithprefix -imultilib -imultiarch -iframework -ivfsoverlay \
    -MF -MT -MQ -MJ -L -l -A -B -F -T";

/// Flags whose value is the next word.
const SEPARATE: &str = "-Xlinker -Xassembler -Xpreprocessor -Xclang -Xanalyzer -mllvm -target -arch -framework \
    -aux-info -dumpbase -dumpbase-ext -dumpdir -specs -wrapper -u -z -e -G -gcc-toolchain -resource-dir -rpath \
    -install_name -serialize-diagnostics -dependency-file";

/// Long options whose value follows `=` or is the next word, and their usual names. An empty name changes no check.
const LONG_VALUED: [(&str, &str); 22] = [
    ("--arch", "--arch"),
    ("--assert", ""),
    ("--config", ""),
    ("--define-macro", "-D"),
    ("--entry", ""),
    ("--gcc-install-dir", ""),
    ("--gcc-toolchain", ""),
    ("--imacros", "-imacros"),
    ("--include", "-include"),
    ("--include-directory", "-I"),
    ("--include-directory-after", "-idirafter"),
    ("--language", "-x"),
    ("--library-directory", ""),
    ("--output", "-o"),
    ("--param", ""),
    ("--rtlib", ""),
    ("--serialize-diagnostics", ""),
    ("--specs", ""),
    ("--std", "-std"),
    ("--sysroot", "--sysroot"),
    ("--target", "-target"),
    ("--undefine-macro", "-U"),
];

const LONG_SWITCHES: [(&str, &str); 18] = [
    ("--all-warnings", "-Wall"),
    ("--ansi", "-ansi"),
    ("--compile", "-c"),
    ("--coverage", "-coverage"),
    ("--debug", "-g"),
    ("--extra-warnings", "-Wextra"),
    ("--no-canonical-prefixes", "-no-canonical-prefixes"),
    ("--no-standard-includes", "-nostdinc"),
    ("--no-warnings", "-w"),
    ("--optimize", "-O"),
    ("--pedantic", "-pedantic"),
    ("--pedantic-errors", "-pedantic-errors"),
    ("--pipe", "-pipe"),
    ("--preprocess", "-E"),
    ("--save-temps", "-save-temps"),
    ("--shared", "-shared"),
    ("--static", "-static"),
    ("--trigraphs", "-trigraphs"),
];

const MAX_RESPONSE_FILES: usize = 2000;

/// Sorts the words of a command line, after reading each `@file` from `directory`. `claim` picks out the caller's own
/// options, and says whether the next word is the option's value.
pub fn split(
    words: impl IntoIterator<Item = OsString>,
    directory: &Path,
    claim: impl Fn(&str) -> Option<bool>,
) -> Result<Vec<Argument>, Error> {
    let mut words = with_response_files(words, directory)?.into_iter();
    let (mut arguments, mut for_preprocessor) = (Vec::with_capacity(words.len()), Vec::new());
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        if text == "--" {
            arguments.extend(words.by_ref().map(|word| Argument::Input(word.into())));
        } else if text == "-" || !text.starts_with('-') {
            arguments.push(Argument::Input(word.into()));
        } else if let Some(takes_value) = claim(&text) {
            arguments.push(Argument::Foreign(word));
            arguments.extend(words.by_ref().take(takes_value.into()).map(Argument::Foreign));
        } else if let Some(list) = text.strip_prefix("-Wp,") {
            for_preprocessor.extend(list.split(',').map(OsString::from));
        } else {
            match flag(&word, &text, &mut words)? {
                Argument::Valued("-Xpreprocessor", value) => for_preprocessor.push(value),
                argument => arguments.push(argument),
            }
        }
    }
    if !for_preprocessor.is_empty() {
        // The file after the preprocessor's own `-MD` is no input.
        let passed = split(for_preprocessor, directory, nothing_claimed as fn(&str) -> _)?;
        arguments.extend(passed.into_iter().filter(|flag| matches!(flag, Argument::Valued(..) | Argument::Switch(_))));
    }
    Ok(arguments)
}

pub fn nothing_claimed(_: &str) -> Option<bool> {
    None
}

fn flag(word: &OsStr, text: &str, rest: &mut impl Iterator<Item = OsString>) -> Result<Argument, Error> {
    let mut next = || rest.next().ok_or_else(|| Error::Usage(format!("'{text}' needs a value after it")));
    let tail = |start: usize| OsStr::from_bytes(&word.as_bytes()[start..]).to_owned();
    if text.starts_with("--") {
        let name = text.split('=').next().unwrap_or(text);
        let usual = |table: &[(&str, &'static str)]| table.iter().find(|known| known.0 == name).map(|known| known.1);
        return Ok(match (usual(&LONG_VALUED), usual(&LONG_SWITCHES)) {
            (Some(usual), _) => Argument::Valued(usual, if name == text { next()? } else { tail(name.len() + 1) }),
            (_, Some(usual)) => Argument::Switch(usual.to_owned()),
            _ => Argument::Foreign(word.to_owned()),
        });
    }
    if text.starts_with("-std=") {
        return Ok(Argument::Valued("-std", tail("-std=".len())));
    }
    // Most flags are of these two families, which the tables need not be searched for.
    if text.starts_with("-W") || text.starts_with("-f") && text != "-framework" {
        return Ok(Argument::Switch(text.to_owned()));
    }
    if let Some(name) = JOINED_OR_SEPARATE.split(' ').find(|name| text.starts_with(name)) {
        return Ok(Argument::Valued(name, if name == text { next()? } else { tail(name.len()) }));
    }
    match SEPARATE.split(' ').find(|&name| name == text) {
        Some(name) => Ok(Argument::Valued(name, next()?)),
        None => Ok(Argument::Switch(text.to_owned())),
    }
}

fn with_response_files(words: impl IntoIterator<Item = OsString>, directory: &Path) -> Result<Vec<OsString>, Error> {
    let mut pending = Vec::from_iter(words);
    pending.reverse();
    let (mut done, mut files_read) = (Vec::with_capacity(pending.len()), 0);
    while let Some(word) = pending.pop() {
        let Some(name) = word.as_bytes().strip_prefix(b"@") else {
            done.push(word);
            continue;
        };
        let path = directory.join(OsStr::from_bytes(name));
        files_read += 1;
        if files_read > MAX_RESPONSE_FILES {
            return Err(Error::Usage(format!("too many response files: does '{}' name itself?", path.display())));
        }
        let file = Files::default().read(&path).map_err(Error::opening(&path))?;
        let text = Vec::from_iter(file.text().iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }));
        let unclosed = || Error::Usage(format!("a quote in '{}' is not closed", path.display()));
        pending.extend(shell_words(&text).ok_or_else(unclosed)?.into_iter().rev());
    }
    Ok(done)
}

/// `None` if a quote is not closed.
pub(crate) fn shell_words(text: &[u8]) -> Option<Vec<OsString>> {
    Some(shlex::bytes::split(text)?.into_iter().map(OsString::from_vec).collect())
}
