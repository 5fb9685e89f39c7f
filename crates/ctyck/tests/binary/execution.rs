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

/// Each in a sandbox of its own, with its name.
fn each_program(run: impl Fn(&Sandbox, &str)) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testsuite/programs");
    let paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    assert!(!paths.is_empty());
    for path in paths {
        let name = path.file_name().unwrap().to_str().unwrap();
        run(&Sandbox::with(&[(name, &fs::read_to_string(&path).unwrap())]), name);
    }
}

#[test]
#[ignore = "needs gcc"]
fn the_test_suites_programs() {
    each_program(|sandbox, name| assert_same_output(sandbox, name, &[]));
}

#[test]
#[ignore = "needs gcc for s390x, and qemu"]
fn the_test_suites_programs_on_a_big_endian_machine() {
    each_program(|sandbox, name| {
        sandbox.ctyck(&format!("-w -std=gnu17 --target=s390x-linux-gnu --emit=c {name} -o lowered.c")).success();
        let [expected, lowered] = [name, "lowered.c"].map(|file| {
            sandbox.run("s390x-linux-gnu-gcc", &["-w", "-std=gnu17", "-static", file, "-latomic"]).success();
            sandbox.run("timeout", &["60", "qemu-s390x", "a.out"]).success()
        });
        assert_eq!(lowered, expected, "{name}");
    });
}

/// It is not run, since gcc 12 gives the constant the wrong sign.
#[test]
fn a_difference_of_labels_keeps_its_constant() {
    let text = "long f(void) {\n\
        static long d[] = { (&&a + 1) - &&b, &&a - (&&b + 2), 3 + (int)(&&a - &&b), (long)(0 ? &&b : &&a) - (long)&&b };\n\
        a: b: return *d; }\n";
    let code = Sandbox::with(&[("a.c", text)]).ctyck("-w -fanalyzer --emit=c a.c").success();
    let addends = code.split("&&label0 - &&label1").skip(1).map(|rest| rest.split([',', '}']).next().unwrap().trim());
    assert_eq!(Vec::from_iter(addends), ["+ 1", "+ -2", "+ 3", ""], "{code}");
}

#[test]
fn the_zeros_that_end_a_vector_are_not_written() {
    let text = "char huge __attribute__((vector_size(1 << 30))) = {7, 8};\n";
    let code = Sandbox::with(&[("a.c", text)]).ctyck("--emit=c a.c").success();
    assert!(code.len() < 1000 && code.contains("{((char)7), ((char)8)}"), "{} bytes", code.len());
}

#[test]
#[ignore = "needs gcc"]
fn a_pointer_takes_its_distance_from_another() {
    let text = "int printf(const char *, ...);\n\
        int main(void) { int a[9], *p = a + 7; p -= a + 2; printf(\"%ld\", (long)p); }\n";
    let sandbox = Sandbox::with(&[("a.c", text)]);
    sandbox.ctyck("-w -fpermissive --emit=c a.c -o lowered.c").success();
    assert_eq!(output_of(&sandbox, "lowered.c", &[]), "5");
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
