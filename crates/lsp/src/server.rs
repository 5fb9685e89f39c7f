//! The thread that reads the client's messages, keeps its documents, and answers its requests.

use std::collections::HashMap;
use std::sync::{Arc, mpsc};

use ctyck_ide::{Document, Results};
use ctyck_project::Error;
use gen_lsp_types::{DidCloseTextDocumentParams, LspNotificationMethod, LspRequestMethod, Uri};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value};

use crate::answers::Answers;
use crate::checks::{self, Event};
use crate::incoming::{AtPosition, DidChange, DidOpen, InRange, TextDocument};
use crate::initialize::initialize;
use crate::positions::{Translator, path_of};
use crate::publisher::{Publisher, Revision};
use crate::transport;

/// How the client left.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Ending {
    AfterShutdown,
    WithoutShutdown,
}

/// Serves one client on standard input and output. The request's flags apply to every file.
pub fn serve(request: ctyck_project::Request) -> Result<Ending, Error> {
    // A wrong flag is the user's to see now, and not an editor's to hide.
    request.options()?;
    let messages = transport::incoming();
    let Some(first) = await_initialize(&messages) else {
        return Err(Error::Usage("protocol error from the language client: it left before 'initialize'".into()));
    };
    let (result, translator) = initialize(&first.params);
    transport::send(Response::new_ok(first.id, result));

    let publisher = Publisher::new(translator.clone());
    let results = Arc::<Results>::default();
    let checks = checks::start(request, translator.canonical_roots(), results.clone(), publisher);
    let mut server = Server { documents: HashMap::new(), translator, results, checks, is_shut_down: false };
    for message in messages {
        match message {
            Message::Request(request) => transport::send(server.respond(request)),
            Message::Notification(Notification { method, params }) => match method.as_str().into() {
                LspNotificationMethod::Exit => break,
                method => server.handle_notification(method, params),
            },
            Message::Response(_) => {}
        }
    }
    Ok(if server.is_shut_down { Ending::AfterShutdown } else { Ending::WithoutShutdown })
}

fn await_initialize(messages: &mpsc::Receiver<Message>) -> Option<Request> {
    for message in messages {
        match message {
            Message::Request(request) if request.method == "initialize" => return Some(request),
            Message::Request(request) => {
                let message = "the server is not initialized yet".to_owned();
                transport::send(Response::new_err(request.id, ErrorCode::ServerNotInitialized as i32, message));
            }
            Message::Notification(notification) if notification.method == "exit" => break,
            _ => {}
        }
    }
    None
}

struct Server {
    /// By their URIs as the client spells them.
    documents: HashMap<Uri, Document>,
    translator: Translator,
    results: Arc<Results>,
    checks: mpsc::Sender<Event>,
    is_shut_down: bool,
}

impl Server {
    fn respond(&mut self, request: Request) -> Response {
        if self.is_shut_down {
            return Response::new_err(request.id, ErrorCode::InvalidRequest as i32, "the server is shut down".into());
        }
        match request.method.as_str().into() {
            LspRequestMethod::Shutdown => {
                self.is_shut_down = true;
                Response::new_ok(request.id, ())
            }
            LspRequestMethod::TextDocumentHover => {
                respond_with(request, |at: AtPosition| self.answers(&at.text_document.uri)?.hover(at.position))
            }
            LspRequestMethod::TextDocumentDefinition => {
                respond_with(request, |at: AtPosition| self.answers(&at.text_document.uri)?.definition(at.position))
            }
            LspRequestMethod::TextDocumentCodeAction => respond_with(request, |selected: InRange| {
                Some(self.answers(&selected.text_document.uri)?.code_actions(selected.range))
            }),
            method => Response::new_err(
                request.id,
                ErrorCode::MethodNotFound as i32,
                format!("unsupported method '{method}'"),
            ),
        }
    }

    /// `None` if the document is not open.
    fn answers(&self, uri: &Uri) -> Option<Answers<'_>> {
        let (uri, document) = self.documents.get_key_value(uri)?;
        Some(Answers { uri, document, results: &self.results, translator: &self.translator })
    }

    /// A notification has no response, so one that is unknown or malformed is dropped.
    fn handle_notification(&mut self, method: LspNotificationMethod, parameters: Value) {
        match method {
            LspNotificationMethod::TextDocumentDidOpen => self.handle_with(parameters, Server::open),
            LspNotificationMethod::TextDocumentDidChange => self.handle_with(parameters, Server::change),
            LspNotificationMethod::TextDocumentDidClose => self.handle_with(parameters, Server::close),
            LspNotificationMethod::TextDocumentDidSave | LspNotificationMethod::WorkspaceDidChangeWatchedFiles => {
                _ = self.checks.send(Event::DiskChanged);
            }
            _ => {}
        }
    }

    fn handle_with<P: DeserializeOwned>(&mut self, parameters: Value, handler: fn(&mut Server, P)) {
        if let Ok(parameters) = from_value(parameters) {
            handler(self, parameters);
        }
    }

    fn open(&mut self, DidOpen { text_document }: DidOpen) {
        let TextDocument { uri, version, text } = text_document;
        let document = match path_of(uri.as_ref()) {
            Some(path) => Document::new(&path, text),
            None => Document::untitled(uri.as_ref(), text),
        };
        self.documents.insert(uri.clone(), document.clone());
        self.send_edited(document, uri, &version);
    }

    fn change(&mut self, DidChange { text_document, content_changes }: DidChange) {
        let Some(document) = self.documents.get_mut(&text_document.uri) else { return };
        let text = Arc::make_mut(&mut document.text);
        for change in content_changes {
            let bytes = change.range.map_or(0..text.len(), |range| self.translator.bytes_of(text, range));
            text.replace_range(bytes, &change.text);
        }
        let document = document.clone();
        self.send_edited(document, text_document.uri, &text_document.version);
    }

    fn close(&mut self, closed: DidCloseTextDocumentParams) {
        let Some(Document { path, .. }) = self.documents.remove(&closed.text_document.uri) else { return };
        // The file may still be open under another URI, as through a link.
        match self.documents.iter().find(|(_, document)| document.path == path) {
            Some((uri, document)) => self.send_edited(document.clone(), uri.clone(), &Value::Null),
            None => _ = self.checks.send(Event::Closed(path)),
        }
    }

    fn send_edited(&self, document: Document, uri: Uri, version: &Value) {
        let revision = Revision { uri, version: version.as_number().cloned() };
        _ = self.checks.send(Event::Edited(document, revision));
    }
}

fn respond_with<P: DeserializeOwned, R: Serialize>(request: Request, answer: impl FnOnce(P) -> R) -> Response {
    match from_value(request.params) {
        Ok(parameters) => Response::new_ok(request.id, answer(parameters)),
        Err(error) => Response::new_err(request.id, ErrorCode::InvalidParams as i32, error.to_string()),
    }
}
