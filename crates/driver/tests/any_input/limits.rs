//! Nesting has a stated limit, up to which every stage copes. Flat code has none.

use std::path::PathBuf;
use std::sync::Arc;

use ctyck_driver::Options;
use ctyck_driver::job::{Job, Language, Wanted};
use ctyck_driver::session::{Session, with_large_stack};
use ctyck_parser::NESTING_LIMIT;
use ctyck_preprocess::Files;
use ctyck_unit::Emit;

/// The messages of the errors, from every stage down to the printed code.
fn errors(text: String) -> Vec<String> {
    let files = Arc::<Files>::default();
    let options = Options::from_flags(["-std=gnu17", "-Wall", "-Wextra"]).unwrap();
    let job = Job { text: Some(Files::decode(text.into())), ..options.job(PathBuf::from("a.c"), Language::C, &files) };
    let outcome =
        with_large_stack(|| Session::new(files).check(&job, Wanted { emit: Some(Emit::Tac), ..Wanted::default() }));
    let errors = outcome.findings.into_iter().filter(|found| found.severity == ctyck_driver::Severity::Error);
    errors.map(|found| found.message).collect()
}

/// A frame in which `@` stands for the nest; what opens a level, the core, and what closes a level; and how many of
/// the limit's levels one of them takes.
const NESTS: &[(&str, &str, &str, &str, usize)] = &[
    ("int n = @;", "(", "1", ")", 1),
    ("int n = @;", "- ", "1", "", 1),
    ("int n = @;", "(int)", "1", "", 1),
    ("int n = @;", "sizeof ", "1", "", 1),
    ("int n = @;", "1 + (", "1", ")", 1),
    ("int n = @;", "0 ? 1 : ", "1", "", 1),
    ("int n = @;", "sizeof(char[", "1", "])", 3),
    ("int n = @;", "_Generic(1, int: ", "1", ")", 1),
    ("void f(int n) { @; }", "n = ", "1", "", 1),
    ("int f(int n) { return @; }", "f(", "n", ")", 2),
    ("int f(int *a) { return @; }", "a[", "0", "]", 2),
    ("struct s { struct s *next; }; void *f(struct s *p) { return @; }", "", "p", "->next", 1),
    ("int f(int n) { return @; }", "({ ", "n", "; })", 1),
    ("void f(void) @", "{", "", "}", 1),
    ("void f(int n) { @ }", "if (n) ", "f(n - 1);", "", 1),
    ("void f(int n) { @ }", "while (n--) ", ";", "", 1),
    ("void f(void) { @ }", "void f(void) {", "", "}", 1),
    ("int @;", "(", "n", ")", 1),
    ("int @;", "*", "p", "", 1),
    ("int @;", "", "a", "[1]", 1),
    ("void f@;", "(void (*)", "(void)", ")", 1),
    ("@ n;", "typeof(", "int", ")", 1),
    ("@ n;", "struct { ", "int", " n; }", 1),
    ("int f(void) { return @; }", "(int){", "0", "}", 1),
];

fn nest(&(frame, open, core, close, _): &(&str, &str, &str, &str, usize), count: usize) -> String {
    frame.replace('@', &format!("{}{core}{}", open.repeat(count), close.repeat(count)))
}

#[test]
fn nesting_up_to_the_limit_is_checked() {
    for shape in NESTS {
        assert_eq!(errors(nest(shape, (NESTING_LIMIT as usize - 8) / shape.4)), [""; 0], "{shape:?}");
    }
}

#[test]
fn nesting_past_the_limit_is_one_error_and_the_rest_is_checked() {
    for shape in NESTS {
        let found = errors(nest(shape, 100_000) + "\nint later = undeclared;");
        assert!(
            matches!(&found[..], [limit, later] if limit.contains("4096") && later.contains("undeclared")),
            "{shape:?}: {found:?}"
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

/// A frame in which `@` stands for the run, and one element, in which `#` stands for its number.
const RUNS: &[(&str, &str)] = &[
    ("int f(int n) { @ return 0; }", "if (n == #) return #; else "),
    ("int f(int n) { return @ 0; }", "n + "),
    ("int f(int n) { return @ 0; }", "n == # || "),
    ("int f(int n) { return @ 0; }", "n++, "),
    ("long n = @ 0;", "#L + "),
    ("int f(int n) { switch (n) { @ } return 0; }", "case #: return #; "),
    ("int f(int n) { switch (n) { @ return 1; } return 0; }", "case #: "),
    ("void f(int n) { @ }", "l#: if (n--) goto l#; "),
    ("int f(int n) { @ return n; }", "int v# = n; n += v#; "),
    ("struct s { @ }; int f(struct s *p) { return p->m99999; }", "int m#; "),
    ("enum e { @ };", "e#, "),
    ("int @ last;", "v#, "),
    ("void f(@ ...);", "int p#, "),
    ("void g(int, ...); void f(void) { g(@ 0); }", "#, "),
    ("char text[] = @;", "\"#\" "),
    ("int list[] = { @ };", "#, #, #, #, #, #, #, #, #, #, "),
    ("int list[] = { @ };", "[99999 - #] = #, "),
];

#[test]
fn long_flat_code_has_no_limit() {
    for (frame, element) in RUNS {
        let run = String::from_iter((0..100_000).map(|number| element.replace('#', &number.to_string()) + "\n"));
        assert_eq!(errors(frame.replace('@', &run)), [""; 0], "{element}");
    }
}

#[test]
fn each_of_many_slips_is_reported() {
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
