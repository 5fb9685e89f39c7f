//! What a release has offered keeps working. A change that needs an edit to these samples is a break.
//!
//! `findings/` has the output of the first release, less the parts that name a folder or a version, and with the SARIF
//! fingerprint's corrected key. `stored/` has version 1 of `ctyck.toml` and of the baseline. The library's API is held by
//! `crates/driver/tests/stable_api.rs`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::sandbox::{CTYCK, Run, Sandbox};

/// Their values are sentences, which may be reworded.
const PROSE_KEYS: [&str; 3] = ["message", "text", "markdown"];

fn samples(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/binary/released").join(folder)
}

fn ctyck_in(folder: &str, arguments: &str) -> Run {
    let mut command = Command::new(CTYCK);
    Run::of(command.current_dir(samples(folder)).env_remove("INSIDE_EMACS").args(arguments.split_whitespace()), "")
}

/// New keys may be added.
fn assert_kept(released: &Value, current: &Value, path: &str) {
    match released {
        Value::Object(members) => {
            members.iter().for_each(|(key, value)| assert_kept(value, &current[key], &format!("{path}.{key}")));
        }
        Value::Array(items) => {
            assert_eq!(current.as_array().map(Vec::len), Some(items.len()), "{path}");
            items.iter().enumerate().for_each(|(at, item)| assert_kept(item, &current[at], &format!("{path}[{at}]")));
        }
        Value::String(_) if is_prose(path) => assert!(current.is_string(), "{path}"),
        _ => assert_eq!(current, released, "{path}"),
    }
}

fn is_prose(path: &str) -> bool {
    !path.contains("insertedContent") && PROSE_KEYS.iter().any(|key| path.ends_with(key))
}

#[test]
fn json_and_sarif_keep_their_keys_and_values() {
    for format in ["json", "sarif"] {
        let released = fs::read(samples("findings").join(format!("findings.{format}"))).unwrap();
        let current = ctyck_in("findings", &format!("-Wall --format={format} main.c")).stdout;
        assert_kept(&serde_json::from_slice(&released).unwrap(), &serde_json::from_str(&current).unwrap(), format);
    }
}

#[test]
fn the_diagnostic_line_keeps_its_form() {
    let run = ctyck_in("findings", "-Wall -fdiagnostics-plain-output -fdiagnostics-parseable-fixits main.c");
    let starts_and_ends = [
        ("In file included from main.c:1:", ":"),
        ("shape.h:2:29: error: ", ""),
        ("shape.h:1:21: note: ", ""),
        ("main.c:3:34: error: ", ""),
        ("fix-it:\"main.c\":{3:34-3:34}:\";\"", "\""),
        ("main.c:6:27: warning: ", " [-Wunused-variable]"),
    ];
    assert_eq!((run.status, &*run.stdout, run.stderr.lines().count()), (1, "", starts_and_ends.len()));
    for (line, (start, end)) in run.stderr.lines().zip(starts_and_ends) {
        assert!(line.starts_with(start) && line.ends_with(end), "{line}");
    }
}

#[test]
fn each_option_keeps_its_exit_status_and_its_stream() {
    let sandbox = Sandbox::with(&[
        ("good.c", "int f(void) { int idle; return 0; }\n"),
        ("vendor/bad.c", "int n = gone;\n"),
        ("broken/compile_commands.json", "["),
        ("flags.rsp", "-Wall -Werror"),
    ]);
    sandbox.write_database(&["cc good.c", "cc vendor/bad.c"]);
    let silent = [
        "good.c",
        "-p . good.c",
        "-p compile_commands.json --exclude vendor",
        "--find-database good.c",
        "-p . --shard 1/2",
        "-j 2 --isolated --query-driver /opt/arm/bin/* good.c",
        "--parser lang-c good.c",
        "--parser native --inline --format text good.c",
        "--stdin-filename other.c -",
        "--fix good.c",
        "-c -S -o good.o -MD -O2 -lm -fno-such-flag good.c other.o",
        "-w -Wall -Werror good.c",
    ];
    let printing = [
        "--format json good.c",
        "--format sarif good.c",
        "-fdiagnostics-format=json good.c",
        "--explain unused-variable",
        "--explain -Wunused-variable",
        "--stats good.c",
        "-E -P good.c",
        "-E -dM good.c",
        "--version",
        "--help",
        "-dumpversion",
        "-dumpmachine",
    ];
    let choices = [
        ("good.c --emit", &["types", "scopes", "dag", "tac", "c"][..]),
        ("--print-config", &["vscode", "github", "vim", "neovim", "emacs", "helix"]),
        ("--generate", &["man", "bash", "zsh", "fish"]),
    ];
    let reporting = [
        ("-Wall good.c", 0),
        ("-fdiagnostics-format=sarif-stderr good.c", 0),
        ("@flags.rsp good.c", 1),
        ("-p .", 1),
        (".", 1),
        ("-p . --shard 2/2", 1),
        ("absent.c", 2),
        ("--no-such-option good.c", 2),
        ("-p broken", 2),
    ];
    for arguments in silent {
        assert_eq!(sandbox.ctyck(arguments), Run { status: 0, stdout: "".into(), stderr: "".into() }, "{arguments}");
    }
    let chosen = choices.iter().flat_map(|(option, values)| values.iter().map(move |it| format!("{option} {it}")));
    for arguments in chosen.chain(printing.map(String::from)) {
        assert_ne!(sandbox.ctyck(&arguments).success(), "", "{arguments}");
    }
    for (arguments, status) in reporting {
        let run = sandbox.ctyck(arguments);
        assert_eq!((run.status, &*run.stdout, run.stderr.is_empty()), (status, "", false), "{arguments}");
    }
}

#[test]
fn version_1_of_the_settings_and_of_the_baseline_opens_whole() {
    let run = ctyck_in("stored", "--all-configurations -fdiagnostics-plain-output");
    let ends = ["[-Wdistinct-type]", "(in configuration debug) [-Wcpp]", "(in configuration board) [-Wcpp]"];
    assert_eq!(run.stderr.lines().count(), ends.len(), "no record is left over: {}", run.stderr);
    assert!(run.stderr.lines().zip(ends).all(|(line, end)| line.ends_with(end)), "{}", run.stderr);

    // The same warnings show without the baseline, so it is the records that silence them.
    let sandbox = Sandbox::with(&[("empty.txt", "# ctyck baseline, version 1\n")]);
    let mut command = Command::new(CTYCK);
    let run =
        Run::of(command.current_dir(samples("stored")).arg("--baseline").arg(sandbox.root().join("empty.txt")), "");
    let lines = [1, 4, 5, 6].map(|line| format!("src/old #1.c:{line}"));
    assert_eq!(run.places()[1..], lines);
}
