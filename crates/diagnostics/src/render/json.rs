//! The array that gcc's `-fdiagnostics-format=json` prints, with each rule's name and the include stack added.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::{ColumnUnit, Finding, Place};

pub fn write_json(out: &mut dyn Write, findings: &[Finding], unit: ColumnUnit) -> io::Result<()> {
    let point = |place: &Place| {
        json!({
            "file": place.path.to_string_lossy(),
            "line": place.line,
            "column": place.column_in(unit),
            "byte-column": place.column,
            "display-column": place.column_in(ColumnUnit::Display),
        })
    };
    let locations = |place: &Place| json!([{ "caret": point(place), "next": point(&place.end()) }]);
    out.write_all(b"[")?;
    for (index, finding) in findings.iter().enumerate() {
        let notes = (finding.notes.iter())
            .map(|note| json!({ "kind": "note", "message": note.message, "locations": locations(&note.place) }));
        let is_certain = !finding.edits.is_empty();
        let edits = finding.any_edits().iter().map(|edit| {
            json!({
                "start": point(&edit.place),
                "next": point(&edit.place.end()),
                "string": edit.replacement,
                "certain": is_certain,
            })
        });
        let mut value = json!({
            "kind": finding.severity.as_str(),
            "rule": finding.name(),
            "message": finding.message,
            "column-origin": 1,
            "locations": locations(&finding.place),
            "included-from": Value::from_iter(finding.included_from.iter().map(point)),
            "children": Value::from_iter(notes),
            "fixits": Value::from_iter(edits),
        });
        if let Some(option) = finding.option() {
            value["option"] = option.into();
        }
        write!(out, "{}\n{value}", if index == 0 { "" } else { "," })?;
    }
    out.write_all(if findings.is_empty() { b"]\n" } else { b"\n]\n" })
}
