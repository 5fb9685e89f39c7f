//! What ctyck says when it cannot do as it is asked.

use std::fs::File;

use crate::sandbox::{CTYCK, Run, Sandbox};

#[track_caller]
fn assert_says(run: &Run, status: i32, words: &str) {
    assert!(run.stderr.contains(words), "no {words:?} in {:?}", run.stderr);
    assert_eq!(run.status, status, "{}", run.stderr);
}

#[test]
fn wrong_usage_is_explained() {
    let sandbox = Sandbox::with(&[("a.c", "int n;\n"), ("b.cpp", ""), ("loop", "@loop"), ("passed", "-Wp,@passed")]);
    for (arguments, words) in [
        ("", "ctyck: error: no input files: name a file or a folder, or see --help"),
        ("a.c -I", "missing value after '-I'"),
        ("a.c @loop", "too many response files: does 'loop' name itself?"),
        ("a.c @passed", "too many response files: does 'passed' name itself?"),
        ("a.c -std=c77", "unknown standard '-std=c77': use c89, c99, c11, c17, c23 or c2y, or gnu89 to gnu2y"),
        (
            "a.c --target=pdp11-unix",
            "unknown target 'pdp11-unix': to learn it, give the output of 'cc -dM -E' to --target-macros",
        ),
        ("b.cpp", "'b.cpp' is not C: to check it as C, put '-x c' before it"),
        ("a.c --shard 3/2", "expected I/N with I from 1 to N, as in 2/4"),
        ("-p .", "no compile database in '.': it has no compile_commands.json and no compile_flags.txt"),
        ("-E a.c -o a.c", "'a.c' is both an input and the output"),
        ("--fix -", "--fix cannot change standard input or a pipe: name a file"),
        ("--watch -E a.c", "--watch cannot be used with '-' or '-E'"),
        ("a.c -fdiagnostics-color=red", "unknown value in '-fdiagnostics-color=red': use always, never or auto"),
        ("a.c -fdiagnostics-column-unit=ell", "use byte, display or utf-16"),
        ("a.c -fdiagnostics-format=xml", "use text, json or sarif"),
        ("--explain zzz", "no diagnostic is named 'zzz'; '--explain all' lists them"),
        ("a.c --no-such", "ctyck: error: unexpected argument '--no-such'"),
        ("--lsp", "protocol error from the language client: it left before 'initialize'"),
    ] {
        assert_says(&sandbox.ctyck(arguments), 2, words);
    }
}

#[test]
fn a_broken_entry_is_explained() {
    for (fields, words) in [
        (r#""file": 1, "command": "cc""#, r#"invalid compile database: "file" is not a string"#),
        (r#""file": "a.c", "command": "cc \"a.c""#, r#"unterminated quote in this entry's "command""#),
        (r#""file": "a.c""#, r#"this entry has neither "arguments" nor "command""#),
    ] {
        let sandbox = Sandbox::with(&[("compile_commands.json", &format!(r#"[{{"directory": ".", {fields}}}]"#))]);
        assert_says(&sandbox.ctyck("-p ."), 2, words);
    }
}

#[test]
#[cfg(unix)]
fn a_compiler_that_cannot_be_imitated_is_named() {
    let sandbox = Sandbox::with(&[("a.c", "int n;\n"), ("broken-cc", "#!/bin/sh\nexit 1\n")]);
    sandbox.write_database(&["pdp11-unix-gcc a.c"]);
    let host = sandbox.ctyck("-dumpmachine").success();
    let words = "unknown target 'pdp11-unix': checking for HOST instead";
    assert_says(&sandbox.ctyck("-p ."), 0, &words.replace("HOST", host.trim_end()));
    sandbox.make_executable("broken-cc");
    sandbox.write_database(&["./broken-cc a.c"]);
    let run = sandbox.ctyck("-p . --query-driver=/**/broken-cc");
    let words = "cannot query 'ROOT/broken-cc' for its include paths: exit status: 1";
    assert_says(&run, 0, &words.replace("ROOT", sandbox.root().to_str().unwrap()));
}

#[test]
fn standard_input_is_refused_past_the_limit() {
    let sandbox = Sandbox::with(&[]);
    let sparse = sandbox.root().join("long");
    File::create(&sparse).unwrap().set_len(257 << 20).unwrap();
    let output = sandbox.command(CTYCK).arg("-").stdin(File::open(sparse).unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("it is longer than the limit of 256 MiB"));
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn a_file_that_cannot_be_fixed_is_left_alone() {
    let sandbox = Sandbox::with(&[("a.c", "int n\nint m;\n")]);
    sandbox.make_read_only("a.c");
    assert_says(&sandbox.ctyck("--fix a.c"), 1, "ctyck: cannot fix a.c: it is read-only");

    let lone_surrogate = 0xd800;
    let units = "\u{feff}int n\nint m; // ".encode_utf16().chain([lone_surrogate, b'\n'.into()]);
    let bytes = Vec::from_iter(units.flat_map(u16::to_le_bytes));
    sandbox.write("b.c", &bytes);
    assert_says(&sandbox.ctyck("--fix b.c"), 1, "ctyck: cannot fix b.c: it is not valid in its encoding");
    assert_eq!(sandbox.read("b.c"), bytes);
}

#[test]
#[cfg(unix)]
fn watch_mode_needs_a_watcher() {
    let sandbox = Sandbox::with(&[("a.c", "int n;\n")]);
    // One free descriptor is enough to start, and too few to watch.
    let run = sandbox.run("sh", &["-c", "ulimit -n 4; exec ctyck --watch a.c"]);
    assert_says(&run, 2, "cannot watch for changes: ");
}
