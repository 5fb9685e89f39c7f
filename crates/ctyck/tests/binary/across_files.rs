//! `-Wextern-mismatch` and `-Wlayout-mismatch`.

use crate::sandbox::Sandbox;

/// The findings when `a.c` defines what `b.c` uses.
fn findings(defining: &str, using: &str) -> Vec<String> {
    let run = Sandbox::with(&[("a.c", defining), ("b.c", using)]).ctyck("--target=x86_64-linux-gnu -std=gnu17 a.c b.c");
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.findings().into_iter().map(str::to_owned).collect()
}

#[track_caller]
fn assert_one(defining: &str, using: &str, part: &str) {
    let findings = findings(defining, using);
    assert!(matches!(&findings[..], [only] if only.contains(part)), "no lone {part:?} in {findings:#?}");
}

#[track_caller]
fn assert_none(defining: &str, using: &str) {
    assert_eq!(findings(defining, using), [""; 0]);
}

/// Passes a pointer to `T` from one file to the other, each with its own idea of `T`, and an object of it unless it
/// is opaque.
fn crossing(there: &str, here: &str) -> [String; 2] {
    let object = |text: &str| if text.ends_with("s T;") { "" } else { "static T object;" };
    [
        format!("{there} {} void f(T *p) {{}}", object(there)),
        format!("{here} {} void f(T *); void g(T *p) {{ f(p); }}", object(here)),
    ]
}

#[test]
fn the_first_line_stands_at_the_use_and_names_the_definition() {
    assert_eq!(
        findings("\nchar buf[8];", "extern char *buf;\n\nint f(void) { return *buf + *buf; }"),
        ["b.c:3:23: warning: 'buf' is used as 'char *', but is defined as 'char[8]' at a.c:2 [-Wextern-mismatch]"]
    );
}

#[test]
fn a_declaration_must_fit_the_definition() {
    let call = "void g(void) { f(1); }";
    assert_one("int f(long n) { return 0; }", &format!("int f(int); {call}"), "defined as 'int (long)'");
    assert_one("void f(int n) {}", &format!("int f(int); {call}"), "defined as 'void (int)'");
    assert_one("void f(int n, ...) {}", &format!("void f(int); {call}"), "-Wextern-mismatch");
    assert_one("void f(char c) {}", &format!("void f(); {call}"), "-Wextern-mismatch");
    assert_one("int f;", &format!("int f(int); {call}"), "defined as 'int'");
    assert_one("const int n = 1;", "void g(void) { extern int n; n = 2; }", "defined as 'const int'");
    assert_one("int a[3];", "extern int a[4]; int *p = a;", "defined as 'int[3]'");
    assert_one("struct s { int n; } v;", "extern struct t { int n; } v; void *p = &v;", "defined as 'struct s'");
    assert_one("typedef long id; id n;", "typedef int id; extern id n; id *p = &n;", "'id' (aka 'long')");
}

#[test]
fn compatible_declarations_pass() {
    assert_none("int a[3];", "extern int a[]; int *p = a;");
    assert_none("void f(const int n, int a[n]) {}", "typedef int T; void f(T, T *); void g(void) { f(1, 0); }");
    assert_none("void f(c) char c; {}", "void f(int); void g(void) { f(1); }");
    assert_none("enum e { A } v;", "extern unsigned v; void *p = &v;");
    assert_none("static long n;", "extern int n; void *p = &n;");
    assert_none("long n;", "extern int n; int size = sizeof n;");
    assert_none("long n;", "extern int n __asm__(\"m\"); void *p = &n;");
}

#[test]
fn a_call_without_a_prototype_must_pass_the_right_arguments() {
    let definition = "void f(long n, const char *s) {}";
    assert_one(
        definition,
        "void f(); void g(void) { f(1L); }",
        "call without a prototype passes 1 argument, but 'f' is defined as 'void (long, const char *)' at a.c:1",
    );
    assert_one(
        definition,
        "void f(); void g(void) { f(1L, \"\"); f(1, \"\"); }",
        "call without a prototype passes 'int' as argument 1, but 'f' is defined as 'void (long, const char *)' at a.c:1",
    );
    assert_none(definition, "void f(); void g(void *p) { f(1UL, \"\"); f(1L, p); }");
}

#[test]
fn one_fitting_definition_is_enough() {
    let sandbox = Sandbox::with(&[("a.c", "long n;"), ("b.c", "int n;"), ("c.c", "extern int n; void *p = &n;")]);
    assert_eq!(sandbox.ctyck("a.c b.c c.c").stderr, "");
    assert_eq!(sandbox.ctyck("a.c c.c").places(), ["c.c:1"]);
}

#[test]
fn flags_and_pragmas_control_them() {
    let sandbox = Sandbox::with(&[("a.c", "long n;"), ("b.c", "extern int n; void *p = &n;")]);
    assert_eq!(sandbox.ctyck("-Wno-extern-mismatch a.c b.c").stderr, "");
    assert_eq!(sandbox.ctyck("-Werror a.c b.c").status, 1);
    assert_none("long n;", "#pragma GCC diagnostic ignored \"-Wextern-mismatch\"\nextern int n; void *p = &n;");
}

#[test]
fn the_first_member_that_differs_is_named() {
    for (there, here, part) in [
        ("int a; long b;", "int a; int b;", "member 'b' is 'int' here and 'long' there"),
        ("int a, debug, b;", "int a, b;", "member 'debug' is missing here"),
        ("int a;", "int a, b;", "member 'b' is missing there"),
        ("int a, b;", "int b, a;", "member 'b' here is in the position of member 'a' there"),
        (
            "union { char b[8]; } u; int n;",
            "union { char b[4]; } u; int n;",
            "in member 'u', member 'b' is 'char[4]' here",
        ),
        ("int a : 3;", "int a : 4;", "member 'a' is 4 bits wide here and 3 bits wide there"),
        (
            "char a; int b;",
            "char a; int b __attribute__((packed));",
            "member 'b' is at offset 1 here and at offset 4 there",
        ),
        (
            "struct s *next; struct in { int n; } *p; char size[sizeof(struct in) > 0];",
            "struct s *next; struct in { char n; } *p; char size[sizeof(struct in) > 0];",
            "'struct in' differs",
        ),
        ("enum e { A, B } e;", "enum e { B, A } e;", "enumerator 'B' is 0 here and 1 there"),
        ("union { int n; };", "union { int n; char c; };", "member 'c' is missing there"),
        ("int a;", "int a; union { int n; };", "an unnamed member is missing there"),
        ("int a;", "int a : 4;", "member 'a' is 4 bits wide here and not a bit-field there"),
        ("enum e { A } e;", "enum e { A, B } e;", "enumerator 'B' is missing there"),
        ("int a;", "int a __attribute__((aligned(8)));", "its size is 8 here and 4 there"),
        (
            "char a : 4; int b : 30;",
            "char a : 4; int b : 30 __attribute__((packed));",
            "member 'b' is at bit 4 of offset 0 here and at bit 0 of offset 4 there",
        ),
    ] {
        for tag in ["s", ""] {
            let [there, here] = [there, here].map(|members| format!("typedef struct {tag} {{ {members} }} T;"));
            let [defining, using] = crossing(&there, &here);
            assert_one(&defining, &using, part);
        }
    }
}

#[test]
fn a_difference_is_followed_only_so_deep() {
    let nested = |innermost: &str| {
        let members = (0..9).fold(format!("{innermost} n;"), |inner, _| format!("struct {{ {inner} }} m;"));
        format!("typedef struct {{ {members} }} T;")
    };
    let [defining, using] = crossing(&nested("int"), &nested("long"));
    assert_one(&defining, &using, "in member 'm', the layout differs");
}

#[test]
fn the_other_files_with_a_mismatch_are_counted() {
    let user = "#include \"n.h\"\nstatic void *p = &n;";
    let files = [("n.h", "extern int n;"), ("a.c", "long n;"), ("b.c", user), ("c.c", user), ("d.c", user)];
    let sandbox = Sandbox::with(&files);
    assert!(sandbox.ctyck("a.c b.c c.c").stderr.contains(" (also in 1 more file) "));
    assert!(sandbox.ctyck("a.c b.c c.c d.c").stderr.contains(" (also in 2 more files) "));
}

#[test]
fn opaque_private_and_reordered_types_pass() {
    let [defining, using] = crossing("typedef struct s { int n; } T;", "typedef struct s T;");
    assert_none(&defining, &using);
    let [defining, using] = crossing("typedef union u { int n; char c; } T;", "typedef union u { char c; int n; } T;");
    assert_none(&defining, &using);
    let [defining, using] =
        crossing("typedef int T; struct s { int n; } one;", "typedef int T; struct s { long m; } other;");
    assert_none(&defining, &using);
}

#[test]
fn a_type_of_the_system_s_may_differ_in_all_but_its_extent() {
    let [defining, using] = crossing("#include <t.h>\n", "#include <t.h>\n");
    let sandbox = Sandbox::with(&[("t.h", "typedef struct s { MEMBER; } T;\n"), ("a.c", &defining), ("b.c", &using)]);
    for (member, count) in [("int(__zone)", 0), ("char(zone)", 1)] {
        sandbox.write_database(&["cc -DMEMBER=int(zone) a.c", &format!("cc -DMEMBER={member} b.c")]);
        assert_eq!(sandbox.ctyck("-p . -isystem .").findings().len(), count);
    }
}

#[test]
fn a_flag_that_only_one_file_has_is_found() {
    let header =
        "struct job {\n#ifdef TRACE\n  int line;\n#endif\n  int id;\n};\nvoid run(struct job *), stop(struct job *);\n";
    let sandbox = Sandbox::with(&[
        ("job.h", header),
        ("job.c", "#include \"job.h\"\nvoid run(struct job *j) { j->id++; }\nvoid stop(struct job *j) {}\n"),
        ("main.c", "#include \"job.h\"\nvoid f(struct job *j) {\n  run(j);\n  stop(j + 1);\n}\n"),
    ]);
    sandbox.write_database(&["cc -DTRACE job.c", "cc main.c"]);
    assert_eq!(
        sandbox.ctyck("-p .").findings(),
        ["main.c:3:3: warning: 'struct job' differs between this file and the one that defines 'run' at job.c:2: \
          member 'line' is missing here [-Wlayout-mismatch]"]
    );
}

#[test]
fn types_that_double_through_typedefs_are_compared_at_once() {
    let chain = |name: &str| {
        let links = (0..60).map(|n| format!("typedef void (*{name}{})({name}{n}, {name}{n});\n", n + 1));
        format!("typedef int {name}0;\n{}", links.collect::<String>())
    };
    assert_none(&(chain("a") + "a60 v;"), &(chain("b") + "extern b60 v; void *p = &v;"));
}

#[test]
fn a_mismatch_that_files_share_is_one_finding() {
    let header = "struct box { char kind;\n#ifdef WIDE\nlong pad;\n#endif\n}; void fill(struct box *); int count(int);";
    let user = |name: &str| format!("#include \"box.h\"\nvoid {name}(struct box *b) {{ fill(b); count(b->kind); }}");
    let run = Sandbox::with(&[
        ("box.h", header),
        ("a.c", "struct box { char kind; long pad; }; void fill(struct box *b) { b->pad = 0; } long count(int n) { return n; }"),
        ("b.c", &user("b")),
        ("c.c", &user("c")),
        ("d.c", &user("d")),
        ("e.c", "int count(int); void e(void) { count(2); }"),
    ])
    .ctyck("a.c b.c c.c d.c e.c");
    let [layout, shared, own] = run.findings()[..] else { panic!("{}", run.stderr) };
    assert!(layout.starts_with("b.c") && layout.ends_with("(also in 2 more files) [-Wlayout-mismatch]"), "{layout}");
    assert!(shared.starts_with("b.c") && shared.ends_with("(also in 2 more files) [-Wextern-mismatch]"), "{shared}");
    assert!(own.starts_with("e.c") && own.ends_with("at a.c:1 [-Wextern-mismatch]"), "{own}");
}

#[test]
fn underscores_before_a_member_s_name_are_no_difference() {
    let [there, here] = crossing("typedef struct t { long zone; } T;", "typedef struct t { long __zone; } T;");
    assert_none(&there, &here);
    let [there, here] = crossing("typedef struct t { long zone; } T;", "typedef struct t { int __zone; } T;");
    assert_one(&there, &here, "member '__zone' is 'int' here and 'long' there");
}

#[test]
fn what_does_no_harm_waits_for_level_2() {
    let private = "struct dev { int id; struct hw *hw; }; void report(struct dev *);";
    for (defining, using) in [
        ("void f(const char *const *v) {}", "void f(char **); void g(void) { f(0); }"),
        ("void f(void *p) {}", "void f(long *); void g(void) { f(0); }"),
        ("void *cache;", "extern char *cache; char *g(void) { return cache; }"),
        ("struct a; void f(struct a *p) {}", "struct b { int n; } b; void f(struct b *); void g(void) { f(&b); }"),
        ("struct p { int x; } v;", "extern struct p { int left; } v; int g(void) { return v.left; }"),
        (
            "struct s { int n; }; int f(struct s *p) { return p->n; }",
            "struct s { long n; }; int f(struct s *); int g(struct s *p) { return f(p); }",
        ),
        (
            &format!("{private} struct hw {{ int n; }} own; void report(struct dev *d) {{ d->id = own.n; }}"),
            &format!("{private} struct hw {{ char *s; }}; void g(struct dev *d) {{ d->hw->s = 0; report(d); }}"),
        ),
    ] {
        assert_none(defining, using);
        let run = Sandbox::with(&[("a.c", defining), ("b.c", using)])
            .ctyck("-Wextern-mismatch=2 -Wlayout-mismatch=2 a.c b.c");
        assert_eq!(run.places(), ["b.c:1"], "{using}");
    }
}

#[test]
fn its_harmful_neighbours_do_not() {
    let private = "struct dev { int id; struct hw *hw; }; void report(struct dev *);";
    assert_one("void f(int *p) {}", "void f(long *); void g(void) { f(0); }", "-Wextern-mismatch");
    assert_one("void f(void *p) {}", "void f(void (*)(void)); void g(void) { f(0); }", "-Wextern-mismatch");
    assert_one("struct p { int x; } v;", "extern struct p { float y; } v; void *p = &v;", "in the position of");
    assert_one(
        &format!("{private} struct hw {{ int n; }}; void report(struct dev *d) {{ d->hw->n++; }}"),
        &format!("{private} struct hw {{ char *s; }}; void g(struct dev *d) {{ d->hw->s = 0; report(d); }}"),
        "'struct hw' differs",
    );
}
