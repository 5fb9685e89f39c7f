//! Damaged files and compile databases must not make any stage panic or hang.
//!
//! `CTYCK_CASES=FIRST..END` chooses the cases; the default is a quick sample. Each kind of panic is shown once, reduced.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::Write;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use ctyck_diagnostics::render::{TextStyle, write_json, write_text};
use ctyck_driver::job::{Job, Status, Wanted};
use ctyck_driver::project::Request;
use ctyck_driver::session::{Session, with_large_stack};
use ctyck_preprocess::{Files, Output};
use ctyck_unit::Emit;

use crate::mutator::{Random, mutate, reduce};
use crate::samples;

/// So that a hang fails the test.
const PATIENCE: Duration = Duration::from_secs(120);

const FLAGS: [&str; 6] = [
    "-Wall -Wextra",
    "-Wall -Wextra -Wconversion -Wshadow -Wformat=2 -Wcast-qual -Wcast-align -pedantic",
    "-Wall -O2 -fpermissive",
    "-Wall -std=gnu23",
    "-Wall -std=gnu89 -m32",
    "-Wall --target=avr -fms-extensions",
];

fn cases(sample: u64) -> Range<u64> {
    let Ok(chosen) = std::env::var("CTYCK_CASES") else { return 0..sample };
    let (first, end) = chosen.split_once("..").expect("CTYCK_CASES is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

/// `run` gives a report if the case shows a new fault.
fn run_cases(cases: Range<u64>, mut run: impl FnMut(&mut Random) -> Option<String> + Send + 'static) {
    let (progress, watcher) = mpsc::channel();
    let mut current = cases.start;
    let worker = std::thread::spawn(move || {
        with_large_stack(|| cases.for_each(|case| progress.send((case, run(&mut Random(case)))).unwrap()));
    });
    let mut faults = 0;
    loop {
        match watcher.recv_timeout(PATIENCE) {
            Ok((case, report)) => {
                current = case + 1;
                faults += report.map_or(0, |report| {
                    println!("case {case}: {report}");
                    1
                });
            }
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("case {current} hangs"),
            Err(mpsc::RecvTimeoutError::Disconnected) => break,
        }
    }
    worker.join().unwrap_or_else(|_| panic!("case {current} panics"));
    assert_eq!(faults, 0, "kinds of fault");
}

/// The message of the panic, if there is one.
fn fault(session: &mut Session, job: &Job, wanted: Wanted, only_preprocesses: bool, text: &[u8]) -> Option<String> {
    let job = Job { text: Some(Files::decode(text.to_vec())), ..job.clone() };
    let run = AssertUnwindSafe(|| {
        let out: &mut dyn Write = &mut std::io::sink();
        let outcome = match only_preprocesses {
            true => session.preprocess(&job, Output::TextWithLineMarkers, out).unwrap(),
            false => session.check(&job, wanted),
        };
        let style = TextStyle {
            colour: true,
            snippets: true,
            options: true,
            parseable_fix_its: true,
            column_unit: ctyck_driver::ColumnUnit::Display,
        };
        write_text(out, &outcome.findings, style).unwrap();
        write_json(out, &outcome.findings, style.column_unit).unwrap();
        (outcome.status == Status::Panicked).then(|| outcome.findings[0].message.clone())
    });
    catch_unwind(run).unwrap_or_else(|_| Some("a panic while writing the output".to_owned()))
}

#[test]
fn damaged_files_get_a_verdict() {
    let files = Arc::<Files>::default();
    let jobs = FLAGS.map(|flags| samples::all(flags, &files));
    let mut seen = BTreeSet::new();
    run_cases(cases(2000), move |random| {
        let flags = random.below(FLAGS.len());
        let mut job = random.pick(&jobs[flags]).clone();
        let text = mutate(files.read(&job.path).unwrap().text(), random);
        job.config.for_lang_c = random.below(8) == 0;
        let only_preprocesses = random.below(16) == 0;
        let wanted = Wanted {
            summary: random.below(4) == 0,
            references: random.below(4) == 0,
            isolation: random.below(4) > 0,
            emit: *random.pick(&[None, Some(Emit::Tac), Some(Emit::Types), Some(Emit::C)]),
            expansion: random.below(2) == 0,
            ..Wanted::default()
        };
        let check = |text: &[u8]| fault(&mut Session::new(files.clone()), &job, wanted, only_preprocesses, text);
        let kind = |message: String| message.replace(|it: char| it.is_ascii_digit(), "");
        let found = check(&text).map(kind).filter(|found| seen.insert(found.clone()))?;
        let reduced = reduce(text, |text| check(text).map(kind).as_ref() == Some(&found));
        let (path, parser) = (job.path.display(), if job.config.for_lang_c { " --parser=lang-c" } else { "" });
        Some(format!("{found}\n{path} {}{parser} {wanted:?}\n{}", FLAGS[flags], String::from_utf8_lossy(&reduced)))
    });
}

const DATABASE: &str = r#"[
  { "directory": ".", "file": "a.c", "output": "a.o",
    "arguments": ["ccache", "arm-none-eabi-gcc", "-std=c11", "-DA=\"b\"", "-I", "include", "-mcpu=cortex-m4", "a.c"] },
  { "directory": "sub", "file": "../b.c",
    "command": "X=1 cc -Wp,-DB,-UA -include 'a b.h' -isystem=/x --sysroot=. -x c -Wformat=2 -Werror=all -m32 ../b.c" },
  { "directory": ".", "file": "c.cpp", "command": "clang++ -Xclang -include -Xclang p.h --target=riscv32 c.cpp" }
]
"#;

#[test]
fn damaged_databases_get_a_verdict() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("compile_commands.json");
    let plan = |path: &Path, text: &[u8]| {
        std::fs::write(path, text).unwrap();
        let arguments = ctyck_driver::arguments::split(
            [OsString::from("-Wall")],
            Path::new(""),
            ctyck_driver::arguments::nothing_claimed,
        );
        Request { arguments: arguments.unwrap(), database: Some(path.to_owned()), ..Request::default() }
            .plan(&Arc::default())
    };
    assert_eq!(plan(&path, DATABASE.as_bytes()).unwrap().jobs.len(), 2);
    run_cases(cases(1000), move |random| {
        let text = mutate(DATABASE.as_bytes(), random);
        let is_faulty =
            |text: &[u8]| catch_unwind(|| plan(&path, text).map(drop).map_err(|it| it.to_string())).is_err();
        is_faulty(&text).then(|| String::from_utf8_lossy(&reduce(text, is_faulty)).into_owned())
    });
}
