//! `--fix`.

use std::fs;
#[cfg(unix)]
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::sandbox::Sandbox;

const BROKEN: &str = "int count; /* é */\nint f(void) { return cuont + cuont; }\nint g(void) { return count }\n";

#[test]
fn the_encoding_and_the_line_ends_stay() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").chars().map(|c| c as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let fixed = BROKEN.replace("cuont", "count").replace("return count }", "return count; }");
    for encoded in encodings {
        let sandbox = Sandbox::with(&[]);
        sandbox.write("a.c", encoded(BROKEN));
        let run = sandbox.ctyck("--fix=all a.c");
        assert_eq!((run.status, &*run.stderr), (0, "ctyck: fixed 3 findings in a.c\n"));
        assert_eq!(sandbox.read("a.c"), encoded(&fixed));
    }
}

#[test]
#[cfg(unix)]
fn the_mode_and_a_link_stay_and_no_other_file_is_left() {
    let sandbox = Sandbox::with(&[("real.c", BROKEN)]);
    let real = sandbox.root().join("real.c");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o750)).unwrap();
    symlink("real.c", sandbox.root().join("a.c")).unwrap();
    sandbox.ctyck("--fix=all a.c").success();
    assert_eq!(fs::metadata(real).unwrap().permissions().mode() & 0o777, 0o750);
    assert!(sandbox.root().join("a.c").is_symlink());
    assert_eq!(fs::read_dir(sandbox.root()).unwrap().count(), 2);
}

#[test]
fn a_header_that_two_files_include_is_fixed_once() {
    let include = "#include \"h.h\"\n";
    let sandbox = Sandbox::with(&[("h.h", "static int f(void) { return 1 }\n"), ("a.c", include), ("b.c", include)]);
    sandbox.ctyck("--fix .").success();
    assert_eq!(sandbox.read("h.h"), b"static int f(void) { return 1; }\n");
}

#[test]
fn a_file_that_is_not_the_user_s_or_not_what_was_checked_is_left_alone() {
    let sandbox = Sandbox::with(&[
        ("system/h.h", BROKEN),
        ("a.c", "#include <h.h>\n"),
        ("b.c", &format!("#line 1 \"b.y\"\n{BROKEN}")),
        ("b.y", BROKEN),
        ("locked.c", BROKEN),
    ]);
    sandbox.make_read_only("locked.c");
    let run = sandbox.ctyck("--fix -isystem system .");
    assert!(run.status == 1 && run.stderr.contains("ctyck: cannot fix locked.c: it is read-only"));
    assert_eq!(["system/h.h", "b.y", "locked.c"].map(|name| sandbox.read(name)), [BROKEN.as_bytes(); 3]);
    assert!(sandbox.read("b.c").ends_with(BROKEN.as_bytes()));
}

#[test]
fn a_guess_is_left_to_fix_all() {
    let sandbox = Sandbox::with(&[("a.c", BROKEN)]);
    assert_eq!(sandbox.ctyck("--fix a.c").status, 1);
    assert_eq!(sandbox.read("a.c"), BROKEN.replace("count }", "count; }").as_bytes());
}

#[test]
fn a_parenthesis_that_a_macro_call_may_lack_is_a_guess() {
    let text = "#define NEG(x) -x\nint g(int);\nvoid f(int a, int b) {\n  g(NEG(a + b);\n  g(g(a);\n}\n";
    let sandbox = Sandbox::with(&[("a.c", text)]);
    assert_eq!(sandbox.ctyck("--fix a.c").status, 1);
    assert_eq!(sandbox.read("a.c"), text.replace("g(g(a);", "g(g(a));").as_bytes());
}

#[test]
fn a_new_line_ends_as_the_others_do() {
    for end in ["\n", "\r\n", "\r"] {
        let whole = "void f(int *p) {\n\twhile (*p) {\n\t\tp++;\n\t}\n\t*p = 1;\n}\n".replace('\n', end);
        let sandbox = Sandbox::with(&[("a.c", &whole.replacen(&format!("\t}}{end}"), "", 1))]);
        sandbox.ctyck("--fix a.c").success();
        assert_eq!(sandbox.read("a.c"), whole.as_bytes());
    }
}

#[test]
fn both_names_of_a_hard_link_get_the_fix() {
    let sandbox = Sandbox::with(&[("a.c", "int n\n")]);
    fs::hard_link(sandbox.root().join("a.c"), sandbox.root().join("twin.c")).unwrap();
    sandbox.ctyck("--fix a.c").success();
    assert_eq!(sandbox.read("twin.c"), b"int n;\n");
    assert_eq!(fs::read_dir(sandbox.root()).unwrap().count(), 2);
}

#[test]
fn a_fix_that_brings_a_new_error_is_taken_back_and_the_others_stay() {
    let text = "int add(int, int);\n#define SUM(a) add(a)\nint f(int a) { return SUM(a a); }\nint g(int b) { return SUM(b 2); }\nint n\n";
    let sandbox = Sandbox::with(&[("a.c", text)]);
    assert_eq!(sandbox.ctyck("--fix a.c").status, 1);
    assert_eq!(sandbox.read("a.c"), text.replace("int n\n", "int n;\n").as_bytes());
}

#[test]
#[cfg(unix)]
fn a_file_that_changes_during_the_run_is_left_alone() {
    // The compiler is asked at the start of each check.
    let sandbox = Sandbox::with(&[("a.c", "int n\n"), ("cc", "#!/bin/sh\necho >> a.c\n")]);
    sandbox.make_executable("cc");
    sandbox.write_database(&["./cc a.c"]);
    let run = sandbox.ctyck("-p . --fix --query-driver=/**/cc");
    assert!(run.status == 1 && run.stderr.starts_with("ctyck: cannot fix a.c: it has changed since it was checked"));
    assert!(!sandbox.read("a.c").contains(&b';'));
}

#[test]
fn nothing_is_fixed_after_a_macro_that_lacks_a_brace() {
    let text = "#define STEP() do n += 2; n--; } while (0)\n\
                void f(int n) {\n  while (n < 3) {\n    STEP();\n    STEP();\n  }\n  while (n < 9) {\n    STEP();\n  }\n}\n";
    for text in [text, &text.replacen("STEP();\n", "STEP();\n    STEP();\n    STEP();\n", 1)] {
        let sandbox = Sandbox::with(&[("a.c", text)]);
        assert_eq!(sandbox.ctyck("--fix a.c").status, 1);
        assert_eq!(sandbox.read("a.c"), text.as_bytes());
    }
}

#[test]
#[cfg(unix)]
fn a_pipe_is_refused_and_not_taken_for_fixed() {
    let run = Sandbox::with(&[]).ctyck("--fix /dev/stdin");
    assert!(run.status == 2 && run.stderr.contains("cannot change standard input or a pipe"), "{run:?}");
}
