//! Runs the `ctyck` binary on each `testsuite/TOPIC/name.c`, as a test of its own.
//!
//! A first line `// flags: …` gives gcc's flags, whose paths start from the file's folder. Every error, warning, note
//! and fix-it must be expected by a comment on the line that it points at, also in a header:
//!
//! ```c
//! int n;              // note (2 times): 'n' is declared here
//! n();                // error: part of the message
//! *n = ~1.0;          // error at `*n`: the caret is on the star // error at `~`: a second one
//! int m = 1           // error after `= 1`: the caret is just past the 1 // fix: `= 1` -> `= 1;`
//! #define ZERO 1 / 0  // note: macro 'ZERO'
//! ```
//!
//! - The words are a part of the message. That of a warning ends with its option, as in `[-Wshadow]`.
//! - Text in backticks stands for its first occurrence on the line. In a `fix`, `\n` is a line break, and the
//!   replacement must give the same file as the fix-it does.
//! - `guess` stands for `fix` where the fix-it is not certain, so that `--fix` leaves it alone.
//! - A line that starts with `// ^ ` goes on with the comments of the line above.
//! - `/* error: … */` serves where `//` is no comment.
//! - A note that points outside `testsuite/` is expected on the line of its finding, and such a finding on line 1.
//! - `#line` is followed where its operands are written out.
//!
//! A failure prints the comment that would expect each surprise.
//!
//! ```sh
//! cargo test -p ctyck --test testsuite -- recovery/                # the files whose names hold this
//! cargo test -p ctyck --test testsuite -- drawn                    # list the messages that no test draws
//! ```
//!
//! `CTYCK_BINARY` names a command to test in place of this build: an absolute path, with any runner before it.

mod comparison;
mod coverage;
mod expectation;
mod run;
mod rust_strings;
mod source;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Trial};

use crate::run::Case;

fn main() -> ExitCode {
    let workspace = ctyck_host::paths::canonical(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    let root = workspace.join("testsuite");
    let cases = Vec::from_iter(files_in(&root, "*/*.c").into_iter().map(|path| Arc::new(Case::new(path))));
    assert!(!cases.is_empty(), "{} has no tests", root.display());

    let mut trials = Vec::new();
    for case in cases.iter().cloned() {
        let name = case.path.strip_prefix(&root).unwrap().display().to_string();
        let root = root.clone();
        trials.push(Trial::test(name, move || comparison::check(&case, &root)));
    }
    let coverage = Trial::test("every_message_is_drawn", move || coverage::check(&cases, &workspace));
    trials.push(coverage);
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn files_in(folder: &Path, pattern: &str) -> Vec<PathBuf> {
    let folder = glob::Pattern::escape(folder.to_str().unwrap());
    glob::glob(&format!("{folder}/{pattern}")).unwrap().map(Result::unwrap).collect()
}
