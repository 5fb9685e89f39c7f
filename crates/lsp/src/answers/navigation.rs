//! Definitions, references, links and calls.

use std::path::{Path, PathBuf};

use ctyck_host::{paths, uri};
use ctyck_ide::{Access, Call, Callable, Document, Span, View};
use gen_lsp_types::{
    CallHierarchyIncomingCall, CallHierarchyItem, CallHierarchyOutgoingCall, Definition, DocumentHighlight,
    DocumentHighlightKind, DocumentLink, Location, Range, SymbolKind,
};

use super::{About, Answers};
use crate::incoming::{AboutCalls, Handle};

impl About<'_> {
    pub fn go_to(&self, find: fn(&View, &Document, usize) -> Vec<Span>) -> Option<Definition> {
        match &find(&self.answers.view, self.document, self.offset)[..] {
            [] => None,
            [only] => Some(self.answers.location(only).into()),
            several => Some(self.locations(several).into()),
        }
    }

    pub fn references(&self) -> Vec<Location> {
        let with_declarations = self.question.context.as_ref().and_then(|context| context.include_declaration);
        let spans =
            ctyck_ide::references(&self.answers.view, self.document, self.offset, with_declarations.unwrap_or(true));
        self.locations(&spans)
    }

    fn locations(&self, spans: &[Span]) -> Vec<Location> {
        let mut locations = Vec::with_capacity(spans.len());
        for (uri, spans) in self.answers.by_file(spans) {
            locations.extend(spans.iter().map(|span| Location { uri: uri.clone(), range: self.answers.range(span) }));
        }
        locations
    }

    pub fn highlights(&self) -> Vec<DocumentHighlight> {
        let found = ctyck_ide::highlights(&self.answers.view, self.document, self.offset);
        let highlight = |(bytes, access)| {
            let kind = match access {
                Access::Declaration => DocumentHighlightKind::Text,
                Access::Read => DocumentHighlightKind::Read,
                Access::Write => DocumentHighlightKind::Write,
            };
            DocumentHighlight { range: self.range(bytes), kind: Some(kind) }
        };
        found.into_iter().map(highlight).collect()
    }

    pub fn links(&self) -> Vec<DocumentLink> {
        let link = |(bytes, header): (_, PathBuf)| DocumentLink {
            range: self.range(bytes),
            target: Some(self.answers.uri(&header)),
            tooltip: None,
            data: None,
        };
        ctyck_ide::links(&self.answers.view, self.document).into_iter().map(link).collect()
    }

    pub fn callable(&self) -> Option<Vec<CallHierarchyItem>> {
        Some(vec![self.answers.item(&ctyck_ide::callable_at(&self.answers.view, self.document, self.offset)?)])
    }
}

impl Answers<'_> {
    pub fn incoming_calls(&self, about: AboutCalls) -> Vec<CallHierarchyIncomingCall> {
        let calls = self.calls(about, ctyck_ide::callers);
        calls.map(|(from, from_ranges)| CallHierarchyIncomingCall { from, from_ranges }).collect()
    }

    pub fn outgoing_calls(&self, about: AboutCalls) -> Vec<CallHierarchyOutgoingCall> {
        let calls = self.calls(about, ctyck_ide::callees);
        calls.map(|(to, from_ranges)| CallHierarchyOutgoingCall { to, from_ranges }).collect()
    }

    fn calls(
        &self,
        AboutCalls { item }: AboutCalls,
        find: fn(&View, &Path, &str, usize) -> Vec<Call>,
    ) -> impl Iterator<Item = (CallHierarchyItem, Vec<Range>)> {
        let path = match self.documents.get(&item.data.uri) {
            Some(open) => Some(open.document.path.clone()),
            None => uri::to_path(item.data.uri.as_ref()).map(|path| paths::canonical(&path)),
        };
        let calls = path.map(|path| find(&self.view, &path, &item.name, item.data.offset)).unwrap_or_default();
        calls.into_iter().map(|call| (self.item(&call.other), call.sites.iter().map(|site| self.range(site)).collect()))
    }

    fn item(&self, Callable { name, span, range, handle }: &Callable) -> CallHierarchyItem {
        CallHierarchyItem {
            name: name.to_string(),
            kind: SymbolKind::Function,
            tags: None,
            detail: span.path.file_name().map(|name| name.display().to_string()),
            uri: self.uri_of(span),
            range: self.translator.range_in(&span.text, range.clone()),
            selection_range: self.range(span),
            data: serde_json::to_value(Handle { uri: self.uri(&handle.path), offset: handle.range.start }).ok(),
        }
    }
}
