//! The form of each answer, for clients that can do more or less, and when it comes.

use std::fs;

use ctyck_host::uri;
use serde_json::{Value, json};

use super::{Client, range};
use crate::sandbox::{CTYCK, Sandbox};

const HEADER: &str = "struct box { int width; };\n// Gives *w.\nint area(struct box *b, int scale);\n";
pub(super) const SOURCE: &str =
    "#include \"h.h\"\nint f(struct box *b) { /* é😀 */ return area(b, b->width); }\n#if 0\narea\n#endif\n";

pub(super) fn project() -> Sandbox {
    let definition = "#include \"h.h\"\nint area(struct box *b, int scale) { return b->width * scale; }\n";
    let sandbox = Sandbox::with(&[("h.h", HEADER), ("a.c", SOURCE), ("b.c", definition)]);
    sandbox.write_database(&["cc a.c", "cc b.c"]);
    sandbox
}

#[test]
fn a_rename_waits_for_the_whole_project_and_the_latest_edit() {
    let sandbox = project();
    let mut client = Client::start(&sandbox, "utf-16");
    client.open("a.c", SOURCE);
    client.change("a.c", json!({ "range": range(0, 0, 0), "text": "\n" }));
    let edit = |range| json!([{ "range": range, "newText": "size" }]);
    let changes = json!({
        client.uri("a.c"): edit(range(2, 40, 44)),
        client.uri("b.c"): edit(range(1, 4, 8)),
        client.uri("h.h"): edit(range(2, 4, 8)),
    });
    assert_eq!(client.ask_with("rename", "a.c", 2, 41, json!({ "newName": "size" })), json!({ "changes": changes }));
    let warning = "ctyck: 'area' is not renamed where an #if or a macro leaves the code out: a.c:5";
    assert_eq!(client.hear("window/showMessage"), json!({ "type": 2, "message": warning }));
    assert_eq!(
        client.ask_with("rename", "a.c", 2, 41, json!({ "newName": "int" })),
        json!([-32803, "'int' is a keyword"])
    );
    assert_eq!(client.ask_at("prepareRename", "a.c", 2, 41), range(2, 40, 44));
}

#[test]
fn completion_reads_the_buffer_as_it_is_and_corrects_the_operator() {
    let sandbox = project();
    let mut client = Client::start(&sandbox, "utf-16");
    client.open("a.c", SOURCE);
    client.change("a.c", json!({ "range": range(1, 40, 60), "text": "b.w" }));
    let item = json!({
        "label": "width", "kind": 5, "detail": "int", "sortText": "00000",
        "textEdit": { "range": range(1, 42, 43), "newText": "width" },
        "additionalTextEdits": [{ "range": range(1, 41, 42), "newText": "->" }],
    });
    assert_eq!(client.ask_at("completion", "a.c", 1, 43), json!({ "isIncomplete": false, "items": [item] }));
}

#[test]
fn answers_take_the_forms_that_the_client_can_show() {
    let sandbox = project();
    let mut plain =
        Client::start_able(&sandbox, json!({ "textDocument": { "hover": { "contentFormat": ["plaintext"] } } }));
    let mut rich = Client::start_able(
        &sandbox,
        json!({
            "workspace": { "workspaceEdit": { "documentChanges": true } },
            "textDocument": {
                "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
                "signatureHelp": { "signatureInformation": { "parameterInformation": { "labelOffsetSupport": true } } },
            },
        }),
    );
    let mut answers = |method, name, line, at| {
        [&mut plain, &mut rich].map(|client| {
            client.open("a.c", SOURCE);
            client.open("h.h", HEADER);
            client.ask_with(method, name, line, at, json!({ "newName": "c" }))
        })
    };
    let [text, markdown] = answers("hover", "a.c", 1, 41).map(|mut hover| hover["contents"]["value"].take());
    assert_eq!(text, "int area(struct box *b, int scale)\nGives *w.");
    assert_eq!(markdown, "```c\nint area(struct box *b, int scale)\n```\nGives \\*w.");

    let [texts, offsets] = answers("signatureHelp", "a.c", 1, 48);
    assert_eq!(texts["activeParameter"], 1);
    assert_eq!(texts["signatures"][0]["parameters"][1]["label"], "int scale");
    assert_eq!(offsets["signatures"][0]["parameters"][1]["label"], json!([24, 33]));

    let [flat, nested] = answers("documentSymbol", "h.h", 0, 0);
    assert_eq!([&flat[1]["name"], &flat[1]["containerName"]], ["width", "box"]);
    assert_eq!(nested[0]["children"][0]["selectionRange"], range(0, 17, 22));

    let [unversioned, versioned] = answers("rename", "a.c", 1, 18);
    assert_eq!(unversioned["changes"].as_object().unwrap().len(), 1);
    assert_eq!(versioned["documentChanges"][0]["textDocument"]["version"], 1);
}

#[test]
fn navigation_hints_and_tokens_count_columns_as_agreed() {
    let sandbox = project();
    let mut client = Client::start(&sandbox, "utf-16");
    client.open("a.c", SOURCE);
    let uses = client.ask_with("references", "a.c", 1, 51, json!({ "context": { "includeDeclaration": false } }));
    let at = |name, range| json!({ "uri": uri::of_path(&sandbox.root().join(name)), "range": range });
    assert_eq!(uses, json!([at("a.c", range(1, 51, 56)), at("b.c", range(1, 47, 52))]));
    assert_eq!(client.ask_at("declaration", "a.c", 1, 41), at("h.h", range(2, 4, 8)));
    assert_eq!(client.ask_at("typeDefinition", "a.c", 1, 45), at("h.h", range(0, 7, 10)));
    assert_eq!(client.ask_at("documentHighlight", "a.c", 1, 51), json!([{ "range": range(1, 51, 56), "kind": 2 }]));
    assert_eq!(
        client.ask_at("documentLink", "a.c", 0, 0),
        json!([{ "range": range(0, 9, 14), "target": client.uri("h.h") }])
    );
    assert_eq!(client.ask("workspace/symbol", json!({ "query": "are" }))[0]["location"], at("b.c", range(1, 4, 8)));

    let area = client.ask_at("prepareCallHierarchy", "a.c", 1, 41)[0].take();
    let caller = client.ask("callHierarchy/incomingCalls", json!({ "item": area }))[0].take();
    assert_eq!(caller["fromRanges"], json!([range(1, 40, 44)]));
    assert_eq!(client.ask("callHierarchy/outgoingCalls", json!({ "item": caller["from"] }))[0]["to"], area);

    let document = json!({ "textDocument": { "uri": client.uri("a.c") }, "range": range(1, 0, 99) });
    let hint =
        json!({ "position": { "line": 1, "character": 48 }, "label": "scale:", "kind": 2, "paddingRight": true });
    assert_eq!(client.ask("textDocument/inlayHint", document.clone()), json!([hint]));
    let tokens = client.ask("textDocument/semanticTokens/full", document)["data"].take();
    let tokens = tokens.as_array().unwrap();
    assert_eq!(Value::from(&tokens[tokens.len() - 10..]), json!([0, 3, 5, 9, 0, 2, 0, 4, 0, 0]));
}

#[test]
fn only_the_kinds_of_action_that_are_asked_for_are_offered() {
    let sandbox = Sandbox::with(&[]);
    let mut client = Client::start(&sandbox, "utf-16");
    client.open("a.c", "size_t n;\n");
    for (kind, count) in [("quickfix", 1), ("source.organizeImports", 0)] {
        let actions = client.ask_with("codeAction", "a.c", 0, 0, json!({ "context": { "only": [kind] } }));
        assert_eq!(actions.as_array().unwrap().len(), count);
    }
}

#[test]
#[cfg(unix)]
fn a_waiting_rename_can_be_cancelled_and_does_not_outlive_an_edit() {
    // No check can end before the compiler that it asks does.
    let sandbox =
        Sandbox::with(&[("cc", "#!/bin/sh\nwhile [ -e hold ]; do sleep 0.05; done\n"), ("hold", ""), ("a.c", "")]);
    sandbox.make_executable("cc");
    sandbox.write_database(&["./cc -nostdinc a.c"]);
    let mut client =
        Client::start_with(&sandbox, "utf-16", &[&format!("--query-driver={}/cc", sandbox.root().display())]);
    client.open("a.c", "int n;");
    let rename = json!({ "textDocument": { "uri": client.uri("a.c") }, "newName": "m" });
    let next_response = |client: &mut Client| std::iter::repeat_with(|| client.receive()).flatten().next().unwrap();

    client.send(lsp_server::Request::new(7.into(), "textDocument/rename".into(), rename.clone()));
    client.tell("$/cancelRequest", json!({ "id": 7 }));
    assert_eq!(next_response(&mut client), json!([-32800, "the request was cancelled"]));
    client.send(lsp_server::Request::new(8.into(), "textDocument/rename".into(), rename));
    client.change("a.c", json!({ "text": "int k;" }));
    assert_eq!(next_response(&mut client), json!([-32801, "a document changed before the project was checked"]));
    fs::remove_file(sandbox.root().join("hold")).unwrap();
}

#[test]
fn folders_come_and_go() {
    let sandbox = Sandbox::with(&[("other/a.c", "int n = gone;\n"), ("other/compile_flags.txt", "")]);
    let mut client = Client::start_command(&sandbox, "utf-16", sandbox.command(CTYCK).arg("--lsp"));
    let folder = json!([{ "uri": client.uri("other"), "name": "other" }]);
    client.tell("workspace/didChangeWorkspaceFolders", json!({ "event": { "added": folder, "removed": [] } }));
    client.expect("other/a.c", &[0]);
    client.tell("workspace/didChangeWorkspaceFolders", json!({ "event": { "added": [], "removed": folder } }));
    client.expect("other/a.c", &[]);
}

#[test]
fn progress_is_shown_while_a_project_loads_and_colours_are_refreshed_after_a_header_s_edit() {
    let sandbox = project();
    let refreshes = json!({ "semanticTokens": { "refreshSupport": true }, "inlayHint": { "refreshSupport": true } });
    let mut client =
        Client::start_able(&sandbox, json!({ "window": { "workDoneProgress": true }, "workspace": refreshes }));
    let token = client.hear("window/workDoneProgress/create")["token"].take();
    let begin = json!({ "kind": "begin", "title": "Checking files", "message": "2 left", "percentage": 0 });
    assert_eq!(client.hear("$/progress"), json!({ "token": token, "value": begin }));
    while client.hear("$/progress")["value"]["kind"] != "end" {}

    client.open("a.c", SOURCE);
    client.expect("a.c", &[]);
    client.open("h.h", &format!("\n{HEADER}"));
    client.hear("workspace/semanticTokens/refresh");
    client.hear("workspace/inlayHint/refresh");
}

#[test]
#[cfg_attr(windows, ignore = "needs TMPDIR")]
fn a_built_in_header_is_shown_in_a_file_that_goes_with_the_server() {
    let sandbox = Sandbox::with(&[("temporary/.keep", "")]);
    let mut command = sandbox.command(CTYCK);
    let mut client =
        Client::start_command(&sandbox, "utf-16", command.arg("--lsp").env("TMPDIR", sandbox.root().join("temporary")));
    client.open("a.c", "#include <stddef.h>\nvoid *p = NULL;\n");
    let found = client.ask_at("definition", "a.c", 1, 10);
    let path = sandbox
        .root()
        .join(found["uri"].as_str().unwrap().strip_prefix(&client.uri("")).unwrap().trim_start_matches('/'));
    let line = found["range"]["start"]["line"].as_u64().unwrap();
    assert!(fs::read_to_string(&path).unwrap().lines().nth(line as usize).unwrap().contains("define NULL"));
    client.tell("exit", Value::Null);
    client.server.0.wait().unwrap();
    assert!(!path.exists());
}

#[test]
fn a_project_that_is_checked_on_several_threads_is_indexed_whole() {
    let sandbox = Sandbox::with(&[("h.h", "extern int shared;\n")]);
    let commands = Vec::from_iter((0..100).map(|number| format!("cc {number}.c")));
    for number in 0..100 {
        sandbox.write(&format!("{number}.c"), format!("#include \"h.h\"\nint *p{number} = &shared;\n"));
    }
    sandbox.write_database(&Vec::from_iter(commands.iter().map(String::as_str)));
    let mut client = Client::start(&sandbox, "utf-16");
    client.open("h.h", "\nextern int shared;\n");
    assert_eq!(client.ask_at("references", "h.h", 1, 11).as_array().unwrap().len(), 101);
}
