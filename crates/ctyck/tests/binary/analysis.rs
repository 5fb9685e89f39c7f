//! `-fanalyzer` across files, and on programs of awkward shapes.

use std::fmt::Write;

use serde_json::Value;

use crate::sandbox::Sandbox;

fn project() -> Sandbox {
    let header = "struct node { int key; };\nvoid drop(struct node *), die(void);\n\
                  static inline int key_of(struct node *n) { return n->key; }\n";
    let pool = "#include <stdlib.h>\n#include \"pool.h\"\nvoid drop(struct node *n) {\n  free(n);\n}\n\
                void die(void) { exit(1); }\n";
    let list = "#include \"pool.h\"\nint pop(struct node *node) {\n  drop(node);\n  return key_of(node);\n}\n";
    let sure = "#include \"pool.h\"\nint sure(struct node *n) { if (!n) die(); return n->key; }\n\
                int late(struct node *n) { drop(n); return key_of(n); }\n";
    let sandbox = Sandbox::with(&[("pool.h", header), ("pool.c", pool), ("list.c", list), ("sure.c", sure)]);
    sandbox.write_database(&["cc list.c", "cc pool.c", "cc sure.c"]);
    sandbox
}

#[test]
fn a_report_follows_calls_into_other_files_and_headers() {
    let run = project().ctyck("-fanalyzer -fno-diagnostics-show-caret -p .");
    let expected = "\
list.c:4:16: warning: 'node' is used after 'drop' freed it at line 3 [-Wanalyzer-use-after-free]
list.c:3:7: note: 'pop' calls 'drop'
pool.c:4:7: note: it is freed here, in 'drop'
";
    assert!(run.stderr.starts_with(expected), "{}", run.stderr);
    assert!(run.stderr.contains("note: it is used here, in 'key_of'"));
    assert_eq!(run.places(), ["list.c:4", "sure.c:3"]);
}

#[test]
fn the_output_is_the_same_for_any_schedule_and_empty_without_the_flag() {
    let sandbox = project();
    let first = sandbox.ctyck("-fanalyzer -p . -j1").stderr;
    for schedule in ["-j3", "--isolated"] {
        assert_eq!(sandbox.ctyck(&format!("-fanalyzer -p . {schedule}")).stderr, first);
    }
    for flags in ["-Wanalyzer-use-after-free", "-fanalyzer -fno-analyzer", "-fanalyzer -Wno-analyzer-use-after-free"] {
        assert_eq!(sandbox.ctyck(&format!("{flags} -p .")).findings(), [""; 0], "{flags}");
    }
    assert_eq!(sandbox.ctyck("-fanalyzer -Werror -p .").status, 1);
}

#[test]
fn a_name_with_two_definitions_is_unknown() {
    let sandbox = project();
    sandbox.write("other.c", "#include \"pool.h\"\nvoid drop(struct node *n) {}\n");
    assert_eq!(sandbox.ctyck("-fanalyzer list.c pool.c").places(), ["list.c:4"]);
    assert_eq!(sandbox.ctyck("-fanalyzer list.c pool.c other.c").findings(), [""; 0]);
}

#[test]
fn sarif_has_the_path_as_a_code_flow() {
    let log: Value = serde_json::from_str(&project().ctyck("-fanalyzer --format=sarif -p .").success()).unwrap();
    let steps = log["runs"][0]["results"][0]["codeFlows"][0]["threadFlows"][0]["locations"].as_array().unwrap();
    let files = steps.iter().map(|step| &step["location"]["physicalLocation"]["artifactLocation"]["uri"]);
    assert_eq!(Vec::from_iter(files), ["list.c", "pool.c", "pool.h", "list.c"]);
}

#[test]
fn a_fault_is_followed_down_a_deep_chain_of_calls_and_round_a_cycle() {
    const DEPTH: usize = 5000;
    let mut text = format!("void free(void *); void f{DEPTH}(int *), ping(int *);\nvoid f0(int *p) {{ free(p); }}\n");
    for level in 1..=DEPTH {
        writeln!(text, "void f{level}(int *p) {{ f{}(p); }}", level - 1).unwrap();
    }
    text += "void pong(int *p) { if (*p) ping(p); }\nvoid ping(int *p) { pong(p); }\n";
    writeln!(text, "void top(int *p) {{ ping(p); f{DEPTH}(p); free(p); }}").unwrap();
    let run = Sandbox::with(&[("a.c", &text)]).ctyck("-fanalyzer -fno-diagnostics-show-caret a.c");
    assert_eq!(run.places(), [format!("a.c:{}", DEPTH + 5)]);
    assert!(run.stderr.lines().count() < 8 && run.stderr.contains("it is freed here, in 'f0'"), "{}", run.stderr);
}

#[test]
fn a_function_with_very_many_paths_is_followed_to_its_end() {
    let mut text = "void free(void *); int get(void);\nint f(int *p) {\n  int n = 0;\n".to_owned();
    for step in 0..2000 {
        writeln!(text, "  if (get()) n += {step};").unwrap();
    }
    text += "  free(p);\n  return n + *p;\n}\n";
    assert_eq!(Sandbox::with(&[("a.c", &text)]).ctyck("-fanalyzer a.c").places(), ["a.c:2005"]);
}

#[test]
fn the_statistics_say_what_was_not_followed() {
    let text = "int setjmp(void *); int plain(void) { return 0; } int jumps(void *to) { return setjmp(to); }";
    let run = Sandbox::with(&[("a.c", text)]).ctyck("-fanalyzer --stats a.c");
    assert!(run.stderr.contains("analyzer: 2 functions, 1 of them too large or tangled to follow"), "{}", run.stderr);
}

#[test]
fn an_explanation_says_that_the_analyzer_must_be_on() {
    let heading = |name: &str| {
        Sandbox::with(&[]).ctyck(&format!("--explain {name}")).success().lines().next().unwrap().to_owned()
    };
    assert_eq!(
        heading("analyzer-fd-leak"),
        "analyzer-fd-leak: on with -fanalyzer, unless -Wno-analyzer-fd-leak is given"
    );
    assert!(
        heading("analyzer-possible-null-argument")
            .ends_with("on with -fanalyzer and -Wanalyzer-possible-null-argument")
    );
}

#[test]
fn a_cast_is_checked_through_structs_that_hold_one_another_to_any_depth() {
    const DEPTH: usize = 60_000;
    let mut text = "struct s0 { int a; };\n".to_owned();
    for level in 1..=DEPTH {
        writeln!(text, "struct s{level} {{ struct s{} a; }};", level - 1).unwrap();
    }
    text += "struct other { float x; };\n";
    writeln!(text, "float f(void) {{ static struct s{DEPTH} v; return ((struct other *)&v)->x; }}").unwrap();
    let run = Sandbox::with(&[("a.c", &text)]).ctyck("-fanalyzer a.c");
    assert_eq!(run.places(), [format!("a.c:{}", DEPTH + 3)]);
}

#[test]
fn a_list_of_arguments_is_followed_whatever_its_type_on_the_target() {
    let function = |end: &str| {
        format!(
            "#include <stdarg.h>\nint f(int n, ...) {{ va_list l; va_start(l, n); n = va_arg(l, int); {end} return n; }}\n"
        )
    };
    let sandbox = Sandbox::with(&[("ended.c", &function("va_end(l);")), ("leaked.c", &function(""))]);
    for processor in ["x86_64", "i686", "aarch64", "riscv64", "powerpc", "s390x"] {
        let places = |file: &str| sandbox.ctyck(&format!("-fanalyzer --target={processor}-linux-gnu {file}")).places();
        assert_eq!(places("ended.c"), [""; 0], "{processor}");
        assert_eq!(places("leaked.c"), ["leaked.c:2"], "{processor}");
    }
}
