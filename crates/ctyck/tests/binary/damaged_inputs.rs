//! Damaged settings, baselines, build logs and conditions get a verdict or a located error, and never a panic.

use crate::cases::run_cases;
use crate::mutator::{Random, mutate};
use crate::sandbox::{CTYCK, Run, Sandbox};

const SETTINGS: &str = r#"version = 1
database = "."
flags = ["-Wall", "-Wextra", "-DLEVEL=2", "-I", "src", "-Wformat=2", "-Wlarger-than=64"]
exclude = ["vendor", "*.gen.c", "src/[a-c]?/**"]
baseline = "baseline.txt"

[[override]]
files = ["src/**"]
flags = ["-Wno-unused-parameter", "-std=gnu11", "-fpack-struct=4"]

[configuration.debug]
flags = ["-DTRACE", "-UNDEBUG", "-m32"]

[configuration."the board"]
compiler = "clang-19"
target = "arm-none-eabi"
flags = ["-mcpu=cortex-m4"]
"#;

const BASELINE: &str = "# ctyck baseline, version 1\n\
    src/ring.c\tpush\tunused-variable\tint old;\n\
    src/ring.c\tpush\tsign-compare\tif(i<ring->length){\n\
    ../gone%20away.c\t-\tunused-function\tstatic void f(void){}\n";

const HEADER: &str = "#ifndef RING_H
#define RING_H
#ifndef SLOTS
#define SLOTS 8
#endif
struct ring {
    unsigned length;
#if defined(TRACE) && !defined NDEBUG
    const char *name;
#elif LEVEL > 2 || SLOTS == 16
    long ticks;
#endif
    int slots[SLOTS];
};
int push(struct ring *ring, int i);
#endif
";

const SOURCE: &str = r#"#include "ring.h"
#ifdef USE_POOL
#include <pool.h>
#elifndef SMALL
#define GROW(n) ((n) * 2)
#else
#error "too small"
#endif
int push(struct ring *ring, int i) {
    int old;
#if LEVEL >= 3 && (defined(FAST) ? FAST : 1) != 0
    ring->tick++;
#  if __has_include("ring.h") && !defined(_WIN32)
    return pool_get(ring, GROW(i));
#  endif
#endif
    if (i < ring->length) { // ctyck: ignore[conversion] it is small
#ifdef TRACE
        push(ring->name);
#endif
        return ring->slots[i];
    }
    return 0;
}
"#;

const LOG: &str = r#"make[1]: Entering directory 'src'
[1/3] ccache gcc -DNAME="\"a b\"" -I. `pkg-config --cflags z` -MD -MF .deps/ring.Tpo \
  -c -o ring.o ring.c
libtool: compile:  cc -std=c11 $(FLAGS) -c ring.c main.c -fPIC 2>&1 | tee log
make[1]: Leaving directory 'src'
(cd src && X=1 /bin/sh -c 'clang -x c -c `test -f main.c || echo ./`main.c'); echo done
/bin/bash ../libtool --tag=CC --mode=compile gcc -Wp,-DB -c src/main.c && mv a b
"#;

const MAIN: &str = "#include \"ring.h\"\nint main(void) { struct ring ring = { 0 }; return push(&ring, 0); }\n";

fn project() -> Sandbox {
    let sandbox = Sandbox::with(&[
        ("ctyck.toml", SETTINGS),
        ("baseline.txt", BASELINE),
        ("src/ring.h", HEADER),
        ("src/ring.c", SOURCE),
        ("src/main.c", MAIN),
    ]);
    sandbox.write_database(&["cc src/ring.c", "cc src/main.c"]);
    sandbox
}

/// A report, unless `is_right` holds. It shows the damaged text, and what was printed.
fn report_unless(is_right: bool, text: &[u8], run: &Run) -> Option<String> {
    (!is_right).then(|| format!("status {}\n{}\n{}", run.status, run.stderr, String::from_utf8_lossy(text)))
}

fn is_verdict(run: &Run) -> bool {
    matches!(run.status, 0 | 1)
}

fn is_refusal_at(run: &Run, file: &str) -> bool {
    run.status == 2 && run.places().iter().any(|place| place.starts_with(&format!("{file}:")))
}

#[test]
fn damaged_settings() {
    let sandbox = project();
    assert_eq!(sandbox.ctyck("").findings(), [""; 0]);
    run_cases(150, move |random| {
        let text = mutate(SETTINGS.as_bytes(), random);
        sandbox.write("ctyck.toml", &text);
        let arguments = *random.pick(&[".", ". --all-configurations", "--show-settings src/ring.c"]);
        let run = sandbox.ctyck(arguments);
        let has_no_configuration = run.status == 2 && run.stderr.contains("--all-configurations");
        report_unless(is_verdict(&run) || is_refusal_at(&run, "ctyck.toml") || has_no_configuration, &text, &run)
    });
}

#[test]
fn damaged_baselines() {
    let sandbox = project();
    run_cases(100, move |random| {
        let text = mutate(BASELINE.as_bytes(), random);
        sandbox.write("baseline.txt", &text);
        let arguments = *random.pick(&["", "--write-baseline baseline.txt src/main.c"]);
        let run = sandbox.ctyck(arguments);
        let is_kept = sandbox.read("baseline.txt") == text;
        report_unless(run.status == 0 || is_refusal_at(&run, "baseline.txt") && is_kept, &text, &run)
    });
}

#[test]
fn a_baseline_of_damaged_code_silences_its_warnings() {
    let sandbox = project();
    run_cases(60, move |random| {
        let text = mutate(SOURCE.as_bytes(), random);
        sandbox.write("src/ring.c", &text);
        sandbox.write("baseline.txt", "");
        sandbox.ctyck("--write-baseline baseline.txt -Wconversion");
        let run = sandbox.ctyck("-Wconversion");
        let is_silent = run.findings().iter().all(|finding| finding.contains(": error: "));
        report_unless(is_verdict(&run) && is_silent, &text, &run)
    });
}

#[test]
fn damaged_build_logs() {
    let sandbox = project();
    let convert = move |text: &[u8]| {
        sandbox.write("build.log", text);
        let log = std::fs::File::open(sandbox.root().join("build.log")).unwrap();
        Run::from(sandbox.command(CTYCK).arg("--log-to-database").stdin(log).output().unwrap())
    };
    let count_entries =
        |run: &Run| serde_json::from_str::<Vec<serde_json::Value>>(&run.stdout).map_or(0, |it| it.len());
    assert_eq!(count_entries(&convert(LOG.as_bytes())), 5);
    run_cases(150, move |random| {
        let text = mutate(LOG.as_bytes(), random);
        let run = convert(&text);
        let has_no_command = run.status == 2 && run.stderr.contains("no command");
        report_unless(run.status == 0 && count_entries(&run) > 0 || has_no_command, &text, &run)
    });
}

fn damage_one_file(sandbox: &Sandbox, random: &mut Random) -> Vec<u8> {
    let files = [("src/ring.h", HEADER), ("src/ring.c", SOURCE)];
    files.iter().for_each(|(name, text)| sandbox.write(name, text));
    let (name, text) = random.pick(&files);
    let text = mutate(text.as_bytes(), random);
    sandbox.write(name, &text);
    text
}

#[test]
fn all_branches_of_damaged_code_only_add_findings() {
    let sandbox = project();
    assert_eq!(sandbox.ctyck("--all-branches").places(), ["src/ring.c:12", "src/ring.c:19"]);
    run_cases(100, move |random| {
        let text = damage_one_file(&sandbox, random);
        let plain = sandbox.ctyck("");
        let arguments = *random.pick(&["--all-branches", "--all-branches -fanalyzer"]);
        let run = sandbox.ctyck(arguments);
        let keeps_errors = plain.findings().iter().all(|it| !it.contains(": error: ") || run.findings().contains(it));
        report_unless(is_verdict(&plain) && is_verdict(&run) && keeps_errors, &text, &run)
    });
}

#[test]
fn damaged_code_is_summed_up_in_all_configurations() {
    let sandbox = project();
    run_cases(60, move |random| {
        let text = damage_one_file(&sandbox, random);
        let arguments = *random.pick(&["--all-configurations --format=sarif", "--all-branches --summary"]);
        let run = sandbox.ctyck(arguments);
        report_unless(is_verdict(&run), &text, &run)
    });
}
