//! `--sparse` and `distinct-types` over a whole project. The rules themselves are in `testsuite/marks`.

use crate::sandbox::Sandbox;

const MARKS: &str = "#ifdef __CHECKER__
#define __user __attribute__((noderef, address_space(__user)))
#define __bitwise __attribute__((bitwise))
#else
#define __user
#define __bitwise
#endif
typedef unsigned __bitwise __be32;
typedef int user_id;
";

/// The findings when `a.c` defines what `b.c` uses.
fn across(flags: &str, defining: &str, using: &str) -> Vec<String> {
    let sandbox = Sandbox::with(&[("marks.h", MARKS), ("a.c", defining), ("b.c", using)]);
    let run = sandbox.ctyck(&format!("-include marks.h {flags} a.c b.c"));
    run.findings().into_iter().map(str::to_owned).collect()
}

#[test]
fn only_sparse_error_and_a_name_promote_sparse_s_warnings() {
    let sandbox = Sandbox::with(&[("marks.h", MARKS), ("a.c", "#include \"marks.h\"\n__be32 port = 80;\n")]);
    for (flags, status) in [
        ("-Werror", 0),
        ("-Wsparse-error", 1),
        ("-Werror=bitwise", 1),
        ("-Wsparse-error -Wno-error=bitwise", 0),
        ("-Wsparse-error -Wno-sparse-error", 0),
    ] {
        let run = sandbox.ctyck(&format!("--sparse {flags} a.c"));
        assert_eq!((run.status, run.findings().len()), (status, 1), "{flags}: {run:?}");
        assert!(!run.stderr.contains("no effect"), "{flags}: {run:?}");
    }
}

#[test]
fn marks_hold_across_files() {
    let defining = "void put(char __user *to) {}";
    let using = "void put(char *);\nvoid f(char *p) { put(p); }";
    assert_eq!(
        across("--sparse -Werror", defining, using),
        ["b.c:2:19: warning: different address spaces: 'put' is used with 'char *' where its definition at a.c:1 has \
          'char __user *' [-Waddress-space]"]
    );
    assert_eq!(across("", defining, using), [""; 0]);
    assert_eq!(across("--sparse -Wno-address-space", defining, using), [""; 0]);

    for (defining, using, part) in [
        ("void put(void __user *p) {}", "void put(int *); void f(void) { put(0); }", "[-Waddress-space]"),
        ("int __attribute__((noderef)) n;", "extern int n; int f(void) { return n; }", "[-Wnoderef]"),
        ("__be32 port;", "extern unsigned port; int f(void) { return port; }", "has '__be32' [-Wbitwise]"),
        ("struct s { __be32 n; } v;", "extern struct s { unsigned n; } v; int f(void) { return v.n; }", "[-Wbitwise]"),
        ("void ban(user_id u) {}", "void ban(int); void f(void) { ban(1); }", "has 'user_id' [-Wdistinct-type]"),
        ("__be32 port;", "extern long port; int f(void) { return port; }", "[-Wextern-mismatch]"),
    ] {
        let findings = across("--sparse --distinct-types=user_id", defining, using);
        assert!(matches!(&findings[..], [only] if only.contains(part)), "no lone {part:?} in {findings:#?}");
    }
    let agreeing = "typedef __be32 port; void put(port, char __user *); void f(void) { put(0, 0); }";
    assert_eq!(across("--sparse", "void put(__be32 n, char __user *to) {}", agreeing), [""; 0]);
}

#[test]
fn a_mark_that_one_unit_cannot_see_is_no_mismatch() {
    let sandbox = Sandbox::with(&[
        ("ctyck.toml", "[[override]]\nfiles = ['b.c']\nflags = ['--sparse', '--distinct-types=user_id']\n"),
        ("marks.h", &format!("{MARKS}void put(user_id, __be32, char __user *);\n")),
        ("a.c", "#include \"marks.h\"\nvoid put(user_id u, __be32 n, char __user *to) {}\n"),
        ("b.c", "#include \"marks.h\"\nvoid f(void) { put(1, 2, 0); }\n"),
    ]);
    let run = sandbox.ctyck("a.c b.c");
    assert!(matches!(run.findings()[..], [only] if only.contains("passing 'int' where '__be32'")), "{run:?}");
}

#[test]
fn a_replayed_header_keeps_its_marks_and_its_deferred_findings() {
    let header = format!(
        "{MARKS}#define PEEK(p) (*(p))\nvoid take(int *);\n\
         static inline int peek(int __user *p) {{ take(p); return PEEK(p); }}\n\
         static inline int outer(int __user *p) {{ return peek(p); }}\nextern __be32 port;\n"
    );
    let sandbox = Sandbox::with(&[("marks.h", &header)]);
    for unit in 0..6 {
        let body = if unit == 4 { "outer(p)" } else { "port" };
        sandbox.write(
            &format!("{unit}.c"),
            format!("#include \"marks.h\"\nint f{unit}(int __user *p) {{ return {body}; }}\n"),
        );
    }
    let shared = sandbox.ctyck("--sparse -j1 .");
    assert_eq!(shared.findings().iter().filter(|line| line.contains("[-Wbitwise]")).count(), 5, "{shared:?}");
    assert_eq!(shared.findings().iter().filter(|line| line.starts_with("marks.h:12")).count(), 2, "{shared:?}");
    assert_eq!(shared, sandbox.ctyck("--sparse -j1 --isolated ."));
}

#[test]
fn the_settings_name_distinct_types() {
    let code = "typedef int user_id, group_id;\nuser_id owner(group_id group) { return group; }\n";
    let sandbox = Sandbox::with(&[("a.c", code)]);
    assert_eq!(sandbox.ctyck("a.c").findings(), [""; 0]);

    sandbox.write("ctyck.toml", "distinct-types = ['user_id', 'group_id']\nflags = ['-Werror']\n");
    let run = sandbox.ctyck("a.c");
    assert!(run.status == 1 && run.stderr.contains("[-Werror=distinct-type]"), "{run:?}");

    sandbox.write("ctyck.toml", "distinct-types = ['user_id', 'struct group']\n");
    let run = sandbox.ctyck("a.c");
    let error = "ctyck.toml:1:30: error: 'struct group' cannot be a distinct type: give the name of a typedef";
    assert!(run.status == 2 && run.stderr.contains(error), "{run:?}");
}

#[test]
fn a_distinct_type_that_no_file_has_is_named() {
    let settings = "distinct-types = ['user_id', 'grup_id']\n";
    let sandbox = Sandbox::with(&[("ctyck.toml", settings), ("a.c", "typedef int user_id;"), ("b.c", "int grup_id;")]);
    let run = sandbox.ctyck(".");
    let note = "ctyck: note: the distinct type 'grup_id' has no effect: no checked file has a typedef of that name\n";
    assert_eq!((run.status, &*run.stderr), (0, note));
    assert_eq!(sandbox.ctyck("b.c").stderr, "");
}

#[test]
fn marks_change_no_code() {
    let code = "#include \"marks.h\"\nstruct s { char __user *p; __be32 n; };\n\
                __be32 f(struct s __user *s, __be32 a, user_id u, char __user **to) { *to = 0; return u + 1 ? a & ~a : 0; }\n";
    let sandbox = Sandbox::with(&[("marks.h", MARKS), ("a.c", code)]);
    let marked = sandbox.ctyck("--sparse --distinct-types=user_id --emit=c a.c").success();
    assert_eq!(marked, sandbox.ctyck("--emit=c a.c").success());
}
