//! Checks each `testsuite/TOPIC/name.c` as a test of its own.
//!
//! A first line `// flags: …` gives gcc's flags, whose paths start from the file's folder. Each finding must be
//! expected on its line, as `// error: part of the message` or `// warning: part of the message`, also in a header.
//! `// note: …` expects a note, but a note need not be expected. `/* error: … */` serves where `//` is no comment.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_driver::arguments::{self, nothing_claimed};
use ctyck_driver::job::{Language, Wanted};
use ctyck_driver::session::{Session, with_large_stack};
use ctyck_driver::{Options, Place, paths};
use ctyck_preprocess::Files;
use libtest_mimic::{Arguments, Failed, Trial};

fn main() -> std::process::ExitCode {
    let root = paths::canonical(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testsuite"));
    let files = walkdir::WalkDir::new(&root).min_depth(2).max_depth(2).sort_by_file_name();
    let files = files.into_iter().map(|entry| entry.expect("the testsuite is readable").into_path());
    let trials = files.filter(|path| path.extension().is_some_and(|extension| extension == "c")).map(|path| {
        let (name, root) = (path.strip_prefix(&root).unwrap().display().to_string(), root.clone());
        Trial::test(name, move || check(&path, &root))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

struct Expectation {
    file: PathBuf,
    line: u32,
    kind: &'static str,
    part: String,
}

fn check(path: &Path, root: &Path) -> Result<(), Failed> {
    let files = Arc::new(Files::default());
    let first_line = lines_of(path, &files).into_iter().next().unwrap_or_default();
    let flags =
        first_line.strip_prefix("// flags:").or_else(|| first_line.strip_prefix("/* flags:")?.strip_suffix("*/"));
    let words = shlex::split(flags.unwrap_or_default()).ok_or("a quote in the flags is not closed")?;
    // The verdicts must not depend on which gcc is installed.
    let (folder, mut options) = (path.parent().unwrap(), Options::from_flags(["-std=gnu17"])?);
    for argument in arguments::split(words.into_iter().map(Into::into), folder, nothing_claimed)? {
        options.apply(&argument, folder)?;
    }
    let job = options.job(path.to_owned(), Language::C, &files);
    let wanted = Wanted { dependencies: true, ..Wanted::default() };
    let outcome = with_large_stack(|| Session::new(files.clone()).check(&job, wanted));

    let read = outcome.dependencies.read.iter().map(|path| paths::canonical(path)).chain([path.to_owned()]);
    let sources = std::collections::BTreeSet::from_iter(read.filter(|path| path.starts_with(root)));
    let mut expected = Vec::from_iter(sources.iter().flat_map(|path| expectations(path, &files)));
    let mut meet = |place: &Place, kind: &str, said: &str| {
        // After `#line`, only its text tells which file a place is in.
        let is_there = |wish: &Expectation| {
            wish.line == place.physical_line() && files.read(&wish.file).unwrap().text() == place.file_text()
        };
        let fitting = expected.iter().enumerate().filter(|(_, wish)| wish.kind == kind && said.contains(&wish.part));
        let best = fitting.filter(|(_, wish)| is_there(wish)).max_by_key(|(_, wish)| wish.part.len());
        best.map(|(index, _)| index).map(|index| expected.remove(index)).is_some()
    };
    let mut complaints = Vec::new();
    for finding in &outcome.findings {
        let said = format!("{} [{}]", finding.message, finding.option().unwrap_or_default());
        if !meet(&finding.place, finding.severity.as_str(), &said) {
            complaints.push(format!("unexpected: {finding}"));
        }
        finding.notes.iter().for_each(|note| _ = meet(&note.place, "note", &note.message));
    }
    let missing =
        |wish: &Expectation| format!("missing: {}:{}: {}: {}", wish.file.display(), wish.line, wish.kind, wish.part);
    complaints.extend(expected.iter().map(missing));
    if complaints.is_empty() { Ok(()) } else { Err(complaints.join("\n").into()) }
}

fn lines_of(path: &Path, files: &Files) -> Vec<String> {
    let text = String::from_utf8_lossy(files.read(path).unwrap().text()).replace("\r\n", "\n");
    text.split(['\n', '\r']).map(str::to_owned).collect()
}

fn expectations(path: &Path, files: &Files) -> Vec<Expectation> {
    let mut all = Vec::new();
    for (line, text) in (1..).zip(lines_of(path, files)) {
        let comments = text.split("// ").skip(1).map(|comment| comment.split("/* ").next().unwrap_or_default());
        let blocks = text.split("/* ").skip(1).filter_map(|comment| Some(comment.split_once("*/")?.0));
        for comment in comments.chain(blocks) {
            for kind in ["error", "warning", "note"] {
                if let Some(part) = comment.strip_prefix(kind).and_then(|rest| rest.strip_prefix(':')) {
                    all.push(Expectation { file: path.to_owned(), line, kind, part: part.trim().to_owned() });
                }
            }
        }
    }
    all
}
