//! `-Wproject`.

use crate::sandbox::{Run, Sandbox};

const MAIN: &str = "int main(void) { return 0; }\n";

/// With an entry for each `.c` file, in their order.
fn project(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(files);
    let sources = files.iter().filter(|(name, _)| name.ends_with(".c"));
    let commands = Vec::from_iter(sources.map(|(name, _)| format!("cc {name}")));
    sandbox.write_database(&Vec::from_iter(commands.iter().map(String::as_str)));
    sandbox
}

fn check(sandbox: &Sandbox, flags: &str) -> Run {
    let run = sandbox.ctyck(&format!("-p . -j1 {flags}"));
    assert_eq!(run, sandbox.ctyck(&format!("-p . --isolated {flags}")));
    run
}

/// The name that each finding is about.
fn names(sandbox: &Sandbox, flags: &str) -> Vec<String> {
    check(sandbox, flags).findings().iter().map(|line| line.split('\'').nth(1).unwrap().to_owned()).collect()
}

#[test]
fn each_fault_has_its_message_and_none_is_on_by_default() {
    let sandbox = project(&[
        ("h.h", "int lost(void);\n_Noreturn void die(void);\nint spare(void);\nint twice;\n"),
        ("main.c", "#include \"h.h\"\nint count;\nint main(void) { if (lost() + twice) die(); }\n"),
        ("a.c", "#include \"h.h\"\nint own;\nint spare(void) { return own + lost(); }\n"),
        ("b.c", "int count;\nvoid die(void) {\n}\n"),
        ("c.c", "extern int count, twice;\nstatic int *p[] = { &count, &twice };\n"),
    ]);
    let run = check(&sandbox, "-Wproject");
    let mut findings = run.findings();
    findings.sort_unstable();
    let expected = [
        "a.c:2:5: warning: variable 'own' could be static: no other file uses it [-Wmissing-static]",
        "a.c:3:5: warning: unused function 'spare': no file of the project uses it [-Wunused-external]",
        "b.c:1:5: warning: multiple definition of 'count': the same program defines it at main.c:2 [-Wduplicate-external]",
        "h.h:2:16: warning: 'die' is declared 'noreturn', but its definition can return at b.c:3 [-Wnoreturn-mismatch]",
        "h.h:4:5: warning: multiple definition of 'twice': each file that includes this one defines it anew [-Wduplicate-external]",
        "main.c:3:22: warning: undefined reference to 'lost': no file of the project defines it (also in 1 more file) [-Wundefined-external]",
    ];
    assert_eq!(findings, expected);
    for note in [
        "b.c:3:1: note: it returns here",
        "main.c:2:5: note: 'count' is defined here",
        "h.h:3:5: note: 'spare' is declared here",
    ] {
        assert!(run.stderr.contains(note), "no {note:?} in {}", run.stderr);
    }
    assert_eq!(names(&sandbox, "-Wall -Wextra -Wno-unused"), [""; 0]);
    assert_eq!(names(&sandbox, "-Wunused-external"), ["spare"]);
    assert_eq!(check(&sandbox, "-Werror=undefined-external").status, 1);
}

#[test]
fn only_what_an_object_file_would_need_is_undefined() {
    for (text, is_missed) in [
        ("int gone(void);\nint (*p)(void) = gone;", true),
        ("int gone(void);\nstatic int f(void) { return gone(); }\nint g(void) { return f(); }", true),
        ("int other(void) __asm__(\"gone\");\nint f(void) { return other(); }", true),
        ("extern int gone;\nint n = sizeof gone;", false),
        ("int gone(void);\nint f(void) { return 0 && gone(); }", false),
        ("int gone(void);\nstatic inline int f(void) { return gone(); }", false),
        ("int gone(void) __attribute__((weak));\nint f(void) { return gone(); }", false),
        ("int gone(void);\n#pragma weak gone\nint f(void) { return gone(); }", false),
        ("int gone(void);\n__asm__(\".globl gone; gone: ret\");\nint f(void) { return gone(); }", false),
        ("int real(void) { return 0; }\nint gone(void) __attribute__((alias(\"real\")));\nvoid *p = gone;", false),
        ("extern char **environ;\nint puts(const char *);\nint f(void) { return puts(*environ); }", false),
    ] {
        let found = names(&project(&[("main.c", MAIN), ("a.c", text)]), "-Wundefined-external");
        assert_eq!(found, Vec::from_iter(is_missed.then_some("gone")), "{text}");
    }
}

#[test]
fn a_prebuilt_library_and_assembly_may_define_what_no_c_file_does() {
    let header = "int lib_open(void), lib_read(void), lib_close(void);\n";
    let main = "#include \"lib.h\"\nint fast(void);\nint main(void) { return lib_open() + lib_read() + lib_close() + fast(); }\n";
    let sandbox = project(&[("lib.h", header), ("main.c", main), ("a.c", "void from_assembly(void) {}\n")]);
    // What a compiler has left behind says nothing.
    sandbox.write("main.s", "call fast\n");
    assert_eq!(names(&sandbox, "-Wproject"), ["fast", "from_assembly"]);
    sandbox.write("fast.S", ".globl fast\nfast: call from_assembly\n");
    assert_eq!(names(&sandbox, "-Wproject"), [""; 0]);
}

#[test]
fn definitions_clash_only_within_one_program() {
    let user = |name: &str| format!("int {name}(void);\nint debug;\nint main(void) {{ return {name}(); }}\n");
    let files = [
        ("one.c", &*user("a")),
        ("two.c", &*user("b")),
        ("a.c", "int debug;\nint a(void) { return 0; }\n"),
        ("b.c", "int b(void) { return 0; }\n"),
    ];
    let sandbox = project(&files);
    assert_eq!(check(&sandbox, "-Wduplicate-external").places(), ["a.c:1"]);
    assert_eq!(names(&sandbox, "-Wduplicate-external -fcommon"), [""; 0]);
    for rival in ["__attribute__((weak)) int n = 1;", "#pragma weak n\nint n = 1;", "static int n = 1;"] {
        let sandbox = project(&[("main.c", MAIN), ("a.c", "int n = 2;"), ("b.c", rival)]);
        assert_eq!(names(&sandbox, "-Wduplicate-external"), [""; 0], "{rival}");
    }
    let variants = Sandbox::with(&[("main.c", MAIN), ("server.c", "int n = 1;"), ("client.c", "int n = 2;")]);
    variants.write_database(&["cc main.c", "cc server.c", "cc -DCLIENT client.c"]);
    assert_eq!(names(&variants, "-Wduplicate-external"), [""; 0]);
    let twice = Sandbox::with(&[("main.c", MAIN), ("a.c", "int n = 2;")]);
    twice.write_database(&["cc main.c", "cc -O0 a.c", "cc -O2 a.c"]);
    assert_eq!(names(&twice, "-Wduplicate-external"), [""; 0]);
}

#[test]
fn what_is_there_for_the_outside_is_used() {
    let attributes =
        ["visibility(\"default\")", "weak", "constructor", "destructor", "used", "unused", "section(\"table\")"];
    let marked = attributes.map(|attribute| format!("__attribute__(({attribute})) void f(void) {{}}"));
    let others = [
        "#pragma GCC visibility push(default)\nvoid f(void) {}\n#pragma GCC visibility pop",
        "void f(void) {} // ctyck: ignore[unused-external] for the debugger",
        "#pragma GCC diagnostic ignored \"-Wunused-external\"\nvoid f(void) {}",
        "void __stack_chk_fail(void) { __builtin_trap(); }",
    ];
    for text in marked.iter().map(String::as_str).chain(others) {
        let sandbox = project(&[("main.c", MAIN), ("a.c", text), ("b.c", "void plain(void) {}")]);
        assert_eq!(names(&sandbox, "-Wproject -Wunused-ignore"), ["plain"], "{text}");
    }
}

#[test]
fn a_library_s_interface_is_judged_only_at_level_2() {
    let text = "#include \"h.h\"\nvoid offered(void) {}\nvoid stray(void) {}\n";
    let sandbox = project(&[("h.h", "void offered(void);\n"), ("a.c", text)]);
    let notice = "ctyck: note: -Wproject takes what a library offers as used: the visible names of code that is built with \
        -fPIC, and without a 'main' those that a header declares; -Wunused-external=2 and -Wmissing-static=2 judge them too";
    assert!(check(&sandbox, "-Wproject").stderr.contains(notice));
    assert_eq!(names(&sandbox, "-Wproject"), ["stray"]);
    assert_eq!(names(&sandbox, "-Wproject -fPIC"), [""; 0]);
    assert_eq!(names(&sandbox, "-Wproject -fPIC -fvisibility=hidden"), ["offered", "stray"]);
    assert_eq!(names(&sandbox, "-Wunused-external=2 -fPIC"), ["offered", "stray"]);
}

#[test]
fn a_definition_returns_only_if_all_that_it_calls_on_the_way_does() {
    for (body, returns) in [
        ("if (n) __builtin_trap();", true),
        ("report();", true),
        ("quit();", false),
        ("hook();", false),
        ("for (;;) {}", false),
        ("die(n);", false),
        ("__asm__(\"hlt\");", false),
    ] {
        let sandbox = project(&[
            ("main.c", "_Noreturn void die(int);\nint main(void) { die(1); }\n"),
            ("a.c", &format!("void report(void), quit(void), (*hook)(void);\nvoid die(int n) {{ {body} }}\n")),
            ("b.c", "void report(void) {}\nvoid quit(void) { __builtin_trap(); }\n"),
        ]);
        assert_eq!(names(&sandbox, "-Wnoreturn-mismatch"), Vec::from_iter(returns.then_some("die")), "{body}");
    }
}

#[test]
fn a_part_of_the_files_is_not_judged_and_that_is_said() {
    let sandbox = project(&[("main.c", MAIN), ("a.c", "#include \"h.h\"\n"), ("h.h", "int spare;\n")]);
    for flags in ["-Wproject main.c a.c", "-Wproject main.c a.c h.h"] {
        assert_eq!(names(&sandbox, flags), ["spare"]);
        assert_eq!(sandbox.ctyck(flags).places(), ["h.h:1"]);
    }
    for (flags, cause) in [
        ("-p . --shard 1/2", "--shard checks a part"),
        ("-p . --affected a.c", "--affected checks a part"),
        ("-p . --exclude main.c", "--exclude leaves some out; the 'exclude' of ctyck.toml does not hinder it"),
        ("-p . a.c", "'main.c' is not checked"),
        ("a.c", "'main.c' is not checked"),
    ] {
        let run = sandbox.ctyck(&format!("-Wproject {flags}"));
        let notice = format!("-Wproject is not judged, since it needs every file of the project and {cause}");
        assert!(run.stderr.contains(&notice) && run.findings().is_empty(), "{flags}: {}", run.stderr);
    }
    std::fs::remove_file(sandbox.root().join("main.c")).unwrap();
    let notice = "-Wproject is not judged, since some files could not be checked";
    assert!(sandbox.ctyck("-Wproject -p .").stderr.contains(notice));
}

#[test]
fn an_excluded_file_or_one_with_an_error_may_use_what_it_spells() {
    let sandbox = project(&[("main.c", MAIN), ("a.c", "int wanted, spare;\n"), ("vendor/b.c", "int *p = &wanted;\n")]);
    let found = names(&sandbox, "-Wproject");
    assert!(found.len() == 2 && found[1] == "spare", "{found:?}");
    sandbox.write("ctyck.toml", "exclude = ['vendor']\n");
    assert_eq!(names(&sandbox, "-Wproject"), ["spare"]);
}

#[test]
fn a_use_in_another_configuration_or_branch_counts() {
    let main = "void trace(void);\nint main(void) {\n#ifdef DEBUG\ntrace();\n#endif\n}\n";
    let sandbox = project(&[("main.c", main), ("a.c", "void trace(void) {}\nvoid spare(void) {}\n")]);
    sandbox.write("ctyck.toml", "[configuration.release]\n[configuration.debug]\nflags = ['-DDEBUG']\n");
    assert_eq!(names(&sandbox, "-Wproject"), ["trace", "spare"]);
    assert_eq!(names(&sandbox, "-Wproject --all-configurations"), ["spare"]);
    assert_eq!(names(&sandbox, "-Wproject --all-branches"), ["spare"]);
}
