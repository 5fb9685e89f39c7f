//! Damaged files and compile databases must not make any stage panic or hang.
//!
//! `CTYCK_CASES=FIRST..END` chooses the cases; the default is a quick sample. Each kind of panic is shown once, reduced.

use std::collections::BTreeSet;
use std::io::Write;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use ctyck_diagnostics::render::{TextStyle, write_json, write_text};
use ctyck_diagnostics::{ColumnUnit, Finding};
use ctyck_preprocess::{Files, Output};
use ctyck_project::{Argument, Outputs, Plan, Request, Runner};
use ctyck_unit::{Emit, Job, Status, Unobserved, Wanted, with_large_stack};

use crate::checking::runner;
use crate::mutator::{Random, mutate, reduce};
use crate::samples;

/// So that a hang fails the test.
const TIMEOUT: Duration = Duration::from_secs(120);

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
        with_large_stack(|| {
            for case in cases {
                progress.send((case, run(&mut Random(case)))).unwrap();
            }
        });
    });
    let mut faults = 0;
    loop {
        match watcher.recv_timeout(TIMEOUT) {
            Ok((case, report)) => {
                current = case + 1;
                if let Some(report) = report {
                    println!("case {case}: {report}");
                    faults += 1;
                }
            }
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("case {current} hangs"),
            Err(mpsc::RecvTimeoutError::Disconnected) => break,
        }
    }
    worker.join().unwrap_or_else(|_| panic!("case {current} panics"));
    assert_eq!(faults, 0, "kinds of fault");
}

/// The message of the panic, if there is one.
fn fault(mut runner: Runner, job: &Job, outputs: Outputs, only_preprocesses: bool, text: &[u8]) -> Option<String> {
    let job = Job { text: Some(Files::decode(text.to_vec())), ..job.clone() };
    let run = AssertUnwindSafe(|| {
        let out: &mut dyn Write = &mut std::io::sink();
        let outcome = if only_preprocesses {
            runner.preprocess_all(&[&job], Output::TextWithLineMarkers, out).unwrap().remove(0).outcome
        } else {
            runner.check_one(&job, outputs, &mut Unobserved).outcome
        };
        let style = TextStyle {
            colour: true,
            snippets: true,
            options: true,
            parseable_fix_its: true,
            column_unit: ColumnUnit::Display,
        };
        write_text(out, &outcome.findings, style).unwrap();
        write_json(out, &outcome.findings, style.column_unit).unwrap();
        let is_faulty = |finding: &&Finding| outcome.status == Status::Panicked || finding.message.contains("<error>");
        outcome.findings.iter().find(is_faulty).map(|finding| finding.message.clone())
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
        let is_isolated = random.below(4) > 0;
        let wanted = Wanted {
            emit: *random.pick(&[None, Some(Emit::Tac), Some(Emit::Types), Some(Emit::C)]),
            expansion: random.below(2) == 0,
            ..Wanted::default()
        };
        let outputs = Outputs { wanted, summary: random.below(4) == 0 };
        let check = |text: &[u8]| fault(runner(&files, is_isolated), &job, outputs, only_preprocesses, text);
        let kind = |message: String| message.replace(|it: char| it.is_ascii_digit(), "");
        let found = check(&text).map(kind)?;
        let is_new = seen.insert(found.clone());
        if !is_new {
            return None;
        }
        let reduced = reduce(text, |text| check(text).map(kind).as_ref() == Some(&found));
        let parser = if job.config.for_lang_c { " --parser=lang-c" } else { "" };
        let sharing = if is_isolated { " --isolated" } else { "" };
        let command = format!("{} {}{parser}{sharing}", job.path.display(), FLAGS[flags]);
        Some(format!("{found}\n{command} {outputs:?}\n{}", String::from_utf8_lossy(&reduced)))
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
        let arguments = vec![Argument::Switch("-Wall".to_owned())];
        let request = Request { arguments, database: Some(path.to_owned()), ..Request::default() };
        Plan::new(&request, &Arc::default())
    };
    assert_eq!(plan(&path, DATABASE.as_bytes()).unwrap().jobs.len(), 2);
    run_cases(cases(1000), move |random| {
        let text = mutate(DATABASE.as_bytes(), random);
        let is_faulty =
            |text: &[u8]| catch_unwind(|| plan(&path, text).map(drop).map_err(|it| it.to_string())).is_err();
        is_faulty(&text).then(|| String::from_utf8_lossy(&reduce(text, is_faulty)).into_owned())
    });
}
