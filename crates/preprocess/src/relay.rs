//! Runs the preprocessor on a thread of its own, ahead of the parser.
//!
//! That thread has its own source map and sink. With each batch of tokens it sends what the batch added to them, which
//! is added to the parser's when the parser takes the batch: just when it would have been without the thread.

use std::collections::VecDeque;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use ctyck_diagnostics::{Control, Diagnostic, Diagnostics, PragmaAction, Severity, catalog};
use ctyck_source::{Loc, MapChange, SourceFile, Token, TokenKind, TokenSource};

use crate::{Config, Files, Preprocessor};

/// Parcels start small, so that the parser soon has work, and grow to this, so that the threads seldom wake each other.
const MOST_TOKENS: usize = 8192;
const PARCELS_AHEAD: usize = 8;
/// Enough for the limits on nesting.
const STACK_SIZE: usize = 64 << 20;

#[derive(Default)]
struct Parcel {
    tokens: Vec<Token>,
    changes: VecDeque<MapChange>,
    batches: VecDeque<Batch>,
}

struct Batch {
    tokens: usize,
    changes: usize,
    news: Option<Box<News>>,
}

/// What a batch told the sink.
struct News {
    pragmas: Vec<(Loc, PragmaAction)>,
    found: Vec<Diagnostic>,
    /// The findings past the number that a sink keeps, and the gravest of them.
    dropped: (u32, Option<Severity>),
    lacks_header: bool,
    is_stopped: bool,
}

pub struct Relay {
    diagnostics: Rc<Diagnostics>,
    parcels: Receiver<Parcel>,
    thread: Option<JoinHandle<()>>,
    parcel: Parcel,
    taken: usize,
}

impl Relay {
    /// As [`Preprocessor::start`]. `control` is that of `diagnostics`.
    pub fn start(
        files: Arc<Files>,
        diagnostics: Rc<Diagnostics>,
        control: Control,
        config: Config,
        (path, file): (Arc<Path>, Arc<SourceFile>),
    ) -> std::io::Result<Relay> {
        let (sender, parcels) = sync_channel(PARCELS_AHEAD);
        let thread = thread::Builder::new().stack_size(STACK_SIZE).spawn(move || {
            grow_heap();
            let mut preprocessor = Preprocessor::new(files, Rc::new(Diagnostics::new(Rc::default(), control)));
            preprocessor.sources.keep_changes();
            preprocessor.relayed_pragmas = Some(Vec::new());
            preprocessor.start(&config, &path, file);
            preprocessor.send_all(&sender);
        })?;
        Ok(Relay { diagnostics, parcels, thread: Some(thread), parcel: Parcel::default(), taken: 0 })
    }

    #[cold]
    fn pass_on(&self, news: News) {
        for (loc, action) in news.pragmas {
            self.diagnostics.pragma(loc, action);
        }
        for found in news.found {
            let report = self.diagnostics.report(found.class, found.rule, found.loc, format_args!("{}", found.message));
            found.notes.iter().for_each(|note| _ = report.note(note.loc, format_args!("{}", note.message)));
            found.fix_its.iter().for_each(|fix| _ = report.fix_it(fix.span, &fix.replacement));
        }
        self.diagnostics.add_dropped(news.dropped);
        if news.lacks_header {
            self.diagnostics.note_missing_header();
        }
        if news.is_stopped {
            self.diagnostics.stop();
        }
    }
}

/// glibc grows a thread's heap by a system call for each page. Freeing a large block makes it take the next one from
/// that heap, which so grows at once.
fn grow_heap() {
    for _ in 0..2 {
        std::hint::black_box(Vec::<u8>::with_capacity(1 << 20));
    }
}

impl TokenSource for Relay {
    fn fill(&mut self, tokens: &mut Vec<Token>) {
        if self.parcel.batches.is_empty() {
            if let Some(&end) = self.parcel.tokens.last().filter(|last| last.kind == TokenKind::Eof) {
                return tokens.push(end);
            }
            let Ok(parcel) = self.parcels.recv() else {
                let panic = self.thread.take().and_then(|thread| thread.join().err());
                std::panic::resume_unwind(panic.expect("only a panic ends the thread before the end of the unit"));
            };
            (self.parcel, self.taken) = (parcel, 0);
        }
        let batch = self.parcel.batches.pop_front().expect("a parcel has a batch");
        self.diagnostics.sources().apply(self.parcel.changes.drain(..batch.changes));
        if let Some(news) = batch.news {
            self.pass_on(*news);
        }
        tokens.extend_from_slice(&self.parcel.tokens[self.taken..][..batch.tokens]);
        self.taken += batch.tokens;
    }
}

impl Preprocessor {
    /// Until the end of the unit, or until nobody listens.
    fn send_all(&mut self, sender: &SyncSender<Parcel>) {
        let (mut wanted, mut is_over) = (256, false);
        while !is_over {
            let mut parcel = Parcel { tokens: Vec::with_capacity(wanted + 1024), ..Parcel::default() };
            while !is_over && parcel.tokens.len() < wanted {
                let before = parcel.tokens.len();
                self.fill(&mut parcel.tokens);
                let changes = self.sources.take_changes(&mut parcel.changes);
                let news = self.news();
                parcel.batches.push_back(Batch { tokens: parcel.tokens.len() - before, changes, news });
                is_over = parcel.tokens.last().is_some_and(|last| last.kind == TokenKind::Eof);
            }
            is_over |= sender.send(parcel).is_err();
            wanted = MOST_TOKENS.min(wanted + wanted / 4);
        }
    }

    fn news(&mut self) -> Option<Box<News>> {
        let pragmas = self.relayed_pragmas.as_mut().map(std::mem::take).unwrap_or_default();
        // A missing header and a stop both come with an error.
        if pragmas.is_empty() && self.diagnostics.found_count() == 0 {
            return None;
        }
        let found = self.diagnostics.take();
        let dropped = self.diagnostics.take_dropped();
        let is_stopped = self.unit.is_stopped || found.iter().any(|found| found.rule == catalog::UNREADABLE_INPUT);
        Some(Box::new(News { pragmas, found, dropped, lacks_header: self.diagnostics.lacks_header(), is_stopped }))
    }
}
