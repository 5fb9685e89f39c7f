//! Silence means checked: a run says what it was asked for and did not do.

use serde_json::Value;

use crate::sandbox::{Sandbox, with_slashes};

#[track_caller]
fn assert_run(sandbox: &Sandbox, arguments: &str, status: i32, stderr: &str) {
    let run = sandbox.ctyck(arguments);
    assert_eq!((run.status, with_slashes(&run.stderr).trim_end()), (status, stderr));
}

#[test]
fn a_run_with_no_file_names_the_cause() {
    let sandbox = Sandbox::with(&[("docs/notes.txt", ""), ("src/a.c", "int n;\n")]);
    assert_run(&sandbox, "docs", 2, "ctyck: error: nothing to check: there is no .c file below 'docs'");
    assert_run(&sandbox, "docs src", 0, "ctyck: note: nothing to check: there is no .c file below 'docs'");
    assert_eq!(sandbox.ctyck("a.o").status, 2);
    sandbox.write_database(&["c++ src/a.cpp"]);
    assert_run(
        &sandbox,
        "-p .",
        2,
        "ctyck: error: nothing to check: './compile_commands.json' has no entry for a C file",
    );
    sandbox.write_database(&["cc src/a.c"]);
    let message = "ctyck: error: nothing to check: './compile_commands.json' has no entry for a C file below 'docs'";
    assert_run(&sandbox, "-p . docs", 2, message);
}

#[test]
fn a_run_whose_files_are_all_left_out_passes_with_a_note() {
    let sandbox = Sandbox::with(&[("src/a.c", "wrong")]);
    assert_run(&sandbox, "--exclude src .", 0, "ctyck: note: no file is checked: --exclude leaves none");
    assert_run(&sandbox, "--shard 2/2 .", 0, "ctyck: note: no file is checked: --shard leaves none");
}

#[test]
fn a_warning_that_cannot_come_is_named_once() {
    let sandbox = Sandbox::with(&[("a.c", "int a;\n"), ("b.c", "int b;\n")]);
    let misspelt = "ctyck: note: '-Wshadwo' has no effect: no warning has that name; did you mean '-Wshadow'?";
    assert_run(&sandbox, "-Werror -Wshadwo a.c b.c", 0, misspelt);
    assert_run(
        &sandbox,
        "-Wall -Wno-shadwo -Wbitwise -Wl,-z -Werror=unused -Wformat=2 -Wno-error=x -Winline a.c",
        0,
        "",
    );

    let flags = "-Wof-another-compiler -Werror=coverage-mismatch -Werror=zzqq";
    sandbox.write_database(&[&format!("cc {flags} a.c"), &format!("cc {flags} b.c")]);
    let notices = "ctyck: note: '-Werror=coverage-mismatch' has no effect: ctyck does not give that warning\n\
        ctyck: note: '-Werror=zzqq' has no effect: no warning has that name";
    assert_run(&sandbox, "-p .", 0, notices);
}

#[test]
fn a_flag_that_is_not_honoured_is_named_outside_the_json() {
    let sandbox = Sandbox::with(&[("a.c", "int a;\n")]);
    let notice = "ctyck: note: '-traditional-cpp' is not honoured: the code is checked as if it were not given";
    assert_run(&sandbox, "-traditional-cpp -fexec-charset=UTF-8 a.c", 0, notice);
    let run = sandbox.ctyck("-traditional-cpp -fdiagnostics-format=json-stderr a.c");
    assert_eq!((run.stdout.trim_end(), &*run.stderr), (notice, "[]\n"));
}

#[test]
fn sarif_says_whether_the_run_itself_succeeded() {
    let sandbox = Sandbox::with(&[("a.c", "int f(void) {\n")]);
    let run_of = |arguments: &str| {
        let log: Value = serde_json::from_str(&sandbox.ctyck(&format!("--format=sarif {arguments}")).stdout).unwrap();
        log["runs"][0].clone()
    };
    let checked = run_of("-Wshadwo a.c");
    assert_eq!(checked["invocations"][0]["executionSuccessful"], true);
    assert_eq!(checked["invocations"][0]["toolConfigurationNotifications"][0]["level"], "note");
    assert!(checked["results"][0]["message"]["text"].as_str().unwrap().starts_with("expected '}}'"));
    assert!(checked["results"][0]["partialFingerprints"]["ctyckLineHash/v1"].is_string());

    sandbox.write_database(&["cc gone.c"]);
    for arguments in ["gone.c", "-p .", "-p nowhere", "-std=c77 a.c"] {
        let invocation = &run_of(arguments)["invocations"][0];
        assert_eq!(invocation["executionSuccessful"], false, "{arguments}");
        assert_eq!(invocation["toolExecutionNotifications"][0]["level"], "error");
    }
}

#[test]
fn a_missing_header_is_one_error_and_its_units_are_not_compared() {
    let include = "#include \"config.h\"\n";
    let sandbox = Sandbox::with(&[
        ("a.c", &format!("{include}#ifndef WIDE\nint count;\n#else\nlong count;\n#endif\n")),
        (
            "b.c",
            &format!(
                "{include}struct a {{ int x; }} ALIGNED;\nstruct b {{ int y; }} ALIGNED;\n#ifndef OS\n#error\n#endif\n"
            ),
        ),
        ("c.c", "extern long count;\nlong *p = &count;\n"),
    ]);
    let run = sandbox.ctyck("-Wall a.c b.c c.c");
    assert_eq!(run.findings(), ["a.c:1:10: error: 'config.h' file not found; if the build generates it, build first"]);
    assert!(run.stderr.contains("b.c:1:10: note: it is also included here\n"), "{}", run.stderr);
    sandbox.write("c.c", include);
    assert!(sandbox.ctyck(".").stderr.contains("note: it is also included here, one of 2 more places"));
}

#[test]
fn output_that_is_asked_for_and_not_written_is_named() {
    let sandbox = Sandbox::with(&[("a.c", "int a;\n")]);
    assert_run(&sandbox, "-MM a.c", 0, "ctyck: note: '-MM' has no effect: ctyck does not print what it asks for");
    assert_run(&sandbox, "-E -dD a.c", 0, "ctyck: note: '-dD' has no effect: ctyck does not print what it asks for");
    sandbox.write_database(&["cc -H -MD a.c"]);
    assert_run(&sandbox, "-p .", 0, "");
}
