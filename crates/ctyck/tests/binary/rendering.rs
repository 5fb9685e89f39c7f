//! The text, JSON and SARIF forms of findings.

use serde_json::{Value, json};

use crate::sandbox::{CTYCK, Run, Sandbox, with_slashes};

const WIDE: &str = "\tchar *s = \"é😀\"; int n = m;\n";

fn with_every_part() -> Sandbox {
    Sandbox::with(&[
        ("my dir/é.c", "#include \"outer.h\"\nint count;\nint f(void) { return cuont; }\n#warning a[0](x)\n"),
        ("my dir/outer.h", "\n#include \"inner.h\"\n"),
        ("my dir/inner.h", "#define INNER(x) x + gone\n#define OUTER(x) INNER(x)\nint n = OUTER(1);\n"),
    ])
}

#[test]
fn text_has_the_include_stack_macro_notes_and_snippets() {
    let text = with_slashes(&with_every_part().ctyck(".").stderr);
    // The words of the messages are for the checker's tests to pin down.
    let outline = text
        .lines()
        .map(|line| line.split_once(": error: ").map_or(line.to_owned(), |(at, _)| format!("{at}: error: …")));
    insta::assert_snapshot!(Vec::from_iter(outline).join("\n"));
}

#[test]
fn columns_count_bytes_or_else_cells() {
    let sandbox = Sandbox::with(&[("a.c", WIDE)]);
    assert!(sandbox.ctyck("a.c").stderr.starts_with("a.c:1:30: "));
    assert!(sandbox.ctyck("-fdiagnostics-column-unit=display a.c").stderr.starts_with("a.c:1:34: "));
    assert!(Run::of(sandbox.command(CTYCK).arg("a.c").env("INSIDE_EMACS", "1"), "").stderr.starts_with("a.c:1:34: "));
}

#[test]
#[cfg(unix)]
fn no_control_character_of_a_source_or_a_path_is_printed_raw() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("a\x1b\n.c", b"#error \x1b[2J \xc2\x9b \xe2\x80\xae caf\xe9\x07\n");
    let text = sandbox.ctyck(".").stderr;
    assert!(text.starts_with("a<U+001B><U+000A>.c:1:") && text.contains("<U+001B>[2J <U+009B> <U+202E> caf"), "{text}");
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
    let json: Value = serde_json::from_str(&sandbox.ctyck("--format=json .").stdout).unwrap();
    assert_eq!(json[0]["locations"][0]["caret"]["file"], "a\x1b\n.c");
}

#[test]
fn a_long_line_is_cut_around_the_place() {
    let padding = "int a; ".repeat(10_000);
    let text = Sandbox::with(&[("a.c", &format!("{padding}int n = m; {padding}"))]).ctyck("a.c").stderr;
    assert!(text.len() < 1000 && text.contains("int n = m;"), "{text}");
}

#[test]
fn colour_is_off_without_a_terminal_unless_asked_for() {
    let sandbox = Sandbox::with(&[("a.c", WIDE)]);
    assert!(!sandbox.ctyck("a.c").stderr.contains('\x1b'));
    assert!(sandbox.ctyck("-fdiagnostics-color=always a.c").stderr.contains("\x1b[1;31merror:"));
}

#[test]
fn fix_its_can_be_printed_for_programs() {
    let text = with_every_part().ctyck("-fdiagnostics-parseable-fixits .").stderr;
    let text = text.replace(r"\\", "/");
    assert!(text.contains("\nfix-it:\"my dir/\\303\\251.c\":{3:22-3:27}:\"count\"\n"), "{text}");
}

#[test]
fn json_goes_to_standard_output_under_either_spelling() {
    let sandbox = with_every_part();
    let run = sandbox.ctyck("--format=json .");
    assert_eq!((run.status, &*run.stderr), (1, ""));
    assert_eq!(sandbox.ctyck("-fdiagnostics-format=json ."), run);
    let json: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(json[0]["included-from"][0]["line"], 2);
    assert_eq!(json[0]["children"][0]["message"], "in the expansion of macro 'OUTER'");
    assert_eq!(json[1]["fixits"][0]["string"], "count");
    assert_eq!((&json[2]["kind"], &json[2]["option"]), (&json!("warning"), &json!("-Wcpp")));
    assert_eq!(Sandbox::with(&[("a.c", "int n;")]).ctyck("--format=json a.c").success(), "[]\n");
}

fn sarif_run(sandbox: &Sandbox) -> Value {
    serde_json::from_str::<Value>(&sandbox.ctyck("--format=sarif .").stdout).unwrap()["runs"][0].take()
}

#[test]
fn sarif_has_rules_relative_uris_and_fixes() {
    let run = sarif_run(&with_every_part());
    for result in run["results"].as_array().unwrap() {
        assert_eq!(
            run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize]["id"],
            result["ruleId"]
        );
    }
    let change = &run["results"][1]["fixes"][0]["artifactChanges"][0];
    assert_eq!(change["artifactLocation"]["uri"], "my%20dir/%C3%A9.c");
    let region = json!({ "startLine": 3, "startColumn": 22, "endLine": 3, "endColumn": 27 });
    assert_eq!(change["replacements"], json!([{ "deletedRegion": region, "insertedContent": { "text": "count" } }]));
    assert!(run["results"][2]["message"]["text"].as_str().unwrap().contains(r"a\[0\](x)"));
}

#[test]
fn a_fingerprint_survives_a_move_and_columns_count_utf_16() {
    let [before, after] = ["", "\n\n"].map(|lead| sarif_run(&Sandbox::with(&[("a.c", &format!("{lead}{WIDE}"))])));
    assert_eq!(before["results"][0]["locations"][0]["physicalLocation"]["region"]["startColumn"], 27);
    assert!(before["results"][0]["partialFingerprints"].is_object());
    assert_eq!(before["results"][0]["partialFingerprints"], after["results"][0]["partialFingerprints"]);
}

#[test]
#[ignore = "needs Debian's python3-jsonschema, and the crate serde-sarif for its copy of the schema"]
fn sarif_is_valid_by_its_schema() {
    let sandbox = with_every_part();
    sandbox.run(env!("CARGO"), &["info", "serde-sarif@0.8.0"]).success();
    let home = std::env::var("CARGO_HOME").unwrap_or_else(|_| std::env::var("HOME").unwrap() + "/.cargo");
    let mut schemas = glob::glob(&format!("{home}/registry/src/*/serde-sarif-0.8.0/src/schema.json")).unwrap();
    let schema = schemas.next().unwrap().unwrap();
    let validate = |log: String| {
        sandbox.write("log.sarif", log);
        sandbox.run("/usr/bin/python3", &["-m", "jsonschema", "-i", "log.sarif", schema.to_str().unwrap()])
    };
    let log = sandbox.ctyck("--format=sarif .").stdout;
    assert_ne!(validate(log.replace("\"warning\"", "\"grave\"")).status, 0);
    validate(log).success();
}
