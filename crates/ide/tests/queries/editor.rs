//! An editor on a folder of its own, with `-Wall`. In a text, `@` marks the cursor.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctyck_diagnostics::Finding;
use ctyck_ide::{Change, Document, Prober, Projects, Results, Span, View};
use ctyck_project::{Argument, Request};
use tempfile::TempDir;

pub struct Editor {
    folder: Arc<TempDir>,
    pub projects: Projects,
    pub results: Arc<Results>,
    pub prober: Prober,
    open: BTreeMap<PathBuf, Document>,
    /// The last that was typed into.
    pub document: Document,
    pub cursor: usize,
}

impl Editor {
    /// Each `.c` file has an entry in the database. The file with the cursor is open, and all are checked.
    pub fn with(files: &[(&str, &str)]) -> Editor {
        let mut editor = Editor::without_database(files);
        let sources = files.iter().filter(|(name, _)| name.ends_with(".c"));
        let entries =
            sources.map(|(name, _)| format!(r#"{{"directory": ".", "file": "{name}", "command": "cc {name}"}}"#));
        fs::write(editor.root().join("compile_commands.json"), format!("[{}]", Vec::from_iter(entries).join(",")))
            .unwrap();
        editor.projects.apply([Change::Disk]);
        editor.check();
        editor
    }

    pub fn without_database(files: &[(&str, &str)]) -> Editor {
        let mut editor = Editor::on(Arc::new(TempDir::new().unwrap()));
        for (name, text) in files {
            let path = editor.root().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text.replace('@', "")).unwrap();
        }
        for (name, text) in files.iter().filter(|(_, text)| text.contains('@')) {
            editor.type_in(name, text);
        }
        editor
    }

    /// `a.c`, alone and checked.
    pub fn of(text: &str) -> Editor {
        let mut editor = Editor::without_database(&[]);
        editor.type_in("a.c", text);
        editor.check();
        editor
    }

    fn on(folder: Arc<TempDir>) -> Editor {
        let request = Request { arguments: vec![Argument::Switch("-Wall".to_owned())], ..Request::default() };
        let results = Arc::<Results>::default();
        let projects = Projects::new(request, vec![ctyck_host::paths::canonical(folder.path())], results.clone());
        let document = Document::new(folder.path(), String::new());
        Editor { folder, projects, results, prober: Prober::default(), open: BTreeMap::new(), document, cursor: 0 }
    }

    /// Another server, on the same files and buffers.
    pub fn restarted(&self) -> Editor {
        let mut fresh = Editor { open: self.open.clone(), ..Editor::on(self.folder.clone()) };
        fresh.projects.apply(self.open.values().cloned().map(Change::Edited));
        fresh.check();
        fresh
    }

    pub fn root(&self) -> PathBuf {
        ctyck_host::paths::canonical(self.folder.path())
    }

    /// Opens or changes a document, and checks nothing.
    pub fn type_in(&mut self, name: &str, text: &str) {
        self.cursor = text.find('@').unwrap_or(0);
        self.document = Document::new(&self.root().join(name), text.replace('@', ""));
        self.open.insert(self.document.path.clone(), self.document.clone());
        self.projects.apply([Change::Edited(self.document.clone())]);
    }

    pub fn open_documents(&self) -> Vec<Document> {
        self.open.values().cloned().collect()
    }

    /// Does all that the server does when the user pauses, and gives the findings of all files.
    pub fn check(&mut self) -> Vec<Finding> {
        loop {
            self.projects.check_open_documents();
            while self.projects.check_due_units(&|| std::ops::ControlFlow::Continue(())) {}
            if !self.projects.follow_includers() {
                break;
            }
        }
        self.projects.check_branches(&|| false);
        self.projects.share_index();
        self.projects.findings_to_show().into_values().flatten().collect()
    }

    pub fn view(&self) -> View {
        View::new(&self.results, self.open_documents())
    }

    /// What a query finds at the cursor, as `a.c:line:column`, both from 1.
    pub fn find(&self, query: impl Fn(&View, &Document, usize) -> Vec<Span>) -> String {
        places(&query(&self.view(), &self.document, self.cursor))
    }

    pub fn references(&self) -> String {
        self.find(|view, document, offset| ctyck_ide::references(view, document, offset, true))
    }
}

pub fn places(spans: &[Span]) -> String {
    let place = |span: &Span| {
        let line = span.text.line_of(span.range.start as u32);
        let column = span.range.start - span.text.line_start(line) + 1;
        format!("{}:{line}:{column}", file_name(&span.path))
    };
    Vec::from_iter(spans.iter().map(place)).join(" ")
}

pub fn file_name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}
