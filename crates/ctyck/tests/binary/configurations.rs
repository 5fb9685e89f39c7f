//! `--configuration` and `--all-configurations`.

use crate::sandbox::Sandbox;

const SETTINGS: &str = "flags = ['-Wall']\n[configuration.release]\nflags = ['-DNDEBUG']\n\
    [configuration.debug]\nflags = ['-DDEBUG']\n[configuration.board]\ntarget = 'arm-none-eabi'\nflags = ['-DDEBUG']\n";

fn findings(files: &[(&str, &str)], arguments: &str) -> Vec<String> {
    let sandbox = Sandbox::with(files);
    sandbox.write("ctyck.toml", SETTINGS);
    let run = sandbox.ctyck(arguments);
    assert_eq!(run, sandbox.ctyck(&format!("{arguments} --isolated")));
    run.findings().into_iter().map(str::to_owned).collect()
}

#[test]
fn a_finding_names_its_configurations_unless_it_holds_in_all() {
    let text = "int a = everywhere;\n#ifdef DEBUG\nint b = rotten;\n#endif\nlong long c = (__INTPTR_TYPE__)1 << 40;\n";
    let [all, two, one] = &findings(&[("a.c", text)], "--all-configurations")[..] else { panic!() };
    assert!(!all.contains("configuration"), "{all}");
    assert!(two.starts_with("a.c:3:") && two.ends_with(" (in configurations debug, board)"), "{two}");
    assert!(one.ends_with(" (in configuration board) [-Wshift-count-overflow]"), "{one}");
    assert_eq!(findings(&[("a.c", text)], "--configuration debug").len(), 2);
}

#[test]
fn a_macro_is_seen_to_matter_however_it_is_read() {
    for (header, source) in [
        ("#ifdef DEBUG\ntypedef int only;\n#endif\n", "only n;"),
        ("#define JOIN(a, b) a ## b\n", "int n = JOIN(DE, BUG);"),
        ("enum { level = DEBUG };\n", ""),
    ] {
        let source = format!("#include \"h.h\"\n{source}\n");
        let found = findings(&[("h.h", header), ("a.c", &source), ("b.c", &source)], "-j1 --all-configurations");
        assert!(
            !found.is_empty() && found.iter().all(|line| line.ends_with("(in configuration release)")),
            "{found:?}"
        );
    }
}

#[test]
fn a_flag_that_redefines_the_build_s_macro_warns_though_no_file_reads_it() {
    let sandbox = Sandbox::with(&[("a.c", "int n;\n"), ("ctyck.toml", SETTINGS)]);
    sandbox.write_database(&["cc -DDEBUG=2 a.c"]);
    let run = sandbox.ctyck("-p . --all-configurations");
    let [only] = run.findings()[..] else { panic!("{run:?}") };
    assert!(only.contains("(in configurations debug, board)"), "{only}");
}

#[test]
fn files_are_compared_within_one_configuration() {
    let header = "#ifdef DEBUG\ntypedef long id;\n#else\ntypedef int id;\n#endif\n";
    let files = [
        ("h.h", header),
        ("a.c", "#include \"h.h\"\nid n, m;\n"),
        ("b.c", "#include \"h.h\"\nextern id n;\nextern int m;\nvoid *p = &n, *q = &m;\n"),
    ];
    let [only] = &findings(&files, "--all-configurations")[..] else { panic!() };
    assert!(only.contains("'m'") && only.contains("(in configurations debug, board)"), "{only}");
}

#[test]
fn a_thing_is_unused_only_if_no_configuration_uses_it() {
    let text =
        "static int for_debug;\nstatic int never;\n#ifdef DEBUG\nint *p = &for_debug;\nstatic int only_here;\n#endif\n";
    let [never, only_here] = &findings(&[("a.c", text)], "--all-configurations")[..] else { panic!() };
    assert!(never.starts_with("a.c:2:") && only_here.starts_with("a.c:5:"));
}

#[test]
fn a_wrong_name_or_none_is_a_usage_error() {
    let sandbox = Sandbox::with(&[("a.c", ""), ("ctyck.toml", SETTINGS)]);
    let message = "ctyck: error: no configuration is named 'fast': ctyck.toml has release, debug, board\n";
    assert_eq!(sandbox.ctyck("--configuration fast").stderr, message);
    let message = "ctyck: error: --all-configurations needs a ctyck.toml with a [configuration.NAME], and no -E\n";
    assert_eq!(sandbox.ctyck("--no-config --all-configurations a.c").stderr, message);
    sandbox.write("ctyck.toml", "[configuration.x]\ntarget = 'pdp11-unix'\n");
    assert!(sandbox.ctyck("").stderr.starts_with("ctyck.toml:2:10: error: unknown target"));
}

#[test]
#[cfg(unix)]
fn a_compiler_is_queried_once_for_all_configurations() {
    let script = "#!/bin/sh\necho asked >> log\n";
    let sandbox = Sandbox::with(&[("a.c", "int n;\n"), ("ctyck.toml", SETTINGS), ("wrapper", script)]);
    sandbox.make_executable("wrapper");
    sandbox.write_database(&["./wrapper a.c"]);
    sandbox.ctyck("-p . --all-configurations --query-driver=/**/wrapper");
    assert_eq!(sandbox.read("log"), b"asked\n");
}

#[test]
#[cfg(unix)]
fn a_pipe_is_checked_in_every_configuration() {
    use crate::sandbox::{CTYCK, Run};

    let sandbox = Sandbox::with(&[("ctyck.toml", SETTINGS)]);
    let arguments = ["--config", "ctyck.toml", "--all-configurations", "/dev/stdin"];
    let run = Run::of(sandbox.command(CTYCK).args(arguments), "int n = everywhere;\n");
    let [only] = run.findings()[..] else { panic!("{run:?}") };
    assert!(only.contains("'everywhere'") && !only.contains("configuration"), "{only}");
}

#[test]
fn a_change_may_reach_units_only_in_a_configuration() {
    let source = |rest: &str| format!("#ifdef DEBUG\n#include \"h.h\"\n#endif\n{rest}\n");
    let defining = source("char text[8];");
    let using = source("extern char *text; struct last { int n; }; char first(void) { return text[0]; }");
    let sandbox = Sandbox::with(&[("h.h", ""), ("a.c", &defining), ("b.c", &using), ("ctyck.toml", SETTINGS)]);
    let run = sandbox.ctyck("--affected h.h --all-configurations --emit=layout");
    assert!(run.stdout.contains("b.c:4: struct last"), "{run:?}");
    assert!(run.stderr.contains("(in configurations debug, board) [-Wextern-mismatch]"), "{run:?}");
}
