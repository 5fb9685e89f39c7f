//! What a workspace checks again after a change.
#![cfg(unix)]

use std::fs;
use std::sync::Arc;

use ctyck_host::metadata::CLOCK_TICK;
use ctyck_preprocess::Files;
use ctyck_project::{Request, RunOptions, Runner, Workspace};
use serde_json::{Value, json};

#[test]
fn a_change_makes_stale_only_the_units_that_it_reaches() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let write_database = |commands: [&str; 3]| {
        let entry = |command: &str| json!({ "directory": ".", "command": command, "file": command.rsplit(' ').next() });
        write("compile_commands.json", &Value::from_iter(commands.map(entry)).to_string());
    };
    write("a.c", "#include \"link.h\"\n");
    for name in ["b.c", "c.c", "h.h"] {
        write(name, "");
    }
    std::os::unix::fs::symlink("h.h", folder.path().join("link.h")).unwrap();
    write_database(["cc a.c", "cc b.c", "cc c.c"]);
    std::thread::sleep(CLOCK_TICK);

    let files = Arc::<Files>::default();
    let request = Request { database: Some(folder.path().to_owned()), ..Request::default() };
    let mut workspace = Workspace::new(request, files.clone());
    let mut runner = Runner::new(files, RunOptions::default());
    let mut check_stale = || {
        workspace.refresh();
        let stale = Vec::from_iter(workspace.stale_units());
        workspace.check_stale_units(&mut runner);
        stale
    };
    assert_eq!(check_stale(), [0, 1, 2]);
    assert_eq!(check_stale(), [0_usize; 0]);
    write("h.h", "int n;\n");
    assert_eq!(check_stale(), [0]);
    write_database(["cc a.c", "cc b.c", "cc -DNEW c.c"]);
    assert_eq!(check_stale(), [2]);
}

#[test]
fn the_analysis_is_done_again_only_where_a_change_reaches() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let entry = |file| json!({ "directory": ".", "command": format!("cc -fanalyzer {file}"), "file": file });
    write("compile_commands.json", &Value::from_iter(["a.c", "b.c"].map(entry)).to_string());
    write("a.c", "int count(void); int ratio(void) { return 9 / count(); } int apart(void) { return 0; }");
    write("b.c", "int count(void) { return 1; }");
    std::thread::sleep(CLOCK_TICK);

    let files = Arc::<Files>::default();
    let request = Request { database: Some(folder.path().to_owned()), ..Request::default() };
    let mut workspace = Workspace::new(request, files.clone());
    let mut runner = Runner::new(files, RunOptions::default());
    let mut analyze = || {
        workspace.refresh();
        workspace.check_stale_units(&mut runner);
        workspace.analyze(&mut runner, &|| true);
        workspace.analyze(&mut runner, &|| false);
        (workspace.analysis_statistics().analysed, workspace.findings().count())
    };
    assert_eq!(analyze(), (3, 0));
    write("b.c", "\nint count(void) { return 3 - 2; }");
    assert_eq!(analyze(), (1, 0));
    write("b.c", "int count(void) { return 0; }\n");
    assert_eq!(analyze(), (2, 1));
}

#[test]
fn the_analysis_has_the_code_of_the_functions_that_an_edit_has_skipped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().canonicalize().unwrap().join("a.c");
    let entry = json!([{ "directory": ".", "command": "cc -fanalyzer a.c", "file": "a.c" }]);
    fs::write(folder.path().join("compile_commands.json"), entry.to_string()).unwrap();
    fs::write(&path, "").unwrap();

    let files = Arc::<Files>::default();
    let request = Request { database: Some(folder.path().to_owned()), ..Request::default() };
    let mut workspace = Workspace::new(request, files.clone());
    let mut runner = Runner::new(files.clone(), RunOptions::default());
    let mut edit = |count: u32| {
        let text = format!("int count(void) {{\nreturn {count};\n}}\nint ratio(void) {{\nreturn 9 / count();\n}}\n");
        files.set_overlay(&path, Some(text.into()));
        workspace.touch(&path);
        workspace.check_stale_units(&mut runner);
        let has_skipped = workspace.units()[0].last_check().outcome.has_deferred_code;
        workspace.analyze(&mut runner, &|| false);
        (has_skipped, workspace.findings().count())
    };
    assert_eq!([1, 0, 2].map(&mut edit), [(false, 0), (true, 1), (true, 0)]);
}
