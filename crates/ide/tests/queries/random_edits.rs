//! Any query may come at any place of any text, and no history of edits leaves a trace in the index.

use std::fs;
use std::path::{Path, PathBuf};

use ctyck_ide as ide;
use ctyck_ide::Trigger;

use crate::editor::{Editor, places};
use crate::mutator::{Random, mutate};

const HEADER: &str = "#ifndef H\n#define H\n#include \"types.h\"\n#define AREA(s) ((s)->width * (s)->height)\n\
    #define GETTER(m) static inline length get_##m(struct shape *s) { return s->m; }\nGETTER(width)\n\
    // Draws it.\nint draw(struct shape *s, enum color color);\nextern int drawn;\n#endif\n";
const TYPES: &str =
    "#pragma once\ntypedef unsigned length;\nenum color { red, green };\nstruct shape { length width, height; };\n";
const FIRST: &str = "#include \"h.h\"\nint drawn;\nint draw(struct shape *s, enum color color) {\n\
    switch (color) { case red: goto out; case green: drawn++; }\nout:\nreturn AREA(s);\n}\n";
const SECOND: &str = "#include \"types.h\"\n#include \"h.h\"\nstatic struct shape unit = { .width = 1 };\n\
    #if 0\nint old = drawn;\n#endif\nint main(void) { return draw(&unit, red) + get_width(&unit) + AREA(&unit); }\n";
const FILES: &[(&str, &str)] =
    &[("h.h", HEADER), ("types.h", TYPES), ("a.c", FIRST), ("b.c", SECOND), ("c.c", "#include \"h.h\"\n")];

fn mutated(text: &[u8], random: &mut Random) -> String {
    String::from_utf8_lossy(&mutate(text, random)).replace('@', "")
}

/// Returns whether the place has a name.
fn ask_everything(editor: &mut Editor, random: &mut Random) -> bool {
    let view = editor.view();
    let Editor { prober, document, results, .. } = editor;
    let text = document.text.clone();
    let offset = text.floor_char_boundary(random.below(text.len() + 1));

    let completions = ide::complete(&view, prober, document, offset, Trigger::Request);
    assert!(completions.items.is_empty() || completions.typed.end == offset);
    if let Some(signature) = ide::signature(&view, prober, document, offset) {
        assert!(signature.parameters.iter().all(|range| signature.label.get(range.clone()).is_some()));
    }
    for span in [ide::definitions, ide::declarations, ide::type_definitions]
        .iter()
        .flat_map(|find| find(&view, document, offset))
    {
        assert!(span.range.end <= span.text.text().len());
    }
    if let Some(callable) = ide::callable_at(&view, document, offset) {
        ide::callers(&view, &callable.handle.path, callable.name, callable.handle.range.start);
        ide::callees(&view, &callable.handle.path, callable.name, callable.handle.range.start);
    }
    for fix in ide::quick_fixes(&view, prober, results, document, |place| place.range().start.abs_diff(offset) < 200) {
        assert!(
            fix.title.starts_with(char::is_uppercase) && fix.edits.iter().all(|(range, _)| range.end <= text.len())
        );
    }
    assert!(ide::classify(&view, document).is_sorted_by(|a, b| a.0.end <= b.0.start));
    assert!(ide::outline(&view, document).iter().all(|item| item.range.start <= item.name_range.start));
    assert!(ide::parameter_hints(&view, document, 0..text.len()).iter().all(|&(at, _)| at < text.len()));
    let references = ide::references(&view, document, offset, true);
    assert!(ide::highlights(&view, document, offset).len() <= references.len());

    let Some(hover) = ide::hover(&view, prober, document, offset) else { return false };
    assert!(hover.range.start <= offset && offset <= hover.range.end);
    let renamed = ide::rename(&view, document, offset, "fresh_name").map(|renamed| renamed.spans).unwrap_or_default();
    assert!(renamed.iter().all(|span| span.text.text()[span.range.clone()] == text.as_bytes()[hover.range.clone()]));
    true
}

/// The project's symbols, and the references and definitions of every word of its sources. Which includer a header
/// is seen through may depend on the past, so headers are not asked from.
fn whole_index(editor: &Editor) -> Vec<String> {
    let view = editor.view();
    let mut all = vec![places(&Vec::from_iter(ide::search_symbols(&view, "").into_iter().map(|symbol| symbol.span)))];
    for document in editor.open_documents().into_iter().filter(|document| document.path.extension().unwrap() == "c") {
        for (before, _) in document.text.match_indices(|c: char| !c.is_alphanumeric() && c != '_') {
            if document.text[before + 1..].starts_with(char::is_alphabetic) {
                let references = places(&ide::references(&view, &document, before + 1, true));
                all.push(format!("{references} -> {}", places(&ide::definitions(&view, &document, before + 1))));
            }
        }
    }
    all
}

#[test]
fn random_edits_leave_the_index_equal_to_a_fresh_one() {
    let mut names = 0;
    for case in 0..24 {
        let mut random = Random(case);
        let mut editor = Editor::with(FILES);
        for _ in 0..6 {
            let (name, text) = FILES[random.below(FILES.len())];
            editor.type_in(name, &mutated(text.as_bytes(), &mut random));
            for is_checked in [false, true] {
                if is_checked {
                    assert!(editor.check().iter().all(|finding| finding.name() != "internal-error"), "case {case}");
                }
                names += (0..3).filter(|_| ask_everything(&mut editor, &mut random)).count();
            }
        }
        // While a text has a syntax error, older results are kept on purpose. So the last edits parse.
        for (name, text) in FILES {
            let renamed = text.replace(["width", "length", "drawn", "AREA"][random.below(4)], "other");
            editor.type_in(name, &format!("{}{renamed}", "\n".repeat(random.below(3))));
        }
        let has_syntax_error = editor.check().iter().any(|finding| finding.name() == "syntax");
        if has_syntax_error {
            FILES.iter().for_each(|(name, text)| editor.type_in(name, &format!("\n{text}")));
            editor.check();
        }
        let index = whole_index(&editor);
        assert!(index.iter().filter(|found| found.contains(".h:")).count() > 10, "case {case}");
        let fresh = whole_index(&editor.restarted());
        assert_eq!(index.iter().zip(&fresh).find(|(a, b)| a != b), None, "case {case}");
    }
    assert!(names > 100, "only {names} queries met a name");
}

#[test]
fn the_names_of_a_function_that_is_not_checked_again_move_with_it() {
    const FUNCTIONS: &str = "#include \"h.h\"\nstatic int first(int n) {\nint sum = n;\n/**/\nreturn sum;\n}\n\
        #define TWICE(x) (first(x) * 2)\nstruct pair { int left, right; };\n\
        int second(struct pair *p, struct shape *s) {\n/**/\n#if 0\nold();\n#endif\nagain: if (!p->left) goto again;\n\
        return TWICE(p->right) + AREA(s);\n}\nint third(struct pair p) {\n/**/\nreturn second(&p, 0) + p.left;\n}\n";
    let mut editor = Editor::with(FILES);
    let mut text = FUNCTIONS.to_owned();
    let mut random = Random(0);
    for _ in 0..12 {
        let places = Vec::from_iter(text.match_indices("/**/").map(|(at, _)| at));
        let place = *random.pick(&places);
        text.insert_str(place, ["\n", "drawn++; ", "{ length local = red; drawn = local; }\n"][random.below(3)]);
        editor.type_in("c.c", &text);
        editor.check();
        assert_eq!(whole_index(&editor), whole_index(&editor.restarted()), "in\n{text}");
    }
}

fn sorted_entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    paths.sort();
    paths
}

#[test]
fn damaged_documents_are_checked_and_answer_queries_anywhere() {
    let topics = sorted_entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testsuite"));
    let files = topics.iter().filter(|path| path.is_dir()).flat_map(|topic| sorted_entries(topic));
    let samples = Vec::from_iter(files.filter(|path| path.extension().is_some_and(|extension| extension == "c")));
    let mut editor = Editor::of("");
    let mut names = 0;
    for case in 0..200 {
        let mut random = Random(case);
        let sample = fs::read(random.pick(&samples)).unwrap();
        for is_checked in [true, false] {
            editor.type_in("a.c", &mutated(&sample, &mut random));
            if is_checked {
                assert!(editor.check().iter().all(|finding| finding.name() != "internal-error"), "case {case}");
            }
            names += (0..4).filter(|_| ask_everything(&mut editor, &mut random)).count();
        }
    }
    assert!(names > 50, "only {names} queries met a name");
}
