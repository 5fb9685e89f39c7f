//! A half-typed header disturbs no other file.

use ctyck_ide::definitions;

use crate::editor::{Editor, file_name};

const HEADER: &str = "typedef int id;\nstruct s { id n; };\n";

fn project() -> Editor {
    let source = "#include \"h.h\"\nstatic inline id f(struct s *p) { return p->n; }\n";
    Editor::with(&[("h.h", HEADER), ("a.c", source), ("b.c", &source.replace("->n", "->@n"))])
}

fn files_with_findings(editor: &mut Editor) -> String {
    let mut files = Vec::from_iter(editor.check().iter().map(|finding| file_name(&finding.place.path).to_owned()));
    files.dedup();
    files.join(" ")
}

#[test]
fn includers_keep_their_results_until_the_header_parses_again() {
    let mut editor = project();
    let (source, cursor) = (editor.document.clone(), editor.cursor);
    editor.type_in("h.h", HEADER);
    editor.check();
    editor.type_in("h.h", &format!("#ifdef NEW\n{}", HEADER.replace("id n", "id @n")));
    assert_eq!(files_with_findings(&mut editor), "h.h");
    assert_eq!(editor.references(), "a.c:2:45 b.c:2:45 h.h:3:15");
    assert_eq!(crate::editor::places(&definitions(&editor.view(), &source, cursor)), "h.h:3:15");

    editor.type_in("h.h", &format!("#ifdef NEW\n{HEADER}#endif\n"));
    assert_eq!(files_with_findings(&mut editor), "a.c b.c");
}

#[test]
fn to_open_a_header_checks_none_of_its_includers() {
    let mut editor = project();
    // A file that was written in the last tick of the clock counts as changed once.
    editor.projects.refresh();
    editor.check();
    editor.type_in("h.h", HEADER);
    editor.projects.check_open_documents();
    assert_eq!(editor.projects.work_left(), 0);
}

#[test]
fn an_open_includer_keeps_its_findings_with_or_without_a_byte_order_mark() {
    for mark in ["", "\u{feff}"] {
        let source = format!("{mark}#include \"h.h\"\nvoid f(void) {{ int @unused; }}\n");
        let mut editor = Editor::with(&[("h.h", HEADER), ("a.c", &source)]);
        editor.type_in("h.h", HEADER);
        assert_eq!(files_with_findings(&mut editor), "a.c");
        editor.type_in("h.h", &format!("#ifdef NEW\n{HEADER}"));
        assert_eq!(files_with_findings(&mut editor), "a.c h.h", "{mark:?}");
    }
}
