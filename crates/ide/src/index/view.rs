//! The index as it lies in today's buffers. Units may have been checked with several older texts of a document, and
//! each place is carried over from the text that its unit saw.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use ctyck_host::paths;
use ctyck_index::{Chunk, IndexedFile, Occurrence, Role, Site, Symbol};
use ctyck_source::{Drift, Loc, Name, SourceFile};
use rustc_hash::FxHashMap;

use super::snapshot::{CheckedDocument, Snapshot};
use crate::document::Document;
use crate::results::Results;
use crate::text::word_at;

/// Bytes of a file, whose text is the buffer's if it is open.
#[derive(Clone)]
pub struct Span {
    /// Canonical.
    pub path: Arc<Path>,
    pub text: Arc<SourceFile>,
    pub range: Range<usize>,
}

/// A byte of a file, in a form that is quick to compare. It means something only to its view.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Point {
    pub file: usize,
    pub offset: usize,
}

/// An occurrence, with what gives it meaning.
#[derive(Clone, Copy)]
pub(crate) struct Hit<'v> {
    pub chunk: &'v Chunk,
    pub symbol: &'v Symbol,
    pub occurrence: &'v Occurrence,
}

/// It serves one request.
pub struct View {
    pub(crate) snapshot: Arc<Snapshot>,
    pub(crate) documents: Vec<Document>,
    files: RefCell<Files>,
}

/// Those that the request has come across.
#[derive(Default)]
struct Files {
    all: Vec<(Arc<Path>, Arc<SourceFile>)>,
    by_path: HashMap<Arc<Path>, usize>,
    /// By the address of what the snapshot keeps alive.
    by_version: FxHashMap<*const IndexedFile, (usize, Drift)>,
}

impl Span {
    /// The header's name, if it is one of those that ctyck holds in itself, and so has no file.
    pub fn built_in_header(&self) -> Option<&Path> {
        self.path.strip_prefix(ctyck_preprocess::EMBEDDED_FOLDER).ok()
    }

    pub(crate) fn line(&self) -> u32 {
        self.text.line_of(self.range.start as u32)
    }

    /// `name:line`, for a message.
    pub(crate) fn describe(&self) -> String {
        format!("{}:{}", self.path.file_name().unwrap_or_default().display(), self.line())
    }

    /// In the order of their paths and offsets, and each once.
    pub(crate) fn sorted(spans: impl IntoIterator<Item = Span>) -> Vec<Span> {
        let mut spans = Vec::from_iter(spans);
        spans.sort_by(|a, b| a.key().cmp(&b.key()));
        spans.dedup_by(|a, b| a.key() == b.key());
        spans
    }

    pub(crate) fn key(&self) -> (&OsStr, usize) {
        (self.path.as_os_str(), self.range.start)
    }
}

impl<'v> Hit<'v> {
    pub fn all_in(chunk: &'v Chunk) -> impl Iterator<Item = Hit<'v>> {
        chunk.symbols().flat_map(move |entry| Hit::of_entry(chunk, entry))
    }

    pub fn named(chunk: &'v Chunk, name: Name) -> impl Iterator<Item = Hit<'v>> {
        chunk.symbols_named(name).flat_map(move |entry| Hit::of_entry(chunk, entry))
    }

    pub fn of_entry(chunk: &'v Chunk, entry: (&'v Symbol, &'v [Occurrence])) -> impl Iterator<Item = Hit<'v>> {
        let (symbol, occurrences) = entry;
        occurrences.iter().map(move |occurrence| Hit { chunk, symbol, occurrence })
    }

    pub fn declares(&self) -> bool {
        self.occurrence.role != Role::Use
    }

    pub fn defines(&self) -> bool {
        self.occurrence.role == Role::Definition
    }

    /// Where it is spelled, in the text that was checked.
    pub fn site(&self) -> Option<Site<'v>> {
        self.chunk.site(self.occurrence.spelled)
    }

    /// Whether the two are in one external declaration of one unit.
    pub fn is_beside(&self, other: &Hit) -> bool {
        std::ptr::eq(self.chunk, other.chunk) && self.occurrence.declaration == other.occurrence.declaration
    }
}

impl View {
    pub fn new(results: &Results, documents: Vec<Document>) -> View {
        View { snapshot: results.snapshot(), documents, files: RefCell::default() }
    }

    pub(crate) fn checked(&self, document: &Document) -> Option<&CheckedDocument> {
        self.snapshot.documents.get(&document.path)
    }

    /// The number that [`Point`]s in the document have.
    pub(crate) fn file_of(&self, document: &Document) -> usize {
        self.number_of(&document.path.as_path().into(), || Arc::new(SourceFile::new(document.text.as_bytes().into())))
    }

    fn number_of(&self, path: &Arc<Path>, text: impl FnOnce() -> Arc<SourceFile>) -> usize {
        let Files { all, by_path, .. } = &mut *self.files.borrow_mut();
        *by_path.entry(path.clone()).or_insert_with(|| {
            all.push((path.clone(), text()));
            all.len() - 1
        })
    }

    pub(crate) fn locate_file(&self, file: &Arc<IndexedFile>) -> (usize, Drift) {
        if let Some(&known) = self.files.borrow().by_version.get(&Arc::as_ptr(file)) {
            return known;
        }
        let number = match self.documents.iter().find(|document| document.path.as_os_str() == file.path.as_os_str()) {
            Some(document) => self.file_of(document),
            None => self.number_of(&file.path, || file.text.clone()),
        };
        let files = &mut *self.files.borrow_mut();
        let (_, current) = &files.all[number];
        let is_current = Arc::ptr_eq(current, &file.text);
        let drift = if is_current { Drift::NONE } else { Drift::between(file.text.text(), current.text()) };
        files.by_version.insert(Arc::as_ptr(file), (number, drift));
        (number, drift)
    }

    /// `None` for what is built in, and for text that has been edited away.
    pub(crate) fn point(&self, chunk: &Chunk, loc: Loc) -> Option<Point> {
        self.follow(chunk.site(loc)?)
    }

    pub(crate) fn follow(&self, site: Site) -> Option<Point> {
        let (file, drift) = self.locate_file(site.file);
        Some(Point { file, offset: drift.follow(site.offset)? })
    }

    pub(crate) fn spelled(&self, hit: &Hit) -> Option<Point> {
        self.point(hit.chunk, hit.occurrence.spelled)
    }

    pub(crate) fn used(&self, hit: &Hit) -> Option<Point> {
        self.point(hit.chunk, hit.occurrence.used)
    }

    pub(crate) fn span(&self, start: Point, len: usize) -> Span {
        let (path, text) = self.files.borrow().all[start.file].clone();
        Span { path, text, range: start.offset..start.offset + len }
    }

    /// The word that starts at a point of a file, or of a built-in header.
    pub(crate) fn word_span(&self, point: Point) -> Option<Span> {
        let span = self.span(point, 0);
        let range = word_at(span.text.text(), point.offset)
            .filter(|_| !paths::is_pseudo(&span.path) || span.built_in_header().is_some())?;
        Some(Span { range: point.offset..range.end, ..span })
    }

    /// The name itself, or the macro that has pasted it together.
    pub(crate) fn span_of(&self, hit: &Hit) -> Option<Span> {
        if hit.occurrence.is_pasted {
            return self.word_span(self.used(hit)?);
        }
        let span = self.word_span(self.spelled(hit)?)?;
        (span.text.text()[span.range.clone()] == *hit.symbol.name.as_bytes()).then_some(span)
    }

    /// The chunks of the document's units that have a part in it. Trials are left out, since each repeats most of it.
    pub(crate) fn chunks_in(&self, document: &Document) -> impl Iterator<Item = (usize, &Chunk)> {
        let units = self.checked(document).into_iter().flat_map(|checked| &checked.units);
        let units = units.filter(|&&unit| !self.snapshot.trials.contains_key(&(unit as u32)));
        let chunks = units.flat_map(|&unit| self.snapshot.units[unit].chunks.iter().map(move |chunk| (unit, &**chunk)));
        let path = document.path.as_os_str();
        chunks.filter(move |(_, chunk)| chunk.files().iter().any(|file| file.path.as_os_str() == path))
    }

    /// The occurrences that the document spells, in its order, each with its unit and offset. Of several at one place,
    /// the first is kept.
    pub(crate) fn hits_in(&self, document: &Document) -> Vec<(usize, usize, Hit<'_>)> {
        let file = self.file_of(document);
        let text = document.text.as_bytes();
        let mut found = Vec::new();
        for (unit, chunk) in self.chunks_in(document) {
            for hit in Hit::all_in(chunk) {
                if let Some(point) = self.spelled(&hit).filter(|point| point.file == file)
                    && word_at(text, point.offset).is_some_and(|word| text[word] == *hit.symbol.name.as_bytes())
                {
                    found.push((unit, point.offset, hit));
                }
            }
        }
        found.sort_by_key(|&(unit, offset, hit)| (offset, unit, hit.symbol.kind));
        found.dedup_by_key(|&mut (_, offset, _)| offset);
        found
    }
}
