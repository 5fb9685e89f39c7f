//! What `ctyck-ide` answers, in the protocol's types.

mod edits;
mod navigation;
mod reading;
mod symbols;
mod typing;

use std::cell::OnceCell;
use std::path::Path;

use ctyck_ide::{Document, Prober, Results, Span, View};
use ctyck_source::SourceFile;
use gen_lsp_types::{Location, Range, Uri};

pub(crate) use self::reading::TOKEN_TYPES;
use crate::built_in::BuiltInHeaders;
use crate::client::Client;
use crate::documents::{Documents, OpenDocument};
use crate::incoming::Question;
use crate::positions::Translator;

/// For one request.
pub(crate) struct Answers<'a> {
    pub view: View,
    pub documents: &'a Documents,
    pub translator: &'a Translator,
    pub client: Client,
    pub built_in: &'a BuiltInHeaders,
}

/// For one request about an open document.
pub(crate) struct About<'a> {
    answers: Answers<'a>,
    uri: &'a Uri,
    document: &'a Document,
    question: Question,
    /// Of the question's position.
    offset: usize,
    results: &'a Results,
    prober: &'a mut Prober,
    /// The document, with its lines counted.
    lines: OnceCell<SourceFile>,
}

impl Answers<'_> {
    /// An open document goes by the client's own spelling.
    fn uri(&self, canonical: &Path) -> Uri {
        self.documents.at_path(canonical).map_or_else(|| self.translator.uri(canonical), |open| open.uri.clone())
    }

    fn uri_of(&self, span: &Span) -> Uri {
        let written = span.built_in_header().and_then(|name| self.built_in.file_for(name, span.text.text()));
        self.uri(written.as_deref().unwrap_or(&span.path))
    }

    fn range(&self, span: &Span) -> Range {
        self.translator.range_in(&span.text, span.range.clone())
    }

    fn location(&self, span: &Span) -> Location {
        Location { uri: self.uri_of(span), range: self.range(span) }
    }

    /// Each run of spans in one file, with that file's URI.
    fn by_file<'s>(&self, spans: &'s [Span]) -> impl Iterator<Item = (Uri, &'s [Span])> {
        spans.chunk_by(|a, b| a.path.as_os_str() == b.path.as_os_str()).map(|run| (self.uri_of(&run[0]), run))
    }
}

impl<'a> About<'a> {
    pub fn new(
        answers: Answers<'a>,
        open: &'a OpenDocument,
        question: Question,
        results: &'a Results,
        prober: &'a mut Prober,
    ) -> About<'a> {
        let offset = answers.translator.offset(&open.document.text, question.position);
        About {
            answers,
            uri: &open.uri,
            document: &open.document,
            question,
            offset,
            results,
            prober,
            lines: OnceCell::new(),
        }
    }

    fn range(&self, bytes: std::ops::Range<usize>) -> Range {
        self.answers.translator.range_in(self.lines(), bytes)
    }

    fn lines(&self) -> &SourceFile {
        self.lines.get_or_init(|| SourceFile::new(self.document.text.as_bytes().into()))
    }
}
