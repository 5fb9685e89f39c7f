//! Damaged files and compile databases must not make any stage panic or hang.
//!
//! Each kind of panic is shown once, reduced.

use std::collections::BTreeSet;
use std::io::Write;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use ctyck_diagnostics::render::{TextStyle, write_json, write_text};
use ctyck_diagnostics::{ColumnUnit, Finding};
use ctyck_preprocess::{Files, Output};
use ctyck_project::{Analyzer, Argument, Outputs, Plan, Request, Runner, analyze};
use ctyck_unit::{Emit, Job, Unobserved, Wanted};

use crate::cases::run_cases;
use crate::checking::runner;
use crate::mutator::{mutate, reduce};
use crate::samples;

const FLAGS: [&str; 13] = [
    "-Wall -Wextra",
    "-Wall -Wextra -Wconversion -Wshadow -Wformat=2 -Wcast-qual -Wcast-align -pedantic",
    "-Wall -O2 -fpermissive",
    "-Wall -std=gnu23",
    "-Wall -std=gnu89 -m32",
    "-Wall --target=avr -fms-extensions",
    "-Wall -fanalyzer",
    "-fanalyzer -Wanalyzer-possible-null-dereference -fpermissive -m32",
    "-Wall -Wextra --compiler=clang-19 -fblocks -fdeclspec -fanalyzer",
    "-Wall --compiler=clang-19 --target=powerpc64-freebsd -std=gnu2y",
    "-Wlogical-op -Wduplicated-branches -Wduplicated-cond -Wjump-misses-init -Wc++-compat -Wpadded -Wpacked \
     -Wredundant-decls -Wstrict-aliasing=1 -fstrict-aliasing -Wformat-overflow=2 -Wformat-truncation=2 -Wtraditional",
    "-Wall -Wextra -Wunused-ignore --target=mips-linux-gnu -fplan9-extensions",
    "-Wall --sparse -Wcast-to-as -Wcast-from-as",
];

/// The message of the panic, if there is one.
fn fault(mut runner: Runner, job: &Job, outputs: Outputs, only_preprocesses: bool, text: &[u8]) -> Option<String> {
    let job = Job { text: Some(Files::decode(text.to_vec())), ..job.clone() };
    let run = AssertUnwindSafe(|| {
        let out: &mut dyn Write = &mut std::io::sink();
        let outcome = if only_preprocesses {
            runner.preprocess_all(&[&job], Output::TextWithLineMarkers, out).unwrap().remove(0).outcome
        } else {
            let mut checked = runner.check_one(&job, outputs, &mut Unobserved);
            let analyzed = analyze(&mut Analyzer::default(), &[&checked], Some(NonZeroUsize::MIN), &|| false);
            checked.outcome.findings.extend(analyzed.unwrap());
            checked.outcome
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
        let is_faulty = |finding: &&Finding| finding.name() == "internal-error" || finding.message.contains("<error>");
        outcome.findings.iter().find(is_faulty).map(|finding| finding.message.clone())
    });
    catch_unwind(run).unwrap_or_else(|_| Some("a panic while writing the output".to_owned()))
}

#[test]
fn damaged_files_get_a_verdict() {
    let files = Arc::<Files>::default();
    let jobs = FLAGS.map(|flags| samples::all(flags, &files));
    let mut seen = BTreeSet::new();
    run_cases(3000, move |random| {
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
    run_cases(1000, move |random| {
        let text = mutate(DATABASE.as_bytes(), random);
        let is_faulty =
            |text: &[u8]| catch_unwind(|| plan(&path, text).map(drop).map_err(|it| it.to_string())).is_err();
        is_faulty(&text).then(|| String::from_utf8_lossy(&reduce(text, is_faulty)).into_owned())
    });
}
