//! `--lsp`, as a client sees it.

use std::collections::HashMap;
use std::io::{BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};

use ctyck_host::uri;
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::sandbox::{CTYCK, PATIENCE, Running, Sandbox};

mod damaged_messages;
mod requests;

struct Client<'s> {
    sandbox: &'s Sandbox,
    server: Running,
    messages: Receiver<Message>,
    /// The last list for each URI.
    diagnostics: HashMap<String, Value>,
    /// The methods and parameters of the server's requests, and of its other notifications.
    others: Vec<(String, Value)>,
}

impl<'s> Client<'s> {
    fn start(sandbox: &'s Sandbox, encoding: &str) -> Client<'s> {
        Client::start_with(sandbox, encoding, &[])
    }

    fn start_with(sandbox: &'s Sandbox, encoding: &str, flags: &[&str]) -> Client<'s> {
        Client::start_command(sandbox, encoding, sandbox.command(CTYCK).arg("--lsp").args(flags))
    }

    fn start_command(sandbox: &'s Sandbox, encoding: &str, command: &mut Command) -> Client<'s> {
        Client::initialize(sandbox, encoding, command, json!({}))
    }

    fn start_able(sandbox: &'s Sandbox, capabilities: Value) -> Client<'s> {
        Client::initialize(sandbox, "utf-16", sandbox.command(CTYCK).arg("--lsp"), capabilities)
    }

    fn initialize(sandbox: &'s Sandbox, encoding: &str, command: &mut Command, mut capabilities: Value) -> Client<'s> {
        let server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let (mut server, (sender, messages)) = (server.map(Running).unwrap(), mpsc::channel());
        let mut output = BufReader::new(server.0.stdout.take().unwrap());
        std::thread::spawn(move || {
            // A response with a null id is no `Message`.
            let messages = std::iter::from_fn(|| Message::read(&mut output).transpose()).flatten();
            messages.for_each(|message| _ = sender.send(message));
        });
        let mut client = Client { sandbox, server, messages, diagnostics: HashMap::new(), others: Vec::new() };
        capabilities["general"] = json!({ "positionEncodings": ["utf-7", encoding] });
        let answer =
            client.ask("initialize", json!({ "rootUri": uri::of_path(sandbox.root()), "capabilities": capabilities }));
        assert_eq!(answer["capabilities"]["positionEncoding"], encoding);
        client.tell("initialized", json!({}));
        client
    }

    fn uri(&self, name: &str) -> String {
        uri::of_path(&self.sandbox.root().join(name))
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.0.stdin.as_mut().unwrap()).unwrap();
    }

    fn tell(&mut self, method: &str, parameters: Value) {
        self.send(Notification::new(method.into(), parameters));
    }

    /// The result, or the error's code and message, if the next message is a response.
    #[track_caller]
    fn receive(&mut self) -> Option<Value> {
        match self
            .messages
            .recv_timeout(PATIENCE)
            .unwrap_or_else(|_| panic!("no message after {:#?}", self.diagnostics))
        {
            Message::Response(response) => {
                Some(response.response_result.unwrap_or_else(|error| json!([error.code, error.message])))
            }
            Message::Notification(Notification { method, mut params }) if method.ends_with("Diagnostics") => {
                self.diagnostics.insert(params["uri"].as_str()?.to_owned(), params["diagnostics"].take());
                None
            }
            Message::Notification(Notification { method, params })
            | Message::Request(Request { method, params, .. }) => {
                self.others.push((method, params));
                None
            }
        }
    }

    fn ask(&mut self, method: &str, parameters: Value) -> Value {
        self.send(Request::new(1.into(), method.into(), parameters));
        std::iter::repeat_with(|| self.receive()).flatten().next().unwrap()
    }

    fn ask_at(&mut self, method: &str, name: &str, line: u32, character: u32) -> Value {
        self.ask_with(method, name, line, character, json!({}))
    }

    fn ask_with(&mut self, method: &str, name: &str, line: u32, character: u32, mut parameters: Value) -> Value {
        parameters["textDocument"] = json!({ "uri": self.uri(name) });
        parameters["position"] = json!({ "line": line, "character": character });
        parameters["range"] = range(line, character, character);
        self.ask(&format!("textDocument/{method}"), parameters)
    }

    /// Waits for a request or a notification of the server's, and gives its parameters.
    fn hear(&mut self, method: &str) -> Value {
        loop {
            match self.others.iter().position(|(other, _)| other == method) {
                Some(index) => return self.others.remove(index).1,
                None => self.receive(),
            };
        }
    }

    fn open(&mut self, name: &str, text: &str) {
        self.tell(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": self.uri(name), "version": 1, "text": text } }),
        );
    }

    fn change(&mut self, name: &str, change: Value) {
        let document = json!({ "uri": self.uri(name), "version": 2 });
        self.tell("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }));
    }

    /// Waits until the file has diagnostics on just these lines, from 0.
    #[track_caller]
    fn expect(&mut self, name: &str, lines: &[u32]) -> Value {
        let lines_of = |list: &Value| {
            Value::from_iter(list.as_array().unwrap().iter().map(|one| one["range"]["start"]["line"].clone()))
        };
        loop {
            match self.diagnostics.get(&self.uri(name)) {
                Some(list) if lines_of(list) == json!(lines) => return list.clone(),
                _ => self.receive(),
            };
        }
    }
}

fn range(line: u32, from: u32, to: u32) -> Value {
    json!({ "start": { "line": line, "character": from }, "end": { "line": line, "character": to } })
}

#[test]
fn an_unsaved_buffer_is_checked_and_fixed_in_each_encoding() {
    for (encoding, column) in [("utf-8", 34), ("utf-16", 31), ("utf-32", 30)] {
        let sandbox = Sandbox::with(&[]);
        let mut client = Client::start(&sandbox, encoding);
        client.open("my é.c", "int count;\r\nint f(void) { /* é😀 */ return cuont; }\r\n");
        assert_eq!(client.expect("my é.c", &[1])[0]["range"], range(1, column, column + 5));
        let actions = client.ask_at("codeAction", "my é.c", 1, column);
        assert_eq!(actions[0]["title"], "Change 'cuont' to 'count'");
        assert_eq!(actions[0]["isPreferred"], false);
        let edit = &actions[0]["edit"]["changes"][client.uri("my é.c")][0];
        client.change("my é.c", json!({ "range": edit["range"], "text": edit["newText"] }));
        client.expect("my é.c", &[]);
    }
}

#[test]
fn a_header_s_changes_reach_files_that_are_not_open() {
    let sandbox = Sandbox::with(&[("src/a.c", "#include \"../h.h\"\nint n = SIDES + FLAG;\n"), ("h.h", "\n")]);
    sandbox.write_database(&["cc -DFLAG src/a.c"]);
    let mut client = Client::start(&sandbox, "utf-16");
    client.expect("src/a.c", &[1]);
    client.open("h.h", "#define SIDES 1\n");
    client.expect("src/a.c", &[]);
    client.change("h.h", json!({ "text": "#define SIDES 1\nint m = FLAG + gone;\n" }));
    assert_eq!(client.expect("h.h", &[1])[0]["relatedInformation"][0]["location"]["uri"], client.uri("src/a.c"));
    assert!(client.ask_at("hover", "h.h", 1, 4)["contents"]["value"].as_str().unwrap().contains("int m"));
    client.tell("textDocument/didClose", json!({ "textDocument": { "uri": client.uri("h.h") } }));
    client.expect("h.h", &[]);
    client.expect("src/a.c", &[1]);
    // The client says nothing of these two.
    sandbox.write("h.h", "#define SIDES 2\n");
    client.expect("src/a.c", &[]);
    sandbox.write_database(&["cc src/a.c"]);
    client.expect("src/a.c", &[1]);
}

#[test]
fn hover_tells_the_type_and_its_layout() {
    let sandbox = Sandbox::with(&[]);
    let mut client = Client::start(&sandbox, "utf-16");
    client.open(
        "a.c",
        "typedef short u16; typedef u16 id;\nstruct s { int a; id b; };\nint f(struct s *p) { return p->b; }\n",
    );
    client.expect("a.c", &[]);
    let hover = client.ask_at("hover", "a.c", 2, 31);
    let text = "```c\nid b\ntypedef u16 id;\ntypedef short u16;\n```\nsize 2, alignment 2, offset 4";
    assert_eq!(hover, json!({ "contents": { "kind": "markdown", "value": text }, "range": range(2, 31, 32) }));
    assert_eq!(client.ask_at("hover", "a.c", 2, 23), Value::Null);
    let shown = |client: &mut Client, line, at| client.ask_at("hover", "a.c", line, at)["contents"]["value"].take();
    assert_eq!(shown(&mut client, 2, 13), "```c\nstruct s\n```\nsize 8, alignment 4\n\npadding: 2 bytes at the end");
    assert_eq!(shown(&mut client, 2, 4), "```c\nint f(struct s *p)\n```");
    assert_eq!(shown(&mut client, 0, 28), "```c\ntypedef short u16;\n```\nsize 2, alignment 2");
    assert_eq!(
        client.ask_at("definition", "a.c", 2, 28),
        json!({ "uri": client.uri("a.c"), "range": range(2, 16, 17) })
    );
    // Whether or not the check of this edit is done.
    client.change("a.c", json!({ "range": range(0, 0, 0), "text": "\n" }));
    assert_eq!(client.ask_at("hover", "a.c", 3, 31)["range"], range(3, 31, 32));
}

#[test]
fn go_to_definition_leads_to_a_header_or_to_another_unit() {
    let a = "#include \"h.h\"\ncount f(void) { return g(); }\nlong *p = &n;\n";
    let header = "typedef int count;\nint g(void);\nextern long n;\n";
    let sandbox = Sandbox::with(&[("a.c", a), ("h.h", header), ("b.c", "int n;\nint g(void) { return 0; }\n")]);
    sandbox.write_database(&["cc a.c", "cc b.c"]);
    let mut client = Client::start(&sandbox, "utf-16");
    client.open("a.c", a);
    assert_eq!(client.expect("a.c", &[2])[0]["code"], "extern-mismatch");
    assert_eq!(
        client.ask_at("definition", "a.c", 1, 2),
        json!({ "uri": client.uri("h.h"), "range": range(0, 12, 17) })
    );
    assert_eq!(client.ask_at("definition", "a.c", 1, 23), json!({ "uri": client.uri("b.c"), "range": range(1, 4, 5) }));
}

#[test]
#[cfg(unix)]
fn a_request_is_answered_while_a_check_is_stuck() {
    // The check cannot end before the compiler that it asks does, and that waits for the answer.
    let compiler = "#!/bin/sh\nwhile [ -e hold ]; do sleep 0.05; done\n";
    let sandbox = Sandbox::with(&[("cc", compiler), ("hold", ""), ("a.c", "")]);
    sandbox.make_executable("cc");
    sandbox.write_database(&["./cc -nostdinc a.c"]);
    let mut client =
        Client::start_with(&sandbox, "utf-16", &[&format!("--query-driver={}/cc", sandbox.root().display())]);
    client.open("a.c", "int n = m;");
    assert_eq!(client.ask_at("hover", "a.c", 0, 4), Value::Null);
    assert!(client.diagnostics.is_empty());
    std::fs::remove_file(sandbox.root().join("hold")).unwrap();
    client.expect("a.c", &[0]);
}

#[test]
fn bad_requests_get_errors_and_a_shutdown_ends_cleanly() {
    let sandbox = Sandbox::with(&[]);
    let mut client = Client::start(&sandbox, "utf-16");
    assert_eq!(
        client.ask("textDocument/formatting", json!({})),
        json!([-32601, "unsupported method 'textDocument/formatting'"])
    );
    assert_eq!(client.ask("textDocument/hover", json!({}))[0], -32602);
    client.open("a.c", "int n;");
    client.change("a.c", json!({ "range": range(99, 7, 3), "text": "\nint m = x;" }));
    client.expect("a.c", &[1]);
    assert_eq!(client.ask("shutdown", Value::Null), Value::Null);
    assert_eq!(client.ask("shutdown", Value::Null), json!([-32600, "the server is shut down"]));
    client.tell("exit", Value::Null);
    assert!(client.server.0.wait().unwrap().success());
}

#[test]
fn a_quick_fix_says_what_it_does() {
    let sandbox = Sandbox::with(&[]);
    let mut client = Client::start(&sandbox, "utf-16");
    for (name, text, title) in [("a.c", "int n\nint m;\n", "Insert ';'"), ("b.c", "int n,, m;\n", "Remove ','")] {
        client.open(name, text);
        let column = client.expect(name, &[0])[0]["range"]["start"]["character"].as_u64().unwrap();
        assert_eq!(client.ask_at("codeAction", name, 0, column as u32)[0]["title"], title);
    }
}

#[test]
#[cfg(unix)]
fn a_server_that_cannot_watch_says_so() {
    let sandbox = Sandbox::with(&[]);
    let mut command = sandbox.command("sh");
    let client = Client::start_command(&sandbox, "utf-16", command.args(["-c", "ulimit -n 4; exec ctyck --lsp"]));
    let Message::Notification(shown) = client.messages.recv_timeout(PATIENCE).unwrap() else { panic!() };
    let words = "ctyck cannot watch for changes, and sees those of other programs only when a file is saved: ";
    assert!(shown.params["message"].as_str().unwrap().starts_with(words), "{shown:?}");
}

#[test]
fn an_open_header_gains_and_loses_its_includer() {
    let sandbox = Sandbox::with(&[("a.c", ""), ("h.h", "id n;\n")]);
    sandbox.write_database(&["cc a.c"]);
    let mut client = Client::start(&sandbox, "utf-16");
    client.open("h.h", "id n;\n");
    client.expect("h.h", &[0]);
    client.open("a.c", "typedef int id;\n#include \"h.h\"\n");
    client.expect("h.h", &[]);
    client.change("a.c", json!({ "text": "" }));
    client.expect("h.h", &[0]);
}

#[test]
fn a_diagnostic_and_its_fix_stand_in_the_buffer_whatever_line_says() {
    let sandbox = Sandbox::with(&[]);
    let mut client = Client::start(&sandbox, "utf-16");
    client.open("a.c", "#line 40 \"grammar.y\"\nint a\nint b;\n");
    client.expect("a.c", &[1]);
    let action = &client.ask_at("codeAction", "a.c", 1, 0)[0];
    assert_eq!(action["isPreferred"], true);
    assert_eq!(action["edit"]["changes"][client.uri("a.c")][0]["range"], range(1, 5, 5));
}

#[test]
fn each_open_file_that_lacks_a_header_says_so() {
    let include = "\n#include \"h.h\"\n";
    let sandbox = Sandbox::with(&[("a.c", include), ("b.c", ""), ("h.h", "#include \"made.h\"\n")]);
    sandbox.write_database(&["cc a.c", "cc -include forced.h b.c"]);
    let mut client = Client::start(&sandbox, "utf-16");
    client.open("a.c", include);
    client.open("b.c", "int b;\n");
    client.expect("h.h", &[0]);
    client.expect("a.c", &[1]);
    client.expect("b.c", &[0]);
    sandbox.write("forced.h", "");
    client.expect("b.c", &[]);
}

#[test]
fn diagnostics_move_to_the_client_s_spelling_of_a_uri() {
    let sandbox = Sandbox::with(&[("a+b.c", "int n = gone;\n")]);
    sandbox.write_database(&["cc a+b.c"]);
    let mut client = Client::start(&sandbox, "utf-16");
    client.expect("a+b.c", &[0]);
    let uri = client.uri("a+b.c").replace("%2B", "+");
    client.tell("textDocument/didOpen", json!({ "textDocument": { "uri": uri, "text": "int n = gone;\n" } }));
    client.expect("a+b.c", &[]);
    assert!(!client.diagnostics.contains_key(&uri), "the old spelling is cleared first");
    client.receive();
    assert_eq!(client.diagnostics[&uri].as_array().unwrap().len(), 1);
}

#[test]
fn a_message_that_cannot_be_decoded_does_not_end_the_server() {
    let sandbox = Sandbox::with(&[]);
    let mut client = Client::start(&sandbox, "utf-16");
    let document = format!(r#"{{"uri": "{}", "text": "/*\ud83d\\ud83d*/ int n = gone;"}}"#, client.uri("a.c"));
    let open = format!(r#"{{"method": "textDocument/didOpen", "params": {{"textDocument": {document}}}}}"#);
    for body in [r#"{"id": 7}x"#, "[]", &open] {
        write!(client.server.0.stdin.as_mut().unwrap(), "junk\r\nContent-Length: {}\r\n\r\n{body}", body.len())
            .unwrap();
    }
    assert_eq!(client.expect("a.c", &[0])[0]["range"], range(0, 20, 24));
}

#[test]
fn a_request_before_initialize_is_refused() {
    let sandbox = Sandbox::with(&[]);
    let body = r#"{"id": 1, "method": "shutdown"}"#;
    let input = format!("Content-Length: {}\r\n\r\n{body}", body.len());
    let run = crate::sandbox::Run::of(sandbox.command(CTYCK).arg("--lsp"), &input);
    assert!(
        run.stdout.contains("-32002") && run.stdout.contains("the server is not initialized yet"),
        "{}",
        run.stdout
    );
}

#[test]
fn the_analysis_follows_an_edit_into_another_file() {
    let user = "void drop(int *);\nint f(int *p) {\n  drop(p);\n  return *p;\n}\n";
    let sandbox = Sandbox::with(&[("a.c", user), ("b.c", "void drop(int *p) {}\n")]);
    sandbox.write_database(&["cc a.c", "cc b.c"]);
    let mut client = Client::start_with(&sandbox, "utf-16", &["-fanalyzer"]);
    client.open("b.c", "void free(void *);\nvoid drop(int *p) { free(p); }\n");
    let related = &client.expect("a.c", &[3])[0]["relatedInformation"];
    assert_eq!(related[1]["location"]["uri"], client.uri("b.c"));
    client.change("b.c", json!({ "text": "void drop(int *p) {}\n" }));
}

#[test]
fn the_server_follows_the_settings_and_offers_an_ignore_comment() {
    let text = "static int a;\n  static int b = N;\n";
    let sandbox = Sandbox::with(&[("a.c", text), ("flags/compile_flags.txt", "-DN\n")]);
    let mut client = Client::start(&sandbox, "utf-16");
    client.open("a.c", text);
    assert_eq!(client.expect("a.c", &[1])[0]["code"], "undeclared");
    sandbox.write("old.txt", "# ctyck baseline, version 1\na.c\t-\tunused-variable\tstatic int a;\n");
    sandbox.write("ctyck.toml", "database = 'flags'\nflags = ['-Wall']\n");
    client.expect("a.c", &[0, 1]);
    sandbox.write("ctyck.toml", "database = 'flags'\nflags = ['-Wall']\nbaseline = 'old.txt'\n");
    client.expect("a.c", &[1]);

    let action = &client.ask_at("codeAction", "a.c", 1, 0)[0];
    assert_eq!(action["title"], "Ignore this 'unused-variable' warning with a comment");
    let edit = &action["edit"]["changes"][client.uri("a.c")][0];
    assert_eq!(edit["newText"], "  /* ctyck: ignore[unused-variable] */\n");
    client.change("a.c", json!({ "range": edit["range"], "text": edit["newText"] }));
    client.expect("a.c", &[]);
    sandbox.write("ctyck.toml", "\nflgas = []\n");
    client.expect("ctyck.toml", &[1]);
}

#[test]
fn a_branch_of_an_open_file_that_the_flags_leave_out_gets_its_diagnostics() {
    let sandbox = Sandbox::with(&[]);
    let mut client = Client::start(&sandbox, "utf-16");
    client.open("a.c", "#ifdef DEBUG\nint n = gone;\n#endif\n");
    assert!(client.expect("a.c", &[1])[0]["message"].as_str().unwrap().ends_with("(with -DDEBUG)"));
    client.change("a.c", json!({ "text": "#ifdef DEBUG\nint n;\n#endif\n" }));
    client.expect("a.c", &[]);
}

#[test]
fn a_rename_waits_for_the_branches_of_the_last_edit() {
    let sandbox = Sandbox::with(&[]);
    let mut client = Client::start(&sandbox, "utf-16");
    client.open("a.c", "int n;\n");
    client.ask_at("references", "a.c", 0, 4);
    client.change("a.c", json!({ "text": "int n;\n#ifdef DEBUG\nint *p = &n;\n#endif\n" }));
    let edit = client.ask_with("rename", "a.c", 0, 4, json!({ "newName": "count" }));
    assert_eq!(edit["changes"][client.uri("a.c")][1]["range"], range(2, 10, 11));
}

#[test]
fn what_no_file_uses_is_greyed_out_until_one_does() {
    let main = "int main(void) { return 0; }\n";
    let sandbox = Sandbox::with(&[("a.c", "int run(void) { return 0; }\n"), ("main.c", main)]);
    sandbox.write_database(&["cc a.c", "cc main.c"]);
    let mut client = Client::start_with(&sandbox, "utf-16", &["-Wproject"]);
    let unused = client.expect("a.c", &[0]);
    assert_eq!((&unused[0]["tags"], &unused[0]["range"]), (&json!([1]), &range(0, 4, 7)));
    client.open("main.c", "int run(void);\nint main(void) { return run(); }\n");
    client.expect("a.c", &[]);
    client.change("main.c", json!({ "text": main }));
    client.expect("a.c", &[0]);
}

#[test]
fn without_a_database_the_whole_project_is_said_not_to_be_judged() {
    let sandbox = Sandbox::with(&[]);
    let mut client = Client::start_with(&sandbox, "utf-16", &["-Wproject"]);
    client.open("a.c", "int n;\n");
    let notice = "-Wproject is not judged, since it needs every file of the project and no compile database lists them";
    assert!(client.hear("window/showMessage")["message"].as_str().unwrap().ends_with(notice));
}

#[test]
#[cfg(windows)]
fn a_uri_may_have_another_case_and_an_escaped_colon() {
    let sandbox = Sandbox::with(&[("Src/a.c", "#include \"LIST.H\"\nint n = SIDES;\n"), ("Src/List.h", "\n")]);
    sandbox.write_database(&["cc src/A.c"]);
    let mut client = Client::start(&sandbox, "utf-16");
    client.expect("Src/a.c", &[1]);
    // As VS Code spells it.
    let header = client.uri("Src/List.h").to_lowercase().replace(":/", "%3A/").replacen("%3A", ":", 1);
    let document = json!({ "uri": header, "version": 1, "text": "#define SIDES 4\n" });
    client.tell("textDocument/didOpen", json!({ "textDocument": document }));
    client.expect("Src/a.c", &[]);
    client.open("Src/a.c", "#include \"LIST.H\"\nint n = SIDES;\n");
    assert_eq!(client.ask_at("definition", "Src/a.c", 1, 9)["uri"], header);
}
