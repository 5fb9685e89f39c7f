//! Proves the lowering by running it: a program does the same when gcc compiles its source and its `--emit=c`.

use std::fs;
use std::path::Path;

use crate::sandbox::Sandbox;

/// What the program prints, with the flags that gcc needs for it.
fn output_of(sandbox: &Sandbox, file: &str, flags: &[&str]) -> String {
    sandbox.run("gcc", &[&["-w", "-std=gnu17", file, "-o", "program"], flags, &["-latomic"]].concat()).success();
    sandbox.run("timeout", &["60", "./program"]).success()
}

fn assert_same_output(sandbox: &Sandbox, name: &str, flags: &[&str]) {
    let expected = output_of(sandbox, name, flags);
    assert!(!expected.is_empty(), "{name} prints nothing");
    for (inline, level) in [("", "-O0"), ("--inline", "-O0"), ("--inline", "-O2")] {
        sandbox.ctyck(&format!("-w -std=gnu17 --emit=c {inline} {} {name} -o lowered.c", flags.join(" "))).success();
        assert_eq!(output_of(sandbox, "lowered.c", &[level]), expected, "{name} {inline} {level}");
    }
}

#[test]
#[ignore = "needs gcc"]
fn the_test_suites_programs() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testsuite/programs");
    let paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    assert!(!paths.is_empty());
    for path in paths {
        let name = path.file_name().unwrap().to_str().unwrap();
        assert_same_output(&Sandbox::with(&[(name, &fs::read_to_string(&path).unwrap())]), name, &[]);
    }
}

/// The installed gcc may be too old to compile the source.
#[test]
#[ignore = "needs gcc"]
fn named_loops_and_declarations_in_conditions() {
    let sandbox = Sandbox::with(&[("a.c", include_str!("../../../../testsuite/dialects/c2y-program.c"))]);
    sandbox.ctyck("-std=gnu2y --emit=c a.c -o lowered.c").success();
    assert_eq!(output_of(&sandbox, "lowered.c", &[]), "leave0 leave1 even0 leave2 sum3 leave3 \n");
}

/// `CSMITH_SEEDS=500` tries more. A program that does not end within a second is passed over.
#[test]
#[ignore = "needs csmith and gcc"]
fn random_programs() {
    const HEADERS: &[&str] = &["-I/usr/include/csmith"];
    let count = std::env::var("CSMITH_SEEDS").map_or(8, |count| count.parse().unwrap());
    let sandbox = Sandbox::with(&[]);
    let ending = (1..).map(|seed: u32| (format!("seed{seed}.c"), seed)).filter(|(name, seed)| {
        sandbox.run("csmith", &["--seed", &seed.to_string(), "--inline-function", "-o", name]).success();
        sandbox.run("gcc", &["-w", HEADERS[0], name, "-o", "program"]).success();
        sandbox.run("timeout", &["1", "./program"]).status == 0
    });
    ending.take(count).for_each(|(name, _)| assert_same_output(&sandbox, &name, HEADERS));
}
