//! `--log-to-database`.

use serde_json::Value;

use crate::sandbox::{CTYCK, Run, Sandbox, with_slashes};

fn convert(sandbox: &Sandbox, log: &str) -> Run {
    let log = log.replace("ROOT", sandbox.root().to_str().unwrap());
    Run::of(sandbox.command(CTYCK).arg("--log-to-database"), &log)
}

/// `folder: command` for each entry.
fn entries(log: &str) -> Vec<String> {
    let sandbox = Sandbox::with(&[("a.c", ""), ("b.c", ""), ("lib/c.c", ""), ("my dir/d.c", "")]);
    let run = convert(&sandbox, log);
    assert_eq!(run.stderr, "");
    let entry = |entry: &Value| {
        let folder = entry["directory"].as_str().unwrap().replace(sandbox.root().to_str().unwrap(), ".");
        let words = Vec::from_iter(entry["arguments"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()));
        assert_eq!(words.last(), entry["file"].as_str().as_ref());
        format!("{}: {}", with_slashes(&folder), words.join("|"))
    };
    serde_json::from_str::<Vec<Value>>(&run.stdout).unwrap().iter().map(entry).collect()
}

#[test]
fn a_command_is_found_among_the_shell_s_syntax() {
    for (log, expected) in [
        ("ccache gcc-13 -DS='\"a b\"' \\\r\n -c a.c 2>&1 >log\r\n", ".: gcc-13|-DS=\"a b\"|-c|a.c"),
        ("echo '  CC a.c';if LANG=C cc -c a.c; then mv x y; fi", ".: cc|-c|a.c"),
        ("cd \"my dir\" && clang -c d.c # it's a.c", "./my dir: clang|-c|d.c"),
        ("(cd lib; true); cc -c a.c", ".: cc|-c|a.c"),
        ("/bin/sh -c 'cd lib && cc -c c.c'", "./lib: cc|-c|c.c"),
        ("base=x;\\\ncc -MF $base.d -I`pwd` -c `test -f 'a.c' || echo './'`a.c", ".: cc|-MF|x.d|-I.|-c|./a.c"),
        ("/bin/bash ../libtool --tag=CC --mode=compile --silent gcc -O2 -c a.c", ".: gcc|-O2|-c|a.c"),
        ("libtool: compile:  gcc -c a.c -fPIC", ".: gcc|-c|-fPIC|a.c"),
        ("\u{feff}2026-01-02T03:04:05.6Z [3/80] \x1b[1mcc\x1b[0m -c a.c", ".: cc|-c|a.c"),
        (
            "cc -MM b.c\nyacc -o b.c b.y\ncc -o app a.o\ng++ -c b.c\n  CC b.c\ncp a.c b.c\ncc -c a.c\ncc -c a.c",
            ".: cc|-c|a.c",
        ),
    ] {
        assert_eq!(entries(log), [expected], "{log}");
    }
}

#[test]
fn each_source_of_a_command_gets_an_entry() {
    assert_eq!(entries("cc -o app a.c b.c x.o -lm"), [".: cc|-o|app|-lm|a.c", ".: cc|-o|app|-lm|b.c"]);
}

#[test]
fn recursive_make_is_followed_though_its_lines_interleave() {
    let log = "make[1]: Entering directory 'ROOT/lib'\nmake[1]: Entering directory `ROOT/my dir'\ncc -c c.c\ncc -c d.c\n\
        make[1]: Leaving directory 'ROOT/lib'\nmake[1]: Leaving directory 'ROOT/my dir'\ncc -c a.c\n";
    assert_eq!(entries(log), [".: cc|-c|a.c", "./lib: cc|-c|c.c", "./my dir: cc|-c|d.c"]);
}

#[test]
fn nothing_is_run_and_what_is_unknown_is_said() {
    let sandbox = Sandbox::with(&[]);
    let run = convert(&sandbox, "cc `touch ran` $(touch ran) -c made.c");
    let notices = "ctyck: note: what a command such as `touch ran` prints is left out of the flags, since nothing is run\n\
        ctyck: note: 1 of the files, such as 'made.c', are not there: the build may generate them\n";
    assert_eq!((run.status, &*run.stderr), (0, notices));
    assert!(!sandbox.root().join("ran").exists());

    let run = convert(&sandbox, "make: Nothing to be done for 'all'.");
    let message = "ctyck: error: the log has no command that compiles a C file: make prints them only for files that are \
        out of date, and some makefiles only with V=1\n";
    assert_eq!((run.status, &*run.stdout, &*run.stderr), (2, "", message));
    assert_eq!(sandbox.ctyck("--log-to-database a b").stderr, "ctyck: error: --log-to-database reads one log\n");
}

#[test]
fn a_folder_past_the_limit_is_refused() {
    let run = convert(&Sandbox::with(&[]), &format!("{}cc -c a.c", "cd deeper && ".repeat(1000)));
    let message = "ctyck: error: the command 'cd deeper && cd deeper && cd deeper && c…' enters a folder whose path is \
        longer than the limit of 4096 bytes\n";
    assert_eq!((run.status, &*run.stderr), (2, message));
}
