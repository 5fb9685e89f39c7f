//! Completion and signature help, on text that has not been checked.

use ctyck_ide::{Completions, Trigger, complete, signature};

use crate::editor::Editor;

const TYPES: &str = "struct point { int x, y; }; enum color { red, green, blue };\n\
                     struct shape { struct point at; enum color color; union { char *name; }; int (*draw)(int scale); };\n";

fn editor_with(text: &str) -> Editor {
    let mut editor = Editor::of("");
    editor.type_in("a.c", &format!("{TYPES}{text}"));
    editor
}

fn ask(editor: &mut Editor, trigger: Trigger) -> Completions {
    complete(&editor.view(), &mut editor.prober, &editor.document, editor.cursor, trigger)
}

fn offered_by(editor: &mut Editor) -> Vec<String> {
    ask(editor, Trigger::Request).items.into_iter().map(|item| item.text).collect()
}

fn offered(text: &str) -> Vec<String> {
    offered_by(&mut editor_with(text))
}

fn sorted(text: &str) -> String {
    let mut items = offered(text);
    items.sort();
    items.join(" ")
}

#[test]
fn members_are_offered_however_the_statement_breaks_off() {
    let macros = "#define DROP(x)\n#define MAX(a, b) ((a) > (b) ? (a) : (b))\n#define EACH(i) for (i = 0;; i++) {\n\
                  #define CHECK(x) do { if (!(x)) return; } while (0)\nint g(int, int);\n";
    for statement in [
        "s->@",
        "s->@\n n = 1;\n}",
        "if (n && (s)->@",
        "for (n = s->@",
        "for (;; s->@",
        "do { while (n) n = n ? s->@",
        "do n++; while (s->@",
        "switch (n) { case sizeof s->@",
        "int a[2][2] = { { 1, s[n].@",
        "n = g(g(1, 2), (struct point){ 1, s->@",
        "n = ({ struct shape *t = s; t->@",
        "struct local { char c[sizeof(s->@",
        "DROP(s->@",
        "n = MAX(s->@",
        "CHECK(MAX(1, s->@",
        "EACH(n) s->@",
        "n = __builtin_offsetof(struct shape, @",
        "struct shape t = { .at.x = 1, .@",
        "*s = (struct shape){ .@ };",
        "n = 1 +; gone(;\n s->@",
        "\n#if 1\nif (g(1,\n#else\nif (g(2,\n#endif\n3)) s->@",
    ] {
        assert_eq!(
            sorted(&format!("{macros}void f(struct shape *s, int n) {{ {statement}")),
            "at color draw name",
            "{statement}"
        );
    }
    assert_eq!(sorted("struct shape s = { .at.@"), "x y");
    assert_eq!(sorted("struct shape s = { .at = { .@ } };"), "x y");
    assert_eq!(sorted("void f(int n) { n.@"), "");
}

#[test]
fn the_wrong_operator_is_corrected() {
    for (access, correction) in [("p.@", Some((".", "->"))), ("v->@", Some(("->", "."))), ("p->@", None), ("v.@", None)]
    {
        let mut editor = editor_with(&format!("void f(struct point *p, struct point v) {{ {access}"));
        let found = ask(&mut editor, Trigger::Punctuation);
        assert_eq!(found.items.len(), 2);
        assert_eq!(found.correction.map(|(range, new)| (&editor.document.text[range], new)), correction);
    }
}

#[test]
fn only_the_names_in_sight_are_offered() {
    let text = "#define item_macro 1\n#define item_gone 1\n#undef item_gone\nint item_global; typedef int item_type;\n\
                void f(int item_parameter) { { int item_closed; } int item_local; item_@; int item_later; }\nint item_last;";
    assert_eq!(sorted(text), "item_global item_local item_macro item_parameter item_type");
    assert_eq!(offered("void f(void) { whi@")[0], "while");
    let types = offered("#undef __CHAR_UNSIGNED__\ntypedef int unsigned_id; int unsigned_value; static unsi@");
    assert_eq!(types, ["unsigned_id", "unsigned"]);
    assert_eq!(sorted("void f(void) { struct local { int n; }; struct @"), "local point shape");
    assert_eq!(sorted("void f(void) { again: goto @\n out: return; }\nvoid g(void) { other: ; }"), "again out");
}

#[test]
fn nothing_is_offered_in_comments_and_literals_or_after_a_comparison() {
    for text in ["// re@", "/* re@ */", "char *s = \"re@", "double d = 1.@", "#error re@", "#define re@"] {
        assert_eq!(sorted(text), "", "{text}");
    }
    assert!(ask(&mut editor_with("int f(int n) { return n >@"), Trigger::Punctuation).items.is_empty());
}

#[test]
fn a_case_is_offered_the_enumerators_that_have_none() {
    assert_eq!(
        sorted("void f(struct shape *s) { switch (s->color) { case 0: break; case @\n case blue: ; } }"),
        "green"
    );
}

#[test]
fn the_expected_type_and_nearness_decide_the_order() {
    let start = "void paint(int, enum color, struct point *); int f(char *v_text, enum color v_color, struct point v_point, struct shape *s) {";
    for (statement, best) in [
        ("char *t = v_@", "v_text"),
        ("s->color = v_@", "v_color"),
        ("paint(1, v_@", "v_color"),
        ("paint(1, red, &v_@", "v_point"),
        ("if (s->name == v_@", "v_text"),
        ("v_text = s->@", "name"),
    ] {
        assert_eq!(offered(&format!("{start} {statement}"))[0], best, "{statement}");
    }
    let far = "\n".repeat(500);
    assert_eq!(offered(&format!("int v_a, v_b, v_c;{far}void f(void) {{ v_b++; v_@"))[0], "v_b");
}

#[test]
fn directives_take_their_own_names_macros_and_headers() {
    assert!(offered("#inc@").contains(&"include".to_owned()));
    assert_eq!(sorted("#define OURS_A\nint OURS_B;\n#if defined(OURS_@"), "OURS_A");
    assert_eq!(sorted("#define OURS_A\nint OURS_B;\n#define C OURS_@"), "OURS_A OURS_B");
    let mut editor = Editor::with(&[("a.c", "#include \"ne@"), ("net.h", ""), ("new/deep.h", ""), ("news.txt", "")]);
    assert_eq!(offered_by(&mut editor)[..2], ["net.h\"", "new/"]);
    editor.type_in("a.c", "#include \"new/@\"");
    assert_eq!(offered_by(&mut editor), ["deep.h"]);
    editor.type_in("a.c", "#include <stdbo@");
    assert_eq!(offered_by(&mut editor)[0], "stdbool.h>");
}

#[test]
fn completion_reads_the_buffers_of_headers_and_works_inside_one() {
    let mut editor =
        Editor::with(&[("a.c", "typedef int from_source;\n#include \"h.h\"\n@"), ("h.h", "int from_disk;\n")]);
    editor.type_in("a.c", "typedef int from_source;\n#include \"h.h\"\nint n = from_@");
    assert_eq!(offered_by(&mut editor), ["from_source", "from_disk"]);
    editor.type_in("h.h", "int from_buffer;\n");
    editor.check();
    editor.type_in("h.h", "int from_buffer;\nstatic inline int f(void) { return from_@");
    assert_eq!(offered_by(&mut editor), ["from_buffer", "from_source"]);
    editor.type_in("h.h", "int from_edit;\n");
    editor.type_in("a.c", "#include \"h.h\"\nint n = from_@");
    assert_eq!(offered_by(&mut editor), ["from_edit"]);
}

/// With brackets around the active parameter.
fn help(text: &str) -> Option<String> {
    let mut editor = editor_with(text);
    let found = signature(&editor.view(), &mut editor.prober, &editor.document, editor.cursor)?;
    let mut label = found.label;
    if let Some(active) = found.active.map(|index| found.parameters[index].clone()) {
        label.insert(active.end, ']');
        label.insert(active.start, '[');
    }
    Some(label)
}

#[test]
fn signature_help_follows_the_innermost_call() {
    let start = "char *say(int level, /* why */ const char\n*format, ...); int none(void); typedef int visit(struct point *p);\n\
                 #define MIN(a, b) a\n#define DROP(x)\n#define ALIAS none\n#define LEAST MIN\nvoid f(struct shape *s, visit *v, visit **all) { ";
    for (call, expected) in [
        ("say(@", "char *say([int level], const char *format, ...)"),
        ("say(none(), (1 + @", "char *say(int level, [const char *format], ...)"),
        ("say(1, \"a,b\", 2, 3, @", "char *say(int level, const char *format, [...])"),
        ("say(none(@", "int none(void)"),
        ("say(1, MIN(1, @", "MIN(a, [b])"),
        ("DROP(s->draw(@", "int draw([int scale])"),
        ("LEAST(@", "MIN([a], b)"),
        ("ALIAS(@", "int none(void)"),
        ("(*v)(@", "int v([struct point *p])"),
        ("all[0](@", "int ([struct point *p])"),
    ] {
        assert_eq!(help(&format!("{start}{call}")).as_deref(), Some(expected), "{call}");
    }
    assert_eq!(help(&format!("{start}none(); if (@")), None);
}
