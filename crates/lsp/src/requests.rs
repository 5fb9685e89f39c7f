//! Which function answers each request, and which checks it waits for.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use ctyck_ide::{Prober, Results, View};
use gen_lsp_types::LspRequestMethod;
use lsp_server::{ErrorCode, Request, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::answers::{About, Answers};
use crate::built_in::BuiltInHeaders;
use crate::client::Client;
use crate::documents::Documents;
use crate::incoming::Question;
use crate::positions::Translator;

/// What requests are answered from.
pub(crate) struct State {
    pub documents: Documents,
    pub translator: Translator,
    pub client: Client,
    pub results: Arc<Results>,
    pub prober: Prober,
    pub built_in: BuiltInHeaders,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    Nothing,
    /// The document's flags. The answer reads the buffer itself.
    Flags,
    /// A check of the open documents as they are.
    OpenDocuments,
    /// And of all other files.
    Project,
    /// The same, after a look at the disk, and however long it takes.
    ExactProject,
}

impl Need {
    pub fn of(method: &str) -> Need {
        use LspRequestMethod::*;
        match method.into() {
            TextDocumentCompletion | TextDocumentSignatureHelp => Need::Flags,
            TextDocumentReferences | TextDocumentPrepareRename | CallHierarchyIncomingCalls | WorkspaceSymbol => {
                Need::Project
            }
            TextDocumentRename => Need::ExactProject,
            Custom(_) => Need::Nothing,
            _ => Need::OpenDocuments,
        }
    }

    /// After so long, an answer from an older check is better than none.
    pub fn patience(self) -> Option<Duration> {
        match self {
            Need::Nothing | Need::Flags | Need::OpenDocuments => Some(Duration::from_secs(3)),
            Need::Project => Some(Duration::from_secs(15)),
            Need::ExactProject => None,
        }
    }
}

type Outcome = Result<Value, (ErrorCode, String)>;

/// A panic fails its request alone. Its message is on standard error, which editors log.
pub(crate) fn respond(Request { id, method, params }: Request, state: &mut State) -> Response {
    let outcome = catch_unwind(AssertUnwindSafe(|| answer(&method, params, state)));
    match outcome.unwrap_or(Err((ErrorCode::InternalError, method))) {
        Ok(result) => Response::new_ok(id, result),
        Err((code, message)) => Response::new_err(id, code as i32, message),
    }
}

fn answer(method: &str, parameters: Value, state: &mut State) -> Outcome {
    use LspRequestMethod::*;
    let call = Call { parameters, state };
    match method.into() {
        TextDocumentHover => call.about_document(|about| Ok(about.hover())),
        TextDocumentDefinition => call.about_document(|about| Ok(about.go_to(ctyck_ide::definitions))),
        TextDocumentDeclaration => call.about_document(|about| Ok(about.go_to(ctyck_ide::declarations))),
        TextDocumentTypeDefinition => call.about_document(|about| Ok(about.go_to(ctyck_ide::type_definitions))),
        TextDocumentReferences => call.about_document(|about| Ok(about.references())),
        TextDocumentDocumentHighlight => call.about_document(|about| Ok(about.highlights())),
        TextDocumentDocumentLink => call.about_document(|about| Ok(about.links())),
        TextDocumentDocumentSymbol => call.about_document(|about| Ok(about.symbols())),
        TextDocumentPrepareCallHierarchy => call.about_document(|about| Ok(about.callable())),
        TextDocumentCompletion => call.about_document(|about| Ok(about.completions())),
        TextDocumentSignatureHelp => call.about_document(|about| Ok(about.signature())),
        TextDocumentInlayHint => call.about_document(|about| Ok(about.hints())),
        TextDocumentSemanticTokensFull => call.about_document(|about| Ok(about.semantic_tokens())),
        TextDocumentCodeAction => call.about_document(|about| Ok(about.code_actions())),
        TextDocumentPrepareRename => call.about_document(|about| about.prepare_rename()),
        TextDocumentRename => call.about_document(|about| about.rename()),
        WorkspaceSymbol => call.about_project(|answers, search| answers.search(search)),
        CallHierarchyIncomingCalls => call.about_project(|answers, about| answers.incoming_calls(about)),
        CallHierarchyOutgoingCalls => call.about_project(|answers, about| answers.outgoing_calls(about)),
        _ => Err((ErrorCode::MethodNotFound, format!("unsupported method '{method}'"))),
    }
}

struct Call<'s> {
    parameters: Value,
    state: &'s mut State,
}

impl Call<'_> {
    /// The answer is null if the document is not open. An error is the reason for a refusal.
    fn about_document<R: Serialize>(self, answer: impl FnOnce(&mut About) -> Result<R, String>) -> Outcome {
        let question: Question = decode(self.parameters)?;
        let State { documents, translator, client, results, prober, built_in } = self.state;
        let Some(open) = documents.get(&question.text_document.uri) else { return Ok(Value::Null) };
        let answers = Answers {
            view: View::new(results, documents.all(Some(open))),
            documents,
            translator,
            client: *client,
            built_in,
        };
        let result = answer(&mut About::new(answers, open, question, results, prober));
        encode(result.map_err(|reason| (ErrorCode::RequestFailed, reason))?)
    }

    fn about_project<P: DeserializeOwned, R: Serialize>(self, answer: impl FnOnce(&Answers, P) -> R) -> Outcome {
        let State { documents, translator, client, results, built_in, .. } = self.state;
        let answers =
            Answers { view: View::new(results, documents.all(None)), documents, translator, client: *client, built_in };
        encode(answer(&answers, decode(self.parameters)?))
    }
}

fn decode<P: DeserializeOwned>(parameters: Value) -> Result<P, (ErrorCode, String)> {
    serde_json::from_value(parameters).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

fn encode(result: impl Serialize) -> Outcome {
    serde_json::to_value(result).map_err(|error| (ErrorCode::InternalError, error.to_string()))
}
