//! Messages on standard input and output. One that cannot be decoded is answered with an error, and the next is read.

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicI32, Ordering};

use gen_lsp_types::{LspNotificationMethod, LspRequestMethod, MessageType, ShowMessageParams};
use lsp_server::{ErrorCode, Message, Notification, Request};
use serde::Serialize;
use serde_json::{Value, json};

/// Hands over each message, and `None` at the end of the input. A thread reads ahead, so that a client never blocks
/// while it writes.
pub(crate) fn listen(deliver: impl Fn(Option<Message>) + Send + 'static) {
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(body) = read_body(&mut input) {
            match decode(&body) {
                Ok(message) => deliver(Some(message)),
                Err(response) => write_body(&response.to_string()),
            }
        }
        deliver(None);
    });
}

/// Sends a request whose response does not matter.
pub(crate) fn ask(method: LspRequestMethod, parameters: impl Serialize) {
    static NEXT_ID: AtomicI32 = AtomicI32::new(0);
    send(Request::new(NEXT_ID.fetch_add(1, Ordering::Relaxed).into(), method.to_string(), parameters));
}

pub(crate) fn notify(method: LspNotificationMethod, parameters: impl Serialize) {
    send(Notification::new(method.into(), parameters));
}

pub(crate) fn show_message(kind: MessageType, message: String) {
    notify(LspNotificationMethod::WindowShowMessage, ShowMessageParams { kind, message });
}

/// A client that has stopped reading is about to close the input too.
pub(crate) fn send(message: impl Into<Message>) {
    _ = message.into().write(&mut io::stdout().lock());
}

fn write_body(body: &str) {
    let mut output = io::stdout().lock();
    _ = write!(output, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| output.flush());
}

/// Whatever comes before a header with a length is skipped. `None` at the end of the input.
fn read_body(input: &mut impl BufRead) -> Option<String> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line).ok()? == 0 {
            return None;
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body).ok()?;
            return Some(String::from_utf8_lossy(&body).into_owned());
        }
    }
}

/// The error is the response to send.
fn decode(body: &str) -> Result<Message, Value> {
    // The library's response cannot have the null id that a parse error needs.
    let refusal = |id: &Value, code: ErrorCode, error: serde_json::Error| {
        let error = json!({ "code": code as i32, "message": error.to_string() });
        json!({ "jsonrpc": "2.0", "id": id, "error": error })
    };
    let parsed = serde_json::from_str(body).or_else(|_| serde_json::from_str(&without_lone_surrogates(body)));
    let value: Value = parsed.map_err(|error| refusal(&Value::Null, ErrorCode::ParseError, error))?;
    let id = value["id"].clone();
    serde_json::from_value(value).map_err(|error| refusal(&id, ErrorCode::InvalidRequest, error))
}

/// An editor's buffer may hold half of a surrogate pair. U+FFFD in its place keeps every column as it is.
fn without_lone_surrogates(mut json: &str) -> String {
    let unit_at = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut result = String::with_capacity(json.len());
    while let Some(at) = json.find('\\') {
        result += &json[..at];
        json = &json[at..];
        let (len, is_lone) = match (unit_at(json), json.get(6..).and_then(unit_at)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => (12, false),
            (Some(0xd800..0xe000), _) => (6, true),
            _ => (if json.starts_with("\\\\") { 2 } else { 1 }, false),
        };
        result += if is_lone { "\\ufffd" } else { &json[..len] };
        json = &json[len..];
    }
    result + json
}
