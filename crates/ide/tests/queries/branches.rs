//! The names in the `#if` branches that a build leaves out.

use std::sync::atomic::{AtomicUsize, Ordering};

use ctyck_ide::{definitions, rename};

use crate::editor::{Editor, places};

/// The places that a rename changes, and its warning.
#[track_caller]
fn renamed(editor: &Editor) -> (String, Option<String>) {
    let renamed = rename(&editor.view(), &editor.document, editor.cursor, "other").unwrap();
    (places(&renamed.spans), renamed.warning)
}

#[test]
fn a_member_in_a_branch_is_told_from_its_namesake() {
    let start = "struct a { int len; } a;\nstruct b { int len; } b;\nint f(void) {\n#ifdef DEBUG\n";
    let editor = Editor::of(&format!("{start}return a.@len + b.len;\n#endif\nreturn b.len; }}\n"));
    assert_eq!(editor.find(definitions), "a.c:1:16");
    assert_eq!(editor.references(), "a.c:1:16 a.c:5:10");
    assert_eq!(renamed(&editor), ("a.c:1:16 a.c:5:10".to_owned(), None));
}

#[test]
fn the_branches_of_each_open_file_count_and_the_rest_are_named() {
    let user = |name: &str| format!("#include \"h.h\"\n#ifdef DEBUG\nint *{name} = &n;\n#endif\n");
    let mut editor = Editor::with(&[
        ("h.h", "extern int n;\n"),
        ("open.c", &user("@p")),
        ("closed.c", &user("q")),
        ("a.c", "#include \"h.h\"\nint @n;\n#ifdef __sun\nint *r = &n;\n#endif\n"),
    ]);
    let warning = "'n' is not renamed where an #if or a macro leaves the code out: a.c:4, closed.c:3";
    assert_eq!(renamed(&editor), ("a.c:2:5 h.h:1:12 open.c:3:11".to_owned(), Some(warning.to_owned())));
    editor.type_in("open.c", &format!("\n{}", user("p").replace('&', "&@")));
    editor.check();
    assert_eq!(renamed(&editor).0, "a.c:2:5 h.h:1:12 open.c:4:11");
}

#[test]
fn the_declarations_in_the_arms_of_one_conditional_are_renamed_together() {
    for (before, declaration, after) in [
        ("int f(void) {", "int x = 0;", "return @x; }"),
        ("struct s {", "int x;", "} s = { .@x = 1 };"),
        ("", "static int x;", "int *p = &@x;"),
        ("", "#define x 1", "int n = @x;"),
    ] {
        let editor = Editor::of(&format!("{before}\n#ifdef A\n{declaration}\n#else\n{declaration}\n#endif\n{after}\n"));
        let (places, warning) = renamed(&editor);
        let lines = Vec::from_iter(places.split(' ').map(|place| place.split(':').nth(1).unwrap()));
        assert_eq!((lines, warning), (vec!["3", "5", "7"], None), "{declaration}");
    }
}

#[test]
fn a_guessed_flag_does_not_hinder_the_rename_of_its_macro() {
    let editor = Editor::of("#ifndef LEVEL\n#define @LEVEL 0\n#endif\n#if LEVEL == 2\nint n = LEVEL;\n#endif\n");
    assert_eq!(renamed(&editor), ("a.c:1:9 a.c:2:9 a.c:4:5 a.c:5:9".to_owned(), None));
}

#[test]
fn a_new_name_that_a_branch_declares_is_refused() {
    let editor = Editor::of("int @n;\n#ifdef DEBUG\nint other;\n#endif\n");
    let refusal = rename(&editor.view(), &editor.document, editor.cursor, "other").err();
    assert_eq!(refusal.unwrap(), "'other' would clash with the 'other' at a.c:3");
}

#[test]
fn an_edit_interrupts_the_trials_and_they_stay_due() {
    let arms = String::from_iter((1..=10).map(|number| format!("#elif CHOICE == {number}\nint n = gone;\n")));
    // How often the server has looked for an edit, if one comes at this look.
    let looks_with_edit_at = |look: usize| {
        let mut editor = Editor::without_database(&[]);
        editor.type_in("a.c", &format!("#if 0\n{arms}#endif\n"));
        editor.projects.check_open_documents();
        while editor.projects.check_due_units(&|| std::ops::ControlFlow::Continue(())) {}
        let looks = AtomicUsize::new(0);
        editor.projects.check_branches(&|| looks.fetch_add(1, Ordering::Relaxed) >= look);
        assert_eq!(editor.projects.has_due_branches(), look != usize::MAX);
        assert_eq!(editor.check().len(), 10);
        assert!(!editor.projects.has_due_branches());
        looks.into_inner()
    };
    assert!(looks_with_edit_at(usize::MAX) > 10);
    assert!(looks_with_edit_at(6) <= 8);
}
