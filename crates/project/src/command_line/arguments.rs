//! The syntax of gcc's command line: which words are flags, which are their values, and which are files.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use ctyck_host::os_string;

use super::response_files::ResponseFiles;
use crate::Error;

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Argument {
    /// A flag that takes a value, by its usual name.
    Valued(&'static str, OsString),
    Switch(String),
    Input(PathBuf),
    /// A word that is not the compiler's: an unknown long option, or one of the caller's own.
    Foreign(OsString),
    /// An `@file` whose words are among the other arguments.
    ResponseFile(PathBuf),
}

/// A word that is an option of the caller's, and not of the compiler's.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum OwnOption {
    Alone,
    /// The next word is its value.
    BeforeValue,
}

/// Flags whose value is joined to them or follows them. A flag that is a prefix of another comes after it.
const JOINED_OR_SEPARATE: &[&str] = &[
    "-D",
    "-U",
    "-I",
    "-o",
    "-x",
    "-iquote",
    "-isystem-after",
    "-isystem",
    "-idirafter",
    "-include-pch",
    "-include",
    "-imacros",
    "-isysroot",
    "-iprefix",
    "-iwithprefixbefore",
    "-iwithprefix",
    "-imultilib",
    "-imultiarch",
    "-iframework",
    "-ivfsoverlay",
    "-MF",
    "-MT",
    "-MQ",
    "-MJ",
    "-L",
    "-l",
    "-A",
    "-B",
    "-F",
    "-J",
    "-R",
    "-Tbss",
    "-Tdata",
    "-Ttext",
    "-T",
    "-Hd",
    "-Hf",
    "-Xf",
];

/// Flags whose value is the next word.
const SEPARATE: &[&str] = &[
    "-Xlinker",
    "-Xassembler",
    "-Xpreprocessor",
    "-Xclang",
    "-Xanalyzer",
    "-mllvm",
    "-target",
    "-arch",
    "-framework",
    "-aux-info",
    "-dumpbase",
    "-dumpbase-ext",
    "-dumpdir",
    "-specs",
    "-wrapper",
    "-u",
    "-z",
    "-e",
    "-h",
    "-truncate",
    "-copyext",
    "-dialect",
    "-preprocess",
    "-fintrinsic-modules-path",
    "-G",
    "-gcc-toolchain",
    "-resource-dir",
    "-rpath",
    "-install_name",
    "-serialize-diagnostics",
    "-dependency-file",
];

struct LongOption {
    name: &'static str,
    /// The usual name of the same flag.
    means: &'static str,
}

/// Long options whose value follows `=` or is the next word.
const LONG_VALUED: &[LongOption] = &[
    LongOption { name: "--arch", means: "--arch" },
    LongOption { name: "--assert", means: "-A" },
    LongOption { name: "--compiler", means: "--compiler" },
    LongOption { name: "--config", means: "--config" },
    LongOption { name: "--define-macro", means: "-D" },
    LongOption { name: "--distinct-types", means: "--distinct-types" },
    LongOption { name: "--dump", means: "--dump" },
    LongOption { name: "--dumpbase", means: "--dumpbase" },
    LongOption { name: "--dumpbase-ext", means: "--dumpbase-ext" },
    LongOption { name: "--dumpdir", means: "--dumpdir" },
    LongOption { name: "--embed-dir", means: "--embed-dir" },
    LongOption { name: "--embed-directory", means: "--embed-dir" },
    LongOption { name: "--entry", means: "--entry" },
    LongOption { name: "--for-assembler", means: "--for-assembler" },
    LongOption { name: "--for-linker", means: "--for-linker" },
    LongOption { name: "--force-link", means: "--force-link" },
    LongOption { name: "--gcc-install-dir", means: "--gcc-install-dir" },
    LongOption { name: "--gcc-toolchain", means: "--gcc-toolchain" },
    LongOption { name: "--imacros", means: "-imacros" },
    LongOption { name: "--include", means: "-include" },
    LongOption { name: "--include-directory", means: "-I" },
    LongOption { name: "--include-directory-after", means: "-idirafter" },
    LongOption { name: "--include-prefix", means: "-iprefix" },
    LongOption { name: "--include-with-prefix", means: "-iwithprefix" },
    LongOption { name: "--include-with-prefix-after", means: "-iwithprefix" },
    LongOption { name: "--include-with-prefix-before", means: "-iwithprefixbefore" },
    LongOption { name: "--language", means: "-x" },
    LongOption { name: "--library-directory", means: "--library-directory" },
    LongOption { name: "--output", means: "-o" },
    LongOption { name: "--output-pch", means: "--output-pch" },
    LongOption { name: "--param", means: "--param" },
    LongOption { name: "--prefix", means: "-B" },
    LongOption { name: "--print-file-name", means: "--print-file-name" },
    LongOption { name: "--print-prog-name", means: "--print-prog-name" },
    LongOption { name: "--rtlib", means: "--rtlib" },
    LongOption { name: "--serialize-diagnostics", means: "--serialize-diagnostics" },
    LongOption { name: "--specs", means: "-specs" },
    LongOption { name: "--std", means: "-std" },
    LongOption { name: "--sysroot", means: "--sysroot" },
    LongOption { name: "--target", means: "-target" },
    LongOption { name: "--target-macros", means: "--target-macros" },
    LongOption { name: "--undefine-macro", means: "-U" },
];

const LONG_SWITCHES: &[LongOption] = &[
    LongOption { name: "--all-warnings", means: "-Wall" },
    LongOption { name: "--ansi", means: "-ansi" },
    LongOption { name: "--compile", means: "-c" },
    LongOption { name: "--coverage", means: "-coverage" },
    LongOption { name: "--debug", means: "-g" },
    LongOption { name: "--extra-warnings", means: "-Wextra" },
    LongOption { name: "--no-canonical-prefixes", means: "-no-canonical-prefixes" },
    LongOption { name: "--no-standard-includes", means: "-nostdinc" },
    LongOption { name: "--no-warnings", means: "-w" },
    LongOption { name: "--optimize", means: "-O" },
    LongOption { name: "--pedantic", means: "-pedantic" },
    LongOption { name: "--pedantic-errors", means: "-pedantic-errors" },
    LongOption { name: "--pipe", means: "-pipe" },
    LongOption { name: "--preprocess", means: "-E" },
    LongOption { name: "--save-temps", means: "-save-temps" },
    LongOption { name: "--shared", means: "-shared" },
    LongOption { name: "--sparse", means: "--sparse" },
    LongOption { name: "--static", means: "-static" },
    LongOption { name: "--trigraphs", means: "-trigraphs" },
    LongOption { name: "--verbose", means: "-v" },
];

/// Classifies the words of a command line, after reading each `@file` from `directory`.
pub fn split_arguments(words: Vec<OsString>, directory: &Path) -> Result<Vec<Argument>, Error> {
    split_with_own_options(words, directory, &|_| None)
}

/// As [`split_arguments`], for a command line that mixes the caller's own options with the compiler's flags.
pub fn split_with_own_options(
    words: Vec<OsString>,
    directory: &Path,
    own_option: &dyn Fn(&str) -> Option<OwnOption>,
) -> Result<Vec<Argument>, Error> {
    let mut response_files = ResponseFiles::new(directory);
    let mut arguments = Vec::with_capacity(words.len());
    let words = response_files.expand(words, &mut arguments)?;
    let mut for_preprocessor = classify(words, own_option, &mut arguments)?;
    while !for_preprocessor.is_empty() {
        let words = response_files.expand(for_preprocessor, &mut arguments)?;
        let mut passed = Vec::new();
        for_preprocessor = classify(words, &|_| None, &mut passed)?;
        // The file after the preprocessor's own `-MD` is not an input.
        arguments.extend(passed.into_iter().filter(|flag| matches!(flag, Argument::Valued(..) | Argument::Switch(_))));
    }
    Ok(arguments)
}

/// Adds to `arguments`. Gives the words that `-Wp,` and `-Xpreprocessor` pass on.
fn classify(
    words: Vec<OsString>,
    own_option: &dyn Fn(&str) -> Option<OwnOption>,
    arguments: &mut Vec<Argument>,
) -> Result<Vec<OsString>, Error> {
    let mut words = words.into_iter();
    let mut for_preprocessor = Vec::new();
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        if text == "--" {
            arguments.extend(words.by_ref().map(|word| Argument::Input(word.into())));
        } else if text == "-" || !text.starts_with('-') {
            arguments.push(Argument::Input(word.into()));
        } else if let Some(option) = own_option(&text) {
            arguments.push(Argument::Foreign(word));
            if option == OwnOption::BeforeValue {
                arguments.extend(words.next().map(Argument::Foreign));
            }
        } else if let Some(list) = text.strip_prefix("-Wp,") {
            for_preprocessor.extend(list.split(',').map(OsString::from));
        } else {
            match flag(&word, &text, &mut words)? {
                Argument::Valued("-Xpreprocessor", value) => for_preprocessor.push(value),
                argument => arguments.push(argument),
            }
        }
    }
    Ok(for_preprocessor)
}

pub(crate) fn response_files(arguments: &[Argument]) -> impl Iterator<Item = &Path> {
    arguments.iter().filter_map(|argument| match argument {
        Argument::ResponseFile(path) => Some(path.as_path()),
        _ => None,
    })
}

fn flag(word: &OsStr, text: &str, rest: &mut impl Iterator<Item = OsString>) -> Result<Argument, Error> {
    let mut next_word = || rest.next().ok_or_else(|| Error::Usage(format!("missing value after '{text}'")));
    let after = |length: usize| os_string::from_bytes(word.as_encoded_bytes()[length..].to_vec());
    if text.starts_with("--") {
        let name = text.split('=').next().unwrap_or(text);
        if let Some(option) = LONG_VALUED.iter().find(|option| option.name == name) {
            let value = if name == text { next_word()? } else { after(name.len() + "=".len()) };
            return Ok(Argument::Valued(option.means, value));
        }
        if let Some(level) = text.strip_prefix("--optimize=") {
            return Ok(Argument::Switch(format!("-O{level}")));
        }
        return Ok(match LONG_SWITCHES.iter().find(|option| option.name == name) {
            Some(option) => Argument::Switch(option.means.to_owned()),
            None => Argument::Foreign(word.to_owned()),
        });
    }
    if let Some((start, _)) = text.split_once('=')
        && let Some(name) = ["-std", "-specs"].into_iter().find(|&name| name == start)
    {
        return Ok(Argument::Valued(name, after(name.len() + "=".len())));
    }
    // Most flags are of these two families, which the tables need not be searched for.
    let is_feature = text.starts_with("-f") && !matches!(text, "-framework" | "-fintrinsic-modules-path");
    if is_feature || text.starts_with("-W") {
        return Ok(Argument::Switch(text.to_owned()));
    }
    if let Some(&name) = JOINED_OR_SEPARATE.iter().find(|&name| text.starts_with(name)) {
        let value = if name == text { next_word()? } else { after(name.len()) };
        return Ok(Argument::Valued(name, value));
    }
    match SEPARATE.iter().find(|&&name| name == text) {
        Some(name) => Ok(Argument::Valued(name, next_word()?)),
        None => Ok(Argument::Switch(text.to_owned())),
    }
}
