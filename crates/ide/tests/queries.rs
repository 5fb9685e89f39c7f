//! The queries, with no protocol and no second thread.

#[allow(dead_code, reason = "the reducer is not needed here")]
#[path = "../../project/tests/any_input/mutator.rs"]
mod mutator;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_diagnostics::Finding;
use ctyck_ide::{
    Change, Document, Highlight, Projects, Results, definition, highlight, hover, quick_fixes, related_places,
};
use ctyck_project::{Argument, Request};
use mutator::{Random, mutate};
use tempfile::TempDir;

/// An editor on an empty folder, with `-Wall`.
struct Editor {
    folder: TempDir,
    projects: Projects,
    results: Arc<Results>,
}

impl Editor {
    fn new() -> Editor {
        let request = Request { arguments: vec![Argument::Switch("-Wall".to_owned())], ..Request::default() };
        let results = Arc::<Results>::default();
        let projects = Projects::new(request, Vec::new(), results.clone());
        Editor { folder: TempDir::new().unwrap(), projects, results }
    }

    /// `a.c` with this text, which is not checked.
    fn document(&self, text: &str) -> Document {
        Document::new(&self.folder.path().join("a.c"), text.to_owned())
    }

    /// Gives `a.c` this text, and returns all findings.
    fn check(&mut self, text: &str) -> Vec<Finding> {
        self.projects.apply([Change::Edited(self.document(text))]);
        self.projects.check_open_documents();
        self.projects.findings_to_show().into_values().flatten().collect()
    }

    fn fix_titles(&self, text: &str) -> Vec<String> {
        quick_fixes(&self.results, &self.document(text), |_| true).into_iter().map(|fix| fix.title).collect()
    }
}

#[test]
fn a_name_is_found_on_both_sides_of_an_edit_that_is_not_checked_yet() {
    let mut editor = Editor::new();
    editor.check("enum { red = 3 }; int n = red; long middle; char last;");
    let text = "enum { red = 3 }; int n = red; long changed_here; char last;";
    let shown = |name| hover(&editor.results, &editor.document(text), text.rfind(name).unwrap());
    assert_eq!(shown("red").unwrap().markdown, "```c\nint red = 3\n```\nsize 4, alignment 4");
    assert_eq!(&text[shown("last").unwrap().range], "last");
    assert!(shown("changed_here").is_none());
}

#[test]
fn fixes_are_titled_and_offered_only_for_the_text_that_was_checked() {
    let mut editor = Editor::new();
    let text = "int count;\nint f(void) { return cuont; }\nint g(void) { return 1 }\n";
    editor.check(text);
    assert_eq!(editor.fix_titles(text), ["Change 'cuont' to 'count'", "Insert ';'"]);
    assert_eq!(editor.fix_titles(&format!("\n{text}")), [""; 0]);
    editor.check("int count;\n");
    assert_eq!(editor.fix_titles(text), [""; 0]);
}

#[test]
fn a_finding_has_its_highlight_and_its_include_stack() {
    let mut editor = Editor::new();
    fs::write(editor.folder.path().join("h.h"), "#warning odd\n").unwrap();
    let findings = editor.check("#include \"h.h\"\n[[deprecated]] int old;\nint f(void) { int idle; return old; }\n");
    let named = |name| findings.iter().find(|finding| finding.name() == name).unwrap();
    assert_eq!(highlight(named("unused-variable")), Some(Highlight::Unused));
    assert_eq!(highlight(named("deprecated-declarations")), Some(Highlight::Deprecated));
    assert_eq!(highlight(named("cpp")), None);
    let related = Vec::from_iter(related_places(named("cpp")).map(|(place, message)| (place.line, message)));
    assert_eq!(related, [(1, "included from here")]);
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
    let mut editor = Editor::new();
    let mut hovers = 0;
    for case in 0..500 {
        let mut random = Random(case);
        let sample = fs::read(random.pick(&samples)).unwrap();
        let [checked, edited] = [(); 2].map(|()| String::from_utf8_lossy(&mutate(&sample, &mut random)).into_owned());
        let findings = editor.check(&checked);
        assert!(findings.iter().all(|finding| finding.name() != "internal-error"), "case {case}:\n{checked}");
        for text in [checked, edited] {
            let document = editor.document(&text);
            assert!(editor.fix_titles(&text).iter().all(|title| title.starts_with(char::is_uppercase)), "case {case}");
            for _ in 0..20 {
                let offset = random.below(text.len() + 1);
                let declared_at = definition(&editor.results, &document, offset);
                match hover(&editor.results, &document, offset) {
                    Some(hover) => {
                        assert!(hover.range.start <= offset && offset <= hover.range.end, "case {case} at {offset}");
                        hovers += 1;
                    }
                    None => assert!(declared_at.is_none(), "case {case} at {offset}"),
                }
            }
        }
    }
    assert!(hovers > 500, "only {hovers} queries met a name");
}
