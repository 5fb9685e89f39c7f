//! `--all-branches`.

use crate::sandbox::Sandbox;

const START: &str = "#include <string.h>\nstruct ring { int len; } *ring;\nint trace(int, int);\n";

/// What the findings' messages end in, when the lines stand in a function.
fn flags_named(lines: &str, flags: &str) -> Vec<String> {
    let sandbox = Sandbox::with(&[("a.c", &format!("{START}void f(int count) {{\n{lines}\n}}\n"))]);
    assert_eq!(sandbox.ctyck(&format!("{flags} a.c")).stderr, "");
    let run = sandbox.ctyck(&format!("--all-branches {flags} a.c"));
    let named = |line: &&str| line.split_once(" (with ").unwrap().1.split_once(')').unwrap().0.to_owned();
    run.findings().iter().map(named).collect()
}

#[test]
#[cfg_attr(windows, ignore = "needs a host without _WIN32")]
fn a_finding_names_just_the_flags_that_reach_it() {
    for (condition, flags, named) in [
        ("#ifdef TRACE", "", "-DTRACE"),
        ("#ifndef NDEBUG", "-DNDEBUG", "-UNDEBUG"),
        ("#if LEVEL > 2", "-DLEVEL=1", "-DLEVEL=3"),
        ("#if defined(A) && !defined B && (C || defined _WIN32)", "", "-DA -DC"),
        ("#if defined A && 5 <= A", "", "-DA=5"),
        ("#if ON\n#elif OTHER\n#else", "-DON", "-DON=0"),
        ("#ifndef LEVEL\n#define LEVEL 0\n#endif\n#if LEVEL == 2", "", "-DLEVEL=2"),
    ] {
        let lines = format!("#ifdef UNRELATED\ncount++;\n#endif\n{condition}\ntrace(1);\n#endif");
        assert_eq!(flags_named(&lines, flags), [named], "{condition}");
    }
    let nested = "#ifdef A\n#ifdef B\ntrace(1);\n#else\nring->size++;\n#endif\n#endif";
    assert_eq!(flags_named(nested, "").len(), 2);
}

#[test]
fn what_has_rotted_is_found() {
    for line in
        ["count++", "ring->length++;", "ring.len++;", "trace(count);", "trace(old_count, 1);", "memcpy(ring, ring);"]
    {
        assert_eq!(flags_named(&format!("#ifdef DEBUG\n{line}\ncount--;\n#endif"), ""), ["-DDEBUG"], "{line}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a host without _WIN32")]
fn a_branch_that_lacks_its_surroundings_shows_only_what_they_could_not_explain() {
    let lacking = "#ifdef USE_LIBRARY\nlibrary_open(LIBRARY_MODE, library_default);\nint *p = library_get();\n";
    assert_eq!(flags_named(&format!("{lacking}#endif"), "-Wall"), [""; 0]);
    assert_eq!(flags_named(&format!("{lacking}ring.len++;\n#endif"), ""), ["-DUSE_LIBRARY"]);
    for quiet in [
        "#ifdef _WIN32\ntrace(1);\n#endif",
        "#if 0\ntrace(1);\n#endif",
        "#ifdef HAVE_ZONE_OFFSET\ncount = zone_offset;\n#endif",
        "#define KEY(name) name##_key\n#ifdef A\ncount = KEY(memory) + memory_id;\n#endif",
        "#ifdef PREFIX\nstrlen(PREFIX \"/etc\");\n#endif",
        "#ifdef OLD\n#error no longer\ntrace(1);\n#endif",
        "#ifdef A\n#include <absent.h>\nABSENT(x) y;\nabsent_variable++;\n#endif",
        "#ifdef A\nint of_a;\n#endif\n#ifdef B\nof_a++;\n#endif",
        "#ifdef A\nint same;\n#endif\n#ifdef B\nlong same;\n#endif",
        "#ifndef A\nint found = 0;\n#endif\n#ifdef B\nchar *found = 0;\nring = found;\n#endif",
        "#ifdef OLD_SYSTEM\nchar **end = strcoll_l(\n0);\n#endif",
        "#ifdef _WIN32\ntypedef struct ring place;\n#define IS_STRUCT\n#else\ntypedef int place;\n#endif\n\
            place at;\n#ifdef IS_STRUCT\nat.len++;\n#endif",
        "struct s {\n#ifdef A\nCALLBACK(hook);\n#endif\nint n; } s;\n#ifdef B\ns.hook = 0;\n#endif",
    ] {
        assert_eq!(flags_named(quiet, ""), [""; 0], "{quiet}");
    }
}

#[test]
fn a_branch_that_cannot_be_checked_does_not_hide_the_others() {
    let lines = "#ifdef A\n#include <absent.h>\n#endif\n#if defined B && defined C\n#error\n#endif\n\
        #ifdef B\nring->size++;\n#endif\n#ifdef D\nring->size++;\n#endif";
    assert_eq!(flags_named(lines, ""), ["-DB", "-DD"]);
}

#[test]
fn a_header_s_branch_is_tried_once_and_the_output_does_not_depend_on_threads() {
    let include = "#include \"h.h\"\n";
    let header = "#ifndef H\n#define H\n#ifdef DEBUG\nstatic int n = gone;\n#endif\n#endif\n";
    let sandbox = Sandbox::with(&[("h.h", header), ("a.c", include), ("b.c", include), ("c.c", include)]);
    let run = sandbox.ctyck("--all-branches -j1 .");
    assert_eq!(run.places(), ["h.h:4"]);
    assert_eq!(run, sandbox.ctyck("--all-branches -j3 ."));
    assert_eq!(run, sandbox.ctyck("--all-branches --isolated ."));
}

#[test]
#[cfg_attr(windows, ignore = "needs a host without _WIN32")]
fn the_summary_says_what_was_not_seen() {
    let group = |condition: &str, lines: usize| format!("{condition}\n{}#endif\n", "int n;\n".repeat(lines));
    let chain = String::from_iter((0..30).map(|number| format!("#elif CHOICE == {number}\nint n;\n")));
    let text = [
        group("#ifdef DEBUG", 9),
        group("#ifdef _WIN32", 8),
        group("#define MINE\n#ifndef MINE", 7),
        group("#ifdef SSL\n#include <ssl/absent.h>", 5),
        group("#ifdef OLD\n#error", 4),
        group("#if 0", 4),
        group("#if A + B == 7", 3),
        format!("#if 0\n{chain}#endif\n"),
    ];
    let sandbox = Sandbox::with(&[("a.c", &text.concat())]);
    let summary = sandbox.ctyck("--all-branches --summary a.c").success();
    for line in [
        " of 119; the largest branches that were not:\n      8  a.c:12",
        "      8  a.c:12: it depends on '_WIN32', which is the compiler's or the system's",
        "      7  a.c:23: it depends on 'MINE', which the project's own files define",
        "      6  a.c:32: it needs the header <ssl/absent.h>, which is not here",
        "      5  a.c:40: it leads to an #error",
        "      4  a.c:47: its condition is never true",
        "      3  a.c:53: no flags were found that reach it",
        ": it is past the limit on alternatives",
    ] {
        assert!(summary.contains(line), "no {line:?} in {summary}");
    }
    let small = Sandbox::with(&[("a.c", &[group("#ifdef DEBUG", 2), group("#ifdef _WIN32", 4)].concat())]);
    assert!(small.ctyck("--all-branches --summary a.c").success().contains("60.0% of the lines were checked, 6 of 10"));
    assert!(sandbox.ctyck("--summary a.c").success().contains("9  a.c:1: the flags leave it out; see --all-branches"));
}

#[test]
fn another_compiler_s_keyword_is_no_fault() {
    let text = "#ifdef DLL\n#define API __declspec(dllexport)\n#else\n#define API\n#endif\nAPI int f(void);\n";
    let sandbox = Sandbox::with(&[("a.c", text)]);
    assert_eq!(sandbox.ctyck("--target=x86_64-linux-gnu -DDLL a.c").places().len(), 1);
    assert_eq!(sandbox.ctyck("--target=x86_64-linux-gnu --all-branches a.c").success(), "");
}

#[test]
fn a_clash_with_what_every_build_declares_is_a_fault() {
    let header = "#ifndef H\n#define H\nint sum(long);\n#endif\n";
    let sandbox = Sandbox::with(&[("h.h", header), ("a.c", "#include \"h.h\"\n#ifdef A\nint sum(int);\n#endif\n")]);
    assert_eq!(sandbox.ctyck("--all-branches a.c").places(), ["a.c:3"]);
}

#[test]
fn nothing_is_reported_within_a_system_header() {
    let sandbox = Sandbox::with(&[
        ("a.c", "#ifdef OLD_SYSTEM\n#define wchar_t float\n#endif\n#include <types.h>\n"),
        ("system/types.h", "typedef int wchar_t;\n"),
    ]);
    assert_eq!(sandbox.ctyck("-isystem system -DOLD_SYSTEM a.c").status, 1);
    assert_eq!(sandbox.ctyck("-isystem system --all-branches a.c").success(), "");
}

#[test]
fn another_system_s_header_may_declare_what_a_branch_misses() {
    let header =
        "#ifdef __APPLE__\n#include \"lib/darwin.h\"\n#else\n#define FIELDS\n#endif\nstruct io { int fd; FIELDS };\n";
    let text = "#include \"lib/io.h\"\nvoid f(struct io *io) {\n#ifdef HAVE_QUEUE\nio->pending = 0;\nio->gone = 0;\n#endif\n}\n";
    let other = "#define HAVE_QUEUE\n#define FIELDS int pending;\n";
    let sandbox = Sandbox::with(&[("include/lib/io.h", header), ("include/lib/darwin.h", other), ("a.c", text)]);
    assert_eq!(sandbox.ctyck("--all-branches -Iinclude a.c").places(), ["a.c:5"]);
}

#[test]
fn the_analyzer_follows_the_build_s_code_alone() {
    let text = "int f(void) {\nint *p = 0;\n#ifdef A\np = &gone;\n#endif\nreturn *p;\n}\n\
        #ifdef B\nint g(void) { int *p = 0; return *p; }\n#endif\n";
    assert_eq!(Sandbox::with(&[("a.c", text)]).ctyck("--all-branches -fanalyzer a.c").places(), ["a.c:4", "a.c:6"]);
}

#[test]
fn headers_that_are_replayed_together_still_tell_of_their_groups_and_macros() {
    let inner =
        "#ifndef INNER\n#define INNER\n#ifdef DEBUG\ntypedef long id;\n#else\ntypedef int id;\n#endif\n#endif\n";
    let settings = "[configuration.release]\n[configuration.debug]\nflags = ['-DDEBUG']\n";
    let outer = "#include \"inner.h\"\n#ifdef _WIN32\nint a;\nint b;\n#endif\n";
    let sandbox = Sandbox::with(&[("inner.h", inner), ("outer.h", outer), ("ctyck.toml", settings)]);
    for number in 0..20 {
        sandbox.write(&format!("{number}.c"), "#include \"outer.h\"\nstatic id n;\nint *p = &n;\n");
    }
    for flags in ["--all-branches --summary", "--all-configurations --summary", "--all-configurations"] {
        assert_eq!(sandbox.ctyck(&format!("-j1 {flags} .")), sandbox.ctyck(&format!("--isolated {flags} .")));
    }
    assert_eq!(sandbox.ctyck("-j1 --all-configurations .").findings().len(), 20);
}
