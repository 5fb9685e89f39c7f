//! Quick fixes, and how findings are shown.

use ctyck_ide::{Highlight, QuickFix, highlight, quick_fixes, related_places};

use crate::editor::Editor;

fn fixes(editor: &mut Editor) -> Vec<QuickFix> {
    quick_fixes(&editor.view(), &mut editor.prober, &editor.results, &editor.document, |_| true)
}

fn titles(editor: &mut Editor) -> Vec<String> {
    fixes(editor).into_iter().map(|fix| fix.title).collect()
}

/// The text after the fix, which must leave no finding.
#[track_caller]
fn fixed(mut editor: Editor, title: &str) -> String {
    let offered = titles(&mut editor);
    let fix = fixes(&mut editor).into_iter().find(|fix| fix.title == title).unwrap_or_else(|| panic!("{offered:?}"));
    let mut text = editor.document.text.to_string();
    for (range, replacement) in fix.edits.into_iter().rev() {
        text.replace_range(range, &replacement);
    }
    editor.type_in("a.c", &text);
    assert_eq!(Vec::from_iter(editor.check().iter().map(ToString::to_string)), [""; 0], "{text}");
    text
}

#[test]
fn fixes_are_titled_and_offered_only_for_the_text_that_was_checked() {
    let text = "int count;\nint f(void) { return cuont; }\nint g(void) { return 1 }\n";
    let mut editor = Editor::of(text);
    assert_eq!(titles(&mut editor), ["Change 'cuont' to 'count'", "Insert ';'"]);
    editor.type_in("a.c", &format!("\n{text}"));
    assert_eq!(titles(&mut editor), [""; 0]);
}

#[test]
fn a_missing_include_goes_after_the_others_and_in_no_conditional() {
    let title = "Add '#include <stdint.h>'";
    for (before, after) in [
        ("", "uint8_t n;\n"),
        ("#include <stddef.h> // Sizes.\r\n", "#if 0\r\n#include <x.h>\r\n#endif\r\nuint8_t n;\r\n"),
        ("#ifndef GUARD\n#define GUARD\n", "\n// A byte.\nuint8_t n;\n#endif\n"),
    ] {
        let line_end = if after.contains('\r') { "\r\n" } else { "\n" };
        assert_eq!(
            fixed(Editor::of(&format!("{before}{after}")), title),
            format!("{before}#include <stdint.h>{line_end}{after}")
        );
    }
}

#[test]
fn a_project_s_header_is_found_in_the_index() {
    let editor = Editor::with(&[
        ("a.c", "int f(void) { return @area(); }\n"),
        ("lib/b.c", "#include \"shapes.h\"\n"),
        ("lib/shapes.h", "int area(void);\n"),
    ]);
    assert!(fixed(editor, "Add '#include \"lib/shapes.h\"'").starts_with("#include \"lib/shapes.h\"\nint f"));
}

#[test]
fn missing_cases_are_added_once_for_each_value() {
    let start = "enum e { a, b, also_b = b, c, d };\nvoid f(enum e e) {\n\tswitch (e) {\n\t";
    let end = "case 0:\n\tcase d:\n\t\te = a;\n\t}\n}\n";
    let text = fixed(Editor::of(&format!("{start}{end}")), "Add 2 missing cases");
    assert_eq!(text, format!("{start}case b:\n\tcase c:\n\t\tbreak;\n\t{end}"));
    fixed(Editor::of("enum e { a, b }; void f(enum e e) { switch (e) { case a: break; } }"), "Add 'case b'");
}

#[test]
fn a_finding_has_its_highlight_and_its_include_stack() {
    let text = "#include \"h.h\"\n[[deprecated]] int old;\nint f(void) { int idle; return @old; }\n";
    let findings = Editor::without_database(&[("h.h", "#warning odd\n"), ("a.c", text)]).check();
    let named = |name| findings.iter().find(|finding| finding.name() == name).unwrap();
    assert_eq!(highlight(named("unused-variable")), Some(Highlight::Unused));
    assert_eq!(highlight(named("deprecated-declarations")), Some(Highlight::Deprecated));
    assert_eq!(highlight(named("cpp")), None);
    let related = Vec::from_iter(related_places(named("cpp")).map(|(place, message)| (place.line, message)));
    assert_eq!(related, [(1, "included from here")]);
}
