//! A damaged request or edit is answered or refused. It never ends the server, or makes a part of it panic.

use std::io::Write;

use lsp_server::{ErrorCode, Request};
use serde_json::{Value, json};

use super::requests::{SOURCE, project};
use super::{Client, range};
use crate::cases::run_cases;
use crate::mutator::{Random, mutate};

const REQUESTS: [&str; 19] = [
    "textDocument/hover",
    "textDocument/definition",
    "textDocument/declaration",
    "textDocument/typeDefinition",
    "textDocument/references",
    "textDocument/documentHighlight",
    "textDocument/documentLink",
    "textDocument/documentSymbol",
    "textDocument/prepareCallHierarchy",
    "textDocument/completion",
    "textDocument/signatureHelp",
    "textDocument/inlayHint",
    "textDocument/semanticTokens/full",
    "textDocument/codeAction",
    "textDocument/prepareRename",
    "textDocument/rename",
    "workspace/symbol",
    "callHierarchy/incomingCalls",
    "callHierarchy/outgoingCalls",
];
const MESSAGES_PER_SERVER: usize = 40;

/// It has the parameters of every method. Its places may lie outside the text, or inside a character.
fn message(uri: &str, random: &mut Random) -> Value {
    let mut place = || json!({ "line": random.below(7), "character": random.below(60) });
    let range = json!({ "start": place(), "end": place() });
    let params = json!({
        "textDocument": { "uri": uri, "version": 2 },
        "position": place(),
        "range": range,
        "newName": "size",
        "query": "ar",
        "context": { "includeDeclaration": true, "triggerCharacter": ">", "only": ["quickfix"] },
        "item": { "name": "f", "data": { "uri": uri, "offset": random.below(150) } },
        "contentChanges": [{ "range": range, "text": random.pick(&["", "b->", "area(", "é😀\r\n", "#if 1\n"]) }],
    });
    match random.below(4) {
        0 => json!({ "jsonrpc": "2.0", "method": "textDocument/didChange", "params": params }),
        _ => json!({ "jsonrpc": "2.0", "id": 1, "method": random.pick(&REQUESTS), "params": params }),
    }
}

impl Client<'_> {
    fn send_bytes(&mut self, body: &[u8]) {
        let input = self.server.0.stdin.as_mut().unwrap();
        write!(input, "Content-Length: {}\r\n\r\n", body.len()).unwrap();
        input.write_all(body).unwrap();
    }

    /// All that come before the refusal of a request that is sent now.
    fn responses_so_far(&mut self) -> Vec<Value> {
        self.send(Request::new(2.into(), "marker".into(), ()));
        let marker = json!([ErrorCode::MethodNotFound as i32, "unsupported method 'marker'"]);
        std::iter::repeat_with(|| self.receive()).flatten().take_while(|response| *response != marker).collect()
    }
}

#[test]
fn damaged_messages_leave_the_server_sound() {
    run_cases(10, |random| {
        let sandbox = project();
        let encoding = *random.pick(&["utf-8", "utf-16", "utf-32"]);
        let mut client = Client::start(&sandbox, encoding);
        client.open("a.c", SOURCE);
        for _ in 0..MESSAGES_PER_SERVER {
            let whole = format!("{:#}", message(&client.uri("a.c"), random)).into_bytes();
            let body = if random.below(2) == 0 { whole } else { mutate(&whole, random) };
            client.send_bytes(&body);
            if client.responses_so_far().iter().any(|response| response[0] == ErrorCode::InternalError as i32) {
                return Some(String::from_utf8_lossy(&body).into_owned());
            }
        }
        client.change("a.c", json!({ "text": format!("{}int n = gone;\n", "\n".repeat(99)) }));
        assert_eq!(client.expect("a.c", &[99])[0]["range"], range(99, 8, 12));
        None
    });
}
