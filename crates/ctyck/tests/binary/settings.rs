//! `ctyck.toml`.

use crate::sandbox::{CTYCK, Run, Sandbox};

const UNUSED: &str = "static int f(int parameter) { return 0; }\nint (*p)(int) = f;\n";

#[test]
fn its_flags_come_between_the_entry_s_and_the_command_line_s() {
    let sandbox = Sandbox::with(&[
        ("ctyck.toml", "database = '.'\nflags = ['-UA', '-DA=2', '-UB', '-DB=2', '-I', 'include']\n"),
        ("include/h.h", "_Static_assert(A == 2 && B == 3 && C == 1, \"\");\n"),
        ("src/a.c", "#include <h.h>\n"),
    ]);
    sandbox.write_database(&["cc -DA=1 -DB=1 -DC=1 src/a.c"]);
    for input in ["", ".", "-p .", "src", "src/a.c", "include/h.h"] {
        assert_eq!(sandbox.ctyck(&format!("-UB -DB=3 {input}")).stderr, "", "{input}");
        assert_eq!(sandbox.ctyck(input).places(), ["include/h.h:1"], "{input}");
    }
    let mut from_below = sandbox.command(CTYCK);
    assert_eq!(Run::of(from_below.current_dir(sandbox.root().join("src")).args(["-UB", "-DB=3"]), "").stderr, "");
}

#[test]
fn the_nearest_applies_with_its_overrides_and_exclusions() {
    let settings = "flags = ['-Wunused-parameter']\nexclude = ['vendor', '*.gen.c']\n\
        [[override]]\nfiles = ['tests/*.c']\nflags = ['-w']\n";
    let sandbox = Sandbox::with(&[
        ("ctyck.toml", settings),
        ("own/ctyck.toml", ""),
        ("other.toml", "flags = ['-Wunused-parameter']"),
    ]);
    let names = ["a.c", "own/b.c", "src/c.gen.c", "src/vendor/d.c", "tests/deep/e.c", "tests/f.c", "vendor/g.c"];
    for name in names {
        sandbox.write(name, UNUSED);
    }
    assert_eq!(sandbox.ctyck("").places(), ["a.c:1", "src/vendor/d.c:1", "tests/deep/e.c:1"]);
    assert_eq!(sandbox.ctyck("--no-config .").stderr, "");
    assert_eq!(sandbox.ctyck("--config other.toml .").places().len(), names.len());
    assert_eq!(
        sandbox.ctyck("vendor/g.c").stderr,
        "ctyck: note: no file is checked: the 'exclude' of ctyck.toml leaves none\n"
    );
}

#[test]
fn a_fault_in_it_is_located() {
    let long = " ".repeat(2 << 20);
    let many = String::from_iter((0..300).map(|number| format!("[configuration.c{number}]\n")));
    for (text, message) in [
        (&b"\nflgas = []"[..], "2:1: error: unknown key 'flgas'; did you mean 'flags'?"),
        (b"[[override]]\nzzz = 1", "2:1: error: unknown key 'zzz'; the keys here are files, flags"),
        (b"[[override]]\nflags = []", "1:1: error: this override has no 'files'"),
        (b"[override]", "1:1: error: this value must be a list of tables: write '[[override]]'"),
        (b"override = [1]", "1:13: error: this value must be a table"),
        (b"flags = '-Wall'", "1:9: error: this value must be a list of strings"),
        (b"database = 1", "1:12: error: this value must be a string"),
        (b"flags = ['-Wall -Wextra']", "1:10: error: each flag must be a string of its own"),
        (b"flags = ['-w', '--query-driver=*']", "1:16: error: '--query-driver=*' is not one of the compiler's flags"),
        (b"flags = ['-std=c77']", "1:9: error: unknown standard"),
        (b"exclude = ['a**b']", "1:12: error: invalid pattern: "),
        (b"flags = [", "1:10: error: invalid TOML: "),
        (b"# \xff", "1:3: error: this is not UTF-8"),
        (b"later = 1\nversion = 2", "2:11: error: this ctyck reads only version 1 of the settings"),
        (b"database = 'build'", "1:12: error: cannot open 'build'"),
        (b"baseline = 'old.txt'", "1:12: error: there is no baseline 'old.txt': make it with --write-baseline old.txt"),
        (long.as_bytes(), "1:1: error: the settings are longer than the limit of 1 MiB"),
        (many.as_bytes(), "257:16: error: there are more configurations than the limit of 256"),
    ] {
        let sandbox = Sandbox::with(&[("a.c", "")]);
        sandbox.write("ctyck.toml", text);
        let run = sandbox.ctyck("a.c");
        assert!(
            run.status == 2 && run.stderr.starts_with(&format!("ctyck.toml:{message}")),
            "{message}: {}",
            run.stderr
        );
    }
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let sandbox = Sandbox::with(&[
        ("ctyck.toml", "\u{feff}version = 1\r\nflags = [\r\n'-Wunused-parameter']\r\n"),
        ("a.c", UNUSED),
    ]);
    assert_eq!(sandbox.ctyck("").places(), ["a.c:1"]);
}

#[test]
fn it_cannot_make_ctyck_write_a_file() {
    let sandbox = Sandbox::with(&[("ctyck.toml", "flags = ['-E', '-o', 'out', '-MD', '-MF', 'out']"), ("a.c", UNUSED)]);
    assert_eq!(sandbox.ctyck("").success(), "");
    assert!(!sandbox.root().join("out").exists());
}

#[test]
fn a_folder_with_many_errors_and_no_database_gets_advice() {
    let sandbox = Sandbox::with(&[("a.c", "#include <config.h>\n")]);
    let advice = "ctyck: note: there is no compile database, so the files lack their build's flags; to make one, give cmake \
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, or in a clean tree run 'make -nw | ctyck --log-to-database > compile_commands.json'\n";
    assert!(sandbox.ctyck(".").stderr.ends_with(advice));
    sandbox.write("a.c", "int n = gone;\n");
    assert!(!sandbox.ctyck(".").stderr.contains("ctyck: note"));
}

#[test]
fn a_summary_counts_by_warning_and_by_file() {
    let sandbox = Sandbox::with(&[("a.c", UNUSED), ("b.c", &format!("{UNUSED}int n = gone;\n"))]);
    let run = sandbox.ctyck("-Wunused-parameter --summary .");
    let tables =
        "by warning or error:\n      2  unused-parameter\n      1  undeclared\nby file:\n      2  b.c\n      1  a.c\n";
    assert_eq!((run.status, run.stdout, &*run.stderr), (1, format!("{tables}1 error and 2 warnings in 2 files\n"), ""));
}
