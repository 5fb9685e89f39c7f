//! Each rule's example draws it, its fix does not, and the manual's list is the catalog.

use ctyck_diagnostics::{Enabled, Rule, catalog};
use serde_json::Value;

use crate::sandbox::Sandbox;

fn flags_of(code: &str) -> Option<&str> {
    let first_line = code.lines().next()?;
    first_line.strip_prefix("// flags:").or_else(|| first_line.strip_prefix("/* flags:")?.strip_suffix("*/"))
}

/// The severity and rule of each finding. A line `// NAME.c` starts another file.
fn findings(rule: &Rule, code: &str) -> Vec<(String, String)> {
    let flags = flags_of(code).or(flags_of(rule.example)).unwrap_or_default();
    let option = if rule.enabled == Enabled::Always { String::new() } else { format!("-W{}", rule.name) };
    let mut files = vec![("example.c", String::new())];
    for line in code.lines().filter(|line| !line.starts_with("// flags:")) {
        match line.strip_prefix("// ").filter(|name| name.ends_with(".c") && !name.contains(' ')) {
            Some(name) => files.push((name, String::new())),
            None => files.last_mut().unwrap().1 += &format!("{line}\n"),
        }
    }
    let sandbox = Sandbox::with(&[]);
    files.iter().filter(|(_, text)| !text.is_empty()).for_each(|(name, text)| sandbox.write(name, text));
    let run = sandbox.ctyck(&format!("--format=json -std=gnu17 {option} {flags} ."));
    let findings: Vec<Value> = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{}: {run:?}", rule.name));
    let field = |finding: &Value, name: &str| finding[name].as_str().unwrap().to_owned();
    findings.iter().map(|finding| (field(finding, "kind"), field(finding, "rule"))).collect()
}

#[test]
fn each_example_draws_its_rule_and_each_fix_is_clean() {
    let mut faults = Vec::new();
    for rule in catalog::all() {
        let (before, after) = (findings(rule, rule.example), findings(rule, rule.fixed));
        // As in gcc, this option changes a type, and another rule reports what follows from that.
        let drawn = if rule.name == "write-strings" { "discarded-qualifiers" } else { rule.name };
        if !before.iter().any(|(_, name)| name == drawn) {
            faults.push(format!("{}: the example draws {before:?}", rule.name));
        }
        if after.iter().any(|(severity, name)| name == drawn || severity == "error") {
            faults.push(format!("{}: the fix draws {after:?}", rule.name));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn names_and_ids_are_unique_and_each_group_exists() {
    for rule in catalog::all() {
        assert_eq!(
            catalog::all().filter(|other| other.name == rule.name || other.id == rule.id).count(),
            1,
            "{}",
            rule.name
        );
        let Enabled::By(conditions) = rule.enabled else { continue };
        for option in conditions.iter().flat_map(|condition| condition.split('&')) {
            let name = option.split('=').next().unwrap();
            let is_group = ["all", "extra", "unused", "implicit", "analyzer", "sparse-all", "project"].contains(&name);
            assert!(is_group || catalog::find(name).is_some(), "{} is turned on by unknown {name}", rule.name);
        }
    }
}

#[test]
fn a_name_is_explained_however_it_is_written() {
    let sandbox = Sandbox::with(&[]);
    let plain = sandbox.ctyck("--explain unused-value").success();
    assert!(plain.starts_with("unused-value: on with -Wunused-value, or -Wunused\n") && plain.contains("*p += 1;"));
    for written in ["-Wunused-value", "[-Werror=unused-value]"] {
        assert_eq!(sandbox.ctyck(&format!("--explain {written}")).success(), plain);
    }
    let misspelled = sandbox.ctyck("--explain unused-valeu");
    assert!(misspelled.status == 2 && misspelled.stderr.contains("did you mean 'unused-value'?"));
}

#[test]
fn the_manual_lists_the_catalog() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/diagnostics.md")).unwrap();
    let is_current = page == Sandbox::with(&[]).ctyck("--explain all").success();
    assert!(is_current, "run `cargo run -q -- --explain all > docs/diagnostics.md`");
}

#[test]
fn an_explanation_starts_with_what_turns_its_rule_on() {
    let sandbox = Sandbox::with(&[]);
    for (name, first_line) in [
        ("undeclared", "undeclared: always on"),
        ("overflow", "overflow: on unless -Wno-overflow is given"),
        ("unused-parameter", "unused-parameter: on with -Wunused-parameter, or -Wunused with -Wextra"),
    ] {
        assert_eq!(sandbox.ctyck(&format!("--explain {name}")).success().lines().next(), Some(first_line));
    }
}
