//! Checks today's text of a document as far as one place, and looks at the scopes and types there while they are alive.
//!
//! A prober has its own session, so it works beside a running check and never waits for it. It replays the headers of the
//! open files, which leaves it only the document's own text to read.

mod closing;
mod cursor;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use ctyck_preprocess::Files;
use ctyck_source::{Loc, SourceFile, SourceMap};
use ctyck_unit::{Job, Probe, Session, with_large_stack};

pub(crate) use self::cursor::{AtCursor, Before};
use crate::document::Document;
use crate::index::View;

pub struct Prober {
    pub(crate) files: Arc<Files>,
    session: Session,
    /// The texts that `files` has in place of those on disk.
    overlays: HashMap<PathBuf, Arc<String>>,
    disk_generation: u64,
}

/// The text that a probe reads in place of the document's.
pub(crate) struct ProbedText(Arc<SourceFile>);

impl ProbedText {
    /// Of a location that is in no expansion, if it lies in this text.
    pub fn offset_of(&self, loc: Loc, sources: &SourceMap) -> Option<usize> {
        let (file, offset, _) = sources.unrecorded(|| sources.text_at(loc))?;
        Arc::ptr_eq(&file, &self.0).then_some(offset as usize)
    }
}

impl Default for Prober {
    fn default() -> Prober {
        let files = Arc::<Files>::default();
        Prober { session: Session::new(files.clone()), files, overlays: HashMap::new(), disk_generation: 0 }
    }
}

impl Prober {
    /// Checks the document's unit, with `text` in its place. `None` if its flags are not known yet.
    pub(crate) fn run<P: Probe>(
        &mut self,
        view: &View,
        document: &Document,
        mut text: Vec<u8>,
        new_probe: impl FnOnce(ProbedText) -> P,
    ) -> Option<P> {
        // Warnings would only cost time, and keep headers from being shared.
        let mut job = Job { control: Default::default(), ..view.checked(document)?.job.clone()? };
        self.catch_up(view, document);
        let mark_len = document.mark_len().min(text.len());
        text[..mark_len].fill(b' ');
        let text = if job.focus.is_some() {
            self.overlays.insert(document.path.clone(), Arc::default());
            self.files.set_overlay(&document.path, Some(text));
            self.files.read(&document.path).ok()?
        } else {
            job.text.insert(Files::decode(text)).clone()
        };
        let mut probe = new_probe(ProbedText(text));
        with_large_stack(|| self.session.probe(&job, &mut probe));
        Some(probe)
    }

    /// Takes in what has changed since the last probe, but for the text that is about to be replaced.
    fn catch_up(&mut self, view: &View, probed: &Document) {
        if self.disk_generation != view.snapshot.disk_generation {
            self.disk_generation = view.snapshot.disk_generation;
            self.files.invalidate_all();
        }
        let is_open = |path: &PathBuf| view.documents.iter().any(|document| document.path == *path);
        for (closed, _) in self.overlays.extract_if(|path, _| !is_open(path)) {
            self.files.set_overlay(&closed, None);
        }
        for document in view.documents.iter().filter(|document| document.path != probed.path) {
            let old = self.overlays.insert(document.path.clone(), document.text.clone());
            if !old.is_some_and(|old| Arc::ptr_eq(&old, &document.text)) {
                self.files.set_overlay(&document.path, Some(document.text.as_bytes().into()));
            }
        }
    }
}
