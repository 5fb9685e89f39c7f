//! Ignore comments, where more than one file or entry is involved.

use crate::sandbox::Sandbox;

#[test]
fn a_comment_serves_a_header_and_a_warning_across_files() {
    let sandbox = Sandbox::with(&[
        ("h.h", "static inline int f(int unused) { return 0; } // ctyck: ignore[unused-parameter]\n"),
        ("a.c", "#include \"h.h\"\nlong n;\n"),
        ("b.c", "#include \"h.h\"\nextern int n;\n// ctyck: ignore[extern-mismatch]\nint *p = &n;\n"),
    ]);
    assert_eq!(sandbox.ctyck("-Wall -Wextra -Wunused-ignore .").stderr, "");
}

#[test]
fn a_comment_that_one_entry_needs_is_not_unused() {
    let sandbox = Sandbox::with(&[("a.c", "char c = N; // ctyck: ignore[overflow]\n")]);
    sandbox.write_database(&["cc -DN=1 a.c", "cc -DN=1000 a.c"]);
    assert_eq!(sandbox.ctyck("-Wunused-ignore -p .").stderr, "");
    assert_eq!(sandbox.ctyck("-Wunused-ignore -DN=1 a.c").places(), ["a.c:1"]);
}

#[test]
fn an_ignored_warning_does_not_count_towards_the_limit_on_errors() {
    let sandbox = Sandbox::with(&[("a.c", "char a = 1000; // ctyck: ignore[overflow]\nchar b = 1000;\n")]);
    assert_eq!(sandbox.ctyck("-Werror -Wfatal-errors a.c").places(), ["a.c:2"]);
}

#[test]
fn comments_are_found_under_a_limit_on_errors_however_many_and_however_far() {
    let mut text = String::from_iter((0..8000).map(|n| format!("char c{n} = 1000; // ctyck: ignore[overflow]\n")));
    text += &format!("{0:5000}\nchar far = 1000;{0:5000}// ctyck: ignore[overflow]\nchar last = 1000;\n", "");
    assert_eq!(Sandbox::with(&[("a.c", &text)]).ctyck("-Werror -Wfatal-errors a.c").places(), ["a.c:8003"]);
}
