//! Sharing headers between units changes no byte of the output.

use fastrand::Rng;

use crate::sandbox::Sandbox;

const HEADERS: usize = 7;
const UNITS: usize = 20;

/// `@` becomes one of a few numbers that all files share, `$` a number of its own, and `%` a header's.
const ANYWHERE: &[&str] = &[
    "#include \"h%.h\"",
    "#include \"h%.h\"",
    "#include <h%.h>",
    "#include \"./h%.h\"",
    "#include \"sub/../h%.h\"",
    "#import \"h%.h\"",
    "#undef H%",
    "#ifndef H%\n#define H%\n#endif",
    "#if __has_include(<only_in_sub.h>)\n#include <only_in_sub.h>\n#endif",
    "enum { path$ = sizeof __FILE__ };\n#undef PATH\n#define PATH path$",
    "#pragma GCC diagnostic error \"-Wshadow\"",
    "#pragma GCC diagnostic ignored \"-Wunused\"",
    "static inline int hides$(int a) { { int a = 1; return a; } }",
    "static inline void loop$(int *a) {\n#pragma omp simd\n  for (int i = 0; i < 4; i++) a[i] = 0;\n}",
    "#ifndef DIE\n#define DIE\nstatic inline void die(void) {\n#ifndef M1\nfor (;;);\n#endif\n}\n#endif",
    "#ifdef DIE\nstatic inline int ends$(int a) { int n; if (a) n = 1; else die(); return n; }\n#endif",
    "#ifndef OVERFLOW\n#define OVERFLOW (0x7fffffff + 1)\n#endif",
    "#ifdef OVERFLOW\nstatic inline int overflows$(void) { return OVERFLOW; }\n#endif",
    "extern int weak@;\n#pragma weak weak@",
    "extern int weak1;\nstatic inline int tests$(void) { return &weak1 ? 1 : 0; }",
    "WIDE JOIN(__shared_, __COUNTER__) = 1;",
    "extern WIDE JOIN(__shared_, __COUNTER__); // a comment that C90 lacks",
    "#undef M@",
    "#undef M@\n#define M@ @",
    "#ifndef M@\n#define M@ $\n#endif",
    "#ifdef M@\n#include \"h%.h\"\nextern int chosen$;\n#else\nextern long chosen$;\n#endif",
    "#if M@ > 1\n#undef WIDE\n#define WIDE long\n#endif",
    "#pragma push_macro(\"M@\")",
    "#pragma pop_macro(\"M@\")",
    "#pragma pack(push, 2)",
    "#pragma pack()",
    "#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored \"-Wunused-parameter\"",
    "#pragma GCC diagnostic pop",
    "struct s@;",
    "struct o@;",
    "struct holder$ { struct o@ *member; };",
    "#ifdef S1\nenum { size$ = sizeof(struct s1) };\n#endif",
    "struct s@ *pointer$;",
    "#ifndef S1\n#define S1\nstruct s1 { char c; WIDE w; };\n#endif",
    "#ifndef S2\n#define S2\nstruct s2 { char c; long l; };\n#endif",
    "#ifndef T\n#define T\ntypedef WIDE t;\n#endif",
    "#ifdef T\nt function$(t);\n#endif",
    "int declared@(struct s1 *);",
    "extern WIDE object@[];",
    "extern int object1[4];",
    "static inline int unused$(int t) { return 0; }",
    "static int helper@(void);",
    "static inline int local$(void) { extern int hidden@; return hidden1 + TWICE(1); }",
    "static inline void unique$(void) { UNIQUE(__local_); }",
    "static const int JOIN(__file_, __COUNTER__) __attribute__((unused)) = 0;",
    "enum { counted$ = __COUNTER__ }; _Static_assert(counted$ & 3, \"\");",
    "_Static_assert(sizeof TEXT(JOIN(__text_, __COUNTER__)) == 9, \"\");",
    "enum { split$ = 1 +\n#include \"value.h\"\n}; _Static_assert(split$ == 2, \"\");",
    "_Static_assert(__INCLUDE_LEVEL__ < 4, \"\");",
];

/// These draw findings, or keep a unit from being shared.
const RARE: &[&str] = &[
    "static int __file_@;",
    "static int JOIN(__unused_, __COUNTER__);",
    "#include \"absent.h\"",
    "#pragma GCC system_header",
    "#line $",
    "#pragma once",
    "#pragma GCC poison hidden2",
    "#pragma GCC target(\"avx2\")",
    "long uses$(void) { extern char __shared_@; return __shared_1; }",
    "union o@;",
    "int incomplete$ = sizeof(struct s@);",
    "int broken$ = undeclared@;",
    "int unfinished$",
];

/// Messages about these show what each name has come to mean.
const PROBES: &str = "#ifdef S1\nchar (*size1)[sizeof(struct s1)] = 1;\n#endif
#ifdef S2\nchar (*size2)[sizeof(struct s2)] = 1;\n#endif
#ifdef T\nt *typed = 1;\n#endif\n#ifdef M1\nchar (*macro)[M1 + 1] = 1;\n#endif
#ifdef PATH\nchar (*path)[PATH] = 1;\n#endif\n#ifdef __AVX2__\nchar *avx = 1;\n#endif
#ifdef DIE\nint dies(int a) { int n; if (a) n = 1; else die(); return n; }\n#endif
char (*counter)[__COUNTER__ + 1] = 1;
union o1 *clash1; enum o2 { clash2 };
extern float object1, object2, declared1, hidden1, helper1;
int last(int ignored) { return 0; }\n";

const COMMON: &str = "#define PASTE(a, b) a ## b\n#define JOIN(a, b) PASTE(a, b)
#define QUOTE(a) #a\n#define TEXT(a) QUOTE(a)
#define TWICE(a) ((a) + (a))\n#define USE(name) int name = 0; (void)name
#define UNIQUE(prefix) USE(JOIN(prefix, __COUNTER__))
#define WIDE int\n";

const FLAGS: &[&str] = &[
    "",
    "",
    "",
    "-DM1=2",
    "-DM2",
    "-DH3",
    "-Wno-unused",
    "-Wshadow",
    "-isystem .",
    "-Isub",
    "-iquote sub/..",
    "-fopenmp",
    "-fmacro-prefix-map=.=/elsewhere",
    "-std=gnu89 -pedantic",
    "-fpack-struct=4",
    "-fmax-errors=9",
];

fn lines(random: &mut Rng, count: usize, first_header: usize) -> String {
    let mut text = String::new();
    for _ in 0..count {
        let choices = if random.u8(..40) == 0 { RARE } else { ANYWHERE };
        let line = choices[random.usize(..choices.len())];
        if !line.contains('%') || first_header < HEADERS {
            let header = random.usize(first_header.min(HEADERS - 1)..HEADERS);
            let numbers = [('@', random.usize(1..3)), ('$', random.usize(1..1 << 20)), ('%', header)];
            text +=
                &numbers.iter().fold(line.to_owned(), |line, (sign, number)| line.replace(*sign, &number.to_string()));
            text.push('\n');
        }
    }
    text
}

#[test]
fn generated_projects_print_the_same_with_and_without_sharing() {
    let cases = std::env::var("CTYCK_SHARING_CASES").map_or(40, |cases| cases.parse().unwrap());
    for seed in 0..cases {
        let mut random = Rng::with_seed(seed);
        let sandbox = Sandbox::with(&[("common.h", COMMON), ("value.h", "#ifdef M1\n+ 1\n#endif\n1\n")]);
        sandbox.write("sub/only_in_sub.h", "#undef WIDE\n#define WIDE short\n");
        for number in 0..HEADERS {
            let body = lines(&mut random, 9, number + 1);
            let text = match random.u8(..5) {
                0 => body,
                1 => format!("#pragma once\n{body}"),
                _ => format!("#ifndef H{number}\n#define H{number}\n{body}#endif\n"),
            };
            sandbox.write(&format!("h{number}.h"), text);
        }
        let commands = Vec::from_iter((0..UNITS).map(|unit| {
            let includes = String::from_iter((0..4).map(|_| format!("#include \"h{}.h\"\n", random.usize(..HEADERS))));
            sandbox.write(
                &format!("u{unit}.c"),
                lines(&mut random, 2, 0) + &includes + &lines(&mut random, 2, 0) + PROBES,
            );
            let flags = FLAGS[random.usize(..FLAGS.len())];
            format!("cc -std=gnu17 -Wall -Wextra -I. -include common.h {flags} u{unit}.c")
        }));
        sandbox.write_database(&Vec::from_iter(commands.iter().map(String::as_str)));
        let isolated = sandbox.ctyck("-p . -j1 --isolated");
        assert!(isolated.status == 1 && isolated.findings().len() >= UNITS, "seed {seed}: {}", isolated.stderr);
        for threads in ["-j1", "-j3"] {
            let shared = sandbox.ctyck(&format!("-p . {threads}"));
            let difference = shared.stderr.lines().zip(isolated.stderr.lines()).find(|(a, b)| a != b);
            assert!(shared == isolated, "seed {seed} with {threads}: {difference:#?}");
        }
        // A unit on its own has its preprocessor on a second thread.
        assert_eq!(sandbox.ctyck("-p . u0.c -j2"), sandbox.ctyck("-p . u0.c -j1"), "seed {seed}");
    }
}

#[test]
fn a_name_made_from_the_counter_meets_its_spelled_out_twin() {
    let header = format!("{COMMON}static int JOIN(__made_, __COUNTER__);\n");
    let files =
        [("made.h", &*header), ("a.c", "#include \"made.h\"\n"), ("b.c", "long __made_0;\n#include \"made.h\"\n")];
    let run = Sandbox::with(&files).ctyck("-j1 a.c b.c");
    assert!(
        matches!(run.findings()[..], [only] if only.starts_with("made.h") && only.contains("'__made_0'")),
        "{}",
        run.stderr
    );
}

#[test]
fn names_made_from_the_counter_are_compared_across_files_by_their_own_numbers() {
    let header = format!("{COMMON}#define DEFINE(name) TYPE name = 1;\nDEFINE(JOIN(__made_, __COUNTER__))\n");
    let files = [
        ("made.h", &*header),
        ("a.c", "typedef int TYPE;\nenum { skipped = __COUNTER__ };\n#include \"made.h\"\n"),
        ("b.c", "extern char __made_1;\nint f(void) { return __made_1; }\n"),
    ];
    let run = Sandbox::with(&files).ctyck("-j1 a.c b.c");
    assert!(matches!(run.findings()[..], [only] if only.contains("'__made_1'")), "{}", run.stderr);
}

#[test]
fn a_function_in_a_replayed_header_is_still_known_not_to_return() {
    let unit = "#include \"stop.h\"\nint NAME(int a) { int n; if (a) n = 1; else stop(); return n; }\n";
    let sandbox = Sandbox::with(&[("stop.h", "static void stop(void) { for (;;); }\n")]);
    sandbox.write("a.c", unit.replace("NAME", "a"));
    sandbox.write("b.c", unit.replace("NAME", "b"));
    assert_eq!(sandbox.ctyck("-Wall -j1 a.c b.c").stderr, "");
}

/// The line of `--stats=sharing` that starts so.
fn count(stderr: &str, label: &str) -> String {
    let line = stderr.lines().find_map(|line| line.split_once(label));
    line.unwrap_or_else(|| panic!("no '{label}' in {stderr}")).1.trim_start_matches(": ").to_owned()
}

#[test]
fn the_counts_add_up_over_the_units() {
    let unit = "#include \"h.h\"\n";
    let sandbox = Sandbox::with(&[("h.h", "extern int value;\n"), ("a.c", unit), ("b.c", unit)]);
    let stats = sandbox.ctyck("-nostdinc -j1 --stats=sharing a.c b.c").stderr;
    assert!(stats.starts_with("units that share headers: 2, 30 bytes\n"), "{stats}");
    let once = count(&stats, "checked for the first time");
    assert!(stats.contains(&format!("replayed: {once}\n")), "{stats}");
    assert!(stats.contains("checked for the first time: ") && stats.contains("of those, in whole include trees: 0"));
    assert!(stats.contains("checked again: 0 segments, 0 bytes"), "{stats}");
}

#[test]
fn the_counts_say_why_a_segment_is_checked_again() {
    // The header, what each of two units has before it, and the line for it.
    let cases = [
        ("#ifdef ON\n#endif\n", ["", "#define ON"], "17 bytes in 1 checks of h.h:1: the macro 'ON' differs"),
        (
            "t n;\n",
            ["typedef int t;", "typedef long t;"],
            "5 bytes in 1 checks of h.h:1: the declaration of 't' differs",
        ),
        (
            "enum { n = sizeof(struct s) };\n",
            ["struct s { int x; };", "struct s { long x; };"],
            "31 bytes in 1 checks of h.h:1: the tag 's' differs",
        ),
        (
            "struct s *p;\n",
            ["", "struct __attribute__((deprecated)) old { int x; };"],
            "13 bytes in 1 checks of h.h:1: a struct, union or enum differs",
        ),
        ("int n;\n", ["", "#pragma pack(1)"], "7 bytes in 1 checks of h.h:1: a pragma, a flag or the like differs"),
        ("#warning w\n", ["", ""], "22 bytes in 2 checks of h.h:1: it draws a finding"),
        (
            "T n;\n",
            ["#define T int"; 2],
            "10 bytes in 2 checks of h.h:1: it uses a macro of the main file, or asks about the unit",
        ),
        ("int n = 1\n", ["", ""], "20 bytes in 2 checks of h.h:1: it ends inside a declaration"),
    ];
    for (header, before, line) in cases {
        let [first, second] = before.map(|before| format!("{before}\n#include \"h.h\"\n;\n"));
        let sandbox = Sandbox::with(&[("h.h", header), ("a.c", &first), ("b.c", &second)]);
        let stats = sandbox.ctyck("-j1 --stats=sharing a.c b.c").stderr;
        assert!(Vec::from_iter(stats.split_whitespace()).join(" ").contains(line), "no '{line}' in {stats}");
    }
}

#[test]
fn a_segment_that_is_checked_again_and_again_is_divided() {
    let declarations = |prefix: &str| String::from_iter((0..300).map(|index| format!("extern int {prefix}{index};\n")));
    let (before, after) = (declarations("before"), declarations("after"));
    let header =
        format!("#ifndef H\n#define H\n{before}static int unused(void) {{ int n; return 0; }}\n{after}#endif\n");
    let sandbox = Sandbox::with(&[("h.h", &header)]);
    let names = Vec::from_iter((0..10).map(|index| format!("u{index}.c")));
    for name in &names {
        sandbox.write(name, "#include \"h.h\"\n#include \"h.h\"\nstatic int *ends[] = { &before0, &after299 };\n");
    }
    let arguments = format!("-Wall -j1 {}", names.join(" "));
    assert_eq!(sandbox.ctyck(&arguments), sandbox.ctyck(&format!("--isolated {arguments}")));
    let stats = sandbox.ctyck(&format!("--stats=sharing {arguments}")).stderr;
    let bytes: usize = count(&stats, "checked again").split(' ').nth(2).unwrap().parse().unwrap();
    assert!(bytes < 2 * header.len(), "{stats}");
}

/// Each of the last units differs from the first ones in one thing that the tree depends on, or asks what it has left.
#[test]
fn an_include_tree_is_replayed_whole_only_where_all_of_it_holds() {
    let sandbox = Sandbox::with(&[
        (
            "all.h",
            "#ifndef ALL\n#define ALL\n#include \"guarded.h\"\n#include \"once.h\"\n#include \"again.h\"\n\
            #include \"guarded.h\"\n#include \"last.h\"\n#endif\n",
        ),
        (
            "guarded.h",
            "#ifndef GUARDED\n#define GUARDED\nstruct named *named;\n#ifdef WIDE\ntypedef long t;\n#else\n\
            typedef char t;\n#endif\n#endif\n",
        ),
        ("once.h", "#pragma once\nstruct once { t n; };\n#pragma GCC diagnostic ignored \"-Wunused-variable\"\n"),
        (
            "again.h",
            "#define JOIN(a, b) a##b\n#define UNIQUE(n) JOIN(__unique_, n)\n\
            static void UNIQUE(__COUNTER__)(void) {}\n",
        ),
        ("last.h", "struct named { int n; };\nstatic inline void stop(void) { for (;;); }\n#pragma pack(1)\n"),
    ]);
    let surroundings = [("", ""); 6].into_iter().chain([
        ("#define WIDE", "_Static_assert(sizeof(struct once) == 1, \"wide\");"),
        ("typedef int t;", ""),
        ("union named;", ""),
        ("struct named;", "union named *other;"),
        ("", "union named *other;"),
        ("", "int t;"),
        ("#define GUARDED\ntypedef int t;", "_Static_assert(sizeof(struct once) == 1, \"guarded\");"),
        ("enum { first = __COUNTER__ };", "_Static_assert(__COUNTER__ == 1, \"counted\");"),
        ("", "#include \"once.h\"\n#include \"all.h\"\n#include \"again.h\""),
        ("", "struct packed { char c; int n; };\n_Static_assert(sizeof(struct packed) == 8, \"packed\");"),
        ("", "int f(int n) { int unused, m; if (n) m = 1; else stop(); return m; }"),
        ("#pragma GCC diagnostic error \"-Wmissing-variable-declarations\"", ""),
    ]);
    let mut arguments = "-Wall -j1".to_owned();
    for (index, (before, after)) in surroundings.enumerate() {
        sandbox.write(&format!("u{index}.c"), format!("{before}\n#include \"all.h\"\n{after}\n"));
        arguments += &format!(" u{index}.c");
    }
    assert_eq!(sandbox.ctyck(&arguments), sandbox.ctyck(&format!("--isolated {arguments}")));
    let stats = sandbox.ctyck(&format!("--stats=sharing {arguments}")).stderr;
    let segments: usize = count(&stats, "in whole include trees").split(' ').next().unwrap().parse().unwrap();
    assert!(segments >= 100, "{stats}");
}

#[test]
fn a_typedef_is_the_same_whichever_system_header_declares_it() {
    let sandbox = Sandbox::with(&[
        ("system/one.h", "typedef long length;\n"),
        ("system/two.h", "typedef long length;\n"),
        ("own.h", "typedef long length;\n"),
        ("h.h", "inline int f(void) { int length = 0; return length; }\nextern length n;\n"),
        ("a.c", "#include <one.h>\n#include \"h.h\"\n"),
        ("b.c", "#include <two.h>\n#include \"h.h\"\n"),
        ("c.c", "#include \"own.h\"\n#include \"h.h\"\n"),
    ]);
    let stats = sandbox.ctyck("-isystem system -j1 --stats=sharing a.c b.c").stderr;
    assert_eq!(count(&stats, "checked again"), "0 segments, 0 bytes");
    let arguments = "-isystem system -j1 -Wshadow a.c b.c c.c";
    assert_eq!(sandbox.ctyck(arguments), sandbox.ctyck(&format!("--isolated {arguments}")));
}

#[test]
fn the_counts_name_a_path_that_differs() {
    let sandbox = Sandbox::with(&[
        ("h.h", "static char name[] = __FILE__;\n"),
        ("a.c", "#include \"h.h\"\n"),
        ("sub/b.c", "#include \"../h.h\"\n"),
    ]);
    let stats = sandbox.ctyck("-j1 --stats=sharing a.c sub/b.c").stderr;
    assert!(stats.contains("h.h:1: the path of a header differs"), "{stats}");
}

#[test]
fn a_header_that_tests_for_another_is_replayed_where_the_answer_is_the_same() {
    let header = "#if __has_include(<extra.h>)\ntypedef long t;\n#else\ntypedef char t;\n#endif\n";
    let unit = |size| format!("#include \"h.h\"\n_Static_assert(sizeof(t) == sizeof({size}), \"\");\n");
    let [small, large] = ["char", "long"].map(unit);
    let files =
        [("h.h", header), ("sub/extra.h", ""), ("a.c", &small), ("b.c", &large), ("c.c", &small), ("d.c", &large)];
    let sandbox = Sandbox::with(&files);
    sandbox.write_database(&["cc a.c", "cc -Isub b.c", "cc -Inowhere c.c", "cc -Isub d.c"]);
    let run = sandbox.ctyck("-p . -j1 --stats=sharing");
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert!(count(&run.stderr, "checked again").starts_with("1 segments"), "{}", run.stderr);
}

#[test]
fn a_macro_that_a_system_header_defines_again_is_the_same_macro() {
    let again = "#include <null.h>\n";
    let sandbox = Sandbox::with(&[("system/null.h", "#undef NIL\n#define NIL 0\n"), ("h.h", "enum { nil = NIL };\n")]);
    for (name, times) in [("a.c", 1), ("b.c", 2), ("c.c", 3)] {
        sandbox.write(name, again.repeat(times) + "#include \"h.h\"\n");
    }
    let stats = sandbox.ctyck("-isystem system -j1 --stats=sharing a.c b.c c.c").stderr;
    assert_eq!(count(&stats, "checked again"), "0 segments, 0 bytes");
}

/// The copy of `struct outer` that the first two units leave holds an anonymous struct, which the third lays out anew.
#[test]
fn a_kept_copy_of_a_type_is_not_used_where_a_body_in_it_differs() {
    let sandbox = Sandbox::with(&[
        ("inner.h", "typedef struct { WIDE number; } inner;\n"),
        ("outer.h", "#include \"inner.h\"\nstruct outer { inner *in; };\nlong get(struct outer *);\n"),
        ("a.c", "#include \"outer.h\"\nlong get(struct outer *o) { return o->in->number; }\n"),
    ]);
    for name in ["b", "c", "d"] {
        let body = "{ return get(o) + o->in->number; }";
        sandbox.write(&format!("{name}.c"), format!("#include \"outer.h\"\nlong {name}(struct outer *o) {body}\n"));
    }
    sandbox.write_database(&["cc -DWIDE=int a.c", "cc -DWIDE=int b.c", "cc -DWIDE=char c.c", "cc -DWIDE=int d.c"]);
    let run = sandbox.ctyck("-p . -j1");
    assert!(matches!(run.findings()[..], [only] if only.starts_with("c.c")), "{}", run.stderr);
    assert_eq!(run, sandbox.ctyck("-p . -j1 --isolated"));
}

/// A file of a mebibyte is parsed on the second thread too.
#[test]
fn a_second_thread_changes_no_finding_in_a_small_or_a_large_file() {
    let sandbox = Sandbox::with(&[]);
    let mut with_findings = 0;
    for path in glob::glob(concat!(env!("CARGO_MANIFEST_DIR"), "/../../testsuite/*/*.c")).unwrap() {
        let text = std::fs::read(path.unwrap()).unwrap();
        for padding in [0, 1 << 20] {
            sandbox.write("a.c", [&text[..], &vec![b' '; padding]].concat());
            let limit = if text.len() % 2 == 0 { "-fmax-errors=2" } else { "" };
            let alone = sandbox.ctyck(&format!("-Wall -Wextra -pedantic {limit} -j1 a.c"));
            assert_eq!(sandbox.ctyck(&format!("-Wall -Wextra -pedantic {limit} -j2 a.c")), alone);
            with_findings += usize::from(!alone.findings().is_empty());
        }
    }
    assert!(with_findings > 200, "{with_findings}");
}
