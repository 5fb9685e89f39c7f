//! The nine rules of docs/lifetimes.md, as the options that show them do.

use crate::sandbox::Sandbox;

fn printed(options: &str, source: &str) -> String {
    Sandbox::with(&[("a.c", source)]).ctyck(&format!("-w {options} a.c")).success()
}

/// The instructions of one function.
fn code(options: &str, source: &str, name: &str) -> Vec<String> {
    let all = printed(&format!("--emit=tac {options}"), source);
    let lines = all.lines().skip_while(|line| *line != format!("{name}:")).skip(1);
    lines.map_while(|line| line.strip_prefix("  ")).map(String::from).collect()
}

fn fate(source: &str, item: &str) -> String {
    let tree = printed("--emit=scopes", source);
    let mut lines = tree.lines().filter_map(|line| line.rsplit_once(' '));
    lines.find(|(text, _)| text.trim() == item).unwrap_or_else(|| panic!("no '{item}' in\n{tree}")).1.into()
}

fn stat(stats: &str, name: &str) -> usize {
    stats.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")?.parse().ok()).unwrap()
}

fn count(code: &[String], text: &str) -> usize {
    code.iter().filter(|line| line.contains(text)).count()
}

#[test]
fn the_manual_shows_real_output() {
    let (sandbox, mut sessions) = (Sandbox::with(&[]), 0);
    for block in include_str!("../../../../docs/lifetimes.md").split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("console", session) => {
                for step in session.split("$ ctyck ").skip(1) {
                    let (arguments, expected) = step.split_once('\n').unwrap();
                    let run = sandbox.ctyck(&format!("--target=x86_64-linux-gnu -std=gnu17 {arguments}"));
                    assert_eq!(run.stdout + &run.stderr, expected, "{arguments}");
                    sessions += 1;
                }
            }
            (heading, text) => heading.strip_prefix("c ").into_iter().for_each(|name| sandbox.write(name, text)),
        }
    }
    assert!(sessions > 9);
}

#[test]
fn rule_1_a_parameter_list_owns_its_tags() {
    let area = "int area(struct box { int side; } b);\n";
    let direct = format!("{area}int twice(struct box {{ int side; }} b) {{ return area(b); }}\n");
    let hidden = direct.replace("{ return", "{ int area(); return");
    let sandbox = Sandbox::with(&[("direct.c", &direct), ("hidden.c", &hidden)]);
    assert_eq!(sandbox.ctyck("-std=c17 direct.c").status, 1);
    assert_eq!(sandbox.ctyck("-std=c23 direct.c").status, 0);
    let run = sandbox.ctyck("-std=c17 hidden.c");
    assert!(run.status == 0 && run.stderr.contains("[-Whidden-prototype]"), "{run:?}");
    assert_eq!(sandbox.ctyck("-std=c17 -pedantic-errors hidden.c").status, 1);
}

#[test]
fn rules_2_and_3_parameter_tags_stay_and_body_tags_go() {
    let source = "int area(struct box { int side; } b) { struct scratch { long n; } *tmp = 0; return b.side; }";
    assert_eq!(fate(source, "struct box"), "kept");
    assert_eq!(fate(source, "struct scratch"), "released");
    assert_eq!(fate(source, "type struct scratch *"), "released");
}

#[test]
fn rule_4_equal_types_are_one_node() {
    let graph = printed("--emit=dag", "void (*on(int, void (*)(int)))(int); void (*saved)(int);");
    let nodes = |label: &str| graph.matches(&format!("[label=\"{label}\"]")).count();
    assert_eq!([nodes("pointer"), nodes("function"), nodes("int")], [1, 2, 1], "{graph}");
}

#[test]
fn rule_5_memory_is_flat() {
    let stats = |options: &str, functions: usize| {
        let mut source =
            String::from("static inline int cell(int n) { struct c { int v; } a[n]; return a[0].v = n; }\n");
        for index in 0..functions {
            source += &format!(
                "int f{index}(int n) {{ typedef struct own {{ char c[{index} % 7 + 1]; }} own; own a[n][n + {index}], *p = *a; \
                 return p->c[0] + cell(n); }}\n"
            );
        }
        printed(&format!("--stats {options}"), &source)
    };
    for options in ["", "--inline"] {
        let (few, many) = (stats(options, 100), stats(options, 1_000));
        for name in ["permanent types", "temporary peak bytes", "kept types"] {
            assert_eq!(stat(&few, name), stat(&many, name), "{name} {options}");
        }
        assert!(stat(&many, "released types") > 9 * stat(&few, "released types"));
        assert_eq!(stat(&many, "kept types") > 0, !options.is_empty());
    }
}

#[test]
fn rule_5_an_escaping_type_is_kept() {
    assert_eq!(fate("void f(void) { struct s { int n; }; extern struct s *p; }", "struct s"), "kept");
    assert_eq!(fate("void f(void) { struct s { int n; }; static struct s *p; }", "struct s"), "released");
    // A type that the next function makes takes the place of any that was released.
    let source = "void f(void) { struct s { int n; }; extern struct s *p; }\n\
                  void g(void) { union u { long n; } *q; extern int *p; }";
    let run = Sandbox::with(&[("a.c", source)]).ctyck("a.c");
    assert!(run.status == 1 && run.stderr.contains("struct s *"), "{run:?}");
}

#[test]
fn rule_6_a_bound_is_evaluated_once() {
    let source = "int next(void); int f(void) { typedef long row[next()]; row a, b; return sizeof a + sizeof(row); }";
    assert_eq!(count(&code("", source, "f"), "call next"), 1);
    let source = "void f(int len) { long long a[len + 6]; }";
    assert_eq!(code("", source, "f")[..3], ["t0 := len + 6", "t1 := t0 << 3", "alloca a, t1"]);
}

#[test]
fn rule_6_every_way_out_gives_the_stack_back() {
    for way in ["break", "continue", "goto before", "goto after", "return", "goto *where"] {
        let source = format!(
            "void g(void *); void f(int n, void *where) {{ g(&&after); before: while (n--) {{ char a[n]; g(a); {way}; }} after: g(0); }}"
        );
        assert_eq!(count(&code("", &source, "f"), "dealloca a"), 1, "{way}");
    }
    let stays_inside = "void g(void *); void f(int n) { char a[n]; again: g(a); goto again; }";
    assert_eq!(count(&code("", stays_inside, "f"), "dealloca"), 0);
}

#[test]
fn rule_7_parameters_are_demoted() {
    let source = "void fill(int n, int (*rows)[n - 1]) {}\n\
                  void deep(int n, int m, int (*a)[n][m], int (*(*make)(void))[n], int b[n][3]);";
    let expected = "fill: void (int, int (*)[])\n\
                    deep: void (int, int, int (*)[][], int (*(*)(void))[], int (*)[3])\n";
    assert_eq!(printed("--emit=types", source), expected);
    assert_eq!(fate(source, "rows: int (*)[n - 1]"), "demoted");
}

#[test]
fn rule_7_only_a_definition_runs_its_bounds() {
    let source = "int one(void), two(void), never(void);\n\
                  void proto(int a[never()][never()]);\n\
                  void (*f(int a[one()][two()], void (*g)(int b[][never()])))(int c[][never()]) {\n\
                    void local(int d[][never()]); return (void (*)(int e[][never()]))0; }\n\
                  void old(a) int a[one()]; {}";
    let all = printed("--emit=tac", source);
    assert!(!all.contains("never") && !all.contains("proto"), "{all}");
    assert_eq!(["call one", "call two"].map(|call| count(&code("", source, "f"), call)), [1, 1]);
    assert_eq!(count(&code("", source, "old"), "call one"), 1);
}

#[test]
fn rule_8_one_declarator_holds_both_kinds() {
    let source = "void f(int n) { void (*table[n * 5])(int k, int (*row)[k + 7]); }";
    assert_eq!(code("", source, "f"), ["t0 := n * 5", "t1 := t0 << 3", "alloca table, t1", "dealloca table", "return"]);
}

#[test]
fn rule_9_each_expansion_is_fresh() {
    let source = "static inline int f(int n) { struct s { int v; } a[n]; top: if (a[0].v++ < n) goto top; return n; }\n\
                  int other(int n) { union u { long v; } b[n][n]; return sizeof b; }\n\
                  int g(void) { return f(1) + f(2); }";
    assert_eq!([fate(source, "struct s"), fate(source, "union u")], ["kept", "released"]);
    assert_eq!(count(&code("", source, "g"), "call f"), 2);
    let expanded = code("--inline", source, "g");
    let lines = ["call", "alloca a,", "alloca a.1,", "dealloca", "label0:", "label1:"];
    assert_eq!(lines.map(|text| count(&expanded, text)), [0, 1, 1, 2, 1, 1], "{expanded:#?}");
}

#[test]
fn rule_9_some_calls_stay_calls() {
    let bodies = [
        "{ __builtin_va_list list; __builtin_va_start(list, n); return 0; }",
        "{ return *(char *)__builtin_alloca(n); }",
        "{ return *(char *)__builtin_alloca_with_align(n, 64); }",
        "{ return !__builtin_frame_address(0); }",
        "{ int setjmp(void *); return setjmp(0); }",
        "{ void *p = &&end; goto *p; end: return 0; }",
        "{ return n ? f(n - 1) : 0; }",
    ];
    for body in bodies {
        let source = format!("static inline int f(int n, ...) {body}\nint g(void) {{ return f(1); }}");
        assert_eq!(count(&code("--inline", &source, "g"), "call f"), 1, "{body}");
    }
    let early = "static inline int f(void); int g(void) { return f(); } static inline int f(void) { return 1; }";
    assert_eq!(count(&code("--inline", early, "g"), "call f"), 1);
}

#[test]
fn expansion_does_not_grow_without_limit() {
    let mut source = String::from("static inline int f0(int n) { return n + 1; }\n");
    source.extend((1..60).map(|n| format!("static inline int f{n}(int n) {{ return f{0}(f{0}(n)); }}\n", n - 1)));
    assert!(code("--inline", &source, "f59").len() < 50_100);
}

#[test]
fn jumps_are_threaded_and_dead_code_goes() {
    let source =
        "void g(void); void f(int n) { if (n) goto a; g(); return; g(); a: goto b; unused: b: if (0) g(); n = 1; }";
    assert_eq!(code("", source, "f"), ["if n != 0 goto label0", "call g", "return", "label0:", "n := 1", "return"]);
}

#[test]
fn a_hint_leaves_a_condition_as_it_is() {
    let source = |condition| format!("void g(void); void f(int a, int b) {{ if ({condition}) g(); }}");
    assert_eq!(code("", &source("__builtin_expect(!!(a && b), 1)"), "f"), code("", &source("a && b"), "f"));
}

#[test]
fn a_file_with_errors_emits_nothing() {
    let sandbox = Sandbox::with(&[("a.c", "int f(void) { return 1; }\nint g(void) { return missing; }\n")]);
    for what in ["types", "scopes", "dag", "tac", "c"] {
        let run = sandbox.ctyck(&format!("--emit={what} a.c"));
        assert_eq!((run.status, run.stdout.as_str()), (1, ""));
    }
    assert_eq!(sandbox.ctyck("--emit=c a.c -o out.c").status, 1);
    assert!(!sandbox.root().join("out.c").exists());
}
