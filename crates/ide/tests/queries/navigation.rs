//! Definitions, references, symbols, calls, hints and colours.

use ctyck_ide::{
    Access, Class, Kind, OutlineItem, callable_at, callees, callers, classify, declarations, definitions, highlights,
    links, outline, parameter_hints, search_symbols, type_definitions,
};

use crate::editor::{Editor, file_name, places};

#[test]
fn a_function_is_followed_through_a_shared_header_into_files_that_are_not_open() {
    let editor = Editor::with(&[
        ("h.h", "int area(void);\nstatic inline int twice(void) { return 2 * area(); }\n"),
        ("a.c", "#include \"h.h\"\nint f(void) { return ar@ea(); }\n"),
        ("b.c", "#include \"h.h\"\nint area(void) { return 1; }\n"),
        ("c.c", "int area(void);\nint (*p)(void) = area;\n"),
        ("d.c", "static int area;\nint *q = &area;\n"),
    ]);
    assert_eq!(editor.find(definitions), "b.c:2:5");
    assert_eq!(editor.find(declarations), "c.c:1:5 h.h:1:5");
    assert_eq!(editor.references(), "a.c:2:22 b.c:2:5 c.c:1:5 c.c:2:18 h.h:1:5 h.h:2:44");
}

#[test]
fn an_external_name_with_two_definitions_is_two_things() {
    let program = "int run(void) { return 0; }\nint main(void) { return run(); }\n";
    let editor = Editor::with(&[("a.c", &program.replace("n run", "n @run")), ("b.c", program)]);
    assert_eq!(editor.references(), "a.c:1:5 a.c:2:25");
}

#[test]
fn the_declarations_of_a_tag_in_many_headers_are_one_thing() {
    let editor = Editor::with(&[
        ("x.h", "struct box;\n"),
        ("y.h", "struct box *make(void);\n"),
        ("a.c", "#include \"x.h\"\nstruct @box *a;\n"),
        ("b.c", "#include \"y.h\"\n#include \"x.h\"\nstruct box { int n; };\n"),
        ("c.c", "#include \"y.h\"\nvoid f(void) { struct box { char c; } inner; (void)inner; }\n"),
    ]);
    assert_eq!(editor.find(definitions), "b.c:3:8");
    assert_eq!(editor.references(), "a.c:2:8 b.c:3:8 x.h:1:8 y.h:1:8");
}

#[test]
fn members_locals_labels_and_enumerators_are_told_from_their_namesakes() {
    let text = "struct a { int n; }; struct b { union { int n; }; };\n\
                int f(struct a x, struct b y, int n) { { enum { n }; if (n) goto n; }\n\
                n: return x.n + y.n + n + (struct b){ .n = 1 }.n + __builtin_offsetof(struct a, n); }\n";
    for (marked, expected) in [
        ("x.@n", "a.c:1:16 a.c:3:13 a.c:3:81"),
        ("y.@n", "a.c:1:45 a.c:3:19 a.c:3:40 a.c:3:48"),
        ("+ @n +", "a.c:2:35 a.c:3:23"),
        ("if (@n", "a.c:2:49 a.c:2:58"),
        ("goto @n", "a.c:2:66 a.c:3:1"),
    ] {
        assert_eq!(Editor::of(&text.replace(&marked.replace('@', ""), marked)).references(), expected, "{marked}");
    }
}

#[test]
fn an_old_style_parameter_is_also_named_in_its_list() {
    assert_eq!(Editor::of("int f(n) int n; { return @n; }").references(), "a.c:1:7 a.c:1:14 a.c:1:26");
}

#[test]
fn a_macro_leads_to_the_definition_in_force_and_is_found_in_every_role() {
    let editor =
        Editor::of("#define N 1\n#define M N\n#undef N\n#define N 2\n#if defined N && N\nint a = M + @N;\n#endif\n");
    assert_eq!(editor.find(definitions), "a.c:4:9");
    assert_eq!(editor.references(), "a.c:1:9 a.c:2:11 a.c:3:8 a.c:4:9 a.c:5:13 a.c:5:18 a.c:6:13");
}

#[test]
fn a_name_counts_where_it_is_spelled_in_a_macro_s_argument_or_body() {
    let editor = Editor::of("int count;\n#define BUMP(x) (x + x + count)\nint f(void) { return BUMP(@count); }\n");
    assert_eq!(editor.references(), "a.c:1:5 a.c:2:26 a.c:3:27");
}

#[test]
fn a_name_that_no_check_reads_leads_to_the_namesake_in_sight() {
    let editor = Editor::of(
        "#define ASSERT(x)\nint g(int n) { return n; }\nint f(int n) {\nASSERT(@n);\n#if 0\nn++;\n#endif\nreturn n; }\n",
    );
    assert_eq!(editor.find(definitions), "a.c:3:11");
    assert_eq!(editor.references(), "a.c:3:11 a.c:4:8 a.c:6:1 a.c:8:8");
    assert_eq!(Editor::of("int n; // @n").find(definitions), "");
}

#[test]
fn a_type_definition_is_found_through_pointers_and_arrays() {
    let types = "struct s { int n; };\ntypedef struct s t;\n";
    assert_eq!(Editor::of(&format!("{types}t *@a[2];")).find(type_definitions), "a.c:2:18");
    assert_eq!(Editor::of(&format!("{types}@t a;")).find(type_definitions), "a.c:1:8");
}

#[test]
fn a_name_is_found_on_both_sides_of_an_edit_that_is_not_checked_yet() {
    let mut editor = Editor::of("int first; long middle; char last; int *p = &first; char *q = &last;");
    editor.type_in("a.c", "int first; long changed_here; char last; int *p = &first; char *q = &@last;");
    assert_eq!(editor.references(), "a.c:1:36 a.c:1:70");
    editor.cursor = 5;
    assert_eq!(editor.references(), "a.c:1:5 a.c:1:52");
    editor.cursor = 18;
    assert_eq!(editor.references(), "");
}

#[test]
fn a_byte_order_mark_and_crlf_move_nothing() {
    assert_eq!(Editor::of("\u{feff}int n;\r\nint *p = &@n;\r\n").references(), "a.c:1:8 a.c:2:11");
}

#[test]
fn with_no_database_the_folder_is_indexed_and_draws_no_finding() {
    let mut editor = Editor::without_database(&[
        ("a.c", "int f(void);\nint g(void) { return @f(); }\n"),
        ("lib/b.c", "int f(void) { return gone; }\n"),
    ]);
    assert!(editor.check().is_empty());
    assert_eq!(editor.find(definitions), "b.c:1:5");
}

#[test]
fn a_huge_folder_with_no_database_is_not_indexed_and_says_so() {
    let mut editor = Editor::without_database(&[("a.c", "@"), ("0", "")]);
    let root = editor.root();
    for number in 1..=50_000 {
        std::fs::hard_link(root.join("0"), root.join(number.to_string())).unwrap();
    }
    editor.check();
    let notice =
        format!("'{}' has no compile database and over 50000 files, so only open ones are indexed", root.display());
    assert_eq!(Vec::from_iter(editor.projects.notices()), [notice]);
}

#[test]
fn twin_headers_in_two_folders_are_two_files() {
    let editor = Editor::with(&[
        ("x/a.c", "#include \"h.h\"\nid a;\n"),
        ("x/h.h", "typedef int id;\n"),
        ("y/b.c", "#include \"h.h\"\n@id b;\n"),
        ("y/h.h", "typedef int id;\n"),
    ]);
    let time = std::time::SystemTime::UNIX_EPOCH;
    for name in ["x/h.h", "y/h.h"] {
        std::fs::File::open(editor.root().join(name)).unwrap().set_modified(time).unwrap();
    }
    let found = ctyck_ide::references(&editor.restarted().view(), &editor.document, editor.cursor, true);
    assert_eq!(
        Vec::from_iter(found.iter().map(|span| &*span.path)),
        [editor.root().join("y/b.c"), editor.root().join("y/h.h")]
    );
}

#[test]
fn highlights_tell_reads_from_writes() {
    let editor = Editor::of("void f(int *p) { p++; *p = 1; @p = p; }");
    let found = highlights(&editor.view(), &editor.document, editor.cursor);
    use Access::*;
    assert_eq!(Vec::from_iter(found.into_iter().map(|(_, access)| access)), [Declaration, Write, Read, Write, Read]);
}

#[test]
fn an_include_links_to_its_file_even_if_a_guard_skips_it() {
    let header = "#ifndef H\n#define H\n#include \"g.h\"\n#endif\n";
    let mut editor = Editor::with(&[
        ("a.c", "#include \"h.h\"\n#include <stddef.h>\n#include \"@h.h\"\n"),
        ("h.h", header),
        ("g.h", ""),
    ]);
    let shown = |editor: &Editor| {
        let found = links(&editor.view(), &editor.document);
        Vec::from_iter(
            found.into_iter().map(|(range, path)| format!("{} {}", &editor.document.text[range], file_name(&path))),
        )
    };
    assert_eq!(shown(&editor), ["\"h.h\" h.h"; 2]);
    assert_eq!(editor.find(definitions), "h.h:1:1");
    editor.type_in("h.h", header);
    editor.check();
    assert_eq!(shown(&editor), ["\"g.h\" g.h"]);
}

#[test]
fn the_outline_nests_members_and_leaves_out_locals() {
    fn shown(items: &[OutlineItem]) -> String {
        let item = |item: &OutlineItem| format!("{}({})", item.name, shown(&item.children)).replace("()", "");
        Vec::from_iter(items.iter().map(item)).join(" ")
    }
    let function = "static int\nf(int n) { struct local { int m; } v = { n }; return v.m; }";
    let editor = Editor::of(&format!(
        "#define MAX 2\nstruct s {{ int a; union {{ int b; }} u; }};\ntypedef enum {{ x, y }} e;\nint g(int p), h;\n{function}\n"
    ));
    let items = outline(&editor.view(), &editor.document);
    assert_eq!(shown(&items), "MAX s(a u(b)) e(x y) g h f");
    assert_eq!(&editor.document.text[items[5].range.clone()], function);
}

#[test]
fn a_search_finds_the_project_s_definitions_best_first() {
    let editor = Editor::with(&[(
        "a.c",
        "#include <stddef.h>\nint make_size, size_limit, Size, s_i_z_e, other;\nextern int size_of;\n",
    )]);
    let found = search_symbols(&editor.view(), "size");
    assert_eq!(Vec::from_iter(found.iter().map(|symbol| symbol.name)), ["size_limit", "Size", "make_size", "s_i_z_e"]);
}

#[test]
fn calls_are_followed_both_ways_and_through_macros() {
    let editor = Editor::with(&[
        ("a.c", "int leaf(void);\n#define LEAF leaf()\nint @mid(void) { return leaf() + LEAF; }\n"),
        ("b.c", "int mid(void);\nint leaf(void) { return 0; }\nint top(void) { return mid(); }\n"),
    ]);
    let view = editor.view();
    let mid = callable_at(&view, &editor.document, editor.cursor).unwrap();
    let shown = |calls: Vec<ctyck_ide::Call>| {
        Vec::from_iter(
            calls
                .into_iter()
                .map(|call| format!("{} {} from {}", call.other.name, places(&[call.other.span]), places(&call.sites))),
        )
    };
    assert_eq!(
        shown(callers(&view, &mid.handle.path, mid.name, mid.handle.range.start)),
        ["top b.c:3:5 from b.c:3:24"]
    );
    assert_eq!(
        shown(callees(&view, &mid.handle.path, mid.name, mid.handle.range.start)),
        ["leaf b.c:2:5 from a.c:3:24 a.c:3:33"]
    );
}

#[test]
fn hints_name_the_parameters_that_the_arguments_do_not() {
    let editor = Editor::of(
        "void move(int __x, int y, int, void (*done)(int code), ...);\nvoid f(int y) { move(1, y, 3, 0, 5); }\n",
    );
    let text = &editor.document.text;
    let hints = parameter_hints(&editor.view(), &editor.document, 0..text.len());
    assert_eq!(
        Vec::from_iter(hints.into_iter().map(|(at, name)| format!("{name}:{}", &text[at..=at]))),
        ["x:1", "done:0"]
    );
}

#[test]
fn the_groups_that_are_left_out_are_inactive_line_by_line() {
    let editor = Editor::of(
        "#define A\n#ifndef A // no\nint a;\n\n#if 1\n#endif\n#else\nint b;\n#endif\n#if 1\n#else\nint c;\n#endif\n",
    );
    let found = classify(&editor.view(), &editor.document);
    let found = Vec::from_iter(found.into_iter().map(|(range, class)| (&editor.document.text[range], class)));
    let inactive = |text| (text, Class::Inactive);
    let [a, b] = [("A", Class::Name(Kind::Macro)), ("b", Class::Name(Kind::Variable))];
    assert_eq!(found, [a, a, inactive("int a;"), inactive("#if 1"), inactive("#endif"), b, inactive("int c;")]);
}

#[test]
fn the_calls_of_one_callee_are_listed_together_however_many() {
    const COUNT: usize = 50_000;
    let editor = Editor::of(&format!("void g(void);\nvoid @f(void) {{\n{}}}\n", "g();\n".repeat(COUNT)));
    let calls = ctyck_ide::callees(&editor.view(), &editor.document.path, "f", editor.cursor);
    assert_eq!(Vec::from_iter(calls.iter().map(|call| (call.other.name, call.sites.len()))), [("g", COUNT)]);
}
