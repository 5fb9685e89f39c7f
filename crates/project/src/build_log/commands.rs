//! The commands of one line of a log that compile C.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::shell::{self, Step, Word};
use crate::command_line::{Argument, inputs, is_c_source, split_arguments};
use crate::database::split_command;
use crate::{Error, Language};

/// Of `sh -c` within `sh -c`.
const MAX_SHELL_DEPTH: usize = 4;

/// Linux opens no longer path.
const MAX_FOLDER_BYTES: usize = 4096;

/// What may come before a command's name.
const LEADING_WORDS: &[&str] = &["!", "{", "do", "elif", "else", "exec", "if", "nice", "then", "time"];

const SHELLS: &[&str] = &["bash", "dash", "sh"];

/// One source of a command.
pub(super) struct Compilation {
    /// From the folder in which the line starts.
    pub directory: PathBuf,
    pub file: String,
    /// Without the command's other sources.
    pub arguments: Vec<String>,
    pub unknown_words: Vec<String>,
}

pub(super) fn compilations(line: &str) -> Result<Vec<Compilation>, Error> {
    let mut found = Vec::new();
    read_script(line, PathBuf::new(), 0, &mut found)?;
    Ok(found)
}

fn read_script(script: &str, mut directory: PathBuf, depth: usize, found: &mut Vec<Compilation>) -> Result<(), Error> {
    let mut outer_directories = Vec::new();
    for step in shell::steps(script) {
        let words = match step {
            Step::Command(words) => words,
            Step::EnterSubshell => {
                outer_directories.push(directory.clone());
                continue;
            }
            Step::LeaveSubshell => {
                directory = outer_directories.pop().unwrap_or(directory);
                continue;
            }
        };
        let words = &words[words.iter().take_while(|word| LEADING_WORDS.contains(&&*word.text)).count()..];
        match words {
            [cd, folder] if cd.text == "cd" => directory.push(&folder.text),
            [cd, drive_too, folder] if cd.text == "cd" && drive_too.text.eq_ignore_ascii_case("/d") => {
                directory.push(&folder.text);
            }
            [shell, option, script] if is_shell(shell) && option.text == "-c" && depth < MAX_SHELL_DEPTH => {
                read_script(&script.text, directory.clone(), depth + 1, found)?;
            }
            _ => read_command(&without_libtool(words), &directory, found),
        }
        if directory.as_os_str().len() > MAX_FOLDER_BYTES {
            let start = String::from_iter(script.chars().take(40));
            return Err(Error::Usage(format!(
                "the command '{start}…' enters a folder whose path is longer than the limit of {MAX_FOLDER_BYTES} bytes"
            )));
        }
    }
    Ok(())
}

fn name_of(word: &Word) -> &str {
    word.text.rsplit(std::path::is_separator).next().unwrap_or_default()
}

fn is_shell(word: &Word) -> bool {
    SHELLS.contains(&name_of(word))
}

fn without_libtool(words: &[Word]) -> Vec<&Word> {
    let is_libtool = words.iter().take(2).any(|word| name_of(word).contains("libtool"));
    if !is_libtool {
        return words.iter().collect();
    }
    let after_mode = words.iter().skip_while(|word| word.text != "--mode=compile");
    let command = after_mode.skip_while(|word| word.text.starts_with("--"));
    command.filter(|word| !word.text.starts_with("-prefer-") && word.text != "-Xcompiler").collect()
}

/// `arm-none-eabi-gcc-13`, `clang`, `mpicc` and the like.
fn is_compiler(program: &Path) -> bool {
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    let is_tool = |part: &str| {
        let part = part.trim_end_matches(".exe");
        part.ends_with("cc") && part != "yacc" || matches!(part, "clang" | "c89" | "c99" | "icx" | "armclang")
    };
    let is_suffix = |part: &&str| part.starts_with(|c: char| c.is_ascii_digit()) || matches!(*part, "posix" | "win32");
    name.rsplit('-').find(|part| !is_suffix(part)).is_some_and(is_tool)
}

fn read_command(words: &[&Word], directory: &Path, found: &mut Vec<Compilation>) {
    let is_filled = |word: &&&Word| !word.text.is_empty() || word.unknown.is_empty();
    let texts = Vec::from_iter(words.iter().filter(is_filled).map(|word| OsString::from(&word.text)));
    let (program, flags) = split_command(&texts);
    // `split_command` takes flags alone for those of `cc`.
    if texts.len() == flags.len() || !is_compiler(program.as_ref()) {
        return;
    }
    // A response file may be gone after the build, and is read only when the entry is checked.
    let is_response_file = |word: &OsString| word.as_encoded_bytes().starts_with(b"@");
    let own_flags = flags.iter().filter(|word| !is_response_file(word)).cloned().collect();
    let Ok(arguments) = split_arguments(own_flags, directory) else { return };
    let only_preprocesses =
        |argument: &Argument| matches!(argument, Argument::Switch(flag) if ["-E", "-M", "-MM"].contains(&&**flag));
    if arguments.iter().any(only_preprocesses) {
        return;
    }
    let inputs = inputs(&arguments);
    let input_names = FxHashSet::from_iter(inputs.iter().map(|input| input.path.as_os_str()));
    let without_inputs = flags.iter().map(OsString::as_os_str).filter(|word| !input_names.contains(word));
    let common = [program].into_iter().chain(without_inputs);
    let common = Vec::from_iter(common.map(|word| word.to_string_lossy().into_owned()));
    let mut unknown_words = Vec::from_iter(words.iter().flat_map(|word| word.unknown.clone()));
    for input in &inputs {
        let is_c = input.language.map_or(is_c_source(input.path), |language| language == Language::C);
        if is_c && input.path != "-" && !ctyck_host::paths::is_own_stream(input.path) {
            let file = input.path.to_string_lossy().into_owned();
            let arguments = common.iter().cloned().chain([file.clone()]).collect();
            found.push(Compilation {
                directory: directory.to_owned(),
                file,
                arguments,
                unknown_words: std::mem::take(&mut unknown_words),
            });
        }
    }
}
