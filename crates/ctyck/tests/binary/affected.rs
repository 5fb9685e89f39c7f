//! `--affected`.

use crate::sandbox::Sandbox;

/// Each source has one error, on its second line.
fn project() -> Sandbox {
    let source = |first_line| format!("{first_line}\nint n = gone;\n");
    Sandbox::with(&[
        ("src/direct.c", &source("#include \"../inc/inner.h\"")),
        ("src/indirect.c", &source("#include <outer.h>")),
        ("src/neither.c", &source("")),
        ("src/unity.c", &source("#include \"part.c\"")),
        ("src/part.c", ""),
        ("inc/outer.h", "#define INNER \"inner.h\"\n#include INNER\n"),
        ("inc/inner.h", ""),
        ("inc/lone.h", &source("")),
        ("README", "not C"),
    ])
}

fn files_checked(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let run = sandbox.ctyck(&format!("--affected {arguments}"));
    run.places().iter().map(|place| place.split(':').next().unwrap().to_owned()).collect()
}

#[test]
fn a_file_affects_itself_and_its_includers() {
    let sandbox = project();
    assert_eq!(files_checked(&sandbox, "-Iinc inc/inner.h"), ["src/direct.c", "src/indirect.c"]);
    sandbox.write_database(&["cc src/direct.c", "cc -Iinc src/indirect.c", "cc src/neither.c", "cc src/unity.c"]);
    for database in ["", "-p ."] {
        let checked = |files| files_checked(&sandbox, &format!("{database} {files}"));
        assert_eq!(checked("inc/inner.h"), ["src/direct.c", "src/indirect.c"]);
        assert_eq!(checked("inc/outer.h src/neither.c README"), ["src/indirect.c", "src/neither.c"]);
        assert_eq!(checked("src/part.c"), ["src/unity.c"]);
        assert_eq!(checked("inc/lone.h"), ["inc/lone.h"]);
        assert_eq!(checked("compile_commands.json").len(), 4);
    }
    std::fs::remove_file(sandbox.root().join("inc/outer.h")).unwrap();
    assert_eq!(files_checked(&sandbox, "inc/outer.h"), ["src/indirect.c"]);
}

#[test]
fn a_change_that_reaches_no_unit_passes_with_a_note() {
    let sandbox = project();
    let run = sandbox.ctyck("--affected README");
    assert_eq!((run.status, &*run.stderr), (0, "ctyck: note: no file is checked: no unit is affected\n"));
    assert_eq!(sandbox.ctyck("--affected").stderr, "ctyck: error: --affected needs the files that have changed\n");
}
