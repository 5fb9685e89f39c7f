//! `--baseline` and `--write-baseline`.

use crate::sandbox::Sandbox;

const FIRST: &str = "int first(int n, unsigned m)\n{\n    n += n < m;\n    return n;\n}\n";
const SECOND: &str = "int second(int n, unsigned m)\n{\n    n += n < m;\n    return n;\n}\n";
const RECORDED: &str = "# ctyck baseline, version 1\n\
    src/a.c\tfirst\tsign-compare\tn+=n<m;\n\
    src/a.c\tsecond\tsign-compare\tn+=n<m;\n\
    src/b.c\t-\tunused-variable\tstatic int old;\n";
const CHECK: &str = "-Wall -Wextra -Werror -Wfatal-errors --baseline old.txt .";

fn project() -> Sandbox {
    Sandbox::with(&[("src/a.c", &format!("{FIRST}{SECOND}")), ("src/b.c", "static int old;\n"), ("old.txt", RECORDED)])
}

#[test]
fn it_is_written_sorted_and_without_errors() {
    let sandbox = project();
    sandbox.write("src/c.c", "int *p = 1;\nint n = gone;\n");
    let run = sandbox.ctyck("-Wall -Wextra -Werror -Wfatal-errors --write-baseline new.txt .");
    assert!(run.stderr.starts_with("ctyck: recorded 3 warnings in new.txt\n"), "{}", run.stderr);
    assert_eq!((run.status, run.places()), (1, vec!["src/c.c:1".to_owned(), "src/c.c:2".to_owned()]));
    assert_eq!(String::from_utf8(sandbox.read("new.txt")).unwrap(), RECORDED);
}

#[test]
fn it_survives_edits_around_its_warnings() {
    let sandbox = project();
    let spaced = FIRST.replace("    n += n < m;", "\tn++;\n\tn  +=  n<m; /* why */").replace('\n', "\r\n");
    for text in
        [format!("{FIRST}{SECOND}"), format!("\n\n{SECOND}\n{spaced}"), FIRST.replace("first", "renamed") + SECOND]
    {
        sandbox.write("src/a.c", &text);
        let run = sandbox.ctyck(CHECK);
        assert_eq!((run.status, &*run.stderr), (0, ""), "{text}");
    }
    sandbox.write("old.txt", format!("\u{feff}{}", RECORDED.replace('\n', "\r\n")));
    assert_eq!(sandbox.ctyck(CHECK).stderr, "");
}

#[test]
fn a_copy_of_an_old_warning_is_new() {
    let sandbox = project();
    let doubled = FIRST.replace("    return", "    n += n < m;\n    return");
    sandbox.write("src/a.c", format!("{doubled}{SECOND}"));
    assert_eq!(sandbox.ctyck(CHECK).places(), ["src/a.c:4"]);
    sandbox.write("src/a.c", format!("{doubled}{}", SECOND.replace("n < m", "m")));
    assert_eq!(sandbox.ctyck(CHECK).places(), ["src/a.c:4"]);
    sandbox.write("src/a.c", format!("{FIRST}{SECOND}{}", FIRST.replace("first", "third")));
    assert_eq!(sandbox.ctyck(CHECK).places(), ["src/a.c:13"]);
}

#[test]
fn only_warnings_that_the_run_would_find_count_as_gone() {
    let sandbox = project();
    sandbox.write("src/a.c", "");
    let gone = "ctyck: note: 2 recorded warnings are gone: --write-baseline old.txt brings the baseline up to date\n";
    assert_eq!(sandbox.ctyck(CHECK).stderr, gone);
    assert_eq!(sandbox.ctyck("-Wall -Wextra --baseline old.txt src/b.c").stderr, "");
    assert_eq!(sandbox.ctyck("-Wall --baseline old.txt .").stderr, "");
    sandbox.write("src/a.c", FIRST);
    assert!(sandbox.ctyck(CHECK).stderr.starts_with("ctyck: note: 1 recorded warning is gone"));
}

#[test]
fn writing_loses_nothing() {
    let sandbox = project();
    sandbox.write("src/b.c", "");
    sandbox.ctyck("-Wall -Wextra --write-baseline old.txt src/b.c").success();
    let without_b = RECORDED.split_once("src/b.c").unwrap().0;
    assert_eq!(sandbox.read("old.txt"), without_b.as_bytes());

    let run = sandbox.ctyck("--write-baseline old.txt src/a.c gone.c");
    assert!(run.stderr.ends_with("note: the baseline is not written, since some files could not be checked\n"));
    assert_eq!(sandbox.read("old.txt"), without_b.as_bytes());

    let run = sandbox.ctyck("--write-baseline src/a.c src/b.c");
    assert_eq!(
        run.stderr,
        "src/a.c:1:1: error: this is not a baseline, which starts with '# ctyck baseline, version 1'\n"
    );
    assert_eq!(sandbox.read("src/a.c"), format!("{FIRST}{SECOND}").as_bytes());
}

#[test]
fn a_fault_in_it_is_located() {
    let sandbox = project();
    for (text, message) in [
        (RECORDED.replace("version 1", "version 2"), "1:1: error: this ctyck reads only version 1 of the baseline"),
        (format!("{RECORDED}<<<<<<< ours\n"), "5:1: error: a merge conflict starts here: keep the lines of both sides"),
        (
            format!("{RECORDED}a b\n"),
            "5:1: error: expected a file, a function, a warning's name and its code, with tabs between them",
        ),
    ] {
        sandbox.write("old.txt", text);
        let run = sandbox.ctyck(CHECK);
        assert_eq!((run.status, run.stderr), (2, format!("old.txt:{message}\n")));
    }
}

#[test]
#[cfg(unix)]
fn a_function_is_found_past_conditionals_and_attributes() {
    let text = "struct s { int (*f)(int); };\n#ifdef OLD\nint one(long unused) {\n#else\nint one(int other) {\n#endif\n\
        return '}'; /* } */\n}\n__attribute__((cold)) int two(int unused) { return 0; }\n";
    let sandbox = Sandbox::with(&[("my\t#1.c", text)]);
    sandbox.ctyck("-Wunused-parameter --write-baseline new.txt .").success();
    let written = String::from_utf8(sandbox.read("new.txt")).unwrap();
    let starts = Vec::from_iter(written.lines().skip(1).map(|line| line.split_once("\tunused-parameter").unwrap().0));
    assert_eq!(starts, ["my%09%231.c\tone", "my%09%231.c\ttwo"]);
    assert_eq!(sandbox.ctyck("-Wunused-parameter --baseline new.txt .").stderr, "");
}

#[test]
fn a_function_is_found_in_a_linkage_block_and_in_the_old_style() {
    let text = "#ifdef __cplusplus\nextern \"C\" {\n#endif\nint one(int unused) { return 0; }\n\
        #ifdef __cplusplus\n}\n#endif\nint two(n, unused) int n; int (*unused)(); { return n; }\n\
        int three(int unused) { return 0; }\n";
    let sandbox = Sandbox::with(&[("a.c", text)]);
    sandbox.ctyck("-std=c17 -Wunused-parameter --write-baseline new.txt a.c").success();
    let written = String::from_utf8(sandbox.read("new.txt")).unwrap();
    let functions = Vec::from_iter(written.lines().skip(1).map(|line| line.split('\t').nth(1).unwrap()));
    assert_eq!(functions, ["one", "three", "two"]);
}
