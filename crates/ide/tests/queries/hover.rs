//! What a hover says.

use ctyck_ide::hover;

use crate::editor::Editor;

fn shown_by(mut editor: Editor) -> String {
    let hover = hover(&editor.view(), &mut editor.prober, &editor.document, editor.cursor).unwrap();
    Vec::from_iter([hover.code].into_iter().chain(hover.facts).chain(hover.documentation)).join(" | ")
}

fn shown(text: &str) -> String {
    shown_by(Editor::of(text))
}

#[test]
fn a_function_has_its_parameters_and_the_comment_of_its_declaration() {
    let editor = Editor::with(&[
        ("h.h", "int other; // Not this.\n/*\n * Adds them.\n * Twice.\n */\nextern int\nadd(int left, int right);\n"),
        ("a.c", "#include \"h.h\"\nint f(void) { return @add(1, 2); }\n"),
    ]);
    assert_eq!(shown_by(editor), "int add(int left, int right) | Adds them.\nTwice.");
    assert_eq!(shown("// Far above.\n\nint @f(void);"), "int f(void)");
    assert_eq!(shown("// Of f.\nint f(int @n);"), "int n | size 4, alignment 4");
}

#[test]
fn a_constant_has_its_value() {
    assert_eq!(shown("enum { red = 3, // Warm.\n@green };"), "int green = 4 | size 4, alignment 4");
    assert_eq!(shown("enum { @red = 3, // Warm.\ngreen };"), "int red = 3 | size 4, alignment 4 | Warm.");
    assert_eq!(shown("static const short @n = 1 << 4;"), "const short n = 16 | size 2, alignment 2");
}

#[test]
fn a_struct_has_its_holes() {
    let layout = "size 12, alignment 4 | padding: 3 bytes before 'b', 2 bytes at the end";
    assert_eq!(shown("struct @s { char a; int b; int c : 9; };"), format!("struct s | {layout}"));
    assert_eq!(
        shown("struct s { char a; int b; int c : 9; }; typedef struct s @t;"),
        format!("typedef struct s t; | {layout}")
    );
    let anonymous = "struct s | size 4, alignment 2 | padding: 1 byte before an anonymous member";
    assert_eq!(shown("struct @s { char a; union { short b; }; };"), anonymous);
    let pairs = String::from_iter((0..14).map(|number| format!("char a{number}; short b{number};")));
    assert!(shown(&format!("struct @s {{ {pairs} }};")).ends_with("1 byte before 'b11' and 2 more"));
    assert_eq!(shown("struct @s { int a, b; };"), "struct s | size 8, alignment 4");
}

#[test]
fn a_macro_has_its_definition_and_its_expansion_here() {
    let macros = "/// The unit.\n#define ONE 1\n#define INC(x) \\\n  (x + ONE) // More.\n#define TWICE(x) x * x\n";
    assert_eq!(shown(&format!("{macros}int n = @ONE;")), "#define ONE 1 | The unit.");
    let expected = "#define INC(x) \\\n  (x + ONE)\n\n// Expands to\n(2 + 1)";
    assert_eq!(shown(&format!("{macros}int n = @INC(2) + 3;")), expected);
    assert_eq!(shown(&format!("{macros}int n = TWICE(@INC(2));")), expected);
    assert_eq!(shown("#ifdef @GONE\n#endif"), "GONE | no file defines this macro");
    assert_eq!(shown("int n = @__CHAR_BIT__;"), "#define __CHAR_BIT__ 8");
}

#[test]
fn a_name_in_a_dropped_argument_is_still_described() {
    assert_eq!(shown("#define DROP(x)\nvoid f(char c) { DROP(@c); }"), "char c | size 1, alignment 1");
    let editor = Editor::with(&[("h.h", "  extern char c;\n"), ("a.c", "#include \"h.h\"\n#if 0\n@c\n#endif\n")]);
    assert_eq!(shown_by(editor), "extern char c;");
}
