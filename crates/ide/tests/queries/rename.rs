//! What a rename changes, and what it refuses.

use ctyck_ide::{Rename, rename};

use crate::editor::{Editor, places};

fn try_rename(editor: &Editor, new_name: &str) -> Result<Rename, String> {
    rename(&editor.view(), &editor.document, editor.cursor, new_name)
}

#[track_caller]
fn refusal(text: &str, new_name: &str) -> String {
    try_rename(&Editor::of(text), new_name).err().expect("it is refused")
}

#[test]
fn one_member_is_renamed_in_every_file_and_its_namesakes_are_not() {
    let editor = Editor::with(&[
        ("h.h", "struct a { int len; };\nstruct b { int len, size; };\n#define LEN(p) (p)->len\n"),
        ("a.c", "#include \"h.h\"\nint f(struct a *a, struct b *b, int size) { return a->@len + b->len + size; }\n"),
        ("b.c", "#include \"h.h\"\nstruct a v = { .len = 1 };\nint g(void) { return LEN(&v); }\n"),
    ]);
    let renamed = try_rename(&editor, "size").unwrap();
    assert_eq!(places(&renamed.spans), "a.c:2:55 b.c:2:17 h.h:1:16 h.h:3:21");
    assert_eq!(renamed.warning, None);
}

#[test]
fn a_guard_is_renamed_with_the_test_before_its_definition() {
    let editor = Editor::with(&[
        ("h.h", "#ifndef H\n#define @H\n#endif\n"),
        ("a.c", "#include \"h.h\"\n"),
        ("b.c", "#define H 2\n"),
    ]);
    assert_eq!(places(&try_rename(&editor, "G").unwrap().spans), "h.h:1:9 h.h:2:9");
}

#[test]
fn code_that_is_left_out_is_named_in_a_warning() {
    let text = "#define DROP(n) n##_x\n#define NONE(n)\nint @n;\n#if 0\nint m = n + s.n; // n\n#endif\nNONE(n)\n";
    let renamed = try_rename(&Editor::of(text), "count").unwrap();
    assert_eq!(places(&renamed.spans), "a.c:3:5");
    assert_eq!(
        renamed.warning.unwrap(),
        "'n' is not renamed where an #if or a macro leaves the code out: a.c:5, a.c:7"
    );
}

#[test]
fn a_warning_names_only_the_first_places() {
    let warning =
        try_rename(&Editor::of(&format!("int @n;\n#if 0\n{}#endif\n", "n\n".repeat(7))), "m").unwrap().warning;
    assert!(warning.unwrap().ends_with("a.c:6, a.c:7 and 2 more"));
}

#[test]
fn a_macro_that_a_flag_defines_is_left_alone() {
    let mut editor = Editor::without_database(&[("compile_flags.txt", "-DLEVEL=1\n"), ("a.c", "int n = @LEVEL;")]);
    editor.check();
    assert_eq!(
        try_rename(&editor, "DEPTH").err().unwrap(),
        "cannot rename 'LEVEL': it is named in <command-line>, which is no file"
    );
}

#[test]
fn what_cannot_be_renamed_exactly_is_refused_with_the_reason() {
    for (text, reason) in [
        ("int n = @__CHAR_BIT__;", "it is named in the system header <built-in>"),
        ("#include <iso646.h>\nint n = @not 0;", "it is named in the system header <ctyck>/iso646.h"),
        (
            "int puts(const char *);\nint f(void) { return @puts(\"\"); }",
            "no file of the project is known to define it",
        ),
        ("int @main(void) { return 0; }", "the program starts there"),
        ("@__builtin_va_list list;", "it is built in"),
        ("#define GET(x) get_##x\nint @get_a;\nint *p = &GET(a);", "'##' makes the name at a.c:1"),
        ("#define BOTH(x) x, x##_end\nint BOTH(a);\nint *p = &@a;", "at a.c:2 it is also pasted into another name"),
        (
            "#define TWICE (2 * n)\nint f(int @n) { return TWICE; }\nint g(int n) { return TWICE; }",
            "the name at a.c:1 means different things at different uses",
        ),
        ("int n;\n#if 0\nint *p = &@n;\n#endif", "the build leaves this code out; rename it where it is compiled"),
        ("int @n;\nint f(void) { return (; }", "a.c has a syntax error, which may hide a use"),
    ] {
        assert_eq!(refusal(text, "other").split_once("': ").unwrap().1.replace('\\', "/"), reason);
    }
    assert_eq!(refusal("int n; @", "m"), "there is no name here that ctyck knows");
    assert_eq!(refusal("int @n;", "2n"), "'2n' is not an identifier");
    assert_eq!(refusal("int @n;", "while"), "'while' is a keyword");
}

#[test]
fn a_header_outside_the_workspace_is_left_alone() {
    let outside = tempfile::TempDir::new().unwrap();
    let header = ctyck_host::paths::canonical(outside.path()).join("h.h");
    std::fs::write(&header, "typedef int id;\n").unwrap();
    let header = header.display();
    let reason = format!("cannot rename 'id': it is named in {header}, outside the workspace");
    assert_eq!(refusal(&format!("#include \"{header}\"\n@id n;"), "key"), reason);
}

#[test]
fn a_name_that_would_clash_hide_or_be_hidden_is_refused() {
    for text in [
        "int @a;\nint b;",
        "int @a;\n#define b 1",
        "#define @a 1\nstruct s { int b; };",
        "struct s { int @a;\nunion { int b; }; };",
        "int @a;\nint f(int b) { return a + b; }",
        "int f(void) { int @a = 0;\nextern int b; return a + b; }",
        "void f(void) { @a: goto a;\nb: goto b; }",
    ] {
        assert_eq!(refusal(text, "b"), "'b' would clash with the 'b' at a.c:2", "{text}");
    }
    let editor = Editor::with(&[("a.c", "int @a;"), ("b.c", "int b; static int c;")]);
    assert!(try_rename(&editor, "b").is_err() && try_rename(&editor, "c").is_ok());
    for text in ["int @a; struct b { int b; }; int f(int b) { return b; }", "int b; int f(int @a) { return a; }"] {
        assert!(try_rename(&Editor::of(text), "b").is_ok(), "{text}");
    }
}
