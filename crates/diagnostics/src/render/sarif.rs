//! SARIF 2.1.0, with what GitHub's code scanning needs.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::path::Path;

use ctyck_host::{paths, uri};
use serde_json::{Value, json};

use crate::{ColumnUnit, Edit, Enabled, Finding, Place, Remark, Rule};

const ROOT: &str = "%SRCROOT%";

/// Code scanning works out `primaryLocationLineHash` in its own way, and objects to another value under that key.
const FINGERPRINT_KEY: &str = "ctyckLineHash/v1";

/// What a run has to say of itself, beside its findings.
#[derive(Clone, Copy, Default)]
pub struct RunStatus<'a> {
    /// Why it did not check all that it was asked to.
    pub failures: &'a [String],
    pub notices: &'a [String],
}

/// Relative paths in the findings start from `root`, which is absolute.
pub fn write_sarif(out: &mut dyn Write, findings: &[Finding], status: RunStatus, root: &Path) -> io::Result<()> {
    let rules = BTreeMap::from_iter(findings.iter().map(|finding| (finding.name(), finding.rule)));
    let mut seen = HashMap::<u64, u32>::new();
    let mut results = Vec::new();
    for finding in findings {
        let hash = fingerprint(finding);
        let occurrence = seen.entry(hash).or_default();
        *occurrence += 1;
        let rule_index = rules.range(..finding.name()).count();
        results.push(result(finding, rule_index, format!("{hash:016x}:{occurrence}")));
    }
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "ctyck",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": Value::from_iter(rules.values().copied().map(descriptor)),
            } },
            "invocations": [invocation(status)],
            "originalUriBaseIds": { ROOT: { "uri": uri::of_path(&root.join("")) } },
            "columnKind": "utf16CodeUnits",
            "results": results,
        }],
    });
    writeln!(out, "{log:#}")
}

fn result(finding: &Finding, rule_index: usize, line_hash: String) -> Value {
    let related = |(id, note): (usize, &Remark)| {
        json!({
            "id": id,
            "physicalLocation": location(&note.place),
            "message": text(&note.message),
        })
    };
    let mut result = json!({
        "ruleId": finding.name(),
        "ruleIndex": rule_index,
        "level": finding.severity.as_str(),
        "message": text(&finding.message),
        "locations": [{ "physicalLocation": location(&finding.place) }],
        "relatedLocations": Value::from_iter(finding.notes.iter().enumerate().map(related)),
        "partialFingerprints": { FINGERPRINT_KEY: line_hash },
    });
    if finding.rule.needs_analyzer() {
        result["codeFlows"] = json!([code_flow(finding)]);
    }
    if !finding.any_edits().is_empty() {
        result["fixes"] = json!([fix(finding)]);
    }
    result
}

fn descriptor(rule: &Rule) -> Value {
    let explanation = rule.explanation.trim();
    let help = format!("{explanation}\n\n```c\n{}\n```\n\nFixed:\n\n```c\n{}\n```", rule.example, rule.fixed);
    json!({
        "id": rule.name,
        "shortDescription": { "text": rule.summary() },
        "fullDescription": { "text": explanation },
        "help": { "text": explanation, "markdown": help },
        "defaultConfiguration": { "level": if rule.enabled == Enabled::Always { "error" } else { "warning" } },
    })
}

fn invocation(status: RunStatus) -> Value {
    let notifications = |messages: &[String], level| {
        Value::from_iter(messages.iter().map(|message| json!({ "level": level, "message": text(message) })))
    };
    json!({
        "executionSuccessful": status.failures.is_empty(),
        "toolExecutionNotifications": notifications(status.failures, "error"),
        "toolConfigurationNotifications": notifications(status.notices, "note"),
    })
}

/// A single brace would start a placeholder (SARIF 3.11.5). `[text](target)` would be a link (3.11.6), as in
/// `int a[2](3)`.
fn text(message: &str) -> Value {
    let mut text = message.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = text.replace('[', "\\[").replace(']', "\\]");
    }
    json!({ "text": text })
}

fn artifact(place: &Place) -> Value {
    match uri::of_path(&place.path) {
        uri if place.path.is_absolute() => json!({ "uri": uri }),
        uri => json!({ "uri": uri, "uriBaseId": ROOT }),
    }
}

fn region(place: &Place) -> Value {
    let end = place.end();
    json!({
        "startLine": place.line.max(1),
        "startColumn": place.column_in(ColumnUnit::Utf16),
        "endLine": end.line.max(1),
        "endColumn": end.column_in(ColumnUnit::Utf16),
    })
}

fn location(place: &Place) -> Value {
    json!({ "artifactLocation": artifact(place), "region": region(place) })
}

/// The notes are the steps that lead to the fault, which comes last (SARIF 3.36).
fn code_flow(finding: &Finding) -> Value {
    let step =
        |place, message| json!({ "location": { "physicalLocation": location(place), "message": text(message) } });
    let notes = finding.notes.iter().map(|note| step(&note.place, &note.message));
    let locations = notes.chain([step(&finding.place, &finding.message)]);
    json!({ "threadFlows": [{ "locations": Value::from_iter(locations) }] })
}

fn replacement(edit: &Edit) -> Value {
    json!({ "deletedRegion": region(&edit.place), "insertedContent": { "text": edit.replacement } })
}

fn fix(finding: &Finding) -> Value {
    let changes = finding.any_edits().chunk_by(|a, b| a.place.path == b.place.path).map(|edits| {
        let replacements = edits.iter().map(replacement);
        json!({ "artifactLocation": artifact(&edits[0].place), "replacements": Value::from_iter(replacements) })
    });
    json!({ "artifactChanges": Value::from_iter(changes), "properties": { "certain": !finding.edits.is_empty() } })
}

/// Stays the same when the line moves or is indented anew. FNV-1a, because it must also stay across releases.
fn fingerprint(finding: &Finding) -> u64 {
    const MAX_BYTES: usize = 1024;
    let line = finding.place.line_text().iter().filter(|byte| !byte.is_ascii_whitespace()).take(MAX_BYTES);
    let path = paths::with_slashes(&finding.place.path);
    let bytes = finding.name().as_bytes().iter().chain(&*path).chain(line);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
