//! `--lsp`: the language server.
//!
//! This thread keeps the open documents and answers requests from the last finished check, so that none waits for a
//! check. Another thread checks, and publishes the diagnostics.

mod answers;
mod checks;
mod positions;
mod publisher;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use ctyck_driver::project::Request;
use ctyck_driver::{ColumnUnit, paths};
use lsp_server::{Connection, ErrorCode, Message, Notification, Response};
use serde::Deserialize;
use serde_json::{Value, json};

use self::answers::Results;
use self::checks::{Checks, Event};
use self::positions::{Position, Range, Translator};
use crate::failure::{Exit, Failure};

/// A file that is open in the editor.
#[derive(Clone)]
struct Document {
    uri: String,
    /// Canonical.
    path: PathBuf,
    version: Value,
    text: Arc<String>,
}

/// The fields of every message that is handled here.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Parameters {
    text_document: TextDocument,
    #[serde(default)]
    content_changes: Vec<Change>,
    #[serde(default)]
    position: Position,
    #[serde(default)]
    range: Range,
}

#[derive(Deserialize)]
struct TextDocument {
    uri: String,
    #[serde(default)]
    version: Value,
    #[serde(default)]
    text: String,
}

#[derive(Deserialize)]
struct Change {
    range: Option<Range>,
    text: String,
}

struct Server {
    documents: HashMap<String, Document>,
    translator: Translator,
    results: Arc<Results>,
    checks: mpsc::Sender<Event>,
}

pub fn serve(request: Request) -> Result<Exit, Failure> {
    request.options()?;
    let (connection, _threads) = Connection::stdio();
    let broken = |error| Failure::usage(format!("the language client broke the protocol: {error}"));
    let (id, client) = connection.initialize_start().map_err(broken)?;
    let (encoding, unit) = encoding_for(&client);
    let capabilities = json!({
        "positionEncoding": encoding,
        "textDocumentSync": { "openClose": true, "change": 2, "save": true },
        "hoverProvider": true,
        "definitionProvider": true,
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
    });
    let about = json!({ "name": "ctyck", "version": env!("CARGO_PKG_VERSION") });
    let answer = Response::new_ok(id, json!({ "capabilities": capabilities, "serverInfo": about }));
    _ = connection.sender.send(answer.into());

    let (translator, results) = (Translator::new(unit, roots_of(&client)), Arc::<Results>::default());
    let sender = connection.sender.clone();
    let checks = Checks::start(request, translator.clone(), results.clone(), move |message| _ = sender.send(message));
    let mut server = Server { documents: HashMap::new(), translator, results, checks };
    let mut is_shut_down = false;
    for message in &connection.receiver {
        match message {
            Message::Request(request) => {
                let response = if is_shut_down {
                    Response::new_err(request.id, ErrorCode::InvalidRequest as i32, "the server is shut down".into())
                } else {
                    is_shut_down = request.method == "shutdown";
                    server.answer(request)
                };
                _ = connection.sender.send(response.into());
            }
            Message::Notification(notification) if notification.method == "exit" => break,
            Message::Notification(notification) => _ = server.take_note(notification),
            Message::Response(_) => {}
        }
    }
    Ok(if is_shut_down { Exit::Clean } else { Exit::Errors })
}

/// The first that the client lists.
fn encoding_for(client: &Value) -> (&'static str, ColumnUnit) {
    let known = [("utf-16", ColumnUnit::Utf16), ("utf-8", ColumnUnit::Byte), ("utf-32", ColumnUnit::Utf32)];
    let offered = client["capabilities"]["general"]["positionEncodings"].as_array().into_iter().flatten();
    offered.filter_map(|name| known.into_iter().find(|(known, _)| name == known)).next().unwrap_or(known[0])
}

fn roots_of(client: &Value) -> Vec<PathBuf> {
    let folders = client["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
    let roots = folders.chain([&client["rootUri"]]).filter_map(|uri| positions::path_of(uri.as_str()?));
    roots.chain(client["rootPath"].as_str().map(PathBuf::from)).collect()
}

impl Server {
    fn answer(&self, request: lsp_server::Request) -> Response {
        let method = match &*request.method {
            "shutdown" => return Response::new_ok(request.id, Value::Null),
            "textDocument/hover" => answers::hover,
            "textDocument/definition" => answers::definition,
            "textDocument/codeAction" => answers::quick_fixes,
            other => {
                return Response::new_err(request.id, ErrorCode::MethodNotFound as i32, format!("no {other} here"));
            }
        };
        match Parameters::deserialize(request.params) {
            Ok(asked) => {
                let document = self.documents.get(&asked.text_document.uri);
                let answer = document.and_then(|document| method(&self.results, &self.translator, document, &asked));
                Response::new_ok(request.id, answer)
            }
            Err(error) => Response::new_err(request.id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }

    fn take_note(&mut self, Notification { method, params }: Notification) -> Option<()> {
        let parameters = || Parameters::deserialize(params).ok();
        let event = match &*method {
            "textDocument/didOpen" => {
                let TextDocument { uri, version, text } = parameters()?.text_document;
                // A buffer that was never saved is checked as a C file in the working directory.
                let path = positions::path_of(&uri).unwrap_or_else(|| format!("{}.c", uri.replace('/', "-")).into());
                let document = Document { uri: uri.clone(), path: paths::canonical(&path), version, text: text.into() };
                Event::Edited(self.documents.entry(uri).insert_entry(document).get().clone())
            }
            "textDocument/didChange" => {
                let Parameters { text_document, content_changes, .. } = parameters()?;
                let document = self.documents.get_mut(&text_document.uri)?;
                let text = Arc::make_mut(&mut document.text);
                for change in content_changes {
                    let bytes = change.range.map_or(0..text.len(), |range| self.translator.bytes_of(text, range));
                    text.replace_range(bytes, &change.text);
                }
                document.version = text_document.version;
                Event::Edited(document.clone())
            }
            "textDocument/didClose" => Event::Closed(self.documents.remove(&parameters()?.text_document.uri)?.path),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => Event::DiskChanged,
            _ => return None,
        };
        self.checks.send(event).ok()
    }
}
