//! The thread that reads the client's messages, keeps its documents, and answers its requests.

use std::collections::VecDeque;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use ctyck_host::uri;
use ctyck_ide::{Prober, Results};
use ctyck_project::Error;
use ctyck_unit::with_large_stack;
use gen_lsp_types::{
    DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams, LspNotificationMethod, Uri, WorkspaceFolder,
};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value};

use crate::built_in::BuiltInHeaders;
use crate::checks::{self, Checked, Event};
use crate::client::Client;
use crate::documents::{Documents, OpenDocument};
use crate::incoming::{Cancel, DidChange, DidOpen};
use crate::initialize::initialize;
use crate::publisher::Revision;
use crate::requests::{self, Need, State};
use crate::transport;

/// The branches of a very large file take seconds. Until they are checked, their last check answers, or a guess.
const PATIENCE_FOR_BRANCHES: Duration = Duration::from_millis(300);

/// How the client left.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Ending {
    AfterShutdown,
    WithoutShutdown,
}

enum Input {
    Message(Message),
    EndOfMessages,
    Checked(Checked),
}

/// Serves one client on standard input and output. The request's flags apply to every file.
pub fn serve(request: ctyck_project::Request) -> Result<Ending, Error> {
    // A wrong flag is the user's to see now, and not an editor's to hide.
    request.options()?;
    let (sender, inputs) = mpsc::channel();
    let from_client = sender.clone();
    transport::listen(move |message| _ = from_client.send(message.map_or(Input::EndOfMessages, Input::Message)));
    let Some(first) = await_initialize(&inputs) else {
        return Err(Error::Usage("protocol error from the language client: it left before 'initialize'".into()));
    };
    let (result, translator) = initialize(&first.params);
    transport::send(Response::new_ok(first.id, result));

    let client = Client::new(&first.params);
    let results = Arc::<Results>::default();
    let on_checked = move |checked| _ = sender.send(Input::Checked(checked));
    let checks = checks::start(request, translator.clone(), client, results.clone(), on_checked);
    let state = State {
        documents: Documents::default(),
        translator,
        client,
        results,
        prober: Prober::default(),
        built_in: BuiltInHeaders::default(),
    };
    let mut server =
        Server { state, checks, event_count: 0, checked: Checked::default(), waiting: Vec::new(), is_shut_down: false };
    // One stack serves all the probes, which would each map their own otherwise.
    with_large_stack(|| server.run(&inputs));
    Ok(if server.is_shut_down { Ending::AfterShutdown } else { Ending::WithoutShutdown })
}

fn await_initialize(inputs: &mpsc::Receiver<Input>) -> Option<Request> {
    while let Ok(Input::Message(message)) = inputs.recv() {
        match message {
            Message::Request(request) if request.method == "initialize" => return Some(request),
            Message::Request(request) => {
                refuse(request.id, ErrorCode::ServerNotInitialized, "the server is not initialized yet")
            }
            Message::Notification(notification) if notification.method == "exit" => break,
            _ => {}
        }
    }
    None
}

fn refuse(id: RequestId, code: ErrorCode, reason: &str) {
    transport::send(Response::new_err(id, code as i32, reason.to_owned()));
}

struct Server {
    state: State,
    checks: mpsc::Sender<Event>,
    /// How many events it has sent there.
    event_count: u64,
    checked: Checked,
    waiting: Vec<Waiting>,
    is_shut_down: bool,
}

/// A request that waits for a check.
struct Waiting {
    request: Request,
    need: Need,
    /// When it is answered with what is known by then.
    deadline: Option<Instant>,
}

impl Server {
    fn run(&mut self, inputs: &mpsc::Receiver<Input>) {
        let mut queue = VecDeque::new();
        loop {
            if queue.is_empty() {
                queue.extend(match self.waiting.iter().filter_map(|waiting| waiting.deadline).min() {
                    Some(deadline) => inputs.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok(),
                    None => Some(inputs.recv().unwrap_or(Input::EndOfMessages)),
                });
            }
            queue.extend(inputs.try_iter());
            match queue.pop_front() {
                Some(Input::EndOfMessages) => return self.stop_waiting(),
                Some(Input::Checked(checked)) => self.checked = checked,
                Some(Input::Message(Message::Request(request))) => {
                    let is_cancelled = queue.iter().any(|later| cancels(later, &request.id));
                    self.receive_request(request, is_cancelled);
                }
                Some(Input::Message(Message::Notification(Notification { method, params }))) => {
                    match method.as_str().into() {
                        LspNotificationMethod::Exit => return,
                        method => self.handle_notification(method, params),
                    }
                }
                Some(Input::Message(Message::Response(_))) | None => {}
            }
            self.answer_due_requests();
        }
    }

    fn receive_request(&mut self, request: Request, is_cancelled: bool) {
        if self.is_shut_down {
            refuse(request.id, ErrorCode::InvalidRequest, "the server is shut down");
        } else if request.method == "shutdown" {
            self.stop_waiting();
            self.is_shut_down = true;
            transport::send(Response::new_ok(request.id, ()));
        } else if is_cancelled {
            refuse(request.id, ErrorCode::RequestCanceled, "the request was cancelled");
        } else {
            let need = Need::of(&request.method);
            if need == Need::ExactProject {
                self.send(Event::Saved);
            }
            let deadline = need.patience().map(|patience| Instant::now() + patience);
            self.waiting.push(Waiting { request, need, deadline });
        }
    }

    fn answer_due_requests(&mut self) {
        for mut waiting in std::mem::take(&mut self.waiting) {
            if self.has_whole_project() {
                waiting.deadline =
                    waiting.deadline.map(|deadline| deadline.min(Instant::now() + PATIENCE_FOR_BRANCHES));
            }
            if self.is_met(&waiting) || waiting.deadline.is_some_and(|deadline| deadline <= Instant::now()) {
                transport::send(requests::respond(waiting.request, &mut self.state));
            } else {
                self.waiting.push(waiting);
            }
        }
    }

    /// Whether the last check has taken in every event.
    fn is_current(&self) -> bool {
        self.checked.event_count == self.event_count
    }

    fn has_whole_project(&self) -> bool {
        self.is_current() && self.checked.is_whole_project
    }

    fn is_met(&self, Waiting { request, need, .. }: &Waiting) -> bool {
        match need {
            Need::Nothing => true,
            Need::Flags => {
                let uri = Uri::deserialize(&request.params["textDocument"]["uri"]).ok();
                let open = uri.and_then(|uri| self.state.documents.get(&uri));
                open.is_none_or(|open| self.state.results.knows(&open.document))
            }
            Need::OpenDocuments => self.is_current(),
            Need::Project | Need::ExactProject => self.has_whole_project() && self.checked.has_branches,
        }
    }

    /// The positions in a waiting request are about to lose their meaning.
    fn stop_waiting(&mut self) {
        for Waiting { request, need, .. } in std::mem::take(&mut self.waiting) {
            if need == Need::ExactProject {
                refuse(request.id, ErrorCode::ContentModified, "a document changed before the project was checked");
            } else {
                transport::send(requests::respond(request, &mut self.state));
            }
        }
    }

    /// A notification has no response, so one that is unknown or malformed is dropped.
    fn handle_notification(&mut self, method: LspNotificationMethod, parameters: Value) {
        use LspNotificationMethod::*;
        match method {
            _ if self.is_shut_down => {}
            TextDocumentDidOpen => self.handle_with(parameters, Server::open),
            TextDocumentDidChange => self.handle_with(parameters, Server::change),
            TextDocumentDidClose => self.handle_with(parameters, Server::close),
            TextDocumentDidSave | WorkspaceDidChangeWatchedFiles => self.send(Event::Saved),
            WorkspaceDidChangeWorkspaceFolders => self.handle_with(parameters, Server::change_folders),
            CancelRequest => self.handle_with(parameters, Server::cancel),
            _ => {}
        }
    }

    fn handle_with<P: DeserializeOwned>(&mut self, parameters: Value, handler: fn(&mut Server, P)) {
        if let Ok(parameters) = from_value(parameters) {
            handler(self, parameters);
        }
    }

    fn open(&mut self, DidOpen { text_document }: DidOpen) {
        let event = edited(self.state.documents.open(text_document));
        self.send(event);
    }

    fn change(&mut self, change: DidChange) {
        self.stop_waiting();
        if let Some(event) = self.state.documents.change(change, &self.state.translator).map(edited) {
            self.send(event);
        }
    }

    fn close(&mut self, closed: DidCloseTextDocumentParams) {
        let Some(document) = self.state.documents.close(&closed.text_document.uri) else { return };
        let event = self.state.documents.at_path(&document.path).map_or(Event::Closed(document.path), edited);
        self.send(event);
    }

    fn change_folders(&mut self, DidChangeWorkspaceFoldersParams { event }: DidChangeWorkspaceFoldersParams) {
        let paths = |folders: &[WorkspaceFolder]| {
            Vec::from_iter(folders.iter().filter_map(|folder| uri::to_path(folder.uri.as_ref())))
        };
        self.state.translator = self.state.translator.with_other_roots(paths(&event.added), &paths(&event.removed));
        self.send(Event::RootsChanged(self.state.translator.clone()));
    }

    fn cancel(&mut self, Cancel { id }: Cancel) {
        for cancelled in self.waiting.extract_if(.., |waiting| waiting.request.id == id) {
            refuse(cancelled.request.id, ErrorCode::RequestCanceled, "the request was cancelled");
        }
    }

    fn send(&mut self, event: Event) {
        self.event_count += 1;
        _ = self.checks.send(event);
    }
}

fn edited(open: &OpenDocument) -> Event {
    Event::Edited(open.document.clone(), Revision { uri: open.uri.clone(), version: open.version.clone() })
}

fn cancels(input: &Input, id: &RequestId) -> bool {
    let Input::Message(Message::Notification(notification)) = input else { return false };
    notification.method == "$/cancelRequest"
        && Cancel::deserialize(&notification.params).is_ok_and(|cancel| cancel.id == *id)
}
