//! Nesting has a stated limit, up to which every stage copes. Flat code has none.

use ctyck_diagnostics::Severity;
use ctyck_parser::NESTING_LIMIT;
use ctyck_project::Options;
use ctyck_unit::Emit;

use crate::checking::{emitting, findings};

/// The messages of the errors, from every stage down to the printed code.
fn errors(text: String) -> Vec<String> {
    let options = Options::from_flags(["-std=gnu17", "-Wall", "-Wextra"]).unwrap();
    let errors =
        findings(text, &options, emitting(Emit::Tac)).into_iter().filter(|found| found.severity == Severity::Error);
    errors.map(|found| found.message).collect()
}

#[derive(Debug)]
struct Nest {
    /// `@` stands for the nest.
    frame: &'static str,
    open: &'static str,
    core: &'static str,
    close: &'static str,
    /// How many of the limit's levels one `open` takes.
    levels: usize,
}

#[rustfmt::skip]
const NESTS: &[Nest] = &[
    Nest { frame: "int n = @;", open: "(", core: "1", close: ")", levels: 1 },
    Nest { frame: "int n = @;", open: "- ", core: "1", close: "", levels: 1 },
    Nest { frame: "int n = @;", open: "(int)", core: "1", close: "", levels: 1 },
    Nest { frame: "int n = @;", open: "sizeof ", core: "1", close: "", levels: 1 },
    Nest { frame: "int n = @;", open: "1 + (", core: "1", close: ")", levels: 1 },
    Nest { frame: "int n = @;", open: "0 ? 1 : ", core: "1", close: "", levels: 1 },
    Nest { frame: "int n = @;", open: "sizeof(char[", core: "1", close: "])", levels: 3 },
    Nest { frame: "int n = @;", open: "_Generic(1, int: ", core: "1", close: ")", levels: 1 },
    Nest { frame: "void f(int n) { @; }", open: "n = ", core: "1", close: "", levels: 1 },
    Nest { frame: "int f(int n) { return @; }", open: "f(", core: "n", close: ")", levels: 2 },
    Nest { frame: "int f(int *a) { return @; }", open: "a[", core: "0", close: "]", levels: 2 },
    Nest { frame: "struct s { struct s *next; }; void *f(struct s *p) { return @; }", open: "", core: "p", close: "->next", levels: 1 },
    Nest { frame: "int f(int n) { return @; }", open: "({ ", core: "n", close: "; })", levels: 1 },
    Nest { frame: "void f(void) @", open: "{", core: "", close: "}", levels: 1 },
    Nest { frame: "void f(int n) { @ }", open: "if (n) ", core: "f(n - 1);", close: "", levels: 1 },
    Nest { frame: "void f(int n) { @ }", open: "while (n--) ", core: ";", close: "", levels: 1 },
    Nest { frame: "void f(void) { @ }", open: "void f(void) {", core: "", close: "}", levels: 1 },
    Nest { frame: "int @;", open: "(", core: "n", close: ")", levels: 1 },
    Nest { frame: "int @;", open: "*", core: "p", close: "", levels: 1 },
    Nest { frame: "int @;", open: "", core: "a", close: "[1]", levels: 1 },
    Nest { frame: "void f@;", open: "(void (*)", core: "(void)", close: ")", levels: 1 },
    Nest { frame: "@ n;", open: "typeof(", core: "int", close: ")", levels: 1 },
    Nest { frame: "@ n;", open: "struct { ", core: "int", close: " n; }", levels: 1 },
    Nest { frame: "int f(void) { return @; }", open: "(int){", core: "0", close: "}", levels: 1 },
];

fn nest(Nest { frame, open, core, close, .. }: &Nest, count: usize) -> String {
    frame.replace('@', &format!("{}{core}{}", open.repeat(count), close.repeat(count)))
}

#[test]
fn nesting_up_to_the_limit_is_checked() {
    for kind in NESTS {
        assert_eq!(errors(nest(kind, (NESTING_LIMIT as usize - 8) / kind.levels)), [""; 0], "{kind:?}");
    }
}

#[test]
fn nesting_past_the_limit_is_one_error_and_the_rest_is_checked() {
    for kind in NESTS {
        let found = errors(nest(kind, 100_000) + "\nint later = undeclared;");
        assert!(
            matches!(&found[..], [limit, later] if limit.contains("4096") && later.contains("undeclared")),
            "{kind:?}: {found:?}"
        );
    }
}

#[test]
fn brackets_that_never_close_are_one_error() {
    for open in ["(", "{", "f(", "a["] {
        let found = errors(format!("int n = {}", open.repeat(100_000)));
        assert!(matches!(&found[..], [limit] if limit.contains("4096")), "{open}: {found:?}");
    }
}

struct Sequence {
    /// `@` stands for the sequence.
    frame: &'static str,
    /// `#` stands for its number.
    element: &'static str,
}

const SEQUENCES: &[Sequence] = &[
    Sequence { frame: "int f(int n) { @ return 0; }", element: "if (n == #) return #; else " },
    Sequence { frame: "int f(int n) { return @ 0; }", element: "n + " },
    Sequence { frame: "int f(int n) { return @ 0; }", element: "n == # || " },
    Sequence { frame: "int f(int n) { return @ 0; }", element: "n++, " },
    Sequence { frame: "char c, *p = &c + @ 0;", element: "# - # + " },
    Sequence { frame: "long n = @ 0;", element: "#L + " },
    Sequence { frame: "int f(int n) { switch (n) { @ } return 0; }", element: "case #: return #; " },
    Sequence { frame: "int f(int n) { switch (n) { @ return 1; } return 0; }", element: "case #: " },
    Sequence { frame: "void f(int n) { @ }", element: "l#: if (n--) goto l#; " },
    Sequence { frame: "int f(int n) { @ return n; }", element: "int v# = n; n += v#; " },
    Sequence { frame: "struct s { @ }; int f(struct s *p) { return p->m99999; }", element: "int m#; " },
    Sequence { frame: "enum e { @ };", element: "e#, " },
    Sequence { frame: "int @ last;", element: "v#, " },
    Sequence { frame: "void f(@ ...);", element: "int p#, " },
    Sequence { frame: "void g(int, ...); void f(void) { g(@ 0); }", element: "#, " },
    Sequence { frame: "char text[] = @;", element: "\"#\" " },
    Sequence { frame: "int list[] = { @ };", element: "#, #, #, #, #, #, #, #, #, #, " },
    Sequence { frame: "int list[] = { @ };", element: "[99999 - #] = #, " },
];

#[test]
fn long_flat_code_has_no_limit() {
    for Sequence { frame, element } in SEQUENCES {
        let run = String::from_iter((0..100_000).map(|number| element.replace('#', &number.to_string()) + "\n"));
        assert_eq!(errors(frame.replace('@', &run)), [""; 0], "{element}");
    }
}

#[test]
fn each_of_many_syntax_errors_is_reported() {
    let found = errors(format!("void f(int n) {{\n{}}}", "    n = ) 1;\n".repeat(9000)));
    assert_eq!(found.len(), 9000);
}

#[test]
fn a_far_designator_takes_no_room() {
    assert_eq!(
        errors("char far[] = { [1L << 39] = 1 }; _Static_assert(sizeof far == (1L << 39) + 1, \"\");".into()),
        [""; 0]
    );
}

#[test]
fn types_that_double_sixty_times_are_compared_and_printed() {
    let mut text = "typedef int (*a0)[]; typedef int (*b0)[2];\n".to_owned();
    for level in 0..60 {
        text.extend(["a", "b"].map(|it| format!("typedef void (*{it}{})({it}{level}, {it}{level});\n", level + 1)));
    }
    let found = errors(text + "extern a60 both; extern b60 both; void f(void) { both = 1.5; }");
    assert!(matches!(&found[..], [message] if message.len() < 2000), "{} errors", found.len());
}

#[test]
fn structs_that_double_sixty_times_are_searched_once() {
    let mut text = "typedef struct {} s0;\n".to_owned();
    for level in 0..60 {
        text += &format!("typedef struct {{ s{level} a, b; }} s{};\n", level + 1);
    }
    text += "constexpr s60 all = {};";
    let options = Options::from_flags(["-std=gnu23"]).unwrap();
    assert!(findings(text, &options, Default::default()).is_empty());
}

#[test]
fn anonymous_members_that_double_sixty_times_are_searched_once() {
    let mut text = "typedef struct {} s0;\n".to_owned();
    for level in 0..60 {
        text += &format!("typedef struct {{ s{level}; s{level}; }} s{};\n", level + 1);
    }
    let options = Options::from_flags(["-fplan9-extensions"]).unwrap();
    assert!(findings(text.clone(), &options, emitting(Emit::Layout)).is_empty());

    text += "int first(s60 *all) { return all->missing; } int *second(s60 *all) { return all; }";
    let messages = Vec::from_iter(findings(text, &options, Default::default()).into_iter().map(|found| found.message));
    assert!(matches!(&messages[..], [a, b] if a.contains("'missing'") && b.contains("incompatible")), "{messages:?}");
}
